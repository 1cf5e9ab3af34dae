/* The window's latest swaps, and what they show of the display's rate. */
#pragma once

#include "engine/base/nanos.h"

#include <stdbool.h>
#include <stddef.h>

enum { SWAP_LOG_LENGTH = 256 };

typedef struct {
    Nanos ended;
    Nanos interval;   /* since the swap before it ended */
    Nanos waited;     /* as in Swap */
    int64_t missed;   /* refreshes that passed in the interval */
    bool is_evidence; /* a display, if there is one, set its time */
} LoggedSwap;

typedef struct {
    LoggedSwap swaps[SWAP_LOG_LENGTH]; /* a ring */
    size_t count;                      /* of all that were ever added */
    size_t first_evidence;             /* those before it belong to an earlier rate */
    int64_t missed;                    /* by all that were ever added */
} SwapLog;

/* Counts its `missed` at this rate. */
void swap_log_add(SwapLog *log, LoggedSwap swap, double hz);
/* The swaps that ended after `since` were made at this rate: counts what they missed again. */
void swap_log_recount(SwapLog *log, Nanos since, double hz);
void swap_log_forget_evidence(SwapLog *log);

/* How the last two dozen swaps went. */
typedef struct {
    bool is_steady;         /* most came at about one interval */
    bool is_hasty;          /* nearly all came too soon to have waited for a display of this rate */
    Nanos interval, waited; /* of a typical steady one; 0 unless is_steady */
    Nanos since;            /* when it began */
} Rhythm;

/* False while there is too little evidence. */
bool swap_log_rhythm(const SwapLog *log, double hz, Rhythm *rhythm);
/* The rate near `hz` to a hundredth of a hertz, or 0 unless two seconds or so of swaps agree on it.
 */
double swap_log_exact_hz(const SwapLog *log, double hz);
