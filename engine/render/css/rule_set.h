/* The inside of a RuleSet: sheet.c reads sheets into it, and rule_set.c files and finds rules. */
#pragma once

#include "engine/render/css/sheet.h"

/* Rules by the kind of their SelectorKey: its name, or "" -> Rules. */
typedef struct {
    GHashTable *by_kind[SELECTOR_KEY_ID + 1]; /* each NULL while it is empty */
} RuleIndex;

struct RuleSet {
    RuleIndex indexes[PSEUDO_OTHER];
    RuleIndex generating[PSEUDO_OTHER]; /* again, those for pseudo-elements that set `content` */
    GHashTable *keyframes;              /* name -> KeyframeRules */
    GPtrArray *layers;                  /* their names, weakest first */
    uint32_t count;
    unsigned uses;
    float width, height;
    CssWarnings *warnings;
};

/* Takes over the selector. */
void rule_set_file(RuleSet *rules, SelectorList *selector, Pseudo pseudo, GArray *declarations,
                   unsigned layer);
void rule_set_read(RuleSet *rules, const char *text, uint32_t line, unsigned layer);
