/* How values are written when a script reads them back. */
#pragma once

#include "engine/dom/css_tokens.h"

/* As "%g" writes it. */
void css_append_number(GString *out, double number);
/* A specified value, as Chromium gives it. False, with nothing appended, for one that stays just as
   it was written. */
bool css_append_specified(GString *out, const char *name, CssSpan value);
