/* The one place where a user's bytes become source text. */
#pragma once

#include <glib.h>
#include <stdio.h>

#define SOURCE_MAX_BYTES ((size_t)16 << 20)

/* Returns UTF-8 without a byte order mark and with \n for line ends, which the caller frees.
   Errors begin with `name`. */
char *source_text_from_bytes(const char *name, const char *bytes, size_t size, GError **error);
char *source_text_from_stream(FILE *stream, const char *name, GError **error);
char *source_text_read(const char *path, const char *name, GError **error);

/* Counts from 1. */
unsigned source_line_of(const char *text, const char *position);
