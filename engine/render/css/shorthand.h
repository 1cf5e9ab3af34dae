/* Turns any supported property, with its value, into longhands. */
#pragma once

#include "engine/render/css/style.h"
#include "engine/render/css/syntax.h"

/* The names of the longhands that a property sets, with spaces between them; NULL for a longhand
   and for what is not supported. */
const char *shorthand_longhands(const char *name);
size_t shorthand_count(void);
const char *shorthand_name(size_t index);
/* The shortest value of a property whose longhands have these texts, which the caller frees. */
char *shorthand_join(const char *name, char *const texts[], int count);

bool css_supports_property(const char *name);
/* In lower case, and without a -webkit- that changes nothing. The caller frees it. */
char *css_standard_name(const char *name);

enum { MAX_LONGHANDS = 12 };

typedef struct {
    int count;
    struct {
        Property property; /* in left-to-right text */
        Property mirrored; /* in right-to-left text */
        CssTokens *value;
    } parts[MAX_LONGHANDS];
} Expansion;

/* With no values. False if the property is not supported. */
bool css_list_longhands(const char *name, Expansion *expansion);
/* False, with an empty expansion, if the property or the value is not supported. */
bool css_expand(const char *name, CssSpan value, Expansion *expansion);
void expansion_clear(Expansion *expansion);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Expansion, expansion_clear)
