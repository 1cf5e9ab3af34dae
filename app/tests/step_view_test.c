/* The step view's cursor, board and prediction, on the traces of real runs. */
#include "app/tests/program.h"

#include "app/views/shell/shell.h"
#include "app/views/step/board.h"
#include "engine/trace/file/trace_file.h"

#include <string.h>

static const Rect BOARD = {645, 182, 621, 458};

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

static Outline *outline_of(const char *target) {
    const char *saved = scratch_path("run.json");
    g_autoptr(Program) run = loopscope("explain", target, "--trace", saved);
    assert_status(run, 0);
    g_autoptr(Trace) trace = trace_load(saved, "run.json", NULL, NULL);
    assert_non_null(trace);
    return outline_new(trace);
}

static Scene scene_of(const Outline *outline, int width, int height) {
    return (Scene){width,
                   height,
                   .mode = MODE_STEP,
                   .panes[0].trace = outline->trace,
                   .pane_count = 1,
                   .has_controls = true};
}

typedef void Inspector(const Board *board, void *context);

static void inspect_each_step(const Outline *outline, Rect area, Inspector *inspect,
                              void *context) {
    Scene scene = scene_of(outline, 1280, 720);
    Ui *ui = ui_new();
    g_autofree Moment *moment = g_new(Moment, 1);
    for (size_t i = 0; i < steps_count(outline->steps); i++) {
        g_auto(Board) board = {0};
        ui_begin(ui, &scene);
        steps_moment(outline->steps, i, moment);
        board_lay_out(&board, ui, area, outline, moment);
        inspect(&board, context);
    }
    ui_free(ui);
}

typedef struct {
    const char *name;
    uint64_t key; /* of the first entry with that name, which alone is followed */
    TrayKind tray;
    GString *places;
} Journey;

static void follow(const Board *board, void *context) {
    static const char *const trays[TRAY_COUNT] = {
        [TRAY_STACK] = "stack",       [TRAY_TICKS] = "ticks",     [TRAY_MICROTASKS] = "microtasks",
        [TRAY_TASKS] = "tasks",       [TRAY_NOT_DUE] = "not-due", [TRAY_NOT_READY] = "not-ready",
        [TRAY_CHECK_PHASE] = "check", [TRAY_FRAME] = "frame",     [TRAY_TIMERS_PHASE] = "timers"};
    Journey *journey = context;
    for (guint i = 0; i < board->entries->len && !journey->key; i++) {
        const BoardEntry *entry = &g_array_index(board->entries, BoardEntry, i);
        if (entry->tray != TRAY_STACK && strstr(entry->chip.name, journey->name))
            journey->key = entry->key;
    }
    const BoardEntry *entry = journey->key ? board_find(board, journey->key) : NULL;
    if (!entry || entry->tray == journey->tray)
        return;
    if (journey->places->len == 0)
        g_string_printf(journey->places, "%s:%u", entry->chip.file ? entry->chip.file : "",
                        entry->chip.line);
    g_string_append_printf(journey->places, " %s", trays[entry->tray]);
    journey->tray = entry->tray;
}

/* The line that the entry first shows, and then each tray that it stands in. */
static void assert_journey(const Outline *outline, const char *name, const char *expected) {
    g_autoptr(GString) places = g_string_new(NULL);
    inspect_each_step(outline, BOARD, follow, &(Journey){name, 0, TRAY_COUNT, places});
    assert_string_equal(places->str, expected);
}

static void an_entry_is_queued_only_once_it_is_ready(G_GNUC_UNUSED void **state) {
    g_autoptr(Outline) outline = outline_of(scratch_write("gig.js", gig));
    assert_journey(outline, "lights", ":1 not-due tasks stack");
    assert_journey(outline, "band", ":3 microtasks stack");
    assert_journey(outline, "encore", ":4 not-ready microtasks stack");
    assert_journey(outline, "singer", ":6 microtasks stack");
}

