/* What a picture of the app is drawn with, and the places in it that answer the user. */
#pragma once

#include "app/gfx/draw.h"
#include "app/scene/scene.h"
#include "app/views/panels/code_grid.h"
#include "app/views/panels/theme.h"

/* A place in the picture that answers the user. */
typedef struct {
    Rect rect; /* in logical units */
    Action action;
    bool focusable;
    /* Of an area that scrolls: how far it has, and how far it can. Of a page, `at` is its zoom. */
    float at, limit;
    Rect whole; /* before it was clipped */
} Hit;

/* A place that no action names, but that the window or a test must find. */
typedef enum {
    LANDMARK_CARET, /* where typed text goes; of several, the last counts */
    LANDMARK_COMPOSING,
    LANDMARK_TOOLBAR,
    LANDMARK_TOAST,
    LANDMARK_CAPTIONS,
    LANDMARK_SENTENCE,
    LANDMARK_TRAY,      /* index: a TrayKind */
    LANDMARK_CODE_CELL, /* index, as for those below: the pane. The first character in view */
    LANDMARK_NOTICE,
    LANDMARK_WAITING,
} LandmarkKind;

typedef struct {
    LandmarkKind kind;
    int index;
    Rect rect; /* in logical units */
} Landmark;

/* Keep one for many frames. What it remembers saves time, and never changes a picture. */
typedef struct {
    DrawList *out;
    GArray *hits;      /* of Hit, back to front */
    GArray *landmarks; /* of Landmark, likewise */
    CodeGrid code_grids[MAX_PANES];

    /* During scene_draw, for the views. */
    const Scene *scene;
    const Theme *theme;
    Moment moments[MAX_PANES]; /* at each pane's cursor */
    bool covered;              /* an overlay lies over what is being drawn */

    GStringChunk *strings;
    GPtrArray *listings;
    Outline *outline;
} Ui;

Ui *ui_new(void);
void ui_free(Ui *ui); /* Accepts NULL. */

/* Of the last picture: the topmost hit at a point, and the hit with this action. NULL if none. */
const Hit *ui_hit_at(const Ui *ui, Point point);
const Hit *ui_find_hit(const Ui *ui, Action action);
/* Likewise. Empty if there is none. */
Rect ui_find_landmark(const Ui *ui, LandmarkKind kind, int index);

/* The steps of a trace, up to date. They last until it is asked for those of another trace, or
   draws a scene in another mode. */
const Outline *ui_outline(Ui *ui, Trace *trace);

/* For views. */

/* Empties the ui for a picture of `scene`. */
void ui_begin(Ui *ui, const Scene *scene);
/* Adds the visible part of the hit. Returns whether the pointer is over it. */
bool ui_add_hit(Ui *ui, Hit hit);
/* Adds the visible part of `rect`, if it has one. */
void ui_add_landmark(Ui *ui, LandmarkKind kind, int index, Rect rect);
/* A string that lasts until the next picture. */
const char *ui_format(Ui *ui, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* A file of the trace, ready to draw. NULL if the trace has no such file. */
Listing *ui_listing(Ui *ui, Trace *trace, uint32_t file);
