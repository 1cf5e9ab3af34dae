/* Cuts a paragraph's text into pieces that no line splits and that run in one direction. */
#include "engine/render/layout/paragraph.h"
#include "engine/render/text.h"

#include <string.h>

/* So that painting can leave out most of a huge word. */
enum { LONGEST_PIECE = 1024 };

/* What is known of the character that starts at a byte. */
typedef struct {
    uint8_t level;
    bool may_wrap, starts_cluster;
} Letter;

typedef struct {
    const char *text;
    const Letter *letters;
    GArray *pieces;
    bool wraps; /* the style of the last content allows a line to end after it */
} Cutter;

static bool is_ascii_with_objects(const GString *text) {
    for (const char *at = text->str; *at; at = g_utf8_next_char(at))
        if (*at & 0x80 && strncmp(at, OBJECT_CHARACTER, strlen(OBJECT_CHARACTER)) != 0)
            return false;
    return true;
}

static void find_ascii_wraps(const GString *text, Letter *letters) {
    char second_last = ' ', last = '\n';
    for (const char *at = text->str; *at; at = g_utf8_next_char(at)) {
        bool after_dash =
            (last == '-' || last == '?') && g_ascii_isalnum(second_last) && g_ascii_isalnum(*at);
        letters[at - text->str] = (Letter){
            .may_wrap = last == ' ' || after_dash || (last | *at) & 0x80, .starts_cluster = true};
        second_last = last;
        last = *at;
    }
}

static void find_unicode_wraps(const GString *text, Letter *letters) {
    int count = (int)g_utf8_strlen(text->str, (gssize)text->len) + 1;
    g_autofree PangoLogAttr *attributes = g_new0(PangoLogAttr, count);
    pango_default_break(text->str, (int)text->len, NULL, attributes, count);
    const PangoLogAttr *attribute = attributes;
    for (const char *at = text->str; *at; at = g_utf8_next_char(at), attribute++)
        letters[at - text->str] = (Letter){.may_wrap = attribute->is_line_break,
                                           .starts_cluster = attribute->is_cursor_position};
}

/* https://www.unicode.org/reports/tr9/, for each forced line by itself. */
static void find_levels(const GString *text, Letter *letters, bool right_to_left) {
    for (const char *at = text->str; *at;) {
        const char *end = strchrnul(at, '\n');
        end += *end == '\n';
        PangoDirection direction = right_to_left ? PANGO_DIRECTION_RTL : PANGO_DIRECTION_LTR;
        g_autofree guint8 *levels =
            pango_log2vis_get_embedding_levels(at, (int)(end - at), &direction);
        for (const guint8 *level = levels; at < end; at = g_utf8_next_char(at))
            letters[at - text->str].level = *level++;
    }
}

static Piece *last_piece(const Cutter *cutter, unsigned back) {
    GArray *pieces = cutter->pieces;
    return back < pieces->len ? &g_array_index(pieces, Piece, pieces->len - 1 - back) : NULL;
}

/* A line that starts with this piece starts with the elements that open just before it. */
static void add_content(Cutter *cutter, Piece piece, Wrap wrap) {
    Piece *first = &piece;
    for (unsigned back = 0;
         last_piece(cutter, back) && last_piece(cutter, back)->kind == PIECE_OPEN; back++)
        first = last_piece(cutter, back);
    first->wrap = (uint8_t)wrap;
    g_array_append_val(cutter->pieces, piece);
}

static Wrap wrap_inside_words(const Style *style) {
    if (!style_wraps(style))
        return WRAP_NEVER;
    if (style_keyword(style, PROP_WORD_BREAK) == KW_BREAK_ALL)
        return WRAP_FREELY;
    return style_keyword(style, PROP_WORD_BREAK) == KW_NORMAL &&
                   style_keyword(style, PROP_OVERFLOW_WRAP) == KW_NORMAL
               ? WRAP_NEVER
               : WRAP_IF_FORCED;
}

