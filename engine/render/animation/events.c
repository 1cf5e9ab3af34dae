/* https://www.w3.org/TR/css-animations-2/#event-dispatch, and the same for transitions. */
#include "engine/render/animation/timeline_private.h"

const char *const animation_event_names[] = {
    "transitionrun",  "transitionstart", "transitionend",   "transitioncancel",
    "animationstart", "animationend",    "animationcancel", "animationiteration"};

bool animation_timeline_listen(AnimationTimeline *timeline, AnimationEventType type) {
    bool is_new = !(timeline->heard & 1U << type);
    timeline->heard |= 1U << type;
    return is_new && type == ANIMATION_ITERATION && timeline->listed->len;
}

GArray *animation_timeline_events(AnimationTimeline *timeline) {
    return timeline->events;
}

bool event_is_heard(const Animation *animation, AnimationEventType type) {
    if (!animation->is_owned)
        return false;
    if (animation->timeline->heard & 1U << type)
        return true;
    /* An attribute becomes a listener only once a script meets its element. */
    char attribute[32];
    g_snprintf(attribute, sizeof attribute, "on%s", animation_event_names[type]);
    for (const DomNode *node = animation->target.element; node; node = node->parent)
        if (dom_attribute(node, attribute))
            return true;
    return false;
}

static void queue(Animation *animation, AnimationEventType type, double elapsed) {
    if (event_is_heard(animation, type))
        g_array_append_vals(animation->timeline->events,
                            &(AnimationEvent){type, animation_ref(animation), elapsed}, 1);
}

/* As in Chromium, @keyframes have no events until they have a start time. */
static bool may_have_events(const Animation *animation) {
    PlayState state = animation_state(animation);
    return animation->is_owned && state != STATE_IDLE &&
           (animation->source == SOURCE_TRANSITION || state == STATE_PAUSED ||
            !isnan(animation->playback.start));
}

bool phase_has_changed(const Animation *animation) {
    return may_have_events(animation) &&
           animation_sample(animation).phase != animation->event_phase;
}

void queue_phase_events(Animation *animation) {
    if (!may_have_events(animation))
        return;
    const Timing *timing = &animation->timing;
    TimingSample sample = animation_sample(animation);
    AnimationPhase was = animation->event_phase, is = sample.phase;
    bool is_transition = animation->source == SOURCE_TRANSITION;
    double active = timing_active_duration(timing);
    double opens = CLAMP(0 - timing->delay, 0, active);
    double closes = CLAMP(timing_end(timing) - timing->delay, 0, active);

    if (is_transition && was == TIMING_IDLE)
        queue(animation, TRANSITION_RUN, opens);
    was = MAX(was, TIMING_BEFORE);
    if (is != was && was != TIMING_ACTIVE)
        queue(animation, is_transition ? TRANSITION_START : ANIMATION_START,
              was == TIMING_AFTER ? closes : opens);
    if (is != was && is != TIMING_ACTIVE)
        queue(animation, is_transition ? TRANSITION_END : ANIMATION_END,
              is == TIMING_AFTER ? closes : opens);
    if (!is_transition && is == TIMING_ACTIVE && was == is &&
        sample.iteration != animation->event_iteration) {
        double boundary = sample.iteration + (animation->event_iteration > sample.iteration);
        queue(animation, ANIMATION_ITERATION,
              (boundary - timing->iteration_start) * timing->duration);
    }
    animation->event_phase = is;
    animation->event_iteration = sample.iteration;
}

void queue_cancel_event(Animation *animation) {
    AnimationPhase was = animation->event_phase;
    animation->event_phase = TIMING_IDLE;
    if (was == TIMING_IDLE || was == TIMING_AFTER)
        return;
    double elapsed = animation_time(animation) - animation->timing.delay;
    queue(animation, animation->source == SOURCE_TRANSITION ? TRANSITION_CANCEL : ANIMATION_CANCEL,
          CLAMP(elapsed, 0, timing_active_duration(&animation->timing)));
}
