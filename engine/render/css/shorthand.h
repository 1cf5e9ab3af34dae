/* Turns any supported property, with its value, into longhands. */
#pragma once

#include "engine/render/css/style.h"

/* The names of the longhands that a property sets, with spaces between them; NULL for a longhand
   and for what is not supported. */
const char *shorthand_longhands(const char *name);
size_t shorthand_count(void);
const char *shorthand_name(size_t index);
/* The shortest value of a property whose longhands have these texts, which the caller frees. */
char *shorthand_join(const char *name, char *const texts[], int count);

bool css_supports_property(const char *name);

enum { MAX_LONGHANDS = 12 };

typedef struct {
    int count;
    bool has_gradient;
    struct {
        Property property; /* in left-to-right text */
        Property mirrored; /* in right-to-left text */
        char *text;        /* in lower case */
    } parts[MAX_LONGHANDS];
} Expansion;

/* False, with an empty expansion, if the property or the value is not supported. */
bool css_expand(const char *name, const char *value, Expansion *expansion);
void expansion_clear(Expansion *expansion);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Expansion, expansion_clear)
