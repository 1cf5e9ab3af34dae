#include "app/views/shell/shell.h"

#include "app/views/live/live.h"
#include "app/views/panels/panels.h"
#include "app/views/panels/tips.h"
#include "app/views/shell/parts.h"
#include "app/views/step/step.h"

static const float TOOLBAR_HEIGHT = 49;

/* Chosen panels fill the frame, unless they are given a title. */
static bool has_toolbar(const Scene *scene) {
    return scene->title ? *scene->title : !scene_chosen_panels(scene);
}

static Rect pages_only_area(const Scene *scene) {
    Rect area = scene_area(scene);
    cut_top(&area, has_toolbar(scene) ? TOOLBAR_HEIGHT : 0);
    return area;
}

/* What the toolbar and the margins leave. */
static Rect body_area(const Scene *scene) {
    Rect area = rect_inset(scene_area(scene), PADDING, 0);
    cut_top(&area, has_toolbar(scene) ? TOOLBAR_HEIGHT : PADDING);
    cut_bottom(&area, 12 + captions_height(scene));
    return area;
}

Size scene_page_viewport(const Scene *scene) {
    if (scene->arrangement.viewport.width > 0)
        return scene->arrangement.viewport;
    if (scene_shows_pages_only(scene))
        return pages_only_viewport(scene, pages_only_area(scene));
    return page_viewport_for(scene, live_page_size(scene, body_area(scene)));
}

static void draw_toolbar(Ui *ui, const Scene *scene) {
    Rect body = body_area(scene);
    if (has_toolbar(scene))
        toolbar_view(ui, (Rect){body.x, 0, body.width, body.y});
}

static void window_view(Ui *ui, const Scene *scene) {
    static void (*const screens[MODE_COUNT])(Ui *, Rect) = {
        [MODE_LIVE] = live_view,
        [MODE_STEP] = step_view,
        [MODE_GALLERY] = gallery_view,
    };
    Rect body = body_area(scene);
    ui->covered = scene->overlay != OVERLAY_NONE;
    draw_toolbar(ui, scene);
    screens[scene->mode](ui, body);
    host_question_view(ui, body);
    ui->covered = false;
    overlays_view(ui, scene_area(scene));
    tip_view(ui, scene_area(scene));
    composing_view(ui);
}

void scene_draw(Ui *ui, const Scene *scene) {
    ui_begin(ui, scene);
    if (scene_shows_pages_only(scene)) {
        draw_toolbar(ui, scene);
        pages_only_view(ui, pages_only_area(scene));
    } else {
        window_view(ui, scene);
    }
    captions_view(ui);
    pointers_view(ui);
}
