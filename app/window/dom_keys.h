/* SDL's keys, under the names that KeyboardEvent gives them. */
#pragma once

#include "engine/record/input.h"

#include <SDL.h>

uint8_t dom_modifiers(unsigned held);
/* `typed` is the text that the key made, or "" if it made none. */
InputEvent dom_key_event(const SDL_KeyboardEvent *event, const char *typed);
