#include "app/gfx/picture.h"

#include "app/gfx/effects.h"
#include "app/gfx/quads.h"
#include "engine/base/language.h"

#include <string.h>

static const Color WHITE = 0xFFFFFFFF;
static const Color DROPPED_GROUND = 0xE4E6EBFF, DROPPED_INK = 0x4A4F5AFF;
/* The window draws a page's picture, so thousands of boxes on one spot would stall it. */
enum { MOST_OVERDRAW = 64 };

static void draw_dropped_bitmap(DrawList *out, const DisplayItem *item) {
    draw_box(out, item->rect, item->radius, DROPPED_GROUND);
    Text text = {.text = _("This picture was dropped to keep the trace within its limit."),
                 .font.size = 14,
                 .color = DROPPED_INK};
    Rect room = rect_inset(item->rect, 8, 2);
    Size size = measure_paragraph(out, &text, room.width, 4);
    draw_paragraph(out, rect_intersect(rect_centred(room, size.width + 1, size.height), room),
                   &text);
}

static void draw_content(DrawList *out, const Picture *picture, const PlacedItem *placed) {
    const DisplayItem *item = &placed->item;
    DisplayDetails details;
    if (item->type == DISPLAY_BOX) {
        draw_display_box(out, item);
    } else if (item->type == DISPLAY_TEXT && item->font.size > 0) {
        draw_text(out, item->rect.x, item->rect.y,
                  &(Text){.text = placed->text,
                          .font = item->font,
                          .color = item->color,
                          .blur = item->radius,
                          .right_to_left = item->right_to_left});
    } else if (display_item_details(item, placed->text, &details)) {
        BitmapView view = {0};
        if (item->type == DISPLAY_BITMAP)
            view = trace_bitmap(picture->trace, details.bitmap.id, picture->time);
        if (view.state == BITMAP_DROPPED)
            draw_dropped_bitmap(out, item);
        else if (item->type != DISPLAY_BITMAP || view.state == BITMAP_HELD)
            draw_display_paint(out, item, &details, &view);
    }
}

static bool is_cut_by_its_clip(const PlacedItem *placed) {
    Rect clip = placed->item.clip;
    Rect all =
        transform_bounds(placed->item.transform, display_item_extent(&placed->item, placed->text));
    return all.x < clip.x || all.y < clip.y || rect_right(all) > rect_right(clip) ||
           rect_bottom(all) > rect_bottom(clip);
}

static void draw_item(DrawList *out, const Picture *picture, const Composition *composition,
                      const PlacedItem *placed, float opacity) {
    const PlacedLayer *layer = &composition->layers[placed->item.layer];
    Rect clip = placed->item.clip;
    draw_push_clip(out, rect_intersect(transform_bounds(layer->to_viewport, clip), layer->clip));
    out->state.is_animated = composition->layers[placed->item.group].is_animated;
    out->state.is_resizing = layer->is_resizing;
    out->state.opacity *= opacity;
    bool has_turned_clip = !transform_is_upright(layer->to_viewport) && is_cut_by_its_clip(placed);
    if (has_turned_clip)
        draw_push_shaped_clip(out, layer->to_viewport, clip, 0);
    draw_push_transform(out, placed->to_viewport);
    draw_content(out, picture, placed);
    draw_pop(out);
    if (has_turned_clip)
        draw_pop(out);
    draw_pop(out);
}

/* What the clip leaves, in the present units. */
static Rect room_in_sight(const DrawList *out) {
    Pixels clip = out->state.clip;
    return transform_bounds(transform_invert(out->state.transform),
                            (Rect){clip.left, clip.top, (float)(clip.right - clip.left),
                                   (float)(clip.bottom - clip.top)});
}

/* In pixels of a plain box. Every eight stops of a gradient cost about as much again. */
static double cost_of(Rect shown, const Composition *composition, const PlacedItem *placed) {
    Rect visible = rect_intersect(placed->bounds, shown);
    if (!composition_shows(composition, placed) || rect_is_empty(visible))
        return 0;
    size_t extra = placed->item.type == DISPLAY_GRADIENT
                       ? placed->item.text_size / (8 * sizeof(GradientStop))
                       : 0;
    return (double)visible.width * visible.height * (double)(1 + extra);
}

