#include "engine/trace/samples.h"

/* Three beats. Jobs that are shorter share their samples. */
#define LONGEST_SHARED (12 * MILLISECOND)

Nanos samples_follow(Nanos *since, const Record *record) {
    bool is_edge =
        (record->type == RECORD_BEGIN || record->type == RECORD_END) && record->kind != JOB_LAYOUT;
    Nanos time = record->time - *since;
    if (record->type != RECORD_SAMPLE && !(is_edge && time > LONGEST_SHARED))
        return 0;
    *since = record->time;
    return time;
}

GArray *samples_between(const Trace *trace, Nanos from, Nanos to) {
    GArray *slices = g_array_new(false, false, sizeof(Slice));
    Nanos since = from;
    for (size_t i = trace_count_at(trace, from), end = trace_count_at(trace, to); i < end; i++) {
        const Record *record = &trace_entry(trace, i)->record;
        Nanos time = record->lane == 0 ? samples_follow(&since, record) : 0;
        Slice slice = {record->time - time, record->time, i};
        if (time > 0 && record->type == RECORD_SAMPLE)
            g_array_append_val(slices, slice);
    }
    return slices;
}
