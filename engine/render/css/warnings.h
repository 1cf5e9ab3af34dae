/* Says once what is not supported, however often a page uses it. */
#pragma once

#include "engine/dom/css_tokens.h"

typedef struct {
    void (*warn)(void *context, const char *css, uint32_t line);
    void *context;
    GHashTable *said; /* a set of strings */
} CssWarnings;

/* `warnings` may be NULL, here and below. */
void css_warn(CssWarnings *warnings, uint32_t line, const char *css);
/* Says nothing of text with a vendor's prefix in it. */
void css_warn_text(CssWarnings *warnings, uint32_t line, const char *before, CssSpan text);
/* About the property if that is not supported, otherwise about its value. */
void css_warn_declaration(CssWarnings *warnings, uint32_t line, const char *name, CssSpan value);
