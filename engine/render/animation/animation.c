#include "engine/render/animation/timeline_private.h"

Animation *animation_new(AnimationTimeline *timeline, AnimationSource source, const char *name,
                         AnimationTarget target) {
    Animation *animation = g_rc_box_new(Animation);
    *animation = (Animation){.timeline = timeline,
                             .id = ++timeline->last_id,
                             .source = source,
                             .name = g_strdup(name),
                             .target = target,
                             .timing = {.iterations = 1},
                             .playback = {.start = NAN, .hold = NAN, .rate = 1},
                             .next_rate = 1,
                             .previous_time = NAN,
                             .ready_time = NAN,
                             .shown_progress = NAN,
                             .is_owned = source != SOURCE_SCRIPT};
    if (target.element)
        dom_hold(target.element);
    return animation;
}

Animation *animation_ref(Animation *animation) {
    return g_rc_box_acquire(animation);
}

static void clear_animation(void *data) {
    Animation *animation = data;
    g_free(animation->name);
    g_clear_pointer(&animation->keyframes, g_array_unref);
    g_clear_pointer(&animation->tracks, g_array_unref);
    style_unref(animation->transition.reversing_start);
    g_clear_pointer(&animation->target.element, dom_release);
}

void animation_unref(Animation *animation) {
    g_rc_box_release_full(animation, clear_animation);
}

static double now_of(const Animation *animation) {
    return animation_timeline_time(animation->timeline);
}

double animation_time(const Animation *animation) {
    Playback playback = animation->playback;
    double time = playback_time(&playback, now_of(animation));
    if (!isnan(playback.hold) || animation->pending || isnan(time) || playback.rate == 0)
        return time;
    /* It stops at its end, even if animation_advance has yet to notice. */
    return playback.rate > 0
               ? fmin(time, fmax(timing_end(&animation->timing), animation->previous_time))
               : fmax(time, fmin(0, animation->previous_time));
}

static bool is_past_end(const Animation *animation, double time, double rate) {
    return rate > 0 ? time >= timing_end(&animation->timing) - TIME_TOLERANCE
                    : rate < 0 && time <= TIME_TOLERANCE;
}

PlayState animation_state(const Animation *animation) {
    double time = animation_time(animation);
    bool has_start = !isnan(animation->playback.start);
    if (isnan(time) && !has_start && !animation->pending)
        return STATE_IDLE;
    if (animation->pending == PENDING_PAUSE || (!has_start && !animation->pending))
        return STATE_PAUSED;
    return is_past_end(animation, time, animation->next_rate) ? STATE_FINISHED : STATE_RUNNING;
}

TimingSample animation_sample(const Animation *animation) {
    bool is_removed = animation->replace_state == REPLACE_REMOVED;
    return timing_sample(&animation->timing, is_removed ? NAN : animation_time(animation),
                         animation->playback.rate);
}

bool animation_is_relevant(const Animation *animation) {
    TimingSample sample = animation_sample(animation);
    double rate = animation->playback.rate;
    return !isnan(sample.progress) || (sample.phase == TIMING_BEFORE && rate > 0) ||
           (sample.phase == TIMING_AFTER && rate < 0);
}

bool animation_is_playing(const Animation *animation) {
    return animation->next_rate != 0 && animation_state(animation) == STATE_RUNNING;
}

AnimationNews animation_news(const Animation *animation) {
    return (AnimationNews){(uint8_t)animation_state(animation),
                           animation->pending != PENDING_NOTHING, (uint8_t)animation->replace_state,
                           animation->cancellations};
}

/* The start time that makes its own time `time` at `now`. */
static double start_for(double time, double rate, double now) {
    return rate == 0 ? now : now - time / rate;
}

/* https://www.w3.org/TR/web-animations-1/#updating-the-finished-state */
static void update_finished_state(Animation *animation, bool did_seek) {
    Playback *playback = &animation->playback;
    double now = now_of(animation), rate = playback->rate;
    double time = did_seek ? playback_time(playback, now) : (now - playback->start) * rate;
    if (!isnan(time) && !isnan(playback->start) && !animation->pending && rate != 0) {
        if (!is_past_end(animation, time, rate)) {
            if (did_seek && !isnan(playback->hold))
                playback->start = start_for(playback->hold, rate, now);
            playback->hold = NAN;
        } else if (did_seek) {
            playback->hold = time;
        } else {
            playback->hold = rate > 0
                                 ? fmax(animation->previous_time, timing_end(&animation->timing))
                                 : fmin(animation->previous_time, 0);
        }
    }
    animation->previous_time = playback_time(playback, now);
}

void animation_advance(Animation *animation) {
    update_finished_state(animation, false);
}

static void note_change(Animation *animation, bool did_seek) {
    /* The compositor must be told again, and so has not started it. */
    animation->ready_time = NAN;
    update_finished_state(animation, did_seek);
    timeline_note_change(animation);
}

