/* Easings as scripts give and get them. */
#pragma once

#include "engine/base/easing.h"

#include <glib.h>

bool easing_parse(const char *text, Easing *easing);
void easing_append(GString *out, const Easing *easing);
