/* The step view of a real run, with no window. */
#pragma once

#include "app/tests/program.h"

#include "app/views/shell/shell.h"

/* Runs a file or a lesson as `explain` does. */
Outline *outline_of(const char *target);
Outline *outline_of_saved(const char *path);
/* At its first step. */
Scene scene_of(const Outline *outline, int width, int height);