/* https://www.w3.org/TR/web-animations-1/#playing-an-animation-section */
bool animation_play(Animation *animation, bool rewinds) {
    animation_advance(animation);
    Playback *playback = &animation->playback;
    double time = animation_time(animation), end = timing_end(&animation->timing);
    double rate = animation->next_rate, seek = NAN;
    if (rate > 0 && rewinds && !(time >= 0 && time < end))
        seek = 0;
    else if (rate < 0 && rewinds && !(time > 0 && time <= end))
        seek = end;
    else if (rate == 0 && isnan(time))
        seek = 0;
    if (isinf(seek))
        return false;
    if (!isnan(seek))
        playback->hold = seek;
    if (!isnan(playback->hold))
        playback->start = NAN;
    else if (!animation->pending && rate == playback->rate)
        return true;
    animation->pending = PENDING_PLAY;
    note_change(animation, false);
    return true;
}

/* https://www.w3.org/TR/web-animations-1/#pausing-an-animation-section */
bool animation_pause(Animation *animation) {
    if (animation_state(animation) == STATE_PAUSED)
        return true;
    animation_advance(animation);
    if (isnan(animation_time(animation))) {
        double seek = animation->playback.rate < 0 ? timing_end(&animation->timing) : 0;
        if (isinf(seek))
            return false;
        animation->playback.hold = seek;
    }
    animation->pending = PENDING_PAUSE;
    note_change(animation, false);
    return true;
}

Playback animation_playback_from(const Animation *animation, double ready_time) {
    double time = playback_time(&animation->playback, ready_time), rate = animation->next_rate;
    if (!animation->pending)
        return animation->playback;
    if (animation->pending == PENDING_PAUSE)
        return (Playback){.start = NAN, .hold = time, .rate = rate};
    return (Playback){start_for(time, rate, ready_time), rate == 0 ? time : NAN, rate};
}

void animation_become_ready(Animation *animation, double ready_time) {
    animation->playback = animation_playback_from(animation, ready_time);
    animation->pending = PENDING_NOTHING;
    animation->ready_time = NAN;
    animation_advance(animation);
}

static void seek_silently(Animation *animation, double time) {
    Playback *playback = &animation->playback;
    if (!isnan(playback->hold) || isnan(playback->start) || playback->rate == 0)
        playback->hold = time;
    else
        playback->start = start_for(time, playback->rate, now_of(animation));
    animation->previous_time = NAN;
}

void animation_set_time(Animation *animation, double time) {
    seek_silently(animation, time);
    if (animation->pending == PENDING_PAUSE) {
        animation->playback = (Playback){.start = NAN, .hold = time, .rate = animation->next_rate};
        animation->pending = PENDING_NOTHING;
    }
    note_change(animation, true);
}

void animation_set_start(Animation *animation, double start) {
    bool holds = isnan(start) || animation->next_rate == 0;
    animation->playback =
        (Playback){start, holds ? animation_time(animation) : NAN, animation->next_rate};
    animation->pending = PENDING_NOTHING;
    note_change(animation, true);
}

void animation_set_rate(Animation *animation, double rate) {
    double time = animation_time(animation);
    animation->playback.rate = animation->next_rate = rate;
    if (!isnan(time))
        animation_set_time(animation, time);
}

/* https://www.w3.org/TR/web-animations-1/#seamlessly-updating-the-playback-rate-of-an-animation */
void animation_update_rate(Animation *animation, double rate) {
    PlayState state = animation_state(animation);
    Playback *playback = &animation->playback;
    double now = now_of(animation);
    animation->next_rate = rate;
    if (animation->pending) {
        note_change(animation, false);
    } else if (state == STATE_RUNNING) {
        animation_play(animation, false);
    } else {
        if (state == STATE_FINISHED)
            playback->start = start_for((now - playback->start) * playback->rate, rate, now);
        playback->rate = rate;
        note_change(animation, false);
    }
}

bool animation_reverse(Animation *animation) {
    double rate = animation->next_rate;
    animation->next_rate = 0 - rate;
    if (animation_play(animation, true))
        return true;
    animation->next_rate = rate;
    return false;
}

/* https://www.w3.org/TR/web-animations-1/#finishing-an-animation-section */
bool animation_finish(Animation *animation) {
    double rate = animation->next_rate, limit = rate > 0 ? timing_end(&animation->timing) : 0;
    if (rate == 0 || isinf(limit))
        return false;
    animation->playback = (Playback){start_for(limit, rate, now_of(animation)), limit, rate};
    animation->pending = PENDING_NOTHING;
    note_change(animation, true);
    return true;
}

void animation_cancel(Animation *animation) {
    if (animation_state(animation) == STATE_IDLE)
        return;
    queue_cancel_event(animation);
    animation->playback = (Playback){.start = NAN, .hold = NAN, .rate = animation->next_rate};
    animation->pending = PENDING_NOTHING;
    animation->cancellations++;
    note_change(animation, false);
}

void animation_persist(Animation *animation) {
    animation->replace_state = REPLACE_PERSISTED;
    timeline_note_change(animation);
}

void animation_set_timing(Animation *animation, const Timing *timing) {
    animation->timing = *timing;
    note_change(animation, false);
}

void animation_set_keyframes(Animation *animation, GArray *keyframes) {
    g_array_ref(keyframes);
    g_clear_pointer(&animation->keyframes, g_array_unref);
    g_clear_pointer(&animation->tracks, g_array_unref);
    animation->keyframes = keyframes;
    timeline_note_change(animation);
}
