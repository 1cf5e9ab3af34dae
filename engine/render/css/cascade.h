/* Computes elements' styles during one pass over the document. */
#pragma once

#include "engine/render/css/sheet.h"

typedef struct Cascade Cascade;

/* Borrows both. */
Cascade *cascade_new(const RuleSet *rules, CssWarnings *warnings);
void cascade_free(Cascade *cascade);

/* The caller owns a reference. Elements with the same parent style and rules share one Style.
   `parent` is NULL for the root. `units.em` is not used. */
Style *cascade_style(Cascade *cascade, const DomNode *element, Style *parent, Units units);

/* The same for a pseudo-element of an element whose style is `parent`. NULL for a ::before or
   ::after with no `content`, which costs nothing on a page that has none. */
Style *cascade_pseudo_style(Cascade *cascade, const DomNode *element, Pseudo pseudo, Style *parent);

/* A finished copy of `base` with Declarations, such as a keyframe's, laid over it. `parent` is for
   `inherit`. Marks in `declared` the properties that they set. The last three may be NULL. */
Style *cascade_overlay(const Style *base, const GArray *declarations, const Style *parent,
                       CssWarnings *warnings, bool declared[PROP_COUNT]);

/* dir="auto": its style then depends on the text inside it. */
bool cascade_direction_is_automatic(const DomNode *element);
