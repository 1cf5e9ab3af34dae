/* https://w3c.github.io/long-animation-frames/ */
#include "engine/web/frame_timing.h"

#define LONG_FRAME (50 * MILLISECOND)
#define SLOW_SCRIPT (5 * MILLISECOND)
enum { SCRIPTS_KEPT = 32 };

/* One entry into the page's code, with the microtasks that follow it. */
typedef struct {
    Nanos start, end, forced_layout, paused;
    JobKind job; /* that it is, or is a listener in */
    bool is_listener;
    Site site;
    char job_name[JOB_NAME_SIZE], function[JOB_NAME_SIZE], invoker[JOB_NAME_SIZE];
} Script;

/* From the first task after a frame to the end of the next, or one task if that wants no frame. */
typedef struct {
    Nanos start, end, render_start, layout_start, first_input;
    Nanos longest_task, blocking;
    size_t script_count;
    bool is_open;
} Frame;

struct FrameTiming {
    Host *host;
    Frame frame;
    Script scripts[SCRIPTS_KEPT];
    Script script;       /* the running one */
    size_t depth;        /* of the open jobs */
    size_t script_depth; /* of the job that `script` belongs to; 0 outside any */
    Nanos turn_start, part_start;
    Nanos input_time; /* when the input was sent that is being dispatched, or NEVER */
    bool is_in_script, wants_frame, awaits_paint, has_painted;
};

static Nanos excess(Nanos duration) {
    return MAX(duration - LONG_FRAME, 0);
}

/* Returns whether it is kept. */
static bool end_script(FrameTiming *timing, Nanos time) {
    bool is_kept = timing->is_in_script && time - timing->script.start > SLOW_SCRIPT &&
                   timing->frame.script_count < SCRIPTS_KEPT;
    timing->is_in_script = false;
    timing->script.end = time;
    if (is_kept)
        timing->scripts[timing->frame.script_count++] = timing->script;
    return is_kept;
}

static void begin_script(FrameTiming *timing, const Record *record, const char *function) {
    Script *script = &timing->script;
    script->start = record->time;
    script->site = record->site;
    script->is_listener = record->kind == JOB_LISTENER;
    script->forced_layout = script->paused = 0;
    script->invoker[0] = '\0';
    g_strlcpy(script->function, function, JOB_NAME_SIZE);
    timing->is_in_script = true;
}

/* The others run the page's code themselves, or through the promise that they settle. */
static bool only_calls_listeners(JobKind kind) {
    return kind == JOB_INPUT || kind == JOB_EVENT || kind == JOB_MESSAGE ||
           kind == JOB_INTERSECTION_OBSERVER ||
           (job_group(kind) == GROUP_RENDER && kind != JOB_ANIMATION_FRAME);
}

static void begin_job(FrameTiming *timing, const Record *record, const char *name) {
    end_script(timing, record->time);
    timing->input_time = NEVER;
    timing->script_depth = timing->depth;
    timing->script.job = record->kind;
    g_strlcpy(timing->script.job_name, name, JOB_NAME_SIZE);
    if (!only_calls_listeners(record->kind))
        begin_script(timing, record, job_kinds[record->kind].is_named_by_host ? "" : name);
}

static void note_layout_start(FrameTiming *timing, Nanos time) {
    if (timing->frame.render_start && !timing->frame.layout_start)
        timing->frame.layout_start = time;
}

static void apply_begin(FrameTiming *timing, const Record *record, const char *name) {
    JobKind kind = record->kind;
    Frame *frame = &timing->frame;
    if (timing->depth++ == 0) {
        timing->turn_start = record->time;
        if (!frame->is_open)
            *frame = (Frame){record->time, .is_open = true};
    }
    if (kind == JOB_RENDER) {
        frame->render_start = record->time;
        timing->wants_frame = false;
    }
    bool is_part = timing->depth == 2 && frame->render_start && job_group(kind) == GROUP_RENDER;
    if (is_part && kind >= JOB_LAYOUT)
        note_layout_start(timing, record->time);
    if (timing->depth == 1 || is_part) {
        begin_job(timing, record, name);
    } else if (kind == JOB_LAYOUT || kind == JOB_DIALOG) {
        timing->part_start = record->time;
    } else if (kind == JOB_LISTENER && timing->depth == timing->script_depth + 1 &&
               (only_calls_listeners(timing->script.job) || timing->script.job == JOB_IO ||
                timing->script.job == JOB_NETWORK)) {
        end_script(timing, record->time);
        begin_script(timing, record, name);
    }
}

