/* The words that a step's sentence is made of. */
#pragma once

#include "engine/explain/steps_private.h"

/* More would not be one plain sentence. */
enum { CLAUSES_TOLD = 3 };

typedef struct {
    const Stored *stored;
    MomentJob job;
    bool is_ready; /* a job that this step registers has joined its queue by the step's end */
    bool is_link;  /* it is the second of the two jobs by which a promise follows another */
} Effect;

typedef struct {
    Effect told[CLAUSES_TOLD + 1]; /* the first few, and the output wherever it comes */
    size_t count;
    int64_t total, queued, writes;
} Effects;

/* What a step's records did. */
Effects effects_gather(const Steps *steps, const Step *step);

typedef struct {
    const Steps *steps;
    const StepRow *row;
    const Moment *moment;
    Effects effects;
    GString *text;
    size_t name_start, name_size;
} Phrase;

void say(Phrase *phrase, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* The user's text in quotation marks, on one line, and cut if it is long. */
void say_quoted(Phrase *phrase, const char *text);
/* The first name in a sentence is its subject. */
void say_name(Phrase *phrase, const char *name);
/* "line 3", or "line 3 of util.js" outside the page's own file. */
void say_line(Phrase *phrase, Site site);
/* "1 task", "1,200 tasks". */
void say_count(Phrase *phrase, int64_t count, const char *noun);
/* "0.4 ms", "250 ms". */
void say_time(Phrase *phrase, Nanos time);
/* "band", or "the timer callback from line 3". */
void say_job(Phrase *phrase, const MomentJob *job);
/* As say_job, with what it is: "the timer callback lights". */
void say_job_and_kind(Phrase *phrase, const MomentJob *job);
/* "band", "the script", "the function on line 3". */
void say_call(Phrase *phrase, const Call *call);

/* What the step's records did, as predicates: "prints “a”; it then sets a timer". The first follows
   `lead`. Returns whether there was anything to say. */
bool say_effects(Phrase *phrase, const char *lead);
/* The same for a step that no line caused, as whole clauses. */
void say_host_events(Phrase *phrase);
