#include "engine/tests/rig.h"

#include "engine/trace/report/report.h"

Rig rig;

static Nanos now(G_GNUC_UNUSED void *context) {
    return clock_now(rig.clock);
}

void rig_start(HostKind host, Nanos run_for) {
    rig.log = g_string_new(NULL);
    rig.bodies = g_ptr_array_new();
    rig.clock = clock_new(CLOCK_MODE_MANUAL);
    rig.trace = report_new_trace(&(TraceInfo){
        .run = {.host = host, .clock = CLOCK_KIND_VIRTUAL, .hz = 60}, .target = "test"});
    rig.recorder = recorder_new(
        &(RecorderOptions){.sink = trace_sink(rig.trace), .now = now, .cpu_time = now});
    rig.loop =
        loop_new(&(LoopOptions){.clock = rig.clock, .recorder = rig.recorder, .run_for = run_for});
    clock_start(rig.clock);
}

void rig_finish(void) {
    loop_free(rig.loop);
    recorder_free(rig.recorder);
    trace_unref(rig.trace);
    clock_free(rig.clock);
    g_ptr_array_unref(rig.bodies);
    g_string_free(rig.log, TRUE);
}

void say(const char *word) {
    g_string_append_printf(rig.log, "%s%s", rig.log->len && *word ? " " : "", word);
}

static void run_body(void *word, uint64_t body) {
    say(word);
    if (rig.bodies->pdata[body])
        ((Body *)rig.bodies->pdata[body])();
}

Callback saying(const char *word, Body *body) {
    static const CallbackType type = {run_body, NULL, .name = NULL};
    g_ptr_array_add(rig.bodies, (void *)body);
    return (Callback){&type, (void *)word, rig.bodies->len - 1};
}

void microtask(const char *word, Body *body) {
    loop_queue_microtask(rig.loop, (Job){saying(word, body), .kind = JOB_MICROTASK});
}

static void do_nothing(G_GNUC_UNUSED void *context) {}

void read_file(const char *word, Body *body) {
    loop_start_work(rig.loop,
                    &(Work){"read", do_nothing, .job = {saying(word, body), .kind = JOB_IO}});
}

void block(double ms) {
    clock_advance(rig.clock, nanos_from_ms(ms));
}

double now_ms(void) {
    return nanos_to_ms(now(NULL));
}

size_t count_records(RecordType type) {
    size_t count = 0;
    for (size_t i = trace_first(rig.trace); i < trace_count(rig.trace); i++)
        count += trace_entry(rig.trace, i)->record.type == type;
    return count;
}
