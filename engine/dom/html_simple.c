/* Only its own end tag or the end of the text closes an element here. So the tree is the one that
   https://html.spec.whatwg.org/multipage/parsing.html#parsing-main-inbody gives. */
#include "engine/dom/html_simple.h"

#include "engine/dom/node_private.h"

#include <string.h>

enum { MOST_DEPTH = 64, NAME_SIZE = 64 };

typedef enum {
    KIND_OTHER, /* left to Gumbo */
    KIND_PHRASE,
    KIND_VOID,
    KIND_UNNESTED, /* closes an open one of its own name */
    /* Those from here on close an open <p>. */
    KIND_BLOCK,
    KIND_HEADING,
    /* Each of these holds only the next. */
    KIND_TABLE,
    KIND_SECTION,
    KIND_ROW,
    KIND_CELL,
} Kind;

static const uint8_t kinds[GUMBO_TAG_LAST + 1] = {
    [GUMBO_TAG_SPAN] = KIND_PHRASE,     [GUMBO_TAG_LABEL] = KIND_PHRASE,
    [GUMBO_TAG_B] = KIND_PHRASE,        [GUMBO_TAG_I] = KIND_PHRASE,
    [GUMBO_TAG_EM] = KIND_PHRASE,       [GUMBO_TAG_STRONG] = KIND_PHRASE,
    [GUMBO_TAG_SMALL] = KIND_PHRASE,    [GUMBO_TAG_CODE] = KIND_PHRASE,
    [GUMBO_TAG_MARK] = KIND_PHRASE,     [GUMBO_TAG_TIME] = KIND_PHRASE,
    [GUMBO_TAG_BR] = KIND_VOID,         [GUMBO_TAG_IMG] = KIND_VOID,
    [GUMBO_TAG_INPUT] = KIND_VOID,      [GUMBO_TAG_A] = KIND_UNNESTED,
    [GUMBO_TAG_BUTTON] = KIND_UNNESTED, [GUMBO_TAG_DIV] = KIND_BLOCK,
    [GUMBO_TAG_P] = KIND_BLOCK,         [GUMBO_TAG_UL] = KIND_BLOCK,
    [GUMBO_TAG_OL] = KIND_BLOCK,        [GUMBO_TAG_LI] = KIND_BLOCK,
    [GUMBO_TAG_SECTION] = KIND_BLOCK,   [GUMBO_TAG_ARTICLE] = KIND_BLOCK,
    [GUMBO_TAG_HEADER] = KIND_BLOCK,    [GUMBO_TAG_FOOTER] = KIND_BLOCK,
    [GUMBO_TAG_NAV] = KIND_BLOCK,       [GUMBO_TAG_MAIN] = KIND_BLOCK,
    [GUMBO_TAG_H1] = KIND_HEADING,      [GUMBO_TAG_H2] = KIND_HEADING,
    [GUMBO_TAG_H3] = KIND_HEADING,      [GUMBO_TAG_H4] = KIND_HEADING,
    [GUMBO_TAG_TABLE] = KIND_TABLE,     [GUMBO_TAG_THEAD] = KIND_SECTION,
    [GUMBO_TAG_TBODY] = KIND_SECTION,   [GUMBO_TAG_TFOOT] = KIND_SECTION,
    [GUMBO_TAG_TR] = KIND_ROW,          [GUMBO_TAG_TD] = KIND_CELL,
    [GUMBO_TAG_TH] = KIND_CELL,
};

typedef struct {
    const char *at, *end;
    DomNode *open; /* the innermost, or the fragment */
    GumboTag context;
    int depth;
    GString *text;
} Reader;

static bool take(Reader *reader, const char *word) {
    size_t size = strlen(word);
    if ((size_t)(reader->end - reader->at) < size || memcmp(reader->at, word, size) != 0)
        return false;
    reader->at += size;
    return true;
}

static bool take_spaces(Reader *reader) {
    const char *start = reader->at;
    while (reader->at < reader->end && dom_is_space(*reader->at))
        reader->at++;
    return reader->at != start;
}

static bool take_name(Reader *reader, char name[NAME_SIZE]) {
    size_t size = 0;
    for (; reader->at < reader->end && size + 1 < NAME_SIZE &&
           (g_ascii_isalnum(*reader->at) || *reader->at == '-');
         reader->at++)
        name[size++] = g_ascii_tolower(*reader->at);
    name[size] = '\0';
    return size > 0;
}

static bool take_reference(Reader *reader) {
    static const char *const known[][2] = {{"&amp;", "&"},   {"&lt;", "<"},  {"&gt;", ">"},
                                           {"&quot;", "\""}, {"&#39;", "'"}, {"&nbsp;", "\u00A0"}};
    for (size_t i = 0; i < G_N_ELEMENTS(known); i++)
        if (take(reader, known[i][0]))
            return g_string_append(reader->text, known[i][1]);
    return false;
}

