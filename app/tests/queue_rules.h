/* What must hold between the steps of `explain --json` and their queues, for any program. */
#pragma once

#include "app/tests/json_lines.h"

/* Fails the test, naming the step, unless the job that starts was at the head of a queue, no
   microtask or tick leaves its queue without a step, and each count in a sentence is its list's. */
void assert_queues_are_true(const json_t *steps);
/* Fails it unless jobs that were ever listed together start in the order of that list. */
void assert_tasks_are_in_running_order(const json_t *steps);
/* Fails it unless a promise settles once, at its `settled_at`, and its waiters are then queued; no
   job both waits and is queued; `queued_at` is in the past; and no sentence lacks a part. */
void assert_promises_are_true(const json_t *steps);
