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

/* dir="auto": its style then depends on the text inside it. */
bool cascade_direction_is_automatic(const DomNode *element);
