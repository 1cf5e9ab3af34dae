/* What a running page puts in its trace, and what can be done to it from another thread. */
#include "engine/engine.h"
#include "engine/tests/testing.h"
#include "engine/trace/moment.h"
#include "engine/trace/report/report.h"

#include <stdatomic.h>

#define PATIENCE (30 * G_TIME_SPAN_SECOND)

typedef struct {
    EngineOptions options;
    GThread *thread;
    Engine *_Atomic engine;
    atomic_bool may_free;
    GMutex lock; /* of the trace */
    Trace *trace;
    Moment moment;
} Page;

static void append(void *context, const Record *record, const void *data) {
    Page *page = context;
    g_mutex_lock(&page->lock);
    trace_append(page->trace, record, data);
    g_mutex_unlock(&page->lock);
}

static void *run_page(void *context) {
    Page *page = context;
    page->engine = engine_new(&page->options);
    engine_run(page->engine);
    while (!page->may_free)
        g_usleep(1000);
    engine_free(page->engine);
    return NULL;
}

static void start(Page *page, const char *script) {
    page->options.text = script;
    page->thread = g_thread_new("page", run_page, page);
}

/* Plays the watchdog until the page is so. The page waits while the test looks at the moment. */
static const Moment *when(Page *page, bool (*is_so)(const Moment *)) {
    for (gint64 end = g_get_monotonic_time() + PATIENCE;;) {
        moment_at(&page->moment, page->trace, NEVER);
        if (is_so(&page->moment))
            return &page->moment;
        assert_true(g_get_monotonic_time() < end);
        g_mutex_unlock(&page->lock);
        g_usleep(ENGINE_PULSE_PERIOD / 1000);
        if (page->engine)
            engine_pulse(page->engine);
        g_mutex_lock(&page->lock);
    }
}

static bool it_has_ended(const Moment *moment) {
    return moment->end != NULL;
}

static bool it_has_printed(const Moment *moment) {
    return moment->console_count > 0;
}

static bool it_spins(const Moment *moment) {
    return moment->main.stack_count && g_str_equal(moment->main.stack[0].name, "spin");
}

static bool a_dialog_is_open(const Moment *moment) {
    return moment->dialog.open;
}

static const char *last_line(const Moment *moment) {
    assert_true(moment->console_count > 0);
    return moment->console[moment->console_count - 1].text;
}

static int set_up(void **state) {
    Page *page = g_new0(Page, 1);
    RunInfo run = {.clock = CLOCK_KIND_VIRTUAL, .hz = 60};
    page->trace = report_new_trace(&(TraceInfo){.run = run, .target = "page.js"});
    page->options = (EngineOptions){.run = run, .path = "/nowhere/page.js", .sink = {append, page}};
    g_mutex_lock(&page->lock);
    *state = page;
    return 0;
}

static int tear_down(void **state) {
    Page *page = *state;
    g_mutex_unlock(&page->lock);
    engine_stop(page->engine, END_STOPPED, NULL);
    page->may_free = true;
    g_thread_join(page->thread);
    trace_unref(page->trace);
    g_free(page);
    return 0;
}

static void a_flood_of_microtasks_is_folded_and_counted_exactly(void **state) {
    Page *page = *state;
    start(page, "let left = 200000; queueMicrotask(function next() {"
                "  if (--left) queueMicrotask(next); });");
    const Moment *moment = when(page, it_has_ended);
    assert_int_equal(moment->main.jobs_run[GROUP_MICROTASK], 200000);
    assert_int_equal(moment->queues[QUEUE_MICROTASKS].total, 0);
    assert_true(trace_count(page->trace) < 50000);
}

static void a_flood_of_lines_keeps_its_count_and_its_last_line(void **state) {
    start(*state, "for (let i = 1; i <= 150000; i++) console.log(i);");
    const Moment *moment = when(*state, it_has_ended);
    assert_int_equal(moment->console_total, 150000);
    assert_string_equal(last_line(moment), "150000");
}

