/* Gives the desktop's pointer the shape that suits what lies under it. */
#include "app/window/parts.h"

typedef struct {
    SDL_SystemCursor shape;
    SDL_Cursor *cursor; /* NULL until the shape first changes */
} PointerShape;

static void *open_part(G_GNUC_UNUSED Window *window) {
    return g_new0(PointerShape, 1);
}

static void close_part(G_GNUC_UNUSED Window *window, void *state) {
    SDL_FreeCursor(((PointerShape *)state)->cursor);
    g_free(state);
}

static SDL_SystemCursor shape_of_page(const Moment *moment) {
    static const SDL_SystemCursor shapes[CURSOR_SHAPE_COUNT] = {
        [CURSOR_ARROW] = SDL_SYSTEM_CURSOR_ARROW,
        [CURSOR_HAND] = SDL_SYSTEM_CURSOR_HAND,
        [CURSOR_TEXT] = SDL_SYSTEM_CURSOR_IBEAM,
        [CURSOR_WAIT] = SDL_SYSTEM_CURSOR_WAIT,
        [CURSOR_PROGRESS] = SDL_SYSTEM_CURSOR_WAITARROW,
        [CURSOR_FORBIDDEN] = SDL_SYSTEM_CURSOR_NO,
        [CURSOR_MOVE] = SDL_SYSTEM_CURSOR_SIZEALL,
        [CURSOR_CROSSHAIR] = SDL_SYSTEM_CURSOR_CROSSHAIR,
        [CURSOR_SIDEWAYS] = SDL_SYSTEM_CURSOR_SIZEWE,
        [CURSOR_UP_AND_DOWN] = SDL_SYSTEM_CURSOR_SIZENS};
    DisplayReader reader;
    DisplayHeader header;
    bool has_shape = display_list_open(&reader, moment->picture, moment->picture_size, &header) &&
                     header.cursor < CURSOR_SHAPE_COUNT;
    return shapes[has_shape ? header.cursor : CURSOR_ARROW];
}

static SDL_SystemCursor shape_wanted(Window *window) {
    const Hit *hit = window_hit_with_pointer(window);
    if (hit && hit->action.kind == ACTION_DIVIDER)
        return divider_is_upright((Divider)hit->action.index) ? SDL_SYSTEM_CURSOR_SIZEWE
                                                              : SDL_SYSTEM_CURSOR_SIZENS;
    if (hit && hit->action.kind == ACTION_PAGE && window->scene.mode == MODE_LIVE)
        return shape_of_page(window_moment(window, hit->action.pane));
    return SDL_SYSTEM_CURSOR_ARROW;
}

static void set_shape(Window *window, void *state) {
    PointerShape *shown = state;
    SDL_SystemCursor shape = shape_wanted(window);
    if (shape == shown->shape)
        return;
    SDL_Cursor *cursor = SDL_CreateSystemCursor(shape);
    SDL_SetCursor(cursor);
    SDL_FreeCursor(shown->cursor);
    *shown = (PointerShape){shape, cursor};
}

const WindowPart pointer_shape_part = {.open = open_part, .close = close_part, .shown = set_shape};
