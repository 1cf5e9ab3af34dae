/* Drags the dividers, lets one panel fill the window, and sets the pages' viewport. */
#include "app/window/parts.h"

#include <float.h>

static bool handle_event(Window *window, G_GNUC_UNUSED void *state, const SDL_Event *event) {
    const Hit *held = &window->held;
    if (held->action.kind != ACTION_DIVIDER || !window->scene.pressed)
        return false;
    Divider divider = (Divider)held->action.index;
    float *share = &window->scene.arrangement.shares[divider];
    Point pointer = window->scene.pointer;
    float place = divider_is_upright(divider) ? pointer.x : pointer.y;
    if (event->type == SDL_MOUSEMOTION)
        *share = CLAMP((place - held->at) / held->limit, FLT_EPSILON, 1);
    else if (event->type == SDL_MOUSEBUTTONDOWN && event->button.clicks == 2)
        *share = 0;
    else
        return false;
    return true;
}

static void fill_with(Scene *scene, PanelKind panel, int pane) {
    scene->arrangement.filling = panel;
    scene->arrangement.filling_pane = pane;
}

static int pane_with_caret(const Scene *scene) {
    for (int pane = 0; pane < (int)scene->pane_count; pane++)
        if (scene->panes[pane].editing.has_caret)
            return pane;
    return NO_PANE;
}

/* Step mode shows one page at a time, and has a page's panel only for a run with a picture. */
static void fill_with_next(Window *window) {
    Scene *scene = &window->scene;
    PanelKind panel = scene_filling_panel(scene);
    int pane = scene->arrangement.filling_pane + 1;
    bool is_stepping = scene->mode == MODE_STEP;
    if (panel == PANEL_NONE || is_stepping || pane >= (int)scene->pane_count) {
        pane = 0;
        do
            panel = (panel + 1) % PANEL_COUNT;
        while (!mode_has_panel(scene->mode, panel) ||
               (is_stepping && panel == PANEL_PAGE && !window_outline(window)->has_picture));
    }
    fill_with(scene, panel, pane);
}

/* The panel under the pointer has the only button on show. */
static const Hit *fill_button(const Ui *ui) {
    for (guint i = ui->hits->len; i-- > 0;)
        if (g_array_index(ui->hits, Hit, i).action.kind == ACTION_FILL_WINDOW)
            return &g_array_index(ui->hits, Hit, i);
    return NULL;
}

static void switch_filling(Window *window, Action action) {
    Scene *scene = &window->scene;
    const Hit *button = fill_button(window->ui);
    if (scene_filling_panel(scene) != PANEL_NONE)
        fill_with(scene, PANEL_NONE, 0);
    else if (action.index != PANEL_NONE)
        fill_with(scene, (PanelKind)action.index, action.pane);
    else if (pane_with_caret(scene) != NO_PANE)
        fill_with(scene, PANEL_CODE, pane_with_caret(scene));
    else if (button)
        fill_with(scene, (PanelKind)button->action.index, button->action.pane);
    else
        fill_with_next(window);
}

static void list_viewports(Window *window, int pane) {
    Scene *scene = &window->scene;
    scene->overlay_pane = pane;
    window_show_overlay(window, OVERLAY_VIEWPORTS);
    scene->focus = (Action){ACTION_SET_VIEWPORT, 0, pane};
    for (int i = 0; i < VIEWPORT_CHOICES; i++)
        if (size_equal(viewport_choices[i], scene->arrangement.viewport))
            scene->focus.index = i;
}

static bool act(Window *window, G_GNUC_UNUSED void *state, Action action) {
    Scene *scene = &window->scene;
    switch (action.kind) {
    case ACTION_FILL_WINDOW:
        switch_filling(window, action);
        return true;
    case ACTION_FILL_WITH_NEXT:
        fill_with_next(window);
        return true;
    case ACTION_LIST_VIEWPORTS:
        list_viewports(window, action.pane);
        return true;
    case ACTION_SET_VIEWPORT:
        scene->arrangement.viewport = viewport_choices[action.index];
        window_show_overlay(window, OVERLAY_NONE);
        return true;
    case ACTION_DISMISS:
        if (scene->overlay == OVERLAY_NONE && scene->focus.kind == ACTION_NONE)
            fill_with(scene, PANEL_NONE, 0);
        return false;
    default:
        return false;
    }
}

/* Nothing is typed into code that is out of sight. */
static void show_the_caret(Window *window, G_GNUC_UNUSED void *state) {
    Scene *scene = &window->scene;
    int pane = pane_with_caret(scene);
    if (pane != NO_PANE && scene_filling_panel(scene) != PANEL_NONE)
        fill_with(scene, scene->arrangement.filling == PANEL_CODE ? PANEL_CODE : PANEL_NONE, pane);
}

const WindowPart arranging_part = {.event = handle_event, .act = act, .update = show_the_caret};
