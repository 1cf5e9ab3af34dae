/* What must hold between the steps of `explain --json` and their queues, for any program. */
#pragma once

#include "app/tests/json_lines.h"

/* Fails the test, naming the step, unless the job that starts was at the head of a queue, no
   microtask or tick leaves its queue without a step, and each count in a sentence is its list's. */
void assert_queues_are_true(const json_t *steps);
/* Fails it unless jobs that were ever listed together start in the order of that list. */
void assert_tasks_are_in_running_order(const json_t *steps);
