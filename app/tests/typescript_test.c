/* TypeScript and JSX: as targets, imports, script elements, workers and unsaved text. */
#include "app/scene/listing.h"
#include "app/tests/program.h"

#include <string.h>
#include <sys/stat.h>

static const char *const hosts[] = {"browser", "node"};

static void assert_prints(const char *host, const char *name, const char *text,
                          const char *expected) {
    g_autoptr(Program) run = loopscope("run", scratch_write(name, text), "--host", host);
    assert_status(run, 0);
    assert_string_equal(run->out, expected);
    assert_string_equal(run->err, "");
}

static void assert_both_print(const char *name, const char *text, const char *expected) {
    for (size_t i = 0; i < G_N_ELEMENTS(hosts); i++)
        assert_prints(hosts[i], name, text, expected);
}

#define TYPED                                                                                      \
    "enum E { A, B }\nclass K { constructor(private e: E) {} }\nconsole.log(new K(E.B));\n"
#define FACTORY "const React = { createElement: (tag, props, text) => `${tag} ${text}` };\n"

static void each_extension_runs_in_both_hosts(G_GNUC_UNUSED void **state) {
    const char *const names[] = {"a.ts", "a.mts", "a.cts", "a.tsx", "B.TS"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        assert_both_print(names[i], TYPED "const wrong: string = 1;", "K { e: 1 }\n");
    assert_both_print("a.jsx", FACTORY "console.log(<b>привіт</b>);", "b привіт\n");
}

static void a_file_is_a_module_only_if_it_says_so(G_GNUC_UNUSED void **state) {
#define ORDER                                                                                      \
    "Promise.resolve().then(() => console.log('promise'));"                                        \
    "process.nextTick((): void => console.log('tick'));"
    assert_prints("node", "script.ts", ORDER, "tick\npromise\n");
    assert_prints("node", "module.ts", ORDER "export {};", "promise\ntick\n");
    assert_prints("node", "module.mts", ORDER, "promise\ntick\n");
    assert_prints("node", "script.cts", ORDER "export {};", "tick\npromise\n");
    scratch_write("old/package.json", "{\"type\": \"commonjs\"}");
    assert_prints("node", "old/script.ts", ORDER "export {};", "tick\npromise\n");
    assert_prints("browser", "script.ts", "var a: number; console.log('a' in window);", "true\n");
    assert_prints("browser", "module.ts", "var a = await 1; console.log('a' in window);",
                  "false\n");
}

static void imports_are_found_as_typescript_finds_them(G_GNUC_UNUSED void **state) {
    scratch_write("lib/a.ts", "export const a: number = 1; export type T = 1;");
    scratch_write("lib/b.ts", "export const b: number = 2;");
    scratch_write("lib/c.mts", "export const c: number = 3;");
    scratch_write("lib/d.cts", "export const d: number = 4;");
    scratch_write("lib/index.tsx", "export const e: number = 5;");
    scratch_write("lib/f.json", "6");
    assert_both_print("imports.ts",
                      "import {a, T} from './lib/a'; import {b} from './lib/b.js';"
                      "import {c} from './lib/c.mjs'; import {d} from './lib/d.cts';"
                      "import {e} from './lib'; import f from './lib/f.json';"
                      "console.log(a as T, b, c, d, e, f, (await import('./lib/' + 'a.ts')).a);",
                      "1 2 3 4 5 6 1\n");
    assert_both_print("imports.mjs", "import {a} from './lib/a'; console.log(a);", "1\n");
    assert_prints("node", "requires.cjs",
                  "console.log(require('./lib/a').a, require('./lib/d.cjs').d);", "1 4\n");
    scratch_write("lib/plain.js", "");
    g_autoptr(Program) strict =
        loopscope("run", scratch_write("strict.mjs", "import './lib/plain';"));
    assert_status(strict, 1);
}

static void tsconfig_is_followed(G_GNUC_UNUSED void **state) {
    scratch_write("app/tsconfig.json",
                  "{\"files\": [], \"references\": [{\"path\": \"./app.json\"}]}");
    scratch_write("app/app.json", "{\"extends\": \"./base\", // a comment\n"
                                  "\"compilerOptions\": {\"paths\": {\"@/*\": [\"./src/*\"]},},}");
    scratch_write("app/base.json",
                  "{\"compilerOptions\": {\"target\": \"ES2020\", \"jsxFactory\": \"h\"}}");
    scratch_write("app/src/h.ts", "export const h = (tag: string) => tag;");
    assert_both_print("app/main.tsx",
                      "import {h} from '@/h'; class K { a: number; }"
                      "console.log(<b />, 'a' in new K());",
                      "b false\n");
    scratch_write("damaged/tsconfig.json", "{]");
    g_autoptr(Program) run = loopscope("run", scratch_write("damaged/main.ts", TYPED));
    assert_status(run, 0);
    assert_contains(run->err, "tsconfig.json is ignored");
}

static void script_elements_and_workers_are_translated(G_GNUC_UNUSED void **state) {
    scratch_write("classic.tsx", FACTORY "console.log(<b>classic</b>);");
    scratch_write("element.ts",
                  "new Worker('worker.ts').onmessage = (e: any) => console.log(e.data);");
    scratch_write("worker.ts", "postMessage('worker' as string); close();");
    scratch_write("babel.js", "console.log(<u>file</u>);");
    assert_prints(
        "browser", "page.html",
        "<script type='text/babel'>console.log(<i>inline</i>);</script>"
        "<script type='text/babel' src=babel.js></script><script src=classic.tsx></script>"
        "<script type=module src=element.js></script>",
        "b classic\ni inline\nu file\nworker\n");
    assert_prints(
        "browser", "babel.html",
        "<script type='text/babel'>console.log('twice');</script><script>Babel = {};</script>", "");
}

static void jsx_uses_reacts_runtime_where_it_is_installed(G_GNUC_UNUSED void **state) {
    g_autoptr(Program) run = program_run(
            .args = ARGS("run", "-"), .folder = SOURCE_DIR "/app/tests/frameworks",
            .input =
                "import {createRoot} from 'react-dom/client'; import {useEffect} from 'react';\n"
                "function App({n}: {n: number}) {\n"
                "  useEffect(() => console.log(document.body.innerHTML)); return <><b>{n}</b></>;\n"
                "}\ncreateRoot(document.body).render(<App n={1} />);");
    assert_status(run, 0);
    assert_string_equal(run->out, "<b>1</b>\n");
}

static void a_mistake_names_its_file_and_line(G_GNUC_UNUSED void **state) {
    scratch_write("wrong.ts", "interface A {\n  a: 1;\n}\nexport let b: = 2;\n");
    scratch_write("importer.ts", "import {b} from './wrong'; console.log(b);");
    const char *const targets[] = {"wrong.ts", "importer.ts"};
    for (size_t i = 0; i < 4; i++) {
        g_autoptr(Program) run = loopscope("run", targets[i / 2], "--host", hosts[i % 2]);
        assert_status(run, 1);
        assert_string_equal(run->err, "wrong.ts:4: Uncaught SyntaxError: Unexpected \"=\"\n");
    }
    g_autoptr(Program) worker =
        loopscope("run", scratch_write("starts.js", "new Worker('wrong.ts');"));
    assert_contains(worker->err, "wrong.ts:4: ");
    g_autoptr(Program) page =
        loopscope("run", scratch_write("wrong.html",
                                       "\n<script type='text/typescript'>\nlet a: = 1;</script>"));
    assert_contains(page->err, ":3: Uncaught SyntaxError");
}

static void a_map_that_the_text_names_moves_no_line(G_GNUC_UNUSED void **state) {
    const char *path =
        scratch_write("made.ts", "type A = 1;\nnull.x;\n//# sourceMappingURL=data:application/json,"
                                 "{\"version\":3,\"sources\":[\"a\"],\"mappings\":\"AAeA;AACA\"}");
    g_autoptr(Program) run = loopscope("run", path);
    assert_true(g_str_has_prefix(run->err, "made.ts:2: Uncaught"));
}

static void await_in_commonjs_says_what_to_do(G_GNUC_UNUSED void **state) {
    g_autoptr(Program) run = loopscope("run", scratch_write("waits.cts", "await 1;"));
    assert_contains(run->err, "name it .mts");
}

static void unsaved_text_is_named_by_what_it_parses_as(G_GNUC_UNUSED void **state) {
    static const char *const rows[][2] = {
        {"// let a: number\nthrow Error(1 < 2);", "stdin.js:2: Uncaught Error: true"},
        {"let a: number;\nthrow Error(1);", "stdin.ts:2: Uncaught Error: 1"},
        {FACTORY "throw Error(<b>a</b>);", "stdin.jsx:2: Uncaught Error: b a"},
        {FACTORY "throw Error(<b>a</b> as string);", "stdin.tsx:2: Uncaught Error: b a"},
        {"let a: number;\nlet b = (;", "stdin.ts:2: Uncaught SyntaxError"},
        {"let a;\nlet b = (;", "stdin.js:2: Uncaught SyntaxError"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows) * 2; i++) {
        g_autoptr(Program) run =
            program_run(.args = ARGS("run", "-", "--host", hosts[i % 2]), .input = rows[i / 2][0]);
        assert_contains(run->err, rows[i / 2][1]);
    }
}

static void without_esbuild_it_says_what_to_install(G_GNUC_UNUSED void **state) {
    scratch_write("typed.ts", TYPED);
    scratch_write("untyped.mjs", "import './typed.ts';");
    const char *const targets[] = {"typed.ts", "untyped.mjs", "-"};
    for (size_t i = 0; i < G_N_ELEMENTS(targets); i++) {
        g_autoptr(Program) run = program_run(.args = ARGS("run", targets[i]), .input = TYPED,
                                             .environment = ARGS("PATH=/nowhere"));
        assert_status(run, i == 0 ? 2 : 1);
        assert_contains(run->err, "sudo apt install esbuild");
    }
}

static Program *run_with_esbuild(const char *script, const char *target, const char *clock) {
    chmod(scratch_write("bin/esbuild", script), 0755);
    g_autofree char *path = g_strconcat("PATH=", scratch_path("bin"), ":", g_getenv("PATH"), NULL);
    return program_run(.args = ARGS("run", target, "--clock", clock), .environment = ARGS(path));
}

static void the_page_is_not_charged_for_a_slow_esbuild(G_GNUC_UNUSED void **state) {
    scratch_write("late.ts", "console.log(performance.now() < 3000);");
    scratch_write("timed.html", "<script type=module>import('./late');</script>");
    const char *const clocks[] = {"virtual", "real"};
    for (size_t i = 0; i < G_N_ELEMENTS(clocks); i++) {
        g_autoptr(Program) run =
            run_with_esbuild("#!/bin/sh\nsleep 3; cat", "timed.html", clocks[i]);
        assert_string_equal(run->out, "true\n");
    }
}

static void a_failing_esbuild_is_quoted(G_GNUC_UNUSED void **state) {
    g_autoptr(Program) run = run_with_esbuild("#!/bin/sh\necho out of sorts >&2; exit 2",
                                              scratch_write("fine.ts", TYPED), "virtual");
    assert_status(run, 1);
    assert_contains(run->err, "fine.ts:1: Uncaught Error: esbuild failed: out of sorts");
}

static void assert_coloured(const char *name, const char *text, const char *expected) {
    Listing *listing = listing_new(name, text);
    g_autoptr(GString) words = g_string_new(NULL);
    for (guint i = 0; i < listing->tokens->len; i++) {
        Token token = g_array_index(listing->tokens, Token, i);
        g_string_append_printf(words, "%.*s|", (int)(token.end - token.start), text + token.start);
    }
    listing_free(listing);
    assert_string_equal(words->str, expected);
}

static void types_and_tags_are_coloured(G_GNUC_UNUSED void **state) {
    const char typed[] = "type A = string; f(type, {number: a < b})";
    assert_coloured("a.ts", typed, "type|string|");
    assert_coloured("a.js", typed, "");
    assert_coloured("a.tsx", "f<T>(<p>it's <A.B c='d' /></p>, a / b)", "<p>|<A.B|'d'|/>|</p>|");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_extension_runs_in_both_hosts),
        cmocka_unit_test(a_file_is_a_module_only_if_it_says_so),
        cmocka_unit_test(imports_are_found_as_typescript_finds_them),
        cmocka_unit_test(tsconfig_is_followed),
        cmocka_unit_test(script_elements_and_workers_are_translated),
        cmocka_unit_test(jsx_uses_reacts_runtime_where_it_is_installed),
        cmocka_unit_test(a_mistake_names_its_file_and_line),
        cmocka_unit_test(a_map_that_the_text_names_moves_no_line),
        cmocka_unit_test(await_in_commonjs_says_what_to_do),
        cmocka_unit_test(unsaved_text_is_named_by_what_it_parses_as),
        cmocka_unit_test(without_esbuild_it_says_what_to_install),
        cmocka_unit_test(the_page_is_not_charged_for_a_slow_esbuild),
        cmocka_unit_test(a_failing_esbuild_is_quoted),
        cmocka_unit_test(types_and_tags_are_coloured),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
