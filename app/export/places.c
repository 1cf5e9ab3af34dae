#include "app/export/places.h"

#include "app/gfx/picture.h"
#include "engine/base/whole_file.h"
#include "engine/trace/compositor.h"

typedef struct {
    const Ui *ui;
    const Scene *scene;
    Point origin;
} Places;

/* Up to the thing's name. */
static void begin_line(FILE *file, const Places *places, Rect rect) {
    float scale = scene_scale(places->scene);
    fprintf(file, "%.0f %.0f %.0f %.0f ", places->origin.x + rect.x * scale,
            places->origin.y + rect.y * scale, rect.width * scale, rect.height * scale);
}

static void write_elements(FILE *file, const Places *places, const Hit *page) {
    const Moment *moment = &places->ui->moments[page->action.pane];
    Picture picture = moment_picture(moment);
    Transform to_window = transform_place(page->whole.x, page->whole.y, page->at);
    Rect bounds;
    const char *selector = NULL;
    for (size_t i = 0; (selector = picture_control(picture, i, &bounds)); i++) {
        begin_line(file, places, transform_bounds(to_window, bounds));
        fprintf(file, PLACE_OF_ELEMENT "\n", page->action.pane, selector);
    }
}

static void write_places(FILE *file, const void *context) {
    const Places *places = context;
    const Ui *ui = places->ui;
    begin_line(file, places, scene_area(places->scene));
    fputs(PLACE_OF_PICTURE "\n", file);
    for (guint i = 0; i < ui->hits->len; i++) {
        const Hit *hit = &g_array_index(ui->hits, Hit, i);
        begin_line(file, places, hit->rect);
        fprintf(file, PLACE_OF_ACTION "\n", hit->action.kind, hit->action.index, hit->action.pane);
        if (hit->action.kind == ACTION_PAGE)
            write_elements(file, places, hit);
    }
    for (guint i = 0; i < ui->landmarks->len; i++) {
        const Landmark *landmark = &g_array_index(ui->landmarks, Landmark, i);
        begin_line(file, places, landmark->rect);
        fprintf(file, PLACE_OF_LANDMARK "\n", landmark->kind, landmark->index);
    }
}

void places_publish(const char *file_name, const Ui *ui, const Scene *scene, Point origin) {
    const char *folder = g_getenv(PLACES_VARIABLE);
    if (!folder)
        return;
    g_autofree char *path = g_build_filename(folder, file_name, NULL);
    whole_file_write(path, write_places, &(Places){ui, scene, origin}, NULL);
}
