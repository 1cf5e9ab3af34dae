/* Blocks of "name: value". */
#pragma once

#include "engine/render/css/style.h"
#include "engine/render/css/syntax.h"
#include "engine/render/css/warnings.h"

typedef struct {
    /* NULL for a longhand that is ready. Otherwise a custom property, or any property whose value
       has var() in it, and so can be expanded only for an element. */
    char *name;
    CssTokens *value;
    Property property, mirrored;
    uint32_t line;
    bool important;
} Declaration;

/* An array of Declarations, which owns their parts. */
GArray *declarations_new(void);
/* Adds the longhands of one property, named as in CSS. False if it is not supported. */
bool declarations_add(GArray *declarations, const char *name, CssSpan value, bool important,
                      uint32_t line);
/* Adds a declaration, or warns about it, or about whatever else the entry is. */
void declarations_add_entry(GArray *declarations, const CssEntry *entry, uint32_t line,
                            CssWarnings *warnings);
/* The supported Declarations of a `style` attribute. `warnings` may be NULL. */
GArray *declarations_parse(const char *text, uint32_t line, CssWarnings *warnings);