static void end_turn(FrameTiming *timing, const Record *record) {
    Frame *frame = &timing->frame;
    Nanos duration = record->time - timing->turn_start;
    bool has_rendered = record->kind == JOB_RENDER;
    /* Rendering counts as part of the longest task. */
    frame->blocking += has_rendered
                           ? excess(frame->longest_task + duration) - excess(frame->longest_task)
                           : excess(duration);
    frame->longest_task = MAX(frame->longest_task, duration);
    frame->end = record->time;
    frame->is_open = timing->wants_frame && !has_rendered;
    timing->has_painted = has_rendered;
    timing->input_time = NEVER;
}

static void apply_end(FrameTiming *timing, const Record *record) {
    if (timing->depth == timing->script_depth) {
        end_script(timing, record->time);
        timing->script_depth = 0;
    } else if (record->kind == JOB_LAYOUT) {
        timing->script.forced_layout += record->time - timing->part_start;
    } else if (record->kind == JOB_DIALOG) {
        timing->script.paused += record->time - timing->part_start;
    }
    if (--timing->depth == 0)
        end_turn(timing, record);
}

static void read_record(void *context, const Record *record, const void *data) {
    FrameTiming *timing = context;
    if (record->type == RECORD_BEGIN) {
        apply_begin(timing, record, record_string(record, data, 0));
    } else if (record->type == RECORD_END) {
        apply_end(timing, record);
    } else if (record->type == RECORD_WANT_FRAME) {
        timing->wants_frame = true;
    } else if (record->type == RECORD_COMMIT) {
        note_layout_start(timing, record->time);
    } else if (record->type == RECORD_INPUT) {
        timing->input_time = record->sent_at;
        if (!timing->frame.first_input)
            timing->frame.first_input = record->sent_at;
    }
}

static VmValue ms(Nanos time) {
    return vm_number(nanos_to_ms(time));
}

static void report_script(const FrameTiming *timing, const Script *script) {
    const Source *source =
        script->site.file ? run_source(host_run(timing->host), script->site.file) : NULL;
    VmValue args[] = {vm_string(job_kinds[script->job].name),
                      vm_string(script->job_name),
                      vm_string(script->is_listener ? script->invoker : NULL),
                      vm_string(script->function),
                      vm_string(source ? source->path : NULL),
                      ms(script->start),
                      ms(script->end),
                      ms(script->forced_layout),
                      ms(script->paused)};
    host_call_hook(timing->host, "slowScript", args, G_N_ELEMENTS(args));
}

void frame_timing_report(FrameTiming *timing) {
    Frame *frame = &timing->frame;
    if (timing->has_painted && timing->awaits_paint) {
        timing->awaits_paint = false;
        host_call_hook(timing->host, "painted", (VmValue[]){ms(frame->end)}, 1);
    }
    timing->has_painted = false;
    if (frame->is_open || frame->end - frame->start <= LONG_FRAME)
        return;
    for (size_t i = 0; i < frame->script_count; i++)
        report_script(timing, &timing->scripts[i]);
    VmValue args[] = {ms(frame->start),        ms(frame->end),         ms(frame->render_start),
                      ms(frame->layout_start), ms(frame->first_input), ms(frame->blocking)};
    *frame = (Frame){0};
    host_call_hook(timing->host, "longFrame", args, G_N_ELEMENTS(args));
}

static void input_time(VmCall *call, void *context) {
    const FrameTiming *timing = context;
    vm_return(call, timing->input_time == NEVER ? VM_NULL_VALUE : ms(timing->input_time));
}

static void await_paint(G_GNUC_UNUSED VmCall *call, void *context) {
    ((FrameTiming *)context)->awaits_paint = true;
}

static void end_listener(VmCall *call, void *context) {
    FrameTiming *timing = context;
    bool is_outermost =
        timing->is_in_script && timing->script.is_listener && timing->depth == timing->script_depth;
    vm_return(call, vm_bool(is_outermost && end_script(timing, loop_now(host_loop(timing->host)))));
}

static void name_listener(VmCall *call, void *context) {
    FrameTiming *timing = context;
    g_strlcpy(timing->scripts[timing->frame.script_count - 1].invoker, vm_arg_string(call, 0, NULL),
              JOB_NAME_SIZE);
}

FrameTiming *frame_timing_new(Host *host) {
    static const VmFunction natives[] = {{"inputTime", input_time},
                                         {"awaitPaint", await_paint},
                                         {"endListener", end_listener},
                                         {"nameListener", name_listener}};
    FrameTiming *timing = g_new0(FrameTiming, 1);
    timing->host = host;
    timing->input_time = NEVER;
    recorder_set_reader(host_recorder(host), (RecordSink){read_record, timing});
    vm_define(host_vm(host), natives, G_N_ELEMENTS(natives), timing);
    return timing;
}

void frame_timing_free(FrameTiming *timing) {
    recorder_set_reader(host_recorder(timing->host), (RecordSink){0});
    g_free(timing);
}