static void a_frozen_page_shows_its_stack_its_text_and_what_waits(void **state) {
    start(*state, "setTimeout(function outer() {\n"
                  "  queueMicrotask(function waiting() {});\n"
                  "  document.body.textContent = 'Working';\n"
                  "  (function spin() { for (;;); })();\n"
                  "});");
    const Moment *moment = when(*state, it_spins);
    assert_int_equal(moment->main.stack_count, 2);
    assert_string_equal(moment->main.stack[1].name, "outer");
    assert_int_equal(moment->main.line.line, 4);
    assert_string_equal(moment->queues[QUEUE_MICROTASKS].jobs[0].name, "waiting");
    assert_int_equal(moment->queues[QUEUE_MICROTASKS].jobs[0].site.line, 2);
    assert_int_equal(moment->unpainted_count, 1);
    assert_string_equal(moment->unpainted[0].dom, "Working");
}

/* Kinds and names are read from SpiderMonkey's private layout, which a new version may change. */
static void each_kind_of_promise_job_is_recognised_and_named(void **state) {
    start(*state, "Promise.resolve().then(function fulfilled() {}, function unused() {});"
                  "Promise.reject().then(function unused() {}, function rejected() {});"
                  "(async function resumed() { await 0; })();"
                  "(async function* generator() { await 0; })().next();"
                  "new Promise((resolve) => resolve(Promise.resolve()));"
                  "(function spin() { for (;;); })();");
    const MomentQueue *queue = &when(*state, it_spins)->queues[QUEUE_MICROTASKS];
    const char *const names[] = {"fulfilled", "rejected", "resumed", "generator"};
    const JobKind kinds[] = {JOB_THEN, JOB_THEN, JOB_AWAIT, JOB_AWAIT, JOB_ADOPT};
    assert_int_equal(queue->count, G_N_ELEMENTS(kinds));
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++)
        assert_int_equal(queue->jobs[i].kind, kinds[i]);
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        assert_string_equal(queue->jobs[i].name, names[i]);
}

static void a_script_cannot_catch_a_stop(void **state) {
    Page *page = *state;
    start(page, "console.log('started');"
                "for (;;) try { for (;;); } catch { console.log('caught'); }"
                "         finally { console.log('finally'); }");
    when(page, it_has_printed);
    engine_stop(page->engine, END_STOPPED, NULL);
    const Moment *moment = when(page, it_has_ended);
    assert_int_equal(moment->end->reason, END_STOPPED);
    assert_string_equal(last_line(moment), "started");
}

static void a_prompt_holds_the_page_until_it_is_answered(void **state) {
    Page *page = *state;
    page->options.interactive = true;
    start(page, "setTimeout(() => console.log('timer')); console.log(prompt('Colour?', 'red'));");
    const Moment *moment = when(page, a_dialog_is_open);
    assert_string_equal(moment->dialog.message, "Colour?");
    assert_string_equal(moment->dialog.answer, "red");
    assert_int_equal(moment->console_count, 0);
    engine_answer_dialog(page->engine, "синій");
    assert_string_equal(when(page, it_has_printed)->console[0].text, "синій");
}

static const char gives_way_to_input[] =
    "const pending = () => navigator.scheduling.isInputPending();"
    "addEventListener('keydown', () => console.log(`afterwards ${pending()}`));"
    "onload = () => setTimeout(() => {"
    "  console.log(`at first ${pending()}`); while (!pending()); });";

static void assert_gave_way(Page *page) {
    const Moment *moment = when(page, it_has_ended);
    assert_string_equal(moment->console[0].text, "at first false");
    assert_string_equal(last_line(moment), "afterwards false");
}

static void a_busy_script_can_see_that_a_key_waits(void **state) {
    Page *page = *state;
    start(page, gives_way_to_input);
    when(page, it_has_printed);
    engine_send_input(page->engine, 0, 0, &(InputEvent){.type = INPUT_KEY_DOWN, .text = "a"});
    assert_gave_way(page);
}

static void a_busy_script_can_see_that_scripted_input_is_due(void **state) {
    static const ScriptedInput key = {500 * MILLISECOND, {.type = INPUT_KEY_DOWN, .text = "a"}};
    Page *page = *state;
    page->options.inputs = &key;
    page->options.input_count = 1;
    start(page, gives_way_to_input);
    assert_gave_way(page);
}

