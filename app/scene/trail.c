#include "app/scene/trail.h"

#include "engine/base/bisect.h"

/* Shares of what the steps take: for one gap, which has a count to show, and for all together. */
static const double ONE_GAP = 0.16, ALL_GAPS = 0.5;

Trail trail_of(const Outline *outline, bool skips_repeats) {
    Trail trail = {steps_count(outline->steps), outline,
                   skips_repeats ? repeats_count(outline->repeats) : 0, 0};
    if (trail.gap_count == 0)
        return trail;
    size_t shown = trail.length - repeats_total(outline->repeats);
    trail.gap_length = 1 + (size_t)((double)shown * MIN(ONE_GAP, ALL_GAPS / trail.gap_count));
    trail.length = shown + trail.gap_count * trail.gap_length;
    return trail;
}

static Stretch stretch_of(const Trail *trail, size_t gap) {
    return repeats_get(trail->outline->repeats, gap);
}

size_t trail_gap_place(const Trail *trail, size_t number) {
    Stretch stretch = stretch_of(trail, number);
    return stretch.first - stretch.before + number * trail->gap_length;
}

/* How many steps the gaps before this one skip. */
static size_t skipped_before(const Trail *trail, size_t gap) {
    Stretch last = gap ? stretch_of(trail, gap - 1) : (Stretch){0};
    return last.before + last.count;
}

static size_t gaps_before(const Trail *trail, size_t index) {
    return trail->gap_count ? repeats_find(trail->outline->repeats, index) : 0;
}

size_t trail_steps_before(const Trail *trail, size_t index) {
    return index - skipped_before(trail, gaps_before(trail, index));
}

size_t trail_place(const Trail *trail, size_t index) {
    size_t gap = gaps_before(trail, index);
    if (gap == trail->gap_count || index < stretch_of(trail, gap).first)
        return trail_steps_before(trail, index) + gap * trail->gap_length;
    Stretch stretch = stretch_of(trail, gap);
    return trail_gap_place(trail, gap) +
           (index - stretch.first) * trail->gap_length / stretch.count;
}

size_t trail_find_gap(const Trail *trail, size_t place) {
    size_t gap = 0;
    BISECT_WHILE(gap, trail->gap_count, trail_gap_place(trail, gap) + trail->gap_length <= place);
    return gap;
}

size_t trail_step(const Trail *trail, size_t place) {
    size_t gap = trail_find_gap(trail, place);
    if (gap == trail->gap_count || place < trail_gap_place(trail, gap))
        return place - gap * trail->gap_length + skipped_before(trail, gap);
    return stretch_of(trail, gap).first + stretch_of(trail, gap).count;
}

size_t trail_move(const Trail *trail, size_t index, Stride stride, bool forwards) {
    const Outline *outline = trail->outline;
    size_t next = steps_move(outline->steps, index, stride, forwards);
    if (trail->gap_count == 0 ||
        (outline_passage(outline, next).first == outline_passage(outline, index).first &&
         repeats_around(outline->repeats, index).count))
        return next;
    for (Stretch gap; (gap = repeats_around(outline->repeats, next)).count;) {
        size_t edge = forwards ? gap.first + gap.count - 1 : gap.first;
        next = steps_move(outline->steps, edge, stride, forwards);
        if (next == edge) /* the run has got no further yet */
            break;
    }
    return next;
}
