/* Each page in cases/frames counts the frames that it missed, from rAF's timestamps, as it would in
   any browser. `measure` counts them from the trace, and the two must agree. */
#include "app/tests/json_lines.h"

#include "app/gfx/quads.h"
#include "app/views/shell/shell.h"
#include "engine/trace/file/trace_file.h"

#include <string.h>

typedef struct {
    const char *file;
    const char *cause; /* of its drops, or NULL if it has none to speak of */
    double low, high;  /* around Chromium's count */
} FramesPage;

/* A slow start can drop frames before the page's first, where it cannot count them. */
static int drops_before_the_first_frame(void) {
    g_autofree char *csv = NULL;
    assert_true(g_file_get_contents(scratch_path("frames.csv"), &csv, NULL, NULL));
    int count = 0;
    for (char *row = csv; (row = strstr(row + 1, ",dropped,")) && row < strstr(csv, ",presented,");)
        count++;
    return count;
}

/* Returns the report's "frames". */
static json_t *compare_counts(const FramesPage *page, const char *clock) {
    g_autofree char *path = g_build_filename(CASES_DIR, "frames", page->file, NULL);
    g_autoptr(Program) run = loopscope("run", path, "--clock", clock, "--trace", "frames.json");
    assert_contains(run->out, "missed=");
    double missed = strtod(strstr(run->out, "missed=") + strlen("missed="), NULL);
    g_autoptr(Program) measure =
        loopscope("measure", "frames.json", "--json", "--csv", "frames.csv");
    g_autoptr(json_t) lines = json_lines(measure->out);
    assert_between(number_at(lines, "0.frames.dropped") - drops_before_the_first_frame(),
                   missed - 2, missed + 2);
    return json_incref(json_at(lines, "0.frames"));
}

static void the_counts_agree_on_both_clocks(void **state) {
    const FramesPage *page = *state;
    json_decref(compare_counts(page, "real"));
    g_autoptr(json_t) frames = compare_counts(page, "virtual");
    if (page->cause)
        assert_between(number_at(json_at(frames, "dropped_by_cause"), page->cause), page->low,
                       page->high);
}

static size_t count_red_letters_on_timeline(const Ui *ui) {
    Rect area = ui_find_hit(ui, (Action){.kind = ACTION_TIMELINE})->rect;
    size_t count = 0;
    for (guint i = 0; i < ui->out->quads->len; i++) {
        const Quad *quad = quad_at(ui->out, i);
        count += quad->texels > 0 && quad->color == ui->theme->bad &&
                 quad->pixels.top >= area.y * ui->out->scale;
    }
    return count;
}

/* The label gains a letter when its count reaches 10. */
static void the_timeline_counts_a_drop_when_the_heading_does(G_GNUC_UNUSED void **state) {
    const char *page = scratch_write(
        "freeze.html", "<script>requestAnimationFrame(function f() { requestAnimationFrame(f) });"
                       "setTimeout(() => { while (performance.now() < 900); }, 500)</script>");
    g_autoptr(Program) run =
        loopscope("run", page, "--clock", "virtual", "--for", "1000", "--trace", "freeze.json");
    assert_status(run, 0);
    g_autoptr(Trace) trace = trace_load(scratch_path("freeze.json"), "freeze.json", NULL, NULL);
    int64_t earlier = timeline_frame_totals(trace, 500 * MILLISECOND).dropped;
    Scene scene = {1280, 720, .view = panel_set_of(PANEL_TIMELINE), .pane_count = 1,
                   .panes[0] = {.trace = trace, .timeline_span = 400 * MILLISECOND}};
    Ui *ui = ui_new();
    for (Nanos time = 660 * MILLISECOND; time < 750 * MILLISECOND; time += 7 * MILLISECOND) {
        scene.panes[0].time = time;
        scene_draw(ui, &scene);
        assert_int_equal(
            count_red_letters_on_timeline(ui),
            strlen(ui->moments[0].frames.dropped - earlier < 10 ? "9dropped" : "10dropped"));
    }
    ui_free(ui);
}

int main(void) {
    static FramesPage pages[] = {
        {.file = "idle.html"},
        {"blocking.html", "long-callback", 56, 66},
        {"promise-yield.html", "microtasks", 56, 66},
        {"timeout-50.html", "long-callback", 20, 46},
        {.file = "timeout-8.html"},
        {.file = "channel-8.html"},
        {"scheduler-yield-8.html", "outranked", 45, 58},
        {.file = "idle-callback.html"},
    };
    struct CMUnitTest tests[G_N_ELEMENTS(pages) + 1] = {
        [G_N_ELEMENTS(pages)] = cmocka_unit_test(the_timeline_counts_a_drop_when_the_heading_does)};
    for (size_t i = 0; i < G_N_ELEMENTS(pages); i++)
        tests[i] = (struct CMUnitTest){.name = pages[i].file,
                                       .test_func = the_counts_agree_on_both_clocks,
                                       .initial_state = &pages[i]};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
