/* The limits of docs/limits.md at their edges. Memory is in runaway_test.c, and the trace's
   are in engine/tests/moment_test.c. */
#include "app/tests/footage.h"

#include "engine/dom/node.h"
#include "engine/explain/steps.h"
#include "engine/host/source_text.h"

#include <string.h>

static void assert_fits(const char *path, const char *output) {
    g_autoptr(Program) run = loopscope("run", path);
    assert_status(run, 0);
    assert_string_equal(run->out, output);
}

static void assert_over(const char *path, int status, const char *message) {
    g_autoptr(Program) run = loopscope("run", path);
    assert_status(run, status);
    assert_string_equal(run->out, "");
    assert_contains(run->err, message);
}

static const char *write_source_of_size(const char *name, size_t size) {
    const char code[] = "console.log('whole')";
    g_autofree char *spaces = g_strnfill(size - strlen(code), ' ');
    g_autofree char *text = g_strconcat(spaces, code, NULL);
    return scratch_write(name, text);
}

static void a_source_file_has_16_mb(G_GNUC_UNUSED void **state) {
    assert_fits(write_source_of_size("big.js", SOURCE_MAX_BYTES), "whole\n");
    assert_over(write_source_of_size("big.js", SOURCE_MAX_BYTES + 1), 2, "limit of 16 MB");
    assert_over(scratch_write("imports.mjs", "import './big.js'"), 1, "limit of 16 MB");
    assert_over(scratch_write("requires.cjs", "require('./big.js')"), 1, "limit of 16 MB");

    g_autoptr(Program) endless =
        program_run(.program = "sh", .args = ARGS("-c", "yes | \"$0\" run -", LOOPSCOPE_PROGRAM));
    assert_status(endless, 2);
    assert_contains(endless->err, "stdin: the file is over the limit of 16 MB");
}

/* html, head and body are there from the start. */
enum { EMPTY_PAGE_NODES = 3, BODY_DEPTH = 2 };

static const char *write_script(const char *format, int number) {
    g_autofree char *text = g_strdup_printf(format, number);
    return scratch_write("dom.js", text);
}

static void a_document_has_200000_nodes(G_GNUC_UNUSED void **state) {
    const char script[] = "document.body.innerHTML = '<!---->'.repeat(%d);"
                          "document.body.append('last'); console.log('fits')";
    assert_fits(write_script(script, DOM_MAX_NODES - EMPTY_PAGE_NODES - 1), "fits\n");
    assert_over(write_script(script, DOM_MAX_NODES - EMPTY_PAGE_NODES), 4, "200,000 nodes");
    assert_over(write_script(script, DOM_MAX_NODES), 4, "200,000 nodes");
}

static const char *write_nested_page(int depth) {
    g_autoptr(GString) page = g_string_new("<script>onload = () => console.log('fits')</script>");
    for (int i = 0; i < depth; i++)
        g_string_append(page, "<div>");
    return scratch_write("deep.html", page->str);
}

static void elements_nest_512_deep(G_GNUC_UNUSED void **state) {
    const char script[] = "let node = document.body;"
                          "try { for (let i = 0; i < %d; i++)"
                          "  node = node.appendChild(document.createElement('div')) } catch {}"
                          "node.textContent = 'x'; console.log(node.offsetHeight > 0)";
    assert_fits(write_script(script, DOM_MAX_DEPTH - BODY_DEPTH), "true\n");
    assert_over(write_script(script, DOM_MAX_DEPTH - BODY_DEPTH + 1), 4, "512 deep");
    assert_fits(write_nested_page(DOM_MAX_DEPTH - BODY_DEPTH), "fits\n");
    assert_over(write_nested_page(DOM_MAX_DEPTH - BODY_DEPTH + 1), 4, "512 deep");
    assert_over(write_nested_page(1000000), 4, "512 deep");
}

/* Each microtask is four steps. */
static Program *explain_microtasks(int count) {
    const char script[] =
        "let n = 0; function next() { if (++n < %d) queueMicrotask(next) }\nnext()";
    return loopscope("explain", write_script(script, count));
}

static void an_explanation_has_50000_steps(G_GNUC_UNUSED void **state) {
    g_autoptr(Program) fits = explain_microtasks(STEPS_LIMIT / 4 - 1);
    assert_status(fits, 0);
    assert_contains(fits->out, "\n49999  end");
    g_autoptr(Program) over = explain_microtasks(STEPS_LIMIT / 4 + 1);
    assert_status(over, 4);
    assert_contains(over->err, "limit of 50,000 steps");
    assert_null(strstr(over->out, "\n50001 "));
}

static void a_picture_has_3840_by_2160_pixels(G_GNUC_UNUSED void **state) {
    const char *page = scratch_write("empty.js", "");
    g_autoptr(Program) fits = loopscope("record", page, "-o", "still.png", "--size", "3840x2160");
    assert_status(fits, 0);
    g_autoptr(Program) type = program_run(.program = "file", .args = ARGS("still.png"));
    assert_contains(type->out, "3840 x 2160");
    g_autoptr(Program) tall = loopscope("record", page, "-o", "tall.png", "--size", "2160x3840");
    assert_status(tall, 0);
    g_autoptr(Program) tall_type = program_run(.program = "file", .args = ARGS("tall.png"));
    assert_contains(tall_type->out, "2160 x 3840");
    for (const char *const *size = ARGS("3841x2160", "3840x2161", "2160x3841", "2161x3840"); *size;
         size++) {
        g_autoptr(Program) over = loopscope("record", page, "-o", "over.png", "--size", *size);
        assert_status(over, 2);
        assert_contains(over->err, "limit of 3840x2160");
    }
}

/* A black page, under layers that each cover its right half. */
static uint32_t left_half_under(int half_layers) {
    const char script[] =
        "const box = (style) => `<div style='position:fixed; inset:0; ${style}'></div>`;"
        "document.body.innerHTML = box('background:black') +"
        "  box('left:50%%; background:red').repeat(%d)";
    g_autoptr(Program) run = loopscope("record", write_script(script, half_layers), "-o",
                                       "layers.png", "--view", "page", "--size", "64x64");
    assert_status(run, 0);
    g_autoptr(Footage) still = footage_decode(scratch_path("layers.png"));
    assert_int_equal(footage_pixel(still, 0, 48, 32), 0xFF0000);
    return footage_pixel(still, 0, 16, 32);
}

static void a_page_is_painted_64_times_over(G_GNUC_UNUSED void **state) {
    assert_int_equal(left_half_under(2 * 63), 0x000000);
    assert_int_equal(left_half_under(2 * 63 + 1), 0xFFFFFF);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_source_file_has_16_mb),
        cmocka_unit_test(a_document_has_200000_nodes),
        cmocka_unit_test(elements_nest_512_deep),
        cmocka_unit_test(an_explanation_has_50000_steps),
        cmocka_unit_test(a_picture_has_3840_by_2160_pixels),
        cmocka_unit_test(a_page_is_painted_64_times_over),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
