/* Cuts a style sheet or a block into its declarations and rules. */
#pragma once

#include "engine/dom/css_tokens.h"

typedef struct {
    enum { ENTRY_DECLARATION, ENTRY_RULE, ENTRY_AT_RULE, ENTRY_JUNK } kind;
    const CssToken *first; /* the name of a declaration or an at-rule */
    CssSpan value;         /* of a declaration; a rule's prelude; all of the junk */
    CssSpan block;
    bool has_block, important;
} CssEntry;

/* False at the end. At the top of a sheet there are only rules, and a semicolon ends none. */
bool css_take_entry(CssSpan *span, bool is_top, CssEntry *entry);
/* No broken string, stray bracket, semicolon or "!". */
bool css_is_whole_value(CssSpan value);

static inline bool css_is_custom_property(const char *name) {
    return name[0] == '-' && name[1] == '-';
}

/* Such as -moz-appearance. */
static inline bool css_is_prefixed(const char *name) {
    return name[0] == '-' && name[1] != '-';
}

/* Finds the lines of tokens that come in order. */
typedef struct {
    const char *position;
    uint32_t line; /* 0, for ever, if it is not known */
} LineCounter;

uint32_t css_line_of(LineCounter *lines, const CssToken *token);
