/* Writes a trace record by record, for tests of what reads one. Times are in milliseconds. */
#pragma once

#include "engine/trace/moment.h"

/* A browser page on a 100 Hz grid, so that a vsync falls every 10 ms. Its source is "page.js". */
Trace *hand_trace(void);
Trace *hand_trace_with(TraceInfo info);

/* `strings` is the record's data, with "|" between two strings; NULL for none. */
void hand_write(Trace *trace, double ms, Record record, const char *strings);
void hand_queue(Trace *trace, double ms, JobId id, JobKind kind, const char *name, uint32_t line,
                double due_ms);
/* The thread's CPU time keeps up with the clock, unless a test writes these records itself. */
void hand_begin(Trace *trace, double ms, JobId id, JobKind kind, const char *name, uint32_t line);
void hand_end(Trace *trace, double ms, JobKind kind);
/* A render step of 1 ms that takes the vsync at `vsync_ms`, and may ask for another. */
void hand_render(Trace *trace, double ms, double vsync_ms, bool again);
/* A sample or step, whose stack is written as "inner:4 outer:9". */
void hand_stack(Trace *trace, double ms, Record record, const char *calls);
void hand_text(Trace *trace, double ms, uint32_t line, const char *selector_new_old);

#define HAND_NEVER (-1.0)
#define AT_LINE(number) ((Site){1, (number)})

/* Both last until the next call. */
const Moment *hand_moment(Trace *trace, double ms);
const char *hand_names(const MomentQueue *queue); /* "a b c" */

/* A cmocka test whose state is a new hand_trace. */
#define HAND_SCENARIO(claim) cmocka_unit_test_setup_teardown(claim, hand_set_up, hand_tear_down)
int hand_set_up(void **state);
int hand_tear_down(void **state);
