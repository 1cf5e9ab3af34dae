#include "engine/render/paint/paint.h"

#include "engine/dom/selector.h"
#include "engine/render/layout/control.h"
#include "engine/render/paint/cursor.h"
#include "engine/render/paint/decoration.h"
#include "engine/render/paint/scroll_bars.h"
#include "engine/render/text.h"

#include <string.h>

#define PLACEHOLDER_GREY 0x757575FFU
enum { MOST_CONTROLS = 256 };

static void paint_line(const Brush *brush, Rect line, const char *text, size_t size, Color color,
                       bool right_to_left) {
    line.y = roundf(line.y);
    DisplayItem item = {.type = DISPLAY_TEXT,
                        .rect = line,
                        .color = text_fill(brush->shown->box, color),
                        .font = brush->shown->box->style->font,
                        .text_size = (uint32_t)size,
                        .right_to_left = right_to_left};
    paint_text_shadows(brush, item, text);
    brush_add(brush, item, text);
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

static void paint_overlay(const Brush *brush) {
    const Shown *shown = brush->shown;
    const Box *box = shown->box;
    const Style *style = box->style;
    paint_collapsed_borders(brush);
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

static void mark_wheel_listener(const Brush *brush) {
    const DomNode *node = brush->shown->box->node;
    while (node && !node->blocks_wheel)
        node = node->parent;
    if (node && brush->shown->part <= SHOWN_TEXT)
        brush_add(brush, (DisplayItem){.type = DISPLAY_WHEEL_LISTENER, .rect = brush->shown->rect},
                  "");
}

typedef struct {
    const Box *canvas;
    Rect viewport;
    GHashTable *selectors;
    int controls;
} Painter;

static void paint_element(Painter *painter, const Brush *brush) {
    const Box *box = brush->shown->box;
    if (painter->canvas && box->node == dom_document_element(box->node->document))
        paint_canvas_images(brush, painter->canvas, painter->viewport);
    paint_box(brush, box == painter->canvas ? 0 : style_color(box->style, PROP_BACKGROUND_COLOR));
    paint_replaced(brush);
    if (box->control)
        paint_control(brush);
    paint_marker(brush);
    if (is_clickable(box) && painter->controls++ < MOST_CONTROLS)
        mark_control(brush, painter->selectors);
}

static void paint_part(Painter *painter, const Brush *brush) {
    const Shown *shown = brush->shown;
    switch (shown->part) {
    case SHOWN_BOX:
        paint_element(painter, brush);
        break;
    case SHOWN_TEXT:
        paint_text(brush);
        break;
    case SHOWN_OVERLAY:
        paint_overlay(brush);
        break;
    case SHOWN_SCROLL_AREA:
        brush_add(brush, (DisplayItem){.type = DISPLAY_SCROLL_AREA, .rect = shown->rect}, "");
        break;
    case SHOWN_SCROLL_BAR:
        brush_fill(brush, shown->rect, SCROLL_BAR_WIDTH, SCROLL_BAR_GREY);
        break;
    }
}

void paint_page(const DomDocument *document, Rect viewport, const GArray *shown,
                const GByteArray *layers, GHashTable *selectors, GByteArray *list) {
    Painter painter = {
        .canvas = canvas_source(document), .viewport = viewport, .selectors = selectors};
    Color background =
        painter.canvas ? style_color(painter.canvas->style, PROP_BACKGROUND_COLOR) : 0;
    display_list_begin_with(list,
                            &(DisplayHeader){viewport.width, viewport.height,
                                             color_over(background, CANVAS_WHITE),
                                             page_cursor(document)},
                            layers);
    bool blocks_everywhere = document->root->blocks_wheel;
    for (unsigned i = 0; i < shown->len; i++) {
        Brush brush = {list, &g_array_index(shown, Shown, i)};
        if (style_keyword(brush.shown->box->style, PROP_VISIBILITY) != KW_VISIBLE)
            continue;
        paint_part(&painter, &brush);
        if (document->has_wheel_blockers && !blocks_everywhere)
            mark_wheel_listener(&brush);
    }
    if (blocks_everywhere)
        display_list_add(list,
                         &(DisplayItem){.type = DISPLAY_WHEEL_LISTENER,
                                        .rect = viewport,
                                        .transform = TRANSFORM_IDENTITY,
                                        .clip = viewport},
                         "");
}
