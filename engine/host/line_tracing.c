/* Records each line that runs. Tracing slows code about 2,000 times, so the clock stands still
   meanwhile and each step costs a fixed time; a long callback finishes untraced. */
#include "engine/host/host_private.h"
#include "engine/trace/steps.h"

#define STEP_COST (MICROSECOND / 10)
/* Untraced work counts toward the limit too, or an endless loop would never reach it. */
#define UNTRACED_TIME_PER_STEP (MILLISECOND / 10)
enum { STEPS_PER_CALLBACK = 2000 };

static void count_steps(Host *host, int count) {
    if ((host->run->steps += count) >= STEPS_LIMIT)
        host_stop_at_limit(host, "The program reached the limit of %d,%03d steps.",
                           STEPS_LIMIT / 1000, STEPS_LIMIT % 1000);
}

void line_tracing_begin_callback(Host *host) {
    host->tracing.steps_in_callback = 0;
    if (host->tracing.is_attached)
        return;
    host->tracing.is_attached = true;
    clock_pause(host->clock);
    if (!vm_trace_lines(host->vm))
        host_report_exception(host);
}

void line_tracing_count_skipped_time(Host *host) {
    LineTracing *tracing = &host->tracing;
    if (tracing->is_attached || !tracing->steps_in_callback)
        return;
    Nanos steps = (clock_now(host->clock) - tracing->skipped_until) / UNTRACED_TIME_PER_STEP;
    tracing->skipped_until += steps * UNTRACED_TIME_PER_STEP;
    count_steps(host, (int)steps);
}

static void write_step(Host *host, StepKind kind, Site site) {
    recorder_make_room(host->recorder);
    vm_pack_stack(host->vm, g_byte_array_set_size(host->stack, 0), kind == STEP_RETURN);
    recorder_write(
        host->recorder,
        (Record){.type = RECORD_STEP, .kind = kind, .site = site, .size = host->stack->len},
        host->stack->data);
    count_steps(host, 1);
}

bool on_step(void *context, unsigned kind, Site site) {
    Host *host = context;
    LineTracing *tracing = &host->tracing;
    if (!tracing->is_attached || loop_is_stopped(host->loop))
        return false;
    clock_advance(host->clock, STEP_COST);
    if (++tracing->steps_in_callback <= STEPS_PER_CALLBACK) {
        if (kind != VM_STEP_SAME_LINE)
            write_step(host, kind, site);
        return true;
    }
    write_step(host, STEP_SKIP, site);
    tracing->is_attached = false;
    tracing->skipped_until = clock_now(host->clock);
    clock_resume(host->clock);
    return false;
}
