#include "app/scene/scene.h"

static const Size USUAL_SIZE = {1280, 720};

float scene_scale(const Scene *scene) {
    float fit =
        MIN((float)scene->width / USUAL_SIZE.width, (float)scene->height / USUAL_SIZE.height);
    /* In steps, so that dragging a corner does not draw every glyph again in each frame. */
    return MAX(floorf(fit * 8), 1) / 8 * (scene->zoom > 0 ? scene->zoom : 1);
}

Rect scene_area(const Scene *scene) {
    float scale = scene_scale(scene);
    return (Rect){0, 0, (float)scene->width / scale, (float)scene->height / scale};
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
    if (scene->drafts)
        g_ptr_array_ref(scene->drafts);
}

void scene_release(const Scene *scene) {
    for (size_t i = 0; i < scene->pane_count; i++) {
        trace_unref(scene->panes[i].trace);
        revision_unref(scene->panes[i].editing.revision);
    }
    if (scene->drafts)
        g_ptr_array_unref(scene->drafts);
}
