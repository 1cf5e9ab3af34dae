/* Records each line that runs. Tracing slows code about 2,000 times, so the clock stands still
   meanwhile and each step costs a fixed time; a long callback finishes untraced. */
#include "engine/base/words.h"
#include "engine/explain/steps.h"
#include "engine/host/host_private.h"
#include "engine/trace/file/record_json.h"

#include <string.h>

#define STEP_COST (MICROSECOND / 10)
/* Untraced work counts toward the limit too, or an endless loop would never reach it. */
#define UNTRACED_TIME_PER_STEP (MILLISECOND / 10)
enum { STEPS_PER_CALLBACK = 2000, GLIMPSES_PER_CALLBACK = 200 };
/* The Debugger slows even the calls that it steps over. */
enum { CALLS_STEPPED_OVER_PER_CALLBACK = 200000 };

static void count_steps(Host *host, int count) {
    if ((host->tracing.steps += count) >= STEPS_LIMIT)
        host_stop_at_limit(host, "The program reached the limit of %s.",
                           count_words(STEPS_LIMIT, "step").text);
}

/* Without the innermost call, if `skips_call`. */
static void write_stack(Host *host, const VmStep *step, bool skips_call) {
    LineTracing *tracing = &host->tracing;
    GByteArray *stack = host->stack;
    bool is_in_same_call = step->kind == STEP_LINE && step->call == tracing->latest.call &&
                           !step_leaves(tracing->latest.kind) && stack->len > 0;
    bool hides_calls = false;
    if (is_in_same_call)
        memcpy(stack->data, &step->site, sizeof step->site);
    else
        hides_calls = vm_pack_stack(host->vm, g_byte_array_set_size(stack, 0), skips_call,
                                    step->kind == STEP_CALL || step->kind == STEP_SKIP);
    bool is_to_package = hides_calls && step_leaves(step->kind) && stack->len == 0;
    recorder_write(host->recorder,
                   (Record){.type = RECORD_STEP,
                            .kind = step->kind,
                            .site = step->site,
                            .id = step->call,
                            .code = step->code,
                            .flags = (step->repeats ? STEP_REPEATS : 0) |
                                     (is_to_package ? STEP_TO_PACKAGE : 0),
                            .size = stack->len},
                   stack->data);
    tracing->latest = *step;
    tracing->is_in_code = stack->len > 0;
}

static void write_step(Host *host, const VmStep *step, bool skips_call) {
    LineTracing *tracing = &host->tracing;
    /* A line that has done nothing so far is still the same step. */
    bool is_same_step = step->kind == STEP_LINE && tracing->latest.kind == STEP_LINE &&
                        site_equal(step->site, tracing->latest.site) &&
                        !tracing->has_changed_values && !has_recorded_since_step(host);
    tracing->has_changed_values = false;
    recorder_make_room(host->recorder);
    write_stack(host, step, skips_call);
    tracing->records_at_step = recorder_count(host->recorder);
    count_steps(host, !is_same_step);
}

bool has_recorded_since_step(void *context) {
    const Host *host = context;
    return recorder_count(host->recorder) > host->tracing.records_at_step;
}

static void note_ids(LineTracing *tracing, const Record *record) {
    uint64_t *last = record->type == RECORD_PROMISE ? &tracing->last_promise : &tracing->last_id;
    *last = MAX(*last, record->id);
    if (record->type == RECORD_VARIABLE)
        *last = MAX(*last, MAX(record->scope, record->binding));
}

void line_tracing_forget_vm(Host *host) {
    const LineTracing *old = &host->tracing;
    if (old->is_attached && !old->runs_free)
        clock_resume(host->clock);
    host->tracing = (LineTracing){
        .steps = old->steps, .last_id = old->last_id, .last_promise = old->last_promise};
}

const char *on_tracers_record(void *context, const json_t *json) {
    Host *host = context;
    Record record;
    g_autoptr(GByteArray) data = g_byte_array_new();
    const char *wrong = record_from_json(json, &record, data, NULL);
    if (!wrong && !loop_is_stopped(host->loop)) {
        recorder_write(host->recorder, record, data->data);
        host->tracing.records_at_step++;
        note_ids(&host->tracing, &record);
        host->tracing.has_changed_values |=
            record.type == RECORD_OUTCOME || record.type == RECORD_PROMISE ||
            (record.type == RECORD_VARIABLE && record.flags & VALUE_CHANGED);
    }
    return wrong;
}

static void finish_late_await(Host *host, bool skips_call) {
    VmStep pause = host->tracing.awaiting;
    host->tracing.awaiting = (VmStep){0};
    host->tracing.has_awaited = false;
    pause.kind = STEP_PAUSE;
    if (pause.site.line)
        write_step(host, &pause, skips_call);
}

void line_tracing_note_registration(Host *host) {
    host->tracing.has_awaited = host->tracing.awaiting.site.line != 0;
}

void line_tracing_note_promise_job(Host *host, const VmPromiseJob *job) {
    LineTracing *tracing = &host->tracing;
    if (!job->function) {
        /* That await is none of the standard's, and goes on at once. */
        tracing->hides_resume = tracing->awaiting.site.line != 0;
        tracing->awaiting = (VmStep){0};
    } else if (job->kind == JOB_ADOPT && site_equal(job->ticket.site, tracing->awaiting.site)) {
        tracing->has_awaited = false; /* it has only subscribed to a thenable so far */
    }
}

