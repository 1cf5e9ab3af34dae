/* The inside of the code panel. */
#pragma once

#include "app/views/panels/panels.h"

/* One file in the panel. */
typedef struct {
    int pane;
    const ShownStep *step;  /* or NULL */
    const Editing *editing; /* NULL if it is not the file in the editor */
    const Listing *listing;
    const Wrapping *wrapping;
    uint32_t row_count; /* without the empty line after a final newline, unless it has the caret */
    CodeGrid grid;
} Code;

/* Where a line of the run is shown; 0 if it has been edited. */
static inline uint32_t code_shown_line(const Code *code, uint32_t run_line) {
    return code->editing ? revision_line(code->editing->revision, run_line) : run_line;
}

static inline uint32_t code_run_line(const Code *code, uint32_t shown_line) {
    return code->editing ? revision_run_line(code->editing->revision, shown_line) : shown_line;
}

/* After the last row that is drawn. */
static inline uint32_t code_end_row(const Code *code) {
    return MIN(code->grid.top + code->grid.rows, code->row_count + 1);
}

/* code_type.c */

/* Chooses the type, wraps the lines and sets the grid in `area`, apart from its top row. Stepped
   code is fitted to the height `usual`, so that it keeps its size when a notice takes some. */
void code_lay_out(Ui *ui, Code *code, Rect area, float usual);
/* Of the stepped listing's rows, in type of the usual size. */
float code_natural_height(const Listing *listing, float width);

/* code_following.c */

/* The place in the run's files to show. Its line is 0 if there is none. */
Site code_site_of_interest(const Ui *ui, int pane, const ShownStep *step);
/* The top row from which that place can be seen. */
uint32_t code_top_row(const Code *code, Site interest);
/* The shown line that runs, or 0. */
uint32_t code_running_line(const Ui *ui, const Code *code);
/* The row at which the step's own code starts; 0 if that is not in this text. */
uint32_t code_running_row(const Code *code);

/* code_heat.c: of the stretch that the view is paused on, else of the timeline's long tasks. */

typedef struct {
    GArray *lines; /* of HeatOfLine; the caller frees it */
    Nanos whole;   /* sampled or not */
} Heat;

Heat code_heat(const Ui *ui, const Code *code);
void code_shade_row(Ui *ui, const Code *code, const Heat *heat, uint32_t shown_line, Rect band);
void code_draw_heat_note(Ui *ui, const Code *code, const Heat *heat, uint32_t shown_line,
                         Rect room);

/* code_marks.c: behind the text of a step. */

/* Returns false if no expression is known to run in this text. */
bool code_mark_expression(Ui *ui, const Code *code);
/* Shows the value of the name that is pointed at. */
void code_mark_name(Ui *ui, const Code *code);

/* code_tags.c: beside the text of a step. */

/* `room` has what is free at the right of each drawn row, from the top. */
void code_draw_tags(Ui *ui, const Code *code, Rect *room);
