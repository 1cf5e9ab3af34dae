/* What SDL2 leaves out on X11, which it also uses on Wayland desktops. The events are those of
   SDL_SYSWMEVENT; with any other event or video driver these find nothing. */
#pragma once

#include <SDL.h>
#include <glib.h>
#include <stdbool.h>

bool x11_is_in_use(void);

/* A key under the layout that is in use. Characters that are not printable ASCII are 0. */
typedef struct {
    bool is_known;
    char alone;        /* what it types by itself */
    char typed;        /* and with the Shift and AltGr that are held, whether or not Ctrl is */
    int latin_letters; /* how many keys of the layout type one */
} LayoutKey;

/* Of a key that was pressed. SDL's own event for it comes next. That has only `alone`, and goes on
   with the old layout after the user has switched to another. */
LayoutKey x11_pressed_key(const SDL_Event *event);

/* Whether dropped text has just arrived. SDL goes on to report its lines, less the blank ones. */
bool x11_is_text_drop(const SDL_Event *event);

/* These two also take large texts, which come in pieces, and which SDL takes for none. They keep
   one byte more than `limit` at most. NULL, with an error, if the other program stops sending. */
GString *x11_receive_drop(const SDL_Event *event, size_t limit, GError **error);
GString *x11_receive_clipboard(SDL_Window *window, size_t limit, GError **error);
