/* Turns vsyncs into rendering opportunities, as Chromium's compositor does.

   DEVIATION: the standard renders for the latest vsync. Here a frame belongs to the first vsync
   after it was asked for, however long it then waits; if that made it late, the next frame need not
   wait for another vsync. So a long task that leaves a gap behind it is followed by two frames. */
#pragma once

#include "engine/base/nanos.h"

#include <stdatomic.h>
#include <stdbool.h>

typedef struct {
    _Atomic double hz;
    bool is_offered; /* a window sends the vsyncs; otherwise they lie on the grid */
    bool is_wanted;
    _Atomic Nanos vsync;  /* of the wanted frame; NEVER until the window has offered it */
    _Atomic Nanos latest; /* the last one offered */
    Nanos caught_up_at;   /* when a frame for a vsync that had already passed joined the line */
    Nanos taken;          /* the vsync of the last frame */
} FrameSource;

/* Only when none is wanted yet. */
void frame_source_request(FrameSource *source, Nanos now);
/* From any thread. Returns true if a frame was waiting for it. */
bool frame_source_offer(FrameSource *source, Nanos vsync, double hz);

/* When the wanted frame joins, or joined, the line. NEVER if that is unknown or none is wanted. */
Nanos frame_source_ready_at(const FrameSource *source);
/* The same, with a guess if the window has not offered the vsync yet. */
Nanos frame_source_expected_at(const FrameSource *source);
/* Of a window's, the last that it has offered. */
Nanos frame_source_latest_vsync(const FrameSource *source, Nanos now);
bool frame_source_rendered_this_vsync(const FrameSource *source, Nanos now);

/* Bracket a render step. The first returns the time of its vsync. */
Nanos frame_source_take(FrameSource *source);
void frame_source_finish(FrameSource *source, Nanos now);