void picture_draw(DrawList *out, Picture picture, Rect area, float zoom, float radius) {
    g_auto(Composition) composition = composition_of(picture);
    draw_box(out, area, radius, color_over(composition.header.background, WHITE));
    draw_push_clip(out, area);
    draw_push_transform(out, transform_place(area.x, area.y, zoom));
    Rect shown = room_in_sight(out);
    double excess = -(double)MOST_OVERDRAW * shown.width * shown.height;
    for (PlacedItem placed = {0}; composition_next(&composition, &placed);)
        excess += cost_of(shown, &composition, &placed);
    Effects effects = {0};
    for (PlacedItem placed = {0}; composition_next(&composition, &placed);) {
        double cost = cost_of(shown, &composition, &placed);
        if (excess > 0)
            excess -= cost;
        else if (cost > 0)
            draw_item(out, &picture, &composition, &placed,
                      effects_enter(&effects, out, &composition, &placed.item));
    }
    effects_leave(&effects, out);
    forget_borders(out);
    draw_pop(out);
    draw_pop(out);
}

Size picture_viewport(Picture picture) {
    DisplayReader reader;
    DisplayHeader header = {0};
    display_list_open(&reader, picture.data, picture.size, &header);
    return (Size){header.width, header.height};
}

Size picture_content(Picture picture) {
    picture.is_still = true; /* or the room that the page is given would move with it */
    g_auto(Composition) composition = composition_of(picture);
    Size content = {0};
    for (PlacedItem placed = {0}; composition_next(&composition, &placed);) {
        Rect bounds = placed.bounds;
        if (rect_is_empty(bounds) || bounds.height >= composition.header.height)
            continue;
        content.width = MAX(content.width, rect_right(bounds));
        content.height = MAX(content.height, rect_bottom(bounds));
    }
    return content;
}

bool picture_is_blank(Picture picture) {
    DisplayReader reader = {0};
    DisplayHeader header;
    display_list_open(&reader, picture.data, picture.size, &header);
    DisplayItem item;
    for (const char *text; display_list_next(&reader, &item, &text);)
        if (item_is_drawn(&item))
            return false;
    return true;
}

const char *picture_control_at(Picture picture, Point point) {
    g_auto(Composition) composition = composition_of(picture);
    const char *selector = NULL;
    for (PlacedItem placed = {0}; composition_next(&composition, &placed);)
        if (placed.item.type == DISPLAY_CONTROL && composition_hits(&composition, &placed, point))
            selector = placed.text;
    return selector;
}

static bool next_control(const Composition *composition, PlacedItem *placed) {
    while (composition_next(composition, placed))
        if (placed->item.type == DISPLAY_CONTROL && !rect_is_empty(placed->bounds))
            return true;
    return false;
}

const char *picture_control(Picture picture, size_t index, Rect *bounds) {
    g_auto(Composition) composition = composition_of(picture);
    for (PlacedItem placed = {0}; next_control(&composition, &placed);) {
        if (index-- == 0) {
            *bounds = placed.bounds;
            return placed.text;
        }
    }
    return NULL;
}

bool picture_find_caret(Picture picture, Rect *bounds) {
    g_auto(Composition) composition = composition_of(picture);
    for (PlacedItem placed = {0}; composition_next(&composition, &placed);) {
        if (placed.item.is_caret && !rect_is_empty(placed.bounds)) {
            *bounds = placed.bounds;
            return true;
        }
    }
    return false;
}

bool picture_find_control(Picture picture, const char *selector, Rect *bounds) {
    g_auto(Composition) composition = composition_of(picture);
    for (PlacedItem placed = {0}; next_control(&composition, &placed);) {
        if (strcmp(placed.text, selector) == 0) {
            *bounds = placed.bounds;
            return true;
        }
    }
    return false;
}
