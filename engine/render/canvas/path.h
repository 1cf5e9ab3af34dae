/* Hands Cairo a path that js/canvas/path.js has built. */
#pragma once

#include <cairo.h>
#include <stddef.h>

/* Cairo's arithmetic overflows on lines that reach much further. */
#define FARTHEST 1e5

/* A path is doubles, unaligned: each of these, and then its points. */
typedef enum { PATH_MOVE, PATH_LINE, PATH_CURVE, PATH_CLOSE } PathVerb;

/* Each point goes through `matrix`, if there is one. That of `cr` must be the identity. */
void path_append(cairo_t *cr, const char *path, size_t size, const cairo_matrix_t *matrix);
