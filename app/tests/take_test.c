/* Which of a window's scenes each frame of its video gets, on a hand-driven clock. */
#include "app/export/take.h"

#include "engine/tests/testing.h"

#define START (1234 * SECOND)

/* The scenes are told apart by how far the gallery is scrolled. */
static void add(Take *take, int number, Nanos time, double hz) {
    Scene scene = {.width = 1280, .height = 720, .gallery_scroll = (float)number};
    take_add(take, &scene, START + time, hz);
}

static int number_in(const Film *film, int64_t frame) {
    return (int)film->scene_at(film->context, frame).gallery_scroll;
}

static void unpunctual_swaps_get_one_frame_each(G_GNUC_UNUSED void **state) {
    g_autoptr(Take) take = take_new();
    for (int swap = 0; swap < 300; swap++)
        add(take, swap, grid_time(swap, 59.94) + swap % 3 * 5 * MILLISECOND, 59.94);
    Film film = take_film(take);
    assert_int_equal(film.frame_count, 300);
    for (int frame = 0; frame < 300; frame++)
        assert_int_equal(number_in(&film, frame), frame);
}

static void a_window_at_rest_keeps_its_picture(G_GNUC_UNUSED void **state) {
    g_autoptr(Take) take = take_new();
    add(take, 0, 0, 60);
    add(take, 1, 2 * SECOND, 60);
    Film film = take_film(take);
    assert_int_equal(film.frame_count, 121);
    assert_int_equal(number_in(&film, 119), 0);
    assert_int_equal(number_in(&film, 120), 1);
}

static void a_faster_display_plays_at_its_true_speed(G_GNUC_UNUSED void **state) {
    g_autoptr(Take) take = take_new();
    for (int swap = 0; swap <= 144; swap++)
        add(take, swap, grid_time(swap, 144), 144);
    Film film = take_film(take);
    assert_int_equal(film.frame_count, 61);
    for (int frame = 0; frame <= 60; frame++)
        assert_int_equal(number_in(&film, frame), frame * 144 / 60);
}

static void the_video_has_the_last_size_made_even_and_within_the_limit(G_GNUC_UNUSED void **state) {
    g_autoptr(Take) take = take_new();
    add(take, 0, 0, 60);
    take_add(take, &(Scene){.width = 901, .height = 701}, START + SECOND, 60);
    Film film = take_film(take);
    assert_int_equal(film.width, 900);
    assert_int_equal(film.height, 700);
    assert_int_equal(film.scene_at(film.context, 0).width, 900);
    take_add(take, &(Scene){.width = 5120, .height = 2880}, START + 2 * SECOND, 60);
    assert_int_equal(take_film(take).width, 3840);
    assert_int_equal(take_film(take).height, 2160);
    take_add(take, &(Scene){.width = 2880, .height = 5120}, START + 3 * SECOND, 60);
    assert_int_equal(take_film(take).width, 2160);
    assert_int_equal(take_film(take).height, 3840);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(unpunctual_swaps_get_one_frame_each),
        cmocka_unit_test(a_window_at_rest_keeps_its_picture),
        cmocka_unit_test(a_faster_display_plays_at_its_true_speed),
        cmocka_unit_test(the_video_has_the_last_size_made_even_and_within_the_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
