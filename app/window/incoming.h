/* What is handed to the window: the clipboard, typed lines and drops. */
#pragma once

#include "app/window/window.h"

/* The clipboard as source text, which the caller frees. NULL, with a message shown, if it is not
   text, is too large or cannot be had. */
char *read_clipboard(Window *window);

/* Whether the event types, pastes or deletes in a field of one line. */
bool field_takes(const Window *window, const SDL_Event *event);
/* Does that at the end of `text`, and says so if it is cut. */
void field_edit(Window *window, const SDL_Event *event, char *text, size_t size);
/* Appends as many whole characters as fit, and returns whether all did. */
bool field_append(char *text, size_t size, const char *more);

/* For a sheet that is typed into: whether the event presses Enter, and whether it is a key that
   must not reach the window behind. */
bool is_enter(const Window *window, const SDL_Event *event);
bool sheet_withholds(const Window *window, const SDL_Event *event);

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
