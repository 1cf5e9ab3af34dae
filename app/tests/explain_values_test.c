/* Calls, variables and the running expression, in `explain --json`. */
#include "app/tests/explained.h"

#include <string.h>

static const char *variable(const json_t *step, const char *call, const char *name) {
    return json_string_value(json_object_get(json_at(json_at(step, call), "variables"), name));
}

static const char *on_top(const json_t *step, const char *name) {
    return variable(step, "stack.0", name);
}

/* The code that a step marks, which must be on one line. */
static void assert_marks(const json_t *step, const char *script, const char *expected) {
    g_auto(GStrv) lines = g_strsplit(script, "\n", -1);
    assert_int_equal(number_at(step, "end_line"), number_at(step, "line"));
    g_autofree char *code = g_utf8_substring(lines[(size_t)number_at(step, "line") - 1],
                                             (long)number_at(step, "column") - 1,
                                             (long)number_at(step, "end_column") - 1);
    assert_string_equal(code, expected);
}

static void every_call_and_return_is_a_step(G_GNUC_UNUSED void **state) {
    g_autoptr(json_t) steps = explain("factorial.js",
                                      "function factorial(n) {\n"
                                      "  if (n <= 1) return 1;\n"
                                      "  return n * factorial(n - 1);\n"
                                      "}\n"
                                      "const f = factorial(8);\n",
                                      0);
    g_autoptr(GString) story = g_string_new(NULL);
    size_t depth = 0;
    for (size_t i = 0; i < json_array_size(steps); i++) {
        const json_t *step = json_array_get(steps, i);
        size_t now = json_array_size(json_at(step, "stack"));
        assert_true(now <= depth + 1 && now + 1 >= depth);
        if (now > depth && now > 1)
            g_string_append_printf(story, "%s ", on_top(step, "n"));
        if (json_object_get(step, "returned"))
            g_string_append_printf(story, "=%s ", text_at(step, "returned"));
        depth = now;
    }
    assert_string_equal(story->str, "8 7 6 5 4 3 2 1 =1 =2 =6 =24 =120 =720 =5040 =40320 ");
    const json_t *returns = assert_told(steps, "factorial(2) returns 2, and leaves the stack.");
    assert_string_equal(on_top(returns, "n"), "3");
    assert_string_equal(variable(returns, "stack.5", "n"), "8");
    assert_null(on_top(returns, "f"));
    const json_t *assigns = assert_told(steps, "f is now 40320.");
    assert_string_equal(text_at(assigns, "stack.0.changed.0"), "f");
}

static void a_callback_sees_the_variable_that_it_captured(G_GNUC_UNUSED void **state) {
    const char *const names[] = {"closures.js", "closures.cjs", "closures.mjs"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autoptr(json_t) steps =
            explain(names[i],
                    "for (var i = 0; i < 3; i++) setTimeout(() => console.log('var' + i));\n"
                    "for (let j = 0; j < 3; j++) setTimeout(() => console.log('let' + j));\n"
                    "const hidden = 'outer';\n"
                    "{ const hidden = 'inner'; console.log('block'); }\n",
                    0);
        assert_string_equal(on_top(find_step(steps, "log", "var3"), "i"), "3");
        assert_string_equal(on_top(find_step(steps, "log", "let0"), "j"), "0");
        assert_string_equal(on_top(find_step(steps, "log", "let2"), "j"), "2");
        const json_t *block = find_step(steps, "log", "block");
        assert_string_equal(on_top(block, "hidden"), "'inner'");
        assert_int_equal(json_object_size(json_at(block, "stack.0.variables")), 2);
    }
}

