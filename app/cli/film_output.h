/* Writes what `record` has filmed: a video with its sound and its captions, or a still. */
#pragma once

#include "app/export/film.h"
#include "app/export/format.h"

typedef struct {
    const char *name, *vtt_name; /* the second may be NULL */
    const Format *format;
    const Encoder *encoder;
    Narration *narration; /* the caller frees it */
} FilmOutput;

/* These two come before the runs, so that a long one is not wasted. */
bool film_output_find_encoder(FilmOutput *output, GError **error);
bool film_output_add_sound(FilmOutput *output, const char *path, GError **error);

/* Fails after Ctrl+C. */
bool film_output_is_wanted(const FilmOutput *output, GError **error);
bool film_output_write_still(const FilmOutput *output, FilmFrame frame, GError **error);
bool film_output_write_video(const FilmOutput *output, Film film, GError **error);
