/* Shares the board's room among the trays, by what the run needs of each. */
#pragma once

#include "app/scene/demand.h"
#include "app/views/step/board_chip.h"

#define TRAY_PADDING 12.0F
#define TRAY_HEADING 27.0F
#define TRAY_FOOT 6.0F
#define CALL_PADDING 2.0F /* above and below a call's variables */

typedef struct {
    Rect cards[TRAY_COUNT]; /* empty for those that the run never uses */
    bool has_ring;          /* there is room for it */
    Rect ring;
    BoardType type;
    bool is_roomy; /* each variable has a line of its own */
} BoardPlan;

/* What the ring of Node's phases needs. */
#define RING_SIZE ((Size){210, 138})

BoardPlan board_plan(Rect area, const TrayDemand demand[TRAY_COUNT], bool has_ring);
