/* The bitmaps of a trace. They are held apart from its records, and the oldest go first. */
#pragma once

#include "engine/record/bitmap.h"
#include "engine/trace/trace.h"

typedef enum {
    BITMAP_BLANK,   /* nothing had been drawn by then */
    BITMAP_HELD,    /* only this one has pixels */
    BITMAP_DROPPED, /* it went to keep the trace within its limit: say so in its place */
} BitmapState;

/* What changes a bitmap without a commit, and so also during a freeze. */
typedef enum { BITMAP_STILL, BITMAP_ANIMATED, BITMAP_DRAWN_BY_WORKER } BitmapMotion;

typedef struct {
    BitmapState state;
    BitmapMotion motion;
    /* When these pixels came, and when the next do: NEVER if none are known to. */
    Nanos since, until;
    int width, height;
    GBytes *packed; /* for bitmap_unpack; valid until the next append, unless referenced */
    bool is_jpeg;   /* so it is for bitmap_unpack_jpeg */
    uint64_t key;   /* of these pixels, among all the traces of this process; not 0 */
} BitmapView;

/* What `id` shows at `time`. It unpacks nothing, so it is cheap. `trace` may be NULL. */
BitmapView trace_bitmap(const Trace *trace, BitmapId id, Nanos time);

typedef struct {
    int64_t count;
    Nanos until; /* when the last of them was replaced */
} DroppedBitmaps;

DroppedBitmaps trace_dropped_bitmaps(const Trace *trace);
/* For whoever saves or films such a trace. The caller frees it. */
char *dropped_bitmaps_sentence(DroppedBitmaps dropped);
