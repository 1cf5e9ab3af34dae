/* What the files of the host share. */
#pragma once

#include "engine/host/host.h"
#include "engine/vm/runtime.h"

typedef struct {
    bool is_attached;
    bool is_in_code; /* the steps have shown a function of the user's on the stack */
    int steps;       /* toward the limit */
    unsigned script_depth, steps_in_callback, glimpses, calls_stepped_over;
    bool is_quiet;            /* there has been no step since the last beat */
    bool runs_free;           /* so the clock runs, up to the next step */
    VmStep latest;            /* whose stack is in the host's `stack`, unless its call is 0 */
    uint64_t records_at_step; /* recorder_count after that, with the tracer's own since */
    bool has_changed_values;  /* since then */
    unsigned open_tickets;    /* reactions that the trace shows waiting for their promise */
    Nanos skipped_until;      /* untraced time before this has been counted */
    VmStep awaiting;          /* a VM_STEP_LATE_AWAIT, whose pause is written after its await */
    bool has_awaited;         /* so what follows is its caller's doing */
    bool hides_resume;        /* since that pause was taken back */
    uint64_t last_id, last_promise; /* the highest that the trace has, for the next VM's tracer */
    bool has_tracer;
} LineTracing;

struct Host {
    Run *run;
    Host *parent;
    Clock *clock;
    Recorder *recorder;
    Loop *loop;
    Vm *vm; /* written under the run's lock */
    bool traces_lines;
    LineTracing tracing;
    unsigned site_lookups; /* for promises, since the last checkpoint or sample */
    bool skips_sample;
    VmRef unreported_error;
    GArray *rejections;
    GByteArray *stack;
};

typedef struct {
    VmRef promise, state;
    bool is_handled;
    Site site;
} Rejection;

/* host.c. The line of the user's code that is running, if one is. */
Site host_locate(void *context);

/* callbacks.c. The first two bracket the user's code; the second reports its exception. */
void host_enter_script(Host *host);
void host_leave_script(Host *host, bool succeeded);
void define_callback_natives(Host *host);
VmTicket on_promise_registered(void *context);
void on_promise_job(void *context, const VmPromiseJob *job);
void on_cleanup(void *context, VmRef function);

/* problems.c */
void host_report_exception(Host *host);
void define_problem_natives(Host *host);
void on_rejection(void *context, VmRef promise, bool is_handled);

/* files.c */
void define_file_natives(Host *host);

/* module_natives.c */
void define_module_natives(Host *host);

/* line_tracing.c */
void line_tracing_enter_script(Host *host);
void line_tracing_leave_script(Host *host, bool succeeded);
/* The running line, for a record that is about to be written. */
Site line_tracing_locate(Host *host);
void line_tracing_note_beat(Host *host);
void line_tracing_forget_vm(Host *host);
/* These two follow a VM_STEP_LATE_AWAIT to its end. */
void line_tracing_note_registration(Host *host);
void line_tracing_note_promise_job(Host *host, const VmPromiseJob *job);
/* The events are those of `handlers` in js/tracer/index.js. */
static inline void line_tracing_tell(Host *host, const char *event, JobId job, VmRef subject) {
    if (host->tracing.is_attached)
        vm_tell_tracer(host->vm, event, job, subject);
}
bool on_step(void *context, const VmStep *step);
const char *on_tracers_record(void *context, const json_t *json);
bool has_recorded_since_step(void *context);
