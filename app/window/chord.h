/* From SDL's key events to the chords of keys.c, under any keyboard layout.

   Under a Latin layout a key is what it types, so Ctrl+/ is Ctrl+Shift+7 in German. Under any other
   it is what a US keyboard has in its place, which is what such keyboards print on it too. */
#pragma once

#include "app/scene/scene.h"

#include <SDL.h>

typedef struct {
    char names[2][48]; /* of the event in hand, the likelier first; either may be empty */
    char typed;        /* by the key whose event comes next, if that is known */
    char us_sign;      /* of the key whose text comes next, under a layout that is not Latin */
} Chord;

/* Give it every event, before anything asks about that event. */
void chord_follow(Chord *chord, const SDL_Event *event);
/* What keys.c makes of the event in this mode; ACTION_NONE unless it is a key or a typed sign. */
Action chord_action(const Chord *chord, SceneMode mode);
bool chord_is(const Chord *chord, const char *name);

/* The key by the rule above, with no regard to Shift. */
SDL_Keycode latin_key(const SDL_Keysym *key);
