/* Bare imports and require: Node's algorithm, held to Node itself, and a bundler's in a page. */
#include "app/tests/program.h"

#include <unistd.h>

#define FRAMEWORKS SOURCE_DIR "/app/tests/frameworks"

/* Each of these exports its own name. */
static void write_modules(const char *names) {
    g_auto(GStrv) list = g_strsplit(names, " ", -1);
    for (char **name = list; *name; name++) {
        g_autofree char *path = g_strconcat("node_modules/", *name, NULL);
        g_autofree char *text = g_strdup_printf(
            "%s '%s';",
            g_str_has_suffix(path, ".mjs") ? "export default" : "module.exports =", *name);
        scratch_write(path, text);
    }
}

static void write_manifest(const char *package, const char *quoted) {
    g_autofree char *path = g_strconcat("node_modules/", package, "/package.json", NULL);
    g_autofree char *json = g_strdelimit(g_strdup(quoted), "'", '"');
    scratch_write(path, json);
}

static int write_packages(G_GNUC_UNUSED void **state) {
    scratch_write("package.json",
                  "{\"name\": \"self\", \"exports\": {\"./me\": \"./me.cjs\"}, \"imports\": {"
                  "\"#own\": \"./me.cjs\", \"#dep/*\": \"plain/*.js\", \"#out\": \"../x.js\"}}");
    scratch_write("me.cjs", "module.exports = 'me';");
    write_modules("plain/index.js plain/sub.js plain/dir/index.js main/lib/start.js "
                  "dual/r.js dual/i.mjs dual/b.mjs dual/hidden.js dual/f/a.js dual/deep/a.js "
                  "@scope/one/index.js fields/node.js fields/module.mjs mapped/web.js "
                  "mapped/node.js .pnpm/leaf@1/node_modules/leaf/index.js");
    write_manifest("main", "{'main': 'lib/start'}");
    write_manifest("dual",
                   "{'exports': {"
                   "'.': {'browser': './b.mjs', 'import': './i.mjs', 'default': './r.js'},"
                   "'./f/*': './f/*.js', './f/deep/*': './deep/*.js', './f/no/*': null,"
                   "'./list': ['bad', {'other': './i.mjs'}, './r.js'], './gone': './gone.js',"
                   "'./up': './../plain/index.js', './bare': './r'}}");
    write_manifest("mixed", "{'exports': {'.': './a.js', 'node': './a.js'}}");
    write_manifest("broken", "{");
    write_manifest("fields", "{'main': 'node.js', 'module': 'module.mjs'}");
    write_manifest("mapped", "{'browser': {'./node.js': './web.js', 'fs': false}}");
    scratch_write("node_modules/mapped/index.js",
                  "module.exports = `${require('./node')} ${typeof require('fs').readFile}`;");
    scratch_write("node_modules/.pnpm/linked@1/node_modules/linked/index.js",
                  "module.exports = require('leaf');");
    return symlink(".pnpm/linked@1/node_modules/linked", scratch_path("node_modules/linked")) ||
           symlink("../../leaf@1/node_modules/leaf",
                   scratch_path("node_modules/.pnpm/linked@1/node_modules/leaf"));
}

