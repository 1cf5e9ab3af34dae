/* The one line that stands for all of a page's warnings about CSS. */
#pragma once

#include "engine/record/record.h"

enum { IGNORED_CSS_NAMED = 24 };

typedef struct {
    const char *text; /* as the page has it */
    uint32_t line;    /* or 0 */
} IgnoredCss;

static inline bool record_is_ignored_css(const Record *record) {
    return record->type == RECORD_PROBLEM && record->flags & PROBLEM_IGNORED_CSS;
}

/* `named` has the first IGNORED_CSS_NAMED of them. The caller frees the result. */
char *ignored_css_text(const IgnoredCss *named, size_t count);
