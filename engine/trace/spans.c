#include "engine/base/bisect.h"
#include "engine/trace/store.h"

/* Less than this after a task's microtasks is only the loop's way out of it. */
#define SHORTEST_REMAINDER MILLISECOND

typedef struct {
    GArray *spans; /* of StoredSpan */
    int64_t count_forgotten;
    size_t depth;
    Nanos before_open; /* the lane's `last_job` when the open span began */
    bool is_used;
    Nanos used_from;
} TrackSpans;

struct LaneSpans {
    TrackSpans tracks[TRACK_COUNT];
    Nanos last_job;     /* when a recorded job last began or ended: a flood starts there */
    Nanos last_drained; /* when a microtask or a tick last ended, recorded or not */
};

void spans_clear(Spans *spans) {
    for (size_t lane = 0; lane < G_N_ELEMENTS(spans->lanes); lane++) {
        for (size_t track = 0; spans->lanes[lane] && track < TRACK_COUNT; track++)
            g_array_unref(spans->lanes[lane]->tracks[track].spans);
        g_free(spans->lanes[lane]);
    }
}

static LaneSpans *open_lane(Spans *spans, const Record *record) {
    LaneSpans **lane = &spans->lanes[record->lane];
    if (!*lane) {
        *lane = g_new0(LaneSpans, 1);
        (*lane)->last_job = record->time;
        for (size_t track = 0; track < TRACK_COUNT; track++)
            (*lane)->tracks[track].spans = g_array_new(false, false, sizeof(StoredSpan));
    }
    return *lane;
}

/* The render step's own layout is the only one that has nothing else around it. */
static bool is_forced_layout(const LaneSpans *lane, const Record *record) {
    const TrackSpans *tracks = lane->tracks;
    if (record->kind != JOB_LAYOUT)
        return false;
    if (record->type == RECORD_END)
        return tracks[TRACK_FORCED_LAYOUTS].depth > 0;
    return !tracks[TRACK_RENDER].depth || tracks[TRACK_RENDER_PARTS].depth ||
           tracks[TRACK_MICROTASKS].depth || tracks[TRACK_NESTED].depth;
}

/* The render step itself calls the listeners of mouse moves and wheel turns. */
static bool is_frame_event(const LaneSpans *lane, JobKind kind) {
    const TrackSpans *tracks = lane->tracks;
    return job_is_frame_events(kind) || (kind == JOB_LISTENER && tracks[TRACK_RENDER].depth &&
                                         !tracks[TRACK_RENDER_PARTS].depth);
}

static Track track_of(JobKind kind) {
    static const Track tracks[GROUP_COUNT] = {TRACK_TURNS, TRACK_MICROTASKS, TRACK_TICKS,
                                              TRACK_RENDER_PARTS, TRACK_NESTED};
    return kind == JOB_RENDER ? TRACK_RENDER : tracks[job_group(kind)];
}

static StoredSpan *span_at(const TrackSpans *track, size_t index) {
    return &g_array_index(track->spans, StoredSpan, index);
}

static StoredSpan *last_span(const TrackSpans *track) {
    return track->spans->len ? span_at(track, track->spans->len - 1) : NULL;
}

static int64_t count_before(const TrackSpans *track, size_t index) {
    return index ? span_at(track, index - 1)->count_through : track->count_forgotten;
}

static void add_span(TrackSpans *track, Nanos start, Nanos end, int64_t count, size_t record) {
    const StoredSpan *last = last_span(track);
    StoredSpan span = {start, end, 0, track->count_forgotten + count, record};
    if (last) {
        span.start = MAX(start, last->end);
        span.busy_before = last->busy_before + last->end - last->start;
        span.count_through = last->count_through + count;
    }
    g_array_append_val(track->spans, span);
}

/* The jobs that a fold counts ran before the one of their kind that is running. */
static void add_flood_before_open(TrackSpans *track, int64_t count, size_t record) {
    StoredSpan open = *last_span(track);
    int64_t open_count = open.count_through - count_before(track, track->spans->len - 1);
    g_array_set_size(track->spans, track->spans->len - 1);
    add_span(track, track->before_open, open.start, count, record);
    add_span(track, open.start, NEVER, open_count, open.record);
}

static bool is_flood(const Record *record) {
    return record->type == RECORD_FOLD && record->fold == FOLD_JOBS && record->count > 0;
}

static void add_flood(LaneSpans *lane, TrackSpans *track, const Record *record, size_t index) {
    if (track->depth == 0)
        add_span(track, lane->last_job, record->time, record->count, index);
    else if (track != &lane->tracks[TRACK_NESTED])
        add_flood_before_open(track, record->count, index);
    else
        last_span(track)->count_through += record->count;
}

static void apply_to_track(LaneSpans *lane, TrackSpans *track, const Record *record, size_t index) {
    if (is_flood(record)) {
        add_flood(lane, track, record, index);
    } else if (record->type == RECORD_BEGIN && track->depth++ == 0) {
        add_span(track, record->time, NEVER, 1, index);
        track->before_open = lane->last_job;
    } else if (record->type == RECORD_END && track->depth > 0 && --track->depth == 0) {
        last_span(track)->end = record->time;
    }
}

/* A task's span ends at its first microtask. If its own code goes on after them, as it does with
   an event's next listener, it gets another. */
