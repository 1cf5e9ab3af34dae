/* The panels. Each draws inside `area`, and reads only the scene and the moments of the canvas. */
#pragma once

#include "app/views/panels/widgets.h"

/* Whole screens, below the toolbar. */
void live_view(Canvas *canvas, Rect area);
void step_view(Canvas *canvas, Rect area);
void gallery_view(Canvas *canvas, Rect area);
/* The room that live_view gives to a page's picture. */
Size live_page_size(const Scene *scene, Rect area);

void toolbar_view(Canvas *canvas, Rect area);
/* Over everything else: the list of keys, the list of variants and the toast. */
void overlays_view(Canvas *canvas, Rect area);

/* For a video. The first two stand in for the toolbar and a screen. */
void pages_only_view(Canvas *canvas, Rect area);
Size pages_only_viewport(const Scene *scene);
void captions_view(Canvas *canvas);
float captions_height(const Scene *scene);
void pointers_view(Canvas *canvas);

/* Cards. */
/* Cuts the lesson's notes off the bottom of `rest`. */
void notes_view(Canvas *canvas, Rect *rest);
void code_view(Canvas *canvas, Rect area, int pane);
void console_view(Canvas *canvas, Rect area, int pane);
/* A line in the type of a console that is this wide inside. */
Text console_text(const char *text, Color color, float width);
/* The height at which console_view shows every line. */
float console_height(Canvas *canvas, float width, int pane);

/* Where one script runs in both hosts: the index of the first console line that differs, or -1. */
int console_first_difference(const Canvas *canvas);

/* The contents of cards. */

/* The page's name, or its list of variants. */
void page_name_view(Canvas *canvas, Rect area, int pane);
/* That, and how it is doing. */
void status_view(Canvas *canvas, Rect area, int pane);
/* The page's picture. */
void page_view(Canvas *canvas, Rect area, int pane);
/* Whether there is a picture worth showing: a script that leaves its body empty has none. */
bool page_is_visible(const Canvas *canvas, int pane);
/* The zoom at which a page is laid out for an area of this width. */
float page_zoom(float width);
/* "DOM says … screen shows …" */
void unpainted_view(Canvas *canvas, Rect area, int pane);
/* Cuts room off the bottom of `rest` for an error, the reason for a stop or a race, if any. */
void notice_view(Canvas *canvas, Rect *rest, int pane);
/* What needs an answer: a page's dialog, or "Page unresponsive". */
void question_view(Canvas *canvas, Rect area, int pane);
/* These two return the height that they took. */
float stack_view(Canvas *canvas, Rect area, int pane);
float waiting_view(Canvas *canvas, Rect area, int pane);
/* The host's loop as a ring, beside its queues. */
void loop_view(Canvas *canvas, Rect area, int pane);
/* The loop's phases in a row, with the present one lit. Returns the width that it took. */
float phases_view(Canvas *canvas, Rect area, int pane);
void timeline_view(Canvas *canvas, Rect area, int pane);
float timeline_height(const Canvas *canvas, int pane);
/* What a flood has folded into counts, or else how much time the timeline shows. */
void remarks_view(Canvas *canvas, Rect area, int pane);

/* For how long the page has been kept from its next turn or frame; 0 if too briefly to notice. */
Nanos frozen_for(const Moment *moment);
/* Appends to an array of Chip, where like chips in a row become one with a count. */
void add_chip(GArray *chips, Chip chip);
/* Appends chips for a queue, one for each run of like jobs. Returns how many jobs have none. */
int64_t add_queue_chips(Canvas *canvas, GArray *chips, const Moment *moment, QueueKind queue);
void add_job_chip(Canvas *canvas, GArray *chips, const MomentJob *job, QueueKind queue);

/* Cuts the editor's buttons off the bottom of `rest`, if there is anything to run or save. */
void editor_bar_view(Canvas *canvas, Rect *rest, int pane);
/* The picture on the gallery's first card, and the sheet that this card opens. */
void own_code_sketch(Canvas *canvas, Rect area);
void own_code_view(Canvas *canvas, Rect area);
/* Draws an overlay's sheet with a title and a Close button, and returns the room below them. */
Rect draw_titled_sheet(Canvas *canvas, Rect sheet, const char *title);
