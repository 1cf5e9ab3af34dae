/* A process that stands between the app and the browser, and clears up however the app ends. */
#pragma once

#include <glib.h>

#define KEEPER_ARGUMENT "--keep-browser"

/* Chromium reads the DevTools protocol from the first, and writes it to the second. */
enum { BROWSER_FD_IN = 3, BROWSER_FD_OUT };

/* Runs `command`. Once stdin closes, it kills all that has come of that and removes `folder`. */
G_GNUC_NORETURN void keeper_main(const char *folder, char **command);

void folder_remove(const char *folder);
