/* Steps stay true when there is a lot to keep track of. */
#include "app/tests/explained.h"

static void an_await_knows_its_promise_among_thousands_that_wait(G_GNUC_UNUSED void **state) {
    g_autoptr(json_t) steps = explain("crowd.js",
                                      "const gate = new Promise(() => {});\n"
                                      "async function last() { await gate; }\n"
                                      "function crowd(left) {\n"
                                      "  Promise.all(Array(250).fill(gate));\n"
                                      "  if (left > 0) crowd(left - 1);\n"
                                      "}\n"
                                      "crowd(9);\n"
                                      "last();\n",
                                      0);
    assert_int_equal(number_at(find_step(steps, "type", "end"), "paused.0.promise"), 1);
}

static void a_captured_variable_is_seen_to_change_in_a_fold(G_GNUC_UNUSED void **state) {
    g_autoptr(json_t) steps = explain("closure.js",
                                      "(function () {\n"
                                      "  let n = 0;\n"
                                      "  const add = () => n++;\n"
                                      "  function other() {\n"
                                      "    for (let i = 0; i < 20; i++) add();\n"
                                      "    console.log('added');\n"
                                      "  }\n"
                                      "  other();\n"
                                      "})();\n",
                                      0);
    const json_t *added = find_step(steps, "log", "added");
    assert_string_equal(text_at(added, "stack.1.variables.n"), "20");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_await_knows_its_promise_among_thousands_that_wait),
        cmocka_unit_test(a_captured_variable_is_seen_to_change_in_a_fold),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
