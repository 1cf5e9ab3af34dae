/* What the files behind step_values.h share, and what sentences need beyond it. */
#pragma once

#include "engine/explain/steps_private.h"
#include "engine/explain/value_text.h"

struct StepValues {
    const Steps *steps;
    const StepRow *row;
    const Moment *moment;
    const History *history;
    bool has_values;
    ValueReader reader;
    GPtrArray *owned;
    GHashTable *texts;    /* from a RECORD_VARIABLE to its Variable, which many calls may share */
    GHashTable *calls;    /* by id: those that are not paused */
    GHashTable *promises; /* by id */
    GPtrArray *pauses;    /* the first of those that last at this step */
    size_t pauses_read;   /* of the history's */
};

/* A copy that lasts as long as `values`. */
void *step_values_keep(StepValues *values, const void *data, size_t size);
/* As sentences and chips have it, or NULL if the call is not known. */
const char *step_values_label(const StepValues *values, uint64_t call);
/* What will be known of a job once it is ready to run, or NULL. */
const Stored *step_values_callback(const StepValues *values, JobId job);
/* Whether the job runs a package's code, which is stepped over. */
bool step_values_is_packages(const StepValues *values, JobId job);
/* Likewise for a promise, whose name may come later than its first step. */
const Stored *step_values_naming(const StepValues *values, PromiseId promise);
/* The job as its records have it, whether or not the moment lists it. */
MomentJob step_values_find_job(const StepValues *values, JobId job);
