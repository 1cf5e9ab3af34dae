/* The figures of the later part of a run. */
#pragma once

#include "engine/trace/report/report.h"

/* As report_new, for the time from `from` on. A task that is running then counts from there, and
   input that was sent before does not. NULL if the trace no longer has its oldest records. */
Report *report_new_from(const Trace *trace, Nanos from);
