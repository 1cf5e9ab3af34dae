/* What the keys and the mouse do in a code panel. */
#pragma once

#include "app/window/editors.h"

typedef struct {
    bool ignores_text; /* the key that is down was a command, or was not meant for the editor */
    bool follows_caret;
    int clicks; /* 1 to 3 while the mouse selects by characters, words or lines; else 0 */
    Selection first_picked;
} Typing;

/* Gives the caret to a pane, on a line that is in view. */
void typing_begin(Typing *typing, Editors *editors, Window *window, int pane);
/* Returns whether the editor took the event. */
bool typing_handle(Typing *typing, Editors *editors, Window *window, const SDL_Event *event);
/* Scrolls to the caret if it has moved, and to the first error of a run. */
void typing_scroll(Typing *typing, Editors *editors, Window *window);
