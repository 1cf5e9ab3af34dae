/* What layout decides that no element's box shows: generated text, ellipses, labels and pickers. */
#include "engine/tests/testing.h"

#include "engine/dom/controls.h"
#include "engine/dom/node_private.h"
#include "engine/render/layout/box.h"
#include "engine/tests/rendered.h"

#define PAGE(html)                                                                                 \
    g_autoptr(Rendered) page =                                                                     \
        rendered_new("<style>body { margin: 0; font: 10px monospace }</style>" html)

static DomNode *by_id(const Rendered *page, const char *id) {
    return dom_element_by_id(page->document, id);
}

static Rect bounds_of(Rendered *page, const char *id) {
    RenderGeometry geometry;
    render_geometry(page->render, by_id(page, id), &geometry);
    return geometry.bounds;
}

static void assert_shows(Rendered *page, const char *expected) {
    g_autoptr(GByteArray) list = g_byte_array_new();
    render_paint(page->render, list);
    DisplayReader reader;
    DisplayHeader header;
    assert_true(display_list_open(&reader, list->data, list->len, &header));
    g_autoptr(GString) shown = g_string_new(NULL);
    DisplayItem item;
    for (const char *text; display_list_next(&reader, &item, &text);)
        if (item.type == DISPLAY_TEXT)
            g_string_append_printf(shown, "%.*s|", (int)item.text_size, text);
    assert_string_equal(shown->str, expected);
}

static void assert_hits(Rendered *page, Point point, const char *id) {
    assert_ptr_equal(render_hit_test(page->render, point.x, point.y), by_id(page, id));
}

static void generated_text_follows_its_element(void **state) {
    (void)state;
    PAGE("<style>.on::before { content: attr(title) ':' } .on::after { content: '\\21' }</style>"
         "<div id=a title=one>b</div>");
    assert_shows(page, "b|");
    dom_set_attribute(by_id(page, "a"), "class", "on");
    assert_shows(page, "one:|b|!|");
    assert_hits(page, (Point){2, 5}, "a");
    dom_set_attribute(by_id(page, "a"), "title", "two");
    assert_shows(page, "two:|b|!|");
    size_t nodes = page->document->live_count;
    dom_set_attribute(by_id(page, "a"), "class", NULL);
    assert_shows(page, "b|");
    assert_int_equal(page->document->live_count, nodes - 4);
}

static void a_list_numbers_the_items_that_it_shows(void **state) {
    (void)state;
    PAGE("<ol id=list start=none style='list-style-position: inside; padding: 0'>"
         "<template></template><li id=a hidden>a<li><b id=b>b</b></ol>");
    assert_shows(page, "1. |b|");
    dom_set_attribute(by_id(page, "list"), "start", "9");
    assert_shows(page, "9. |b|");
    assert_float_equal(bounds_of(page, "b").x, 18, 0.1);
    dom_set_attribute(by_id(page, "a"), "hidden", NULL);
    assert_shows(page, "9. |10. |a|b|");
    assert_float_equal(bounds_of(page, "b").x, 24, 0.1);
}

static void a_change_in_a_list_restyles_only_what_selectors_can_tell_apart(void **state) {
    (void)state;
    PAGE("<style>p:nth-child(even), p:last-child, p:empty, .on + p { color: red }</style>"
         "<div id=list><p id=a><p><p id=c><p></div>");
    bounds_of(page, "c");
    const Box *box = box_of(by_id(page, "c"));
    Style *before = style_ref(box->style);
    dom_set_attribute(by_id(page, "a"), "class", "on");
    dom_insert(by_id(page, "list"), dom_element_new(page->document, "p"), NULL);
    bounds_of(page, "c");
    assert_ptr_equal(box->style, before);
    style_unref(before);
}

static void a_broken_image_shows_its_alt_text(void **state) {
    (void)state;
    PAGE("<img id=a alt=cat>");
    assert_shows(page, "");
    by_id(page, "a")->image_is_broken = true;
    dom_mark(by_id(page, "a"), DOM_DIRTY_CONTENT);
    assert_shows(page, "cat|");
}