static void a_worker_has_a_lane_of_its_own(void **state) {
    start(*state, "new Worker('data:,postMessage(7)', {name: 'helper'}).onmessage ="
                  "  (event) => console.log(event.data);");
    const Moment *moment = when(*state, it_has_ended);
    assert_string_equal(last_line(moment), "7");
    assert_int_equal(moment->worker_count, 1);
    assert_string_equal(moment->workers[0].name, "helper");
    assert_int_equal(moment->workers[0].jobs_run[GROUP_TASK], 1);
}

static void an_error_from_an_api_names_the_users_line_alone(void **state) {
    start(*state, "function ask() {\n  queueMicrotask(7);\n}\nask();");
    const Moment *moment = when(*state, it_has_ended);
    assert_int_equal(moment->end->status, 1);
    assert_int_equal(moment->error.site.line, 2);
    assert_contains(moment->error.stack, "ask");
    assert_null(strstr(moment->error.stack, "requireCallback"));
}

/* The expected line is Chromium's. */
static void typing_and_enter_fire_their_events_in_order(void **state) {
    static const ScriptedInput keys[] = {
        {100 * MILLISECOND, {.type = INPUT_KEY_DOWN, .code = "KeyA", .text = "a"}},
        {101 * MILLISECOND, {.type = INPUT_TEXT, .text = "a"}},
        {200 * MILLISECOND, {.type = INPUT_KEY_DOWN, .text = "Enter"}},
    };
    Page *page = *state;
    page->options.inputs = keys;
    page->options.input_count = G_N_ELEMENTS(keys);
    start(page, "document.body.innerHTML = '<form><input id=field></form>'; field.focus();"
                "const seen = [];"
                "for (const type of ['keydown', 'keypress', 'beforeinput', 'input', 'change'])"
                "  addEventListener(type, (event) => seen.push(type + (event.which ?? '')));"
                "onsubmit = () => (console.log(...seen), false);");
    assert_string_equal(last_line(when(page, it_has_ended)),
                        "keydown65 keypress97 beforeinput0 input0 "
                        "keydown13 keypress13 beforeinput0 change");
}

static void a_new_viewport_is_told_in_the_order_of_the_render_step(void **state) {
    static const ScriptedInput narrow = {50 * MILLISECOND,
                                         {.type = INPUT_RESIZE, .x = 300, .y = 200}};
    Page *page = *state;
    page->options.inputs = &narrow;
    page->options.input_count = 1;
    start(page, "const seen = [];"
                "new ResizeObserver(([{ contentRect }]) => console.log(...seen, contentRect.width))"
                "  .observe(document.body);"
                "matchMedia('(min-width: 100px)').onchange = () => seen.push('unchanged');"
                "matchMedia('(max-width: 300px)').onchange = (event) => seen.push(event.matches);"
                "onresize = () => seen.push('resize', typeof requestAnimationFrame(() => "
                "seen.push('rAF')));");
    assert_string_equal(last_line(when(page, it_has_ended)), "resize number true rAF 284");
}

#define PAGE_TEST(claim) cmocka_unit_test_setup_teardown(claim, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        PAGE_TEST(a_flood_of_microtasks_is_folded_and_counted_exactly),
        PAGE_TEST(a_flood_of_lines_keeps_its_count_and_its_last_line),
        PAGE_TEST(a_frozen_page_shows_its_stack_its_text_and_what_waits),
        PAGE_TEST(each_kind_of_promise_job_is_recognised_and_named),
        PAGE_TEST(a_script_cannot_catch_a_stop),
        PAGE_TEST(a_prompt_holds_the_page_until_it_is_answered),
        PAGE_TEST(a_busy_script_can_see_that_a_key_waits),
        PAGE_TEST(a_busy_script_can_see_that_scripted_input_is_due),
        PAGE_TEST(typing_and_enter_fire_their_events_in_order),
        PAGE_TEST(a_new_viewport_is_told_in_the_order_of_the_render_step),
        PAGE_TEST(a_worker_has_a_lane_of_its_own),
        PAGE_TEST(an_error_from_an_api_names_the_users_line_alone),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    engine_shut_down();
    return failures;
}
