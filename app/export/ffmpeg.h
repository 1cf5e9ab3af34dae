/* One run of the ffmpeg program, which is fed on its standard input. It sees only descriptors, so
   no file's name can be taken for an option or a protocol. */
#pragma once

#include "engine/base/nanos.h"

#include <glib.h>
#include <stdbool.h>

#define FFMPEG_OUTPUT "/dev/fd/3"
#define FFMPEG_SECOND_INPUT "/dev/fd/4"

typedef struct Ffmpeg Ffmpeg;

typedef enum { PROGRESS_GOING, PROGRESS_DONE, PROGRESS_FAILED } Progress;

typedef struct {
    const char *arguments; /* divided by single spaces */
    int output, second_input;
    bool yields; /* gives way to pages that are running */
} FfmpegOptions;

/* Fails with advice on how to get it. */
bool ffmpeg_is_installed(GError **error);

Ffmpeg *ffmpeg_start(const FfmpegOptions *options, GError **error);
/* Kills it if it still runs. Accepts NULL. */
void ffmpeg_free(Ffmpeg *ffmpeg);

/* Both return PROGRESS_GOING when monotonic_time reaches `deadline`, and may then be called again.
 */

/* Sends the bytes from `*sent` on, and counts them there. */
Progress ffmpeg_send(Ffmpeg *ffmpeg, const void *bytes, size_t size, size_t *sent, Nanos deadline,
                     GError **error);
/* Ends its input, and waits for it to exit. */
Progress ffmpeg_finish(Ffmpeg *ffmpeg, Nanos deadline, GError **error);
