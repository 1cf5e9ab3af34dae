#include "app/scene/step_cursor.h"

#include <math.h>

enum { SLOWEST = -1, FASTEST = 4, FEWEST_SHOWN = 12 };

StepRange step_cursor_shown(const StepCursor *cursor, size_t total) {
    size_t count = cursor->zoomed.count ? MIN(cursor->zoomed.count, total) : total;
    return (StepRange){MIN(cursor->zoomed.first, total - count), count};
}

static void show_from(StepCursor *cursor, double first, size_t count, size_t total) {
    cursor->zoomed = (StepRange){0};
    if (count < total)
        cursor->zoomed =
            (StepRange){(size_t)CLAMP(round(first), 0, (double)(total - count)), count};
}

Trail step_cursor_trail(const StepCursor *cursor, const Outline *outline) {
    return trail_of(outline, !cursor->shows_repeats);
}

void step_cursor_go_along(StepCursor *cursor, size_t index, const Trail *trail) {
    size_t total = trail->outline ? steps_count(trail->outline->steps) : trail->length;
    index = MIN(index, MAX(total, 1) - 1);
    if (index != cursor->index) {
        cursor->from = cursor->index;
        cursor->index = index;
        cursor->travel = 1;
    }
    /* By pages, so that the timeline stands still while the cursor walks along it. */
    StepRange shown = step_cursor_shown(cursor, trail->length);
    size_t place = trail_place(trail, index);
    if (place < shown.first || place >= shown.first + shown.count)
        show_from(cursor, (double)place - (double)shown.count * (place < shown.first ? 0.75 : 0.25),
                  shown.count, trail->length);
}

void step_cursor_go(StepCursor *cursor, size_t index, size_t total) {
    step_cursor_go_along(cursor, index, &(Trail){.length = total});
}

void step_cursor_travel(StepCursor *cursor, Nanos elapsed) {
    Nanos whole = cursor->playing ? MIN(STEP_TRAVEL, step_cursor_dwell(cursor) / 2) : STEP_TRAVEL;
    cursor->travel = MAX(cursor->travel - (float)elapsed / (float)whole, 0);
}

void step_cursor_change_speed(StepCursor *cursor, int change, bool wraps) {
    int speed = cursor->speed + change;
    if (wraps && (speed < SLOWEST || speed > FASTEST))
        speed = speed < SLOWEST ? FASTEST : SLOWEST;
    cursor->speed = CLAMP(speed, SLOWEST, FASTEST);
}

double step_cursor_speed(const StepCursor *cursor) {
    return exp2(cursor->speed);
}

Nanos step_cursor_dwell(const StepCursor *cursor) {
    return (Nanos)((double)STEP_DWELL / step_cursor_speed(cursor));
}

size_t step_cursor_place_at(const StepCursor *cursor, double share, size_t total) {
    StepRange shown = step_cursor_shown(cursor, total);
    double last = (double)MAX(shown.count, 1) - 1;
    return shown.first + (size_t)CLAMP(share * (double)shown.count, 0, last);
}

void step_cursor_zoom(StepCursor *cursor, double factor, size_t anchor, size_t total) {
    StepRange shown = step_cursor_shown(cursor, total);
    if (shown.count == 0)
        return;
    size_t count = (size_t)CLAMP(round((double)shown.count / factor), FEWEST_SHOWN, STEPS_LIMIT);
    double middle = (double)anchor + 0.5;
    double share = (middle - (double)shown.first) / (double)shown.count;
    if (share < 0 || share > 1)
        share = 0.5;
    show_from(cursor, middle - share * (double)count, count, total);
}

void step_cursor_pan(StepCursor *cursor, double share, size_t total) {
    StepRange shown = step_cursor_shown(cursor, total);
    show_from(cursor, (double)shown.first + share * (double)shown.count, shown.count, total);
}
