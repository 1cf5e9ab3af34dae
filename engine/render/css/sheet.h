/* The rules of all of a document's style sheets, filed so that an element meets few of them. */
#pragma once

#include "engine/dom/selector.h"
#include "engine/render/css/style.h"
#include "engine/render/css/warnings.h"

typedef struct {
    /* NULL for a longhand that is ready. Otherwise a custom property, or any property whose text
       has var() in it, and so can be expanded only for an element. */
    char *name;
    char *text;
    Property property, mirrored;
    uint32_t line;
    bool important;
} Declaration;

/* The supported Declarations of a `style` attribute. The array owns their strings. */
GArray *declarations_parse(const char *text, uint32_t line, CssWarnings *warnings);

typedef struct {
    const GArray *declarations;
    uint64_t rank; /* by origin, specificity and order: the higher wins */
} RuleMatch;

typedef struct RuleSet RuleSet;

/* Starts with the user agent's rules. Media queries are answered for this viewport. */
RuleSet *rule_set_new(float width, float height, CssWarnings *warnings);
/* Accepts NULL. */
void rule_set_free(RuleSet *rules);
/* `line` is that of the text's start, or 0. `media` is the element's attribute, or NULL. */
void rule_set_add_sheet(RuleSet *rules, const char *text, uint32_t line, const char *media);

/* The SelectorUses of all its selectors. */
unsigned rule_set_uses(const RuleSet *rules);
/* Replaces `matches` with the element's RuleMatches, weakest first. */
void rule_set_match(const RuleSet *rules, const DomNode *element, SelectorMemo *memo,
                    GArray *matches);
