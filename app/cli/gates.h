/* The budgets of `measure`, and which of several runs is held to them. */
#pragma once

#include "app/page/options.h"
#include "app/report/measured.h"

/* Says on stderr what is over its budget, and what a gate that has passed could not see. */
bool gates_fail(const Options *options, const Measured *page);
/* The index of the run to report, whose `runs` it fills in. That is over a budget just if half of
   the runs are. If some ended badly, it is one of those. */
size_t gates_choose_median(const Options *options, Measured *runs, size_t count);
