/* A stretch of a page's past that the user has paused on, and the time that its lines took. */
#pragma once

#include "engine/trace/samples.h"
#include "engine/trace/timeline.h"

/* All zero while the view is live. */
typedef struct {
    Nanos from, to;
    Nanos time; /* the one that the panels show */
} Inspection;

/* Paused at the longest sample of the line that took the most time. */
Inspection inspection_new(const Trace *trace, Nanos from, Nanos to);

/* A new string for the sample that it is paused at: "at page.html:5", or "near" if that is rough.
   NULL if no sample stands for that time. */
char *inspection_place(const Trace *trace, const Inspection *inspection);

/* A new array of Span: the long tasks and render steps that reach into the range. */
GArray *long_tasks_between(const Trace *trace, Nanos from, Nanos to);

typedef struct {
    Site site;
    Nanos time, rough;
    Slice longest;
} HeatOfLine;

/* Adds the samples between two times to an array of HeatOfLine. */
void heat_add(GArray *heat, const Trace *trace, Nanos from, Nanos to);
