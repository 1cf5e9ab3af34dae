/* Turns scenes into pixels with the window's views and shaders. Every call needs the GL context in
   which the camera was made. */
#pragma once

#include "app/export/film.h"

typedef struct Camera Camera;

Camera *camera_new(int width, int height, GError **error);
void camera_free(Camera *camera); /* Accepts NULL. */

/* Draws the frame at the camera's size. Returns whether it differs from the one before. */
bool camera_shoot(Camera *camera, FilmFrame frame);
/* The latest frame, as renderer_read gives it. */
const uint32_t *camera_pixels(const Camera *camera);
/* Rectangles, as Pixels, outside which it is the same as the frame before. */
const GArray *camera_changes(const Camera *camera);
