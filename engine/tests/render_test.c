/* Painting, hit testing and scrolling. */
#include "engine/tests/testing.h"

#include "engine/record/composition.h"
#include "engine/tests/rendered.h"

#include <math.h>
#include <string.h>

#define PAGE(html) g_autoptr(Rendered) page = rendered_new("<style>body { margin: 0 }</style>" html)
#define SQUARE "width: 10px; height: 10px;"

static DomNode *by_id(const Rendered *page, const char *id) {
    DomNode *element = dom_element_by_id(page->document, id);
    assert_non_null(element);
    return element;
}

/* A line for each item of one type: a box's colour and rectangle, or the text. */
static char *picture(Rendered *page, DisplayItemType type) {
    g_autoptr(GByteArray) list = g_byte_array_new();
    render_paint(page->render, list);
    g_auto(Composition) composition =
        composition_of((Picture){.data = list->data, .size = list->len, .is_still = true});
    GString *out = g_string_new(NULL);
    for (PlacedItem placed = {0}; composition_next(&composition, &placed);) {
        DisplayItem item = placed.item;
        const char *text = placed.text;
        item.color = color_fade(item.color, composition.layers[item.group].total_opacity);
        if (item.type != type)
            continue;
        if (item.hidden_eighths)
            g_string_append_printf(out, "eighths %02x: %08x, border %g %08x, radius %g\n",
                                   item.hidden_eighths ^ 0xFFU, item.color, item.border_width,
                                   item.border_color, item.radius);
        else if (type == DISPLAY_BOX)
            g_string_append_printf(out, "%08x %g,%g %gx%g\n", item.color,
                                   item.rect.x + item.transform.e, item.rect.y + item.transform.f,
                                   item.rect.width, item.rect.height);
        else
            g_string_append_printf(out, "%.*s%s\n", (int)item.text_size, text,
                                   item.right_to_left ? " (rtl)" : "");
    }
    return g_string_free(out, FALSE);
}

static void assert_picture(Rendered *page, DisplayItemType type, const char *expected) {
    g_autofree char *shown = picture(page, type);
    assert_string_equal(shown, expected);
}

static void assert_hits(Rendered *page, float x, float y, const char *name) {
    const DomNode *hit = render_hit_test(page->render, x, y);
    const char *id = dom_attribute(hit, "id");
    assert_string_equal(id ? id : hit->name, name);
}

static void layers_are_painted_in_the_order_of_z_index(void **state) {
    (void)state;
    PAGE("<p style='position: absolute; z-index: 2'>5</p>"
         "<div style='position: relative'>3<p style='position: relative; z-index: 3'>6</p></div>"
         "<div style='opacity: 0.9'><p style='position: relative; z-index: 9'>4</p></div>"
         "<p>2</p><p style='position: absolute; z-index: -1'>1</p>");
    assert_picture(page, DISPLAY_TEXT, "1\n2\n3\n4\n5\n6\n");
}

static void opacity_and_transforms_reach_descendants(void **state) {
    (void)state;
    PAGE("<div style='width: 50%; opacity: 0.5; translate: 7px 8px'>"
         "<div style='" SQUARE "background: red; opacity: 0.5'></div></div>"
         "<div style='" SQUARE "background: red; visibility: hidden'></div>");
    assert_picture(page, DISPLAY_BOX, "ff000040 7,8 10x10\n");
}

static void only_what_is_near_the_viewport_is_painted(void **state) {
    (void)state;
    PAGE("<p>first<div style='height: 5000px'></div><p id=last>last"
         "<div style='position: fixed; top: 0'>fixed</div>");
    assert_picture(page, DISPLAY_TEXT, "first\nfixed\n");
    assert_false(render_needs_paint(page->render));
    assert_true(render_scroll_into_view(page->render, by_id(page, "last"), AIM_NEAREST));
    assert_true(render_needs_paint(page->render));
    assert_false(render_needs_layout(page->render));
    assert_picture(page, DISPLAY_TEXT, "last\nfixed\n");
}

static void each_direction_is_a_run_of_its_own(void **state) {
    (void)state;
    PAGE("<p dir=rtl>مرحبا بالعالم loop one!");
    assert_picture(page, DISPLAY_TEXT, "مرحبا بالعالم  (rtl)\nloop one\n! (rtl)\n");
}

static void arabic_letters_join_across_elements(void **state) {
    (void)state;
    PAGE("<p dir=rtl>س<b>لا</b>م");
    assert_picture(page, DISPLAY_TEXT, "س\u200D (rtl)\n\u200Dلا (rtl)\nم (rtl)\n");
}

static void controls_show_their_values_and_say_where_they_are(void **state) {
    (void)state;
    PAGE("<button id=go>Go</button><input id=secret type=password value=né><input type=submit id=s>"
         "<input id=name placeholder=Name><div id=own onclick=''>x</div>");
    assert_picture(page, DISPLAY_TEXT, "Go\n••\nSubmit\nName\nx\n");
    assert_picture(page, DISPLAY_CONTROL, "#own\n#go\n#secret\n#s\n#name\n");
    dom_set_text(by_id(page, "name"), "Ada", 3);
    assert_picture(page, DISPLAY_TEXT, "Go\n••\nSubmit\nAda\nx\n");
}