static void a_step_shows_an_object_as_it_was_then(G_GNUC_UNUSED void **state) {
    g_autoptr(json_t) steps = explain(
        "objects.js",
        "function add(to, item) { to.items.push(item); console.log('added' + item); }\n"
        "async function keep(cart) { await new Promise(() => {}); }\n"
        "function shop() { const cart = { items: [] }; keep(cart); add(cart, 1); add(cart, 2); }\n"
        "shop();\n",
        0);
    const json_t *first = find_step(steps, "log", "added1");
    assert_string_equal(variable(first, "stack.1", "cart"), "{ items: [ 1 ] }");
    assert_string_equal(variable(first, "paused.0", "cart"), "{ items: [ 1 ] }");
    assert_string_equal(variable(find_step(steps, "log", "added2"), "paused.0", "cart"),
                        "{ items: [ 1, 2 ] }");
    assert_told(steps, "to is now { items: [ 1, 2 ] }.");
}

static void values_are_written_as_inspect_writes_them(G_GNUC_UNUSED void **state) {
    g_autoptr(json_t) steps = explain(
        "inspect.cjs",
        "class Point { x = 1; }\n"
        "const loop = { name: 'it\\'s' }; loop.self = [loop];\n"
        "for (const make of [() => -0, () => 10n, () => 'a\\n\\0', () => Symbol('s'), () => null, "
        "() => [1, , , 4],\n"
        "  () => ({ a: { b: { c: { d: 1 } } }, 'x-y': [], [Symbol.iterator]: 1, get g() {}, set "
        "s(v) {} }), () => loop,\n"
        "  () => new Map([[{ k: 1 }, new Set('ab')]]), () => new Point(), () => Point, () => async "
        "function f() {},\n"
        "  () => Object.create(null), () => new Uint8Array(2), () => new Date(0), () => /a/gi, () "
        "=> new Number(1),\n"
        "  () => Object.assign([1], { extra: true }), () => Promise.resolve([7]), () => new "
        "Promise(() => {}),\n"
        "  () => new Proxy({ t: 1 }, {}), () => new WeakMap(), () => (function* () {})()]) {\n"
        "  const value = make();\n"
        "  console.log(require('util').inspect(value, { breakLength: Infinity, compact: 9 }));\n"
        "}\n",
        0);
    size_t compared = 0;
    for (size_t i = 0; i < json_array_size(steps); i++) {
        const json_t *step = json_array_get(steps, i);
        if (!json_object_get(step, "log"))
            continue;
        /* A value keeps the brackets around a symbol key, which Node 24 has dropped. */
        g_autoptr(GString) printed = g_string_new(text_at(step, "log"));
        g_string_replace(printed, "Symbol(Symbol.iterator)", "[Symbol(Symbol.iterator)]", 1);
        assert_string_equal(on_top(step, "value"), printed->str);
        compared++;
    }
    assert_int_equal(compared, 23);
}

static void looking_runs_none_of_the_programs_code(G_GNUC_UNUSED void **state) {
    g_autoptr(json_t) steps = explain(
        "traps.js",
        "let ran = 0; const spy = () => { ran++; };\n"
        "const handler = Object.fromEntries(Object.getOwnPropertyNames(Reflect).map((name) => "
        "[name, spy]));\n"
        "const proxy = new Proxy({ a: 1 }, handler), callable = new Proxy(function f() {}, "
        "handler);\n"
        "const heir = Object.create(proxy);\n"
        "const sly = { get a() { spy(); }, toString: spy, valueOf: spy, get [Symbol.toStringTag]() "
        "{ spy(); },\n"
        "  [Symbol.for('nodejs.util.inspect.custom')]: spy, get constructor() { spy(); } };\n"
        "const error = Object.defineProperty(new Error(), 'message', { get: spy });\n"
        "class Named { static get name() { spy(); } }\n"
        "const named = new Named(), map = new Map([[1, 2]]);\n"
        "Object.getPrototypeOf(map.entries()).next = Map.prototype.entries = spy;\n"
        "Object.defineProperty(globalThis, 'watched', { get: spy, set() {} }); watched = 1;\n"
        "function take(a, b, c, d) { return a; }\n"
        "take(proxy, sly, callable, heir);\n"
        "console.log('ran ' + ran);\n",
        0);
    const json_t *last = find_step(steps, "log", "ran 0");
    assert_non_null(last);
    assert_string_equal(on_top(last, "proxy"), "{ a: 1 }");
    assert_string_equal(on_top(last, "map"), "Map(1) { 1 => 2 }");
    assert_null(find_step(steps, "warning", ""));
}

