/* The keys. The window obeys this table, and `?` shows it. */
#pragma once

#include "app/scene/scene.h"

#define IN_MODE(mode) (1U << (mode))
#define IN_PAGES (IN_MODE(MODE_LIVE) | IN_MODE(MODE_STEP))
#define IN_ANY_MODE (~0U)

typedef struct {
    /* "Ctrl+", "Alt+" and "Shift+" in that order, then SDL's name for the key. A sign
       includes the Shift that it takes. app/window/chord.h has the rule for other layouts. */
    const char *chords[3];
    Action action;
    unsigned modes;
    const char *meaning; /* NULL keeps the row off the list */
    const char *shown;   /* in the list; by default the first chord */
} Key;

/* The first row that fits is obeyed. Ends with a row that has no chord. */
extern const Key keys[];

/* ACTION_NONE if the chord means nothing in this mode. */
Action keys_find(const char *chord, SceneMode mode);
