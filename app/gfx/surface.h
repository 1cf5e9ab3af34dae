/* An SDL window with a GL context and a renderer, on a display or on none. Use it from the thread
   that opened it, and open one at a time. */
#pragma once

#include "app/gfx/renderer.h"
#include "app/gfx/swap.h"

#include <SDL.h>

typedef struct {
    SDL_Window *window;
    SDL_GLContext context;
    Renderer *renderer;
} Surface;

/* A resizable window. Fails, saying so, where there is no display. */
Surface *surface_open_window(const char *title, int width, int height, GError **error);
/* Needs no display. Draw lists of any size, then use renderer_read. */
Surface *surface_open_offscreen(GError **error);
void surface_close(Surface *surface); /* Accepts NULL. */

/* Asks that swaps wait for the display, if the window is on one, and returns what is said of it. */
DisplayClaim surface_ask_for_vsync(Surface *surface);
/* Sets the GPU to work on a picture, so that little is left for the swap. */
void surface_draw(Surface *surface, DrawList *list);
/* Puts the picture on the screen. It may take a second, if nobody can see the window. */
Swap surface_swap(Surface *surface);

/* For a window without GL. Starts SDL's video, which the caller quits, unless nobody could see it.
 */
bool surface_connect_to_display(GError **error);
