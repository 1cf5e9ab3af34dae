/* Turns pictures into BT.709 4:2:0, in the limited range. ffmpeg could, but it would convert every
   pixel of every frame, and few of ours change. */
#pragma once

#include <glib.h>
#include <stdint.h>

typedef struct Yuv Yuv;

/* Both sides must be even. */
Yuv *yuv_new(int width, int height);
void yuv_free(Yuv *yuv); /* Accepts NULL. */

/* Takes pixels and changes as the camera gives them. The three planes, one after the other, last
   until the next call. */
const uint8_t *yuv_convert(Yuv *yuv, const uint32_t *pixels, const GArray *changes, size_t *size);
