/* A film's captions as a WebVTT file. */
#pragma once

#include "app/export/film.h"

/* Replaces `path` only once the whole file has been written. */
bool subtitles_save(const Film *film, const char *path, GError **error);
