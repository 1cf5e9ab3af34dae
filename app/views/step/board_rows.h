/* What the files that fill the trays share. A tray is a list of rows, and each is laid out only
   when it is asked for. */
#pragma once

#include "app/views/step/board.h"

typedef struct {
    Board *board;
    Ui *ui;
    const ShownStep *step;
    const BoardState *state;
    const TrayContents *contents;
    const BoardType *type;
    TrayKind tray;
    guint entry;         /* that new pieces belong to */
    size_t opened;       /* counts the open things that were laid out */
    float change_bottom; /* of the first changed value, or 0 */
} Filler;

typedef struct Rows Rows;
struct Rows {
    size_t count;
    float gap;
    /* Lays a row out from the top of `place`, with one control at least. Returns its height. */
    float (*add)(Filler *filler, const Rows *rows, size_t number, Rect place);
    const void *context;
    size_t news; /* the row to keep in view, counted from 1; 0 if there is none */
};

/* board_scroll.c */

/* Adds those that the tray is scrolled to. */
void fill_with_rows(Filler *filler, const Rows *rows);
/* Adds nothing. */
float measure_row(Filler *filler, const Rows *rows, size_t number);

/* Each fills the filler's tray. */
void fill_stack(Filler *filler);
void fill_paused(Filler *filler);
void fill_promises(Filler *filler);
void fill_queue(Filler *filler);

/* board_calls.c */

/* The job whose callback is at the bottom of the stack, or NULL. */
const StepJob *running_job(const ShownStep *step);
/* Such as a timer whose callback is `resolve`, or a `then` that is skipped. */
bool starts_without_call(const ShownStep *step, const StepJob *job);
/* What the stack leaves out, or NULL. */
const char *stack_remark(const Filler *filler);
/* Gives the chip the words for what the call waits for. */
void say_why_paused(const Filler *filler, const StepCall *call, BoardChip *chip);

/* board_pieces.c */

/* The pieces that follow are its own. */
void add_entry(Filler *filler, BoardEntry entry);
/* Returns its number, so that a box can be sized once its contents are known. */
guint add_box(Filler *filler, PieceKind kind, Rect rect, Color color);
Piece *piece_at(Filler *filler, guint number);
/* Cuts as much off the left of `rest` as the text needs. */
void add_text(Filler *filler, Rect *rest, Text text, Term term);
void add_board_control(Filler *filler, BoardControl control);
/* A row that only says something about its tray. Returns its height. */
float add_remark(Filler *filler, Rect place, const char *text);
/* Quiet words beside the code. */
Text aside(const Filler *filler, const char *text);
float text_room(Filler *filler, Text text);

/* The way to another step. */
typedef enum { LINK_REGISTERED, LINK_MADE, LINK_PAUSED, LINK_SETTLES } LinkKind;
typedef struct {
    size_t step;   /* or NO_STEP */
    LinkKind what; /* happens there */
} Link;
#define NO_LINK ((Link){.step = NO_STEP})

/* NULL if it leads nowhere. */
const char *link_mark(const Filler *filler, Link link);
BoardControl link_control(const Filler *filler, Rect rect, Link link);

BoardChip chip_at(const Filler *filler, const char *label, Site site, Color color);
/* With its mark. */
BoardChip chip_of_job(const Filler *filler, const StepJob *job);
/* It comes out of the promise that it waited for, and goes into its own. It has no place yet. */
BoardEntry entry_of_job(const Filler *filler, const StepJob *job);
Link link_of_job(const StepJob *job);
/* Adds the entry, and makes its chip a control, which is valid until the next is added. */
BoardControl *add_linked_chip(Filler *filler, BoardEntry entry, Link link);

/* Puts things side by side, like words on a page. */
typedef struct {
    Rect area; /* its height is that of the lines so far */
    float line, gap;
    Rect rest; /* of the last line */
} Flow;

/* The next place, on a new line if need be, and no wider than a line. */
Rect flow_take(Flow *flow, float width);
void flow_text(Filler *filler, Flow *flow, Text text);
static inline void flow_break(Flow *flow) {
    flow->rest.width = 0;
}

/* board_values.c */

/* A key for BoardState.open: something's `name` within `parent`, which may be any number. */
int open_key(uint64_t parent, const char *name);
bool is_open(Filler *filler, int key);
/* "▸ 3 more". Returns whether it is open. */
bool flow_opener(Filler *filler, Flow *flow, int key, const char *words);
/* With no name, and its parts below it if it is open. */
void flow_value(Filler *filler, Flow *flow, int key, Value value);
/* Those that are usually `folded` away, or the others. */
void flow_variables(Filler *filler, Flow *flow, const StepCall *call, bool folded);
