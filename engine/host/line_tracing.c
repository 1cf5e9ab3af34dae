/* Records each line that runs. Tracing slows code about 2,000 times, so the clock stands still
   meanwhile and each step costs a fixed time; a long callback finishes untraced. */
#include "engine/base/words.h"
#include "engine/explain/steps.h"
#include "engine/host/host_private.h"

#define STEP_COST (MICROSECOND / 10)
/* Untraced work counts toward the limit too, or an endless loop would never reach it. */
#define UNTRACED_TIME_PER_STEP (MILLISECOND / 10)
enum { STEPS_PER_CALLBACK = 2000, GLIMPSES_PER_CALLBACK = 200 };

static void count_steps(Host *host, int count) {
    if ((host->tracing.steps += count) >= STEPS_LIMIT)
        host_stop_at_limit(host, "The program reached the limit of %s.",
                           count_words(STEPS_LIMIT, "step").text);
}

/* Without the innermost call, if `skips_call`. */
static void write_stack(Host *host, StepKind kind, Site site, bool skips_call) {
    vm_pack_stack(host->vm, g_byte_array_set_size(host->stack, 0), skips_call);
    recorder_write(
        host->recorder,
        (Record){.type = RECORD_STEP, .kind = kind, .site = site, .size = host->stack->len},
        host->stack->data);
    host->tracing.is_in_code = host->stack->len > 0;
}

static void write_step(Host *host, StepKind kind, Site site, bool skips_call) {
    recorder_make_room(host->recorder);
    write_stack(host, kind, site, skips_call);
    if (kind == STEP_LINE)
        host->tracing.records_at_line = recorder_count(host->recorder);
    count_steps(host, 1);
}

static void finish_late_await(Host *host, bool skips_call) {
    Site site = host->tracing.awaiting;
    host->tracing.awaiting = (Site){0};
    host->tracing.has_awaited = false;
    if (site.line)
        write_step(host, STEP_PAUSE, site, skips_call);
}

void line_tracing_note_registration(Host *host) {
    host->tracing.has_awaited = host->tracing.awaiting.line != 0;
}

void line_tracing_note_promise_job(Host *host, const VmPromiseJob *job) {
    LineTracing *tracing = &host->tracing;
    if (!job->function) {
        /* That await is none of the standard's, and goes on at once. */
        tracing->hides_resume = tracing->awaiting.line != 0;
        tracing->awaiting = (Site){0};
    } else if (job->kind == JOB_ADOPT && site_equal(job->ticket.site, tracing->awaiting)) {
        tracing->has_awaited = false; /* it has only subscribed to a thenable so far */
    }
}

void line_tracing_enter_script(Host *host) {
    if (host->tracing.script_depth++ > 0)
        return;
    host->tracing.steps_in_callback = 0;
    host->tracing.glimpses = 0;
    if (host->tracing.is_attached)
        return;
    host->tracing.is_attached = true;
    clock_pause(host->clock);
    if (!vm_trace_lines(host->vm))
        host_report_exception(host);
}

void line_tracing_leave_script(Host *host, bool succeeded) {
    finish_late_await(host, false);
    if (--host->tracing.script_depth > 0 || host->tracing.is_attached ||
        loop_is_stopped(host->loop))
        return;
    recorder_flush(host->recorder);
    recorder_write(host->recorder,
                   (Record){.type = RECORD_STEP, .kind = succeeded ? STEP_RETURN : STEP_THROW},
                   NULL);
    host->tracing.is_in_code = false;
}

void line_tracing_count_skipped_time(Host *host) {
    LineTracing *tracing = &host->tracing;
    if (tracing->is_attached || !tracing->is_in_code)
        return;
    Nanos steps = (clock_now(host->clock) - tracing->skipped_until) / UNTRACED_TIME_PER_STEP;
    tracing->skipped_until += steps * UNTRACED_TIME_PER_STEP;
    count_steps(host, (int)steps);
}

Site line_tracing_locate(Host *host) {
    LineTracing *tracing = &host->tracing;
    if (tracing->has_awaited)
        finish_late_await(host, false);
    if (tracing->awaiting.line)
        return tracing->awaiting;
    Site site = tracing->is_in_code ? vm_caller_site(host->vm) : (Site){0};
    if (!tracing->is_attached && site.line && tracing->glimpses++ < GLIMPSES_PER_CALLBACK) {
        clock_pause(host->clock);
        write_stack(host, STEP_GLIMPSE, site, false);
        clock_resume(host->clock);
    }
    return site;
}

bool on_step(void *context, unsigned kind, Site site) {
    Host *host = context;
    LineTracing *tracing = &host->tracing;
    if (!tracing->is_attached || loop_is_stopped(host->loop))
        return false;
    clock_advance(host->clock, STEP_COST);
    finish_late_await(host, step_enters(kind));
    if (kind == VM_STEP_LATE_AWAIT || tracing->hides_resume) {
        tracing->awaiting = kind == VM_STEP_LATE_AWAIT ? site : (Site){0};
        tracing->hides_resume = false;
        return true;
    }
    /* A loop on one line is one step for as long as it does nothing that the trace shows. */
    if (kind == VM_STEP_LAP && recorder_count(host->recorder) > tracing->records_at_line)
        kind = STEP_LINE;
    /* Stopping at a function's way out would leave it on a stack that it has left. */
    if (++tracing->steps_in_callback <= STEPS_PER_CALLBACK || step_leaves(kind)) {
        if (kind < STEP_KIND_COUNT)
            write_step(host, kind, site, step_leaves(kind));
        return true;
    }
    write_step(host, STEP_SKIP, site, false);
    tracing->is_attached = false;
    tracing->skipped_until = clock_now(host->clock);
    clock_resume(host->clock);
    return false;
}
