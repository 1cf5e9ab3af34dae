/* What images and canvases put on the screen, and when. */
#include "app/tests/footage.h"

enum { RED = 0xFF0000, GREEN = 0x00FF00, BLUE = 0x0000FF };

#define FILLING                                                                                    \
    "<style>canvas, img, div { position: fixed; inset: 0; width: 100%; height: 100% }</style>"
#define BUSY "const busyUntil = (ms) => { while (performance.now() < ms); };"
#define FREEZE "setTimeout(() => { while (performance.now() < 1000); }, 300);"

/* Runs the page, and keeps its trace as run.json. */
static void run_page(const char *html, const char *for_ms) {
    g_autoptr(Program) run = loopscope("run", scratch_write("page.html", html), "--clock",
                                       "virtual", "--for", for_ms, "--trace", "run.json");
    assert_status(run, 0);
    assert_string_equal(run->err, "");
}

static uint32_t color_at(const char *ms) {
    g_autoptr(Footage) still =
        record("still.png", "run.json", "--view", "page", "--size", "640x360", "--at", ms);
    return footage_pixel(still, 0, 320, 180);
}

static void a_canvas_shows_new_pixels_only_at_a_render_step(G_GNUC_UNUSED void **state) {
    run_page(FILLING
             "<canvas id=c></canvas><script>" BUSY "const pen = c.getContext('2d');"
             "const fill = (color) => { pen.fillStyle = color; pen.fillRect(0, 0, 300, 150) };"
             "fill('red');"
             "setTimeout(() => { fill('lime'); busyUntil(600); fill('blue') }, 300);"
             "setTimeout(() => {}, 900)</script>",
             "1000");
    assert_int_equal(color_at("500"), RED);
    assert_int_equal(color_at("800"), BLUE);
}

static void a_workers_frames_reach_the_screen_in_a_freeze(G_GNUC_UNUSED void **state) {
    scratch_write("painter.js", "onmessage = ({ data }) => { const pen = data.getContext('2d');"
                                "requestAnimationFrame(function draw(now) {"
                                "  pen.fillStyle = now < 600 ? 'red' : 'lime';"
                                "  pen.fillRect(0, 0, 300, 150); requestAnimationFrame(draw) }) }");
    run_page(FILLING "<canvas id=c></canvas><script>const canvas = c.transferControlToOffscreen();"
                     "new Worker('painter.js').postMessage(canvas, [canvas]);" FREEZE "</script>",
             "1100");
    assert_int_equal(color_at("450"), RED);
    assert_int_equal(color_at("900"), GREEN);
}

static void copy_case_file(const char *name) {
    g_autofree char *path = g_build_filename(CASES_DIR, "browser", name, NULL);
    g_autofree char *bytes = NULL;
    size_t size = 0;
    assert_true(g_file_get_contents(path, &bytes, &size, NULL));
    scratch_write_bytes(name, bytes, size);
}

/* Its frames are red, green and blue, for 100 ms each. */
static void a_gif_plays_in_a_freeze_as_an_image_and_a_background(G_GNUC_UNUSED void **state) {
    copy_case_file("_blink.gif");
    static const char *const pages[] = {
        FILLING "<img src=_blink.gif><script>" FREEZE "</script>",
        FILLING "<div style='background: url(_blink.gif)'></div><script>" FREEZE "</script>"};
    for (size_t i = 0; i < G_N_ELEMENTS(pages); i++) {
        run_page(pages[i], "1100");
        uint32_t first = color_at("500");
        assert_true(first == RED || first == GREEN || first == BLUE);
        assert_int_equal(color_at("600"), first == BLUE ? RED : first >> 8);
    }
}

static void what_cannot_be_shown_is_named_with_the_reason(G_GNUC_UNUSED void **state) {
    copy_case_file("_flag.png");
    g_autoptr(Program) run = loopscope(
        "run", scratch_write("inner/page.html",
                             "<img src=../_flag.png onerror='console.log(event.type)'>"
                             "<canvas id=c width=9000></canvas><script>"
                             "const pen = c.getContext('2d'); pen.fillRect(0, 0, 9, 9);"
                             "console.log(pen.getImageData(0, 0, 1, 1).data[3], c.toDataURL(),"
                             "  new OffscreenCanvas(1, 1).getContext('webgl'))</script>"));
    assert_status(run, 0);
    assert_string_equal(run->out, "0 data:, null\nerror\n");
    assert_contains(run->err, "The image ../_flag.png did not load");
    assert_contains(run->err, "a page reads only files inside");
    assert_contains(run->err, "A canvas stays blank: it is 9000 by 150 pixels");
}

static void canvases_that_a_page_has_let_go_are_freed(G_GNUC_UNUSED void **state) {
    g_autoptr(Program) run = program_run(
            .args = ARGS("run", "-"),
            .input =
                "for (let i = 0; i < 500; i++)"
                "  new OffscreenCanvas(1024, 1024).getContext('2d').fillRect(0, 0, 1024, 1024)");
    assert_status(run, 0);
}

/* All of them together would pass the page's memory limit. */
static void backgrounds_that_a_page_has_replaced_are_freed(G_GNUC_UNUSED void **state) {
    g_autoptr(Program) run =
        program_run(.args = ARGS("run", "-", "--clock", "virtual"),
                    .input =
                        "const gif = 'data:image/gif;n=#;base64,R0lGODlhABAAEIAAAP8AAAAA/"
                        "ywAAAAAAQABAAACAkQBADs='; let left = 20;"
                        "document.body.style.height = '9px';"
                        "requestAnimationFrame(function change() {"
                        "  document.body.style.background = `url('${gif.replace('#', left)}')`;"
                        "  if (--left) requestAnimationFrame(change) })");
    assert_status(run, 0);
    assert_string_equal(run->err, "");
}

static void saving_a_trace_that_has_dropped_pictures_says_so(G_GNUC_UNUSED void **state) {
    g_autoptr(Program) run = program_run(
            .args = ARGS("run", "-", "--clock", "virtual", "--trace", "noise.json"),
            .input = "const canvas = document.body.appendChild(document.createElement('canvas'));"
                     "canvas.width = canvas.height = 1024;"
                     "const noise = new ImageData(1024, 1024); let left = 36;"
                     "new Uint32Array(noise.data.buffer).forEach((_, i, all) => {"
                     "  all[i] = Math.random() * 2 ** 24 | 255 << 24 });"
                     "requestAnimationFrame(function draw() {"
                     "  canvas.getContext('2d').putImageData(noise, left, 0);"
                     "  if (--left) requestAnimationFrame(draw) })");
    assert_status(run, 0);
    assert_contains(run->err, "To stay within its limit, the trace dropped ");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_canvas_shows_new_pixels_only_at_a_render_step),
        cmocka_unit_test(a_workers_frames_reach_the_screen_in_a_freeze),
        cmocka_unit_test(a_gif_plays_in_a_freeze_as_an_image_and_a_background),
        cmocka_unit_test(what_cannot_be_shown_is_named_with_the_reason),
        cmocka_unit_test(canvases_that_a_page_has_let_go_are_freed),
        cmocka_unit_test(backgrounds_that_a_page_has_replaced_are_freed),
        cmocka_unit_test(saving_a_trace_that_has_dropped_pictures_says_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
