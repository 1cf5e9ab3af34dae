/* From SDL's key events to the chords of keys.c, under any keyboard layout.

   Under a Latin layout a key is what it types, so Ctrl+/ is Ctrl+Shift+7 in German. Under any other
   it is what a US keyboard has in its place, which is what such keyboards print on it too. */
#pragma once

#include "app/desktop/x11.h"
#include "app/scene/scene.h"

typedef struct {
    char names[2][48]; /* of the event in hand, the likelier first; either may be empty */
    SDL_Keycode key;   /* that it presses, with no regard to Shift; else SDLK_UNKNOWN */

    LayoutKey coming; /* the key whose event comes next */
    char us_sign;     /* of the key whose text comes next, under a layout that is not Latin */
} Chord;

/* Give it every event, before anything asks about that event. */
void chord_follow(Chord *chord, const SDL_Event *event);
/* What keys.c makes of the event in this mode; ACTION_NONE unless it is a key or a typed sign. */
Action chord_action(const Chord *chord, SceneMode mode);
bool chord_is(const Chord *chord, const char *name);
