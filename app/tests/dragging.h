/* Drops files on the window as a file manager does, by X11's drag-and-drop protocol. */
#pragma once

/* `paths` are absolute, and end in NULL. Returns once the window has taken them. */
void desktop_drop(const char *const *paths);
/* Likewise, as an editor drops its selection. A large one goes in pieces. */
void desktop_drop_text(const char *text);
