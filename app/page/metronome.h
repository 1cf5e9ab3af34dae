/* Gives a page in a window its vsyncs, at the times that cadence.h sets. It has a thread of its
   own, so a timer's go on whatever the window's thread does, and one takes over from a swap that is
   stuck. The window's thread, which owns the page, makes all of these calls. Times are
   CLOCK_MONOTONIC's. */
#pragma once

#include "app/page/page_process.h"

typedef struct Metronome Metronome;

/* The page, which is not on the grid, must outlive it. It gives nothing until it is asked to. */
Metronome *metronome_new(PageProcess *page, double hz);
void metronome_free(Metronome *metronome); /* Accepts NULL. */

typedef enum {
    BEAT_NONE,  /* no more for now */
    BEAT_ONCE,  /* for the swap that has just ended */
    BEAT_TIMER, /* until the next call says otherwise */
} Beat;

void metronome_set(Metronome *metronome, Beat beat, double hz);

/* These bracket a call that may stall, and in between the caller leaves the page and its trace
   alone. From `stalled_at` on, the page gets vsyncs from the timer, and is polled at each so that a
   full ring does not stop it. The second returns whether those polls found news. */
void metronome_lend_page(Metronome *metronome, Nanos stalled_at);
bool metronome_reclaim_page(Metronome *metronome);
