/* Turns scenes into pixels with the window's views and shaders. Every call needs the GL context in
   which the camera was made. */
#pragma once

#include "app/scene/scene.h"

typedef struct Camera Camera;

Camera *camera_new(int width, int height, GError **error);
void camera_free(Camera *camera); /* Accepts NULL. */

/* Draws the scene at the camera's size. Returns whether it differs from the shot before. */
bool camera_shoot(Camera *camera, Scene scene);
/* The latest shot, as renderer_read gives it. */
const uint32_t *camera_pixels(const Camera *camera);
