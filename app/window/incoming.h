/* What other programs hand to the window: the clipboard, and drops. */
#pragma once

#include "app/window/window.h"

/* The clipboard as source text, which the caller frees. NULL, with a message shown, if it is not
   text, is too large or cannot be had. */
char *read_clipboard(Window *window);

/* One drop comes as several events. It starts zeroed. */
typedef struct {
    GPtrArray *files; /* of paths; NULL if there are none */
    char *text;       /* as source text; or NULL */

    GString *lines;       /* so far */
    bool gets_whole_text; /* so SDL's lines are of no use */
} Drop;

/* Returns true when the drop is whole. Use its files or its text then, and clear it. */
bool drop_follow(Drop *drop, Window *window, const SDL_Event *event);
void drop_clear(Drop *drop);
