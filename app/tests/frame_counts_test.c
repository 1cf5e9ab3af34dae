/* Each page in cases/frames counts the frames that it missed, from rAF's timestamps, as it would in
   any browser. `measure` counts them from the trace, and the two must agree. */
#include "app/tests/json_lines.h"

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
    struct CMUnitTest tests[G_N_ELEMENTS(pages)];
    for (size_t i = 0; i < G_N_ELEMENTS(pages); i++)
        tests[i] = (struct CMUnitTest){.name = pages[i].file,
                                       .test_func = the_counts_agree_on_both_clocks,
                                       .initial_state = &pages[i]};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
