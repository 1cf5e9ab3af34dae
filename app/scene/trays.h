/* The panels beside the code in step mode, and which of them each waiting job stands in. */
#pragma once

#include "engine/explain/step_values.h"

typedef enum {
    TRAY_STACK,
    TRAY_PAUSED,
    TRAY_TICKS,
    TRAY_MICROTASKS,
    TRAY_TASKS, /* the browser's */
    TRAY_TIMERS_PHASE,
    TRAY_PENDING_PHASE,
    TRAY_POLL_PHASE,
    TRAY_CHECK_PHASE,
    TRAY_CLOSE_PHASE,
    TRAY_FRAME,
    TRAY_NOT_DUE,
    TRAY_NOT_READY,
    TRAY_THREADS, /* Node's pool, and workers */
    TRAY_PROMISES,
    TRAY_COUNT
} TrayKind;

typedef struct {
    const StepJob *job;
    Nanos due;
    TrayKind tray;
} WaitingJob;

/* What the trays hold at one step. A job that waits for a listed promise is in that promise's row,
   and so not among these. */
typedef struct {
    int64_t totals[TRAY_COUNT];
    int64_t unlisted[TRAY_COUNT];                     /* jobs that the moment only counts */
    WaitingJob jobs[QUEUE_COUNT * MOMENT_QUEUE_JOBS]; /* in running order */
    size_t job_count;
} TrayContents;

/* It lasts as long as `values`. */
void tray_contents_read(TrayContents *contents, const Moment *moment, StepValues *values,
                        HostKind host);
/* The tray that the running job was taken from, or TRAY_COUNT. */
TrayKind tray_being_served(const Moment *moment, HostKind host);

/* Whether a call shows the variable only when asked to. */
static inline bool variable_is_folded(const Variable *variable) {
    return variable->is_function || (variable->is_captured && !variable->is_used);
}
