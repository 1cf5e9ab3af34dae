/* Promises and paused calls in `explain --json`, and what the sentences say of them. */
#include "app/tests/explained.h"
#include "app/tests/queue_rules.h"

#include <string.h>

#define SLEEP "const sleep = (ms, value) => new Promise((done) => setTimeout(done, ms, value));\n"

static json_t *explain_truly(const char *name, const char *script, int status) {
    json_t *steps = explain(name, script, status);
    assert_promises_are_true(steps);
    return steps;
}

/* "p pending > a b, q fulfilled 2" */
static void assert_promises(const json_t *step, const char *expected) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = 0; i < json_array_size(json_at(step, "promises")); i++) {
        const json_t *promise = json_array_get(json_at(step, "promises"), i);
        g_string_append_printf(text, "%s%s %s", i ? ", " : "", text_at(promise, "name"),
                               text_at(promise, "state"));
        if (json_object_get(promise, "value"))
            g_string_append_printf(text, " %s", text_at(promise, "value"));
        if (json_object_get(promise, "total"))
            g_string_append_printf(text, " %g/%g", number_at(promise, "done"),
                                   number_at(promise, "total"));
        if (json_object_get(promise, "follows"))
            g_string_append_printf(text, " follows %g", number_at(promise, "follows"));
        g_string_append(text, json_object_get(promise, "unhandled") ? " unhandled" : "");
        for (size_t k = 0; k < json_array_size(json_at(promise, "waiters")); k++)
            g_string_append_printf(
                text, "%s %s", k ? "" : " >",
                text_at(json_array_get(json_at(promise, "waiters"), k), "label"));
    }
    assert_string_equal(text->str, expected);
}

static void a_value_passes_down_a_chain_and_an_error_skips_a_link(G_GNUC_UNUSED void **state) {
    g_autoptr(json_t) steps =
        explain_truly("chain.js",
                      "const p = new Promise((resolve) => setTimeout(resolve, 5, 2));\n"
                      "p.then((n) => n * 10)\n"
                      "  .then(function fail(n) { throw new Error('bad ' + n); })\n"
                      "  .then(function never() {})\n"
                      "  .catch(function mend() { return 'fine'; });\n"
                      "console.log('built');\n",
                      0);
    assert_promises(find_step(steps, "log", "built"),
                    "p pending > (n) => n * 10, .then pending > fail, .then pending > never, .then "
                    "pending > mend, .catch pending");
    const json_t *passes = assert_told(
        steps, "(n) => n * 10 returns 20, which fulfils the promise from .then at line 2.");
    assert_string_equal(text_at(passes, "microtasks.0.value"), "20");
    const json_t *skips = assert_told(
        steps, "The then callback never is skipped, because the promise before it was rejected.");
    assert_string_equal(text_at(skips, "microtasks.0.word"), "catch");
    assert_told(steps, "catch calls mend with Error: bad 20.");
    assert_promises(find_step(steps, "type", "end"),
                    "p fulfilled 2, .then fulfilled 20, .then rejected Error: bad 20, .then "
                    "rejected Error: bad 20, .catch fulfilled 'fine'");
}

static void paused_functions_wait_for_promises_named_after_their_calls(G_GNUC_UNUSED void **state) {
    const char *const names[] = {"load.js", "load.cjs"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autoptr(json_t) steps = explain_truly(
            names[i],
            SLEEP "async function load(id) { await sleep(id * 100); return id; }\n"
                  "async function main() { const all = await Promise.all([load(1), load(2)]); }\n"
                  "main();\n"
                  "console.log('started');\n",
            0);
        const json_t *started = find_step(steps, "log", "started");
        assert_promises(started, "main() pending, load(1) pending > Promise.all, sleep(100) "
                                 "pending > load(1), load(2) pending > Promise.all, sleep(200) "
                                 "pending > load(2), Promise.all pending 0/2 > main()");
        assert_string_equal(text_at(started, "paused.1.variables.id"), "2");
        assert_string_equal(text_at(started, "paused.2.name"), "main");
        assert_int_equal(number_at(started, "paused.2.promise"), 6);
        assert_told(steps, "Promise.all is pending, and waits for load(1) and load(2).");
        assert_told(steps, "Promise.all has heard from 1 of 2, and still waits for load(2).");
        assert_told(steps, "main() resumes at its await on line 3, with [ 1, 2 ].");
    }
}

static void each_of_the_family_says_what_has_decided_it(G_GNUC_UNUSED void **state) {
    g_autoptr(json_t) steps = explain_truly(
        "family.js",
        SLEEP "const slow = sleep(20, 's'), fast = sleep(10, 'f'), bad = Promise.reject(0);\n"
              "Promise.race([slow, fast]);\n"
              "Promise.any([bad, slow]);\n"
              "Promise.allSettled([bad, 1, fast]);\n"
              "Promise.all([slow, bad]).catch(() => {});\n",
        0);
    assert_told(steps, "Promise.race needs no more than this result, so it is fulfilled with 'f'.");
    assert_told(steps, "Promise.race has already settled, so this later result changes nothing.");
    assert_told(steps, "Promise.any has heard from 1 of 2, and still waits for slow.");
    assert_told(steps, "Promise.allSettled has heard from 2 of 3, and still waits for fast.");
    assert_told(steps, "One rejection is enough for Promise.all, so it is rejected with 0.");
}

