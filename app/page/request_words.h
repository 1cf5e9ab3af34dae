/* A request as a user writes one: "/path", or "POST /path body". */
#pragma once

#include "engine/host/options.h"

#include <glib.h>

bool request_from_words(const char *words, InputEvent *event, GError **error);
/* Appends it to an array of ScriptedInput. */
bool requests_add(GArray *inputs, const char *words, Nanos time, GError **error);
size_t requests_among(const ScriptedInput *inputs, size_t count);

static inline bool has_requests(const GArray *inputs) {
    return requests_among((const ScriptedInput *)inputs->data, inputs->len) > 0;
}
