/* An input method's unfinished text, which it leaves to the app to show, and the place for its list
   of candidates. What it commits arrives as typed text. */
#include "app/window/parts.h"

#include "app/desktop/x11.h"

static void *open_part(G_GNUC_UNUSED Window *window) {
    /* Otherwise a long text comes in pieces, each of which would replace the last. */
    SDL_SetHint(SDL_HINT_IME_SUPPORT_EXTENDED_TEXT, "1");
    return g_new0(SDL_Rect, 1);
}

static void close_part(G_GNUC_UNUSED Window *window, void *state) {
    g_free(state);
}

/* `start` and `length` count characters, and are negative where the input method does not say. */
static void compose(Scene *scene, const char *bytes, int start, int length) {
    g_autofree char *text = g_utf8_make_valid(bytes, -1);
    long count = g_utf8_strlen(text, -1);
    long from = start < 0 ? count : MIN(start, count);
    long to = MIN(from + MAX(length, 0), count);
    scene->composing = (Composing){*text ? g_intern_string(text) : NULL,
                                   (uint32_t)(g_utf8_offset_to_pointer(text, from) - text),
                                   (uint32_t)(g_utf8_offset_to_pointer(text, to) - text)};
}

static bool handle_event(Window *window, G_GNUC_UNUSED void *state, const SDL_Event *event) {
    if (event->type == SDL_TEXTEDITING)
        compose(&window->scene, event->edit.text, event->edit.start, event->edit.length);
    if (event->type == SDL_TEXTEDITING_EXT) {
        compose(&window->scene, event->editExt.text, event->editExt.start, event->editExt.length);
        SDL_free(event->editExt.text);
    }
    /* Wayland may tell of the next text before it commits the last, and always tells of the end. */
    bool is_committed = event->type == SDL_TEXTINPUT && x11_is_in_use();
    if (is_committed ||
        (event->type == SDL_WINDOWEVENT && event->window.event == SDL_WINDOWEVENT_FOCUS_LOST))
        window->scene.composing = (Composing){0};
    return event->type == SDL_TEXTEDITING || event->type == SDL_TEXTEDITING_EXT;
}

static void place_candidates(Window *window, void *state) {
    SDL_Rect *told = state;
    Rect anchor = composing_anchor(window->ui, &window->scene);
    float scale = window_units_per_logical(window);
    SDL_Rect rect = {(int)(anchor.x * scale), (int)(anchor.y * scale),
                     (int)ceilf(anchor.width * scale), (int)ceilf(anchor.height * scale)};
    if (!SDL_RectEquals(&rect, told))
        SDL_SetTextInputRect(&rect);
    *told = rect;
}

const WindowPart composing_part = {
    .open = open_part, .close = close_part, .event = handle_event, .shown = place_candidates};
