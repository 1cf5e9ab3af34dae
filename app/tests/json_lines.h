/* What `--json` prints. */
#pragma once

#include "app/tests/program.h"
#include "engine/base/json_fields.h"

/* A new array of each line's object. Fails the test if a line is anything else. */
json_t *json_lines(const char *text);

/* The value at a path such as "drops.0.cause". Fails the test if there is none. */
json_t *json_at(const json_t *json, const char *path);
/* These two also fail it if the value has another type. */
double number_at(const json_t *json, const char *path);
const char *text_at(const json_t *json, const char *path);

#define assert_between(number, low, high) assert_between_at(number, low, high, __FILE__, __LINE__)
void assert_between_at(double number, double low, double high, const char *file, int line);
