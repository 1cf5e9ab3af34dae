/* Prints a page's console on stdout, and its errors and abnormal end on stderr, as they arrive. */
#pragma once

#include "engine/record/record.h"

typedef struct Echo Echo;

typedef enum { ECHO_EVERYTHING, ECHO_PROBLEMS_ONLY } EchoMode;

/* One for each run of a page. */
Echo *echo_new(EchoMode mode);
void echo_free(Echo *echo); /* accepts NULL */

/* For PageOptions.observer. */
RecordSink echo_sink(Echo *echo);
