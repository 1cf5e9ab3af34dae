/* Works out from the window's swaps what the display does, and so what must pace the window and its
   pages. It reads no clock and calls nothing. Times are CLOCK_MONOTONIC's. */
#pragma once

#include "app/gfx/swap.h"
#include "app/window/swap_log.h"
#include "engine/record/run_info.h"

typedef enum {
    SWAPS_WAIT_FOR_DISPLAY,
    SWAPS_RETURN_AT_ONCE, /* a timer paces them */
    SWAPS_ON_TRIAL,       /* they did; for a moment nothing paces them, to see if they still do */
} SwapHabit;

/* Zero it, then call pacer_assume. */
typedef struct {
    DisplayClaim claim;
    SwapHabit habit;
    double hz;        /* the display's, or the timer's */
    bool is_measured; /* swaps have borne `hz` out */
    bool is_covered;  /* swaps stall, since nobody can see the window */
    Nanos since;      /* when all of that became true, which is earlier than it was found out */

    SwapLog log;
    Swap last;
    int swaps_since_rest;
    int stalls, prompt_swaps; /* in a row */
    Nanos stalled_since;
    Nanos next_trial, between_trials;
    int64_t presented;
} Pacer;

/* Believes the claim, until swaps show otherwise. One that has been made already changes nothing.
 */
void pacer_assume(Pacer *pacer, DisplayClaim claim, Nanos now);
void pacer_swapped(Pacer *pacer, Swap swap);
/* Nothing is moving, so the wait for the next swap misses no frame. */
void pacer_rest(Pacer *pacer);

/* When the next swap may begin. */
Nanos pacer_swap_time(const Pacer *pacer, Nanos now);
/* A swap that takes longer than this has stalled. */
Nanos pacer_patience(const Pacer *pacer);
/* False for a while after a stall, for a window that has better uses for its thread. */
bool pacer_is_swap_worth_its_wait(const Pacer *pacer, Nanos now);

/* What gives a page its vsyncs. */
typedef struct {
    VsyncKind vsync; /* VSYNC_DISPLAY or VSYNC_WINDOW_TIMER */
    double hz;
    bool is_by_swaps; /* each swap brings one; otherwise the page needs a timer of its own */
    bool is_own_rate; /* it asked for a rate that the window does not have */
} PagePace;

/* `asked_hz` is 0 for a page that takes the window's rate. */
PagePace pacer_page_pace(const Pacer *pacer, double asked_hz);
