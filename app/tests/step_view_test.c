/* The step view's cursor and prediction, on the traces of real runs. */
#include "app/tests/stepped_run.h"

static const char gig[] = "setTimeout(function lights() { console.log('lights'); }, 500);\n"
                          "Promise.resolve()\n"
                          "  .then(function band() { console.log('band'); })\n"
                          "  .then(function encore() { console.log('encore'); });\n"
                          "async function singer() {\n"
                          "  await null;\n"
                          "  console.log('singer');\n"
                          "}\n"
                          "singer();\n"
                          "console.log('doors');\n";

static void
the_timeline_zooms_about_a_step_and_keeps_the_cursor_in_view(G_GNUC_UNUSED void **state) {
    StepCursor cursor = {0};
    assert_int_equal(step_cursor_place_at(&cursor, 0.7005, 1000), 700);
    step_cursor_zoom(&cursor, 10, 700, 1000);
    assert_int_equal(step_cursor_shown(&cursor, 1000).count, 100);
    assert_int_equal(step_cursor_place_at(&cursor, 0.7005, 1000), 700);

    step_cursor_go(&cursor, 5000, 1000);
    assert_int_equal(cursor.index, 999);
    assert_int_equal(step_cursor_place_at(&cursor, 2, 1000), 999);
    step_cursor_pan(&cursor, -20, 1000);
    assert_int_equal(step_cursor_place_at(&cursor, -1, 1000), 0);
    step_cursor_zoom(&cursor, 0.01, 0, 1000);
    assert_int_equal(step_cursor_shown(&cursor, 1200).count, 1200);
}

static void entries_land_before_the_next_step_at_any_speed(G_GNUC_UNUSED void **state) {
    StepCursor cursor = {.playing = true};
    for (size_t i = 1; i <= 6; i++) {
        step_cursor_go(&cursor, i, 10);
        step_cursor_travel(&cursor, MILLISECOND);
        assert_true(cursor.travel > 0.9F && cursor.from == i - 1);
        step_cursor_travel(&cursor, step_cursor_dwell(&cursor) / 2);
        assert_true(cursor.travel == 0);
        step_cursor_change_speed(&cursor, 1, false);
    }
    assert_float_equal(step_cursor_speed(&cursor), 16, 0);
    step_cursor_change_speed(&cursor, 1, true);
    assert_float_equal(step_cursor_speed(&cursor), 0.5, 0);
}

static void place(Prediction *prediction, const Outline *outline, const char *const *lines) {
    for (; *lines; lines++) {
        int card = 0;
        while (prediction_place_of(prediction, card) >= 0 ||
               !g_str_equal(prediction_card_text(prediction, outline, card), *lines))
            assert_true(++card < prediction->count);
        prediction_pick(prediction, card);
    }
}

static const char *revealed_line(Prediction prediction, const Outline *outline) {
    return steps_output(outline->steps, prediction_reveal(&prediction, outline))->data;
}

static void
revealing_goes_to_the_step_where_the_guess_first_goes_wrong(G_GNUC_UNUSED void **state) {
    g_autoptr(Outline) outline = outline_of(scratch_write("gig.js", gig));
    Prediction prediction;
    assert_true(prediction_deal(&prediction, outline, 1));
    place(&prediction, outline, ARGS("doors", "band", "encore", "singer", "lights"));
    assert_int_equal(prediction_first_mistake(&prediction, outline), 2);
    assert_string_equal(revealed_line(prediction, outline), "singer");

    prediction_pick(&prediction, prediction.guess[4]);
    prediction_pick(&prediction, prediction.guess[2]);
    place(&prediction, outline, ARGS("encore", "lights"));
    assert_int_equal(prediction_first_mistake(&prediction, outline), -1);
    assert_string_equal(revealed_line(prediction, outline), "lights");
}

static void cards_are_never_dealt_in_their_true_order(G_GNUC_UNUSED void **state) {
    g_autoptr(Outline) outline = outline_of(
        scratch_write("twins.js", "for (const word of ['a', 'a', 'b']) console.log(word);"));
    for (guint32 seed = 0; seed < 50; seed++) {
        Prediction prediction;
        assert_true(prediction_deal(&prediction, outline, seed));
        assert_string_equal(prediction_card_text(&prediction, outline, 2), "a");
        place(&prediction, outline, ARGS("a", "a", "b"));
        assert_int_equal(prediction_first_mistake(&prediction, outline), -1);
    }
}

static void a_run_offers_its_first_lines_if_any_two_differ(G_GNUC_UNUSED void **state) {
    Prediction prediction;
    g_autoptr(Outline) silent = outline_of(scratch_write("silent.js", "let x;"));
    assert_false(prediction_deal(&prediction, silent, 0));
    g_autoptr(Outline) echo =
        outline_of(scratch_write("echo.js", "console.log(1); console.log(1);"));
    assert_false(prediction_deal(&prediction, echo, 0));
    g_autoptr(Outline) many =
        outline_of(scratch_write("many.js", "for (let i = 0; i < 40; i++) console.log(i);"));
    assert_true(prediction_deal(&prediction, many, 0));
    assert_int_equal(prediction.count, 16);
    assert_int_equal(many->printed, 40);
}

static void no_control_covers_another_at_any_size(G_GNUC_UNUSED void **state) {
    const struct {
        int width, height;
        float zoom;
    } sizes[] = {{960, 540, 1}, {1024, 768, 1}, {1280, 720, 1.5F}, {3840, 2160, 1}};
    g_autoptr(Outline) outline = outline_of("listeners/real");
    Ui *ui = ui_new();
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(sizes); i++) {
        Scene scene = scene_of(outline, sizes[i / 2].width, sizes[i / 2].height);
        scene.zoom = sizes[i / 2].zoom;
        if (i % 2)
            prediction_deal(&scene.prediction, outline, 0);
        scene_draw(ui, &scene);
        assert_non_null(
            ui_find_hit(ui, (Action){.kind = i % 2 ? ACTION_REVEAL : ACTION_STEP_TIMELINE}));
        for (guint k = 0; k < ui->hits->len; k++) {
            const Hit *hit = &g_array_index(ui->hits, Hit, k);
            ActionKind kind = hit->action.kind;
            /* These are areas that controls lie on. */
            if (kind != ACTION_TRAY && kind != ACTION_CONSOLE)
                assert_ptr_equal(ui_hit_at(ui, rect_centre(hit->rect)), hit);
        }
    }
    ui_free(ui);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_timeline_zooms_about_a_step_and_keeps_the_cursor_in_view),
        cmocka_unit_test(entries_land_before_the_next_step_at_any_speed),
        cmocka_unit_test(revealing_goes_to_the_step_where_the_guess_first_goes_wrong),
        cmocka_unit_test(cards_are_never_dealt_in_their_true_order),
        cmocka_unit_test(a_run_offers_its_first_lines_if_any_two_differ),
        cmocka_unit_test(no_control_covers_another_at_any_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
