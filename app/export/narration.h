/* A sound file to lay under a video. */
#pragma once

#include "engine/base/nanos.h"

#include <glib.h>

typedef struct {
    int file;
    Nanos length;
} Narration;

/* Has ffmpeg decode all of it, so that a file with no sound is refused before a film is made. */
Narration *narration_open(const char *path, GError **error);
void narration_free(Narration *narration); /* Accepts NULL. */
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Narration, narration_free)

/* What ffmpeg needs to take its second input as the sound, cut or padded with silence to this
   length. The caller frees it. */
char *narration_arguments(Nanos length);
