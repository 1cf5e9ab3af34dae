/* The pointer that a page asks for. It comes with a commit, so it stays as it is during a freeze.
 */
#pragma once

typedef enum {
    CURSOR_ARROW,
    CURSOR_HAND,
    CURSOR_TEXT,
    CURSOR_WAIT,
    CURSOR_PROGRESS,
    CURSOR_FORBIDDEN,
    CURSOR_MOVE,
    CURSOR_CROSSHAIR,
    CURSOR_SIDEWAYS,
    CURSOR_UP_AND_DOWN,
    CURSOR_SHAPE_COUNT
} CursorShape;
