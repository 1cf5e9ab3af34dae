/* Turns draw lists into pixels with OpenGL 3.3. It keeps the picture in a framebuffer of its own
   and redraws only what changed. Every call needs the GL context in which it was made. */
#pragma once

#include "app/gfx/draw.h"

typedef struct Renderer Renderer;

Renderer *renderer_new(GError **error);
void renderer_free(Renderer *renderer); /* Accepts NULL. */

/* Give it the same list each time, since it mirrors that list's glyphs. Returns whether the
   picture changed. */
bool renderer_draw(Renderer *renderer, DrawList *list);
/* Copies the picture to the window's back buffer. */
void renderer_present(Renderer *renderer);
/* Copies it to width * height pixels, top row first, each 0xAARRGGBB: Cairo's RGB24, and "bgr0" to
   ffmpeg on a little-endian machine. */
void renderer_read(Renderer *renderer, uint32_t *pixels);
/* The same for only what the latest renderer_draw changed. It adds those Pixels to `changes`. */
void renderer_read_changes(Renderer *renderer, uint32_t *pixels, GArray *changes);
