/* The files that a command line would write. */
#pragma once

#include "app/page/options.h"

/* Where the trace of this page goes: FILE.json, FILE-2.json and so on. The caller frees it. */
char *outputs_trace_path(const Options *options, size_t index);

/* Whether both names lead to one file that exists. */
bool is_same_file(const char *left, const char *right);

/* Fails if one of them cannot be written, or would take the place of something that a run cannot
   give back. It is asked before the run, so that a long one is not wasted. */
bool outputs_check(const Options *options, GError **error);
