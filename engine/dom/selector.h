/* CSS selectors, for querySelector and style sheets alike. */
#pragma once

#include "engine/dom/css_tokens.h"
#include "engine/dom/node.h"

/* Selectors with commas between them. */
typedef struct SelectorList SelectorList;

/* NULL, with an error that names the part, if it is invalid or not supported. Pseudo-elements
   parse, and match no element. */
SelectorList *selector_parse(const char *text, GError **error);
typedef enum { PSEUDO_NONE, PSEUDO_BEFORE, PSEUDO_AFTER, PSEUDO_OTHER } Pseudo;
/* One selector of a style rule, or NULL. With a pseudo-element, it matches that one's element. */
SelectorList *selector_parse_rule(CssSpan selector, Pseudo *pseudo);
/* Accepts NULL. */
void selector_free(SelectorList *list);

/* `scope` is what :scope means; NULL for the root element. */
bool selector_matches(const SelectorList *list, const DomNode *element, const DomNode *scope);

/* Whether it matches :empty. */
bool selector_is_empty(const DomNode *element);

/* Keeps answers that take a walk over siblings or descendants, so that styling a long list is not
   quadratic. It holds only while neither the document nor the lists change. */
typedef struct SelectorMemo SelectorMemo;
SelectorMemo *selector_memo_new(void);
void selector_memo_free(SelectorMemo *memo);

/* The highest specificity among those that match, as ids << 20 | classes << 10 | types; or -1.
   `memo` may be NULL. */
int32_t selector_match_specificity(const SelectorList *list, const DomNode *element,
                                   SelectorMemo *memo);
/* The first match inside `root` that follows `after`, which is `root` to begin with; or NULL. */
DomNode *selector_next(const SelectorList *list, const DomNode *root, const DomNode *after);
/* Adds every match inside `root` to `found`, in tree order. */
void selector_find_all(const SelectorList *list, const DomNode *root, GPtrArray *found);

/* For indexing rules: something that an element must have to match selector number `index`. */
typedef struct {
    enum { SELECTOR_KEY_NONE, SELECTOR_KEY_TAG, SELECTOR_KEY_CLASS, SELECTOR_KEY_ID } kind;
    const char *name; /* lasts as long as the list */
} SelectorKey;
size_t selector_count(const SelectorList *list);
SelectorKey selector_key(const SelectorList *list, size_t index);

/* What a list contains, so that a style sheet knows how far a change reaches. */
typedef enum {
    SELECTOR_USES_HAS = 1 << 0,
    SELECTOR_USES_POINTER = 1 << 1,          /* :hover, :active */
    SELECTOR_USES_PREVIOUS_SIBLING = 1 << 2, /* + */
    SELECTOR_USES_EARLIER_SIBLINGS = 1 << 3, /* ~, or more than one + */
    SELECTOR_USES_PLACE = 1 << 4,            /* counting from the start, :last-child, :empty */
    SELECTOR_USES_PLACE_FROM_END = 1 << 5,   /* :nth-last-child, :last-of-type and the like */
    SELECTOR_USES_SIBLINGS = SELECTOR_USES_PREVIOUS_SIBLING | SELECTOR_USES_EARLIER_SIBLINGS |
                             SELECTOR_USES_PLACE | SELECTOR_USES_PLACE_FROM_END,
} SelectorUses;
unsigned selector_uses(const SelectorList *list);

/* A short selector that a person can read, such as "#label" or "ul > li:nth-child(2)", whose first
   match is this element, or a text node's parent. The caller frees it. */
char *selector_describe(const DomNode *node);
