/* The questions that lie over a page: its own dialogs, and "Page unresponsive". */
#include "app/window/parts.h"

#include "app/window/incoming.h"

#define PATIENCE (5 * SECOND)

static bool is_question(Action action, int pane) {
    return action.pane == pane && (action.kind == ACTION_ANSWER || action.kind == ACTION_WAIT);
}

static void follow_questions(Window *window, int index) {
    Scene *scene = &window->scene;
    OpenPage *page = &window->pages[index];
    Pane *pane = &scene->panes[index];
    const Moment *moment = pane->running && page->is_active ? window_moment(window, index) : NULL;
    bool asks = moment && moment->dialog.open;
    if (asks)
        page->patient_until = moment->time + PATIENCE;
    pane->unresponsive =
        moment && moment->main.busy_for >= PATIENCE && moment->time >= page->patient_until;

    const ThreadMoment *thread = asks && moment->main.open_count ? &moment->main : NULL;
    Nanos opened = thread ? thread->open[thread->open_count - 1].since : 0;
    if (asks && opened != page->dialog_seen) {
        page->dialog_seen = opened;
        pane->answer[0] = '\0';
        field_append(pane->answer, sizeof pane->answer, moment->dialog.answer);
        page->replaces_answer = true;
    }
    if (asks && scene->overlay == OVERLAY_NONE &&
        (scene->focus.kind == ACTION_NONE || scene->focus.kind == ACTION_PAGE))
        scene->focus = (Action){ACTION_ANSWER, 1, index};
    if (!asks && !pane->unresponsive && is_question(scene->focus, index))
        scene->focus = (Action){0};
}

static void update(Window *window, G_GNUC_UNUSED void *state) {
    for (size_t i = 0; i < window->scene.pane_count; i++)
        follow_questions(window, (int)i);
}

/* The first key replaces the answer that the page suggested, as if that were selected. */
static bool type_answer(Window *window, int index, const SDL_Event *event) {
    Pane *pane = &window->scene.panes[index];
    if (!field_takes(window, event))
        return event->type == SDL_KEYDOWN && event->key.keysym.sym == SDLK_SPACE;
    if (window->pages[index].replaces_answer)
        pane->answer[0] = '\0';
    window->pages[index].replaces_answer = false;
    field_edit(window, event, pane->answer, sizeof pane->answer);
    return true;
}

static bool handle_event(Window *window, G_GNUC_UNUSED void *state, const SDL_Event *event) {
    Action focus = window->scene.focus;
    return focus.kind == ACTION_ANSWER &&
           window_moment(window, focus.pane)->dialog.kind == DIALOG_PROMPT &&
           type_answer(window, focus.pane, event);
}

static bool act(Window *window, G_GNUC_UNUSED void *state, Action action) {
    Scene *scene = &window->scene;
    if (action.kind == ACTION_DISMISS && scene->focus.kind == ACTION_ANSWER)
        action = (Action){ACTION_ANSWER, 0, scene->focus.pane};
    if (action.kind != ACTION_ANSWER && action.kind != ACTION_WAIT)
        return false;
    OpenPage *page = &window->pages[action.pane];
    if (action.kind == ACTION_WAIT) {
        page->patient_until = page_process_now(page->process) + 2 * PATIENCE;
        return true;
    }
    const char *answer = action.index ? scene->panes[action.pane].answer : NULL;
    page_process_answer_dialog(page->process, answer);
    replay_add_answer(&page->replay, answer);
    return true;
}

const WindowPart dialogs_part = {.event = handle_event, .act = act, .update = update};
