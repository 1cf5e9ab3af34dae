/* A profile that Chromium's DevTools has saved is a target like any other. No browser is needed. */
#include "app/tests/explained.h"
#include "app/tests/footage.h"

#include <string.h>
#include <unistd.h>

/* Of a page whose button works for 300 ms, and for 20 more in a microtask. Then a timer forces 20
   layouts. The page itself counted 19 missed frames. */
#define PROFILE (SOURCE_DIR "/app/tests/traces/devtools-156.json.gz")

static json_t *measure(const char *path) {
    g_autoptr(Program) run = loopscope("measure", path, "--json");
    assert_status(run, 0);
    return json_loads(run->out, 0, NULL);
}

static GString *unpacked(void) {
    g_autoptr(Program) gzip = program_run(.program = "gzip", .args = ARGS("-dc", PROFILE));
    assert_status(gzip, 0);
    return g_string_new(gzip->out);
}

static const char *changed(const char *from, const char *to) {
    g_autoptr(GString) text = unpacked();
    assert_true(g_string_replace(text, from, to, 0) > 0);
    return scratch_write("changed.json", text->str);
}

static void the_report_agrees_with_the_page(G_GNUC_UNUSED void **state) {
    g_autoptr(json_t) report = measure(PROFILE);
    assert_string_equal(text_at(report, "host"), "chromium");
    assert_between(number_at(report, "frames.dropped"), 18, 20);
    assert_string_equal(text_at(report, "hot_lines.0.source"), "shop.js:3");
    assert_string_equal(text_at(report, "hot_lines.0.function"), "busy");
    assert_string_equal(text_at(report, "hot_lines.0.code"), "while (performance.now() < end);");
    assert_string_equal(text_at(report, "forced_layouts.0.source"), "shop.js:9");
    assert_string_equal(text_at(report, "forced_layouts.0.write_source"), "shop.js:8");
    assert_int_equal(number_at(report, "forced_layouts.0.count"), 20);
    assert_string_equal(text_at(report, "inputs.1.type"), "click");
    assert_between(number_at(report, "inputs.1.processing_ms"), 320, 360);
}

static void it_gives_the_same_unpacked_and_saved_as_a_trace(G_GNUC_UNUSED void **state) {
    g_autoptr(GString) text = unpacked();
    g_autoptr(Program) saving = loopscope("run", PROFILE, "--trace", "saved.json");
    assert_status(saving, 0);
    g_autoptr(json_t) expected = measure(PROFILE);
    json_object_del(expected, "target");
    const char *const paths[] = {scratch_write("plain.json", text->str), "saved.json"};
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++) {
        g_autoptr(json_t) report = measure(paths[i]);
        json_object_del(report, "target");
        assert_true(json_equal(report, expected));
    }
    g_autoptr(Program) steps = loopscope("explain", PROFILE, "--json");
    g_autoptr(Program) saved_steps = loopscope("explain", "saved.json", "--json");
    assert_string_equal(saved_steps->out, steps->out);
}

static void a_busier_tab_is_not_taken_for_the_inspected_one(G_GNUC_UNUSED void **state) {
    g_autoptr(GString) text = unpacked();
    g_string_replace(text, "\"traceEvents\":[",
                     "\"traceEvents\":["
                     "{\"name\":\"RunTask\",\"ph\":\"X\",\"pid\":7,\"tid\":7,\"ts\":769200000,"
                     "\"dur\":900000},"
                     "{\"name\":\"FunctionCall\",\"ph\":\"X\",\"pid\":7,\"tid\":7,\"ts\":769200001,"
                     "\"dur\":899000},",
                     1);
    g_autoptr(json_t) inspected = measure(scratch_write("two.json", text->str));
    assert_between(number_at(inspected, "longest_freeze_ms"), 320, 400);
    g_string_replace(text, "TracingStartedInBrowser", "Other", 0);
    g_autoptr(json_t) busiest = measure(scratch_write("two.json", text->str));
    assert_between(number_at(busiest, "longest_freeze_ms"), 899, 901);
}

