#pragma once

#include "app/page/options.h"

/* Refuses the options and targets that cannot go with Chromium, or cannot do without it. `given`
   lists the command line's OptionRows. */
bool chromium_options_check(const Options *options, const GPtrArray *given, GError **error);
