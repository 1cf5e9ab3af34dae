/* Each page in app/tests/pages runs with no warning, and looks like Chromium's picture of it, which
   pages/ask-chromium.mjs stores. */
#include "app/tests/drawn.h"
#include "app/tests/program.h"
#include "engine/trace/file/trace_file.h"
#include "engine/trace/moment.h"

#include <cairo.h>

#define PAGES_DIR SOURCE_DIR "/app/tests/pages"

/* Letters and the faces of controls differ in their details, so squares of pixels are compared. */
enum { SQUARE = 20 };

typedef struct {
    const char *name;
    int most_off; /* in the mean of one square's channel */
} Page;

static void draw_end_of_run(const char *name) {
    g_autofree char *path = g_strdup_printf(PAGES_DIR "/%s.html", name);
    const char *saved = scratch_path("run.json");
    g_autoptr(Program) run =
        loopscope("run", path, "--clock", "virtual", "--for", "30000", "--trace", saved);
    assert_status(run, 0);
    assert_string_equal(run->err, "");
    Trace *trace = trace_load(saved, name, NULL, NULL);
    assert_non_null(trace);
    g_autofree Moment *end = g_new(Moment, 1);
    moment_at(end, trace, NEVER);
    draw_picture((Picture){.data = end->picture,
                           .size = end->picture_size,
                           .time = end->time,
                           .is_still = true,
                           .trace = trace},
                 1);
    trace_unref(trace);
}

static int square_difference(const uint32_t *expected, int left, int top) {
    int most = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        int sum = 0;
        for (int y = top; y < top + SQUARE; y++)
            for (int x = left; x < left + SQUARE; x++)
                sum += (int)(drawn_pixel(x, y) >> shift & 0xFF) -
                       (int)(expected[y * DRAWN_WIDTH + x] >> shift & 0xFF);
        most = MAX(most, ABS(sum) / (SQUARE * SQUARE));
    }
    return most;
}

static void it_looks_as_in_chromium(void **state) {
    const Page *page = *state;
    draw_end_of_run(page->name);
    g_autofree char *path = g_strdup_printf(PAGES_DIR "/%s.png", page->name);
    cairo_surface_t *stored = cairo_image_surface_create_from_png(path);
    assert_int_equal(cairo_image_surface_get_width(stored), DRAWN_WIDTH);
    assert_int_equal(cairo_image_surface_get_height(stored), DRAWN_HEIGHT);
    int unlike = 0;
    for (int y = 0; y < DRAWN_HEIGHT; y += SQUARE) {
        for (int x = 0; x < DRAWN_WIDTH; x += SQUARE) {
            int off = square_difference((const void *)cairo_image_surface_get_data(stored), x, y);
            if (off > page->most_off) {
                print_error("the square at %d,%d is off by %d\n", x, y, off);
                unlike++;
            }
        }
    }
    cairo_surface_destroy(stored);
    assert_int_equal(unlike, 0);
}

#define PAGE(name, most_off)                                                                       \
    {                                                                                              \
        name, it_looks_as_in_chromium, NULL, NULL, &(Page) {                                       \
            name, most_off                                                                         \
        }                                                                                          \
    }

int main(void) {
    const struct CMUnitTest tests[] = {
        PAGE("decoration", 8),
        PAGE("customers", 24), /* its focus ring is blue here, and black there */
        PAGE("export-freezes", 16),
        PAGE("export-yields", 16),
    };
    return cmocka_run_group_tests(tests, drawn_setup, drawn_teardown);
}
