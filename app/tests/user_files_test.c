/* Files as people save them, and text that was never JavaScript. */
#include "app/tests/program.h"

#include <string.h>

#define SCRIPT(end)                                                                                \
    "console.log(`два" end "دو`);" end "// the end of this line matters" end                       \
    "queueMicrotask(() => null.x);"
#define BOM "\xEF\xBB\xBF"

/* The text, the order and the line of the error are those of the clean file. */
static void assert_clean_result(const char *name, const char *text, int line) {
    g_autoptr(Program) run = loopscope("run", scratch_write(name, text));
    g_autofree char *base = g_path_get_basename(name);
    g_autofree char *place = g_strdup_printf("%s:%d", base, line);
    assert_status(run, 1);
    assert_string_equal(run->out, "два\nدو\n");
    assert_contains(run->err, place);
    assert_contains(run->err, "TypeError");
}

static void a_script_runs_however_it_was_saved(G_GNUC_UNUSED void **state) {
    for (const char *const *name = ARGS("a.js", "a.mjs", "a.cjs"); *name; name++) {
        assert_clean_result(*name, SCRIPT("\n") "\n", 4);
        assert_clean_result(*name, BOM SCRIPT("\r\n"), 4);
        assert_clean_result(*name, SCRIPT("\r") " // no final newline", 4);
        assert_clean_result(*name, BOM "#!/usr/bin/env node\r\n" SCRIPT("\r\n"), 5);
    }
}

static void a_page_runs_however_it_was_saved(G_GNUC_UNUSED void **state) {
    assert_clean_result(
        "a.html", "<!doctype html>\n<html><body><script>" SCRIPT("\n") "</script></body></html>\n",
        5);
    assert_clean_result("a.htm", BOM "<p>\r\n<SCRIPT>" SCRIPT("\r\n") "</SCRIPT>", 5);
}

static void any_name_will_do(G_GNUC_UNUSED void **state) {
    assert_clean_result("my files/моя сторінка #1 (100%)?.js", SCRIPT("\n"), 4);
    assert_clean_result("پوشه/A.JS", SCRIPT("\n"), 4);
    assert_clean_result("A.HTML", "<script>" SCRIPT("\n") "</script>", 4);
    assert_clean_result("A.CJS", "require('node:fs');" SCRIPT("\n"), 4);
    assert_clean_result("A.MJS", "await 0;" SCRIPT("\n"), 4);
}

static void files_that_a_page_loads_may_be_saved_any_way_too(G_GNUC_UNUSED void **state) {
    scratch_write("50% #1/один 1.js", BOM "#!/bin/node\r\nconsole.log('classic')");
    scratch_write("50% #1/دو 2.mjs", BOM "console.log('module')\r\n");
    scratch_write("50% #1/дані.json", BOM "{\"from\": \"json\"}\r\n");
    scratch_write("50% #1/стиль.css", BOM "p { width: 7px }\r\n");
    g_autoptr(Program) page =
        loopscope("run", scratch_write("50% #1/page.html",
                                       "<link rel=stylesheet href='стиль.css'><p id=p></p>"
                                       "<script src='один%201.js'></script><script type=module>"
                                       "import './دو 2.mjs';"
                                       "console.log((await (await fetch('дані.json')).json()).from,"
                                       "            p.offsetWidth)</script>"));
    assert_status(page, 0);
    assert_string_equal(page->out, "classic\nmodule\njson 7\n");
    g_autoptr(Program) node = loopscope(
        "run", scratch_write("50% #1/main.cjs", "require('./один 1.js'); import('./دو 2.mjs');"
                                                "console.log(require('./дані.json').from)"));
    assert_status(node, 0);
    assert_string_equal(node->out, "classic\njson\nmodule\n");
}

static void assert_told(const char *path, int status, const char *place, const char *cause) {
    g_autoptr(Program) run = loopscope("run", path);
    assert_status(run, status);
    assert_contains(run->err, place);
    assert_contains(run->err, cause);
}

static void text_that_is_not_utf8_is_refused_with_its_line(G_GNUC_UNUSED void **state) {
    assert_told(scratch_write("old.js", "1;\r\n'caf\xE9';"), 2, "old.js:2:", "not UTF-8");
    assert_told(scratch_write_bytes("wide.js", "\xFF\xFEx\0;\0", 6), 2, "wide.js:1:", "not UTF-8");
    assert_told(scratch_write("imports.mjs", "import './old.js'"), 1, "old.js:2:", "not UTF-8");
}

