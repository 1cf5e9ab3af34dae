/* The panels. Each draws inside `area`, and reads only the scene and the moments of the ui. */
#pragma once

#include "app/views/panels/widgets.h"
#include "engine/explain/step_values.h"

/* The lessons' pages are drawn for this size. */
#define LESSON_PAGE_WIDTH 590.0F
#define LESSON_PAGE_HEIGHT 132.0F

/* The step that is shown. */
typedef struct {
    const Outline *outline;
    size_t index;
    const Moment *moment;
    StepValues *values;
    int pane;
} ShownStep;

/* Cards. */
/* Cuts the lesson's notes off the bottom of `rest`. */
void notes_view(Ui *ui, Rect *rest);
/* `step` is NULL unless one is shown. */
void code_view(Ui *ui, Rect area, int pane, const ShownStep *step);
/* The height at which a stepped page's code shows whole, in type of the usual size. */
float code_height(Ui *ui, float width, int pane);
void console_view(Ui *ui, Rect area, int pane);
/* The same, but each line leads to the step that printed it. */
void step_console_view(Ui *ui, Rect area, const ShownStep *step);
/* A line in the type of a console that is this wide inside. */
Text console_text(const char *text, Color color, float width);
/* The height at which console_view shows every line of a moment, up to a third of the scene. */
float console_height(Ui *ui, float width, int pane, const Moment *moment);

/* Where one script runs in both hosts: the index of the first console line that differs, or -1. */
int console_first_difference(const Ui *ui);

/* The contents of cards. */

/* The page's name, or its list of variants. Returns the width that it took. */
float page_name_view(Ui *ui, Rect area, int pane);
/* That, and how it is doing. */
void status_view(Ui *ui, Rect area, int pane);
/* The words for how it is doing, in their colour. */
Text status_text(Ui *ui, int pane);
/* The page's picture. */
void page_view(Ui *ui, Rect area, int pane);
/* Whether there is a picture worth showing: a script that leaves its body empty has none. */
bool page_is_visible(const Ui *ui, int pane);
/* The zoom at which a page is laid out for an area of this width, if it is high enough. */
float page_zoom(float width);
/* The viewport of a page that follows a panel of this size. */
Size page_viewport_for(const Scene *scene, Size panel);
/* "800 × 600" */
const char *viewport_words(Ui *ui, Size viewport);
/* The latest text that the screen is behind on, if that is worth a remark; or NULL. */
const UnpaintedText *noticeably_unpainted(const Ui *ui, int pane);
/* "DOM says … screen shows …" */
void unpainted_view(Ui *ui, Rect area, int pane);
/* Cuts room off the bottom of `rest` for an error, the reason for a stop or a race, if any. */
void notice_view(Ui *ui, Rect *rest, int pane);
/* What needs an answer: a page's dialog, or "Page unresponsive". */
void question_view(Ui *ui, Rect area, int pane);
/* Whether a page may reach a host, if one has been refused. It lies over either mode. */
void host_question_view(Ui *ui, Rect area);
/* The loop's phases in a row, with the present one lit. Returns the width that it took. */
float phases_view(Ui *ui, Rect area, int pane);
/* The same phases, or Node's own, in a ring. */
void ring_view(Ui *ui, Rect area, int pane);

bool pane_is_node(const Ui *ui, int pane);
/* For how long the page has been kept from its next turn or frame; 0 if too briefly to notice. */
Nanos frozen_for(const Moment *moment);

/* Cuts the editor's buttons off the bottom of `rest`, if there is anything to run or save. */
void editor_bar_view(Ui *ui, Rect *rest, int pane);