static void huge_values_are_cut_and_only_changes_are_recorded(G_GNUC_UNUSED void **state) {
    g_autoptr(Program) run = loopscope(
        "explain",
        scratch_write(
            "huge.js",
            "const list = Array(1e6).fill(7), text = 'x'.repeat(1e6), sparse = Array(2 ** 30);\n"
            "const table = Object.assign({}, Array(1e4).fill(0));\n"
            "for (let i = 0; i < 40; i++) console.log(i);\n"),
        "--json", "--trace", "huge.json");
    g_autoptr(json_t) steps = json_lines(run->out);
    const json_t *last = find_step(steps, "log", "39");
    assert_string_equal(on_top(last, "i"), "39");
    assert_true(g_str_has_suffix(on_top(last, "list"), "7, ... 999900 more items ]"));
    assert_true(g_str_has_suffix(on_top(last, "text"), "x'... 999800 more characters"));
    assert_true(g_str_has_suffix(on_top(last, "table"), "0, ... more properties }"));
    assert_true(strlen(on_top(last, "sparse")) < 100);
    g_autoptr(json_t) trace = json_load_file(scratch_path("huge.json"), 0, NULL);
    const json_t *records = json_at(trace, "loopscope.records");
    size_t objects = 0;
    for (size_t i = 0; i < json_array_size(records); i++)
        objects += g_str_equal(text_at(json_array_get(records, i), "type"), "object");
    assert_int_equal(objects, 3);
}

static void the_running_expression_is_marked_in_characters(G_GNUC_UNUSED void **state) {
    static const char script[] = "const ok = '😀é'; console.log(ok); let n = 1 + 1;\n"
                                 "Promise.resolve(n).then(async (v) => { if (v > 1) await v; });\n";
    g_autofree char *page = g_strconcat("<p>😀</p> <script>", script, "</script>", NULL);
    const char *const files[][2] = {
        {"marks.js", script}, {"marks.cjs", script}, {"marks.html", page}};
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        const char *text = files[i][1];
        g_autoptr(json_t) steps = explain(files[i][0], text, 0);
        assert_marks(find_step(steps, "log", "😀"), text, "console.log(ok)");
        assert_marks(assert_told(steps, "n is now 2."), text, "let n = 1 + 1");
        assert_marks(assert_told(steps, "makes a promise"), text, "Promise.resolve(n)");
        assert_marks(assert_told(steps, "is already fulfilled with 2, so"), text,
                     ".then(async (v) => { if (v > 1) await v; })");
        assert_marks(assert_told(steps, "The condition v > 1 holds"), text, "v > 1");
        assert_marks(assert_told(steps, "pauses at line 2"), text, "await v");
    }
}

static void a_condition_is_quoted_whole(G_GNUC_UNUSED void **state) {
    g_autoptr(json_t) steps =
        explain("tests.js", "let i = 1;\nif (i--) i = 0;\nif ((i + 1) * (2 + i)) i = 5;\n", 0);
    assert_told(steps, "The condition i-- holds");
    assert_told(steps, "The condition (i + 1) * (2 + i) holds");
}

static void a_handler_in_an_attribute_starts_on_its_own_line(G_GNUC_UNUSED void **state) {
    static const char page[] = "<!doctype html>\n<p>\n<button id=b onclick='let z = "
                               "5'></button>\n<script>b.click()</script>";
    g_autoptr(json_t) steps = explain("attribute.html", page, 0);
    assert_int_equal(number_at(assert_told(steps, "sets off an event"), "line"), 3);
    assert_marks(assert_told(steps, "z is now 5."), page, "let z = 5");
}

