/* A parsed selector: what selector_parse.c makes and selector_match.c reads. */
#pragma once

#include "engine/dom/selector.h"

typedef enum {
    PART_ANY,
    PART_TAG,
    PART_ID,
    PART_CLASS,
    PART_ATTRIBUTE,
    PART_STATE, /* `a` is a DomState */
    PART_NOT_STATE,
    PART_DISABLED,
    PART_ENABLED,
    PART_LINK,
    PART_PLACEHOLDER_SHOWN,
    PART_ROOT,
    PART_SCOPE,
    PART_EMPTY,
    PART_NTH,
    PART_ONLY,
    PART_IS,
    PART_WHERE,
    PART_NOT,
    PART_HAS,
    PART_ANCHOR, /* starts each selector in a :has, for the element that it is tried on */
    PART_NEVER,
    /* Combinators. */
    PART_DESCENDANT,
    PART_CHILD,
    PART_NEXT_SIBLING,
    PART_LATER_SIBLING,
} PartKind;

typedef struct {
    PartKind kind;
    char *name;
    char *value;    /* of an attribute */
    char operation; /* of an attribute: '\0', '=', or what stands before the '=' */
    bool ignore_case, from_end, of_type;
    int a, b; /* an+b */
    SelectorList *list;
} Part;

/* One complex selector, from left to right. */
typedef struct {
    GArray *parts;
    int32_t specificity;
} Selector;

struct SelectorList {
    GArray *selectors;
    unsigned uses;
};

/* Zeroes are an empty one. */
struct SelectorMemo {
    GHashTable *parts; /* Part -> (element -> its answer, plus 1) */
};

/* `memo` may be NULL, and holds for one `scope` only. */
bool selector_matches_with(const SelectorList *list, const DomNode *element, const DomNode *scope,
                           SelectorMemo *memo);
void selector_memo_clear(SelectorMemo *memo);
