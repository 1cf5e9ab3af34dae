#include "app/export/still.h"

#include "engine/base/whole_file.h"

#include <cairo.h>

static cairo_status_t write_bytes(void *file, const unsigned char *bytes, unsigned size) {
    return fwrite(bytes, 1, size, file) == size ? CAIRO_STATUS_SUCCESS : CAIRO_STATUS_WRITE_ERROR;
}

static void write_png(FILE *file, const void *context) {
    const Still *still = context;
    cairo_surface_t *image =
        cairo_image_surface_create_for_data((unsigned char *)still->pixels, CAIRO_FORMAT_RGB24,
                                            still->width, still->height, still->width * 4);
    cairo_surface_write_to_png_stream(image, write_bytes, file);
    cairo_surface_destroy(image);
}

bool still_save(const Still *still, const char *path, GError **error) {
    return whole_file_write(path, write_png, still, error);
}
