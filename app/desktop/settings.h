/* What the window remembers, in $XDG_CONFIG_HOME/loopscope/settings.ini. */
#pragma once

#include "app/scene/arrangement.h"

#include <glib.h>
#include <stdbool.h>

typedef struct {
    int width, height; /* of the window, when it is not full screen */
    double scale;      /* of the interface, as Ctrl +/- sets it */
    bool light_theme;
    bool show_notes;         /* a lesson's text on what to look for */
    Arrangement arrangement; /* of which only the dividers are remembered */
    const char *language;    /* its code, if one was chosen in the window; never freed */
} Settings;

#define SETTINGS_DEFAULT ((Settings){.width = 1280, .height = 720, .scale = 1, .show_notes = true})

/* Whatever is missing or makes no sense takes its default. */
Settings settings_load(void);
/* Replaces the file in one step. */
bool settings_save(const Settings *settings, GError **error);
