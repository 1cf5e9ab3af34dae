/* A saved run reopens in every command, and says there what it said the first time. */
#include "app/tests/footage.h"
#include "app/tests/queue_rules.h"

#include <string.h>

/* Never save these again: they stand for the files that users keep. */
#define FORMAT_1 (SOURCE_DIR "/app/tests/traces/format-1.json")
#define FORMAT_2 (SOURCE_DIR "/app/tests/traces/format-2.json")
#define FORMAT_1_NODE (SOURCE_DIR "/app/tests/traces/format-1-node.json")

static void assert_same_file(const char *first, const char *second) {
    g_autoptr(GMappedFile) a = g_mapped_file_new(scratch_path(first), FALSE, NULL);
    g_autoptr(GMappedFile) b = g_mapped_file_new(scratch_path(second), FALSE, NULL);
    assert_true(a && b);
    assert_int_equal(g_mapped_file_get_length(a), g_mapped_file_get_length(b));
    assert_int_equal(memcmp(g_mapped_file_get_contents(a), g_mapped_file_get_contents(b),
                            g_mapped_file_get_length(a)),
                     0);
}

static void measure_gives_the_same_figures(G_GNUC_UNUSED void **state) {
    const char *const targets[] = {"crunch/chunked-50", "starvation/microtasks", "crunch/worker",
                                   "node-starvation/ticks"};
    for (size_t i = 0; i < G_N_ELEMENTS(targets); i++) {
        g_autoptr(Program) live =
            loopscope("measure", targets[i], "--for", "1300", "--json", "--trace", "run.json");
        assert_status(live, 0);
        g_autoptr(Program) saved = loopscope("measure", "run.json", "--json", "--trace", "2.json");
        assert_string_equal(saved->out, live->out);
        assert_same_file("run.json", "2.json");
    }
}

static void explain_gives_the_same_steps(G_GNUC_UNUSED void **state) {
    const char *const targets[] = {"order/crossed", "listeners/real", "node-phases/one-turn"};
    for (size_t i = 0; i < G_N_ELEMENTS(targets); i++) {
        g_autoptr(Program) live = loopscope("explain", targets[i], "--json", "--trace", "run.json");
        assert_status(live, 0);
        g_autoptr(Program) saved = loopscope("explain", "run.json", "--json");
        assert_string_equal(saved->out, live->out);
    }
}

static void record_gives_the_same_picture(G_GNUC_UNUSED void **state) {
    const char *page = scratch_write("page.html", "<p id=p style='color: teal'>before</p><script>\n"
                                                  "setTimeout(() => {\n"
                                                  "  p.textContent = 'after';\n"
                                                  "  for (;;);\n"
                                                  "}, 300);\n"
                                                  "</script>\n");
    g_autoptr(Program) live = loopscope("record", page, "--for", "700", "--at", "600", "-o",
                                        "live.png", "--trace", "run.json");
    assert_status(live, 0);
    g_autoptr(Program) saved = loopscope("record", "run.json", "--at", "600", "-o", "saved.png");
    assert_status(saved, 0);
    assert_same_file("live.png", "saved.png");
}

static void other_viewers_get_slices_frames_and_arrows(G_GNUC_UNUSED void **state) {
    g_autoptr(Program) run = loopscope("run", FORMAT_1, "--trace", "again.json");
    assert_status(run, 0);
    g_autoptr(json_t) file = json_load_file(scratch_path("again.json"), 0, NULL);
    g_autoptr(GString) seen = g_string_new("\n");
    for (size_t i = 0; i < json_array_size(json_at(file, "traceEvents")); i++) {
        const json_t *event = json_array_get(json_at(file, "traceEvents"), i);
        assert_true(number_at(event, "ts") > 0 && number_at(event, "pid") > 0 &&
                    number_at(event, "tid") > 0);
        if (g_str_equal(text_at(event, "ph"), "X"))
            assert_true(number_at(event, "dur") >= 0);
        g_string_append_printf(seen, "%s %s %s\n", text_at(event, "ph"), text_at(event, "cat"),
                               text_at(event, "name"));
    }
    assert_contains(seen->str, "\nX frame presented\nX frame dropped\n");
    assert_contains(seen->str, "\nX task input: click\n");
    assert_contains(seen->str, "\nX microtask await: work\n");
    assert_contains(seen->str, "\nI task queue timeout\ns task queued\nf task queued\n");
}

