/* One picture of a film: a scene, perhaps under a spotlight, or else a title card. */
#pragma once

#include "app/views/panels/ui.h"

/* Dims all but a line of code, or all but a panel of each page. Zero dims nothing. */
typedef struct {
    PanelKind panel;
    uint32_t line; /* of the main file of `pane` */
    int pane;
} Spotlight;

typedef struct {
    Scene scene; /* a title card takes only its size and its theme from it */
    Spotlight spotlight;
    const char *title, *subtitle; /* borrowed; a title makes it a card */
} Shot;

/* Replaces the ui's draw list, as scene_draw does. It may scroll the shot's code. */
void shot_draw(Ui *ui, Shot *shot);
