#include "app/window/incoming.h"

#include "app/desktop/x11.h"
#include "engine/base/error.h"
#include "engine/base/language.h"
#include "engine/host/source_text.h"

/* Takes over `bytes` and `failure`, of which one is NULL. */
static char *as_source(Window *window, const char *name, GString *bytes, GError *failure) {
    g_autoptr(GString) kept = bytes;
    g_autoptr(GError) error = failure;
    char *text = NULL;
    if (error)
        g_prefix_error(&error, _("%s could not be read: "), name);
    else if (kept->len > SOURCE_MAX_BYTES)
        error_set(&error, _("%s is too large: the limit is %zu MB."), name, SOURCE_MAX_BYTES >> 20);
    else
        text = source_text_from_bytes(name, kept->str, kept->len, &error);
    if (error)
        window_toast(window,
                     kept ? "%s" : _("%s. Try again, or save it as a file and drop that here."),
                     error->message);
    return text;
}

/* On Wayland SDL gives up on a sender that pauses, and returns what it has as if that were all. */
static GString *receive_through_sdl(GError **error) {
    SDL_ClearError();
    char *bytes = SDL_GetClipboardText();
    GString *text = NULL;
    if (*SDL_GetError())
        error_set(error, _("it is too large or too slow to arrive (%s)"), SDL_GetError());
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
    return as_source(window, _("The clipboard"), bytes, error);
}

bool drop_follow(Drop *drop, Window *window, const SDL_Event *event) {
    if (x11_is_text_drop(event)) {
        GError *error = NULL;
        GString *bytes = x11_receive_drop(event, SOURCE_MAX_BYTES, &error);
        drop->text = as_source(window, _("The dropped text"), bytes, error);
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
        window_toast(window, _("On this desktop a drop loses blank lines. A paste keeps them."));
        drop->text = as_source(window, _("The dropped text"), g_steal_pointer(&drop->lines), NULL);
    }
    return event->type == SDL_DROPCOMPLETE;
}

void drop_clear(Drop *drop) {
    g_clear_pointer(&drop->files, g_ptr_array_unref);
    g_clear_pointer(&drop->text, g_free);
    if (drop->lines)
        g_string_free(g_steal_pointer(&drop->lines), TRUE);
}

static bool is_backspace(const SDL_Event *event) {
    return event->type == SDL_KEYDOWN && event->key.keysym.sym == SDLK_BACKSPACE;
}

bool field_takes(const Window *window, const SDL_Event *event) {
    return event->type == SDL_TEXTINPUT || is_backspace(event) ||
           chord_action(&window->chord, MODE_LIVE).kind == ACTION_PASTE;
}

bool is_enter(const Window *window, const SDL_Event *event) {
    return event->type == SDL_KEYDOWN && event->key.keysym.sym != SDLK_SPACE &&
           chord_action(&window->chord, MODE_GALLERY).kind == ACTION_ACTIVATE;
}

bool sheet_withholds(const Window *window, const SDL_Event *event) {
    static const ActionKind kept[] = {ACTION_DISMISS,     ACTION_MOVE_FOCUS, ACTION_STEER_FOCUS,
                                      ACTION_ACTIVATE,    ACTION_QUIT,       ACTION_ZOOM,
                                      ACTION_FULL_SCREEN, ACTION_RECORD,     ACTION_SWITCH_THEME,
                                      ACTION_SAVE_STILL};
    for (size_t i = 0; i < G_N_ELEMENTS(kept); i++)
        if (chord_action(&window->chord, MODE_GALLERY).kind == kept[i])
            return false;
    return event->type == SDL_KEYDOWN || event->type == SDL_TEXTINPUT;
}

bool field_append(char *text, size_t size, const char *more) {
    const char *end = NULL;
    size_t wanted = g_strlcat(text, more, size);
    g_utf8_validate(text, -1, &end);
    text[end - text] = '\0';
    return wanted < size;
}

void field_edit(Window *window, const SDL_Event *event, char *text, size_t size) {
    if (is_backspace(event)) {
        if (*text)
            *g_utf8_prev_char(text + strlen(text)) = '\0';
        return;
    }
    g_autofree char *more =
        event->type == SDL_TEXTINPUT ? g_strdup(event->text.text) : read_clipboard(window);
    if (more && !field_append(text, size, more))
        window_toast(window,
                     P_("That is too large: the text is cut at %zu byte.",
                        "That is too large: the text is cut at %zu bytes.", (int64_t)size - 1),
                     size - 1);
}
