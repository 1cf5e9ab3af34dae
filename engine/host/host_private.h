/* What the files of the host share. */
#pragma once

#include "engine/host/host.h"
#include "engine/vm/runtime.h"

typedef struct {
    bool is_attached;
    bool is_in_code; /* the steps have shown a function of the user's on the stack */
    int steps;       /* toward the limit */
    unsigned script_depth, steps_in_callback, glimpses;
    uint64_t records_at_line; /* recorder_count after the latest STEP_LINE */
    unsigned open_tickets;    /* reactions that the trace shows waiting for their promise */
    Nanos skipped_until;      /* untraced time before this has been counted */
    Site awaiting;            /* of a VM_STEP_LATE_AWAIT, whose pause is written after its await */
    bool has_awaited;         /* so what follows is its caller's doing */
    bool hides_resume;        /* since that pause was taken back */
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
    VmRef unreported_error;
    GArray *rejections;
    GByteArray *stack;
};

typedef struct {
    VmRef promise;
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

/* line_tracing.c */
void line_tracing_enter_script(Host *host);
void line_tracing_leave_script(Host *host, bool succeeded);
/* The running line, for a record that is about to be written. */
Site line_tracing_locate(Host *host);
void line_tracing_count_skipped_time(Host *host);
/* These two follow a VM_STEP_LATE_AWAIT to its end. */
void line_tracing_note_registration(Host *host);
void line_tracing_note_promise_job(Host *host, const VmPromiseJob *job);
bool on_step(void *context, unsigned kind, Site site);