static void inputs_are_counted_whatever_they_are_and_wherever_from(G_GNUC_UNUSED void **state) {
    g_autoptr(json_t) steps = explain_truly(
        "inputs.js",
        "const mixed = Promise.all([{ then(give) { give(1); } }, 2]);\n"
        "const drawn = Promise.all((function* () { yield 1; yield 2; yield 3; })());\n",
        0);
    assert_promises(find_step(steps, "type", "end"),
                    "mixed fulfilled [ 1, 2 ] 2/2, drawn fulfilled [ 1, 2, 3 ] 3/3");
}

static void a_waiter_does_not_give_away_how_its_promise_settles(G_GNUC_UNUSED void **state) {
    g_autoptr(json_t) steps = explain_truly(
        "either.js",
        "new Promise((_, no) => setTimeout(no)).then(function good() {}, function bad() {});\n", 0);
    assert_told(steps, "the then callback good has to wait for it.");
    assert_told(steps, "then calls bad with undefined.");
}

static void returning_a_promise_costs_two_turns(G_GNUC_UNUSED void **state) {
    g_autoptr(json_t) steps =
        explain_truly("returns.js",
                      "const inner = Promise.resolve(4);\n"
                      "const outer = inner.then(function hand() { return inner; });\n",
                      0);
    const json_t *returns = assert_told(steps, "hand() returns a promise, so the promise outer has "
                                               "to follow that one. That costs two more turns");
    assert_promises(returns, "inner fulfilled 4, outer pending follows 1");
    assert_int_equal(number_at(assert_told(steps, "the first of two extra turns"), "step"),
                     number_at(returns, "step") + 1);
    assert_int_equal(number_at(assert_told(steps, "the second extra turn"), "step"),
                     number_at(returns, "promises.1.settled_at"));
}

static void a_rejection_is_marked_until_it_has_a_handler(G_GNUC_UNUSED void **state) {
    g_autoptr(json_t) steps =
        explain_truly("late.js",
                      "const p = new Promise((yes, no) => { no('first'); yes('second'); });\n"
                      "console.log('before');\n"
                      "p.catch(console.log);\n",
                      0);
    assert_promises(find_step(steps, "log", "before"), "p rejected 'first' unhandled");
    assert_promises(find_step(steps, "log", "first"),
                    "p rejected 'first', .catch fulfilled undefined");
    assert_told(steps,
                "The promise p is already rejected with 'first'. A promise settles only once");
}

static void only_the_programs_own_promises_are_listed(G_GNUC_UNUSED void **state) {
    g_autoptr(json_t) steps = explain_truly(
        "own.cjs",
        "(async function main() {\n"
        "  await Math.max(1); await null;\n"
        "  await require('timers/promises').setTimeout(1).finally(function last() {});\n"
        "})();\n",
        0);
    assert_promises(find_step(steps, "type", "end"),
                    "main() fulfilled undefined, .setTimeout(…) fulfilled undefined, .finally "
                    "fulfilled undefined");
}

static void every_waiter_of_a_promise_that_never_settles_is_listed(G_GNUC_UNUSED void **state) {
    g_autoptr(json_t) steps = explain_truly("gate.js",
                                            "const gate = new Promise(() => {});\n"
                                            "async function wait(n) { await gate; }\n"
                                            "for (let i = 0; i < 70; i++) wait(i);\n",
                                            0);
    const json_t *end = assert_told(steps, "wait(0) is still paused at line 2.");
    assert_int_equal(number_at(end, "paused_more"), 64);
    assert_int_equal(number_at(end, "paused.5.promise"), 1);
    assert_int_equal(number_at(end, "promises_more"), 65);
}

static void untraced_code_is_caught_up_with(G_GNUC_UNUSED void **state) {
    g_autoptr(json_t) steps =
        explain("untraced.js",
                "const { promise, resolve } = Promise.withResolvers();\n"
                "async function wait(word) { await promise; console.log(word); }\n"
                "wait('woken');\n"
                "for (let i = 0; i < 1e5; i++);\n"
                "resolve(1);\n",
                0);
    const json_t *woken = find_step(steps, "log", "woken");
    assert_promises(woken, "promise fulfilled 1, wait('woken') pending");
    assert_string_equal(text_at(woken, "stack.0.label"), "wait('woken')");
    assert_int_equal(json_array_size(json_at(woken, "paused")), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_value_passes_down_a_chain_and_an_error_skips_a_link),
        cmocka_unit_test(paused_functions_wait_for_promises_named_after_their_calls),
        cmocka_unit_test(each_of_the_family_says_what_has_decided_it),
        cmocka_unit_test(inputs_are_counted_whatever_they_are_and_wherever_from),
        cmocka_unit_test(a_waiter_does_not_give_away_how_its_promise_settles),
        cmocka_unit_test(returning_a_promise_costs_two_turns),
        cmocka_unit_test(a_rejection_is_marked_until_it_has_a_handler),
        cmocka_unit_test(only_the_programs_own_promises_are_listed),
        cmocka_unit_test(every_waiter_of_a_promise_that_never_settles_is_listed),
        cmocka_unit_test(untraced_code_is_caught_up_with),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