/* The letters share the word's width, which has its kerning and ligatures in it. */
static void add_letters(Cutter *cutter, Piece word, Wrap wrap, Wrap inside) {
    unsigned first = cutter->pieces->len;
    float sum = 0;
    Piece letter = word;
    for (uint32_t end = word.start + word.size; letter.start < end; letter.start += letter.size) {
        for (letter.size = 1; letter.start + letter.size < end &&
                              !cutter->letters[letter.start + letter.size].starts_cluster;)
            letter.size++;
        letter.width =
            text_width(cutter->text + letter.start, (int)letter.size, word.box->style->font);
        sum += letter.width;
        add_content(cutter, letter, letter.start == word.start ? wrap : inside);
    }
    for (unsigned i = first; i < cutter->pieces->len && sum > 0; i++)
        g_array_index(cutter->pieces, Piece, i).width *= word.width / sum;
}

static uint32_t piece_size(const Cutter *cutter, uint32_t start, uint32_t end, bool is_whole) {
    const char *text = cutter->text, *at = g_utf8_next_char(text + start);
    for (; at < text + end; at = g_utf8_next_char(at)) {
        const Letter *letter = &cutter->letters[at - text];
        if (letter->level != cutter->letters[start].level || at - text - start >= LONGEST_PIECE)
            break;
        if (!is_whole && ((*at == ' ') != (text[start] == ' ') || (letter->may_wrap && *at != ' ')))
            break;
    }
    return (uint32_t)(at - text) - start;
}

static void cut_text(Cutter *cutter, Piece run) {
    const Style *style = run.box->style;
    bool is_whole = style_keyword(style, PROP_WHITE_SPACE) == KW_PRE;
    Wrap inside = wrap_inside_words(style);
    Piece piece = run;
    for (uint32_t end = run.start + run.size; piece.start < end; piece.start += piece.size) {
        const Letter *letter = &cutter->letters[piece.start];
        piece.size = piece_size(cutter, piece.start, end, is_whole);
        piece.kind = cutter->text[piece.start] == ' ' && !is_whole ? PIECE_SPACE : PIECE_WORD;
        piece.level = letter->level;
        piece.width = text_width(cutter->text + piece.start, (int)piece.size, style->font);
        Wrap wrap = letter->may_wrap && cutter->wraps ? WRAP_FREELY : inside;
        if (piece.kind == PIECE_SPACE)
            g_array_append_val(cutter->pieces, piece);
        else if (inside)
            add_letters(cutter, piece, wrap, inside);
        else
            add_content(cutter, piece, wrap);
        cutter->wraps = style_wraps(style);
    }
}

static void cut_mark(Cutter *cutter, Piece mark) {
    const Piece *last = last_piece(cutter, 0);
    bool follows_last = last && !mark.size && mark.kind != PIECE_OPEN;
    mark.level = follows_last ? last->level : cutter->letters[mark.start].level;
    if (mark.kind == PIECE_OPEN || mark.kind == PIECE_CLOSE) {
        Side side =
            (mark.kind == PIECE_OPEN) == style_is_rtl(mark.box->style) ? SIDE_RIGHT : SIDE_LEFT;
        mark.width = mark.box->margin[side] + box_edge(mark.box, side);
    }
    if (mark.kind != PIECE_ATOM) {
        g_array_append_val(cutter->pieces, mark);
        return;
    }
    add_content(cutter, mark, cutter->wraps ? WRAP_FREELY : WRAP_NEVER);
    cutter->wraps = style_wraps(box_of(mark.box->node->parent)->style);
}

void paragraph_cut(Paragraph *paragraph, const GArray *runs, bool right_to_left) {
    const GString *text = paragraph->text;
    Letter *letters = g_new0(Letter, text->len + 1);
    bool is_plain = is_ascii_with_objects(text);
    if (is_plain)
        find_ascii_wraps(text, letters);
    else
        find_unicode_wraps(text, letters);
    if (!is_plain || right_to_left)
        find_levels(text, letters, right_to_left);
    letters[text->len].level = right_to_left;

    Cutter cutter = {text->str, letters, g_array_sized_new(FALSE, FALSE, sizeof(Piece), runs->len),
                     false};
    for (unsigned i = 0; i < runs->len; i++) {
        Piece run = g_array_index(runs, Piece, i);
        if (run.kind == PIECE_WORD)
            cut_text(&cutter, run);
        else
            cut_mark(&cutter, run);
    }
    g_free(letters);
    paragraph->piece_count = cutter.pieces->len;
    paragraph->pieces = (Piece *)(void *)g_array_free(cutter.pieces, FALSE);
}