/* A callback starts, or one that went untraced is over. */
static void attach(Host *host) {
    host->tracing.steps_in_callback = 0;
    host->tracing.glimpses = 0;
    host->tracing.calls_stepped_over = 0;
    if (host->tracing.is_attached)
        return;
    host->tracing.is_attached = true;
    clock_pause(host->clock);
    if (!vm_trace_lines(host->vm, "engine/host/js/tracer/index.js"))
        host_report_exception(host);
    if (!host->tracing.has_tracer) {
        line_tracing_tell(host, "idsUsed", host->tracing.last_id, 0);
        line_tracing_tell(host, "promisesUsed", host->tracing.last_promise, 0);
    }
    host->tracing.has_tracer = true;
}

void line_tracing_enter_script(Host *host) {
    if (host->tracing.script_depth++ == 0)
        attach(host);
}

static void stop_running_free(Host *host) {
    if (host->tracing.runs_free)
        clock_pause(host->clock);
    host->tracing.runs_free = host->tracing.is_quiet = false;
}

void line_tracing_leave_script(Host *host, bool succeeded) {
    stop_running_free(host);
    line_tracing_tell(host, "leaves", 0, 0);
    finish_late_await(host, false);
    if (--host->tracing.script_depth > 0 || host->tracing.is_attached ||
        loop_is_stopped(host->loop))
        return;
    recorder_flush(host->recorder);
    recorder_write(host->recorder,
                   (Record){.type = RECORD_STEP, .kind = succeeded ? STEP_RETURN : STEP_THROW},
                   NULL);
    host->tracing.is_in_code = false;
    /* Now, so that the promises which the untraced code has settled belong to this callback. */
    attach(host);
}

void line_tracing_note_beat(Host *host) {
    LineTracing *tracing = &host->tracing;
    /* A package's loop takes no steps, and one that waits for the clock would never end. */
    if (tracing->is_attached && tracing->is_quiet && !tracing->runs_free &&
        vm_is_stepping_over(host->vm)) {
        tracing->runs_free = true;
        tracing->skipped_until = clock_now(host->clock);
        clock_resume(host->clock);
    }
    tracing->is_quiet = true;
    if ((tracing->is_attached && !tracing->runs_free) || !tracing->is_in_code)
        return;
    Nanos steps = (clock_now(host->clock) - tracing->skipped_until) / UNTRACED_TIME_PER_STEP;
    tracing->skipped_until += steps * UNTRACED_TIME_PER_STEP;
    count_steps(host, (int)steps);
}

Site line_tracing_locate(Host *host) {
    LineTracing *tracing = &host->tracing;
    if (tracing->has_awaited)
        finish_late_await(host, false);
    if (tracing->awaiting.site.line)
        return tracing->awaiting.site;
    if (tracing->latest.repeats)
        line_tracing_tell(host, "acts", 0, 0);
    Site site = tracing->is_in_code ? vm_caller_site(host->vm) : (Site){0};
    if (!tracing->is_attached && site.line && tracing->glimpses++ < GLIMPSES_PER_CALLBACK) {
        clock_pause(host->clock);
        write_stack(host, &(VmStep){STEP_GLIMPSE, .site = site}, false);
        clock_resume(host->clock);
    }
    return site;
}

/* The rest of the callback runs untraced. */
static bool detach(Host *host, Site site) {
    write_step(host, &(VmStep){STEP_SKIP, .site = site}, false);
    host->tracing.is_attached = false;
    host->tracing.skipped_until = clock_now(host->clock);
    clock_resume(host->clock);
    return false;
}

static bool step_over(Host *host) {
    LineTracing *tracing = &host->tracing;
    /* A job that runs nothing else is a step too, or an endless chain would not reach the limit. */
    count_steps(host, !tracing->calls_stepped_over && !tracing->steps_in_callback);
    return ++tracing->calls_stepped_over <= CALLS_STEPPED_OVER_PER_CALLBACK ||
           detach(host, tracing->is_in_code ? vm_caller_site(host->vm) : (Site){0});
}

bool on_step(void *context, const VmStep *step) {
    Host *host = context;
    LineTracing *tracing = &host->tracing;
    if (!tracing->is_attached || loop_is_stopped(host->loop))
        return false;
    stop_running_free(host);
    clock_advance(host->clock, STEP_COST);
    if (step->kind == VM_STEP_OVER)
        return step_over(host);
    finish_late_await(host, step_enters(step->kind));
    if (step->kind == VM_STEP_LATE_AWAIT || tracing->hides_resume) {
        tracing->awaiting = step->kind == VM_STEP_LATE_AWAIT ? *step : (VmStep){0};
        tracing->hides_resume = false;
        return true;
    }
    /* Stopping at a function's way out would leave it on a stack that it has left. */
    if (++tracing->steps_in_callback <= STEPS_PER_CALLBACK || step_leaves(step->kind)) {
        if (step->kind < STEP_KIND_COUNT)
            write_step(host, step, step_leaves(step->kind));
        return true;
    }
    return detach(host, step->site.line ? step->site : tracing->latest.site);
}
