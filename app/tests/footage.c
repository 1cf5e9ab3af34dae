#include "app/tests/footage.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { CHANNELS = 3, COMPRESSION_NOISE = 48 };

static int number_after(const char *facts, const char *key) {
    assert_contains(facts, key);
    return (int)strtol(strstr(facts, key) + strlen(key), NULL, 10);
}

Footage *footage_decode(const char *path) {
    g_autofree char *input = g_strconcat("file:", path, NULL);
    g_autoptr(Program) probe =
        program_run(.program = "ffprobe",
                    .args = ARGS("-v", "error", "-show_streams", "-show_format", input));
    assert_status(probe, 0);
    const char *raw = scratch_path("decoded.rgb");
    g_autoptr(Program) decode =
        program_run(.program = "ffmpeg",
                    .args = ARGS("-v", "error", "-i", input, "-fps_mode", "passthrough",
                                 "-sws_flags", "accurate_rnd+full_chroma_int", "-pix_fmt", "rgb24",
                                 "-f", "rawvideo", raw));
    assert_status(decode, 0);
    assert_string_equal(decode->err, "");

    Footage *footage = g_new0(Footage, 1);
    footage->facts = g_strdup(probe->out);
    footage->width = number_after(probe->out, "\nwidth=");
    footage->height = number_after(probe->out, "\nheight=");
    footage->pixels = g_mapped_file_new(raw, FALSE, NULL);
    unlink(raw);
    footage->count =
        g_mapped_file_get_length(footage->pixels) / CHANNELS / footage->width / footage->height;
    return footage;
}

Footage *footage_record(const char *name, const char *const *args) {
    g_autoptr(Program) run = program_run(.args = args, .environment = ARGS(places_environment()));
    assert_status(run, 0);
    assert_string_equal(run->out, "");
    return footage_decode(scratch_path(name));
}

void footage_free(Footage *footage) {
    g_mapped_file_unref(footage->pixels);
    g_free(footage->facts);
    g_free(footage);
}

static const uint8_t *row_of(const Footage *footage, size_t frame, int y) {
    assert_in_range(frame, 0, footage->count - 1);
    return (const uint8_t *)g_mapped_file_get_contents(footage->pixels) +
           (frame * footage->height + y) * footage->width * CHANNELS;
}

static uint32_t color_in(const uint8_t *row, int x) {
    const uint8_t *pixel = row + x * CHANNELS;
    return (uint32_t)pixel[0] << 16 | pixel[1] << 8 | pixel[2];
}

uint32_t footage_pixel(const Footage *footage, size_t frame, int x, int y) {
    return color_in(row_of(footage, frame, y), x);
}

bool colors_are_alike(uint32_t a, uint32_t b, int tolerance) {
    for (int shift = 0; shift < 24; shift += 8)
        if (abs((uint8_t)(a >> shift) - (uint8_t)(b >> shift)) > tolerance)
            return false;
    return true;
}

int footage_count_color(const Footage *footage, size_t frame, Region region, uint32_t color,
                        int tolerance) {
    int count = 0;
    for (int y = region.y; y < region.y + region.height; y++) {
        const uint8_t *row = row_of(footage, frame, y);
        for (int x = region.x; x < region.x + region.width; x++)
            count += colors_are_alike(color_in(row, x), color, tolerance);
    }
    return count;
}

int footage_difference(const Footage *a, size_t frame_a, const Footage *b, size_t frame_b,
                       Region region) {
    int count = 0;
    for (int y = region.y; y < region.y + region.height; y++) {
        const uint8_t *row_a = row_of(a, frame_a, y), *row_b = row_of(b, frame_b, y);
        for (int x = region.x; x < region.x + region.width; x++)
            count += !colors_are_alike(color_in(row_a, x), color_in(row_b, x), COMPRESSION_NOISE);
    }
    return count;
}

static const char *path_with_script(const char *script) {
    g_autofree char *real = g_find_program_in_path("ffmpeg");
    g_autofree char *text = g_strdup_printf("#!/bin/sh\nreal='%s'\n%s\n", real, script);
    assert_int_equal(chmod(scratch_write("bin/ffmpeg", text), 0755), 0);
    g_autofree char *entry = g_strdup_printf("PATH=%s:%s", scratch_path("bin"), g_getenv("PATH"));
    return g_intern_string(entry);
}

const char *path_with_ffmpeg_script(const char *script) {
    g_autofree char *whole =
        g_strconcat("case $* in *-frames:v*) exec \"$real\" \"$@\";; esac\n", script, NULL);
    return path_with_script(whole);
}

const char *path_with_ffmpeg_lacking(const char *encoders) {
    g_autofree char *script =
        g_strdup_printf("for word; do case $word in %s)\n"
                        "  echo \"Unknown encoder '$word'\" >&2; exit 1;; esac; done\n"
                        "exec \"$real\" \"$@\"",
                        encoders);
    return path_with_script(script);
}
