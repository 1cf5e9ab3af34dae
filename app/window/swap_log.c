#include "app/window/swap_log.h"

#include <glib.h>
#include <math.h>
#include <stdlib.h>

enum {
    RHYTHM_SWAPS = 24,
    STEADY_SWAPS = RHYTHM_SWAPS * 2 / 3,
    HASTY_SWAPS = RHYTHM_SWAPS * 5 / 6,
    /* The jitter of a span's two ends is shared among this many swaps. */
    SPAN_SWAPS = 60,
    SPANS = 60,
};
/* As shares of an interval. A compositor's timing wanders by a millisecond or so. */
static const double STEADY_WITHIN = 0.1, HASTY_BELOW = 0.8;
/* 59.94 and 60 are 0.001 apart. */
static const double SPANS_AGREE_WITHIN = 0.0003;

static int64_t refreshes_in(Nanos interval, double hz) {
    return llround((double)interval * hz / SECOND);
}

static size_t oldest(const SwapLog *log) {
    return log->count - MIN(log->count, SWAP_LOG_LENGTH);
}

static void count_missed(SwapLog *log, LoggedSwap *swap, double hz) {
    log->missed -= swap->missed;
    swap->missed = MAX(refreshes_in(swap->interval, hz) - 1, 0);
    log->missed += swap->missed;
}

void swap_log_add(SwapLog *log, LoggedSwap swap, double hz) {
    count_missed(log, &swap, hz);
    log->swaps[log->count++ % SWAP_LOG_LENGTH] = swap;
}

void swap_log_recount(SwapLog *log, Nanos since, double hz) {
    for (size_t i = oldest(log); i < log->count; i++)
        if (log->swaps[i % SWAP_LOG_LENGTH].ended > since)
            count_missed(log, &log->swaps[i % SWAP_LOG_LENGTH], hz);
}

void swap_log_forget_evidence(SwapLog *log) {
    log->first_evidence = log->count;
}

/* Newest first. False if there are not that many. */
static bool copy_evidence(const SwapLog *log, LoggedSwap *swaps, size_t count) {
    size_t found = 0;
    for (size_t i = log->count; found < count && i > MAX(oldest(log), log->first_evidence); i--)
        if (log->swaps[(i - 1) % SWAP_LOG_LENGTH].is_evidence)
            swaps[found++] = log->swaps[(i - 1) % SWAP_LOG_LENGTH];
    return found == count;
}

static int by_length(const void *left, const void *right) {
    Nanos a = *(const Nanos *)left, b = *(const Nanos *)right;
    return (a > b) - (a < b);
}

/* Leaves them sorted. */
static Nanos median(Nanos *times, size_t count) {
    qsort(times, count, sizeof *times, by_length);
    return times[count / 2];
}

static bool is_near(Nanos interval, Nanos usual) {
    return (double)llabs(interval - usual) <= STEADY_WITHIN * (double)usual;
}

/* On a busy machine a swap returns late, and so the next seems early. They share the error. */
static void even_out(LoggedSwap *swaps, Nanos usual) {
    for (LoggedSwap *swap = swaps; swap + 1 < swaps + RHYTHM_SWAPS; swap++) {
        Nanos mean = (swap[0].interval + swap[1].interval) / 2;
        if (!is_near(swap->interval, usual) && is_near(mean, usual)) {
            swap[1].ended = swap[0].ended - mean;
            swap[0].interval = swap[1].interval = mean;
        }
    }
}

bool swap_log_rhythm(const SwapLog *log, double hz, Rhythm *rhythm) {
    LoggedSwap swaps[RHYTHM_SWAPS];
    if (!copy_evidence(log, swaps, RHYTHM_SWAPS))
        return false;
    Nanos intervals[RHYTHM_SWAPS], waits[RHYTHM_SWAPS];
    size_t steady = 0, hasty = 0;
    for (size_t i = 0; i < RHYTHM_SWAPS; i++) {
        intervals[i] = swaps[i].interval;
        hasty += (double)intervals[i] < HASTY_BELOW * SECOND / hz;
    }
    Nanos usual = median(intervals, RHYTHM_SWAPS), total = 0, since = 0;
    even_out(swaps, usual);
    for (const LoggedSwap *swap = swaps; swap < swaps + RHYTHM_SWAPS; swap++) {
        if (!is_near(swap->interval, usual))
            continue;
        waits[steady++] = swap->waited;
        total += swap->interval;
        since = swap->ended - swap->interval;
    }
    *rhythm = (Rhythm){.is_steady = steady >= STEADY_SWAPS,
                       .is_hasty = hasty >= HASTY_SWAPS,
                       .since = swaps[RHYTHM_SWAPS - 1].ended};
    if (rhythm->is_steady) {
        rhythm->interval = total / (Nanos)steady;
        rhythm->waited = median(waits, steady);
        rhythm->since = since;
    }
    return true;
}

static Nanos period_over_span(const LoggedSwap *swaps, double hz) {
    Nanos length = 0;
    int64_t refreshes = 0;
    for (size_t i = 0; i < SPAN_SWAPS; i++) {
        length += swaps[i].interval;
        refreshes += refreshes_in(swaps[i].interval, hz);
    }
    return length / MAX(refreshes, 1);
}

double swap_log_exact_hz(const SwapLog *log, double hz) {
    LoggedSwap swaps[SPANS + SPAN_SWAPS];
    if (!copy_evidence(log, swaps, G_N_ELEMENTS(swaps)))
        return 0;
    /* At each break, the lateness of one swap would count as part of the period. */
    for (size_t i = 1; i < G_N_ELEMENTS(swaps); i++)
        if (swaps[i].ended != swaps[i - 1].ended - swaps[i - 1].interval)
            return 0;
    Nanos intervals[G_N_ELEMENTS(swaps)], periods[SPANS];
    for (size_t i = 0; i < G_N_ELEMENTS(swaps); i++)
        intervals[i] = swaps[i].interval;
    for (size_t i = 0; i < SPANS; i++)
        periods[i] = period_over_span(&swaps[i], hz);
    double period = (double)median(periods, SPANS);
    Nanos spread = periods[SPANS * 3 / 4] - periods[SPANS / 4];
    /* One very late swap can put the count of every span out by one. */
    double periods_out =
        SPAN_SWAPS * ((double)median(intervals, G_N_ELEMENTS(intervals)) / period - 1);
    bool is_sure = (double)spread < SPANS_AGREE_WITHIN * period && fabs(periods_out) < 0.4;
    return is_sure ? round(100.0 * SECOND / period) / 100 : 0;
}
