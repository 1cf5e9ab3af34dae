/* https://www.w3.org/TR/css-grid-1/#algo-track-sizing */
#include "engine/render/layout/grid.h"

typedef struct {
    Axis axis;
    GridTrack *tracks;
    int count;
    float gap, whole;
} Sizer;

/* The passes over a group of items, in order. The last two raise limits, the others bases. */
typedef enum {
    FOR_MINIMUMS,
    FOR_MIN_CONTENT_MINIMUMS,
    FOR_MAX_CONTENT_MINIMUMS,
    FOR_MIN_CONTENT_MAXIMUMS,
    FOR_MAX_CONTENT_MAXIMUMS,
} Pass;

typedef struct {
    GridItem *item;
    int rank; /* its span, or CROSSES_FLEXIBLE */
} Ranked;
#define CROSSES_FLEXIBLE G_MAXINT

/* A percentage of what is not known counts as `auto`. */
static bool is_auto(const Sizer *sizer, TrackBreadth breadth) {
    return breadth.kind == BREADTH_AUTO ||
           (breadth.kind == BREADTH_LENGTH && isnan(breadth_length(breadth, sizer->whole)));
}

static bool is_flexible(const GridTrack *track) {
    return track->size.max.kind == BREADTH_FR;
}

static float flex_factor(const GridTrack *track) {
    return is_flexible(track) ? (float)track->size.max.size.amount : 0;
}

static float fixed_maximum(const Sizer *sizer, const GridTrack *track) {
    return track->size.fits_content ? NAN : breadth_length(track->size.max, sizer->whole);
}

static bool takes_part(const Sizer *sizer, const GridTrack *track, Pass pass) {
    TrackSize size = track->size;
    switch (pass) {
    case FOR_MINIMUMS:
        return isnan(breadth_length(size.min, sizer->whole));
    case FOR_MIN_CONTENT_MINIMUMS:
        return size.min.kind == BREADTH_MIN_CONTENT || size.min.kind == BREADTH_MAX_CONTENT;
    case FOR_MAX_CONTENT_MINIMUMS:
        return size.min.kind == BREADTH_MAX_CONTENT;
    case FOR_MIN_CONTENT_MAXIMUMS:
        return !is_flexible(track) && isnan(fixed_maximum(sizer, track));
    case FOR_MAX_CONTENT_MAXIMUMS:
        return size.fits_content || size.max.kind == BREADTH_MAX_CONTENT ||
               is_auto(sizer, size.max);
    }
    return false;
}

/* https://www.w3.org/TR/css-grid-1/#min-size-auto */
static float minimum_of(const Sizer *sizer, Ranked ranked) {
    const GridItem *item = ranked.item;
    const Box *box = item->box;
    const CssValue *size = &box->style->values[PROP_WIDTH + sizer->axis];
    if (size->keyword != KW_AUTO && !size->has_percent)
        return item->content.min;
    int start = item->start[sizer->axis], end = item->end[sizer->axis];
    if (style_keyword(box->style, PROP_MIN_WIDTH + (int)sizer->axis) != KW_AUTO ||
        (box_clips(box) && box_overflow(box, sizer->axis) != KW_CLIP) ||
        (ranked.rank == CROSSES_FLEXIBLE && end - start > 1))
        return item->minimum;
    bool has_auto = false;
    float most = -sizer->gap;
    for (int i = start; i < end; i++) {
        has_auto |= is_auto(sizer, sizer->tracks[i].size.min);
        most += fixed_maximum(sizer, &sizer->tracks[i]) + sizer->gap;
    }
    return has_auto ? fmaxf(fminf(item->content.min, most), item->minimum) : item->minimum;
}

static float contribution(const Sizer *sizer, Ranked ranked, Pass pass) {
    if (pass == FOR_MINIMUMS)
        return minimum_of(sizer, ranked);
    return pass == FOR_MAX_CONTENT_MINIMUMS || pass == FOR_MAX_CONTENT_MAXIMUMS
               ? ranked.item->content.max
               : ranked.item->content.min;
}

static float affected_size(const GridTrack *track, Pass pass) {
    return pass < FOR_MIN_CONTENT_MAXIMUMS || isinf(track->limit) ? track->base : track->limit;
}

/* How far a track may grow: within its limit, or once all have reached theirs. */
static float headroom(const Sizer *sizer, const GridTrack *track, Pass pass, bool past_limit) {
    float most = INFINITY;
    if (!past_limit && (pass < FOR_MIN_CONTENT_MAXIMUMS || !track->is_unbounded))
        most = track->limit;
    if (track->size.fits_content && pass == FOR_MAX_CONTENT_MAXIMUMS)
        most = fminf(most, breadth_length(track->size.max, sizer->whole));
    return fmaxf(most - affected_size(track, pass) - track->share, 0);
}

