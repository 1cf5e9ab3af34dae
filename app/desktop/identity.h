/* How a desktop matches the window with its launcher. */
#pragma once

#include <SDL.h>

/* Sets X11's WM_CLASS and Wayland's app id to the name of the .desktop file, through which Wayland
   finds the icon. Call it before SDL's video starts, and before any other thread does. */
void identity_announce(void);
/* X11 takes the icon from the window itself. */
void identity_set_icon(SDL_Window *window);
