/* What the files of this folder share. */
#pragma once

#include "engine/render/animation/animated_style.h"
#include "engine/render/animation/timeline.h"
#include "engine/render/layout/box.h"

/* An element or pseudo-element that has listed animations. */
typedef struct {
    AnimationTarget target; /* holds its element */
    GPtrArray *animations;  /* borrowed, in composite order */
    Style *base;            /* its style without them; NULL until it has been styled */
    bool is_stale;          /* its style must be computed again */
} Animated;

struct AnimationTimeline {
    TimelineHost host;
    GPtrArray *listed;    /* the animations that may still do something */
    GHashTable *animated; /* by target */
    GArray *events;
    unsigned heard; /* a bit for each AnimationEventType */
    uint32_t last_id;
    double caught_up_at;
};

static inline Animation *animation_at(const GPtrArray *animations, unsigned index) {
    return animations->pdata[index];
}

/* timeline.c */

/* Lists the animation if need be, and marks its target's style. */
void timeline_note_change(Animation *animation);
void sort_in_composite_order(GPtrArray *animations);

/* animated_style.c */

AnimationTarget target_of(DomNode *node);
/* NULL if it has none. */
Box *target_box(AnimationTarget target);
/* NULL if it has no animations. */
Animated *animated_find(const AnimationTimeline *timeline, AnimationTarget target);
Animated *animated_ensure(AnimationTimeline *timeline, AnimationTarget target);
void animated_free(void *pointer);
void animated_mark(Animated *animated);
/* Whether an !important declaration overrides the animation of this property. */
bool animation_is_overridden(const Animation *animation, const Style *style, Property property);
/* Lays the animation's present values over `style`. */
void animation_apply(const Animation *animation, Style *style);

/* css_animations.c and transitions.c */

typedef struct {
    AnimationTimeline *timeline;
    AnimationTarget target;
    Style *before; /* without animations; NULL if it was not displayed */
    Style *after;
    const RuleSet *rules;
} StyleChange;

void update_css_animations(const StyleChange *change);
void update_transitions(const StyleChange *change);
/* Cancels one that CSS made, for good. */
void animation_disown(Animation *animation);
/* Item `index` of the lists of delays, durations and timing functions. */
double style_milliseconds(const Style *style, Property property, unsigned index);
Easing style_easing(const Style *style, Property property, unsigned index);

/* events.c */

bool event_is_heard(const Animation *animation, AnimationEventType type);
/* Whether its phase has changed since queue_phase_events last saw it. */
bool phase_has_changed(const Animation *animation);
void queue_phase_events(Animation *animation);
/* Before it becomes idle. */
void queue_cancel_event(Animation *animation);

/* compositing.c */

typedef enum {
    RUNS_UNSEEN, /* it changes nothing that is displayed */
    RUNS_ON_PAGE,
    RUNS_ON_COMPOSITOR,
} Runner;
/* Where it runs while it is playing. */
Runner animation_runner(const Animation *animation);
