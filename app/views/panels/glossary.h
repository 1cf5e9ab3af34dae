/* What the words of the event loop mean. Each meaning is true in both hosts, or names its host. */
#pragma once

#include "engine/explain/sentence.h"

/* In English. Both go through _() where they are shown. */
typedef struct {
    const char *name, *meaning;
} Definition;

/* Not for TERM_NONE. */
const Definition *glossary_term(Term term);
/* From NODE_PHASE_TIMERS to NODE_PHASE_CLOSE. */
const Definition *glossary_node_phase(NodePhase phase);
/* What runs in a phase of either loop; TERM_NONE if nothing does. */
Term term_of_phase(Phase phase);
