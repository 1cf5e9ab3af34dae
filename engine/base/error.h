/* Errors are GErrors whose message names the thing, the cause and, if there is one, the remedy. */
#pragma once

#include <glib.h>

#define LOOPSCOPE_ERROR g_quark_from_static_string("loopscope")
#define error_set(error, ...) g_set_error(error, LOOPSCOPE_ERROR, 0, __VA_ARGS__)
