#include "app/views/shell/shell.h"

#include "app/views/live/live.h"
#include "app/views/shell/parts.h"
#include "app/views/step/step.h"

static const float TOOLBAR_HEIGHT = 49;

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

static void window_view(Ui *ui, const Scene *scene) {
    static void (*const screens[MODE_COUNT])(Ui *, Rect) = {
        [MODE_LIVE] = live_view,
        [MODE_STEP] = step_view,
        [MODE_GALLERY] = gallery_view,
    };
    Rect body = body_area(scene);
    ui->covered = scene->overlay != OVERLAY_NONE;
    toolbar_view(ui, (Rect){body.x, 0, body.width, body.y});
    screens[scene->mode](ui, body);
    ui->covered = false;
    overlays_view(ui, scene_area(scene));
    composing_view(ui);
}

void scene_draw(Ui *ui, const Scene *scene) {
    ui_begin(ui, scene);
    if (scene->pages_only)
        pages_only_view(ui, scene_area(scene));
    else
        window_view(ui, scene);
    captions_view(ui);
    pointers_view(ui);
}
