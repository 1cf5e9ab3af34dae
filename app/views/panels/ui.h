/* Draws a Scene. The window and the video make the same call:
       scene_draw(canvas, &scene);
       renderer_draw(renderer, canvas->out); */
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

/* Keep one for many frames. What it remembers saves time, and never changes a picture. */
typedef struct {
    DrawList *out;
    GArray *hits; /* of Hit, back to front */
    CodeGrid code_grids[MAX_PANES];

    /* During scene_draw, for the views. */
    const Scene *scene;
    const Theme *theme;
    Moment moments[MAX_PANES]; /* at each pane's cursor */
    bool covered;              /* an overlay lies over what is being drawn */

    GStringChunk *strings;
    GPtrArray *listings;
    Outline *outline;
} Canvas;

Canvas *canvas_new(void);
void canvas_free(Canvas *canvas); /* Accepts NULL. */

/* Replaces the canvas's draw list and its hits. */
void scene_draw(Canvas *canvas, const Scene *scene);
/* The viewport, in CSS pixels, that a page needs in this scene. It does not read the traces. */
Size scene_page_viewport(const Scene *scene);

/* Of the last picture: the topmost hit at a point, and the hit with this action. NULL if none. */
const Hit *canvas_hit_at(const Canvas *canvas, Point point);
const Hit *canvas_find_hit(const Canvas *canvas, Action action);

/* The steps of a trace, up to date. They last until it is asked for those of another trace, or
   draws a scene in another mode. */
const Outline *canvas_outline(Canvas *canvas, Trace *trace);

/* For views. */

/* Empties the canvas for a picture of `scene`. */
void canvas_begin(Canvas *canvas, const Scene *scene);
/* Adds the visible part of the hit. Returns whether the pointer is over it. */
bool canvas_add_hit(Canvas *canvas, Hit hit);
/* A string that lasts until the next picture. */
const char *canvas_format(Canvas *canvas, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* A file of the trace, ready to draw. NULL if the trace has no such file. */
Listing *canvas_listing(Canvas *canvas, Trace *trace, uint32_t file);