static void the_profilers_own_start_is_no_long_task(G_GNUC_UNUSED void **state) {
    g_autoptr(json_t) report = measure(changed(
        "\"traceEvents\":[",
        "\"traceEvents\":[{\"name\":\"RunTask\",\"ph\":\"X\",\"pid\":27460,\"tid\":27460,"
        "\"ts\":769090000,\"dur\":500000},"
        "{\"name\":\"CpuProfiler::StartProfiling\",\"ph\":\"X\",\"pid\":27460,\"tid\":27460,"
        "\"ts\":769090001,\"dur\":499000},"));
    assert_int_equal(number_at(report, "totals.long_tasks"), 1);
}

/* A page that wants a frame, and whose one task of 500 ms starts with a click's listener of 10 ms.
 */
static const char *click_profile(const char *more_events) {
    g_autofree char *text = g_strdup_printf(
        "[{'name':'BeginFrame','ph':'I',@,'ts':1000000},"
        "{'name':'RunTask','ph':'X',@,'ts':1000100,'dur':1000},"
        "{'name':'BeginMainThreadFrame','ph':'I',@,'ts':1000200},"
        "{'name':'RequestAnimationFrame','ph':'I',@,'ts':1000300},"
        "{'name':'RunTask','ph':'X',@,'ts':1010000,'dur':500000},"
        "{'name':'EventDispatch','ph':'X',@,'ts':1010001,'dur':10000,'args':{'type':'click'}},"
        "{'name':'FunctionCall','ph':'X',@,'ts':1010002,'dur':9990,'args':{'data':"
        "{'functionName':'add','url':'http://a/a.js','lineNumber':4}}}%s]",
        more_events);
    g_autoptr(GString) json = g_string_new(g_strdelimit(text, "'", '"'));
    g_string_replace(json, "@", "\"pid\":7,\"tid\":7", 0);
    return scratch_write("click.json", json->str);
}

static void a_layout_after_the_listeners_is_no_lines_fault(G_GNUC_UNUSED void **state) {
    g_autoptr(json_t) report = measure(click_profile(
        ",{'name':'EventTiming','ph':'b',@,'ts':1008000,'args':{'data':{'type':'click',"
        "'timeStamp':8,'processingStart':10,'processingEnd':20}}},"
        "{'name':'Layout','ph':'X',@,'ts':1021000,'dur':488000}"));
    assert_string_equal(text_at(report, "drops.0.cause"), "render");
    assert_true(json_is_null(json_at(report, "drops.0.source")));
    assert_true(json_is_null(json_at(report, "long_tasks.0.source")));
    assert_between(number_at(report, "inputs.0.processing_ms"), 10, 12);
}

/* The only later frame is half a second away, as for a caret's blink. */
static const char *keyup_profile(const char *timing) {
    g_autofree char *events = g_strdup_printf(
        ",{'name':'RunTask','ph':'X',@,'ts':1600000,'dur':2000},"
        "{'name':'EventTiming','ph':'b',@,'ts':1599000,'args':{'data':{'type':'keyup',"
        "'timeStamp':599,'processingStart':600.5,'processingEnd':601,%s}}},"
        "{'name':'RunTask','ph':'X',@,'ts':2100000,'dur':1000},"
        "{'name':'BeginMainThreadFrame','ph':'I',@,'ts':2100100}",
        timing);
    return click_profile(events);
}

static void an_input_that_changed_nothing_waits_for_no_paint(G_GNUC_UNUSED void **state) {
    g_autoptr(Program) saving =
        loopscope("run", keyup_profile("'duration':2"), "--trace", "idle.json");
    assert_status(saving, 0);
    g_autoptr(json_t) idle = measure("idle.json");
    assert_string_equal(text_at(idle, "inputs.1.type"), "keyup");
    assert_int_equal(number_at(idle, "inputs.1.presentation_ms"), 0);
    g_autoptr(Program) later =
        loopscope("measure", "idle.json", "--from", "550", "--max-input", "9");
    assert_status(later, 0);
    g_autoptr(json_t) painted = measure(keyup_profile("'duration':510,'commitFinishTime':1101"));
    assert_between(number_at(painted, "inputs.1.presentation_ms"), 498, 500);
}

static void run_says_that_there_is_no_console(G_GNUC_UNUSED void **state) {
    g_autoptr(Program) run = loopscope("run", PROFILE);
    assert_status(run, 0);
    assert_string_equal(run->out, "");
    assert_contains(run->err, "a saved profile has no console");
}