static void nodes_entries_wait_in_the_queue_of_their_phase(G_GNUC_UNUSED void **state) {
    scratch_write("helper.cjs", "\nprocess.nextTick(function soon() {});\n");
    g_autoptr(Outline) outline = outline_of(scratch_write(
        "main.cjs", "setImmediate(function checked() { while (performance.now() < 150); });\n"
                    "setTimeout(function late() {}, 100);\n"
                    "require('./helper.cjs');\n"));
    assert_journey(outline, "checked", ":1 check stack");
    assert_journey(outline, "late", ":2 not-due timers stack");
    assert_journey(outline, "soon", "helper.cjs:2 ticks stack");
}

static void check_fit(const Board *board, void *left_out) {
    int64_t shown[TRAY_COUNT] = {0};
    for (guint i = 0; i < board->entries->len; i++) {
        const BoardEntry *entry = &g_array_index(board->entries, BoardEntry, i);
        if (rect_is_empty(entry->rect))
            continue;
        shown[entry->tray]++;
        Rect inside = rect_intersect(entry->rect, board->trays[entry->tray].card);
        assert_float_equal(inside.width, entry->rect.width, 0.01);
        assert_float_equal(inside.height, entry->rect.height, 0.01);
        for (guint k = 0; k < i; k++)
            assert_true(rect_is_empty(
                rect_intersect(entry->rect, g_array_index(board->entries, BoardEntry, k).rect)));
    }
    for (TrayKind kind = 0; kind < TRAY_COUNT; kind++) {
        assert_int_equal(shown[kind] + board->trays[kind].left_out, board->trays[kind].total);
        *(int64_t *)left_out += board->trays[kind].left_out;
    }
}

static void entries_that_do_not_fit_are_counted(G_GNUC_UNUSED void **state) {
    static const char crowd[] =
        "function aCallbackWithANameThatIsFarTooLongForAnyOfTheTrays() {}\n"
        "const crowd = aCallbackWithANameThatIsFarTooLongForAnyOfTheTrays;\n"
        "for (let i = 0; i < 70; i++) { setTimeout(crowd, i % 2 * 500); queueMicrotask(() => {}); "
        "}\n"
        "(function dive(n) { if (n) dive(n - 1); })(20);\n";
    const char *const names[] = {"crowd.js", "crowd.cjs"};
    const Rect areas[] = {BOARD, {0, 0, 460, 200}, {0, 0, 300, 130}};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autoptr(Outline) outline = outline_of(scratch_write(names[i], crowd));
        for (size_t k = 0; k < G_N_ELEMENTS(areas); k++) {
            int64_t left_out = 0;
            inspect_each_step(outline, areas[k], check_fit, &left_out);
            assert_true(left_out > 0);
        }
    }
}

static void
the_timeline_zooms_about_a_step_and_keeps_the_cursor_in_view(G_GNUC_UNUSED void **state) {
    StepCursor cursor = {0};
    assert_int_equal(step_cursor_step_at(&cursor, 0.7005, 1000), 700);
    step_cursor_zoom(&cursor, 10, 700, 1000);
    assert_int_equal(step_cursor_shown(&cursor, 1000).count, 100);
    assert_int_equal(step_cursor_step_at(&cursor, 0.7005, 1000), 700);

    step_cursor_go(&cursor, 5000, 1000);
    assert_int_equal(cursor.index, 999);
    assert_int_equal(step_cursor_step_at(&cursor, 2, 1000), 999);
    step_cursor_pan(&cursor, -20, 1000);
    assert_int_equal(step_cursor_step_at(&cursor, -1, 1000), 0);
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
            assert_ptr_equal(ui_hit_at(ui, rect_centre(hit->whole)), hit);
        }
    }
    ui_free(ui);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_entry_is_queued_only_once_it_is_ready),
        cmocka_unit_test(nodes_entries_wait_in_the_queue_of_their_phase),
        cmocka_unit_test(entries_that_do_not_fit_are_counted),
        cmocka_unit_test(the_timeline_zooms_about_a_step_and_keeps_the_cursor_in_view),
        cmocka_unit_test(entries_land_before_the_next_step_at_any_speed),
        cmocka_unit_test(revealing_goes_to_the_step_where_the_guess_first_goes_wrong),
        cmocka_unit_test(cards_are_never_dealt_in_their_true_order),
        cmocka_unit_test(a_run_offers_its_first_lines_if_any_two_differ),
        cmocka_unit_test(no_control_covers_another_at_any_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
