/* Predict, then reveal: deals the console's lines, and takes the learner's order for them. */
#include "app/window/parts.h"

#include "engine/base/language.h"

static void update(Window *window, G_GNUC_UNUSED void *state) {
    Scene *scene = &window->scene;
    if (scene->mode != MODE_STEP || scene->prediction.stage != PREDICTION_WAITING)
        return;
    const Outline *outline = window_outline(window);
    if (!prediction_can_deal(outline))
        return;
    if (!prediction_deal(&scene->prediction, outline, g_random_int()))
        window_toast(window,
                     _("Nothing to put in order: this run does not print two lines that differ."));
    window_redraw(window);
}

static Action first_free_card(const Prediction *prediction) {
    for (int card = 0; card < prediction->count; card++)
        if (prediction_place_of(prediction, card) < 0)
            return (Action){ACTION_PICK_LINE, card, 0};
    return (Action){.kind = ACTION_REVEAL};
}

static void pick(Scene *scene, int card) {
    prediction_pick(&scene->prediction, card);
    if (scene->focus.kind == ACTION_PICK_LINE)
        scene->focus = first_free_card(&scene->prediction);
}

static void reveal(Window *window) {
    Scene *scene = &window->scene;
    const Outline *outline = window_outline(window);
    Trail trail = window_trail(window);
    step_cursor_go_along(&scene->step, prediction_reveal(&scene->prediction, outline), &trail);
    scene->step.travel = 0;
    scene->focus = (Action){0};
}

/* With no control in focus, whatever would step forwards ends the guessing. */
static bool goes_on(const Scene *scene, Action action) {
    if (action.kind == ACTION_ADVANCE)
        return action.index > 0;
    return scene->focus.kind == ACTION_NONE &&
           (action.kind == ACTION_ACTIVATE ||
            (action.kind == ACTION_STEER_FOCUS && action.index == DIRECTION_RIGHT));
}

static bool guess(Window *window, Action action) {
    Scene *scene = &window->scene;
    const Prediction *prediction = &scene->prediction;
    if (action.kind == ACTION_REVEAL || goes_on(scene, action))
        reveal(window);
    else if (action.kind == ACTION_PICK_LINE)
        pick(scene, action.index);
    else if (action.kind == ACTION_UNDO_PICK && prediction->placed)
        pick(scene, prediction->guess[prediction->placed - 1]);
    else if (action.kind == ACTION_STEER_FOCUS && scene->focus.kind == ACTION_NONE)
        scene->focus = first_free_card(prediction);
    else
        return false;
    return true;
}

static bool act(Window *window, G_GNUC_UNUSED void *state, Action action) {
    Scene *scene = &window->scene;
    if (scene->mode != MODE_STEP || scene->overlay != OVERLAY_NONE)
        return false;
    if (action.kind == ACTION_PREDICT && !prediction_hides_run(&scene->prediction)) {
        scene->prediction = (Prediction){.stage = PREDICTION_WAITING};
        Trail trail = window_trail(window);
        step_cursor_go_along(&scene->step, 0, &trail);
        window->pages[scene->step.pane].goal = GOAL_NONE;
        scene->step.playing = false;
        scene->step.travel = 0;
        return true;
    }
    if (action.kind == ACTION_PREDICT ||
        (action.kind == ACTION_DISMISS && scene->focus.kind == ACTION_NONE))
        scene->prediction = (Prediction){0};
    /* A second press of the clicker must not pass over a question that is not on screen yet. */
    if (scene->prediction.stage == PREDICTION_WAITING)
        return goes_on(scene, action);
    return scene->prediction.stage == PREDICTION_GUESSING && guess(window, action);
}

static bool handle_event(Window *window, G_GNUC_UNUSED void *state, const SDL_Event *event) {
    const Scene *scene = &window->scene;
    if (scene->mode != MODE_STEP || scene->prediction.stage != PREDICTION_GUESSING ||
        scene->overlay != OVERLAY_NONE || event->type != SDL_KEYDOWN ||
        event->key.keysym.mod & (KMOD_CTRL | KMOD_ALT | KMOD_GUI))
        return false;
    SDL_Keycode key = window->chord.key;
    if (key < SDLK_a || key > SDLK_z)
        return false;
    if (!event->key.repeat)
        window_act(window, (Action){ACTION_PICK_LINE, key - SDLK_a, 0});
    return true;
}

const WindowPart predicting_part = {.event = handle_event, .act = act, .update = update};
