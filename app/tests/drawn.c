#include "app/tests/drawn.h"

#include "app/gfx/surface.h"
#include "engine/tests/rendered.h"

static Surface *surface;
static DrawList *list;
static uint32_t *pixels;

int drawn_setup(G_GNUC_UNUSED void **state) {
    g_autoptr(GError) error = NULL;
    surface = surface_open_offscreen(&error);
    if (!surface) {
        print_error("%s\n", error->message);
        return 1;
    }
    list = draw_list_new();
    pixels = g_new(uint32_t, (size_t)DRAWN_WIDTH * DRAWN_HEIGHT);
    return 0;
}

int drawn_teardown(G_GNUC_UNUSED void **state) {
    g_free(pixels);
    draw_list_free(list);
    surface_close(surface);
    return 0;
}

void draw_picture(Picture picture, float zoom) {
    draw_begin(list, DRAWN_WIDTH, DRAWN_HEIGHT, 1, 0);
    picture_draw(list, picture, (Rect){0, 0, DRAWN_WIDTH, DRAWN_HEIGHT}, zoom, 0);
    renderer_draw(surface->renderer, list);
    renderer_read(surface->renderer, pixels);
}

GByteArray *commit_of(const char *html) {
    g_autofree char *whole =
        g_strconcat("<!doctype html><style>body { margin: 0 }</style>", html, NULL);
    g_autoptr(Rendered) page = rendered_new(whole);
    GByteArray *commit = g_byte_array_new();
    render_paint(page->render, commit);
    return commit;
}

void draw_page(const char *html) {
    g_autoptr(GByteArray) commit = commit_of(html);
    draw_picture((Picture){.data = commit->data, .size = commit->len}, 1);
}

uint32_t drawn_pixel(int x, int y) {
    return pixels[y * DRAWN_WIDTH + x] & 0xFFFFFF;
}

GBytes *drawn_pixels(void) {
    return g_bytes_new(pixels, sizeof *pixels * DRAWN_WIDTH * DRAWN_HEIGHT);
}

void assert_pixel_at(int x, int y, uint32_t expected, int off, const char *file, int line) {
    uint32_t found = drawn_pixel(x, y);
    for (int shift = 0; shift < 24; shift += 8)
        if (ABS((int)(found >> shift & 0xFF) - (int)(expected >> shift & 0xFF)) > off)
            fail_msg("%s:%d: the pixel at %d,%d is %06x, not %06x", file, line, x, y, found,
                     expected);
}
