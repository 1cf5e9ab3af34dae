#include "app/cli/generated_files.h"

#include "app/desktop/icon.h"
#include "engine/base/error.h"

#include <cairo-svg.h>

enum { SCALABLE_SIZE = 128 };

static char *icon_path(const char *folder, const char *size, const char *file) {
    g_autofree char *apps = g_build_filename(folder, "icons", "hicolor", size, "apps", NULL);
    g_mkdir_with_parents(apps, 0755);
    return g_build_filename(apps, file, NULL);
}

static bool check_written(cairo_status_t status, const char *path, GError **error) {
    if (status != CAIRO_STATUS_SUCCESS)
        error_set(error, "%s: %s", path, cairo_status_to_string(status));
    return status == CAIRO_STATUS_SUCCESS;
}

static bool write_png(const char *folder, int size, GError **error) {
    g_autofree char *size_name = g_strdup_printf("%dx%d", size, size);
    g_autofree char *path = icon_path(folder, size_name, "loopscope.png");
    cairo_surface_t *image = icon_image(size);
    cairo_status_t status = cairo_surface_write_to_png(image, path);
    cairo_surface_destroy(image);
    return check_written(status, path, error);
}

static bool write_svg(const char *folder, GError **error) {
    g_autofree char *path = icon_path(folder, "scalable", "loopscope.svg");
    cairo_surface_t *drawing = cairo_svg_surface_create(path, SCALABLE_SIZE, SCALABLE_SIZE);
    icon_draw(drawing, SCALABLE_SIZE);
    cairo_surface_finish(drawing);
    cairo_status_t status = cairo_surface_status(drawing);
    cairo_surface_destroy(drawing);
    return check_written(status, path, error);
}

static bool write_text(const char *folder, const char *name, char *(*make)(void), GError **error) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autofree char *text = make();
    return g_file_set_contents(path, text, -1, error);
}

bool generated_files_write(const char *folder, GError **error) {
    return write_svg(folder, error) && write_png(folder, 48, error) &&
           write_png(folder, 128, error) &&
           write_text(folder, "loopscope.1", manual_page_text, error) &&
           write_text(folder, "loopscope.bash", completion_text, error);
}
