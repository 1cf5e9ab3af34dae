#include "engine/render/paint/paint.h"

#include "engine/dom/selector.h"
#include "engine/render/layout/control.h"
#include "engine/render/paint/brush.h"
#include "engine/render/text.h"

#include <string.h>

#define PLACEHOLDER_GREY 0x757575FFU
#define SCROLL_BAR_GREY 0x80808099U
#define SCROLL_BAR_WIDTH 4.0F
#define SHORTEST_SCROLL_BAR 16.0F
enum { MOST_CONTROLS = 256 };

static void paint_line(const Brush *brush, Rect line, const char *text, size_t size, Color color,
                       bool right_to_left) {
    line.y = roundf(line.y);
    brush_add(brush,
              (DisplayItem){.type = DISPLAY_TEXT,
                            .rect = line,
                            .color = color,
                            .font = brush->shown->box->style->font,
                            .text_size = (uint32_t)size,
                            .right_to_left = right_to_left},
              text);
}

static void paint_text(const Brush *brush) {
    const Shown *shown = brush->shown;
    const Style *style = shown->box->style;
    const char *text = shown->paragraph->text->str + shown->fragment->start;
    size_t size = shown->fragment->size;
    Color color =
        shown->paragraph->is_placeholder ? PLACEHOLDER_GREY : style_color(style, PROP_COLOR);
    Rect line = shown->rect;
    line.y += font_heights(style).above;
    if (strspn(text, " ") < size)
        paint_line(brush, line, text, size, color, shown->fragment->right_to_left);
    Keyword decoration = style_keyword(style, PROP_TEXT_DECORATION_LINE);
    line.y = roundf(line.y) + style->font.size * (decoration == KW_UNDERLINE ? 0.1F : -0.33F);
    line.height = fmaxf(roundf(style->font.size / 14), 1);
    if (decoration != KW_NONE)
        brush_fill(brush, line, 0, color);
}

static void paint_marker(const Brush *brush) {
    const Box *box = brush->shown->box;
    const Style *style = box->style;
    Keyword type = style_keyword(style, PROP_LIST_STYLE_TYPE);
    Rect rect = brush->shown->rect;
    bool rtl = style_is_rtl(style);
    float baseline =
        rect.y + (isnan(box->first_baseline) ? line_heights(style).above : box->first_baseline);
    Color color = style_color(style, PROP_COLOR);
    if (type == KW_DECIMAL) {
        const char *start = dom_attribute(box->node->parent, "start");
        double number =
            (start ? trunc(g_ascii_strtod(start, NULL)) : 1) + dom_element_index(box->node);
        g_autofree char *text = g_strdup_printf("%.0f. ", number);
        float width = text_width(text, -1, style->font);
        paint_line(brush,
                   (Rect){rtl ? rect.x + rect.width : rect.x - width, baseline, width, rect.height},
                   text, strlen(text), color, rtl);
    } else if (type != KW_NONE) {
        float size = roundf(style->font.size * 0.35F), away = style->font.size * 0.7F;
        Rect dot = {roundf(rtl ? rect.x + rect.width + away : rect.x - away - size),
                    roundf(baseline - size * 1.4F), size, size};
        brush_box(brush, dot, type == KW_SQUARE ? 0 : size, type == KW_CIRCLE ? 0 : color,
                  type == KW_CIRCLE ? 1 : 0, color);
    }
}

/* Thin, and over the content, so that they take no room. */
static void paint_scroll_bars(const Brush *brush) {
    const Box *box = brush->shown->box;
    Rect port = rect_grown(rect_inside(brush->shown->rect, box->border), -2),
         range = box_scroll_range(box);
    for (Axis axis = AXIS_X; axis <= AXIS_Y; axis++) {
        Keyword overflow = box_overflow(box, axis);
        float hidden = axis == AXIS_X ? range.width : range.height;
        if (hidden <= 0 || (overflow != KW_AUTO && overflow != KW_SCROLL))
            continue;
        float track = axis == AXIS_X ? port.width : port.height;
        float length = fminf(fmaxf(track * track / (track + hidden), SHORTEST_SCROLL_BAR), track);
        float along = (track - length) *
                      (axis == AXIS_X ? box->scroll.x - range.x : box->scroll.y - range.y) / hidden;
        Rect across = {port.x + along, port.y + port.height - SCROLL_BAR_WIDTH, length,
                       SCROLL_BAR_WIDTH};
        Rect down = {port.x + port.width - SCROLL_BAR_WIDTH, port.y + along, SCROLL_BAR_WIDTH,
                     length};
        brush_fill(brush, axis == AXIS_X ? across : down, SCROLL_BAR_WIDTH, SCROLL_BAR_GREY);
    }
}

