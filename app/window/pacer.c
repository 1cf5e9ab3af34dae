#include "app/window/pacer.h"

#include <glib.h>
#include <math.h>

enum {
    /* A driver may queue three frames before a swap first waits, and that one waits less. */
    SWAPS_TO_FILL_A_QUEUE = 4,
    STALLS_WHEN_COVERED = 3,
    /* Work gets this many times as long as a stalled swap took, before the next is tried. */
    WORK_PER_STALL = 8,
};
/* A little more than a period at 24 Hz, which is the least that a display runs at. */
#define LONGEST_PERIOD (45 * MILLISECOND)
#define SHORTEST_PERIOD (2 * MILLISECOND)
/* Beyond this, 48 Hz, an interval is likelier to be several periods than one. */
#define LONGEST_USUAL_PERIOD (21 * MILLISECOND)
/* One stall of this length is proof enough: XWayland's last a second. */
#define LONG_STALL (250 * MILLISECOND)
#define FIRST_TRIAL_AFTER (SECOND / 2)
#define LONGEST_BETWEEN_TRIALS (64 * SECOND)

/* As shares of a rate. The steps between displays' usual rates are wider than the first. */
static const double ROUGHLY = 0.1, NEARLY = 0.002, EXACTLY = 0.0003;
/* Near a half, whole frames are being skipped, which shows_a_display knows of. */
static const double SLOWEST_LAG = 0.55;

static bool is_within(double share, double value, double of) {
    return fabs(value / of - 1) <= share;
}

static void believe(Pacer *pacer, SwapHabit habit, double hz, Nanos since) {
    pacer->habit = habit;
    pacer->hz = habit == SWAPS_WAIT_FOR_DISPLAY && hz > 0 ? hz : DEFAULT_HZ;
    pacer->since = since;
    swap_log_recount(&pacer->log, since, pacer->hz);
    swap_log_forget_evidence(&pacer->log);
}

void pacer_assume(Pacer *pacer, DisplayClaim claim, Nanos now) {
    if (pacer->hz > 0 && claim.hz == pacer->claim.hz && claim.swaps_wait == pacer->claim.swaps_wait)
        return;
    pacer->claim = claim;
    pacer->is_measured = false;
    pacer->next_trial = NEVER;
    pacer->between_trials = FIRST_TRIAL_AFTER;
    believe(pacer, claim.swaps_wait ? SWAPS_WAIT_FOR_DISPLAY : SWAPS_RETURN_AT_ONCE, claim.hz, now);
}

/* Whether only a display with this very period explains a steady rhythm. An app that is too slow
   for its display also swaps steadily, every second period or third, but then it waits for less
   than one of those. */
static bool shows_a_display(const Pacer *pacer, const Rhythm *rhythm) {
    double periods = (double)rhythm->interval * pacer->hz / SECOND;
    bool is_multiple = periods > 1.5 && fabs(periods - round(periods)) <= 2 * ROUGHLY;
    double least_wait = is_multiple || rhythm->interval > LONGEST_USUAL_PERIOD ? 0.6 : 0.25;
    return rhythm->is_steady && rhythm->interval >= SHORTEST_PERIOD &&
           (double)rhythm->waited >= least_wait * (double)rhythm->interval;
}

/* What was never measured was never true, so a finding replaces it from its start. */
static Nanos start_of_finding(const Pacer *pacer, const Rhythm *rhythm) {
    return pacer->is_measured ? MAX(rhythm->since, pacer->since) : pacer->since;
}

static void refine_rate(Pacer *pacer) {
    double hz = swap_log_exact_hz(&pacer->log, pacer->hz);
    if (hz > 0 && !is_within(EXACTLY, hz, pacer->hz))
        pacer->hz = is_within(EXACTLY, hz, round(hz)) ? round(hz) : hz;
    pacer->is_measured = true;
}

static void fall_back_on_timer(Pacer *pacer, Nanos since) {
    believe(pacer, SWAPS_RETURN_AT_ONCE, 0, since);
    pacer->is_measured = true;
    /* A faster display on a busy machine looks the same for a while. */
    pacer->next_trial = pacer->last.ended + pacer->between_trials;
    pacer->between_trials = MIN(2 * pacer->between_trials, LONGEST_BETWEEN_TRIALS);
}

/* A compositor that is short of CPU runs somewhat slow, but never exactly so as a display would. */
static bool may_be_a_lag(const Pacer *pacer, double hz) {
    return pacer->claim.is_wayland && hz < pacer->claim.hz && hz > pacer->claim.hz * SLOWEST_LAG &&
           swap_log_exact_hz(&pacer->log, hz) == 0;
}

static void adopt_rate(Pacer *pacer, const Rhythm *rhythm) {
    double hz = SECOND / (double)rhythm->interval;
    bool is_trial = pacer->habit == SWAPS_ON_TRIAL;
    bool is_as_claimed = is_within(ROUGHLY, pacer->claim.hz, hz);
    if (!is_as_claimed && !is_trial && may_be_a_lag(pacer, hz))
        return;
    believe(pacer, SWAPS_WAIT_FOR_DISPLAY, is_as_claimed ? pacer->claim.hz : round(hz),
            is_trial ? pacer->last.ended : start_of_finding(pacer, rhythm));
    pacer->is_measured = true;
}

