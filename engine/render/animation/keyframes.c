#include "engine/render/animation/keyframes.h"

#include "engine/render/animation/interpolate.h"
#include "engine/render/css/cascade.h"
#include "engine/render/css/motion_values.h"

static void clear_keyframe(void *data) {
    g_array_unref(((KeyframeRule *)data)->declarations);
}

static void clear_stop(void *data) {
    style_unref(((Stop *)data)->style);
}

static void clear_track(void *data) {
    g_array_unref(((Track *)data)->stops);
}

static GArray *array_new(unsigned element_size, GDestroyNotify clear) {
    GArray *array = g_array_new(false, false, element_size);
    g_array_set_clear_func(array, clear);
    return array;
}

GArray *keyframes_new(void) {
    return array_new(sizeof(KeyframeRule), clear_keyframe);
}

const Track *tracks_find(const GArray *tracks, Property property) {
    for (unsigned i = 0; tracks && i < tracks->len; i++)
        if (g_array_index(tracks, Track, i).property == property)
            return &g_array_index(tracks, Track, i);
    return NULL;
}

static GArray *stops_of(GArray *tracks, Property property) {
    const Track *found = tracks_find(tracks, property);
    if (found)
        return found->stops;
    Track track = {property, array_new(sizeof(Stop), clear_stop)};
    g_array_append_val(tracks, track);
    return track.stops;
}

GArray *tracks_between(Property property, Style *from, Style *to) {
    GArray *tracks = array_new(sizeof(Track), clear_track);
    const Stop stops[] = {{{.offset = 0}, style_ref(from)}, {{.offset = 1}, style_ref(to)}};
    g_array_append_vals(stops_of(tracks, property), stops, G_N_ELEMENTS(stops));
    return tracks;
}

/* After those with the same offset, or in place of them. */
static void insert_stop(GArray *stops, const Stop *stop, bool merges) {
    unsigned index = stops->len;
    while (index && g_array_index(stops, Stop, index - 1).timing.offset > stop->timing.offset)
        index--;
    if (merges && index &&
        g_array_index(stops, Stop, index - 1).timing.offset == stop->timing.offset)
        g_array_remove_index(stops, --index);
    g_array_insert_vals(stops, index, stop, 1);
}

static void add_keyframe(GArray *tracks, const KeyframeRule *keyframe,
                         const KeyframeContext *context) {
    bool declared[PROP_COUNT] = {0};
    Stop stop = {
        {keyframe->offset, *context->easing},
        cascade_overlay(context->base, keyframe->declarations, context->parent, NULL, declared)};
    if (declared[PROP_ANIMATION_TIMING_FUNCTION]) {
        CssSpan easing = style_list(stop.style, PROP_ANIMATION_TIMING_FUNCTION);
        css_take_easing(&easing, &stop.timing.easing);
    }
    for (Property property = 0; property < PROP_COUNT; property++) {
        if (declared[property] && property_is_animatable(property)) {
            style_ref(stop.style);
            insert_stop(stops_of(tracks, property), &stop, context->merges);
        }
    }
    style_unref(stop.style);
}

GArray *tracks_from_keyframes(const GArray *keyframes, const KeyframeContext *context) {
    GArray *tracks = array_new(sizeof(Track), clear_track);
    for (unsigned i = 0; i < keyframes->len; i++)
        add_keyframe(tracks, &g_array_index(keyframes, KeyframeRule, i), context);
    for (unsigned i = 0; i < tracks->len; i++) {
        const Track *track = &g_array_index(tracks, Track, i);
        if (track_stop(track, 0)->timing.offset > 0)
            insert_stop(track->stops, &(Stop){.timing = {0, *context->easing}}, false);
        if (track_stop(track, track->stops->len - 1)->timing.offset < 1)
            insert_stop(track->stops, &(Stop){.timing = {1, *context->easing}}, false);
    }
    return tracks;
}

bool track_is_constant(const Track *track) {
    for (unsigned i = 0; i < track->stops->len; i++) {
        const Style *style = track_stop(track, i)->style;
        if (!style || !style_same(style, track_stop(track, 0)->style, track->property))
            return false;
    }
    return true;
}

void track_apply(const Track *track, const TimingSample *sample, Style *style) {
    KeyframePair pair =
        keyframes_around(&track_stop(track, 0)->timing, track->stops->len, sizeof(Stop), sample);
    const Style *from = track_stop(track, pair.from)->style,
                *to = track_stop(track, pair.to)->style;
    style_mix(style, track->property, from ? from : style, to ? to : style, pair.share);
}
