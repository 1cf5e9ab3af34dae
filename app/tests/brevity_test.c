/* Which scripts are over in a moment, by their trial runs and by their saved traces. */
#include "app/tests/program.h"

#include "app/page/brevity.h"
#include "app/page/installation.h"
#include "engine/trace/file/trace_file.h"

static const struct {
    const char *name, *text;
    bool is_brief;
} scripts[] = {
    {"plain.js", "let answer = 42;", true},
    {"second.js", "setTimeout(() => console.log(1), 1000);", true},
    {"second.cjs", "setTimeout(() => console.log(1), 1000);", true},
    {"cleared.js", "clearTimeout(setTimeout(() => {}, 9000));", true},
    {"throws.js", "console.log(1); null.x;", true},
    {"loads.html", "<script>onload = () => console.log(1);</script>", true},
    {"frame.js", "requestAnimationFrame(() => console.log(1));", true},
    {"later.js", "setTimeout(() => console.log(1), 2000);", false},
    {"much-later.cjs", "setTimeout(() => {}, 1e6);", false},
    {"ticking.js", "setInterval(() => {}, 400);", false},
    {"flood.cjs", "(async () => { for (let i = 0; i < 5000; i++) await null; })();", false},
    {"frozen.js", "while (true);", false},
    {"text.js", "setTimeout(() => document.body.append('hello'), 300);", false},
    {"colour.js", "document.body.style.background = 'red';", false},
    {"keys.js", "addEventListener('keyup', () => {});", false},
    {"clicks.js", "document.addEventListener('click', () => {});", false},
    {"moves.js", "addEventListener('mousemove', () => {});", false},
    {"asks.js", "console.log(prompt('Name?'));", false},
    {"broken.js", "let = = 1;", false},
    {"nothing.html", "<title>No script</title>", false},
    {"typo.js", "consle.log(1);", false},
    {"broken.cjs", "let = = 1;", false},
    {"for-node.js", "console.log(1); process.nextTick(() => {});", false},
};

static void a_trial_goes_by_what_the_run_does(G_GNUC_UNUSED void **state) {
    for (size_t i = 0; i < G_N_ELEMENTS(scripts); i++) {
        g_autoptr(Target) target =
            target_from_file(scratch_write(scripts[i].name, scripts[i].text), NULL);
        if (page_is_brief(&(PageOptions){.target = target}) != scripts[i].is_brief)
            fail_msg("%s should%s be brief", scripts[i].name, scripts[i].is_brief ? "" : " not");
    }
}

static void a_run_that_is_cut_short_or_clicked_is_not_brief(G_GNUC_UNUSED void **state) {
    g_autoptr(Target) target =
        target_from_file(scratch_write("wait.js", "setTimeout(() => {}, 600);"), NULL);
    const ScriptedInput click = {.event = {INPUT_CLICK, .text = "body"}};
    assert_true(page_is_brief(&(PageOptions){.target = target, .run_for = SECOND}));
    assert_false(page_is_brief(&(PageOptions){.target = target, .run_for = SECOND / 2}));
    assert_false(
        page_is_brief(&(PageOptions){.target = target, .inputs = &click, .input_count = 1}));
}

static bool is_brief_when_saved(const char *text) {
    g_autoptr(Program) run = loopscope("run", scratch_write("saved.js", text), "--clock", "virtual",
                                       "--for", "1000", "--trace", "saved.json");
    assert_status(run, 0);
    g_autoptr(Trace) trace = trace_load(scratch_path("saved.json"), "saved.json", NULL, NULL);
    return trace_is_brief(trace);
}

static void a_saved_run_is_judged_as_it_stands(G_GNUC_UNUSED void **state) {
    assert_true(is_brief_when_saved("setTimeout(() => console.log(1), 300);"));
    assert_false(is_brief_when_saved("console.log(1); setTimeout(() => {}, 5000);"));
}

static bool needs_no_trial(const char *text) {
    g_autoptr(Target) target = target_from_file(scratch_write("own.js", text), NULL);
    g_autoptr(Trace) trace = NULL;
    page_run_to_end(&(PageOptions){.target = target,
                                   .run.clock = CLOCK_KIND_VIRTUAL,
                                   .run_for = 2 * BRIEF_CALLBACK},
                    &trace, NULL);
    RunSigns signs = {0};
    run_signs_update(&signs, trace);
    return run_signs_say_live(&signs);
}

static void a_freeze_shows_in_its_own_run_before_it_ends(G_GNUC_UNUSED void **state) {
    assert_true(needs_no_trial("console.log(1); while (true);"));
    assert_false(needs_no_trial("setTimeout(() => console.log(1), 700);"));
}

static void the_lessons_for_stepping_are_brief(G_GNUC_UNUSED void **state) {
    for (const char *const *name =
             ARGS("call-stack", "first-timer", "var-let", "promise-states", "promise-chain",
                  "await", "await-all", "node-phases", "node-ticks", "node-race", "two-hosts");
         *name; name++) {
        const Lesson *lesson = lesson_find(*name);
        for (size_t i = 0; i < lesson->variant_count; i++) {
            g_autoptr(Target) target = target_from_variant(lesson, &lesson->variants[i], NULL);
            if (!page_is_brief(&(PageOptions){.target = target}))
                fail_msg("%s is not brief", target->name);
        }
    }
}

int main(void) {
    installation_use_program(LOOPSCOPE_PROGRAM);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_trial_goes_by_what_the_run_does),
        cmocka_unit_test(a_run_that_is_cut_short_or_clicked_is_not_brief),
        cmocka_unit_test(a_saved_run_is_judged_as_it_stands),
        cmocka_unit_test(a_freeze_shows_in_its_own_run_before_it_ends),
        cmocka_unit_test(the_lessons_for_stepping_are_brief),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
