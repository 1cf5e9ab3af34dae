/* How input that was written down beforehand differs from the replay of what a user did. */
#pragma once

#include "engine/record/input.h"

/* The `code` of an INPUT_TEXT that is meant for a field, and not for the page's own key listeners.
 */
#define MARK_TYPED "Typed"

/* Of a ScriptedInput's event. Such a turn of the wheel has its number already, and no position yet:
   it is made over the centre of the viewport. */
static inline bool is_scripted_scroll(const InputEvent *event) {
    return event->type == INPUT_WHEEL && event->wheel.turn != 0;
}
