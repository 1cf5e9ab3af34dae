/* What a picture of the app is drawn with, and the places in it that answer the user. */
#pragma once

#include "app/gfx/draw.h"
#include "app/scene/scene.h"
#include "app/views/panels/code_grid.h"
#include "app/views/panels/reading.h"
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
    LANDMARK_CARET,       /* where typed text goes; of several, the last counts */
    LANDMARK_FIELD_CARET, /* the same, if that is a text field of a page's */
    LANDMARK_COMPOSING,
    LANDMARK_TOOLBAR,
    LANDMARK_TOAST,
    LANDMARK_CAPTIONS,
    LANDMARK_SENTENCE,
    LANDMARK_TIP,
    LANDMARK_TERM,       /* index: a Term */
    LANDMARK_PAUSED,     /* index: the line, as it is shown */
    LANDMARK_TRAY,       /* index: a TrayKind */
    LANDMARK_CODE_CELL,  /* index, as for those below: the pane. The first character in view */
    LANDMARK_EXPRESSION, /* the running one, a piece for each row */
    LANDMARK_VALUES,     /* of the running line */
    LANDMARK_PRINTED,    /* the console's line that the shown step prints */
    LANDMARK_NOTICE,
    LANDMARK_WAITING,
    LANDMARK_PANEL, /* see ui_panel_rect */
} LandmarkKind;

typedef struct {
    LandmarkKind kind;
    int index;
    Rect rect; /* in logical units */
} Landmark;

/* What pointing at something shows. See tips.h. */
typedef struct {
    const char *text;
    const char *title; /* or NULL */
    bool is_code;      /* both are the program's own text */
} Tip;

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
    Tip tip;                   /* its text is NULL while nothing with a tip is pointed at */
    Rect tip_anchor;
    uint32_t step_terms; /* a bit for each Term that the shown step uses */

    GStringChunk *strings;
    GPtrArray *listings, *wrappings;
    Outline *outline;
} Ui;

Ui *ui_new(void);
void ui_free(Ui *ui); /* Accepts NULL. */

/* Of the last picture: the topmost hit at a point, and the hit with this action. NULL if none. */
const Hit *ui_hit_at(const Ui *ui, Point point);
const Hit *ui_find_hit(const Ui *ui, Action action);
/* Likewise. Empty if there is none. */
Rect ui_find_landmark(const Ui *ui, LandmarkKind kind, int index);
/* A panel's card in the last picture, in logical units, which no view changes. It is empty if the
   panel was not drawn. In step mode every panel is of pane 0. */
Rect ui_panel_rect(const Ui *ui, PanelKind panel, int pane);

/* The steps of a trace, up to date. They last until it is asked for those of another trace, or
   draws a scene in another mode. */
const Outline *ui_outline(Ui *ui, Trace *trace);

/* For views. */

/* Empties the ui for a picture of `scene`. */
void ui_begin(Ui *ui, const Scene *scene);
/* Whether the pointer is over the visible part of `rect`. */
bool ui_is_pointed_at(const Ui *ui, Rect rect);
/* Adds the visible part of the hit. Returns whether the pointer is over it. */
bool ui_add_hit(Ui *ui, Hit hit);
/* Adds the visible part of `rect`, if it has one. */
void ui_add_landmark(Ui *ui, LandmarkKind kind, int index, Rect rect);
void ui_add_panel(Ui *ui, PanelKind panel, int pane, Rect card);
/* A string that lasts until the next picture. */
const char *ui_format(Ui *ui, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* The same for words: each %s stays whole in a right-to-left language. */
const char *ui_words(Ui *ui, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* A file of the trace, ready to draw. NULL if the trace has no such file. */
Listing *ui_listing(Ui *ui, Trace *trace, uint32_t file);
/* Its rows at this width. They last until those of several other listings have been asked for. */
const Wrapping *ui_wrapping(Ui *ui, const Listing *listing, uint32_t columns);
