/* Reads a paragraph out of the document. https://www.w3.org/TR/css-text-3/#white-space-rules */
#include "engine/render/layout/paragraph.h"

#include "engine/render/layout/control.h"
#include "engine/render/layout/generated.h"
#include "engine/render/layout/layout.h"
#include "engine/render/layout/table.h"

#include <string.h>

enum { TAB_COLUMNS = 8 };

typedef struct {
    Box *box;
    GString *text;
    GArray *runs; /* Piece */
    GPtrArray *children;
    bool after_space;
} Reader;

static void append_character(GString *out, const char *at, Keyword transform, bool starts_word) {
    gunichar character = g_utf8_get_char(at);
    if (transform == KW_UPPERCASE || (transform == KW_CAPITALIZE && starts_word))
        character = g_unichar_toupper(character);
    else if (transform == KW_LOWERCASE)
        character = g_unichar_tolower(character);
    g_string_append_unichar(out, character);
}

void append_shown_text(GString *out, const char *text, size_t size, const Style *style,
                       bool *after_space) {
    bool keeps_spaces = style_keeps_spaces(style), keeps_lines = style_keeps_lines(style);
    Keyword transform = style_keyword(style, PROP_TEXT_TRANSFORM);
    for (const char *at = text; at < text + size; at = g_utf8_next_char(at)) {
        if (*at == '\n' && keeps_lines) {
            g_string_append_c(out, '\n');
            *after_space = true;
        } else if (g_ascii_isspace(*at) && !keeps_spaces) {
            if (!*after_space)
                g_string_append_c(out, ' ');
            *after_space = true;
        } else if (*at == '\t' || !g_ascii_iscntrl(*at)) {
            if (transform == KW_NONE && !(*at & 0x80))
                g_string_append_c(out, *at);
            else
                append_character(out, at, transform,
                                 !out->len || g_ascii_isspace(out->str[out->len - 1]));
            *after_space = false;
        }
    }
}

static void add_run(Reader *reader, PieceKind kind, Box *box, size_t start, size_t size) {
    Piece run = {.box = box, .start = (uint32_t)start, .size = (uint32_t)size, .kind = kind};
    g_array_append_val(reader->runs, run);
}

static void add_mark(Reader *reader, PieceKind kind, Box *box, const char *text) {
    add_run(reader, kind, box, reader->text->len, strlen(text));
    g_string_append(reader->text, text);
}

/* Makes runs of the text from `start` on. */
static void add_lines(Reader *reader, Box *owner, size_t start) {
    const GString *text = reader->text;
    while (start < text->len) {
        size_t size = strcspn(text->str + start, "\n");
        add_run(reader, size ? PIECE_WORD : PIECE_BREAK, owner, start, MAX(size, 1));
        start += MAX(size, 1);
    }
}

/* DEVIATION: tab stops are counted in characters, from the start of the text node's line. */
static void expand_tabs(GString *text, size_t start) {
    if (!strchr(text->str + start, '\t'))
        return;
    g_autofree char *tail = g_strdup(text->str + start);
    g_string_truncate(text, start);
    size_t column = 0;
    for (const char *at = tail; *at; at++) {
        do {
            g_string_append_c(text, *at == '\t' ? ' ' : *at);
            column += (*at & 0xC0) != 0x80;
        } while (*at == '\t' && column % TAB_COLUMNS);
        column = *at == '\n' ? 0 : column;
    }
}

static bool is_arabic_letter(gunichar character) {
    return g_unichar_get_script(character) == G_UNICODE_SCRIPT_ARABIC &&
           g_unichar_isalpha(character) && character != U'ء';
}

/* Elements are shaped apart, so a word that runs through two gets a zero-width joiner in each.
   Returns where the run of `next` starts. */
static size_t join_letters(Reader *reader, const char *next) {
    static const char joiner[] = "\xE2\x80\x8D", never_join_ahead[] = "اآأإٱؤةۀەدذڈرزڑژوۆۇۋےۓ";
    GString *text = reader->text;
    if (!is_arabic_letter(g_utf8_get_char(next)))
        return text->len;
    const char *last = text->str + text->len;
    do
        last = g_utf8_find_prev_char(text->str, last);
    while (last && g_unichar_ismark(g_utf8_get_char(last)));
    if (!last || !is_arabic_letter(g_utf8_get_char(last)) ||
        g_utf8_strchr(never_join_ahead, -1, g_utf8_get_char(last)))
        return text->len;
    Piece *run = &g_array_index(reader->runs, Piece, reader->runs->len - 1);
    for (; run->kind != PIECE_WORD; run--)
        run->start += strlen(joiner);
    run->size += strlen(joiner);
    g_string_append(text, joiner);
    g_string_append(text, joiner);
    return text->len - strlen(joiner);
}

