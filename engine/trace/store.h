/* The inside of a Trace, for the reducers in this folder. */
#pragma once

#include "engine/record/names.h"
#include "engine/record/schema.h"
#include "engine/trace/bitmap_store.h"
#include "engine/trace/frames.h"
#include "engine/trace/lineup.h"
#include "engine/trace/pacing.h"
#include "engine/trace/request_log.h"
#include "engine/trace/spans.h"
#include "engine/trace/state.h"

typedef struct {
    TraceSource source;
    GPtrArray *lines; /* where each starts */
} IndexedSource;

/* A reducer from a higher folder. It sees each record after the frames and the requests do, and
 * before the state. */
typedef struct {
    void (*apply)(void *context, const Trace *trace, const Stored *stored);
    void (*free)(void *context);
    void *context;
} Follower;

struct Trace {
    TraceInfo info;
    GMutex sink_lock;
    GPtrArray *sources; /* of IndexedSource */
    GArray *pacings;    /* of Pacing, in order; the first is from 0 */
    TraceEnd end;
    Nanos start, last, now, loaded;

    GPtrArray *records; /* of Stored; item 0 is record `base`, and those before `first` are gone */
    size_t base, first;
    GPtrArray *survivors; /* records from before `first` that the state still needs, in order */
    size_t bytes, bytes_since_checkpoint;

    GPtrArray *checkpoints; /* of State; the oldest is at `first` */
    State tip;              /* after the last record */
    GQueue cursors;         /* of State: where the latest seeks led, the newest first */
    Lineup *lineup;
    Frames frames;
    Spans spans;
    RequestLog requests;
    BitmapStore *bitmaps;
    Follower follower;
};

/* Starts with the pacing of the RunInfo. */
void pacings_init(Trace *trace);
/* Brings the RunInfo up to date. */
void pacings_name_longest(Trace *trace);

/* A record that is held or has survived, or NULL. */
const Stored *store_find(const Trace *trace, size_t index);
/* Drops every record but those that the state needs, so that the trace starts at `start`. */
void store_start_here(Trace *trace, Nanos start);
/* The state after that many records, until the next call or append. Going forwards costs only the
   records passed, even for a reader that goes over each stretch a few times. Going back any further
   replays them from a checkpoint, which is further off the more jobs wait. */
const State *store_seek(Trace *trace, size_t records);

/* Records get what bitmaps leave of this. */
static inline size_t store_room_for_bitmaps(const Trace *trace) {
    return trace->info.max_bytes / 2;
}

/* The survivors and then the records that are held: all that a saved trace has. */
static inline size_t store_kept_count(const Trace *trace) {
    return trace->survivors->len + trace_count(trace) - trace->first;
}

static inline const Stored *store_kept(const Trace *trace, size_t place) {
    size_t survivors = trace->survivors->len;
    return place < survivors ? trace->survivors->pdata[place]
                             : store_find(trace, trace->first + place - survivors);
}
