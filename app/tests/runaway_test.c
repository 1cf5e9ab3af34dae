/* No script of cases/runaway outlasts --for or outgrows --max-memory. */
#include "app/tests/cases.h"

#include <string.h>

#define TIME_MS "300"
enum { MEMORY_MB = 200 };

/* These stop by themselves, given the time. */
static bool may_throw(const char *name) {
    return g_strv_contains(ARGS("huge-copy.js", "nested-object.js", "nested-source.js",
                                "recursion.js", "regexp-backtracking.js"),
                           name);
}

static void assert_stopped_at_memory_limit(const Program *run) {
    assert_status(run, 4);
    assert_contains(run->err, "memory limit of 200 MB (--max-memory)");
}

static void for_ends_it_in_either_host(void **state) {
    const char *name = *state;
    const char *const *setups[] = {ARGS("browser", "real"), ARGS("node", "virtual")};
    for (size_t i = 0; i < G_N_ELEMENTS(setups); i++) {
        g_autoptr(Program) run =
            program_run(.folder = CASES_DIR "/runaway",
                        .args = ARGS("run", name, "--for", TIME_MS, "--max-memory", "200", "--host",
                                     setups[i][0], "--clock", setups[i][1]));
        if (run->status == 4)
            assert_stopped_at_memory_limit(run);
        else if (run->status == 1 && may_throw(name))
            assert_contains(run->err, "Error: ");
        else
            assert_status(run, 0);
    }
}

/* How far a page gets past the limit depends on how soon the watchdog is given a core, so one
   run of three may show what a quiet machine would. */
static void growth_stops_within_a_tenth_of_the_limit(G_GNUC_UNUSED void **state) {
    const char *const *names = ARGS("growing-array.js", "growing-objects.js", "growing-string.js",
                                    "huge-fill.js", "huge-repeat.js", "huge-typed-array.js");
    const long most_kb = MEMORY_MB * 1024L * 11 / 10;
    for (; *names; names++) {
        long least_peak_kb = G_MAXLONG;
        for (int try = 0; try < 3 && least_peak_kb > most_kb; try++) {
            g_autoptr(Program) run = program_run(.folder = CASES_DIR "/runaway",
                                                 .args = ARGS("run", *names, "--max-memory=200"));
            assert_stopped_at_memory_limit(run);
            least_peak_kb = MIN(least_peak_kb, run->peak_kb);
        }
        assert_in_range(least_peak_kb, MEMORY_MB * 1024L * 9 / 10, most_kb);
    }
}

static void workers_and_endless_waits_are_held_too(G_GNUC_UNUSED void **state) {
    scratch_write("grows.js", "const all = []; for (;;) all.push(new Array(1e5).fill(0));");
    scratch_write("spins.js", "for (;;) {}");
    g_autoptr(Program) grows =
        loopscope("run", scratch_write("a.js", "new Worker('grows.js')"), "--max-memory", "200");
    assert_stopped_at_memory_limit(grows);
    g_autoptr(Program) spins =
        loopscope("run", scratch_write("b.js", "new Worker('spins.js')"), "--for", TIME_MS);
    assert_status(spins, 0);
    g_autoptr(Program) waits =
        loopscope("run", scratch_write("c.js", "setTimeout(() => {}, 2e9)"), "--for", TIME_MS);
    assert_status(waits, 0);
}

static void for_ends_accidents_with_the_hosts_own_apis(G_GNUC_UNUSED void **state) {
    const char *const accidents[][2] = {
        {"a.js", "for (;;) document.body.innerHTML += '<p>again</p>'"},
        {"a.js",
         "const write = () => (document.body.textContent = Math.random());"
         "new MutationObserver(write).observe(document.body, { childList: true }); write()"},
        {"a.js", "(function more() { setInterval(more) })()"},
        {"a.js", "while (prompt('Password?') !== 'secret');"},
        {"a.js", "for (;;) fetch('a.js')"},
        {"a.js", "document.body.textContent = 'w'.repeat(5e6)"},
        {"a.js", "new Worker('data:,for (;;) postMessage(1)').onmessage = () => {}"},
        {"a.cjs", "(function again() { process.nextTick(again) })()"},
        {"a.cjs", "process.on('exit', () => { for (;;); })"},
        {"a.cjs", "require('crypto').pbkdf2('', '', 2e9, 64, 'sha512', () => {})"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(accidents); i++) {
        const char *path = scratch_write(accidents[i][0], accidents[i][1]);
        for (const char *const *clock = ARGS("real", "virtual"); *clock; clock++) {
            g_autoptr(Program) run = loopscope("run", path, "--for", "100", "--clock", *clock);
            assert_status(run, 0);
        }
    }
}

static void recursion_through_events_is_reported_once(G_GNUC_UNUSED void **state) {
    scratch_write("events.js", "addEventListener('again', () => dispatchEvent(new Event('again')));"
                               "dispatchEvent(new Event('again'))");
    g_autoptr(Program) run = loopscope("run", "events.js");
    assert_status(run, 1);
    assert_true(g_str_has_prefix(run->err, "events.js:1: Uncaught RangeError: Maximum call stack"));
    assert_null(strstr(strchr(run->err, '\n'), "Uncaught"));
}

int main(void) {
    g_autoptr(GArray) tests = g_array_new(FALSE, FALSE, sizeof(struct CMUnitTest));
    for (const char *const *name = runaway_names(); *name; name++) {
        struct CMUnitTest test = {
            .name = *name, .test_func = for_ends_it_in_either_host, .initial_state = (void *)*name};
        g_array_append_val(tests, test);
    }
    const struct CMUnitTest others[] = {
        cmocka_unit_test(growth_stops_within_a_tenth_of_the_limit),
        cmocka_unit_test(workers_and_endless_waits_are_held_too),
        cmocka_unit_test(for_ends_accidents_with_the_hosts_own_apis),
        cmocka_unit_test(recursion_through_events_is_reported_once),
    };
    g_array_append_vals(tests, others, G_N_ELEMENTS(others));
    return _cmocka_run_group_tests("runaway", (void *)tests->data, tests->len, NULL, NULL) != 0;
}