static void a_progress_bar_follows_its_value(void **state) {
    (void)state;
    PAGE("<progress id=bar max=8 value=2 style='display: block; accent-color: red'></progress>");
    assert_picture(page, DISPLAY_BOX, "efefefff 0,4 160x8\nff0000ff 0,4 40x8\n");
    dom_set_attribute(by_id(page, "bar"), "value", "99");
    assert_picture(page, DISPLAY_BOX, "efefefff 0,4 160x8\nff0000ff 0,4 160x8\n");
}

static void a_spinner_is_one_ring_in_two_colours(void **state) {
    (void)state;
    PAGE("<div style='width: 40px; height: 40px; border: 5px solid #0004; border-top-color: red; "
         "border-radius: 50%'></div>");
    assert_picture(page, DISPLAY_BOX,
                   "eighths 03: 00000000, border 5 ff0000ff, radius 25\n"
                   "eighths fc: 00000000, border 5 00000044, radius 25\n");
}

static void each_corner_has_its_own_radius(void **state) {
    (void)state;
    PAGE("<body style='margin: 0'><div id=tab style='width: 40px; height: 40px; background: red; "
         "border-radius: 12px 12px 0 0'></div>");
    assert_picture(page, DISPLAY_BOX,
                   "eighths 87: ff0000ff, border 0 00000000, radius 12\n"
                   "eighths 78: ff0000ff, border 0 00000000, radius 0\n");
    assert_hits(page, 1, 1, "body");
    assert_hits(page, 1, 39, "tab");
}

static void unequal_borders_meet_at_a_slant(void **state) {
    (void)state;
    PAGE("<div style='width: 0; border: 10px solid transparent; border-top: 0; "
         "border-bottom: 40px solid red'></div>");
    assert_picture(page, DISPLAY_BOX,
                   "eighths f0: ff0000ff, border 0 00000000, radius 0\n"
                   "eighths 3c: ff0000ff, border 0 00000000, radius 0\n");
}

static void a_round_percentage_makes_an_ellipse(void **state) {
    (void)state;
    PAGE("<div style='width: 90px; height: 10px; border-radius: 50%; background: red'></div>");
    assert_picture(page, DISPLAY_BOX, "ff0000ff 0,0 30x30\n"); /* a circle, stretched */
}

static void a_point_hits_what_is_drawn_there(void **state) {
    (void)state;
    PAGE(
        "<style>div { position: absolute; top: 0; width: 100px; height: 100px }</style>"
        "<div id=round style='border-radius: 50%'></div>"
        "<div style='pointer-events: none'></div>"
        "<div id=turned style='left: 200px; rotate: 45deg'></div>"
        "<div style='left: 400px; overflow: hidden'><div id=clipped style='left: 50px'></div></div>"
        "<div style='left: 600px'><b id=word>word</b></div>");
    assert_hits(page, 50, 50, "round");
    assert_hits(page, 3, 3, "html");
    assert_hits(page, 310, 50, "turned");
    assert_hits(page, 203, 3, "html");
    assert_hits(page, 490, 50, "clipped");
    assert_hits(page, 510, 50, "html");
    assert_hits(page, 610, 10, "word");
    assert_null(render_hit_test(page->render, RENDERED_WIDTH, 0));
}

static void a_point_is_taken_through_scrolling_sticking_and_round_clips(void **state) {
    (void)state;
    PAGE("<style>div { width: 100px; height: 100px }</style>"
         "<div id=list style='overflow: auto; border-radius: 30px'>"
         "<div style='height: 400px'><div id=head style='position: sticky; top: 0; height: 20px'>"
         "</div><div id=first></div><div id=second></div></div></div>");
    assert_true(render_scroll_to(page->render, by_id(page, "list"), 0, 60));
    assert_hits(page, 50, 10, "head");
    assert_hits(page, 50, 59, "first");
    assert_hits(page, 50, 60, "second");
    assert_hits(page, 2, 97, "body");
    assert_hits(page, 50, 110, "html");
}

static float scroll_top(Rendered *page, const DomNode *element) {
    RenderGeometry geometry;
    assert_true(render_geometry(page->render, element, &geometry));
    return geometry.scroll.y;
}

static void the_wheel_moves_the_innermost_box_that_can_scroll(void **state) {
    (void)state;
    PAGE("<div id=list style='height: 100px; overflow: auto'><div id=tall style='height: "
         "130px'></div></div>"
         "<div style='height: 1000px'></div>");
    assert_true(render_scroll_wheel(page->render, 5, 5, 0, 50));
    assert_true(render_scroll_wheel(page->render, 5, 5, 0, 40));
    assert_float_equal(scroll_top(page, by_id(page, "list")), 30, 0);
    assert_float_equal(scroll_top(page, dom_document_element(page->document)), 40, 0);

    dom_set_attribute(by_id(page, "tall"), "style", "height: 110px");
    assert_float_equal(scroll_top(page, by_id(page, "list")), 10, 0);
    dom_set_attribute(dom_body(page->document), "style", "overflow: hidden");
    assert_false(render_scroll_wheel(page->render, 5, 300, 0, 40));
    assert_true(render_scroll_to(page->render, NULL, NAN, 1e30F));
    assert_float_equal(scroll_top(page, dom_document_element(page->document)), 500, 0);
}

