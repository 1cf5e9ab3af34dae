/* Says once what is not supported, however often a page uses it. */
#pragma once

#include <glib.h>
#include <stdint.h>

typedef struct {
    void (*warn)(void *context, const char *message, uint32_t line);
    void *context;
    GHashTable *said; /* a set of strings */
} CssWarnings;

/* `kind` is such as "at-rule"; `detail` may be NULL. */
void css_warn(CssWarnings *warnings, uint32_t line, const char *kind, const char *name,
              const char *detail);
/* About the property if that is not supported, otherwise about its value. */
void css_warn_declaration(CssWarnings *warnings, uint32_t line, const char *name,
                          const char *value);
void css_warn_gradient(CssWarnings *warnings, uint32_t line);
