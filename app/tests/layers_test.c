/* From a page's HTML through its layers to pixels. */
#include "app/tests/drawn.h"

#define WHITE 0xFFFFFF
#define RED 0xFF0000
#define BLUE 0x0000FF
#define BLOCKS "<style>div { width: 100px; height: 100px }</style>"

static void a_faded_box_does_not_show_through_its_children(G_GNUC_UNUSED void **state) {
    draw_page(BLOCKS "<div style='width: 50px; background: black'></div>"
                     "<div style='position: absolute; top: 0; background: red; opacity: 0.5'>"
                     "<div style='height: 50px; background: blue'></div></div>");
    assert_pixel(25, 25, 0x000080);
    assert_pixel(75, 25, 0x8080FF);
    assert_pixel(25, 75, 0x800000);
    assert_pixel(75, 75, 0xFF8080);
}

static void groups_nest(G_GNUC_UNUSED void **state) {
    draw_page(BLOCKS "<div style='background: red; opacity: 0.5'>"
                     "<div style='width: 75px; background: lime; opacity: 0.5'>"
                     "<div style='width: 50px; background: blue; opacity: 0.5'>"
                     "<div style='width: 25px; background: black'>");
    assert_pixel(90, 50, 0xFF8080);
    assert_pixel(60, 50, 0xBFBF80);
    assert_pixel(40, 50, 0xBF9F9F);
    assert_pixel(10, 50, 0xBF9F80);
}

static void an_inline_element_fades_as_a_whole(G_GNUC_UNUSED void **state) {
    draw_page("<span style='background: red; opacity: 0.5; padding-right: 20px'>"
              "<span style='background: blue; padding-right: 20px'></span></span>");
    assert_pixel(10, 8, 0x8080FF);
    assert_pixel(30, 8, 0xFF8080);
}

static void a_fixed_box_fades_with_a_parent_that_does_not_clip_it(G_GNUC_UNUSED void **state) {
    draw_page(BLOCKS "<div style='opacity: 0.5; overflow: hidden; border-radius: 20px'>"
                     "<div style='position: fixed; left: 200px; background: red'>");
    assert_pixel(201, 1, 0xFF8080);
}

static void round_corners_clip_all_that_is_inside(G_GNUC_UNUSED void **state) {
    draw_page(BLOCKS "<div style='overflow: hidden; border-radius: 40px'>"
                     "<div style='overflow: hidden; border-radius: 4px; height: 50px'>"
                     "<div style='background: red; border: 3px solid blue'>");
    assert_pixel(5, 5, WHITE);
    assert_pixel(94, 5, WHITE);
    assert_pixel(50, 1, BLUE);
    assert_pixel(50, 25, RED);
    assert_pixel(99, 49, WHITE);
}

static void a_round_clip_ends_with_its_box(G_GNUC_UNUSED void **state) {
    draw_page(BLOCKS "<div style='overflow: hidden; border-radius: 9px'>"
                     "<div style='background: red'></div></div><div style='background: blue'>");
    assert_pixel(50, 150, BLUE);
}

static void a_clip_turns_with_its_box(G_GNUC_UNUSED void **state) {
    draw_page(BLOCKS "<div style='margin: 50px; overflow: hidden; rotate: 45deg'>"
                     "<div style='background: red; scale: 3'>");
    assert_pixel(100, 35, RED);
    assert_pixel(55, 55, WHITE);
}

static void a_change_inside_a_group_is_drawn_again(G_GNUC_UNUSED void **state) {
#define GROUP(opacity, left)                                                                       \
    BLOCKS "<div style='width: 400px; background: red; opacity: " opacity "'>"                     \
           "<div style='background: blue; margin-left: " left "'>"
    draw_page(GROUP("0.5", "0"));
    draw_page(GROUP("0.5", "200px"));
    assert_pixel(50, 50, 0xFF8080);
    assert_pixel(150, 50, 0xFF8080);
    assert_pixel(250, 50, 0x8080FF);
    draw_page(GROUP("0.25", "200px"));
    assert_pixel(150, 50, 0xFFBFBF);
    assert_pixel(250, 50, 0xBFBFFF);
}

/* Draws the page as a wheel at `point` leaves it. */
static void draw_wheeled(const GByteArray *commit, Point point, float delta) {
    Picture picture = {.data = commit->data, .size = commit->len};
    g_auto(Composition) composition = composition_of(picture);
    ScrollOffset scrolled;
    assert_true(composition_wheel(&composition, point, (Point){0, delta}, &scrolled));
    picture.scrolls = &scrolled;
    picture.scroll_count = 1;
    draw_picture(picture, 1);
}

static void one_commit_can_be_scrolled(G_GNUC_UNUSED void **state) {
    g_autoptr(GByteArray) commit =
        commit_of(BLOCKS "<div style='overflow: auto'><div style='height: 500px'></div>"
                         "<div style='background: red'></div></div>"
                         "<div style='margin-top: 1400px; height: 900px; background: blue'></div>"
                         "<div style='position: fixed; top: 0; right: 100px; background: lime'>");
    draw_wheeled(commit, (Point){50, 50}, 450);
    assert_pixel(50, 49, WHITE);
    assert_pixel(50, 50, RED);
    assert_pixel(50, 100, WHITE);
    assert_pixel(96, 10, WHITE); /* where its scroll bar was */
    assert_int_not_equal(drawn_pixel(96, 85), RED);

    draw_wheeled(commit, (Point){300, 50}, 1200);
    assert_pixel(50, 299, WHITE);
    assert_pixel(50, 300, BLUE);
    assert_pixel(650, 50, 0x00FF00);
}