static void read_node(Reader *reader, const DomNode *node);

static void read_inline(Reader *reader, Box *box) {
    /* Unicode's isolates keep an element with a direction of its own apart from its neighbours. */
    bool isolates = box->node->tag == GUMBO_TAG_BDI || dom_attribute(box->node, "dir");
    const char *opening = style_is_rtl(box->style) ? "\xE2\x81\xA7" : "\xE2\x81\xA6";
    box_resolve_edges(box, 0);
    add_mark(reader, PIECE_OPEN, box, isolates ? opening : "");
    for (const DomNode *child = shown_first_child(box->node); child; child = shown_next(child))
        if (!box_hides_child(box, child))
            read_node(reader, child);
    add_mark(reader, PIECE_CLOSE, box, isolates ? "\xE2\x81\xA9" : "");
}

static void read_node(Reader *reader, const DomNode *node) {
    if (node->type == DOM_TEXT) {
        Box *owner = node->parent->render;
        size_t start = join_letters(reader, node->text);
        append_shown_text(reader->text, node->text, node->text_size, owner->style,
                          &reader->after_space);
        expand_tabs(reader->text, start);
        add_lines(reader, owner, start);
    }
    Box *box = box_of(node);
    if (!box)
        return;
    box->parent = reader->box;
    if (!box->out_of_flow)
        box->origin = reader->box;
    if (box->kind == BOX_INLINE && node->tag == GUMBO_TAG_BR) {
        box->place = (Point){0};
        box->raise = 0;
        add_mark(reader, PIECE_BREAK, box, "\n");
        reader->after_space = true;
    } else if (box->kind == BOX_INLINE) {
        read_inline(reader, box);
    } else if (box->is_float) {
        g_ptr_array_add(reader->children, box);
        add_mark(reader, PIECE_FLOAT, box, "");
    } else {
        g_ptr_array_add(reader->children, box);
        add_mark(reader, box->out_of_flow ? PIECE_OUT_OF_FLOW : PIECE_ATOM, box,
                 box->out_of_flow ? "" : OBJECT_CHARACTER);
        reader->after_space &= box->out_of_flow;
    }
}

static Reader reader_new(Box *box) {
    box->paragraph = g_new0(Paragraph, 1);
    box->paragraph->text = g_string_new(NULL);
    box->paragraph->fragments = g_array_new(FALSE, FALSE, sizeof(Fragment));
    return (Reader){box, box->paragraph->text, g_array_new(FALSE, FALSE, sizeof(Piece)),
                    g_ptr_array_new(), true};
}

static void reader_finish(Reader *reader) {
    Box *box = reader->box;
    paragraph_cut(box->paragraph, reader->runs, style_is_rtl(box->parent->style));
    g_array_unref(reader->runs);
    box->child_count = reader->children->len;
    box->children = (Box **)g_ptr_array_free(reader->children, FALSE);
}

bool paragraph_starts_at(const Box *block, const DomNode *node) {
    const Box *box = box_of(node);
    if (box && box->out_of_flow) /* `text-align` moves the place that it would have had */
        return box->style->was_inline && !box_has_items(block);
    if (node->type != DOM_TEXT)
        return box && box->is_inline_level;
    if (node->text[strspn(node->text, DOM_SPACE)])
        return true;
    return !box_has_items(block) && block->kind != BOX_TABLE && !table_is_track(block) &&
           node->text_size &&
           (style_keeps_spaces(block->style) ||
            (style_keeps_lines(block->style) && strchr(node->text, '\n')));
}

const DomNode *paragraph_read(Box *box, const DomNode *first) {
    Reader reader = reader_new(box);
    const DomNode *node = first;
    for (; node; node = shown_next(node)) {
        const Box *child = box_of(node);
        if (!child && box_hides_child(box->parent, node))
            continue;
        if (child && !child->is_inline_level && !child->is_float &&
            (!child->out_of_flow || box_has_items(box->parent)))
            break;
        read_node(&reader, node);
    }
    reader_finish(&reader);
    return node;
}

void paragraph_read_control(Box *box) {
    Reader reader = reader_new(box);
    box->paragraph->is_placeholder = control_append_text(box->parent, reader.text);
    /* The last line is there even if it is empty, for the caret to stand on. */
    g_string_append_c(reader.text, '\n');
    add_lines(&reader, box->parent, 0);
    reader_finish(&reader);
}

void paragraph_free(Paragraph *paragraph) {
    if (!paragraph)
        return;
    g_string_free(paragraph->text, TRUE);
    g_free(paragraph->pieces);
    g_array_unref(paragraph->fragments);
    g_free(paragraph);
}
