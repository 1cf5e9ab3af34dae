/* What a step has to tell, before any words are chosen. sentence.c has a template for each kind. */
#pragma once

#include "engine/explain/step_values_private.h"

typedef enum {
    NOUN_NONE,
#define NOUN(kind, template) NOUN_##kind,
#include "engine/explain/nouns.def"
#undef NOUN
    NOUN_COUNT
} NounKind;

/* Someone or something that a sentence names. */
typedef struct {
    NounKind kind;
    const char *name, *word;
    Site site;
} Noun;

typedef enum {
    FACT_NONE,
#define FACT(kind, ...) FACT_##kind,
#include "engine/explain/templates.def"
#undef FACT
    FACT_COUNT
} FactKind;

/* A template uses these by their names. Texts are the program's own. */
typedef struct {
    FactKind kind;
    Noun who, job, call, promise, other, another, queue;
    const char *name, *word, *value, *text;
    Site line;
    int64_t count, total, more;
    Nanos duration;
    int weight; /* of a step's effects, the weightiest are told */
} Fact;

enum { FACTS_TOLD = 2, QUOTED_CHARACTERS = 60 };

typedef struct {
    Fact list[FACTS_TOLD];
    size_t count;
} Facts;

/* Does nothing once there are enough. */
static inline void tell(Facts *facts, Fact fact) {
    if (facts->count < FACTS_TOLD)
        facts->list[facts->count++] = fact;
}

/* What the records of a step did. */
typedef struct {
    GPtrArray *records; /* of Stored: the first of each type, in order */
    int64_t queued, ready, writes;
} Effects;

/* effects.c. Reading them before the step's moment spares the trace a seek backwards. */
Effects effects_read(const Steps *steps, const Step *step);
/* Fills what room is left. `who` has done them, and `told` is a promise that has had its sentence.
 */
void tell_effects(Facts *facts, StepValues *values, const Effects *effects, Noun who,
                  PromiseId told);
enum { ANY_KIND = -1 };
/* The first record of this type and kind, or NULL. */
const Stored *effects_find(const Effects *effects, RecordType type, int kind);

/* step_facts.c, and start_facts.c for STEP_TYPE_START. */
Facts facts_of_step(StepValues *values, const Effects *effects, bool is_dropped);
void tell_start(Facts *facts, StepValues *values, const Effects *effects);
/* False if the step is told as in any other host. */
bool tell_of_chromium(Facts *facts, StepValues *values, const Effects *effects);
void tell_why_render(Facts *facts, Choice choice);

/* server_facts.c. These are FACT_NONE if they have nothing to tell. */
/* Of a RECORD_SERVER or a RECORD_REQUEST. */
Fact fact_of_server(const StepValues *values, const Record *record);
/* Why an accept or a read starts. */
Fact fact_of_socket_task(const StepValues *values, const MomentJob *task);

/* nouns.c */
Noun noun_of_line(Site site);
Noun noun_of_call(const StepValues *values, uint64_t id, const Call *call);
/* Its callback alone if that has a label, and as noun_of_job if not. */
Noun noun_of_callback(StepValues *values, const MomentJob *job);
Noun noun_of_job(StepValues *values, const MomentJob *job);
/* `unlisted` stands for one that is not listed. */
Noun noun_of_promise(const StepValues *values, PromiseId promise, NounKind unlisted);
/* Its bare name, among other promises. NOUN_NONE if it is not listed. */
Noun noun_in_list(const StepValues *values, PromiseId promise);
Noun noun_of_queue(const StepValues *values, JobKind kind);
/* A value with as many of its levels as fit in a sentence. NULL for none. */
const char *value_briefly(const StepValues *values, Value value);
const char *value_of(const StepValues *values, const Stored *stored, unsigned string);