static void a_click_in_a_text_control_finds_the_nearest_gap(void **state) {
    (void)state;
    PAGE("<textarea id=text style='display: block; font: 10px/20px monospace; padding: 0; border: "
         "0' rows=3>"
         "aéb\n\ncd</textarea>");
    const DomNode *text = by_id(page, "text");
    assert_int_equal(render_caret_at(page->render, text, 13, 10), strlen("aé"));
    assert_int_equal(render_caret_at(page->render, text, 90, 10), strlen("aéb"));
    assert_int_equal(render_caret_at(page->render, text, 90, 30), strlen("aéb\n"));
    assert_int_equal(render_caret_at(page->render, text, 5, 50), strlen("aéb\n\nc"));
}

static void hovering_and_resizing_apply_other_rules(void **state) {
    (void)state;
    PAGE("<style>i { display: block; " SQUARE
         " background: red } p:hover + div i { background: blue }"
         "@media (max-width: 500px) { i { width: 10vw } } body:has(.on) i { height: 5px } p { "
         "margin: 0 }</style>"
         "<p id=p></p><div><i></i></div>");
    assert_picture(page, DISPLAY_BOX, "ff0000ff 0,0 10x10\n");
    dom_set_hovered(page->document, by_id(page, "p"));
    assert_picture(page, DISPLAY_BOX, "0000ffff 0,0 10x10\n");
    render_set_viewport(page->render, 400, 400);
    assert_picture(page, DISPLAY_BOX, "0000ffff 0,0 40x10\n");
    dom_set_attribute(by_id(page, "p"), "class", "on");
    assert_picture(page, DISPLAY_BOX, "0000ffff 0,0 40x5\n");
}

static void rules_about_siblings_and_descendants_hold_along_a_list(void **state) {
    (void)state;
    PAGE("<style>p, b { visibility: hidden } p:nth-of-type(3n), b:nth-last-of-type(2), hr ~ b ~ b, "
         "div:has(i) > p { visibility: visible }</style>"
         "<p>1</p><b>a</b><p>2</p><b>b</b><hr id=rule><p>3</p><b>c</b><p>4</p><b>d</b><b>e</b>"
         "<div><p>x</p><p>y</p><i></i></div><div><p>z</p></div>");
    assert_picture(page, DISPLAY_TEXT, "3\nd\ne\nx\ny\n");
    dom_remove(by_id(page, "rule"));
    assert_picture(page, DISPLAY_TEXT, "3\nd\nx\ny\n");
}

/* Each level is measured and then stretched, which would double the work at each without a cache.
 */
static void boxes_nest_as_deep_as_the_document_may(void **state) {
    (void)state;
    g_autoptr(GString) html = g_string_new("<body style='margin: 0'>");
    for (int depth = 2; depth < DOM_MAX_DEPTH - 2; depth++)
        g_string_append_printf(html, "<div style='display: flex; padding-top: 1px; flex-flow: %s'>",
                               depth % 2 ? "row" : "column");
    g_string_append(html, "<i style='" SQUARE "background: red'>");
    g_autoptr(Rendered) page = rendered_new(html->str);
    assert_picture(page, DISPLAY_BOX, "ff0000ff 0,508 10x10\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(layers_are_painted_in_the_order_of_z_index),
        cmocka_unit_test(opacity_and_transforms_reach_descendants),
        cmocka_unit_test(only_what_is_near_the_viewport_is_painted),
        cmocka_unit_test(each_direction_is_a_run_of_its_own),
        cmocka_unit_test(controls_show_their_values_and_say_where_they_are),
        cmocka_unit_test(a_progress_bar_follows_its_value),
        cmocka_unit_test(a_spinner_is_one_ring_in_two_colours),
        cmocka_unit_test(each_corner_has_its_own_radius),
        cmocka_unit_test(arabic_letters_join_across_elements),
        cmocka_unit_test(unequal_borders_meet_at_a_slant),
        cmocka_unit_test(a_round_percentage_makes_an_ellipse),
        cmocka_unit_test(a_point_hits_what_is_drawn_there),
        cmocka_unit_test(a_point_is_taken_through_scrolling_sticking_and_round_clips),
        cmocka_unit_test(the_wheel_moves_the_innermost_box_that_can_scroll),
        cmocka_unit_test(a_click_in_a_text_control_finds_the_nearest_gap),
        cmocka_unit_test(hovering_and_resizing_apply_other_rules),
        cmocka_unit_test(rules_about_siblings_and_descendants_hold_along_a_list),
        cmocka_unit_test(boxes_nest_as_deep_as_the_document_may),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