static void specifiers_resolve_as_in_node(G_GNUC_UNUSED void **state) {
    /* The specifier, what require gives, and what import gives if that differs. */
    static const char *const rows[][3] = {
        {"plain", "plain/index.js"},
        {"plain/sub.js", "plain/sub.js"},
        {"plain/sub", "plain/sub.js", "ERR_MODULE_NOT_FOUND"},
        {"plain/dir", "plain/dir/index.js", "ERR_UNSUPPORTED_DIR_IMPORT"},
        {"main", "main/lib/start.js"},
        {"@scope/one", "@scope/one/index.js"},
        {"@scope", "MODULE_NOT_FOUND", "ERR_INVALID_MODULE_SPECIFIER"},
        {"absent", "MODULE_NOT_FOUND", "ERR_MODULE_NOT_FOUND"},
        {"node:absent", "ERR_UNKNOWN_BUILTIN_MODULE"},
        {"http://localhost/a.js", "MODULE_NOT_FOUND", "ERR_UNSUPPORTED_ESM_URL_SCHEME"},
        {"dual", "dual/r.js", "dual/i.mjs"},
        {"dual/f/a", "dual/f/a.js"},
        {"dual/f/deep/a", "dual/deep/a.js"},
        {"dual/f/no/a", "ERR_PACKAGE_PATH_NOT_EXPORTED"},
        {"dual/f/../r", "ERR_INVALID_MODULE_SPECIFIER"},
        {"dual/hidden.js", "ERR_PACKAGE_PATH_NOT_EXPORTED"},
        {"dual/list", "dual/r.js"},
        {"dual/gone", "MODULE_NOT_FOUND", "ERR_MODULE_NOT_FOUND"},
        {"dual/bare", "MODULE_NOT_FOUND", "ERR_MODULE_NOT_FOUND"},
        {"dual/up", "ERR_INVALID_PACKAGE_TARGET"},
        {"mixed", "ERR_INVALID_PACKAGE_CONFIG"},
        {"fields", "fields/node.js"},
        {"mapped", "mapped/node.js function"},
        {"linked", ".pnpm/leaf@1/node_modules/leaf/index.js"},
        {"leaf", "MODULE_NOT_FOUND", "ERR_MODULE_NOT_FOUND"},
        {"self/me", "me"},
        {"self", "ERR_PACKAGE_PATH_NOT_EXPORTED"},
        {"#own", "me"},
        {"#dep/sub", "plain/sub.js"},
        {"#out", "ERR_INVALID_PACKAGE_TARGET"},
        {"#none", "ERR_PACKAGE_IMPORT_NOT_DEFINED"},
    };
    g_autoptr(GString) script = g_string_new(
        "async function show(id) {\n"
        "  let required; try { required = require(id); } catch (e) { required = e.code; }\n"
        "  console.log(id, required, await import(id).then((m) => m.default, (e) => e.code));\n"
        "}\n(async () => {\n");
    g_autoptr(GString) expected = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_string_append_printf(script, "await show('%s');\n", rows[i][0]);
        g_string_append_printf(expected, "%s %s %s\n", rows[i][0], rows[i][1],
                               rows[i][rows[i][2] ? 2 : 1]);
    }
    const char *path = scratch_write("all.cjs", g_string_append(script, "})();")->str);
    g_autoptr(Program) node = program_run(.program = "node", .args = ARGS(path));
    assert_string_equal(node->out, expected->str);
    g_autoptr(Program) run = loopscope("run", path);
    assert_string_equal(run->out, expected->str);
}

static void assert_prints(const char *name, const char *text, const char *expected) {
    g_autoptr(Program) run = loopscope("run", scratch_write(name, text));
    assert_status(run, 0);
    assert_string_equal(run->out, expected);
}

static void a_damaged_manifest_is_named(G_GNUC_UNUSED void **state) {
    g_autoptr(Program) run = loopscope("run", scratch_write("damaged.cjs", "require('broken');"));
    assert_status(run, 1);
    assert_contains(run->err, "broken/package.json");
    assert_contains(run->err, "ERR_INVALID_PACKAGE_CONFIG");
}

static void a_page_gets_the_browsers_side_of_a_package(G_GNUC_UNUSED void **state) {
    assert_prints("page.mjs",
                  "for (const id of ['dual', 'fields', 'mapped', 'plain/sub', 'linked', '#own'])\n"
                  "  console.log((await import(id)).default);\n"
                  "await import('dual/hidden.js').catch((e) => console.log(e.name, e.code));",
                  "dual/b.mjs\nfields/module.mjs\nmapped/web.js undefined\nplain/sub.js\n"
                  ".pnpm/leaf@1/node_modules/leaf/index.js\nme\n"
                  "TypeError ERR_PACKAGE_PATH_NOT_EXPORTED\n");
}

static void an_import_map_comes_first(G_GNUC_UNUSED void **state) {
    scratch_write("instead.js", "export default 'mapped';");
    assert_prints("mapped.html",
                  "<script type=importmap>{\"imports\": {\"plain\": \"./instead.js\"}}</script>"
                  "<script type=module>import a from 'plain'; import b from 'main';"
                  "console.log(a, b);</script>",
                  "mapped main/lib/start.js\n");
}

