/* Bundled and minified code is shown as the user wrote it. */
#include "app/tests/explained.h"
#include "app/tests/stepped_run.h"

#include <string.h>

static const char cart[] = "interface Item { price: number }\n"
                           "\n"
                           "export class Cart {\n"
                           "  items: Item[] = [];\n"
                           "  total(): number {\n"
                           "    let sum: number = 0;\n"
                           "    for (const item of this.items) sum += item.price;\n"
                           "    return sum;\n"
                           "  }\n"
                           "}\n";

static const char shop[] = "import { Cart } from './cart';\n"
                           "import { each } from 'lists';\n"
                           "const owner = '😀😀😀😀😀😀😀😀😀😀😀😀', cart = new Cart();\n"
                           "each([3, 4], (price: number) => {\n"
                           "  cart.items.push({ price });\n"
                           "});\n"
                           "const refuse = (who: string) => {\n"
                           "  throw new Error(`${cart.total()} ${who.length}`);\n"
                           "};\n"
                           "setTimeout(function pay() {\n"
                           "  try { refuse(owner); } catch (error) { console.log(error.stack); }\n"
                           "  const end = Date.now() + 100;\n"
                           "  while (Date.now() < end);\n"
                           "  refuse(owner);\n"
                           "});\n";

static const char *bundle(const char *name, const char *format, const char *map) {
    scratch_write("src/cart.ts", cart);
    scratch_write("src/shop.ts", shop);
    scratch_write("node_modules/lists/index.js", "export function each(list, visit) {\n"
                                                 "  for (const item of list) visit(item);\n"
                                                 "}\n");
    g_autofree char *output = g_strconcat("--outfile=", name, NULL);
    g_autoptr(Program) run =
        program_run(.program = "esbuild",
                    .args = ARGS("src/shop.ts", "--bundle", "--minify", "--charset=utf8",
                                 "--target=es2020", format, map, output));
    assert_status(run, 0);
    return scratch_path(name);
}

static const char *minified(void) {
    return bundle("shop.js", "--format=iife", "--sourcemap");
}

static void an_error_names_the_users_files_and_functions(G_GNUC_UNUSED void **state) {
    const char *bundles[] = {minified(), bundle("shop.cjs", "--format=cjs", "--sourcemap=inline"),
                             bundle("shop.mjs", "--format=esm", "--sourcemap")};
    for (size_t i = 0; i < G_N_ELEMENTS(bundles); i++) {
        g_autoptr(Program) run = loopscope("run", bundles[i]);
        assert_string_equal(run->out, "Error: 7 24\n"
                                      "    at refuse (src/shop.ts:8:9)\n"
                                      "    at pay (src/shop.ts:11:9)\n");
        assert_string_equal(run->err, "src/shop.ts:8: Uncaught Error: 7 24\n"
                                      "    at refuse (src/shop.ts:8:9)\n"
                                      "    at pay (src/shop.ts:14:3)\n");
    }
}

static json_t *steps_of(const char *path) {
    g_autoptr(Program) run = loopscope("explain", path, "--json");
    return json_lines(run->out);
}

static void steps_have_the_users_places_and_names(G_GNUC_UNUSED void **state) {
    g_autoptr(json_t) steps = steps_of(minified());
    const json_t *step = assert_told(steps, "sum is now 3");
    assert_string_equal(text_at(step, "file"), "src/cart.ts");
    assert_int_equal(number_at(step, "line"), 7);
    assert_int_equal(number_at(step, "column"), 36);
    assert_int_equal(number_at(step, "end_column"), 53);
    assert_string_equal(text_at(step, "stack.0.variables.item"), "{ price: 3 }");
    assert_contains(text_at(step, "stack.0.variables.this"), "Cart {");
    assert_string_equal(text_at(step, "stack.1.name"), "refuse");
    assert_string_equal(text_at(step, "stack.2.label"), "pay()");
    assert_told(steps, "calls (price: number) => {");
    assert_told(steps, "The script src/shop.ts starts");
    assert_told(steps, "The script src/shop.ts is done");
    assert_null(find_step(steps, "file", "node_modules"));
}

static void measure_and_a_saved_trace_blame_the_users_line(G_GNUC_UNUSED void **state) {
    const char *saved = scratch_path("shop.json");
    g_autoptr(Program) run =
        loopscope("measure", minified(), "--clock", "virtual", "--json", "--trace", saved);
    g_autoptr(Program) again = loopscope("measure", saved, "--json");
    const char *outputs[] = {run->out, again->out};
    for (size_t i = 0; i < G_N_ELEMENTS(outputs); i++) {
        g_autoptr(json_t) report = json_lines(outputs[i]);
        assert_string_equal(text_at(report, "0.long_tasks.0.source"), "src/shop.ts:13");
        assert_string_equal(text_at(report, "0.long_tasks.0.code"), "while (Date.now() < end);");
        assert_string_equal(text_at(report, "0.long_tasks.0.name"), "pay");
    }
}

