/* Keyframes as computed values, a property at a time, and the values between them. */
#pragma once

#include "engine/base/timing.h"
#include "engine/render/css/sheet.h"

typedef struct {
    KeyframeTiming timing;
    Style *style; /* has the value; NULL stands for the one beneath the animation */
} Stop;

typedef struct {
    Property property;
    GArray *stops; /* Stop, from offset 0 to 1 */
} Track;

typedef struct {
    const Style *base, *parent; /* of the element; `parent` may be NULL */
    const Easing *easing;       /* for keyframes that name none */
    bool merges;                /* as in @keyframes, the last at an offset replaces the others */
} KeyframeContext;

/* An array of KeyframeRules that owns their declarations. */
GArray *keyframes_new(void);

/* Each gives an array of Tracks. */
GArray *tracks_from_keyframes(const GArray *keyframes, const KeyframeContext *context);
GArray *tracks_between(Property property, Style *from, Style *to);

/* NULL if there is none. `tracks` may be NULL. */
const Track *tracks_find(const GArray *tracks, Property property);
/* Whether it has one value all the way. */
bool track_is_constant(const Track *track);
/* Gives the property its value at a sample that has a progress. */
void track_apply(const Track *track, const TimingSample *sample, Style *style);

static inline const Stop *track_stop(const Track *track, unsigned index) {
    return &g_array_index(track->stops, Stop, index);
}