/* Into `text`, up to the end or to `stop`. A space stands for what ends a value without quotes. */
static bool take_text(Reader *reader, char stop) {
    g_string_truncate(reader->text, 0);
    while (reader->at < reader->end) {
        char next = *reader->at;
        if (stop == ' ' ? dom_is_space(next) || next == '>' : next == stop)
            break;
        if (next != '&')
            g_string_append_c(reader->text, *reader->at++);
        else if (!take_reference(reader))
            return false;
    }
    return true;
}

static bool take_attribute(Reader *reader, DomNode *element) {
    char name[NAME_SIZE];
    if (!take_name(reader, name) || dom_attribute(element, name))
        return false;
    g_string_truncate(reader->text, 0);
    if (take(reader, "=")) {
        const char *quote = take(reader, "\"") ? "\"" : take(reader, "'") ? "'" : " ";
        if (!take_text(reader, *quote) ||
            !(*quote == ' ' ? reader->text->len : take(reader, quote)))
            return false;
    }
    dom_set_attribute(element, name, reader->text->str);
    return true;
}

static bool is_inside(const DomNode *node, GumboTag tag) {
    while (node && node->tag != tag)
        node = node->parent;
    return node != NULL;
}

static bool closes_another(GumboTag tag, const DomNode *open) {
    if (kinds[tag] == KIND_UNNESTED)
        return is_inside(open, tag);
    if (tag == GUMBO_TAG_LI && open->tag != GUMBO_TAG_UL && open->tag != GUMBO_TAG_OL &&
        is_inside(open, tag))
        return true;
    return (kinds[tag] == KIND_HEADING && kinds[open->tag] == KIND_HEADING) ||
           (kinds[tag] >= KIND_BLOCK && is_inside(open, GUMBO_TAG_P));
}

/* The only kind that what is open may hold, if it is a table, a section or a row. */
static Kind table_part_wanted(const Reader *reader) {
    Kind open = kinds[reader->depth ? reader->open->tag : reader->context];
    return open >= KIND_TABLE && open < KIND_CELL ? open + 1 : KIND_OTHER;
}

static bool take_start_tag(Reader *reader) {
    char name[NAME_SIZE];
    if (!take_name(reader, name))
        return false;
    DomNode *element = dom_element_new(reader->open->document, name);
    dom_insert(reader->open, element, NULL);
    Kind kind = kinds[element->tag], wanted = table_part_wanted(reader);
    if (wanted ? kind != wanted
               : !kind || kind > KIND_TABLE || closes_another(element->tag, reader->open))
        return false;
    bool is_void = kind == KIND_VOID;
    for (;;) {
        bool is_spaced = take_spaces(reader);
        if (take(reader, ">") || (is_void && take(reader, "/>")))
            break;
        if (!is_spaced || !take_attribute(reader, element))
            return false;
    }
    if (is_void)
        return true;
    reader->open = element;
    return ++reader->depth <= MOST_DEPTH;
}

static bool take_next(Reader *reader) {
    if (take(reader, "</")) {
        if (!reader->depth-- || !take(reader, reader->open->name) || !take(reader, ">"))
            return false;
        reader->open = reader->open->parent;
        return true;
    }
    if (take(reader, "<"))
        return take_start_tag(reader);
    if (!take_text(reader, '<') ||
        (table_part_wanted(reader) && reader->text->str[strspn(reader->text->str, DOM_SPACE)]))
        return false;
    DomDocument *document = reader->open->document;
    dom_insert(reader->open, dom_text_new(document, DOM_TEXT, reader->text->str, reader->text->len),
               NULL);
    return true;
}

/* No controls, which the parser replaces, and nothing that is not a character. */
static bool has_plain_characters(const char *text, size_t size) {
    if (!g_utf8_validate_len(text, size, NULL))
        return false;
    for (const char *at = text; at < text + size; at = g_utf8_next_char(at)) {
        if ((*at >= ' ' && *at <= '~') || *at == '\n' || *at == '\t')
            continue;
        if (!g_unichar_isprint(g_utf8_get_char(at)))
            return false;
    }
    return true;
}

bool html_parse_simple(DomNode *fragment, GumboTag context, const char *text, size_t size) {
    if ((!kinds[context] && context != GUMBO_TAG_BODY) || !has_plain_characters(text, size))
        return false;
    g_autoptr(GString) buffer = g_string_new(NULL);
    Reader reader = {text, text + size, fragment, context, 0, buffer};
    while (reader.at < reader.end)
        if (!take_next(&reader))
            return false;
    return true;
}
