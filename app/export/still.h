/* One picture as a PNG. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    int width, height;
    const uint32_t *pixels; /* as renderer_read gives them */
} Still;

/* Replaces `path` only once the whole file has been written. Any thread may call it. */
bool still_save(const Still *still, const char *path, GError **error);
