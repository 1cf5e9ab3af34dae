/* The line that a terminal gets for each request that the user has sent. */
#pragma once

#include "engine/trace/request_log.h"

#include <stdio.h>

/* Follows a run in `log`, and prints as each such request ends, or the run does without it. */
void answers_print(FILE *out, RequestLog *log, const Record *record, const void *data);