static void a_page_imports_any_name_of_a_commonjs_package(G_GNUC_UNUSED void **state) {
    scratch_write("node_modules/built/index.js",
                  "console.log('built'); for (const name of 'ab') exports[name] = name;");
    scratch_write("node_modules/compiled/index.js",
                  "exports.__esModule = true; exports.default = process.env.NODE_ENV;"
                  "exports.other = require('dual').default;");
    scratch_write("node_modules/modern/index.js", "export const mode = process.env.NODE_ENV;");
    scratch_write("first.mjs", "console.log('first');");
    scratch_write("star.mjs", "import * as all from 'built'; console.log(Object.keys(all) + '');");
    assert_prints(
        "names.html",
        "<script type=module>import './first.mjs'; import all, {/* x */ a as c} from 'built';"
        "import mode, {other} from 'compiled'; import * as modern from 'modern';"
        "console.log(c, all.b, mode, other, modern.mode, typeof process);</script>"
        "<script type=module>import {b} from 'built'; console.log(b); "
        "import('./star.mjs');</script>",
        "first\nbuilt\na b development dual/b.mjs development undefined\nb\na,b,default\n");
}

static void packages_obey_the_root(G_GNUC_UNUSED void **state) {
    const char *const scripts[][2] = {
        {"inner/above.cjs", "console.log(require('plain'));"},
        {"inner/above.mjs", "import p from 'plain'; console.log(p);"}};
    g_autofree char *advice = g_strconcat("--root ", scratch_folder(), NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(scripts); i++) {
        g_autoptr(Program) run = loopscope("run", scratch_write(scripts[i][0], scripts[i][1]));
        assert_status(run, 1);
        assert_string_equal(run->out, "");
        assert_contains(run->err, advice);
    }
    scratch_write("jail/node_modules/escape/package.json", "{\"main\": \"../../../me.cjs\"}");
    assert_int_equal(symlink("../../node_modules/main", scratch_path("jail/node_modules/link")), 0);
    assert_prints("jail/main.cjs",
                  "for (const id of ['escape', 'link'])\n"
                  "  try { console.log(require(id)); } catch { console.log('refused'); }",
                  "refused\nrefused\n");
}

static void packages_from_npm_run_in_a_page(G_GNUC_UNUSED void **state) {
    g_autoptr(Program) run =
        program_run(.args = ARGS("run", "-"), .folder = FRAMEWORKS,
                    .input =
                        "<p id=a></p><p id=b></p><p id=c></p><script type=module>"
                        "import {createElement} from 'react'; import {flushSync} from 'react-dom';"
                        "import {createRoot} from 'react-dom/client'; import $ from 'jquery';"
                        "import {h, render} from 'preact'; import * as Vue from 'vue';"
                        "flushSync(() => createRoot(a).render(createElement('b', null, 'React')));"
                        "render(h('b', null, 'Preact'), b);"
                        "Vue.createApp({render: () => Vue.h('b', 'Vue')}).mount(c);"
                        "console.log($('b').text());</script>");
    assert_status(run, 0);
    assert_string_equal(run->out, "ReactPreactVue\n");
}

static void packages_from_npm_run_in_node(G_GNUC_UNUSED void **state) {
    const char text[] =
        "const {ref, computed} = require('@vue/reactivity'), a = ref(2);\n"
        "console.log(computed(() => a.value * 2).value, require('react').version);\n"
        "import('preact').then(({h}) => console.log(h('b').type));";
    g_autoptr(Program) node =
        program_run(.program = "node", .folder = FRAMEWORKS, .args = ARGS("-"), .input = text);
    g_autoptr(Program) run = program_run(.args = ARGS("run", "-", "--host", "node"),
                                         .folder = FRAMEWORKS, .input = text);
    assert_status(run, 0);
    assert_contains(node->out, "\nb\n");
    assert_string_equal(run->out, node->out);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(specifiers_resolve_as_in_node),
        cmocka_unit_test(a_damaged_manifest_is_named),
        cmocka_unit_test(a_page_gets_the_browsers_side_of_a_package),
        cmocka_unit_test(an_import_map_comes_first),
        cmocka_unit_test(a_page_imports_any_name_of_a_commonjs_package),
        cmocka_unit_test(packages_obey_the_root),
        cmocka_unit_test(packages_from_npm_run_in_a_page),
        cmocka_unit_test(packages_from_npm_run_in_node),
    };
    return cmocka_run_group_tests(tests, write_packages, NULL);
}
