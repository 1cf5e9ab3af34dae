/* What the user has scrolled, opened and picked in the step view's trays. A plain value: zero
   leaves all of it to the step. */
#pragma once

#include "app/scene/trays.h"

enum { MOST_OPEN = 64 };

/* Places count rows, which differ in height: 2.5 is halfway down the third. */
typedef struct {
    float at;
    float before; /* where it was in the step that the cursor has left */
    float nudge;  /* logical units to go on from `at` */
    bool is_held; /* the user has scrolled it in this step, so it does not follow what changed */
} TrayScroll;

/* One of the things in the tray that has the focus. A number that is too large means the last. */
typedef struct {
    bool is_made;
    int row, control;
} TrayPick;

typedef struct {
    TrayScroll scrolls[TRAY_COUNT];
    TrayPick pick;
    bool is_enlarged; /* one tray has the room of all */
    TrayKind enlarged;
    int open[MOST_OPEN]; /* keys of what has been opened, the newest first; none is 0 */
} BoardState;

bool board_state_is_open(const BoardState *state, int key);
/* Opens or closes. With too many open, the oldest closes. */
void board_state_switch(BoardState *state, int key);
/* The cursor has gone to another step. */
void board_state_leave_step(BoardState *state);