static void a_line_that_is_cut_short_claims_nothing_of_its_end(G_GNUC_UNUSED void **state) {
    g_autoptr(json_t) steps =
        explain("listeners.html",
                "<body onpopstate=''><button id=b onclick=''></button><script>\n"
                "const press = () => b.click();\n"
                "press();\n"
                "b.click();\n"
                "location.hash = 'a'; location.href = '#a';\n"
                "</script>",
                0);
    assert_told(steps, "Line 2 calls b.click.");
    assert_told(steps, "Line 4 calls b.click.");
    assert_told(steps, "Line 5 assigns to location.href.");
}

static void
a_call_shows_its_arguments_though_a_parameter_has_a_default(G_GNUC_UNUSED void **state) {
    g_autoptr(json_t) steps =
        explain("defaults.js",
                "async function retry(task, times = 3) { await task; }\n"
                "function debounce(wait, early = false) { return () => wait; }\n"
                "retry('a', 2); debounce(50);\n",
                0);
    assert_told(steps, "calls retry('a', 2),");
    assert_told(steps, "calls debounce(50),");
}

static void nothing_is_told_that_the_program_does_not_have(G_GNUC_UNUSED void **state) {
    static const struct {
        const char *name, *script, *told, *untrue;
    } cases[] = {
        {"delete.js", "const o = { a: 1 }; delete o.b; delete o.a;", "o is now {}", "assigns"},
        {"items.mjs", "for await (const x of [2].map(Number));", "x is now 2", "catch callback"},
        {"exit.cjs", "process.on('exit', () => {});", "handles the exit event", "poll"},
        {"quit.cjs", "setTimeout(() => process.exit(0));", "calls process.exit.", "finally"},
        {"static.js", "Math.abs(1);\nclass A { static n = 0; }", "Line 2 calls (class fields)",
         "Line 1 calls (class"},
        {"image.js", "const i = new Image(); i.onerror = function broken() {}; i.src = 'no.png';",
         "the error event. That calls broken()", "broken event"},
        {"observer.js",
         "new MutationObserver(function seen() {}).observe(document.body, { childList: true });"
         "document.body.append('a');",
         "runs: the observer callback seen.", "which calls seen"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(json_t) steps = explain(cases[i].name, cases[i].script, 0);
        assert_told(steps, cases[i].told);
        assert_null(find_step(steps, "text", cases[i].untrue));
    }
}

static void a_second_resolve_is_told_once(G_GNUC_UNUSED void **state) {
    g_autoptr(json_t) steps = explain("twice.js",
                                      "new Promise((resolve, reject) => {\n"
                                      "  resolve(1);\n"
                                      "  resolve(2);\n"
                                      "  reject(Math.abs(3));\n"
                                      "  resolve();\n"
                                      "});\n",
                                      0);
    g_autoptr(GString) lines = g_string_new(NULL);
    for (size_t i = 0; i < json_array_size(steps); i++)
        if (strstr(text_at(json_array_get(steps, i), "text"), "settles only once"))
            g_string_append_printf(lines, "%.0f ", number_at(json_array_get(steps, i), "line"));
    assert_string_equal(lines->str, "3 4 5 ");
}

static void generators_pause_with_their_variables(G_GNUC_UNUSED void **state) {
    g_autoptr(json_t) steps = explain("generator.js",
                                      "function* count(to) {\n"
                                      "  for (let i = 1; i <= to; i++) yield i * 10;\n"
                                      "}\n"
                                      "for (const n of count(2)) console.log('got' + n);\n"
                                      "console.log('over');\n",
                                      0);
    const json_t *second = find_step(steps, "log", "got20");
    assert_string_equal(text_at(second, "paused.0.label"), "count(2)");
    assert_int_equal(number_at(second, "paused.0.line"), 2);
    assert_string_equal(variable(second, "paused.0", "i"), "2");
    assert_int_equal(json_array_size(json_at(find_step(steps, "log", "over"), "paused")), 0);
    assert_told(steps, "count(2) yields 10, and pauses at line 2.");
    assert_told(steps, "The loop takes the next item of count(2). n is now 20.");
}

static void
a_fold_ends_with_the_true_values_and_untraced_code_has_none(G_GNUC_UNUSED void **state) {
    g_autoptr(json_t) steps = explain("sums.js",
                                      "let sum = 0;\n"
                                      "for (let i = 1; i <= 100; i++) sum += i;\n"
                                      "console.log('folded');\n"
                                      "setTimeout(() => console.log('later'));\n"
                                      "for (let i = 0; i < 1e5; i++) sum++;\n"
                                      "console.log('untraced');\n",
                                      0);
    assert_string_equal(on_top(find_step(steps, "type", "loop"), "sum"), "5050");
    assert_null(
        json_object_get(json_at(find_step(steps, "log", "untraced"), "stack.0"), "variables"));
    assert_string_equal(on_top(find_step(steps, "log", "later"), "sum"), "105050");
}

static void an_error_is_followed_from_its_throw_to_its_catch(G_GNUC_UNUSED void **state) {
    g_autoptr(json_t) steps =
        explain("throws.js",
                "function inner() { throw new RangeError('far'); }\n"
                "function outer() { inner(); }\n"
                "try { outer(); } catch (problem) { console.log('caught'); }\n",
                0);
    assert_told(steps, "Line 1 throws RangeError: far.");
    assert_null(json_object_get(assert_told(steps, "inner() ends with an error"), "returned"));
    assert_null(find_step(steps, "text", "Line 2 throws"));
    assert_told(steps, "outer() ends with an error");
    assert_told(
        steps,
        "The catch block takes the error, so the program goes on. problem is now RangeError: far.");
}

static void errors_have_the_stack_of_an_untraced_run(G_GNUC_UNUSED void **state) {
    const char *path = scratch_write(
        "stack.js", "async function deep() { await 0; console.log(new Error('x').stack); }\n"
                    "(async function shallow() { await deep(); })();\n");
    g_autoptr(Program) run = loopscope("run", path);
    g_autoptr(Program) traced = loopscope("explain", path, "--json");
    g_autoptr(json_t) steps = json_lines(traced->out);
    g_autofree char *printed =
        g_strconcat(text_at(find_step(steps, "log", "deep"), "log"), "\n", NULL);
    assert_string_equal(printed, run->out);
}

static void each_closure_has_its_own_captured_variables(G_GNUC_UNUSED void **state) {
    g_autoptr(json_t) steps =
        explain("nested.js",
                "for (let j = 0; j < 2; j++) { const square = j * j; setTimeout(() => "
                "console.log('j' + j)); }\n"
                "const add = (a) => (b) => (c) => console.log('a' + a);\n"
                "add(1)(0)(0); add(2)(0)(0);\n"
                "({ n: 7, run() { setTimeout(() => console.log('n' + this.n)); } }).run();\n",
                0);
    assert_string_equal(on_top(find_step(steps, "log", "j1"), "j"), "1");
    assert_string_equal(on_top(find_step(steps, "log", "a2"), "a"), "2");
    assert_contains(on_top(find_step(steps, "log", "n7"), "this"), "n: 7");
}

static void untraced_code_leaves_no_stale_value(G_GNUC_UNUSED void **state) {
    g_autoptr(json_t) steps = explain(
        "stale.cjs",
        "let n = 0, unused = 7;\n"
        "async function wait(own) { await new Promise(() => {}); return n; } wait('kept');\n"
        "setTimeout(() => console.log('after'));\n"
        "for (let i = 0; i < 5000; i++) n++;\n",
        0);
    const json_t *after = find_step(steps, "log", "after");
    assert_string_equal(variable(after, "paused.0", "n"), "5000");
    assert_string_equal(variable(after, "paused.0", "own"), "'kept'");
    assert_null(on_top(after, "unused"));
    assert_true(json_is_true(json_at(after, "incomplete")));
}

static void the_last_assignment_of_a_scope_is_seen(G_GNUC_UNUSED void **state) {
    g_autoptr(json_t) steps = explain("last.js",
                                      "(async () => { let count = 3; await null; count = 4; })();\n"
                                      "(async () => { const data = await 'here'; })();\n"
                                      "{ let p = 1, q = 2; [p, q] = [q, p]; }\n"
                                      "let a = 1;\nlet silent;\n",
                                      0);
    assert_told(steps, "count is now 4.");
    assert_told(steps, "data is now 'here'.");
    assert_told(steps, "p is now 2. q is now 1.");
    assert_null(find_step(steps, "text", "silent"));
}

static void no_other_code_is_marked_or_blamed(G_GNUC_UNUSED void **state) {
    static const char script[] =
        "let i = 0; i++; eval('i = 5');\n"
        "(async function two(a, b) { await a + await b; })(1, 2);\n"
        "function leave() { try { return 1; } finally { console.log('tidy'); } } leave();\n"
        "try { try { throw 'x'; } finally {\n  console.log('clean'); } } catch {}\n";
    g_autoptr(json_t) steps = explain("marked.js", script, 0);
    assert_marks(assert_told(steps, "i is now 1."), script, "i++");
    assert_marks(assert_told(steps, "i is now 5."), script, "eval('i = 5')");
    assert_marks(assert_told(steps, "calls two(1, 2)"), script,
                 "(async function two(a, b) { await a + await b; })(1, 2)");
    assert_marks(assert_told(steps, "already has its value, 2"), script, "await a + await b");
    assert_told(steps, "Line 3 is about to return, but the finally block runs first.");
    assert_null(find_step(steps, "text", "Line 5 throws"));
}

static void a_slow_built_in_is_one_step(G_GNUC_UNUSED void **state) {
    g_autoptr(json_t) race =
        explain("race.js", "Promise.race(Array(2e4).fill(new Promise(() => {})));\n", 0);
    assert_told(race, "watches 20,000 results");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_call_and_return_is_a_step),
        cmocka_unit_test(a_callback_sees_the_variable_that_it_captured),
        cmocka_unit_test(a_step_shows_an_object_as_it_was_then),
        cmocka_unit_test(values_are_written_as_inspect_writes_them),
        cmocka_unit_test(looking_runs_none_of_the_programs_code),
        cmocka_unit_test(huge_values_are_cut_and_only_changes_are_recorded),
        cmocka_unit_test(the_running_expression_is_marked_in_characters),
        cmocka_unit_test(a_condition_is_quoted_whole),
        cmocka_unit_test(a_handler_in_an_attribute_starts_on_its_own_line),
        cmocka_unit_test(a_line_that_is_cut_short_claims_nothing_of_its_end),
        cmocka_unit_test(a_call_shows_its_arguments_though_a_parameter_has_a_default),
        cmocka_unit_test(nothing_is_told_that_the_program_does_not_have),
        cmocka_unit_test(a_second_resolve_is_told_once),
        cmocka_unit_test(generators_pause_with_their_variables),
        cmocka_unit_test(a_fold_ends_with_the_true_values_and_untraced_code_has_none),
        cmocka_unit_test(an_error_is_followed_from_its_throw_to_its_catch),
        cmocka_unit_test(each_closure_has_its_own_captured_variables),
        cmocka_unit_test(untraced_code_leaves_no_stale_value),
        cmocka_unit_test(the_last_assignment_of_a_scope_is_seen),
        cmocka_unit_test(no_other_code_is_marked_or_blamed),
        cmocka_unit_test(a_slow_built_in_is_one_step),
        cmocka_unit_test(errors_have_the_stack_of_an_untraced_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
