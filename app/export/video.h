/* Encodes a Film a little at a time, so that the caller can show progress, or give up. Until
   video_save the file has no name, so nothing is left behind however the app ends. Every call needs
   the GL context in which the video was begun. */
#pragma once

#include "app/export/ffmpeg.h"
#include "app/export/film.h"
#include "app/export/format.h"

typedef struct Video Video;

/* Copies `film`, whose context must outlive the video. `yields` is as in FfmpegOptions. */
Video *video_begin(const Film *film, const Format *format, const Encoder *encoder, bool yields,
                   GError **error);
/* Cancels it if it is not done. Accepts NULL. */
void video_free(Video *video);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Video, video_free)

/* Works for about this long, or until it is done or has failed. */
Progress video_advance(Video *video, Nanos budget, GError **error);
/* From 0 to 1. */
double video_share_done(const Video *video);
/* Once it is done. Replaces `path` only when the whole file has been written. */
bool video_save(const Video *video, const char *path, GError **error);