static void judge_rhythm(Pacer *pacer) {
    Rhythm rhythm;
    if (!swap_log_rhythm(&pacer->log, pacer->hz, &rhythm))
        return;
    bool is_trial = pacer->habit == SWAPS_ON_TRIAL;
    if (!shows_a_display(pacer, &rhythm)) {
        if (is_trial || rhythm.is_hasty)
            fall_back_on_timer(pacer, is_trial ? pacer->since : start_of_finding(pacer, &rhythm));
    } else if (!is_trial && is_within(ROUGHLY, SECOND / (double)rhythm.interval, pacer->hz)) {
        refine_rate(pacer);
    } else {
        adopt_rate(pacer, &rhythm);
    }
}

static void note_stall(Pacer *pacer, Swap swap) {
    if (pacer->stalls++ == 0)
        pacer->stalled_since = swap.began;
    pacer->prompt_swaps = 0;
    if (!pacer->is_covered &&
        (pacer->stalls >= STALLS_WHEN_COVERED || swap.ended - swap.began >= LONG_STALL)) {
        pacer->is_covered = true;
        pacer->since = pacer->stalled_since;
    }
}

static void note_prompt_swap(Pacer *pacer, Swap swap) {
    pacer->stalls = 0;
    if (pacer->is_covered && ++pacer->prompt_swaps >= SWAPS_TO_FILL_A_QUEUE) {
        pacer->is_covered = false;
        pacer->since = swap.ended;
    }
}

void pacer_swapped(Pacer *pacer, Swap swap) {
    /* In the first swap, the driver is still setting itself up. */
    Nanos allowed = pacer->presented ? pacer_patience(pacer) : LONG_STALL;
    bool has_stalled = swap.ended - swap.began > allowed;
    if (pacer->swaps_since_rest > 0)
        swap_log_add(&pacer->log,
                     (LoggedSwap){.ended = swap.ended,
                                  .interval = swap.ended - pacer->last.ended,
                                  .waited = swap.waited,
                                  .is_evidence = !has_stalled &&
                                                 pacer->swaps_since_rest > SWAPS_TO_FILL_A_QUEUE},
                     pacer->hz);
    /* A stall empties the queue, as a rest does. */
    pacer->swaps_since_rest =
        has_stalled ? 1 : MIN(pacer->swaps_since_rest, SWAPS_TO_FILL_A_QUEUE) + 1;
    pacer->presented++;
    pacer->last = swap;
    (has_stalled ? note_stall : note_prompt_swap)(pacer, swap);

    if (pacer->habit != SWAPS_RETURN_AT_ONCE) {
        judge_rhythm(pacer);
    } else if (swap.ended >= pacer->next_trial) {
        pacer->habit = SWAPS_ON_TRIAL;
        pacer->swaps_since_rest = 1; /* the timer has kept any queue empty */
        swap_log_forget_evidence(&pacer->log);
    }
}

void pacer_rest(Pacer *pacer) {
    pacer->swaps_since_rest = 0;
}

Nanos pacer_swap_time(const Pacer *pacer, Nanos now) {
    if (pacer->habit != SWAPS_RETURN_AT_ONCE && !pacer->is_covered)
        return now;
    return grid_time(grid_number(now, pacer->hz) + 1, pacer->hz);
}

Nanos pacer_patience(const Pacer *pacer) {
    double hz = pacer->claim.hz > 0 ? pacer->claim.hz : DEFAULT_HZ;
    /* A time-out of three periods is counted in whole milliseconds, so it may come early. */
    Nanos before_time_out = grid_time(5, 2 * hz);
    return pacer->claim.is_wayland && pacer->claim.swaps_wait
               ? before_time_out
               : MAX(before_time_out, LONGEST_PERIOD);
}

bool pacer_is_swap_worth_its_wait(const Pacer *pacer, Nanos now) {
    return !pacer->is_covered || pacer->stalls == 0 ||
           now >= pacer->last.ended + WORK_PER_STALL * pacer->last.waited;
}

PagePace pacer_page_pace(const Pacer *pacer, double asked_hz) {
    bool is_own_rate = asked_hz > 0 && !is_within(NEARLY, asked_hz, pacer->hz);
    bool follows_window = !is_own_rate && !pacer->is_covered;
    return (PagePace){
        .vsync = follows_window && pacer->habit == SWAPS_WAIT_FOR_DISPLAY ? VSYNC_DISPLAY
                                                                          : VSYNC_WINDOW_TIMER,
        .hz = is_own_rate ? asked_hz : pacer->hz,
        .is_by_swaps = follows_window && pacer->stalls == 0 && pacer->habit != SWAPS_ON_TRIAL,
        .is_own_rate = is_own_rate,
    };
}
