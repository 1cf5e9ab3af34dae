/* What happens in a step, and why, in words. */
#pragma once

#include "engine/explain/steps.h"

/* The words that a beginner may need explained. */
typedef enum {
    TERM_NONE,
    TERM_CALL_STACK,
    TERM_CALLBACK,
    TERM_EVENT_LOOP,
    TERM_TASK,
    TERM_MICROTASK,
    TERM_TICK,
    TERM_TIMER,
    TERM_ANIMATION_FRAME,
    TERM_PAINT,
    TERM_LAYOUT,
    TERM_FRAME_EVENTS,
    TERM_OBSERVERS,
    TERM_PROMISE,
    TERM_PENDING,
    TERM_FULFILLED,
    TERM_REJECTED,
    TERM_AWAIT,
    TERM_GENERATOR,
    TERM_CAPTURED,
    TERM_PHASE,
    TERM_COUNT
} Term;

/* Bytes of the text that are the program's own names and values, or else a term. */
typedef struct {
    uint32_t start, end;
    Term term; /* TERM_NONE for the program's own */
} SentenceSpan;

enum { SENTENCE_SPANS = 24 };

typedef struct {
    char *text; /* one or two sentences of valid UTF-8, on one line; the caller frees it */
    SentenceSpan spans[SENTENCE_SPANS]; /* in order */
    size_t span_count;
} Sentence;

/* In the chosen language. If that runs right to left, bidi isolates stand just outside each of the
   program's spans, and those hold no such control of their own. */
Sentence steps_sentence(const Steps *steps, size_t index);
