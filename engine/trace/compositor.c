#include "engine/trace/compositor.h"

#include "engine/record/motion.h"
#include "engine/trace/bitmaps.h"

/* A worker that has not drawn for this long has stopped. */
#define WORKER_PAUSE (500 * MILLISECOND)

Picture moment_picture(const Moment *moment) {
    return (Picture){.data = moment->picture,
                     .size = moment->picture_size,
                     .time = moment->time + moment->picture_lead,
                     .scrolls = moment->scrolls,
                     .scroll_count = moment->scroll_count,
                     .trace = moment->trace};
}

void moment_hold_picture_back(Moment *moment, Nanos since, double share) {
    const TraceEntry *commit = trace_entry(moment->trace, moment->picture_record - 1);
    if (commit)
        since = MAX(since, commit->record.time);
    moment->picture_lead = (Nanos)((double)MIN(since - moment->time, 0) * share);
}

/* False unless the item names a bitmap that can change without a commit. */
static bool find_live_bitmap(Picture picture, const DisplayItem *item, const char *text,
                             BitmapView *view) {
    DisplayDetails details;
    if (item->type != DISPLAY_BITMAP || !display_item_details(item, text, &details) ||
        bitmap_number(details.bitmap.id) != 0)
        return false;
    *view = trace_bitmap(picture.trace, details.bitmap.id, picture.time);
    return true;
}

static Nanos next_move_of(const Motion *motion, Nanos time) {
    Nanos next = NEVER;
    for (unsigned i = 0; motion && i < motion->animations->len; i++) {
        const MotionAnimation *animation = motion_animation(motion, i);
        Nanos start, end;
        if (!*animation->tied_to && motion_animation_span(animation, &start, &end) && time < end)
            next = MIN(next, MAX(start, time));
    }
    return next;
}

static Motion *decode_motion(const DisplayLayer *layer, const void *bytes) {
    return layer->motion_size ? motion_decode(bytes, layer->motion_size) : NULL;
}

Nanos picture_next_move(Picture picture) {
    DisplayReader reader;
    DisplayHeader header;
    if (!display_list_open(&reader, picture.data, picture.size, &header))
        return NEVER;
    Nanos next = NEVER;
    DisplayLayer layer;
    const void *bytes = NULL;
    while (next > picture.time && display_list_next_layer(&reader, &layer, &bytes)) {
        g_autoptr(Motion) motion = decode_motion(&layer, bytes);
        next = MIN(next, next_move_of(motion, picture.time));
    }
    DisplayItem item;
    const char *text = NULL;
    BitmapView view;
    while (next > picture.time && display_list_next(&reader, &item, &text))
        if (find_live_bitmap(picture, &item, text, &view))
            next = MIN(next, view.until);
    return next;
}

bool picture_has_moved(Picture picture, Nanos since) {
    Picture earlier = picture;
    earlier.time = since;
    if (picture_next_move(earlier) > picture.time)
        return false;
    g_auto(Composition) before = composition_of(earlier);
    g_auto(Composition) after = composition_of(picture);
    if (composition_differs(&before, &after, NULL))
        return true;
    BitmapView view;
    for (PlacedItem placed = {0}; composition_next(&after, &placed);)
        if (find_live_bitmap(earlier, &placed.item, placed.text, &view) &&
            view.until <= picture.time && composition_shows(&after, &placed))
            return true;
    return false;
}

static void clear_mover(void *data) {
    Mover *mover = data;
    g_free(mover->element);
    g_free(mover->property);
}

static const char *first_property(const MotionAnimation *animation) {
    for (int property = 0; property < MOTION_PROPERTY_COUNT; property++)
        if (animation->keyframes[property])
            return motion_property_names[property];
    return NULL;
}

