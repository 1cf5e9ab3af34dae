/* The step view's trays: scrolling and opening them, and the keyboard's way through one. */
#include "app/window/parts.h"

#include <limits.h>

static const float NOTCH = 48;

/* What the scene's BoardState was made for. */
typedef struct {
    const Trace *trace;
    size_t step;
    Action focus;
} Seen;

static void *open_part(G_GNUC_UNUSED Window *window) {
    return g_new0(Seen, 1);
}

static void close_part(G_GNUC_UNUSED Window *window, void *state) {
    g_free(state);
}

static const Hit *tray_hit(const Window *window, TrayKind kind) {
    return ui_find_hit(window->ui, (Action){ACTION_TRAY, (int)kind, 0});
}

static bool shows_trays(const Scene *scene) {
    return scene->mode == MODE_STEP && scene->overlay == OVERLAY_NONE;
}

static bool handle_event(Window *window, G_GNUC_UNUSED void *state, const SDL_Event *event) {
    Scene *scene = &window->scene;
    if (event->type != SDL_MOUSEWHEEL || window->modifiers & KMOD_CTRL || !shows_trays(scene))
        return false;
    for (TrayKind kind = 0; kind < TRAY_COUNT; kind++) {
        const Hit *tray = tray_hit(window, kind);
        if (!tray || !rect_contains(tray->rect, scene->pointer))
            continue;
        /* Never so far that a row goes by unseen. */
        scene->board.scrolls[kind].nudge -=
            (float)event->wheel.y * MIN(NOTCH, tray->rect.height / 2);
        scene->board.scrolls[kind].is_held = true;
        scene->board.pick = (TrayPick){0};
        return true;
    }
    return false;
}

/* The hit that marks the pick. The picked control's own hit follows it in the list. */
static const Hit *pick_hit(const Window *window) {
    for (guint i = 0; window->scene.board.pick.is_made && i + 1 < window->ui->hits->len; i++)
        if (g_array_index(window->ui->hits, Hit, i).action.kind == ACTION_TRAY_PICK)
            return &g_array_index(window->ui->hits, Hit, i);
    return NULL;
}

static void move_pick(Window *window, bool forwards) {
    BoardState *board = &window->scene.board;
    TrayPick *pick = &board->pick;
    TrayScroll *scroll = &board->scrolls[window->scene.focus.index];
    const Hit *shown = pick_hit(window);
    bool ends_row = shown && shown->action.index == pick->row && pick->control >= (int)shown->limit;
    scroll->is_held = true;
    if (!pick->is_made)
        *pick = (TrayPick){true, (int)scroll->at, 0};
    else if (forwards && (ends_row || pick->control == INT_MAX))
        *pick = (TrayPick){true, pick->row + 1, 0};
    else if (forwards)
        pick->control++;
    else if (pick->control > 0)
        pick->control--;
    else
        *pick = (TrayPick){pick->row > 0, pick->row - 1, INT_MAX};
}

static void press_pick(Window *window) {
    const Hit *pick = pick_hit(window);
    focus_press(window,
                pick ? pick[1].action : (Action){ACTION_OPEN_TRAY, window->scene.focus.index, 0});
}

static bool act(Window *window, G_GNUC_UNUSED void *state, Action action) {
    Scene *scene = &window->scene;
    BoardState *board = &scene->board;
    bool has_focus = scene->focus.kind == ACTION_TRAY && ui_find_hit(window->ui, scene->focus);
    if (!shows_trays(scene))
        return false;
    switch (action.kind) {
    case ACTION_OPEN_VALUE:
        board_state_switch(board, action.index);
        /* What was clicked stays under the pointer. */
        for (TrayKind kind = 0; kind < TRAY_COUNT; kind++)
            board->scrolls[kind].is_held = true;
        return true;
    case ACTION_OPEN_TRAY:
        board->is_enlarged = !board->is_enlarged;
        board->enlarged = (TrayKind)action.index;
        return true;
    case ACTION_STEER_FOCUS:
        if (has_focus)
            move_pick(window, action.index == DIRECTION_RIGHT || action.index == DIRECTION_DOWN);
        return has_focus;
    case ACTION_ACTIVATE:
        if (has_focus)
            press_pick(window);
        return has_focus;
    case ACTION_DISMISS:
        board->is_enlarged = false;
        return false;
    default:
        return false;
    }
}

static void update(Window *window, void *state) {
    Seen *seen = state;
    Scene *scene = &window->scene;
    const Trace *trace = scene->mode == MODE_STEP ? scene->panes[scene->step.pane].trace : NULL;
    if (trace != seen->trace)
        scene->board = (BoardState){0};
    else if (scene->step.index != seen->step)
        board_state_leave_step(&scene->board);
    if (!action_equal(scene->focus, seen->focus) && seen->focus.kind == ACTION_TRAY)
        scene->board.pick = (TrayPick){0};
    *seen = (Seen){trace, scene->step.index, scene->focus};
}

/* Only the view knows how tall the rows are, so the next move starts from what it has drawn. */
static void note_picture(Window *window, G_GNUC_UNUSED void *state) {
    BoardState *board = &window->scene.board;
    for (TrayKind kind = 0; kind < TRAY_COUNT; kind++) {
        const Hit *tray = tray_hit(window, kind);
        if (tray)
            board->scrolls[kind].at = tray->at;
        board->scrolls[kind].nudge = 0;
    }
    const Hit *pick = pick_hit(window);
    board->pick = pick ? (TrayPick){true, pick->action.index, (int)pick->at} : (TrayPick){0};
}

const WindowPart trays_part = {.open = open_part,
                               .close = close_part,
                               .event = handle_event,
                               .act = act,
                               .update = update,
                               .shown = note_picture};
