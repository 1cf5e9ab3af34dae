/* The kinds of file that can be recorded. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    const char *name;    /* ffmpeg's */
    const char *options; /* for ffmpeg's output */
    const char *outcome; /* what the user gets, if it is not the first choice */
} Encoder;

typedef struct {
    const char *extension;
    const Encoder *encoders; /* best first, up to one with no name; NULL for a still */
    int max_fps;             /* 0 if it has no limit of its own */
    bool is_yuv;             /* 4:2:0, which every player shows; it needs even sides */
    bool has_palette;        /* which is ffmpeg's second input */
} Format;

/* By the extension of `path`, in any case. */
const Format *format_of(const char *path, GError **error);
