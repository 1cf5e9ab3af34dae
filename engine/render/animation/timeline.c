#include "engine/render/animation/timeline_private.h"

static GPtrArray *references_new(void) {
    return g_ptr_array_new_with_free_func((GDestroyNotify)animation_unref);
}

static void clear_event(void *event) {
    animation_unref(((AnimationEvent *)event)->animation);
}

AnimationTimeline *animation_timeline_new(void) {
    AnimationTimeline *timeline = g_new(AnimationTimeline, 1);
    *timeline = (AnimationTimeline){
        .listed = references_new(),
        .animated = g_hash_table_new_full(NULL, NULL, NULL, animated_free),
        .events = g_array_new(false, false, sizeof(AnimationEvent)),
    };
    g_array_set_clear_func(timeline->events, clear_event);
    return timeline;
}

void animation_timeline_free(AnimationTimeline *timeline) {
    g_array_unref(timeline->events);
    g_hash_table_unref(timeline->animated);
    g_ptr_array_unref(timeline->listed);
    g_free(timeline);
}

void animation_timeline_set_host(AnimationTimeline *timeline, TimelineHost host) {
    timeline->host = host;
}

double animation_timeline_time(const AnimationTimeline *timeline) {
    return timeline->host.now ? timeline->host.now(timeline->host.context) : 0;
}

static int compare(unsigned a, unsigned b) {
    return (a > b) - (a < b);
}

/* Transitions, then @keyframes, then the rest. DEVIATION: among elements, CSS goes by the order of
   the tree, and this by age, which is the same for animations that start together. */
static int by_composite_order(const void *first, const void *second) {
    const Animation *a = *(Animation *const *)first, *b = *(Animation *const *)second;
    int by_source =
        compare(a->is_owned ? a->source : SOURCE_SCRIPT, b->is_owned ? b->source : SOURCE_SCRIPT);
    bool are_in_one_list = a->is_owned && a->source == SOURCE_KEYFRAMES &&
                           a->target.element == b->target.element &&
                           a->target.pseudo == b->target.pseudo;
    if (by_source)
        return by_source;
    return are_in_one_list ? compare(a->css.position, b->css.position) : compare(a->id, b->id);
}

void sort_in_composite_order(GPtrArray *animations) {
    g_ptr_array_sort(animations, by_composite_order);
}

void timeline_note_change(Animation *animation) {
    AnimationTimeline *timeline = animation->timeline;
    if (!animation->is_listed && animation_state(animation) == STATE_IDLE)
        return;
    Animated *animated =
        animation->target.element ? animated_ensure(timeline, animation->target) : NULL;
    if (animated)
        animated_mark(animated);
    if (animation->is_listed)
        return;
    animation->is_listed = true;
    g_ptr_array_add(timeline->listed, animation_ref(animation));
    if (!animated)
        return;
    /* The style may have changed while it was away. */
    if (animation->keyframes)
        g_clear_pointer(&animation->tracks, g_array_unref);
    unsigned index = animated->animations->len;
    while (index && by_composite_order(&animated->animations->pdata[index - 1], &animation) > 0)
        index--;
    g_ptr_array_insert(animated->animations, (int)index, animation);
}

static void mark_if_changed(const Animation *animation, bool leaves_compositor_alone) {
    Animated *animated = animated_find(animation->timeline, animation->target);
    TimingSample sample = animation_sample(animation);
    bool has_moved = !isnan(sample.progress) && sample.progress != animation->shown_progress;
    if (animated && (sample.phase != animation->shown_phase ||
                     (has_moved && (!leaves_compositor_alone || !animation_is_playing(animation) ||
                                    animation_runner(animation) == RUNS_ON_PAGE))))
        animated_mark(animated);
}

static bool is_replaceable(const Animation *animation) {
    return !animation->is_owned && animation->tracks &&
           animation_state(animation) == STATE_FINISHED && animation_is_relevant(animation);
}

/* https://www.w3.org/TR/web-animations-1/#removing-replaced-animations */
static void remove_replaced(G_GNUC_UNUSED void *key, void *value, G_GNUC_UNUSED void *context) {
    const GPtrArray *animations = ((Animated *)value)->animations;
    bool covered[PROP_COUNT] = {0};
    for (unsigned i = animations->len; i-- > 0;) {
        Animation *animation = animation_at(animations, i);
        if (!is_replaceable(animation))
            continue;
        bool is_covered = animation->tracks->len > 0;
        for (unsigned j = 0; j < animation->tracks->len; j++) {
            Property property = g_array_index(animation->tracks, Track, j).property;
            is_covered &= covered[property];
            covered[property] = true;
        }
        if (is_covered && animation->replace_state == REPLACE_ACTIVE)
            animation->replace_state = REPLACE_REMOVED;
    }
}

void animation_timeline_advance(AnimationTimeline *timeline) {
    sort_in_composite_order(timeline->listed);
    for (unsigned i = 0; i < timeline->listed->len; i++) {
        Animation *animation = animation_at(timeline->listed, i);
        if (isnan(animation->ready_time))
            animation_advance(animation);
        else
            animation_become_ready(animation, animation->ready_time);
        queue_phase_events(animation);
    }
    g_hash_table_foreach(timeline->animated, remove_replaced, NULL);
    for (unsigned i = 0; i < timeline->listed->len; i++)
        mark_if_changed(animation_at(timeline->listed, i), true);
}

void animation_timeline_catch_up(AnimationTimeline *timeline) {
    double now = animation_timeline_time(timeline);
    if (now == timeline->caught_up_at)
        return;
    timeline->caught_up_at = now;
    for (unsigned i = 0; i < timeline->listed->len; i++)
        mark_if_changed(animation_at(timeline->listed, i), false);
}

