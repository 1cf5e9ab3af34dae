/* The window's side of the sandbox: offers a page the root or the host that it was refused, and
   says what this system does not enforce. */
#include "app/window/parts.h"

#include "app/page/confinement.h"
#include "app/page/network/network.h"

/* The page chooses when an offer appears, and the next one appears where the last one was. So a new
   one takes no answer until a click that was meant for something else, or a double one, is over. */
#define READING_TIME (700 * MILLISECOND)

typedef struct {
    Nanos answerable_at;
} Offers;

static void *open_offers(Window *window) {
    const char *shortfall = confinement_shortfall();
    if (shortfall)
        window_toast(window, "%s", shortfall);
    return g_new0(Offers, 1);
}

static void close_offers(G_GNUC_UNUSED Window *window, void *offers) {
    g_free(offers);
}

static void hold_answers(Window *window, Offers *offers) {
    offers->answerable_at = monotonic_time() + READING_TIME;
    window->scene.offers_are_new = true;
    window_redraw(window);
}

/* Returns whether there is a new one. It stands until the next run, so the page cannot change it.
 */
static bool follow_root(Pane *pane, const OpenPage *page) {
    g_autofree char *root = *pane->wanted_root ? NULL : page_process_wanted_root(page->process);
    if (!root || strlen(root) >= sizeof pane->wanted_root)
        return false;
    g_strlcpy(pane->wanted_root, root, sizeof pane->wanted_root);
    return true;
}

static bool follow_host(Pane *pane, const OpenPage *page) {
    g_autofree char *host = *pane->wanted_host ? NULL : network_undecided_host(page->network);
    if (host)
        g_strlcpy(pane->wanted_host, host, sizeof pane->wanted_host);
    return host != NULL;
}

static void update(Window *window, void *state) {
    Offers *offers = state;
    Scene *scene = &window->scene;
    for (size_t i = 0; i < scene->pane_count && scene->has_controls; i++) {
        if (follow_root(&scene->panes[i], &window->pages[i]))
            hold_answers(window, offers);
        if (follow_host(&scene->panes[i], &window->pages[i]))
            hold_answers(window, offers);
    }
    if (!scene->offers_are_new)
        return;
    Nanos left = offers->answerable_at - monotonic_time();
    scene->offers_are_new = left > 0;
    window_redraw_in(window, left);
}

static void widen_root(Window *window, int pane) {
    target_set_root(window->pages[pane].target, window->scene.panes[pane].wanted_root);
    window_restart(window, pane);
}

/* One answer serves a program that runs in both hosts. */
static void decide_on_host(Window *window, int pane, bool allows) {
    g_autofree char *host = g_strdup(window->scene.panes[pane].wanted_host);
    for (int i = 0; i < (int)window->scene.pane_count; i++) {
        if (!g_str_equal(window->pages[i].target->path, window->pages[pane].target->path))
            continue;
        network_decide(window->pages[i].network, host, allows);
        window->scene.panes[i].wanted_host[0] = '\0';
        if (!allows)
            continue;
        /* What it does may now call for the other mode. */
        window->is_choosing_mode = !window->is_mode_fixed;
        window_repeat_run(window, i);
    }
}

static bool act(Window *window, void *offers, Action action) {
    if (action.kind != ACTION_WIDEN_ROOT && action.kind != ACTION_ALLOW_HOST)
        return false;
    /* A click is judged by the last picture, which may show an offer that has gone. */
    const Pane *pane = &window->scene.panes[action.pane];
    bool is_root = action.kind == ACTION_WIDEN_ROOT;
    if (window->scene.offers_are_new || !*(is_root ? pane->wanted_root : pane->wanted_host))
        return true;
    window->scene.focus = (Action){0};
    hold_answers(window, offers);
    if (is_root)
        widen_root(window, action.pane);
    else
        decide_on_host(window, action.pane, action.index);
    return true;
}

const WindowPart offers_part = {
    .open = open_offers, .close = close_offers, .act = act, .update = update};