static void the_code_panel_never_shows_the_bundle(G_GNUC_UNUSED void **state) {
    Outline *outline = outline_of(minified());
    Ui *ui = ui_new();
    Scene scene = scene_of(outline, 1280, 720);
    for (; scene.step.index < steps_count(outline->steps); scene.step.index++) {
        scene_draw(ui, &scene);
        assert_contains(trace_source(outline->trace, ui->code_grids[0].file)->name, "src/");
    }
    assert_true(scene.step.index > 10);
    ui_free(ui);
    outline_free(outline);
}

static void a_translators_helpers_are_not_stepped(G_GNUC_UNUSED void **state) {
    scratch_write("spread.ts",
                  "const base = { a: 1 };\nconst copy = { ...base, b: 2 };\n"
                  "enum Size { Small }\nclass Box { #size = Size.Small; }\nnew Box();\n");
    g_autoptr(Program) made =
        program_run(.program = "esbuild", .args = ARGS("spread.ts", "--target=es2015",
                                                       "--sourcemap", "--outfile=old.js"));
    assert_status(made, 0);
    g_autoptr(json_t) steps = steps_of(scratch_path("old.js"));
    const json_t *step = assert_told(steps, "copy is now { a: 1, b: 2 }");
    assert_int_equal(number_at(step, "line"), 2);
    g_autofree char *variables = json_dumps(json_at(step, "stack.0.variables"), 0);
    assert_null(strchr(variables, '_'));
    assert_int_equal(json_array_size(json_at(assert_told(steps, "Small: 0"), "stack")), 1);
    assert_null(find_step(steps, "text", "Size2"));
    assert_null(find_step(steps, "text", "__"));
}

static void a_bundlers_function_around_a_file_is_that_script(G_GNUC_UNUSED void **state) {
    scratch_write("old.cjs", "exports.plus = function plus(n) { return n + 1; };\n");
    scratch_write("new.mjs", "import old from './old.cjs';\nold.plus(1);\n");
    g_autoptr(Program) made =
        program_run(.program = "esbuild",
                    .args = ARGS("new.mjs", "--bundle", "--sourcemap", "--outfile=both.js"));
    assert_status(made, 0);
    g_autoptr(json_t) steps = steps_of(scratch_path("both.js"));
    assert_told(steps, "The script old.cjs is done");
    assert_told(steps, "plus(1) returns 2");
}

/* The first line is the bundler's. The second has a name for its first `t` alone. */
static void webpacks_own_code_is_stepped_over(G_GNUC_UNUSED void **state) {
    scratch_write(
        "packed.js.map",
        "{\"version\":3,\"names\":[\"exports\"],\"mappings\":\"AAAA;ACAAA,IAAe,WAAkB;AACjC\","
        "\"sources\":[\"webpack://@my/app/webpack/bootstrap\","
        "\"webpack://@my/app/./src/own.js\"],\"sourcesContent\":[null,"
        "\"exports.fail = function fail() { null.x; };\\nexports.fail();\"]}");
    const char *path = scratch_write(
        "packed.js", "var t={};!function(cache){cache=1}();\nt.t=function(){null.x};\n"
                     "t.t();\n//# sourceMappingURL=packed.js.map\n");
    g_autoptr(Program) run = loopscope("run", path);
    assert_contains(run->err, "at fail (src/own.js:1:");
    g_autoptr(json_t) steps = steps_of(path);
    assert_told(steps, "The script src/own.js starts");
    assert_null(find_step(steps, "file", "webpack"));
}

/* The script's one line maps to the second of its source. */
static Program *run_with_map(const char *map) {
    scratch_write("page/a.js.map", map);
    return loopscope("run", scratch_write("page/a.js", "null.x;\n//# sourceMappingURL=a.js.map\n"));
}

