/* Layouts that would take forever, or all memory, if nothing bounded them. */
#include "engine/tests/testing.h"

#include "engine/tests/rendered.h"

#include <math.h>

static char *repeated(const char *start, const char *each, int times) {
    GString *html = g_string_new(start);
    for (int i = 0; i < times; i++)
        g_string_append(html, each);
    return g_string_free(g_string_append(html, "<div id=last>x</div>"), FALSE);
}

/* Returns the box of the element that comes last. */
static Rect lay_out(const char *start, const char *each, int times) {
    g_autofree char *html = repeated(start, each, times);
    g_autoptr(Rendered) page = rendered_new(html);
    g_autoptr(GByteArray) list = g_byte_array_new();
    render_paint(page->render, list);
    RenderGeometry last;
    assert_true(render_geometry(page->render, dom_element_by_id(page->document, "last"), &last));
    assert_true(isfinite(last.bounds.x + last.bounds.y + last.bounds.width + last.bounds.height));
    return last.bounds;
}

#define GRID(style) "<body style='margin: 0; display: grid; grid-auto-rows: 1px;" style "'>"

static void lines_and_spans_stop_at_ten_thousand(void **state) {
    (void)state;
    assert_int_equal(lay_out(GRID(""), "<p style='grid-row: span 999999999'></p>", 1).y, 10000);
    assert_int_equal(lay_out(GRID(""), "<p style='grid-area: 1 / 1 / 999999999'></p>", 1).y, 9999);
    lay_out(GRID(""), "<p style='grid-area: -99999 / -99999 / 99999 / 99999'></p>", 50);
    lay_out(GRID("grid-auto-flow: dense"), "<p style='grid-area: span 9999 / span 9999'></p>", 50);
    lay_out(GRID(""), "<p style='grid-area: 1 / span 9999'></p>", 50);
}

static void repetitions_stop_at_ten_thousand(void **state) {
    (void)state;
    assert_int_equal(
        lay_out(GRID("width: 9999999px; grid-template-columns: repeat(auto-fill, 1px)"),
                "<p style='grid-column: 1 / -2'></p>", 1)
            .x,
        9999);
    assert_int_equal(lay_out(GRID("grid-template-columns: repeat(999999999, 1px)"),
                             "<p style='grid-column: 1 / -2'></p>", 1)
                         .x,
                     9999);
    lay_out(GRID("grid-template: repeat(auto-fit, 0) / repeat(auto-fill, 0)"), "<p></p>", 3);
}

static void a_long_grid_keeps_a_row_for_each_item(void **state) {
    (void)state;
    assert_int_equal(lay_out(GRID("grid-auto-flow: dense"), "<p></p>", 30000).y, 30000);
}

static void cells_may_span_any_number(void **state) {
    (void)state;
    lay_out("<table>", "<tr><td colspan=99999999999 rowspan=99999999999><td colspan=-1 rowspan=0>",
            500);
    lay_out("<table style='border-collapse: collapse'><col span=99999><tr>", "<td colspan=1000>",
            500);
    lay_out("<table><tr>", "<td style='width: 999%'>", 5000);
}

static void nesting_does_not_multiply_the_work(void **state) {
    (void)state;
    static const char *const levels[] = {
        "<div style='display: grid; grid-template-columns: auto 1fr; padding: 0 0 1px 1px'>a",
        "<div style='display: grid; align-items: baseline; height: 90%'>a<br>",
        "<div style='display: grid'><p>a</p><div style='display: flex; height: 90%'>a",
        "<table style='width: 99%; height: 99%'><tr><td>a<td>",
        "<div style='display: table-row'>a",
        ("<div style='float: left; width: 1px; height: 1px'></div>"
         "<div style='float: left; clear: left; width: 2px; height: 1px'></div>"
         "<div style='overflow: hidden'>"),
        "<div style='float: left; width: 1px; height: 9999px'></div><div style='margin-top: 1%'>",
        "<div style='float: left'>a ",
        "<div style='position: sticky; top: 1px; aspect-ratio: 1 / 999999'>"};
    for (size_t i = 0; i < G_N_ELEMENTS(levels); i++)
        lay_out("", levels[i], 100);
}

static void many_floats_fill_their_rows(void **state) {
    (void)state;
    Rect last = lay_out("<body style='margin: 0'><style>#last { clear: both }</style>",
                        "<div style='float: left; width: 8px; height: 1px'></div>", 20000);
    assert_int_equal(last.y, 20000 / (RENDERED_WIDTH / 8));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lines_and_spans_stop_at_ten_thousand),
        cmocka_unit_test(repetitions_stop_at_ten_thousand),
        cmocka_unit_test(a_long_grid_keeps_a_row_for_each_item),
        cmocka_unit_test(cells_may_span_any_number),
        cmocka_unit_test(nesting_does_not_multiply_the_work),
        cmocka_unit_test(many_floats_fill_their_rows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
