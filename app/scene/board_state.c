#include "app/scene/board_state.h"

#include <string.h>

/* MOST_OPEN if it is closed. */
static size_t place_of(const BoardState *state, int key) {
    size_t place = 0;
    while (place < MOST_OPEN && state->open[place] != key)
        place++;
    return place;
}

bool board_state_is_open(const BoardState *state, int key) {
    return place_of(state, key) < MOST_OPEN;
}

void board_state_switch(BoardState *state, int key) {
    int *open = state->open;
    size_t place = place_of(state, key);
    if (place < MOST_OPEN) {
        memmove(open + place, open + place + 1, (MOST_OPEN - 1 - place) * sizeof *open);
        open[MOST_OPEN - 1] = 0;
    } else {
        memmove(open + 1, open, (MOST_OPEN - 1) * sizeof *open);
        open[0] = key;
    }
}

void board_state_leave_step(BoardState *state) {
    for (TrayKind kind = 0; kind < TRAY_COUNT; kind++) {
        float at = state->scrolls[kind].at;
        /* The stack and the queues go back to their top, where what runs now or next is. */
        bool stays = kind == TRAY_PROMISES || kind == TRAY_PAUSED;
        state->scrolls[kind] = (TrayScroll){stays ? at : 0, .before = at};
    }
    state->pick = (TrayPick){0};
}
