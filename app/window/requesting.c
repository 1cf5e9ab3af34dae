/* A server's box: typing a request, sending it, and playing a lesson's own. Each goes to both
   pages, so that they can be compared. */
#include "app/window/parts.h"

#include "app/page/request_words.h"
#include "app/views/panels/server.h"
#include "app/window/incoming.h"
#include "engine/base/language.h"

typedef struct {
    const Lesson *lesson; /* that the typed request was meant for */
} Requesting;

static void *open_part(G_GNUC_UNUSED Window *window) {
    return g_new0(Requesting, 1);
}

static void close_part(G_GNUC_UNUSED Window *window, void *state) {
    g_free(state);
}

static bool takes_requests(const Window *window, size_t pane) {
    return scene_takes_requests(&window->scene, pane, trace_now(window->scene.panes[pane].trace));
}

static void send_typed(Window *window, int times) {
    g_autoptr(GError) error = NULL;
    InputEvent request;
    if (!request_from_words(scene_request(&window->scene), &request, &error)) {
        window_toast(window, _("Not sent: %s."), error->message);
        return;
    }
    for (size_t pane = 0; pane < window->scene.pane_count; pane++)
        for (int i = 0; i < times && takes_requests(window, pane); i++)
            window_send_input(window, (int)pane, &request);
}

static void start_script(Window *window) {
    for (size_t pane = 0; pane < window->scene.pane_count; pane++) {
        OpenPage *page = &window->pages[pane];
        page->inputs_made = page->target->variant->inputs->len;
        page->requests_to_play = page->inputs_made;
        page->script_began = NEVER;
    }
}

/* The first goes as soon as the server listens, and the others at their distance from it. */
static void play_script(Window *window, size_t pane) {
    OpenPage *page = &window->pages[pane];
    for (; page->requests_to_play && takes_requests(window, pane); page->requests_to_play--) {
        const GArray *script = page->target->variant->inputs;
        const ScriptedInput *next =
            &g_array_index(script, ScriptedInput, script->len - page->requests_to_play);
        if (page->script_began == NEVER)
            page->script_began = monotonic_time() - next->time;
        Nanos early = page->script_began + next->time - monotonic_time();
        if (early > 0) {
            window_redraw_in(window, early);
            return;
        }
        window_send_input(window, (int)pane, &next->event);
    }
}

static void update(Window *window, void *state) {
    Requesting *requesting = state;
    Scene *scene = &window->scene;
    if (scene->lesson != requesting->lesson)
        scene->request[0] = '\0';
    requesting->lesson = scene->lesson;
    for (size_t pane = 0; pane < scene->pane_count; pane++) {
        play_script(window, pane);
        /* A handler that waits for a timer writes nothing, but its bar grows. */
        if (takes_requests(window, pane) &&
            g_hash_table_size(trace_requests(scene->panes[pane].trace)->open) &&
            window_moment(window, (int)pane)->next_due != NEVER)
            window_redraw(window);
    }
    if (scene->focus.kind == ACTION_WRITE_REQUEST &&
        !takes_requests(window, (size_t)scene->focus.pane))
        scene->focus = (Action){0};
}

static bool handle_event(Window *window, G_GNUC_UNUSED void *state, const SDL_Event *event) {
    Scene *scene = &window->scene;
    if (scene->focus.kind != ACTION_WRITE_REQUEST)
        return false;
    if (event->type == SDL_MOUSEBUTTONDOWN)
        scene->focus = (Action){0};
    if (field_takes(window, event)) {
        field_edit(window, event, scene->request, sizeof scene->request);
        return true;
    }
    if (chord_action(&window->chord, MODE_LIVE).kind != ACTION_ACTIVATE)
        return false;
    if (event->key.keysym.sym != SDLK_SPACE)
        send_typed(window, 1);
    return true;
}

static bool act(Window *window, G_GNUC_UNUSED void *state, Action action) {
    if (action.kind == ACTION_WRITE_REQUEST)
        window->scene.focus = action;
    else if (action.kind == ACTION_SEND_REQUEST)
        send_typed(window, action.index);
    else if (action.kind == ACTION_PLAY_REQUESTS)
        start_script(window);
    else
        return false;
    return true;
}

const WindowPart requesting_part = {
    .open = open_part, .close = close_part, .event = handle_event, .act = act, .update = update};
