/* A video or a still, decoded by ffmpeg. */
#pragma once

#include "app/tests/places.h"
#include "app/tests/program.h"

typedef struct {
    int width, height;
    size_t count;
    char *facts; /* ffprobe's "key=value" lines */
    GMappedFile *pixels;
} Footage;

/* Fails the test unless the whole file decodes without complaint. */
Footage *footage_decode(const char *path);
void footage_free(Footage *footage);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Footage, footage_free)

/* Has loopscope record into this scratch file, and decodes it. */
#define record(name, ...) footage_record(name, ARGS("record", "-o", name, __VA_ARGS__))
Footage *footage_record(const char *name, const char *const *args);

/* Colours are 0xRRGGBB. Two are alike if no channel differs by more than `tolerance`. */
uint32_t footage_pixel(const Footage *footage, size_t frame, int x, int y);
bool colors_are_alike(uint32_t a, uint32_t b, int tolerance);
int footage_count_color(const Footage *footage, size_t frame, Region region, uint32_t color,
                        int tolerance);
/* How many pixels differ by more than compression explains. */
int footage_difference(const Footage *a, size_t frame_a, const Footage *b, size_t frame_b,
                       Region region);

static inline Region footage_whole(const Footage *footage) {
    return (Region){0, 0, footage->width, footage->height};
}

/* An environment entry that puts a shell script first on PATH as "ffmpeg". The script finds the
   real one in $real, and is not asked for the trial of an encoder. */
const char *path_with_ffmpeg_script(const char *script);
/* Likewise, an ffmpeg that was built without these encoders: "libx264|mpeg4". */
const char *path_with_ffmpeg_lacking(const char *encoders);
