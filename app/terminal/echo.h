/* Prints a page's console on stdout, and its errors and abnormal end on stderr, as they arrive. */
#pragma once

#include "engine/record/record.h"

typedef struct Echo Echo;

typedef enum { ECHO_EVERYTHING, ECHO_PROBLEMS_ONLY } EchoMode;

/* One for each run of a page. */
Echo *echo_new(EchoMode mode);
void echo_free(Echo *echo); /* accepts NULL */

/* Keeps everything back, until it is released, taken over or closed. If the run skips its waits,
   only echo_release prints what it said ahead of the real time. */
void echo_hold(Echo *echo, bool skips_waits);
bool echo_is_held(const Echo *echo);
void echo_release(Echo *echo);
/* For a new run of the same page, which will say again what `before` holds, if anything. */
void echo_take_over(Echo *echo, Echo *before);
/* Once its run has ended with `status`, prints what is still held, or what the run was stopped too
   soon to say again. Returns the exit status that goes with what has been printed, however
   often it is asked. */
int echo_close(Echo *echo, int status);

/* For PageOptions.observer. */
RecordSink echo_sink(Echo *echo);
