/* The rules of all of a document's style sheets, filed so that an element meets few of them. */
#pragma once

#include "engine/dom/selector.h"
#include "engine/render/css/declarations.h"

typedef struct {
    const GArray *declarations;
    uint64_t rank; /* by origin, specificity and order: the higher wins */
} RuleMatch;

/* A rank is a layer, then a specificity, then a place in the sheets. */
enum { RANK_LAYER_SHIFT = 55, RANK_SPECIFICITY_SHIFT = 24 };
enum { LAYER_USER_AGENT, LAYER_HINTS, LAYER_FIRST_NAMED, LAYER_NONE = 511 };
#define RANK_HINTS ((uint64_t)LAYER_HINTS << RANK_LAYER_SHIFT)
#define RANK_INLINE UINT64_MAX

static inline unsigned rank_layer(uint64_t rank) {
    return (unsigned)(rank >> RANK_LAYER_SHIFT);
}

typedef struct RuleSet RuleSet;

/* Starts with the user agent's rules. Media queries are answered for this viewport. */
RuleSet *rule_set_new(float width, float height, CssWarnings *warnings);
/* Accepts NULL. */
void rule_set_free(RuleSet *rules);
/* Adds the sheet of a <style> or a <link>, if it is one. */
void rule_set_add_element(RuleSet *rules, const DomNode *element);

/* The SelectorUses of all its selectors. */
unsigned rule_set_uses(const RuleSet *rules);
/* Whether a rule for the element's pseudo-element sets `content`, without which it has no box. */
bool rule_set_generates(const RuleSet *rules, const DomNode *element, Pseudo pseudo,
                        SelectorMemo *memo);
/* Replaces `matches` with the RuleMatches of the element or its pseudo-element, weakest first. */
void rule_set_match(const RuleSet *rules, const DomNode *element, Pseudo pseudo, SelectorMemo *memo,
                    GArray *matches);

typedef struct {
    double offset;        /* from 0 to 1 */
    GArray *declarations; /* none is important */
} KeyframeRule;

/* The KeyframeRules of the last @keyframes with this name, as they were written, one for each
   offset of a selector; or NULL. Take a reference to keep them longer than the RuleSet. */
GArray *rule_set_keyframes(const RuleSet *rules, const char *name);
