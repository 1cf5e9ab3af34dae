#include "engine/render/image/svg.h"

#include "engine/base/error.h"

#include <dlfcn.h>
#include <glib-object.h>

#define LIBRARY "librsvg-2.so.2"

/* RsvgLength and RsvgRectangle. */
typedef struct {
    double length;
    enum { PERCENT, PX, EM, EX, IN, CM, MM, PT, PC, UNIT_COUNT } unit;
} SvgLength;

typedef struct {
    double x, y, width, height;
} SvgRect;

static struct {
    void *(*new_from_data)(const uint8_t *bytes, size_t size, GError **error);
    void (*set_dpi)(void *handle, double dpi);
    void (*get_dimensions)(void *handle, gboolean *has_width, SvgLength *width,
                           gboolean *has_height, SvgLength *height, gboolean *has_view_box,
                           SvgRect *view_box);
    gboolean (*render)(void *handle, cairo_t *cr, const SvgRect *viewport, GError **error);
} rsvg;

struct Svg {
    void *handle;
    NaturalSize natural;
    bool has_view_box;
    cairo_surface_t *drawn; /* the last answer of svg_draw, which a canvas may want each frame */
    Size drawn_size;
};

static void *load_library(G_GNUC_UNUSED void *unused) {
    void *library = dlopen(LIBRARY, RTLD_LAZY);
    if (!library)
        return NULL;
    rsvg.new_from_data = dlsym(library, "rsvg_handle_new_from_data");
    rsvg.set_dpi = dlsym(library, "rsvg_handle_set_dpi");
    rsvg.get_dimensions = dlsym(library, "rsvg_handle_get_intrinsic_dimensions");
    rsvg.render = dlsym(library, "rsvg_handle_render_document");
    return rsvg.render ? library : NULL;
}

/* 0 for a percentage, which is no size of its own. */
static float pixels_of(SvgLength length) {
    static const double per_unit[UNIT_COUNT] = {0,         1,         16,        8, 96,
                                                96 / 2.54, 96 / 25.4, 96 / 72.0, 16};
    return length.unit < UNIT_COUNT ? (float)(length.length * per_unit[length.unit]) : 0;
}

static void measure(Svg *svg) {
    gboolean has[3] = {0};
    SvgLength width = {0};
    SvgLength height = {0};
    SvgRect box = {0};
    rsvg.get_dimensions(svg->handle, &has[0], &width, &has[1], &height, &has[2], &box);
    NaturalSize size = {has[0] ? pixels_of(width) : 0, has[1] ? pixels_of(height) : 0, 0};
    float box_ratio = has[2] && box.height > 0 ? (float)(box.width / box.height) : 0;
    svg->has_view_box = isnormal(box_ratio);
    if (size.width && size.height) {
        size.ratio = size.width / size.height;
    } else if (svg->has_view_box) {
        size = (NaturalSize){size.width ? size.width : size.height * box_ratio,
                             size.height ? size.height : size.width / box_ratio, box_ratio};
    }
    svg->natural = size;
}

Svg *svg_parse(const uint8_t *bytes, size_t size, GError **error) {
    static GOnce once = G_ONCE_INIT;
    if (!g_once(&once, load_library, NULL)) {
        error_set(error, "SVG needs " LIBRARY " (2.46 or later), which is not installed");
        return NULL;
    }
    g_autoptr(GError) fault = NULL;
    void *handle = rsvg.new_from_data(bytes, size, &fault);
    if (!handle) {
        error_set(error, "it is a damaged SVG (%s)", g_strchomp(fault->message));
        return NULL;
    }
    rsvg.set_dpi(handle, 96);
    Svg *svg = g_new0(Svg, 1);
    svg->handle = handle;
    measure(svg);
    return svg;
}

void svg_free(Svg *svg) {
    cairo_surface_destroy(svg->drawn);
    g_object_unref(svg->handle);
    g_free(svg);
}

NaturalSize svg_natural_size(const Svg *svg) {
    return svg->natural;
}

cairo_surface_t *svg_draw(Svg *svg, Size size, int width, int height) {
    if (svg->drawn && cairo_image_surface_get_width(svg->drawn) == width &&
        cairo_image_surface_get_height(svg->drawn) == height &&
        svg->drawn_size.width == size.width && svg->drawn_size.height == size.height)
        return cairo_surface_reference(svg->drawn);
    cairo_surface_destroy(svg->drawn);
    svg->drawn = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width, height);
    svg->drawn_size = size;
    /* With a size and no viewBox it is stretched, as any image is. */
    if (!svg->has_view_box && svg->natural.ratio)
        size = (Size){svg->natural.width, svg->natural.height};
    cairo_t *cr = cairo_create(svg->drawn);
    cairo_scale(cr, width / (double)size.width, height / (double)size.height);
    rsvg.render(svg->handle, cr, &(SvgRect){0, 0, size.width, size.height}, NULL);
    cairo_destroy(cr);
    return cairo_surface_reference(svg->drawn);
}
