#include "app/desktop/error_dialog.h"

#include <SDL.h>
#include <stdbool.h>

static bool enabled;

void error_dialog_enable(void) {
    enabled = true;
}

void error_dialog_show(const char *message) {
    if (enabled)
        SDL_ShowSimpleMessageBox(SDL_MESSAGEBOX_ERROR, "loopscope", message, NULL);
}
