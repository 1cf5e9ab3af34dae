#include "app/window/parts.h"

#include "app/export/places.h"

static void publish(Window *window, G_GNUC_UNUSED void *state) {
    int x = 0, y = 0;
    SDL_GetWindowPosition(window->surface->window, &x, &y);
    places_publish("window", window->ui, &window->scene, (Point){(float)x, (float)y});
}

const WindowPart places_part = {.shown = publish};
