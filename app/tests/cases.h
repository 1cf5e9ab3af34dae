/* The ordering cases in app/tests/cases: NAME.js (or .mjs, .cjs, .html) prints NAME.out, which is
   what Chromium or Node prints. NAME.args holds extra options, and NAME.status an exit status other
   than 0. NAME.node20.out makes a second case, with --node 20. Files named _* are not cases. */
#pragma once

#include "app/tests/program.h"

typedef struct {
    char *name; /* "browser/timer-clearing.js" */
    char *path;
    GStrv options;
    char *expected;
    int status;
} Case;

/* Every Case of cases/browser and cases/node, sorted by name. They last. */
const GPtrArray *cases_all(void);
/* The same for another folder, whose programs need no NAME.out. Nothing frees them. */
const GPtrArray *cases_in(const char *root);
/* Runs `test` with each Case as its state, or those whose names match `pattern` if that is not
   NULL. Returns the exit status. */
int cases_run(const char *title, const GPtrArray *cases, CMUnitTestFunction test,
              const char *pattern);

/* Starts `loopscope WORDS… OPTIONS… PATH`. */
Program *case_start(const Case *one, const char *const *words);

/* The files of cases/runaway, which are accidents and have no right output. Ends in NULL. */
const char *const *runaway_names(void);
