/* Notes the requests that other programs send to a page's servers, so that steps can send them
   again. A note has what a scripted request has: a method, a path and a short body of text. */
#pragma once

#include "engine/host/options.h"

#include <glib.h>

typedef struct Trace Trace;

enum { VISITS_KEPT = 100 };

typedef struct {
    ScriptedInput input; /* its time is on CLOCK_MONOTONIC */
    uint16_t port;
} Visit;

/* Reads what one client sends. */
typedef struct VisitReader VisitReader;

/* It pushes a Visit for each request onto `visits`, until that has VISITS_KEPT. */
VisitReader *visit_reader_new(GAsyncQueue *visits, uint16_t port);
void visit_reader_free(VisitReader *reader); /* accepts NULL */
void visit_reader_read(VisitReader *reader, const char *bytes, size_t size);

/* See page_process_take_visits. The page's clock started at `epoch`. */
void visits_take(GAsyncQueue *visits, const Trace *trace, Nanos epoch, GArray *inputs);