static void a_line_that_is_too_long_ends_in_an_ellipsis(void **state) {
    (void)state;
    PAGE("<div id=a style='width: 32px; overflow: hidden; white-space: nowrap; "
         "text-overflow: ellipsis'>ab<b>cdef</b>gh<br>short</div>");
    assert_shows(page, "ab|cd|…|short|");
    dom_set_attribute(by_id(page, "a"), "style", "width: 32px; text-overflow: ellipsis");
    assert_shows(page, "ab|cdef|gh|short|");
}

static void details_show_their_content_while_they_are_open(void **state) {
    (void)state;
    PAGE("<details id=a><summary>title</summary>text<p>more</p></details>");
    assert_shows(page, "title|");
    dom_set_attribute(by_id(page, "a"), "open", "");
    assert_shows(page, "title|text|more|");
}

static void a_drop_down_shows_its_choice_and_opens_over_the_page(void **state) {
    (void)state;
    PAGE("<div style='overflow: hidden'><select id=s><option>one<option id=two>two</select></div>"
         "<div id=below style='position: relative; z-index: 9; height: 99px'></div>");
    assert_shows(page, "one|");
    dom_select_option(by_id(page, "two"), true);
    assert_shows(page, "two|");
    dom_set_state(by_id(page, "s"), DOM_OPEN, true);
    assert_shows(page, "two|one|two|");
    Point option = rect_centre(bounds_of(page, "two"));
    assert_true(option.y > rect_bottom(bounds_of(page, "s")));
    assert_hits(page, option, "two");
    dom_set_state(by_id(page, "s"), DOM_OPEN, false);
    assert_hits(page, option, "below");
}

static void a_drop_down_at_the_bottom_opens_upwards(void **state) {
    (void)state;
    PAGE("<select id=s style='position: fixed; bottom: 0'><option>one<option id=two>two</select>");
    dom_set_state(by_id(page, "s"), DOM_OPEN, true);
    assert_float_equal(rect_bottom(bounds_of(page, "two")), bounds_of(page, "s").y, 0.01);
}

static void a_sticky_box_stays_until_its_container_ends(void **state) {
    (void)state;
    PAGE("<div style='height: 300px; padding-top: 50px'>"
         "<div id=a style='position: sticky; top: 10px; height: 20px'></div></div>"
         "<div style='height: 2000px'></div>");
    static const float scrolled_and_top[][2] = {
        {0, 50}, {30, 20}, {200, 10}, {325, 5}, {500, -170}};
    for (size_t i = 0; i < G_N_ELEMENTS(scrolled_and_top); i++) {
        render_scroll_to(page->render, NULL, 0, scrolled_and_top[i][0]);
        assert_float_equal(bounds_of(page, "a").y, scrolled_and_top[i][1], 0);
    }
    render_scroll_to(page->render, NULL, 0, 200);
    assert_hits(page, (Point){5, 15}, "a");
}

static void a_sticky_header_cell_stays_above_its_table(void **state) {
    (void)state;
    PAGE("<div id=port style='height: 100px; overflow: auto'><table>"
         "<thead><tr><th id=a style='position: sticky; top: 0'>head"
         "<tbody><tr><td style='height: 900px'></table></div>");
    render_scroll_to(page->render, by_id(page, "port"), 0, 400);
    assert_float_equal(bounds_of(page, "a").y, 0, 0);
    assert_shows(page, "head|");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(generated_text_follows_its_element),
        cmocka_unit_test(a_list_numbers_the_items_that_it_shows),
        cmocka_unit_test(a_change_in_a_list_restyles_only_what_selectors_can_tell_apart),
        cmocka_unit_test(a_broken_image_shows_its_alt_text),
        cmocka_unit_test(a_line_that_is_too_long_ends_in_an_ellipsis),
        cmocka_unit_test(details_show_their_content_while_they_are_open),
        cmocka_unit_test(a_drop_down_shows_its_choice_and_opens_over_the_page),
        cmocka_unit_test(a_drop_down_at_the_bottom_opens_upwards),
        cmocka_unit_test(a_sticky_box_stays_until_its_container_ends),
        cmocka_unit_test(a_sticky_header_cell_stays_above_its_table),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
