/* The compositor in the real window. */
#include "app/tests/live_screen.h"

static void wait_for_movement(Region region) {
    for (int change = 0; change < 3; change++) {
        guint before = screen_hash(region);
        WAIT_UNTIL(screen_hash(region) != before);
    }
}

static Region inside(Region region) {
    return (Region){region.x + 10, region.y + 10, region.width - 20, region.height - 20};
}

static void an_animation_goes_on_in_an_idle_page_and_a_frozen_one(G_GNUC_UNUSED void **state) {
    g_autoptr(Program) app = desktop_open(
        page_with("<style>@keyframes slide { to { transform: translateX(300px) } }</style>"
                  "<button id=go onclick='console.log(\"frozen\"); for (;;);'></button>"
                  "<p style='width: 40px; animation: slide 7s linear infinite'>Loading</p>"));
    WAIT_UNTIL(screen_count(PAGE, BUTTON));
    wait_for_movement(inside(PAGE));
    desktop_click_color(PAGE, BUTTON);
    program_wait_for_output(app, "frozen");
    Region page = inside(PAGE);
    /* Clear of the question that comes after a while. */
    wait_for_movement((Region){page.x, page.y, page.width, 80});
    desktop_quit(app);
}

static void the_wheel_scrolls_a_frozen_page(G_GNUC_UNUSED void **state) {
    g_autoptr(Program) app = desktop_open(
        page_with("<div style='height: 1500px'></div><button style='height: 1500px'></button>"
                  "<script>requestAnimationFrame(() => setTimeout(() => {"
                  "console.log('frozen'); for (;;); }))</script>"));
    program_wait_for_output(app, "frozen");
    Region page = inside(PAGE), corner = {page.x, page.y, 20, 20};
    assert_int_equal(screen_count(page, BUTTON), 0);
    desktop_point_at(corner);
    xdotool("click", "--repeat", "16", "--delay", "1", "5");
    WAIT_UNTIL(screen_count(corner, BUTTON));
    desktop_quit(app);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_animation_goes_on_in_an_idle_page_and_a_frozen_one),
        cmocka_unit_test(the_wheel_scrolls_a_frozen_page),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
