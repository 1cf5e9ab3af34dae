#include "app/views/panels/panels.h"

static const Size USUAL_SIZE = {1280, 720};
static const float TOOLBAR_HEIGHT = 49;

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

/* What the toolbar and the margins leave. */
static Rect body_area(const Scene *scene) {
    Rect area = rect_inset(scene_area(scene), PADDING, 0);
    cut_top(&area, TOOLBAR_HEIGHT);
    cut_bottom(&area, 12 + captions_height(scene));
    return area;
}

Size scene_page_viewport(const Scene *scene) {
    if (scene->pages_only)
        return pages_only_viewport(scene);
    Size size = live_page_size(scene, body_area(scene));
    float zoom = page_zoom(size.width);
    return (Size){roundf(size.width / zoom), roundf(size.height / zoom)};
}

static void window_view(Canvas *canvas, const Scene *scene) {
    static void (*const screens[MODE_COUNT])(Canvas *, Rect) = {
        [MODE_LIVE] = live_view,
        [MODE_STEP] = step_view,
        [MODE_GALLERY] = gallery_view,
    };
    Rect body = body_area(scene);
    canvas->covered = scene->overlay != OVERLAY_NONE;
    toolbar_view(canvas, (Rect){body.x, 0, body.width, body.y});
    screens[scene->mode](canvas, body);
    canvas->covered = false;
    overlays_view(canvas, scene_area(scene));
}

void scene_draw(Canvas *canvas, const Scene *scene) {
    canvas_begin(canvas, scene);
    if (scene->pages_only)
        pages_only_view(canvas, scene_area(scene));
    else
        window_view(canvas, scene);
    captions_view(canvas);
    pointers_view(canvas);
}
