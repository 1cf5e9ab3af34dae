/* What a user does to a page. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    INPUT_MOUSE_MOVE, /* merged, and delivered with the next frame */
    INPUT_WHEEL,      /* the same; the deltas add up */
    INPUT_RESIZE,     /* the same; x and y are the new viewport's size */
    INPUT_MOUSE_DOWN,
    INPUT_MOUSE_UP, /* also fires click, if it ends where it began */
    INPUT_CLICK,    /* down and up at the centre of the element that `text` selects */
    INPUT_KEY_DOWN,
    INPUT_KEY_UP,
    INPUT_TEXT,    /* `text` was typed */
    INPUT_REQUEST, /* to Node's first server. `text` is "GET /path" or "POST /path body" */
    INPUT_TYPE_COUNT
} InputType;

enum { MODIFIER_SHIFT = 1, MODIFIER_CTRL = 2, MODIFIER_ALT = 4, MODIFIER_META = 8 };

/* What the app has done about a turn of the wheel. All zero for a scripted one. */
typedef struct {
    uint64_t node;    /* that it has scrolled, or 0 for the viewport */
    float by_x, by_y; /* how far */
    uint32_t turn;
    bool is_passive; /* it cannot be cancelled, and the page scrolls no further for it */
} WheelRoute;

typedef struct {
    uint8_t type;   /* InputType */
    uint8_t button; /* as MouseEvent.button */
    uint8_t modifiers;
    uint8_t repeat;
    float x, y; /* CSS pixels from the viewport's corner */
    float delta_x, delta_y;
    char code[28];  /* as KeyboardEvent.code */
    char text[256]; /* a selector, typed text, or KeyboardEvent.key */
    WheelRoute wheel;
} InputEvent;

static inline int input_is_continuous(InputType type) {
    return type <= INPUT_RESIZE;
}

/* The name of the job that handles it. */
static inline const char *input_name(InputType type) {
    static const char *const names[INPUT_TYPE_COUNT] = {
        "mousemove", "wheel",   "resize", "mousedown", "click",
        "click",     "keydown", "keyup",  "input",     "request"};
    return names[type];
}
