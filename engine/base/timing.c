#include "engine/base/timing.h"

#include <math.h>
#include <stddef.h>

const char *const play_direction_names[] = {"normal", "reverse", "alternate", "alternate-reverse"};
const char *const fill_mode_names[] = {"none", "forwards", "backwards", "both"};

Nanos timing_to_nanos(double ms) {
    static const double century = 100 * 365 * 24 * 3600e3;
    return ms >= century ? NEVER : nanos_from_ms(fmax(ms, -century));
}

double playback_time(const Playback *playback, double page_time) {
    return isnan(playback->hold) ? (page_time - playback->start) * playback->rate : playback->hold;
}

double timing_active_duration(const Timing *timing) {
    return timing->duration > 0 && timing->iterations > 0 ? timing->duration * timing->iterations
                                                          : 0;
}

double timing_end(const Timing *timing) {
    return fmax(timing->delay + timing_active_duration(timing) + timing->end_delay, 0);
}

static AnimationPhase phase_at(const Timing *timing, double time, double rate) {
    if (isnan(time))
        return TIMING_IDLE;
    double end = timing_end(timing);
    double opens = fmax(fmin(timing->delay, end), 0);
    double closes = fmax(fmin(timing->delay + timing_active_duration(timing), end), 0);
    /* A boundary belongs to the phase that the animation is going into. */
    time += rate < 0 ? -TIME_TOLERANCE : TIME_TOLERANCE;
    return time < opens ? TIMING_BEFORE : time > closes ? TIMING_AFTER : TIMING_ACTIVE;
}

static double active_time_at(const Timing *timing, double time, AnimationPhase phase) {
    bool has_effect = phase == TIMING_ACTIVE ||
                      (phase == TIMING_BEFORE && timing->fill & FILL_BACKWARDS) ||
                      (phase == TIMING_AFTER && timing->fill & FILL_FORWARDS);
    if (!has_effect)
        return NAN;
    double active = fmax(time - timing->delay, 0), whole = timing_active_duration(timing);
    return active > whole - TIME_TOLERANCE && phase == TIMING_AFTER ? whole : fmin(active, whole);
}

TimingSample timing_sample(const Timing *timing, double time, double rate) {
    TimingSample sample = {
        .phase = phase_at(timing, time, rate), .iteration = NAN, .progress = NAN};
    sample.active_time = active_time_at(timing, time, sample.phase);
    if (isnan(sample.active_time))
        return sample;

    bool is_at_end =
        sample.phase != TIMING_BEFORE && sample.active_time == timing_active_duration(timing);
    double overall = timing->iteration_start;
    if (is_at_end)
        overall += timing->iterations;
    else if (timing->duration > 0)
        overall += sample.active_time / timing->duration;
    double simple = fmod(isinf(overall) ? timing->iteration_start : overall, 1);
    sample.iteration = floor(overall);
    if (simple == 0 && is_at_end && timing->iterations != 0) {
        simple = 1;
        sample.iteration--;
    }

    bool is_reversed = timing->direction == PLAY_REVERSE;
    if (timing->direction >= PLAY_ALTERNATE && isfinite(sample.iteration))
        is_reversed = fmod(sample.iteration + (timing->direction != PLAY_ALTERNATE), 2) != 0;
    sample.is_before = sample.phase == (is_reversed ? TIMING_AFTER : TIMING_BEFORE);
    sample.progress =
        easing_apply(&timing->easing, is_reversed ? 1 - simple : simple, sample.is_before);
    return sample;
}

static const KeyframeTiming *nth(const KeyframeTiming *first, unsigned index, unsigned stride) {
    return (const KeyframeTiming *)((const char *)first + (size_t)index * stride);
}

KeyframePair keyframes_around(const KeyframeTiming *first, unsigned count, unsigned stride,
                              const TimingSample *sample) {
    double progress = sample->progress;
    unsigned from = 0, last = count - 1;
    while (from + 1 < last && nth(first, from + 1, stride)->offset <= progress)
        from++;
    if (from == last)
        return (KeyframePair){from, from, 0};
    const KeyframeTiming *start = nth(first, from, stride), *end = nth(first, from + 1, stride);
    if (!(end->offset > start->offset)) {
        unsigned outermost = progress < start->offset ? from : from + 1;
        return (KeyframePair){outermost, outermost, 0};
    }
    double share = (progress - start->offset) / (end->offset - start->offset);
    return (KeyframePair){from, from + 1, easing_apply(&start->easing, share, sample->is_before)};
}