static void a_file_of_format_1_still_opens(G_GNUC_UNUSED void **state) {
    g_autoptr(Program) run = loopscope("run", FORMAT_1);
    assert_status(run, 0);
    assert_string_equal(run->out, "done\n");

    g_autoptr(Program) measure = loopscope("measure", FORMAT_1, "--json");
    g_autoptr(json_t) report = json_lines(measure->out);
    assert_int_equal(number_at(report, "0.frames.presented"), 2);
    assert_int_equal(number_at(report, "0.frames.dropped"), 2);
    assert_string_equal(text_at(report, "0.drops.0.source"), "sample.html:7");
    assert_string_equal(text_at(report, "0.never_painted.0.text"), "Working");
    assert_between(number_at(report, "0.inputs.0.processing_ms"), 60.646, 60.646);

    g_autoptr(Program) explain = loopscope("explain", FORMAT_1);
    assert_contains(explain->out, "Line 9 writes “Готово” to #label");

    g_autoptr(Program) record = loopscope("record", FORMAT_1, "--view", "page", "--size", "800x600",
                                          "--at", "50", "-o", "old.png");
    assert_status(record, 0);
    g_autoptr(Footage) still = footage_decode(scratch_path("old.png"));
    assert_true(footage_count_color(still, 0, footage_whole(still), 0x00AA66, 2) > 10000);
}

static void format_1_gets_its_places_from_the_order_in_which_jobs_ran(G_GNUC_UNUSED void **state) {
    g_autoptr(Program) old = loopscope("explain", FORMAT_1_NODE, "--json", "--trace", "new.json");
    assert_status(old, 0);
    g_autoptr(json_t) steps = json_lines(old->out);
    assert_queues_are_true(steps);
    assert_tasks_are_in_running_order(steps);
    g_autoptr(Program) new = loopscope("explain", "new.json", "--json");
    assert_string_equal(new->out, old->out);
}

static void format_2_still_steps_and_claims_no_values(G_GNUC_UNUSED void **state) {
    g_autoptr(Program) old = loopscope("explain", FORMAT_2, "--json", "--trace", "new.json");
    assert_status(old, 0);
    g_autoptr(json_t) steps = json_lines(old->out);
    assert_queues_are_true(steps);
    assert_contains(old->out, "Line 4 prints “привіт, Ada”.");
    assert_contains(old->out, "greet resumes at its await on line 3.");
    assert_null(strstr(old->out, "\"variables\""));
    assert_null(strstr(old->out, "\"promises\""));
    g_autoptr(Program) new = loopscope("explain", "new.json", "--json");
    assert_string_equal(new->out, old->out);
}

static void every_command_refuses_a_newer_or_cut_file(G_GNUC_UNUSED void **state) {
    g_autofree char *text = NULL;
    assert_true(g_file_get_contents(FORMAT_1, &text, NULL, NULL));
    scratch_write_bytes("cut.json", text, strlen(text) / 2);
    strstr(text, "\"format\":1")[strlen("\"format\":")] = '9';
    scratch_write("newer.json", text);
    const char *const commands[][2] = {
        {"run", NULL}, {"explain", NULL}, {"measure", NULL}, {"record", "--output=x.png"}};
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        g_autoptr(Program) cut = loopscope(commands[i][0], "cut.json", commands[i][1]);
        assert_status(cut, 2);
        assert_contains(cut->err, "cut.json: this is not a whole JSON file");
        g_autoptr(Program) newer = loopscope(commands[i][0], "newer.json", commands[i][1]);
        assert_status(newer, 2);
        assert_contains(newer->err, "format 9, from a newer loopscope");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(measure_gives_the_same_figures),
        cmocka_unit_test(explain_gives_the_same_steps),
        cmocka_unit_test(record_gives_the_same_picture),
        cmocka_unit_test(other_viewers_get_slices_frames_and_arrows),
        cmocka_unit_test(a_file_of_format_1_still_opens),
        cmocka_unit_test(format_1_gets_its_places_from_the_order_in_which_jobs_ran),
        cmocka_unit_test(format_2_still_steps_and_claims_no_values),
        cmocka_unit_test(every_command_refuses_a_newer_or_cut_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