static void add_animation(GArray *movers, const Motion *motion, MoverKind kind, Nanos time) {
    for (unsigned i = 0; i < motion->animations->len; i++) {
        const MotionAnimation *animation = motion_animation(motion, i);
        bool is_tied = *animation->tied_to;
        const char *property = is_tied ? animation->tied_to : first_property(animation);
        if (property && is_tied == (kind == MOVER_TIED_ANIMATION) &&
            motion_animation_runs(animation, time)) {
            Mover mover = {kind, g_strdup(motion->element), g_strdup(property)};
            g_array_append_val(movers, mover);
            return;
        }
    }
}

static bool is_fading(const Motion *motion, Nanos time) {
    for (unsigned i = 0; motion && i < motion->animations->len; i++) {
        const MotionAnimation *animation = motion_animation(motion, i);
        if (animation->keyframes[MOTION_OPACITY] && motion_animation_runs(animation, time))
            return true;
    }
    return false;
}

/* What moment_movers finds out about a layer. */
typedef struct {
    bool is_hidden;     /* it has faded away, and not as a part of an animation that runs */
    bool places, fades; /* something that is in sight */
} Survey;

static void survey_items(const Composition *composition, Picture picture, Survey *layers,
                         bool found[MOVER_KIND_COUNT]) {
    for (PlacedItem placed = {0}; composition_next(composition, &placed);) {
        const DisplayItem *item = &placed.item;
        if (!item_is_drawn(item) || rect_is_empty(placed.bounds) || layers[item->group].is_hidden)
            continue;
        layers[item->layer].places = layers[item->group].fades = true;
        BitmapView view;
        if (!find_live_bitmap(picture, item, placed.text, &view))
            continue;
        found[MOVER_GIF] |= view.motion == BITMAP_ANIMATED;
        found[MOVER_WORKER_CANVAS] |=
            view.motion == BITMAP_DRAWN_BY_WORKER && view.since > picture.time - WORKER_PAUSE;
    }
}

static void survey_picture(Picture picture, GArray *movers, bool found[MOVER_KIND_COUNT]) {
    g_auto(Composition) composition = composition_of(picture);
    Survey *layers = g_new0(Survey, composition.layer_count);
    for (size_t i = 1; i < composition.layer_count; i++) {
        const PlacedLayer *placed = &composition.layers[i];
        g_autoptr(Motion) motion =
            placed->opacity == 0 ? decode_motion(&placed->committed, placed->motion) : NULL;
        layers[i].is_hidden = layers[placed->committed.group].is_hidden ||
                              (placed->opacity == 0 && !is_fading(motion, picture.time));
    }
    survey_items(&composition, picture, layers, found);
    for (size_t i = composition.layer_count; --i > 0;) {
        layers[composition.layers[i].committed.parent].places |= layers[i].places;
        layers[composition.layers[i].committed.group].fades |= layers[i].fades;
    }
    for (size_t i = 1; i < composition.layer_count; i++) {
        const PlacedLayer *placed = &composition.layers[i];
        g_autoptr(Motion) motion = decode_motion(&placed->committed, placed->motion);
        if (motion && (layers[i].places || layers[i].fades)) {
            add_animation(movers, motion, MOVER_ANIMATION, picture.time);
            add_animation(movers, motion, MOVER_TIED_ANIMATION, picture.time);
        }
    }
    g_free(layers);
}

static int by_kind(const void *a, const void *b) {
    return (int)((const Mover *)a)->kind - (int)((const Mover *)b)->kind;
}

GArray *moment_movers(const Moment *moment) {
    GArray *movers = g_array_new(false, false, sizeof(Mover));
    g_array_set_clear_func(movers, clear_mover);
    bool found[MOVER_KIND_COUNT] = {
        [MOVER_SCROLL] = moment->scroll_count > 0 && !moment->wheel_waits,
        [MOVER_WHEEL] = moment->wheel_waits,
        [MOVER_FRAME_CALLBACK] = moment->queues[QUEUE_FRAME].total > 0,
    };
    survey_picture(moment_picture(moment), movers, found);
    for (MoverKind kind = 0; kind < MOVER_KIND_COUNT; kind++)
        if (found[kind])
            g_array_append_val(movers, ((Mover){.kind = kind}));
    g_array_sort(movers, by_kind);
    return movers;
}
