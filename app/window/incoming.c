#include "app/window/incoming.h"

#include "app/desktop/x11.h"
#include "engine/base/error.h"
#include "engine/host/source_text.h"

/* Takes over `bytes` and `failure`, of which one is NULL. */
static char *as_source(Window *window, const char *name, GString *bytes, GError *failure) {
    g_autoptr(GString) kept = bytes;
    g_autoptr(GError) error = failure;
    char *text = NULL;
    if (error)
        g_prefix_error(&error, "%s could not be read: ", name);
    else if (kept->len > SOURCE_MAX_BYTES)
        error_set(&error, "%s is too large: the limit is %zu MB.", name, SOURCE_MAX_BYTES >> 20);
    else
        text = source_text_from_bytes(name, kept->str, kept->len, &error);
    if (error)
        window_toast(window, "%s%s", error->message,
                     kept ? "" : ". Try again, or save it as a file and drop that here.");
    return text;
}

/* On Wayland SDL gives up on a sender that pauses, and returns what it has as if that were all. */
static GString *receive_through_sdl(GError **error) {
    SDL_ClearError();
    char *bytes = SDL_GetClipboardText();
    GString *text = NULL;
    if (*SDL_GetError())
        error_set(error, "it is too large or too slow to arrive (%s)", SDL_GetError());
    else
        text = g_string_new(bytes);
    SDL_free(bytes);
    return text;
}

char *read_clipboard(Window *window) {
    GError *error = NULL;
    GString *bytes = x11_is_in_use()
                         ? x11_receive_clipboard(window->surface->window, SOURCE_MAX_BYTES, &error)
                         : receive_through_sdl(&error);
    return as_source(window, "The clipboard", bytes, error);
}

bool drop_follow(Drop *drop, Window *window, const SDL_Event *event) {
    if (x11_is_text_drop(event)) {
        GError *error = NULL;
        GString *bytes = x11_receive_drop(event, SOURCE_MAX_BYTES, &error);
        drop->text = as_source(window, "The dropped text", bytes, error);
        drop->gets_whole_text = true;
        return true;
    }
    if (event->type == SDL_DROPFILE) {
        drop->files = drop->files ? drop->files : g_ptr_array_new_with_free_func(g_free);
        g_ptr_array_add(drop->files, g_strdup(event->drop.file));
    }
    if (event->type == SDL_DROPTEXT && !drop->gets_whole_text) {
        drop->lines = drop->lines ? drop->lines : g_string_new(NULL);
        g_string_append_printf(drop->lines, "%s\n", event->drop.file);
    }
    if (event->type == SDL_DROPCOMPLETE && drop->lines) {
        window_toast(window, "On this desktop a drop loses blank lines. A paste keeps them.");
        drop->text = as_source(window, "The dropped text", g_steal_pointer(&drop->lines), NULL);
    }
    return event->type == SDL_DROPCOMPLETE;
}

void drop_clear(Drop *drop) {
    g_clear_pointer(&drop->files, g_ptr_array_unref);
    g_clear_pointer(&drop->text, g_free);
    if (drop->lines)
        g_string_free(g_steal_pointer(&drop->lines), TRUE);
}
