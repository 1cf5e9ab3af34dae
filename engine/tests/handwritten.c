#include "engine/tests/handwritten.h"

#include "engine/trace/report/report.h"

#include <string.h>

Trace *hand_trace_with(TraceInfo info) {
    info.target = info.target ? info.target : "page.js";
    info.run.hz = info.run.hz > 0 ? info.run.hz : 100;
    Trace *trace = report_new_trace(&info);
    hand_write(trace, 0, (Record){.type = RECORD_START}, NULL);
    hand_write(trace, 0, (Record){.type = RECORD_SOURCE, .site.file = 1}, "page.js|work();");
    return trace;
}

Trace *hand_trace(void) {
    return hand_trace_with((TraceInfo){0});
}

void hand_write(Trace *trace, double ms, Record record, const char *strings) {
    g_autofree char *data = g_strdup(strings);
    record.time = nanos_from_ms(ms);
    record.size = data ? (uint32_t)strlen(data) + 1 : 0;
    for (size_t i = 0; i < record.size; i++)
        if (data[i] == '|')
            data[i] = 0;
    trace_append(trace, &record, data);
}

static Site site_at(uint32_t line) {
    return line ? AT_LINE(line) : (Site){0};
}

void hand_queue(Trace *trace, double ms, JobId id, JobKind kind, const char *name, uint32_t line,
                double due_ms) {
    Record record = {.type = RECORD_QUEUED, .id = id, .kind = kind, .site = site_at(line)};
    record.due = due_ms < 0 ? NEVER : nanos_from_ms(due_ms);
    record.place.order = due_ms > ms ? record.due : 0;
    hand_write(trace, ms, record, name);
}

void hand_begin(Trace *trace, double ms, JobId id, JobKind kind, const char *name, uint32_t line) {
    Record record = {.type = RECORD_BEGIN, .id = id, .kind = kind, .site = site_at(line)};
    record.cpu_time = record.runnable_since = nanos_from_ms(ms);
    hand_write(trace, ms, record, name);
}

void hand_end(Trace *trace, double ms, JobKind kind) {
    hand_write(trace, ms, (Record){.type = RECORD_END, .kind = kind, .cpu_time = nanos_from_ms(ms)},
               NULL);
}

void hand_render(Trace *trace, double ms, double vsync_ms, bool again) {
    Record begin = {.type = RECORD_BEGIN, .kind = JOB_RENDER, .cpu_time = nanos_from_ms(ms)};
    begin.runnable_since = nanos_from_ms(vsync_ms);
    hand_write(trace, ms, begin, NULL);
    if (again)
        hand_write(trace, ms, (Record){.type = RECORD_WANT_FRAME}, NULL);
    hand_write(trace, ms + 1, (Record){.type = RECORD_COMMIT}, NULL);
    hand_end(trace, ms + 1, JOB_RENDER);
}

void hand_stack(Trace *trace, double ms, Record record, const char *calls) {
    g_autoptr(GByteArray) packed = g_byte_array_new();
    g_auto(GStrv) words = g_strsplit(calls, " ", -1);
    for (char **word = words; *word; word++) {
        char *colon = strchr(*word, ':');
        Site site = AT_LINE((uint32_t)g_ascii_strtoull(colon + 1, NULL, 10));
        *colon = 0;
        if (word == words && record.type == RECORD_STEP && record.site.line == 0)
            record.site = site;
        g_byte_array_append(packed, (const uint8_t *)&site, sizeof site);
        g_byte_array_append(packed, (const uint8_t *)*word, strlen(*word) + 1);
    }
    record.time = nanos_from_ms(ms);
    record.size = packed->len;
    if (record.type == RECORD_SAMPLE && record.cpu_time == 0)
        record.cpu_time = record.time;
    trace_append(trace, &record, packed->data);
}

void hand_text(Trace *trace, double ms, uint32_t line, const char *selector_new_old) {
    /* The first letter after "#" tells the nodes apart. */
    Record record = {.type = RECORD_WRITE,
                     .id = (uint8_t)selector_new_old[1],
                     .site = AT_LINE(line),
                     .count = 1};
    hand_write(trace, ms, record, selector_new_old);
}

const Moment *hand_moment(Trace *trace, double ms) {
    static Moment moment;
    trace_advance(trace, nanos_from_ms(ms));
    moment_at(&moment, trace, nanos_from_ms(ms));
    return &moment;
}

const char *hand_names(const MomentQueue *queue) {
    static char names[1024];
    names[0] = 0;
    for (size_t i = 0; i < queue->count; i++) {
        g_strlcat(names, i ? " " : "", sizeof names);
        g_strlcat(names, queue->jobs[i].name, sizeof names);
    }
    return names;
}

int hand_set_up(void **state) {
    *state = hand_trace();
    return 0;
}

int hand_tear_down(void **state) {
    trace_unref(*state);
    return 0;
}