static void a_packed_trace_is_not_taken_for_a_profile(G_GNUC_UNUSED void **state) {
    g_autoptr(Program) saving = loopscope("run", PROFILE, "--trace", "own.json");
    assert_status(saving, 0);
    g_autoptr(Program) gzip = program_run(.program = "gzip", .args = ARGS("own.json"));
    assert_status(gzip, 0);
    g_autoptr(Program) run = loopscope("measure", "own.json.gz");
    assert_status(run, 2);
    assert_contains(run->err, "own.json.gz: this is a loopscope trace packed with gzip");
}

static void a_click_that_was_never_painted_fails_the_gate(G_GNUC_UNUSED void **state) {
    g_autoptr(Program) run = loopscope("measure", click_profile(""), "--max-input", "200");
    assert_contains(run->err, "kept an input waiting for 500.0 ms");
    assert_contains(run->err, "does not tell how long the click event waited");
}

static void a_long_name_is_cut_between_characters(G_GNUC_UNUSED void **state) {
    g_autoptr(GString) events =
        g_string_new(",{'name':'FunctionCall','ph':'X',@,'ts':1600000,'dur':90000,'args':{'data':{"
                     "'url':'http://a/a.js','lineNumber':9,'functionName':'");
    for (int i = 0; i < 100; i++)
        g_string_append(events, "é");
    g_autoptr(json_t) report = measure(click_profile(g_string_append(events, "'}}}")->str));
    assert_contains(text_at(report, "long_tasks.1.name"), "ééé");
}

static void what_chromium_cannot_tell_is_not_empty(G_GNUC_UNUSED void **state) {
    g_autoptr(json_t) report = measure(PROFILE);
    assert_true(json_is_null(json_at(report, "never_painted")));
    assert_true(json_is_null(json_at(report, "totals.never_painted")));
    g_autoptr(Program) words = loopscope("measure", PROFILE);
    assert_contains(words->out, "Never painted   not available");
    g_autoptr(Program) explained = loopscope("explain", PROFILE, "--json");
    g_autoptr(json_t) steps = json_lines(explained->out);
    assert_true(json_array_size(steps) > 20);
    for (size_t i = 0; i < json_array_size(steps); i++) {
        assert_true(json_is_null(json_at(json_array_get(steps, i), "tasks")));
        assert_true(json_is_null(json_at(json_array_get(steps, i), "microtasks")));
        assert_null(strstr(text_at(json_array_get(steps, i), "text"), "queue"));
    }
}

static void a_line_is_blamed_without_its_text(G_GNUC_UNUSED void **state) {
    g_autoptr(json_t) report = measure(changed("\"ScriptCatchup\"", "\"StubScriptCatchup\""));
    assert_string_equal(text_at(report, "hot_lines.0.source"), "shop.js:3");
    assert_true(json_is_null(json_at(report, "hot_lines.0.code")));
}

/* As if `busy` came from eval: its line 3 is no line of the file that called it. */
static void code_with_no_file_is_blamed_near_its_caller(G_GNUC_UNUSED void **state) {
    g_autoptr(json_t) report =
        measure(changed("\"functionName\":\"busy\",\"lineNumber\":0,\"scriptId\":3,\"url\"",
                        "\"functionName\":\"busy\",\"lineNumber\":0,\"scriptId\":9,\"was\""));
    assert_string_equal(text_at(report, "hot_lines.0.source"), "shop.js:19");
    assert_true(json_is_true(json_at(report, "hot_lines.0.approximate")));
}

static void a_steps_stack_is_its_callback(G_GNUC_UNUSED void **state) {
    g_autoptr(Program) run = loopscope("explain", PROFILE, "--json");
    g_autoptr(json_t) steps = json_lines(run->out);
    const json_t *click = assert_told(steps, "onClick");
    assert_int_equal(json_array_size(json_at(click, "stack")), 1);
    assert_string_equal(text_at(click, "stack.0.name"), "onClick");
    assert_int_equal(number_at(click, "stack.0.line"), 19);
}

static void the_steps_are_whole_callbacks(G_GNUC_UNUSED void **state) {
    g_autoptr(Program) run = loopscope("explain", PROFILE);
    assert_status(run, 0);
    g_autofree char *first = g_strndup(run->out, strcspn(run->out, "\n"));
    assert_contains(first, "Chromium handles the mousedown event");
    const char *rest = run->out;
    const char *const parts[] = {"tick", "onClick", "later", "finish", "The profile ends here"};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        assert_contains(rest, parts[i]);
        rest = strstr(rest, parts[i]);
    }
}

