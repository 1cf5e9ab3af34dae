/* Gives a page the mouse and the keys that are meant for it. */
#include "app/window/parts.h"

#include "app/gfx/picture.h"
#include "app/window/dom_keys.h"
#include "engine/trace/compositor.h"

enum { WHEEL_PIXELS = 100 };

/* A key that went down in a page also comes up there, and under the same name. */
typedef struct {
    bool is_down;
    int pane;
    char typed[SDL_TEXTINPUTEVENT_TEXT_SIZE];
} HeldKey;

typedef struct {
    HeldKey keys[SDL_NUM_SCANCODES];
    char pressed[sizeof(InputEvent){0}.text]; /* the control that the mouse went down on */
} PageInput;

static void *open_part(G_GNUC_UNUSED Window *window) {
    return g_new0(PageInput, 1);
}

static void close_part(G_GNUC_UNUSED Window *window, void *state) {
    g_free(state);
}

static InputEvent mouse_event(const Window *window, const Hit *page, InputType type) {
    Point pointer = window->scene.pointer;
    return (InputEvent){.type = type,
                        .modifiers = dom_modifiers(window->modifiers),
                        .x = (pointer.x - page->rect.x) / page->at,
                        .y = (pointer.y - page->rect.y) / page->at};
}

static const char *control_at(Window *window, int pane, const InputEvent *input) {
    const Moment *moment = window_moment(window, pane);
    const char *selector = picture_control_at(moment_picture(moment), (Point){input->x, input->y});
    return selector ? selector : "";
}

static void send_button(Window *window, PageInput *state, const Hit *page,
                        const SDL_MouseButtonEvent *event) {
    int pane = page->action.pane;
    bool is_down = event->type == SDL_MOUSEBUTTONDOWN;
    InputEvent input = mouse_event(window, page, is_down ? INPUT_MOUSE_DOWN : INPUT_MOUSE_UP);
    input.button = event->button - SDL_BUTTON_LEFT;
    window_send_input(window, pane, &input);
    const char *control = control_at(window, pane, &input);
    if (is_down) {
        g_strlcpy(state->pressed, control, sizeof state->pressed);
        window->scene.focus = lesson_is_bundled(window->scene.lesson) ? (Action){0} : page->action;
    } else if (window->scene.lesson && event->button == SDL_BUTTON_LEFT && *control &&
               g_str_equal(control, state->pressed)) {
        window_click_in_pages(window, state->pressed, pane);
    }
}

static bool send_mouse(Window *window, PageInput *state, const SDL_Event *event) {
    const Hit *page = window_hit_with_pointer(window);
    bool is_stray = event->type == SDL_MOUSEBUTTONUP && page != &window->held;
    if (!page || page->action.kind != ACTION_PAGE || is_stray)
        return false;
    if (event->type == SDL_MOUSEBUTTONDOWN || event->type == SDL_MOUSEBUTTONUP) {
        send_button(window, state, page, &event->button);
        return true;
    }
    bool is_wheel = event->type == SDL_MOUSEWHEEL;
    InputEvent input = mouse_event(window, page, is_wheel ? INPUT_WHEEL : INPUT_MOUSE_MOVE);
    if (is_wheel) {
        input.delta_x = event->wheel.preciseX * WHEEL_PIXELS;
        input.delta_y = -event->wheel.preciseY * WHEEL_PIXELS;
    }
    window_send_input(window, page->action.pane, &input);
    return true;
}

/* A lesson leaves the window all of its keys, and once it has the focus, still the clicker's. Any
   other page gets the plain ones, and with the focus, Tab and "?" too. A text field gets "?" in any
   case. */
static bool is_for_the_window(const Window *window, const SDL_Event *event) {
    const Scene *scene = &window->scene;
    ActionKind meaning = chord_action(&window->chord, scene->mode).kind;
    bool has_focus = scene->focus.kind == ACTION_PAGE;
    if (event->type == SDL_TEXTINPUT &&
        !rect_is_empty(ui_find_landmark(window->ui, LANDMARK_FIELD_CARET, 0)))
        return false;
    bool is_lessons = scene->lesson &&
                      (!has_focus || lesson_is_bundled(scene->lesson) || meaning == ACTION_ADVANCE);
    if (meaning == ACTION_NONE || is_lessons)
        return meaning != ACTION_NONE;
    if (event->type == SDL_TEXTINPUT || meaning == ACTION_MOVE_FOCUS)
        return !has_focus;
    if (meaning == ACTION_DISMISS)
        return has_focus;
    return meaning != ACTION_ACTIVATE && meaning != ACTION_STEER_FOCUS && meaning != ACTION_ADVANCE;
}

static int pane_for_key(const Window *window, const SDL_Event *event) {
    int pane = scene_page_with_keys(&window->scene);
    bool listens = pane != NO_PANE && ui_find_hit(window->ui, (Action){ACTION_PAGE, .pane = pane});
    return listens && !is_for_the_window(window, event) ? pane : NO_PANE;
}

static bool send_key(Window *window, PageInput *state, const SDL_Event *event) {
    HeldKey *held = &state->keys[event->key.keysym.scancode];
    if (event->type == SDL_KEYDOWN) {
        int pane = pane_for_key(window, event);
        *held = (HeldKey){.is_down = pane != NO_PANE, .pane = pane};
        /* The text of a key comes right behind it. */
        SDL_Event next;
        if (SDL_PeepEvents(&next, 1, SDL_PEEKEVENT, SDL_KEYDOWN, SDL_TEXTINPUT) > 0 &&
            next.type == SDL_TEXTINPUT)
            g_strlcpy(held->typed, next.text.text, sizeof held->typed);
    }
    if (!held->is_down || (size_t)held->pane >= window->scene.pane_count)
        return false;
    InputEvent input = dom_key_event(&event->key, held->typed);
    window_send_input(window, held->pane, &input);
    held->is_down = event->type == SDL_KEYDOWN;
    return true;
}

static bool send_text(Window *window, const SDL_Event *event) {
    int pane = pane_for_key(window, event);
    if (pane == NO_PANE)
        return false;
    InputEvent input = {.type = INPUT_TEXT};
    g_strlcpy(input.text, event->text.text, sizeof input.text);
    window_send_input(window, pane, &input);
    return true;
}

static bool handle_event(Window *window, void *state, const SDL_Event *event) {
    if (window->scene.mode != MODE_LIVE)
        return false;
    switch (event->type) {
    case SDL_MOUSEMOTION:
    case SDL_MOUSEWHEEL:
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        return send_mouse(window, state, event);
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        return send_key(window, state, event);
    case SDL_TEXTINPUT:
        return send_text(window, event);
    default:
        return false;
    }
}

const WindowPart page_input_part = {.open = open_part, .close = close_part, .event = handle_event};
