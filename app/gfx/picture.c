#include "app/gfx/picture.h"

#include <string.h>

static const Color WHITE = 0xFFFFFFFF;
/* The window draws a page's picture, so thousands of boxes on one spot would stall it. */
enum { MOST_LAYERS = 64 };

typedef struct {
    DisplayReader reader;
    DisplayHeader header;
    DisplayItem item;
    const char *text;
} Walk;

static Walk walk_start(Picture picture) {
    Walk walk = {.header.background = WHITE};
    display_list_open(&walk.reader, picture.data, picture.size, &walk.header);
    return walk;
}

static bool walk_next(Walk *walk) {
    return display_list_next(&walk->reader, &walk->item, &walk->text);
}

static Rect item_bounds(const DisplayItem *item) {
    Rect rect = item->rect;
    if (item->type == DISPLAY_TEXT) /* a generous guess, which saves shaping hidden text */
        rect = (Rect){rect.x, rect.y - item->font.size,
                      rect.width > 0 ? rect.width : item->font.size * (float)item->text_size,
                      item->font.size * 1.3F};
    return rect_intersect(transform_bounds(item->transform, rect), item->clip);
}

static void draw_item(DrawList *out, const DisplayItem *item, const char *text) {
    draw_push_clip(out, item->clip);
    draw_push_transform(out, item->transform);
    if (item->type == DISPLAY_BOX) {
        draw_display_box(out, item);
    } else if (item->type == DISPLAY_TEXT && item->font.size > 0) {
        draw_text(out, item->rect.x, item->rect.y,
                  &(Text){.text = text,
                          .font = item->font,
                          .color = item->color,
                          .right_to_left = item->right_to_left});
    }
    draw_pop(out);
    draw_pop(out);
}

static double visible_area(const DrawList *out, const DisplayItem *item) {
    Rect visible = draw_visible_part(out, item_bounds(item));
    return item->type == DISPLAY_CONTROL || rect_is_empty(visible)
               ? 0
               : (double)visible.width * visible.height;
}

void picture_draw(DrawList *out, Picture picture, Rect area, float zoom, float radius) {
    Walk walk = walk_start(picture);
    draw_box(out, area, radius, color_over(walk.header.background, WHITE));
    draw_push_clip(out, area);
    Rect shown = draw_visible_part(out, area);
    draw_push_transform(out, transform_place(area.x, area.y, zoom));
    double excess = -(double)MOST_LAYERS * shown.width * shown.height;
    for (Walk ahead = walk; walk_next(&ahead);)
        excess += visible_area(out, &ahead.item);
    while (walk_next(&walk)) {
        double covered = visible_area(out, &walk.item);
        if (excess > 0)
            excess -= covered;
        else if (covered > 0)
            draw_item(out, &walk.item, walk.text);
    }
    draw_pop(out);
    draw_pop(out);
}

Size picture_viewport(Picture picture) {
    DisplayHeader header = walk_start(picture).header;
    return (Size){header.width, header.height};
}

Size picture_content(Picture picture) {
    Size content = {0};
    for (Walk walk = walk_start(picture); walk_next(&walk);) {
        Rect bounds = item_bounds(&walk.item);
        if (rect_is_empty(bounds) || bounds.height >= walk.header.height)
            continue;
        content.width = MAX(content.width, rect_right(bounds));
        content.height = MAX(content.height, rect_bottom(bounds));
    }
    return content;
}

bool picture_is_blank(Picture picture) {
    for (Walk walk = walk_start(picture); walk_next(&walk);)
        if (walk.item.type != DISPLAY_CONTROL)
            return false;
    return true;
}

const char *picture_control_at(Picture picture, Point point) {
    const char *selector = NULL;
    for (Walk walk = walk_start(picture); walk_next(&walk);) {
        const DisplayItem *item = &walk.item;
        if (item->type == DISPLAY_CONTROL && rect_contains(item->clip, point) &&
            rect_contains(item->rect, transform_point(transform_invert(item->transform), point)))
            selector = walk.text;
    }
    return selector;
}

const char *picture_control(Picture picture, size_t index, Rect *bounds) {
    for (Walk walk = walk_start(picture); walk_next(&walk);) {
        if (walk.item.type == DISPLAY_CONTROL && index-- == 0) {
            *bounds = item_bounds(&walk.item);
            return walk.text;
        }
    }
    return NULL;
}

bool picture_find_caret(Picture picture, Rect *bounds) {
    for (Walk walk = walk_start(picture); walk_next(&walk);) {
        if (walk.item.is_caret) {
            *bounds = item_bounds(&walk.item);
            return true;
        }
    }
    return false;
}

bool picture_find_control(Picture picture, const char *selector, Rect *bounds) {
    for (Walk walk = walk_start(picture); walk_next(&walk);) {
        if (walk.item.type == DISPLAY_CONTROL && strcmp(walk.text, selector) == 0) {
            *bounds = item_bounds(&walk.item);
            return true;
        }
    }
    return false;
}