static void a_paste_that_is_not_javascript_is_named(G_GNUC_UNUSED void **state) {
    const char *const pastes[][2] = {
        {"let a = 1;\nconst wait = (ms: number) => ms;\n", "TypeScript"},
        {"\ninterface Point { x: number }\n", "TypeScript"},
        {"\nconst b = a as HTMLElement;\n", "TypeScript"},
        {"let a = 1;\nconsole.log(“hello”);\n", "curly quotes"},
        {"let a = 1;\nconsole.log('it’s', ‘hello’);\n", "curly quotes"},
        {"let a = 1;\nconsole.log(a)\u200B;\n", "invisible character"},
        {"\n<p>Hello</p>\n", "HTML or JSX"},
        {"\n```js\nconsole.log(1);\n```\n", "Line 2 is a Markdown fence"},
        {"\n```javascript\nconsole.log(`a b`);\n```\n", "Line 2 is a Markdown fence"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(pastes); i++) {
        const char *text = pastes[i][0], *cause = pastes[i][1];
        const char *line = strstr(cause, "Line") ? "paste." : ":2";
        g_autofree char *page = g_strconcat("<script>", text, "</script>", NULL);
        assert_told(scratch_write("paste.js", text), 1, line, cause);
        assert_told(scratch_write("paste.mjs", text), 1, line, cause);
        assert_told(scratch_write("paste.cjs", text), 1, line, cause);
        assert_told(scratch_write("paste.html", page), 1, line, cause);
    }
}

static void await_between_brackets_is_known_to_need_a_module(G_GNUC_UNUSED void **state) {
    const char *path = scratch_write("waits.js", "console.log(await 'done');");
    assert_told(path, 1, "waits.js:1:", "name the file .mjs");
    g_autoptr(Program) run = loopscope("run", path, "--host", "node");
    assert_string_equal(run->out, "done\n");
}

static void a_paste_that_is_not_html_is_named(G_GNUC_UNUSED void **state) {
    assert_told(scratch_write("paste.html", "<p>\n<script defer id=a type=“module”></script>"), 0,
                "paste.html:2: warning", "curly quotes");
    assert_told(scratch_write("paste.html", "\n```html\n<p>\n```\n"), 0, "paste.html:2: warning",
                "Markdown fence");
    g_autoptr(Program) prose = loopscope(
        "run", scratch_write("prose.html", "<p title='x=“a”' lang=\"“b”\">y=“c”\n```</p>"));
    assert_string_equal(prose->err, "");
}

static void an_ordinary_mistake_is_not_blamed_on_a_paste(G_GNUC_UNUSED void **state) {
    g_autoptr(Program) run =
        loopscope("run", scratch_write("typo.js", "console.log('“a”', { at: Date.now() };"));
    assert_status(run, 1);
    assert_contains(run->err, "SyntaxError");
    assert_false(g_regex_match_simple("TypeScript|curly|fence", run->err, 0, 0));
}

static void terminal_escapes_cannot_corrupt_a_report(G_GNUC_UNUSED void **state) {
    const char *page =
        scratch_write("\033[2J.html", "<p id=p></p><script>const text = '\\x1b[2J\\r\\x9b\\u202e';"
                                      "p.id = text; const [node] = document.body.children;"
                                      "node.textContent = text; node.textContent = '';"
                                      "setTimeout({ [text]() { throw new Error(text) } }[text]);"
                                      "node.style.setProperty(text, 1); import(text)</script>");
    for (const char *const *command = ARGS("run", "measure", "explain"); *command; command++) {
        g_autoptr(Program) run = loopscope(*command, page);
        g_autofree char *all = g_strconcat(run->out, run->err, NULL);
        assert_status(run, 1);
        assert_contains(all, "[2J");
        assert_false(g_regex_match_simple("[\\x1b\\r\\x{9b}\\x{202e}]", all, 0, 0));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_script_runs_however_it_was_saved),
        cmocka_unit_test(a_page_runs_however_it_was_saved),
        cmocka_unit_test(any_name_will_do),
        cmocka_unit_test(files_that_a_page_loads_may_be_saved_any_way_too),
        cmocka_unit_test(text_that_is_not_utf8_is_refused_with_its_line),
        cmocka_unit_test(a_paste_that_is_not_javascript_is_named),
        cmocka_unit_test(await_between_brackets_is_known_to_need_a_module),
        cmocka_unit_test(a_paste_that_is_not_html_is_named),
        cmocka_unit_test(an_ordinary_mistake_is_not_blamed_on_a_paste),
        cmocka_unit_test(terminal_escapes_cannot_corrupt_a_report),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
