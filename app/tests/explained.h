/* The steps of a script, as `explain --json` prints them. */
#pragma once

#include "app/tests/json_lines.h"

/* Saves the script under that name, and fails the test unless `explain` ends with that status. */
json_t *explain(const char *name, const char *script, int status);
/* The first step whose string under `key` holds `part`, or NULL. */
const json_t *find_step(const json_t *steps, const char *key, const char *part);
/* The first step whose sentences hold `part`. Fails the test if there is none. */
const json_t *assert_told(const json_t *steps, const char *part);
