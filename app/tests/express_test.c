/* Express, as it comes from npm, answers as it does in Node. */
#include "app/tests/program.h"

#define FRAMEWORKS SOURCE_DIR "/app/tests/frameworks"

static void assert_answers(const char *path, const char *clock) {
    g_autofree char *expected = NULL;
    assert_true(g_file_get_contents(FRAMEWORKS "/express/app.out", &expected, NULL, NULL));
    const char *root = FRAMEWORKS;
    g_autoptr(Program) run = loopscope("run", "--clock", clock, "--root", root, path);
    assert_status(run, 0);
    assert_string_equal(run->out, expected);
    assert_string_equal(run->err, "");
}

static void express_5_answers(G_GNUC_UNUSED void **state) {
    assert_answers(FRAMEWORKS "/express/version-5.cjs", "real");
}

static void express_4_answers(G_GNUC_UNUSED void **state) {
    assert_answers(FRAMEWORKS "/express/version-4.cjs", "virtual");
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(express_5_answers),
                                       cmocka_unit_test(express_4_answers)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
