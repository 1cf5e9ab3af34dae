/* Clicks, typing, keys and scrolls, from a user's words to an array of ScriptedInput. */
#pragma once

#include "engine/host/options.h"

#include <glib.h>

#define KEY_PERIOD (80 * MILLISECOND)

typedef bool InputAdder(GArray *script, const char *words, Nanos time, GError **error);

/* Has `add` append its input, and keeps the script in time order. */
bool input_script_add(GArray *script, InputAdder *add, const char *words, Nanos time,
                      GError **error);

/* Fails if the selector is empty or too long. */
bool clicks_add(GArray *script, const char *selector, Nanos time, GError **error);
/* Any UTF-8, as on a US keyboard. A line break is Enter, and a tab Tab. */
bool typing_add(GArray *script, const char *text, Nanos time, GError **error);
/* "Enter", "a", "Shift+Tab". */
bool keys_add(GArray *script, const char *name, Nanos time, GError **error);
/* "400" or "-400". */
bool scrolls_add(GArray *script, const char *pixels, Nanos time, GError **error);

bool input_script_has_keys_or_scrolls(const GArray *script);
