#include "engine/render/hints.h"

#include "engine/render/layout/box.h"

#include <string.h>

enum { LONGEST_NUMBER = 16 };

/* Copies the number that the attribute starts with. */
static void add_length(GString *css, const char *property, const char *text) {
    if (!text)
        return;
    text += strspn(text, DOM_SPACE);
    size_t size = strspn(text, "0123456789");
    if (size && text[size] == '.' && g_ascii_isdigit(text[size + 1]))
        size += 1 + strspn(text + size + 1, "0123456789");
    const char *unit = text[size] == '%' ? "%" : g_str_equal(text + size, "em") ? "em" : "px";
    if (size && size <= LONGEST_NUMBER)
        g_string_append_printf(css, "%s:%.*s%s;", property, (int)size, text, unit);
}

static void add_word(GString *css, const char *property, const char *text, const char *words) {
    g_autofree char *word = text ? g_ascii_strdown(text, -1) : NULL;
    if (word && dom_list_contains(words, word))
        g_string_append_printf(css, "%s:%s;", property, word);
}

static void add_size(GString *css, const DomNode *element) {
    add_length(css, "width", dom_attribute(element, "width"));
    add_length(css, "height", dom_attribute(element, "height"));
}

/* The width that <table border> asks for, or NULL for none. */
static const char *table_border(const DomNode *table) {
    const char *border = dom_attribute(table, "border");
    if (border && !g_ascii_isdigit(*border))
        return "1";
    return border && g_ascii_strtod(border, NULL) > 0 ? border : NULL;
}

static void add_table(GString *css, const DomNode *table) {
    add_length(css, "border-spacing", dom_attribute(table, "cellspacing"));
    if (table_border(table)) {
        add_length(css, "border-width", table_border(table));
        g_string_append(css, "border-style:outset;");
    }
    const char *align = dom_attribute(table, "align");
    add_word(css, "float", align, "left right");
    if (align && g_ascii_strcasecmp(align, "center") == 0)
        g_string_append(css, "margin-inline:auto;");
}

static void add_cell(GString *css, const DomNode *cell) {
    /* A <th> is centred only if nothing around it is aligned. */
    const Box *row = cell->parent->render;
    if (cell->tag == GUMBO_TAG_TH && row && style_keyword(row->style, PROP_TEXT_ALIGN) != KW_START)
        g_string_append(css, "text-align:inherit;");
    const DomNode *table = cell->parent;
    while (table && table->tag != GUMBO_TAG_TABLE)
        table = table->parent;
    if (!table)
        return;
    add_length(css, "padding", dom_attribute(table, "cellpadding"));
    if (table_border(table))
        g_string_append(css, "border:1px inset gray;");
}

static void add_alignment(GString *css, const DomNode *element) {
    add_word(css, "text-align", dom_attribute(element, "align"), "left right center");
    add_word(css, "vertical-align", dom_attribute(element, "valign"), "top middle bottom baseline");
}

bool presentational_hints(const DomNode *element, GString *css) {
    size_t before = css->len;
    switch (element->tag) {
    case GUMBO_TAG_IMG:
        add_word(css, "float", dom_attribute(element, "align"), "left right");
        add_size(css, element);
        break;
    case GUMBO_TAG_SVG:
    case GUMBO_TAG_COL:
        add_size(css, element);
        break;
    case GUMBO_TAG_TABLE:
        add_size(css, element);
        add_table(css, element);
        break;
    case GUMBO_TAG_TD:
    case GUMBO_TAG_TH:
        add_cell(css, element);
        G_GNUC_FALLTHROUGH;
    case GUMBO_TAG_TR:
        add_size(css, element);
        add_alignment(css, element);
        break;
    default:
        break;
    }
    return css->len > before;
}