static void paint_overlay(const Brush *brush) {
    const Shown *shown = brush->shown;
    const Box *box = shown->box;
    const Style *style = box->style;
    Rect caret;
    if (control_caret(box, &caret)) {
        caret.x += shown->rect.x - box->scroll.x;
        caret.y += shown->rect.y - box->scroll.y;
        brush_add(brush,
                  (DisplayItem){.type = DISPLAY_BOX,
                                .rect = rect_snapped(rect_intersect(caret, shown->rect)),
                                .color = style_color(style, PROP_COLOR),
                                .is_caret = true},
                  "");
    }
    if (box_clips(box))
        paint_scroll_bars(brush);
    if (style_keyword(style, PROP_OUTLINE_STYLE) != KW_NONE) {
        float width = style_amount(style, PROP_OUTLINE_WIDTH), radius = shown_least_radius(shown);
        float out = width + style_amount(style, PROP_OUTLINE_OFFSET);
        brush_box(brush, rect_grown(shown->rect, out), radius > 0 ? fmaxf(radius + out, 0) : 0, 0,
                  width, style_color(style, PROP_OUTLINE_COLOR));
    }
}

static bool is_clickable(const Box *box) {
    const DomNode *element = box->node;
    return (box->control && box->control != CONTROL_PROGRESS) ||
           dom_attribute(element, "onclick") ||
           (element->tag == GUMBO_TAG_A && dom_attribute(element, "href"));
}

static void mark_control(const Brush *brush, GHashTable *selectors) {
    DomNode *element = brush->shown->box->node;
    char *selector = g_hash_table_lookup(selectors, element);
    if (!selector) {
        selector = selector_describe(element);
        g_hash_table_insert(selectors, element, selector);
    }
    brush_add(brush,
              (DisplayItem){.type = DISPLAY_CONTROL,
                            .rect = brush->shown->rect,
                            .text_size = (uint32_t)strlen(selector)},
              selector);
}

/* https://www.w3.org/TR/css-backgrounds-3/#special-backgrounds */
static const Box *find_canvas_source(const DomDocument *document) {
    const Box *root = box_of(dom_document_element(document));
    return root && style_color(root->style, PROP_BACKGROUND_COLOR) & 0xFF
               ? root
               : box_of(dom_body(document));
}

void paint_page(const DomDocument *document, Rect viewport, const GArray *shown,
                GHashTable *selectors, GByteArray *list) {
    const Box *canvas = find_canvas_source(document);
    Color background =
        canvas ? color_over(style_color(canvas->style, PROP_BACKGROUND_COLOR), CANVAS_WHITE)
               : CANVAS_WHITE;
    display_list_begin(list, &(DisplayHeader){viewport.width, viewport.height, background});
    int controls = 0;
    for (unsigned i = 0; i < shown->len; i++) {
        Brush brush = {list, &g_array_index(shown, Shown, i)};
        const Box *box = brush.shown->box;
        if (style_keyword(box->style, PROP_VISIBILITY) != KW_VISIBLE)
            continue;
        if (brush.shown->part == SHOWN_TEXT) {
            paint_text(&brush);
        } else if (brush.shown->part == SHOWN_OVERLAY) {
            paint_overlay(&brush);
        } else {
            paint_box(&brush, box == canvas ? 0 : style_color(box->style, PROP_BACKGROUND_COLOR));
            if (box->control >= CONTROL_CHECKBOX)
                paint_control(&brush);
            if (style_keyword(box->style, PROP_DISPLAY) == KW_LIST_ITEM)
                paint_marker(&brush);
            if (is_clickable(box) && controls++ < MOST_CONTROLS)
                mark_control(&brush, selectors);
        }
    }
}