/* Adds equal parts of `room` to the shares of the affected tracks, and returns what is left. */
static float share_equally(const Sizer *sizer, int start, int end, Pass pass, bool past_limit,
                           float room) {
    for (int open = end - start + 1, before = G_MAXINT; room > 0 && open < before;) {
        before = open;
        open = 0;
        for (const GridTrack *track = sizer->tracks + start; track < sizer->tracks + end; track++)
            open += track->is_affected && headroom(sizer, track, pass, past_limit) > 0;
        float part = room / (float)MAX(open, 1);
        for (GridTrack *track = sizer->tracks + start; track < sizer->tracks + end; track++) {
            float taken =
                track->is_affected ? fminf(part, headroom(sizer, track, pass, past_limit)) : 0;
            track->share += taken;
            room -= taken;
        }
    }
    return room;
}

/* What is left goes to the tracks whose maximum depends on content, if there are any. */
static void share_past_limits(const Sizer *sizer, int start, int end, Pass pass, float room) {
    Pass wanted =
        pass == FOR_MAX_CONTENT_MINIMUMS ? FOR_MAX_CONTENT_MAXIMUMS : FOR_MIN_CONTENT_MAXIMUMS;
    bool has_any = false;
    for (const GridTrack *track = sizer->tracks + start; track < sizer->tracks + end; track++)
        has_any |= track->is_affected && takes_part(sizer, track, wanted);
    for (GridTrack *track = sizer->tracks + start; has_any && track < sizer->tracks + end; track++)
        track->is_affected &= takes_part(sizer, track, wanted);
    share_equally(sizer, start, end, pass, true, room);
}

/* https://www.w3.org/TR/css-grid-1/#extra-space */
static void plan_for(const Sizer *sizer, Ranked ranked, Pass pass) {
    int start = ranked.item->start[sizer->axis], end = ranked.item->end[sizer->axis];
    float taken = -sizer->gap, factors = 0;
    bool affects_any = false;
    for (GridTrack *track = sizer->tracks + start; track < sizer->tracks + end; track++) {
        track->share = 0;
        track->is_affected = takes_part(sizer, track, pass) &&
                             (ranked.rank != CROSSES_FLEXIBLE || is_flexible(track));
        taken += affected_size(track, pass) + sizer->gap;
        if (!track->is_affected)
            continue;
        affects_any = true;
        factors += flex_factor(track);
        track->planned = fmaxf(track->planned, 0);
    }
    float room = affects_any ? contribution(sizer, ranked, pass) - taken : 0;
    if (!(room > 0))
        return;
    if (factors == 0)
        share_past_limits(sizer, start, end, pass,
                          share_equally(sizer, start, end, pass, false, room));
    for (GridTrack *track = sizer->tracks + start; track < sizer->tracks + end; track++) {
        if (factors > 0 && track->is_affected)
            track->share = room * flex_factor(track) / factors;
        if (track->share > 0)
            track->planned = fmaxf(track->planned, track->share);
    }
}

static void apply_plan(GridTrack *track, Pass pass) {
    track->is_unbounded = pass == FOR_MIN_CONTENT_MAXIMUMS && isinf(track->limit);
    if (isnan(track->planned))
        return;
    float size = affected_size(track, pass) + track->planned;
    *(pass < FOR_MIN_CONTENT_MAXIMUMS ? &track->base : &track->limit) = size;
    track->limit = fmaxf(track->limit, track->base);
    track->planned = NAN;
}

static void fit_group(const Sizer *sizer, const Ranked *first, const Ranked *end) {
    int from = sizer->count, to = 0;
    for (const Ranked *each = first; each < end; each++) {
        from = MIN(from, each->item->start[sizer->axis]);
        to = MAX(to, each->item->end[sizer->axis]);
    }
    for (Pass pass = FOR_MINIMUMS; pass <= FOR_MAX_CONTENT_MAXIMUMS; pass++) {
        for (const Ranked *each = first; each < end; each++)
            plan_for(sizer, *each, pass);
        for (int i = from; i < to; i++)
            apply_plan(&sizer->tracks[i], pass);
    }
}

static int by_rank(const void *a, const void *b) {
    return ((const Ranked *)a)->rank - ((const Ranked *)b)->rank;
}