static void a_picture_shows_the_screenshot(G_GNUC_UNUSED void **state) {
    g_autoptr(Footage) with = record("with.png", PROFILE, "--at", "1000");
    g_autoptr(Footage) without =
        record("without.png", changed("\"Screenshot\"", "\"Other\""), "--at", "1000");
    const uint32_t box = 0xEB4430; /* as the JPEG has it */
    assert_true(footage_count_color(with, 0, footage_whole(with), box, 8) >
                footage_count_color(without, 0, footage_whole(without), box, 8) + 1000);
}

static void assert_refused(const char *name, const char *bytes, size_t size, const char *reason) {
    scratch_write_bytes(name, bytes, size);
    g_autoptr(Program) run = loopscope("measure", name);
    assert_status(run, 2);
    assert_contains(run->err, name);
    assert_contains(run->err, reason);
}

static void a_damaged_profile_is_refused_by_name(G_GNUC_UNUSED void **state) {
    g_autofree char *packed = NULL;
    size_t size = 0;
    assert_true(g_file_get_contents(PROFILE, &packed, &size, NULL));
    assert_refused("cut.json.gz", packed, size / 2, "cut short");
    packed[size - 6] ^= 1; /* in the checksum */
    assert_refused("flipped.json.gz", packed, size, "damaged");
    g_autoptr(GString) text = unpacked();
    assert_refused("cut.json", text->str, text->len / 2, "cut short");
    g_string_replace(text, "\"name\":", "\"name\" ", 1);
    assert_refused("event.json", text->str, text->len, "event 1 is not valid JSON");
    const char *empty = "{\"traceEvents\": []}";
    assert_refused("empty.json", empty, strlen(empty), "nor a profile of a page");
}

static void a_profile_past_a_limit_is_refused_by_name(G_GNUC_UNUSED void **state) {
    const char *day = "[{\"name\":\"FunctionCall\",\"ph\":\"X\",\"pid\":7,\"tid\":7,\"ts\":1,"
                      "\"dur\":86400000000}]";
    assert_refused("day.json", day, strlen(day), "more than 60 minutes");
    g_autofree char *wide = g_strdup_printf("{\"traceEvents\":[{\"name\":\"%*s\"}]}", 17 << 20, "");
    assert_refused("wide.json", wide, strlen(wide), "an event of more than 16 MB");
    /* All but its start is a hole, which takes no room on the disk. */
    assert_int_equal(
        truncate(scratch_write("huge.json", "{\"metadata\":{},\"traceEvents\":["), 3L << 29), 0);
    g_autoptr(Program) run = loopscope("measure", "huge.json");
    assert_status(run, 2);
    assert_contains(run->err, "huge.json: the profile is larger than 1024 MB");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_report_agrees_with_the_page),
        cmocka_unit_test(it_gives_the_same_unpacked_and_saved_as_a_trace),
        cmocka_unit_test(a_busier_tab_is_not_taken_for_the_inspected_one),
        cmocka_unit_test(the_profilers_own_start_is_no_long_task),
        cmocka_unit_test(a_layout_after_the_listeners_is_no_lines_fault),
        cmocka_unit_test(an_input_that_changed_nothing_waits_for_no_paint),
        cmocka_unit_test(run_says_that_there_is_no_console),
        cmocka_unit_test(a_packed_trace_is_not_taken_for_a_profile),
        cmocka_unit_test(a_click_that_was_never_painted_fails_the_gate),
        cmocka_unit_test(a_long_name_is_cut_between_characters),
        cmocka_unit_test(what_chromium_cannot_tell_is_not_empty),
        cmocka_unit_test(a_line_is_blamed_without_its_text),
        cmocka_unit_test(code_with_no_file_is_blamed_near_its_caller),
        cmocka_unit_test(a_steps_stack_is_its_callback),
        cmocka_unit_test(the_steps_are_whole_callbacks),
        cmocka_unit_test(a_picture_shows_the_screenshot),
        cmocka_unit_test(a_damaged_profile_is_refused_by_name),
        cmocka_unit_test(a_profile_past_a_limit_is_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
