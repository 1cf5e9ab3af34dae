#include "engine/trace/wheel.h"

#include "engine/trace/compositor.h"

static bool is_over_listener(const Composition *composition, Point point) {
    for (PlacedItem placed = {0}; composition_next(composition, &placed);)
        if (placed.item.type == DISPLAY_WHEEL_LISTENER &&
            composition_hits(composition, &placed, point))
            return true;
    return false;
}

static Point position_of(const Composition *composition, uint64_t node) {
    for (size_t i = 1; i < composition->layer_count; i++) {
        const PlacedLayer *layer = &composition->layers[i];
        if (layer->committed.node == node && layer_scrolls(&layer->committed))
            return layer->scroll;
    }
    return (Point){0};
}

/* DEVIATION: once a listener has let one turn through, Chromium asks it about none of those that
   follow closely. Here each turn waits for it. */
bool wheel_route(const Moment *moment, uint32_t turn, InputEvent *event, Record *record) {
    g_auto(Composition) composition = composition_of(moment_picture(moment));
    Point point = {event->x, event->y};
    *record = (Record){.type = RECORD_SCROLL, .kind = SCROLL_WAITS, .count = turn};
    event->wheel = (WheelRoute){.turn = turn};
    if (moment->wheel_waits || is_over_listener(&composition, point))
        return true;
    event->wheel.is_passive = true;
    ScrollOffset scrolled;
    if (!composition_wheel(&composition, point, (Point){event->delta_x, event->delta_y}, &scrolled))
        return false;
    Point from = position_of(&composition, scrolled.node);
    event->wheel.node = scrolled.node;
    event->wheel.by_x = scrolled.position.x - from.x;
    event->wheel.by_y = scrolled.position.y - from.y;
    record->kind = SCROLL_MOVED;
    record->id = scrolled.node;
    record->scroll.x = scrolled.position.x;
    record->scroll.y = scrolled.position.y;
    return true;
}