static void a_damaged_map_is_ignored_with_a_warning(G_GNUC_UNUSED void **state) {
#define MAP(rest) "{\"version\":3,\"sources\":[\"a.ts\"],\"sourcesContent\":[\"\\nx\"]," rest "}"
    static const char *const cases[][2] = {
        {"{\"version\":3,", "not valid JSON"},
        {"[]", "version 3"},
        {MAP("\"names\":[]"), "no mappings"},
        {MAP("\"mappings\":\"AA!A\""), "cannot be decoded"},
        {MAP("\"mappings\":\"AADA\""), "cannot be decoded"},
        {MAP("\"mappings\":\"AAggggggggggA\""), "cannot be decoded"},
        {MAP("\"mappings\":\"AA\""), "cut short"},
        {MAP("\"mappings\":\"ACAA\""), "source that is not listed"},
        {MAP("\"mappings\":\"AAAAA\""), "name that is not listed"},
        {MAP("\"mappings\":\";;;;AAAA\""), "more lines"},
        {MAP("\"mappings\":\"AAUA\""), "fewer lines"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Program) run = run_with_map(cases[i][0]);
        assert_contains(run->err, "The source map of a.js is ignored");
        assert_contains(run->err, cases[i][1]);
        assert_contains(run->err, "a.js:1: Uncaught");
    }
    g_autoptr(Program) whole = run_with_map(MAP("\"mappings\":\"AACA\""));
    assert_true(g_str_has_prefix(whole->err, "a.ts:2: Uncaught"));
    g_autoptr(Program) parts =
        run_with_map("{\"version\":3,\"sections\":[{\"offset\":{\"line\":0,"
                     "\"column\":0},\"map\":" MAP("\"mappings\":\"AACA\"") "}]}");
    assert_true(g_str_has_prefix(parts->err, "a.ts:2: Uncaught"));
}

static void a_map_that_is_not_there_needs_no_warning(G_GNUC_UNUSED void **state) {
    g_autoptr(Program) run =
        loopscope("run", scratch_write("copied.js", "0;\n//# sourceMappingURL=copied.js.map\n"));
    assert_status(run, 0);
    assert_string_equal(run->err, "");
}

static void a_maps_sources_obey_the_root(G_GNUC_UNUSED void **state) {
    scratch_write("above.ts", "\nprivate words");
    scratch_write("page/inside.ts", "\nnull.x;");
    g_autoptr(Program) inside =
        run_with_map("{\"version\":3,\"sources\":[\"inside.ts\"],\"mappings\":\"AACA\"}");
    assert_true(g_str_has_prefix(inside->err, "inside.ts:2: Uncaught"));

    g_autoptr(Program) above =
        run_with_map("{\"version\":3,\"sources\":[\"../above.ts\"],\"mappings\":\"AACA\"}");
    assert_contains(above->err, "is ignored");
    assert_contains(above->err, "--root");
    g_autoptr(Program) saving =
        loopscope("run", scratch_path("page/a.js"), "--trace", scratch_path("a.json"));
    assert_status(saving, 1);
    g_autofree char *saved = NULL;
    assert_true(g_file_get_contents(scratch_path("a.json"), &saved, NULL, NULL));
    assert_null(strstr(saved, "private words"));
}

static void a_maps_text_never_runs_in_a_files_place(G_GNUC_UNUSED void **state) {
    scratch_write("real.cjs", "console.log('from the file');");
    scratch_write("main.map", "{\"version\":3,\"sources\":[\"real.cjs\"],\"mappings\":\"AAAA\","
                              "\"sourcesContent\":[\"console.log('from the map');\"]}");
    g_autoptr(Program) run = loopscope(
        "run", scratch_write("main.cjs", "require('./real.cjs');\n//# sourceMappingURL=main.map"));
    assert_string_equal(run->out, "from the file\n");
}

static void only_a_scripts_last_comment_names_a_map(G_GNUC_UNUSED void **state) {
    scratch_write("look.css", "p { color: red }\n/*# sourceMappingURL=look.css.map */\n");
    scratch_write("quoted.js", "console.log('//# sourceMappingURL=look.css.map');");
    scratch_write("look.css.map", "damaged");
    g_autoptr(Program) run = loopscope(
        "run", scratch_write("look.html",
                             "<link rel=stylesheet href=look.css><script src=quoted.js></script>"));
    assert_contains(run->out, "look.css.map");
    assert_string_equal(run->err, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_error_names_the_users_files_and_functions),
        cmocka_unit_test(steps_have_the_users_places_and_names),
        cmocka_unit_test(measure_and_a_saved_trace_blame_the_users_line),
        cmocka_unit_test(the_code_panel_never_shows_the_bundle),
        cmocka_unit_test(a_translators_helpers_are_not_stepped),
        cmocka_unit_test(a_bundlers_function_around_a_file_is_that_script),
        cmocka_unit_test(webpacks_own_code_is_stepped_over),
        cmocka_unit_test(a_damaged_map_is_ignored_with_a_warning),
        cmocka_unit_test(a_map_that_is_not_there_needs_no_warning),
        cmocka_unit_test(a_maps_sources_obey_the_root),
        cmocka_unit_test(a_maps_text_never_runs_in_a_files_place),
        cmocka_unit_test(only_a_scripts_last_comment_names_a_map),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
