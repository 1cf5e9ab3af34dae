/* Moves the focus between the controls of the picture, and in and out of overlays. */
#include "app/window/parts.h"

void window_show_overlay(Window *window, Overlay overlay) {
    window->scene.overlay = overlay;
    window->scene.focus = (Action){0};
    window_redraw(window);
}

static const Hit *hit_number(const Ui *ui, int index) {
    return &g_array_index(ui->hits, Hit, index);
}

/* Several controls may do the same, and the first stands for them all. -1 if there is none. */
static int first_that_does(const Ui *ui, Action action) {
    for (int i = 0; i < (int)ui->hits->len; i++)
        if (hit_number(ui, i)->focusable && action_equal(hit_number(ui, i)->action, action))
            return i;
    return -1;
}

static int focused_number(const Window *window) {
    return first_that_does(window->ui, window->scene.focus);
}

static void move_focus(Window *window, int direction) {
    int count = (int)window->ui->hits->len;
    int at = focused_number(window);
    if (at < 0 && direction < 0)
        at = 0;
    for (int tries = 0; tries < count; tries++) {
        at = (at + direction + count) % count;
        const Hit *hit = hit_number(window->ui, at);
        if (first_that_does(window->ui, hit->action) == at) {
            window->scene.focus = hit->action;
            return;
        }
    }
}

/* Straight ahead counts as nearer than aside. Infinite for what does not lie that way. */
static float distance(Rect from, Rect to, Direction direction) {
    Point a = rect_centre(from), b = rect_centre(to);
    bool is_across = direction == DIRECTION_LEFT || direction == DIRECTION_RIGHT;
    float ahead = is_across ? b.x - a.x : b.y - a.y;
    float aside = is_across ? b.y - a.y : b.x - a.x;
    if (direction == DIRECTION_LEFT || direction == DIRECTION_UP)
        ahead = -ahead;
    return ahead > 4 ? ahead + (is_across ? 12.0F : 2.0F) * fabsf(aside) : INFINITY;
}

static void steer_focus(Window *window, Direction direction) {
    int at = focused_number(window);
    if (at < 0 && window->scene.mode == MODE_GALLERY && window->scene.overlay == OVERLAY_NONE) {
        bool has_shelf = window->scene.shelf && window->scene.shelf->len;
        window->scene.focus =
            (Action){.kind = has_shelf ? ACTION_OPEN_SHELVED : ACTION_OPEN_LESSON};
        return;
    }
    if (at < 0) {
        move_focus(window, 1);
        return;
    }
    Rect from = hit_number(window->ui, at)->whole;
    float nearest = INFINITY;
    for (int i = 0; i < (int)window->ui->hits->len; i++) {
        const Hit *hit = hit_number(window->ui, i);
        if (hit->focusable && distance(from, hit->whole, direction) < nearest) {
            nearest = distance(from, hit->whole, direction);
            window->scene.focus = hit->action;
        }
    }
}

void focus_press(Window *window, Action action) {
    /* A link gives the focus up, so that the arrows go on stepping. */
    if (action.kind == ACTION_GO_TO_STEP)
        window->scene.focus = (Action){0};
    window_act(window, action);
}

static void show_terms(Window *window, bool turns_page) {
    Scene *scene = &window->scene;
    scene->terms_page = turns_page ? scene->terms_page + 1 : 0;
    if (!turns_page)
        window_show_overlay(window, scene->overlay == OVERLAY_TERMS ? OVERLAY_NONE : OVERLAY_TERMS);
}

static bool handle_event(Window *window, G_GNUC_UNUSED void *state, const SDL_Event *event) {
    if (event->type == SDL_MOUSEBUTTONDOWN)
        window->scene.focus = (Action){0};
    return false;
}

static bool act(Window *window, G_GNUC_UNUSED void *state, Action action) {
    Scene *scene = &window->scene;
    switch (action.kind) {
    case ACTION_MOVE_FOCUS:
        move_focus(window, action.index);
        return true;
    case ACTION_STEER_FOCUS:
        steer_focus(window, (Direction)action.index);
        return true;
    case ACTION_ACTIVATE:
        if (focused_number(window) >= 0)
            focus_press(window, scene->focus);
        return true;
    case ACTION_SHOW_KEYS:
        window_show_overlay(window, scene->overlay == OVERLAY_KEYS ? OVERLAY_NONE : OVERLAY_KEYS);
        return true;
    case ACTION_SHOW_TERMS:
        show_terms(window, action.index);
        return true;
    case ACTION_DISMISS:
        scene->toast = NULL;
        window_show_overlay(window, OVERLAY_NONE);
        return true;
    default:
        return false;
    }
}

const WindowPart focus_part = {.event = handle_event, .act = act};
