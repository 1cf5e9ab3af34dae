/* The parts of the printed report that say where the time went, and what to do about it. */
#pragma once

#include "engine/trace/report/report.h"

#include <stdio.h>

/* Prints what this kind of work is, and its remedy unless `advised` has it, which it then does. */
void diagnosis_print_work(FILE *out, WorkKind work, HostKind host, bool advised[WORK_KIND_COUNT]);
void diagnosis_print_hot_lines(FILE *out, const Report *report, HostKind host);
void diagnosis_print_forced_layouts(FILE *out, const Report *report);