static void a_scroll_bar_lies_over_positioned_content(G_GNUC_UNUSED void **state) {
    draw_page(BLOCKS
              "<div style='overflow: auto'>"
              "<div style='position: relative; z-index: 5; height: 200px; background: red'>");
    assert_pixel(96, 20, 0xB34D4D);
}

static void a_sticky_box_sticks_with_no_new_commit(G_GNUC_UNUSED void **state) {
    g_autoptr(GByteArray) commit =
        commit_of(BLOCKS "<div></div><div style='height: 500px'>"
                         "<div style='position: sticky; top: 10px; background: red'></div></div>"
                         "<div style='height: 2000px'>");
    const struct {
        float scroll;
        int top, bottom;
    } cases[] = {{50, 50, 150}, {300, 10, 110}, {495, 5, 105}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        draw_wheeled(commit, (Point){300, 300}, cases[i].scroll);
        assert_pixel(50, cases[i].top - 1, WHITE);
        assert_pixel(50, cases[i].top, RED);
        assert_pixel(50, cases[i].bottom, WHITE);
    }
}

static void a_float_lies_over_the_blocks_that_follow_it(G_GNUC_UNUSED void **state) {
#define FLOAT_AND_BLOCK                                                                            \
    "<div style='float: left; width: 50px; background: red'></div>"                                \
    "<div style='background: blue'></div>"
    draw_page(BLOCKS FLOAT_AND_BLOCK "<main style='display: flex'><div>" FLOAT_AND_BLOCK);
    for (int y = 50; y < 200; y += 100) {
        assert_pixel(25, y, RED);
        assert_pixel(75, y, BLUE);
    }
}

static void edges_are_sharp_at_any_zoom(G_GNUC_UNUSED void **state) {
    g_autoptr(GByteArray) commit =
        commit_of(BLOCKS "<div style='background: red; opacity: 0.5; margin-left: 11px'>"
                         "<div style='background: blue; width: 51px'>");
    const float zooms[] = {0.37F, 1, 2.6F};
    for (size_t i = 0; i < G_N_ELEMENTS(zooms); i++) {
        draw_picture((Picture){.data = commit->data, .size = commit->len}, zooms[i]);
        int edge = (int)roundf(62 * zooms[i]);
        assert_pixel(edge - 1, 10, 0x8080FF);
        assert_pixel(edge, 10, 0xFF8080);
    }
}

/* Going out from the middle, the red content is followed at once by the whole blue border. */
static void assert_border_meets_content(int middle, int step_x, int step_y, int width) {
    int distance = 0, border = 0;
    while (drawn_pixel(middle + distance * step_x, middle + distance * step_y) == RED)
        distance++;
    for (; drawn_pixel(middle + distance * step_x, middle + distance * step_y) == BLUE; distance++)
        border++;
    assert_int_equal(border, width);
}

static void content_meets_an_even_border_at_any_zoom(G_GNUC_UNUSED void **state) {
    static const struct {
        int width;
        const char *box, *content;
    } rows[] = {
        {1, "", "background: red"},
        {3, "", "background: linear-gradient(red, red); position: relative"},
        {2, "overflow: hidden", "background: red; scale: 2"},
        {1, "overflow: hidden; border-radius: 9px", "background: red"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autofree char *html =
            g_strdup_printf(BLOCKS "<div style='margin: 11px; border: %dpx solid blue; %s'>"
                                   "<div style='%s'>",
                            rows[i].width, rows[i].box, rows[i].content);
        g_autoptr(GByteArray) commit = commit_of(html);
        for (int percent = 40; percent <= 200; percent += 5) {
            float zoom = (float)percent / 100;
            draw_picture((Picture){.data = commit->data, .size = commit->len}, zoom);
            int width = MAX(1, (int)roundf((float)rows[i].width * zoom));
            for (int step = -1; step <= 1; step += 2) {
                assert_border_meets_content((int)(60 * zoom), step, 0, width);
                assert_border_meets_content((int)(60 * zoom), 0, step, width);
            }
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_faded_box_does_not_show_through_its_children),
        cmocka_unit_test(groups_nest),
        cmocka_unit_test(an_inline_element_fades_as_a_whole),
        cmocka_unit_test(a_fixed_box_fades_with_a_parent_that_does_not_clip_it),
        cmocka_unit_test(round_corners_clip_all_that_is_inside),
        cmocka_unit_test(a_round_clip_ends_with_its_box),
        cmocka_unit_test(a_clip_turns_with_its_box),
        cmocka_unit_test(a_change_inside_a_group_is_drawn_again),
        cmocka_unit_test(one_commit_can_be_scrolled),
        cmocka_unit_test(a_scroll_bar_lies_over_positioned_content),
        cmocka_unit_test(a_sticky_box_sticks_with_no_new_commit),
        cmocka_unit_test(a_float_lies_over_the_blocks_that_follow_it),
        cmocka_unit_test(edges_are_sharp_at_any_zoom),
        cmocka_unit_test(content_meets_an_even_border_at_any_zoom),
    };
    return cmocka_run_group_tests(tests, drawn_setup, drawn_teardown);
}
