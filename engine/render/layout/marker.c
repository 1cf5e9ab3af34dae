/* Sizes follow Chromium's. */
#include "engine/render/layout/marker.h"

#include "engine/render/layout/generated.h"
#include "engine/render/layout/paragraph.h"
#include "engine/render/text.h"

static bool is_triangle(const Box *box) {
    return marker_type(box) == KW_DISCLOSURE_CLOSED || marker_type(box) == KW_DISCLOSURE_OPEN;
}

static int32_t first_ordinal(const DomNode *list) {
    const char *text = list->tag == GUMBO_TAG_OL ? dom_attribute(list, "start") : NULL;
    char *end = NULL;
    gint64 start = text ? g_ascii_strtoll(text, &end, 10) : 1;
    return end == text || start < G_MININT32 || start > G_MAXINT32 ? 1 : (int32_t)start;
}

void marker_count_items(const Box *list) {
    int32_t ordinal = first_ordinal(list->node);
    for (const DomNode *node = shown_first_child(list->node); node; node = shown_next(node)) {
        Box *item = box_of(node);
        if (!item || style_keyword(item->style, PROP_DISPLAY) != KW_LIST_ITEM)
            continue;
        if (item->ordinal != ordinal && marker_type(item) == KW_DECIMAL && marker_is_inside(item)) {
            box_invalidate(item);
            if (item->child_count && item->children[0]->paragraph)
                box_invalidate(item->children[0]);
        }
        item->ordinal = ordinal;
        ordinal += ordinal < G_MAXINT32;
    }
}

char *marker_number(const Box *box) {
    return g_strdup_printf("%d. ", box->ordinal);
}

float marker_symbol_size(const Box *box) {
    if (is_triangle(box))
        return box->style->font.size * 0.66F;
    return floorf((floorf(font_heights(box->style).above * 2 / 3) + 1) / 2);
}

float marker_width(const Box *box) {
    Font font = box->style->font;
    if (marker_type(box) != KW_DECIMAL)
        return marker_symbol_size(box) + (is_triangle(box) ? font.size * 0.4F : font.size + 1);
    g_autofree char *number = marker_number(box);
    return text_width(number, -1, font);
}