static void follow_task(LaneSpans *lane, const Record *record) {
    TrackSpans *turns = &lane->tracks[TRACK_TURNS];
    TrackSpans *tasks = &lane->tracks[TRACK_TASKS];
    bool drains = lane->tracks[TRACK_MICROTASKS].depth || lane->tracks[TRACK_TICKS].depth;
    if (turns->depth == 0)
        return;
    if (drains && tasks->depth) {
        tasks->depth = 0;
        last_span(tasks)->end = record->time;
    }
    if (drains || tasks->depth)
        return;
    bool ends_late = record->type == RECORD_END && job_group(record->kind) == GROUP_TASK &&
                     record->time - lane->last_drained >= SHORTEST_REMAINDER;
    if (ends_late || record->type == RECORD_SAMPLE ||
        (record->type == RECORD_BEGIN && !job_is_drained(record->kind))) {
        tasks->depth = turns->depth;
        add_span(tasks, lane->last_drained, NEVER, 0, last_span(turns)->record);
    }
}

static void note_use(TrackSpans *track, Nanos time) {
    if (track->depth && !track->is_used)
        track->used_from = time;
    track->is_used |= track->depth > 0;
}

void spans_apply(Spans *spans, const Record *record, size_t index) {
    bool is_edge = record->type == RECORD_BEGIN || record->type == RECORD_END;
    if (!is_edge && !is_flood(record) && record->type != RECORD_SAMPLE)
        return;
    LaneSpans *lane = open_lane(spans, record);
    if (record->type == RECORD_SAMPLE) {
        follow_task(lane, record);
        return;
    }
    Track track = is_forced_layout(lane, record) ? TRACK_FORCED_LAYOUTS : track_of(record->kind);
    if (track == TRACK_TURNS) {
        follow_task(lane, record);
        apply_to_track(lane, &lane->tracks[TRACK_TASKS], record, index);
    }
    apply_to_track(lane, &lane->tracks[track], record, index);
    if (is_frame_event(lane, record->kind))
        apply_to_track(lane, &lane->tracks[TRACK_FRAME_EVENTS], record, index);
    if (job_is_observation(record->kind))
        apply_to_track(lane, &lane->tracks[TRACK_OBSERVERS], record, index);
    note_use(&lane->tracks[track], record->time);
    note_use(&lane->tracks[TRACK_OBSERVERS], record->time);
    /* Any page can be resized or scrolled. It counts if the page's own code hears of that. */
    if (!job_is_frame_events(record->kind))
        note_use(&lane->tracks[TRACK_FRAME_EVENTS], record->time);
    if (job_is_drained(record->kind))
        lane->last_drained = record->time;
    if (track != TRACK_TURNS)
        follow_task(lane, record);
    if (is_edge)
        lane->last_job = record->time;
}

/* The first span that ends after `time`. */
static size_t find_span(const TrackSpans *track, Nanos time) {
    size_t at = 0;
    BISECT_WHILE(at, track->spans->len, span_at(track, at)->end <= time);
    return at;
}

void spans_forget(Spans *spans, Nanos time) {
    for (size_t lane = 0; lane < G_N_ELEMENTS(spans->lanes); lane++) {
        for (size_t i = 0; spans->lanes[lane] && i < TRACK_COUNT; i++) {
            TrackSpans *track = &spans->lanes[lane]->tracks[i];
            size_t old = find_span(track, time - 1);
            if (old > 0 && old >= track->spans->len / 4) {
                track->count_forgotten = span_at(track, old - 1)->count_through;
                g_array_remove_range(track->spans, 0, old);
            }
        }
    }
}

static Span merge(const Trace *trace, const TrackSpans *track, size_t first, size_t last) {
    static const JobKind unknown = JOB_SCRIPT;
    const StoredSpan *from = span_at(track, first);
    const StoredSpan *to = span_at(track, last);
    const Stored *stored = store_find(trace, from->record);
    Nanos end = MIN(to->end, trace->now);
    return (Span){
        .start = from->start,
        .end = end,
        .busy = to->busy_before - from->busy_before + end - to->start,
        .count = to->count_through - count_before(track, first),
        .record = from->record,
        .name = stored_string(stored, 0),
        .site = stored ? stored_record(stored)->site : (Site){0},
        .kind = stored ? stored_record(stored)->kind : unknown,
        .running = to->end == NEVER,
    };
}

bool timeline_has(const Trace *trace, Track which, Nanos time) {
    const TrackSpans *track = trace->spans.lanes[0] ? &trace->spans.lanes[0]->tracks[which] : NULL;
    return track && track->is_used && track->used_from <= time;
}

GArray *timeline_spans(const Trace *trace, uint8_t lane, Track which, TimeRange range) {
    GArray *spans = g_array_new(false, false, sizeof(Span));
    if (!trace->spans.lanes[lane])
        return spans;
    const TrackSpans *track = &trace->spans.lanes[lane]->tracks[which];
    Nanos from = MAX(range.from, trace->start);
    size_t first = find_span(track, from - 1);
    if (from > 0 && first < track->spans->len && span_at(track, first)->start < from)
        first = find_span(track, from);
    while (first < track->spans->len && span_at(track, first)->start < range.to) {
        size_t after = first + 1;
        if (range.resolution > 0) {
            Nanos edge = pixel_end(span_at(track, first)->start, range.resolution);
            after = MAX(after, find_span(track, edge));
        }
        Span span = merge(trace, track, first, after - 1);
        g_array_append_val(spans, span);
        first = after;
    }
    return spans;
}