static bool needs_start_time(const Animation *animation) {
    return animation->pending == PENDING_PLAY && isnan(animation->playback.start) &&
           animation_is_playing(animation);
}

/* As in Chromium: if the compositor starts any, all that start in this frame take its time, and the
   page learns of that in its next render step. Otherwise they start at the frame's time. */
bool animation_timeline_commit(AnimationTimeline *timeline, double vsync) {
    const GPtrArray *listed = timeline->listed;
    bool compositor_starts = false;
    for (unsigned i = 0; i < listed->len && !compositor_starts; i++)
        compositor_starts = needs_start_time(animation_at(listed, i)) &&
                            animation_runner(animation_at(listed, i)) == RUNS_ON_COMPOSITOR;
    double now = animation_timeline_time(timeline);
    bool has_pending = false;
    for (unsigned i = 0; i < listed->len; i++) {
        Animation *animation = animation_at(listed, i);
        has_pending |= animation->pending != PENDING_NOTHING;
        if (compositor_starts && needs_start_time(animation))
            animation->ready_time = fmax(vsync, now);
        else if (animation->pending)
            animation_become_ready(animation, now);
    }
    return has_pending;
}

static bool is_over(const Animation *animation) {
    PlayState state = animation_state(animation);
    bool stays_in_style = animation->is_owned && animation->source == SOURCE_KEYFRAMES;
    return (state == STATE_IDLE ||
            (state == STATE_FINISHED && !animation_is_relevant(animation))) &&
           !stays_in_style && !animation->pending && !phase_has_changed(animation);
}

static bool has_news(const Animation *animation) {
    AnimationNews news = animation_news(animation);
    return animation->watcher && memcmp(&news, &animation->told, sizeof news) != 0;
}

static gboolean is_unused(G_GNUC_UNUSED void *key, void *value, G_GNUC_UNUSED void *context) {
    const Animated *animated = value;
    return !animated->animations->len && !animated->is_stale;
}

static void unlist_those_over(AnimationTimeline *timeline) {
    GPtrArray *listed = timeline->listed;
    for (unsigned i = listed->len; i-- > 0;) {
        Animation *animation = animation_at(listed, i);
        Animated *animated = animated_find(timeline, animation->target);
        if (!is_over(animation) || has_news(animation))
            continue;
        if (animated)
            g_ptr_array_remove(animated->animations, animation);
        if (animation->watcher)
            timeline->host.release_watcher(timeline->host.context, animation->watcher);
        animation->watcher = 0;
        animation->is_listed = animation->is_owned = false;
        g_ptr_array_remove_index_fast(listed, i);
    }
    g_hash_table_foreach_remove(timeline->animated, is_unused, NULL);
}

/* How much of its own time passes before a playing animation has something for scripts. */
static double time_to_boundary(const Animation *animation, const TimingSample *sample) {
    const Timing *timing = &animation->timing;
    double time = animation_time(animation), end = timing_end(timing);
    double opens = CLAMP(timing->delay, 0, end);
    double closes = CLAMP(timing->delay + timing_active_duration(timing), 0, end);
    bool is_forwards = animation->playback.rate > 0;
    if (sample->phase != TIMING_ACTIVE) {
        bool is_to_come = is_forwards == (sample->phase == TIMING_BEFORE);
        return is_forwards ? (is_to_come ? opens : end) - time : time - (is_to_come ? closes : 0);
    }
    double left = is_forwards ? closes - time : time - opens;
    if (animation->source != SOURCE_KEYFRAMES || !event_is_heard(animation, ANIMATION_ITERATION))
        return left;
    double boundary =
        (sample->iteration + is_forwards - timing->iteration_start) * timing->duration;
    return fmin(left, fabs(boundary - sample->active_time));
}

NextFrame animation_timeline_rest(AnimationTimeline *timeline) {
    unlist_those_over(timeline);
    double now = animation_timeline_time(timeline);
    NextFrame next = {timeline->events->len ? now : INFINITY, INFINITY};
    for (unsigned i = 0; i < timeline->listed->len; i++) {
        const Animation *animation = animation_at(timeline->listed, i);
        if (animation->pending || phase_has_changed(animation)) {
            next.for_scripts = now;
        } else if (animation_is_playing(animation) && animation->replace_state != REPLACE_REMOVED) {
            TimingSample sample = animation_sample(animation);
            double wait = time_to_boundary(animation, &sample) / fabs(animation->playback.rate);
            if (sample.phase == TIMING_ACTIVE && animation_runner(animation) == RUNS_ON_PAGE)
                *(isinf(wait) ? &next.for_pixels : &next.for_scripts) = now;
            next.for_scripts = fmin(next.for_scripts, now + wait);
        }
    }
    return next;
}

GPtrArray *animation_timeline_news(AnimationTimeline *timeline) {
    GPtrArray *found = references_new();
    for (unsigned i = 0; i < timeline->listed->len; i++)
        if (has_news(animation_at(timeline->listed, i)))
            g_ptr_array_add(found, animation_ref(animation_at(timeline->listed, i)));
    sort_in_composite_order(found);
    return found;
}

GPtrArray *animation_timeline_find(AnimationTimeline *timeline, const DomNode *node, bool is_deep) {
    GPtrArray *found = references_new();
    for (unsigned i = 0; i < timeline->listed->len; i++) {
        Animation *animation = animation_at(timeline->listed, i);
        AnimationTarget target = animation->target;
        if ((is_deep ? target.element && dom_contains(node, target.element)
                     : target.element == node && !target.pseudo) &&
            animation_is_relevant(animation))
            g_ptr_array_add(found, animation_ref(animation));
    }
    sort_in_composite_order(found);
    return found;
}
