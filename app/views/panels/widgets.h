/* The small things that panels are made of. */
#pragma once

#include "app/views/panels/ui.h"

#define BUTTON_HEIGHT 29.0F
#define BUTTON_GAP 8.0F
#define HEADING_HEIGHT 22.0F
#define CHIP_HEIGHT 24.0F
#define CHIP_GAP 5.0F

/* Draws a card, and returns the room inside it. */
Rect draw_card(Ui *ui, Rect rect);
/* Cuts a heading off the top of `rest`, with a note at its end unless that is NULL. */
void draw_heading(Ui *ui, Rect *rest, const char *title, const char *note);
/* Small capitals, as in a heading. */
Text heading_text(Ui *ui, const char *text, Color color);
/* Cuts as much off the start of `rest` as the text needs, and `gap` more. */
void draw_words(Ui *ui, Rect *rest, const Text *text, float gap);

/* Where to draw a paragraph that was measured at `width`, for it to fill a box of its own size. */
Rect paragraph_place(Rect box, const Text *text, float width);

typedef struct {
    const char *label;
    Action action;
    bool selected;
    bool on_card; /* and so a shade lighter */
    bool disabled;
    Color dot; /* before the label, if not 0 */
} Button;

float button_width(Ui *ui, const Button *button);
void draw_button(Ui *ui, Rect rect, const Button *button);
/* Cuts the button off one end of the row `rest`. */
void draw_button_left(Ui *ui, Rect *rest, const Button *button);
void draw_button_right(Ui *ui, Rect *rest, const Button *button);
void draw_button_start(Ui *ui, Rect *rest, const Button *button);
void draw_button_end(Ui *ui, Rect *rest, const Button *button);
/* Makes `rect` a control, with a ring while it has the focus. Returns whether it is pointed at. */
bool add_control(Ui *ui, Rect rect, float radius, Action action);

/* One line that is typed into at its end. While `typed` is empty it shows `hint`. */
void draw_field(Ui *ui, Rect field, const char *typed, const char *hint, bool has_keys);

/* At the right edge of `area`, unless all is shown. It stands out while `action` has the focus. */
void draw_scroll_bar(Ui *ui, Rect area, float at, float shown, float whole, Action action);

/* A job in the live view. */
typedef struct {
    const char *name;
    uint32_t line; /* or 0 */
    int64_t count; /* shown if more than 1 */
    Color color;
    bool hollow; /* not ready to run */
} Chip;

Chip job_chip(Ui *ui, const MomentJob *job);
float chip_width(Ui *ui, const Chip *chip);
void draw_chip(Ui *ui, Rect rect, const Chip *chip);
/* Fills rows from the top of `area`, and ends with a count of those that do not fit, plus `more`.
   Returns the height that it took. */
float draw_chips(Ui *ui, Rect area, const Chip *chips, size_t count, int64_t more);

/* A line that the program has printed runs its own way, and stands at that side. */
void set_printed_direction(Text *text, const char *line);

/* "timer · lights": what kind of job it is, and whose. These last until the next picture. */
const char *job_words(Ui *ui, JobKind kind, const char *name);
const char *ui_duration(Ui *ui, Nanos duration);
/* A user's text in quotation marks, on one line, cut to that many characters. */
const char *quoted_words(Ui *ui, const char *text, long characters);
const char *ui_number(Ui *ui, int64_t number);
