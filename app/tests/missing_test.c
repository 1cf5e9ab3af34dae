/* What loopscope lacks is absent, and is named only by an error that it has caused. */
#include "app/tests/program.h"

#include <string.h>

static Program *run(const char *script) {
    return program_run(.args = ARGS("run", "--clock", "virtual", scratch_write("page.js", script)));
}

static void a_feature_test_finds_nothing_and_hears_nothing(G_GNUC_UNUSED void **state) {
    g_autoptr(Program) program =
        run("const { body } = document;"
            "console.log(body.shadowRoot, 'attachShadow' in body, typeof "
            "Element.prototype.attachShadow,"
            "  document.createRange?.(), window.indexedDB, 'indexedDB' in window, crypto.subtle);"
            "Element.prototype.attachShadow = () => 'polyfill';"
            "console.log(body.attachShadow());");
    assert_status(program, 0);
    assert_string_equal(
        program->out, "undefined false undefined undefined undefined false undefined\npolyfill\n");
    assert_string_equal(program->err, "");
}

static void the_error_that_follows_names_it(G_GNUC_UNUSED void **state) {
    static const char *const cases[][2] = {
        {"document.body.attachShadow({});", "Element.attachShadow"},
        {"document.styleSheets[0];", "Document.styleSheets"},
        {"for (const sheet of document.styleSheets);", "Document.styleSheets"},
        {"const { createRange } = document; createRange();", "Document.createRange"},
        {"(async () => document.createElement('video').play())();", "HTMLMediaElement.play"},
        {"indexedDB.open('a');", "indexedDB"},
        {"new (document.defaultView.WebSocket)('a');", "WebSocket"},
        {"navigator.clipboard.writeText('a');", "navigator.clipboard"},
        {"window.performance.timing.navigationStart;", "performance.timing"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Program) program = run(cases[i][0]);
        g_autofree char *hint = g_strdup_printf("Browsers have %s, but", cases[i][1]);
        assert_status(program, 1);
        assert_contains(program->err, hint);
        assert_contains(program->err, "--host chromium");
    }
}

static void an_error_of_the_pages_own_gets_no_hint(G_GNUC_UNUSED void **state) {
    static const char *const scripts[] = {
        "if (document.body.shadowRoot) {} const box = {}; box.size.width;",
        "if (document.body.attachShadow) {}\nconst own = {}; own.attachShadow();",
        "document.body.play();",
        "(function () { const self = {}; self.open(); })();",
        "new Worker('data:,history.back()');",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(scripts); i++) {
        g_autoptr(Program) program = run(scripts[i]);
        assert_contains(program->err, "Uncaught");
        assert_null(strstr(program->err, "Browsers have"));
    }
}

static void setting_one_warns_that_nothing_happens(G_GNUC_UNUSED void **state) {
    g_autoptr(Program) program =
        run("document.body.inert = true; document.body.mine = true; open = true;");
    assert_status(program, 0);
    assert_string_equal(
        program->err,
        "page.js:1: warning: HTMLElement.inert is not supported: setting it has no effect. "
        "Use --host chromium.\n");
}

static void a_node_inherits_straight_from_event_target(G_GNUC_UNUSED void **state) {
    g_autoptr(Program) program =
        run("console.log(Object.getPrototypeOf(Node.prototype) === EventTarget.prototype);");
    assert_string_equal(program->out, "true\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_feature_test_finds_nothing_and_hears_nothing),
        cmocka_unit_test(the_error_that_follows_names_it),
        cmocka_unit_test(an_error_of_the_pages_own_gets_no_hint),
        cmocka_unit_test(setting_one_warns_that_nothing_happens),
        cmocka_unit_test(a_node_inherits_straight_from_event_target),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
