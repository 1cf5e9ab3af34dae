/* The engine's JavaScript and CSS and the app's shaders and player, built into the program. */
#pragma once

/* `path` is relative to the project's root, such as "shaders/shape.frag". NULL if there is none. */
const char *embedded_file(const char *path);
