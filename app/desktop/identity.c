#include "app/desktop/identity.h"

#include "app/desktop/icon.h"

#define APP_ID "loopscope"
enum { ICON_SIZE = 128 };

void identity_announce(void) {
    SDL_SetHint(SDL_HINT_APP_NAME, APP_ID);
    /* SDL 2 reads these from the environment alone. The last is for sdl2-compat. */
    SDL_setenv("SDL_VIDEO_X11_WMCLASS", APP_ID, 0);
    SDL_setenv("SDL_VIDEO_WAYLAND_WMCLASS", APP_ID, 0);
    SDL_SetHint("SDL_APP_ID", APP_ID);
}

void identity_set_icon(SDL_Window *window) {
    cairo_surface_t *image = icon_image(ICON_SIZE);
    SDL_Surface *icon = image_as_sdl_surface(image);
    SDL_SetWindowIcon(window, icon);
    SDL_FreeSurface(icon);
    cairo_surface_destroy(image);
}
