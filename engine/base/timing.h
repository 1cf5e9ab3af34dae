/* The timing model of Web Animations: from a time to how far an animation has got. Times are
   milliseconds, as scripts see them, and one that the standard calls unresolved is NAN. */
#pragma once

#include "engine/base/easing.h"
#include "engine/base/nanos.h"

/* As in Chromium, times a microsecond apart are the same, so rounding cannot cost a frame. */
#define TIME_TOLERANCE 0.001

typedef enum { PLAY_NORMAL, PLAY_REVERSE, PLAY_ALTERNATE, PLAY_ALTERNATE_REVERSE } PlayDirection;
typedef enum { FILL_NONE, FILL_FORWARDS, FILL_BACKWARDS, FILL_BOTH } FillMode; /* two bits */
typedef enum { TIMING_IDLE, TIMING_BEFORE, TIMING_ACTIVE, TIMING_AFTER } AnimationPhase;

extern const char *const play_direction_names[PLAY_ALTERNATE_REVERSE + 1];
extern const char *const fill_mode_names[FILL_BOTH + 1];

typedef struct {
    double delay, end_delay;
    double duration;   /* of one iteration */
    double iterations; /* may be infinite */
    double iteration_start;
    uint32_t direction; /* PlayDirection */
    uint32_t fill;      /* FillMode */
    Easing easing;
} Timing;

/* What turns the page's time into an animation's own. */
typedef struct {
    double start; /* on the page's clock */
    double hold;  /* if it is a number, the animation stands still at this time */
    double rate;
} Playback;

typedef struct {
    AnimationPhase phase;
    /* These three are NAN while the animation has no effect. */
    double active_time, iteration;
    double progress; /* through the iteration, after direction and easing */
    bool is_before;  /* for easing_apply */
} TimingSample;

/* NEVER for a time more than a century ahead, so that the result can be added to. */
Nanos timing_to_nanos(double ms);
double playback_time(const Playback *playback, double page_time);
double timing_active_duration(const Timing *timing);
double timing_end(const Timing *timing);
/* `time` is the animation's own. Only the sign of `rate` counts. */
TimingSample timing_sample(const Timing *timing, double time, double rate);

/* What every kind of keyframe starts with. */
typedef struct {
    double offset;
    Easing easing; /* up to the next keyframe */
} KeyframeTiming;

typedef struct {
    unsigned from, to; /* may be the same */
    double share;      /* of `to`; an easing can take it past 0 or 1 */
} KeyframePair;

/* Among one property's keyframes, which are in order from offset 0 to 1. There is at least one,
   and each has `stride` bytes. */
KeyframePair keyframes_around(const KeyframeTiming *first, unsigned count, unsigned stride,
                              const TimingSample *sample);
