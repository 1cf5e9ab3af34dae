/* What goes on without the page's thread: the animations in the last commit, GIFs, a worker's
   canvas and the wheel. record/composition.h has the arithmetic. */
#pragma once

#include "engine/record/composition.h"
#include "engine/trace/moment.h"

/* What is on the screen at that moment. It points into the moment. */
Picture moment_picture(const Moment *moment);
/* Makes that picture earlier, by a share of the way back to `since` or else to its commit. */
void moment_hold_picture_back(Moment *moment, Nanos since, double share);

/* Whether time alone has changed what is seen of the picture, between `since` and its own time. */
bool picture_has_moved(Picture picture, Nanos since);
/* When time alone may next change it: its own time if it is moving, and NEVER if it will not. */
Nanos picture_next_move(Picture picture);

typedef enum {
    MOVER_SCROLL,
    MOVER_ANIMATION,
    MOVER_GIF,
    MOVER_WORKER_CANVAS,
    /* The rest wait for the page's thread. */
    MOVER_WHEEL,
    MOVER_TIED_ANIMATION,
    MOVER_FRAME_CALLBACK,
    MOVER_KIND_COUNT
} MoverKind;

/* Something in sight that moves, or would if the page's thread were free. */
typedef struct {
    MoverKind kind;
    /* An animation's element, and the property that it changes or is tied by. Otherwise NULL. */
    char *element, *property;
} Mover;

static inline bool mover_waits(const Mover *mover) {
    return mover->kind >= MOVER_WHEEL;
}

/* A new array of Mover in the order of their kinds. An element has at most one of each kind, and
   a kind that names no element comes once. */
GArray *moment_movers(const Moment *moment);