static Ranked *rank_items(const Sizer *sizer, const Grid *grid) {
    Ranked *ranked = g_new(Ranked, grid->item_count + 1);
    for (uint32_t i = 0; i < grid->item_count; i++) {
        GridItem *item = &grid->items[i];
        ranked[i] = (Ranked){item, item->end[sizer->axis] - item->start[sizer->axis]};
        for (int track = item->start[sizer->axis]; track < item->end[sizer->axis]; track++)
            if (is_flexible(&sizer->tracks[track]))
                ranked[i].rank = CROSSES_FLEXIBLE;
    }
    qsort(ranked, grid->item_count, sizeof(Ranked), by_rank);
    return ranked;
}

static float total(const Sizer *sizer) {
    double sum = (double)sizer->gap * MAX(sizer->count - 1, 0);
    for (int i = 0; i < sizer->count; i++)
        sum += sizer->tracks[i].base;
    return (float)sum;
}

static void maximize(const Sizer *sizer) {
    for (GridTrack *track = sizer->tracks; track < sizer->tracks + sizer->count; track++) {
        track->limit = isinf(track->limit) ? track->base : track->limit;
        track->is_affected = true;
        track->share = isnan(sizer->whole) ? track->limit - track->base : 0;
    }
    share_equally(sizer, 0, sizer->count, FOR_MINIMUMS, false, sizer->whole - total(sizer));
    for (int i = 0; i < sizer->count; i++)
        sizer->tracks[i].base += sizer->tracks[i].share;
}

/* https://www.w3.org/TR/css-grid-1/#algo-find-fr-size */
static float find_fraction(const Sizer *sizer, int start, int end, float room) {
    for (float fraction = INFINITY;;) {
        float left = room - sizer->gap * (float)(end - start - 1), factors = 0;
        for (const GridTrack *track = sizer->tracks + start; track < sizer->tracks + end; track++) {
            if (flex_factor(track) > 0 && flex_factor(track) * fraction >= track->base)
                factors += flex_factor(track);
            else
                left -= track->base;
        }
        float next = fmaxf(left / fmaxf(factors, 1), 0);
        if (!(next < fraction))
            return fraction;
        fraction = next;
    }
}

static void expand_flexible(const Sizer *sizer, const Ranked *items, uint32_t count) {
    float fraction = 0;
    if (isnan(sizer->whole)) {
        for (const GridTrack *track = sizer->tracks; track < sizer->tracks + sizer->count; track++)
            if (is_flexible(track))
                fraction = fmaxf(fraction, track->base / fmaxf(flex_factor(track), 1));
        for (const Ranked *each = items; each < items + count; each++)
            if (each->rank == CROSSES_FLEXIBLE)
                fraction = fmaxf(fraction, find_fraction(sizer, each->item->start[sizer->axis],
                                                         each->item->end[sizer->axis],
                                                         each->item->content.max));
    } else {
        fraction = find_fraction(sizer, 0, sizer->count, sizer->whole);
    }
    for (GridTrack *track = sizer->tracks; track < sizer->tracks + sizer->count; track++)
        track->base = fmaxf(track->base, fraction * flex_factor(track));
}

static void stretch_automatic(const Sizer *sizer) {
    int count = 0;
    for (int i = 0; i < sizer->count; i++)
        count += sizer->tracks[i].size.max.kind == BREADTH_AUTO;
    float spare = sizer->whole - total(sizer);
    for (int i = 0; i < sizer->count && spare > 0; i++)
        if (sizer->tracks[i].size.max.kind == BREADTH_AUTO)
            sizer->tracks[i].base += spare / (float)count;
}

float grid_size_tracks(Grid *grid, Axis axis, float whole, bool takes_least) {
    GridAxis *along = &grid->axes[axis];
    const Style *style = grid->box->style;
    along->gap = gap_along(style, axis, whole);
    if (!along->count)
        return 0;
    Sizer sizer = {axis, along->tracks, along->count, along->gap, whole};
    for (GridTrack *track = sizer.tracks; track < sizer.tracks + sizer.count; track++) {
        track->base = fmaxf(breadth_length(track->size.min, whole), 0);
        track->limit = fmaxf(fminf(fixed_maximum(&sizer, track), INFINITY), track->base);
        track->planned = NAN;
    }
    Ranked *ranked = rank_items(&sizer, grid);
    for (uint32_t first = 0, end = 0; first < grid->item_count; first = end) {
        while (end < grid->item_count && ranked[end].rank == ranked[first].rank)
            end++;
        fit_group(&sizer, ranked + first, ranked + end);
    }
    if (!takes_least) {
        maximize(&sizer);
        expand_flexible(&sizer, ranked, grid->item_count);
    }
    g_free(ranked);
    Keyword how = style_keyword(style, PROP_JUSTIFY_CONTENT + (int)axis);
    if (how == KW_NORMAL || how == KW_STRETCH)
        stretch_automatic(&sizer);
    return total(&sizer);
}
