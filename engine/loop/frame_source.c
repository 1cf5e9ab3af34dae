#include "engine/loop/frame_source.h"

#include <glib.h>

Nanos frame_source_latest_vsync(const FrameSource *source, Nanos now) {
    return source->is_offered ? source->latest
                              : grid_time(grid_number(now, source->hz), source->hz);
}

void frame_source_request(FrameSource *source, Nanos now) {
    source->is_wanted = true;
    source->vsync =
        source->is_offered ? NEVER : grid_time(grid_number(now, source->hz) + 1, source->hz);
}

bool frame_source_offer(FrameSource *source, Nanos vsync, double hz) {
    Nanos waiting = NEVER;
    source->hz = hz;
    source->latest = vsync;
    return atomic_compare_exchange_strong(&source->vsync, &waiting, vsync);
}

Nanos frame_source_ready_at(const FrameSource *source) {
    Nanos vsync = source->vsync;
    return source->is_wanted ? MAX(vsync, source->caught_up_at) : NEVER;
}

Nanos frame_source_expected_at(const FrameSource *source) {
    Nanos ready_at = frame_source_ready_at(source);
    return source->is_wanted && ready_at == NEVER ? source->latest + grid_time(1, source->hz)
                                                  : ready_at;
}

bool frame_source_rendered_this_vsync(const FrameSource *source, Nanos now) {
    return source->taken > 0 && source->taken >= frame_source_latest_vsync(source, now);
}

Nanos frame_source_take(FrameSource *source) {
    source->is_wanted = false;
    source->taken = source->vsync;
    return source->taken;
}

void frame_source_finish(FrameSource *source, Nanos now) {
    Nanos latest = frame_source_latest_vsync(source, now);
    if (source->is_wanted && latest > source->taken) {
        source->vsync = latest;
        source->caught_up_at = now;
    }
}
