#include "app/scene/scene.h"

static const Size USUAL_SIZE = {1280, 720};
/* A tall video is watched on a phone. A tall window needs the width for its buttons. */
static const Size TALL_VIDEO_SIZE = {540, 720}, TALL_WINDOW_SIZE = {900, 800};

bool scene_is_tall(const Scene *scene) {
    return scene->width * 10 <= scene->height * 11;
}

float scene_scale(const Scene *scene) {
    Size tall = scene->has_controls ? TALL_WINDOW_SIZE : TALL_VIDEO_SIZE;
    Size least = scene_is_tall(scene) ? tall : USUAL_SIZE;
    float fit = MIN((float)scene->width / least.width, (float)scene->height / least.height);
    /* In steps, so that dragging a corner does not draw every glyph again in each frame. */
    return MAX(floorf(fit * 8), 1) / 8 * (scene->zoom > 0 ? scene->zoom : 1);
}

Rect scene_area(const Scene *scene) {
    float scale = scene_scale(scene);
    return (Rect){0, 0, (float)scene->width / scale, (float)scene->height / scale};
}

static PanelKind panel_missing_in(SceneMode mode) {
    return mode == MODE_STEP ? PANEL_TIMELINE : PANEL_SENTENCE;
}

bool mode_has_panel(SceneMode mode, PanelKind panel) {
    return panel != PANEL_NONE && panel != panel_missing_in(mode);
}

PanelSet scene_chosen_panels(const Scene *scene) {
    return scene->view & ~panel_set_of(panel_missing_in(scene->mode));
}

PanelKind scene_filling_panel(const Scene *scene) {
    const Arrangement *arrangement = &scene->arrangement;
    bool is_there = mode_has_panel(scene->mode, arrangement->filling) &&
                    arrangement->filling_pane < (int)scene->pane_count;
    return is_there ? arrangement->filling : PANEL_NONE;
}

int scene_page_with_keys(const Scene *scene) {
    for (size_t i = 0; i < scene->pane_count; i++)
        if (scene->panes[i].editing.has_caret)
            return NO_PANE;
    Action page = scene->focus.kind == ACTION_NONE ? (Action){.kind = ACTION_PAGE} : scene->focus;
    bool listens = scene->mode == MODE_LIVE && page.kind == ACTION_PAGE &&
                   scene->overlay == OVERLAY_NONE && scene->panes[page.pane].running;
    return listens ? page.pane : NO_PANE;
}

void scene_retain(const Scene *scene) {
    for (size_t i = 0; i < scene->pane_count; i++) {
        trace_ref(scene->panes[i].trace);
        revision_ref(scene->panes[i].editing.revision);
    }
    GPtrArray *lists[] = {scene->drafts, scene->shelf, scene->chooser.entries};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        if (lists[i])
            g_ptr_array_ref(lists[i]);
}

void scene_release(const Scene *scene) {
    for (size_t i = 0; i < scene->pane_count; i++) {
        trace_unref(scene->panes[i].trace);
        revision_unref(scene->panes[i].editing.revision);
    }
    GPtrArray *lists[] = {scene->drafts, scene->shelf, scene->chooser.entries};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        if (lists[i])
            g_ptr_array_unref(lists[i]);
}
