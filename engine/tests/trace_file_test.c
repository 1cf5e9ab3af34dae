#include "engine/base/json_fields.h"
#include "engine/explain/sentence.h"
#include "engine/record/display_list.h"
#include "engine/record/input.h"
#include "engine/tests/handwritten.h"
#include "engine/tests/testing.h"
#include "engine/trace/file/trace_file.h"
#include "engine/trace/report/report.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

static char *path;

static int make_file(void **state) {
    (void)state;
    return close(g_file_open_tmp("trace-XXXXXX.json", &path, NULL));
}

static int remove_file(void **state) {
    (void)state;
    int status = unlink(path);
    g_free(path);
    return status;
}

static Trace *reopen(const Trace *trace) {
    g_autoptr(GError) error = NULL;
    Trace *copy = trace_save(trace, path, &error) ? trace_load(path, "saved", NULL, &error) : NULL;
    assert_string_equal(error ? error->message : "", "");
    return copy;
}

static void commit_picture(Trace *trace, double ms, float x, const char *text) {
    g_autoptr(GByteArray) list = g_byte_array_new();
    display_list_begin(list,
                       &(DisplayHeader){.width = 800, .height = 600, .background = 0xFFFFFFFF});
    display_list_add(
        list,
        &(DisplayItem){.rect = {0.1F, 1 / 3.0F, 1e-7F, 3e20F}, .radius = 2, .hidden_eighths = 0x83},
        "");
    display_list_add(
        list, &(DisplayItem){.rect.x = x, .transform = TRANSFORM_IDENTITY, .color = 0x102030FF},
        "");
    DisplayItem line = {.type = DISPLAY_TEXT,
                        .font = {13.5F, 700, FONT_MONO, 1},
                        .right_to_left = 1,
                        .text_size = (uint32_t)strlen(text)};
    display_list_add(list, &line, text);
    trace_append(trace, &(Record){nanos_from_ms(ms), .type = RECORD_COMMIT, .size = list->len},
                 list->data);
}

static void write_one_of_each(Trace *trace) {
    InputEvent key = {INPUT_KEY_DOWN, 2,          MODIFIER_CTRL | MODIFIER_META, 1, 1.5F, 2, 3, 4,
                      "KeyA",         .text = "ä"};
    hand_write(trace, 1, (Record){.type = RECORD_LOADED}, NULL);
    hand_write(trace, 1,
               (Record){.id = 7, .count = 2, .scroll = {1.5F, 240}, .type = RECORD_SCROLL}, NULL);
    hand_write(trace, 1, (Record){.type = RECORD_LANE, .lane = 1}, "worker.js");
    hand_queue(trace, 1, 1, JOB_THEN, "", 2, HAND_NEVER);
    hand_write(
        trace, 2,
        (Record){.type = RECORD_READY, .id = 1, .kind = JOB_AWAIT, .place = {4, -5, 6, 7, 1}}, "f");
    hand_write(trace, 2, (Record){.type = RECORD_RANK, .id = 1, .place.rank = 2}, NULL);
    hand_write(trace, 2, (Record){.type = RECORD_CANCELLED, .id = JOB_ID_FROM_APP | 1}, NULL);
    hand_write(trace, 3,
               (Record){.type = RECORD_BEGIN,
                        .kind = JOB_INPUT,
                        .choice = CHOICE_INPUT,
                        .cpu_time = 5,
                        .runnable_since = 6},
               "keydown");
    trace_append(trace, &(Record){.type = RECORD_INPUT, .sent_at = 7, .size = sizeof key}, &key);
    hand_stack(trace, 4, (Record){.type = RECORD_SAMPLE, .sample = {5, 6}, .flags = SAMPLE_ROUGH},
               "inner:4 :9");
    hand_write(trace, 4, (Record){.type = RECORD_FORCED_LAYOUTS, .count = 2, .forced = {7, {1, 3}}},
               NULL);
    hand_stack(trace, 4, (Record){.type = RECORD_STEP, .kind = STEP_RETURN}, "outer:9");
    hand_write(trace, 5,
               (Record){.type = RECORD_FOLD, .kind = JOB_TICK, .count = 900, .waiting = 3}, "");
    hand_text(trace, 5, 3, "#a|سلام \"]}\\|");
    hand_write(trace, 5, (Record){.type = RECORD_WANT_FRAME}, NULL);
    hand_write(trace, 5, (Record){.type = RECORD_VSYNC}, NULL);
    hand_write(trace, 6,
               (Record){.type = RECORD_CONSOLE, .kind = CONSOLE_RAW, .flags = CONSOLE_TO_STDERR},
               "a\n\033");
    hand_write(trace, 6, (Record){.type = RECORD_PROBLEM, .kind = PROBLEM_NEEDS_NODE},
               "Error|at f");
    hand_write(trace, 6, (Record){.type = RECORD_DIALOG, .kind = DIALOG_PROMPT}, "Name?|Ada");
    hand_write(trace, 6, (Record){.type = RECORD_PHASE, .kind = NODE_PHASE_CHECK}, NULL);
    hand_write(trace, 6, (Record){.type = RECORD_WORK, .kind = WORK_STARTED, .id = 9}, "readFile");
    hand_write(trace, 6, (Record){.type = RECORD_SERVER, .id = 8, .port = 3000}, NULL);
    hand_write(trace, 6, (Record){.type = RECORD_REQUEST, .id = 10, .kind = REQUEST_ANSWERED},
               "ok");
    hand_write(trace, 6, (Record){.type = RECORD_SIGHT, .id = 7, .kind = SIGHT_REVEALED}, "#a|Hi");
    hand_write(trace, 6, (Record){.type = RECORD_RACE, .id = 1, .rival = 2}, "why");
    hand_write(trace, 6,
               (Record){.type = RECORD_CODE,
                        .id = 2,
                        .kind = CODE_CALL,
                        .statement = 1,
                        .extent = {1, 2, 3, 4}},
               "f|1 2");
    hand_write(trace, 6, (Record){.type = RECORD_MENTIONS, .id = 1}, "a|1:2");
    hand_write(trace, 6, (Record){.type = RECORD_CALL, .id = 1, .code = 2, .flags = CALL_LOST},
               "f(1)");
    hand_write(trace, 6, (Record){.type = RECORD_SCOPES, .id = 1}, "2|1");
    hand_write(
        trace, 6,
        (Record){
            .type = RECORD_VARIABLE, .id = 1, .scope = 2, .binding = 1, .flags = VALUE_CHANGED},
        "a|#1 [Array]");
    hand_write(trace, 6, (Record){.type = RECORD_OBJECT, .id = 1}, "[|]|0||'x'");
    hand_write(trace, 6, (Record){.type = RECORD_OUTCOME, .id = 1, .kind = OUTCOME_YIELDS}, "1");
    hand_write(trace, 6,
               (Record){.type = RECORD_PROMISE,
                        .id = 1,
                        .call = 1,
                        .promise = {2, 1, 3, PROMISE_REJECTED},
                        .flags = PROMISE_UNHANDLED},
               "p|new Promise|1");
    hand_write(trace, 6,
               (Record){.type = RECORD_CALLBACK,
                        .id = 3,
                        .kind = CALLBACK_CATCH,
                        .reaction = {1, 2, PROMISE_FULFILLED}},
               "f|1");
    hand_end(trace, 7, JOB_INPUT);
    commit_picture(trace, 8, 1, "один");
    commit_picture(trace, 9, 2, "один");
    commit_picture(trace, 9, 2, "два");
    hand_write(trace, 10, (Record){.type = RECORD_EXIT, .kind = END_LIMIT, .status = 4},
               "too much");
}

/* An initialiser may leave anything in a union beyond the member that it names, and in padding. */
static Record without_spare_bytes(Record record) {
    static const size_t sizes[RECORD_TYPE_COUNT] = {
        [RECORD_BEGIN] = sizeof(Nanos),
        [RECORD_FOLD] = sizeof(Nanos),
        [RECORD_SAMPLE] = sizeof(Nanos) + sizeof(uint32_t),
        [RECORD_FORCED_LAYOUTS] = sizeof(Nanos) + sizeof(Site),
        [RECORD_SCROLL] = 2 * sizeof(float),
        [RECORD_CODE] = sizeof(Extent),
        [RECORD_VARIABLE] = sizeof(uint64_t),
        [RECORD_PROMISE] = 3 * sizeof(uint32_t) + 1,
        [RECORD_CALLBACK] = 2 * sizeof(uint32_t) + 1};
    size_t used = sizes[record.type] ? sizes[record.type] : offsetof(Place, waits_in_order) + 1;
    memset((char *)&record.place + used, 0, sizeof(Place) - used);
    return record;
}

static void every_type_of_record_comes_back_bit_for_bit(void **state) {
    write_one_of_each(*state);
    g_autoptr(Trace) copy = reopen(*state);
    uint64_t types = 1ULL << RECORD_BITMAP; /* held apart: see bitmaps_test.c */
    assert_int_equal(trace_count(copy), trace_count(*state));
    for (size_t i = 0; i < trace_count(copy); i++) {
        const TraceEntry *entry = trace_entry(*state, i);
        Record written = without_spare_bytes(entry->record);
        assert_memory_equal(&trace_entry(copy, i)->record, &written, sizeof(Record));
        assert_memory_equal(trace_entry(copy, i)->data, entry->data, entry->record.size + 1);
        types |= 1ULL << entry->record.type;
    }
    assert_int_equal(types, (1ULL << RECORD_TYPE_COUNT) - 1);
}

static void assert_same_report(const Trace *a, const Trace *b) {
    g_autoptr(Report) first = report_new(a);
    g_autoptr(Report) second = report_new(b);
    g_autoptr(json_t) first_json = report_to_json(first, trace_info(a));
    g_autoptr(json_t) second_json = report_to_json(second, trace_info(b));
    g_autofree char *expected = json_dumps(first_json, 0);
    g_autofree char *found = json_dumps(second_json, 0);
    assert_string_equal(found, expected);
}

static void a_trace_that_lost_its_oldest_detail_keeps_its_figures_and_state(void **state) {
    (void)state;
    g_autoptr(Trace) trace = hand_trace_with((TraceInfo){.max_bytes = 1 << 20});
    hand_queue(trace, 0, 1, JOB_TIMEOUT, "late", 1, 1e6);
    commit_picture(trace, 0, 1, "first");
    for (int ms = 0; ms < 400000; ms += 100) {
        hand_begin(trace, ms + 1, 0, JOB_TIMEOUT, "work", 1);
        hand_write(trace, ms + 1, (Record){.type = RECORD_CONSOLE}, "line");
        hand_end(trace, ms + 91, JOB_TIMEOUT);
        hand_render(trace, ms + 91, ms + 90, true);
    }
    assert_true(trace_first(trace) > 0);
    g_autoptr(Trace) copy = reopen(trace);
    assert_same_report(trace, copy);
    assert_int_equal(trace_start(copy), trace_start(trace));

    const double times[] = {0, nanos_to_ms(trace_start(trace)) + 50, 399950};
    for (size_t i = 0; i < G_N_ELEMENTS(times); i++) {
        g_autofree Moment *expected = g_memdup2(hand_moment(trace, times[i]), sizeof(Moment));
        const Moment *found = hand_moment(copy, times[i]);
        assert_string_equal(hand_names(&found->queues[QUEUE_TIMERS]), "late");
        assert_int_equal(found->console_total, expected->console_total);
        assert_int_equal(found->frames.dropped, expected->frames.dropped);
        assert_int_equal(found->main.jobs_run[GROUP_TASK], expected->main.jobs_run[GROUP_TASK]);
        assert_int_equal(found->main.phase, expected->main.phase);
        assert_int_equal(found->picture_size, expected->picture_size);
        assert_memory_equal(found->picture, expected->picture, expected->picture_size);
    }
}

static void a_trace_saved_during_a_freeze_ends_there(void **state) {
    hand_write(*state, 1, (Record){.type = RECORD_WANT_FRAME}, NULL);
    hand_begin(*state, 1, 1, JOB_TIMEOUT, "work", 1);
    trace_advance(*state, 305 * MILLISECOND);
    g_autoptr(Trace) copy = reopen(*state);
    assert_int_equal(trace_end(copy)->reason, END_STOPPED);
    assert_same_report(*state, copy);
}

static void write_file(const char *text, size_t size) {
    FILE *file = fopen(path, "w");
    assert_int_equal(fwrite(text, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
}

static void assert_refused(const char *text, size_t size, const char *reason) {
    g_autoptr(GError) error = NULL;
    write_file(text, size);
    assert_null(trace_load(path, "lecture.json", NULL, &error));
    assert_contains(error->message, "lecture.json: ");
    assert_contains(error->message, reason);
}

static char *saved_text(Trace *trace) {
    char *text = NULL;
    write_one_of_each(trace);
    assert_true(trace_save(trace, path, NULL) && g_file_get_contents(path, &text, NULL, NULL));
    return text;
}

static void a_damaged_or_newer_file_is_refused_with_the_reason(void **state) {
    static const char *const changes[][3] = {
        {"\"format\":3", "\"format\":4", "format 4, from a newer loopscope"},
        {"\"format\":3", "\"format\":\"3\"", "\"format\""},
        {"\"loopscope\":", "\"other\":", "not a loopscope trace"},
        {"\"hz\":100.0", "\"hz\":0", "\"hz\""},
        {"\"type\":\"loaded\"", "\"type\":2", "record 3 has a missing or wrong \"type\""},
        {"\"kind\":\"await\"", "\"kind\":\"wait\"", "\"kind\""},
        {"\"lane\":1", "\"lane\":256", "\"lane\""},
        {"\"type\":\"loaded\"", "\"type\" \"loaded\"", "record 3 is not valid JSON"},
        {"\"items\":[2,", "\"items\":[9,", "\"items\""},
        {"\"type\":\"exit\"", "\"type\":\"loaded\"", "the run has not ended"},
    };
    g_autofree char *text = saved_text(*state);
    for (size_t i = 0; i < G_N_ELEMENTS(changes); i++) {
        g_autoptr(GString) changed = g_string_new(text);
        assert_int_equal(g_string_replace(changed, changes[i][0], changes[i][1], 1), 1);
        assert_refused(changed->str, changed->len, changes[i][2]);
    }
    for (size_t size = 0; size < strlen(text) - 1; size += 7)
        assert_refused(text, size, "cut short");
}

static void a_file_with_any_one_value_changed_is_refused_or_safe_to_read(void **state) {
    static const char *const values[] = {"0", "-1", "9223372036854775807", "null", "1e308", "[]"};
    g_autofree char *text = saved_text(*state);
    int opened = 0;
    for (const char *colon = strstr(text, "\"records\""); (colon = strstr(colon + 1, "\":"));) {
        for (size_t i = 0; g_ascii_isdigit(colon[2]) && i < G_N_ELEMENTS(values); i++) {
            g_autofree char *changed = g_strdup_printf("%.*s%s%s", (int)(colon + 2 - text), text,
                                                       values[i], colon + strcspn(colon, ",}"));
            write_file(changed, strlen(changed));
            g_autoptr(Trace) trace = trace_load(path, "changed", NULL, NULL);
            if (!trace)
                continue;
            opened++;
            report_free(report_new(trace));
            g_autoptr(Steps) steps = steps_new(trace);
            for (size_t step = 0; step < steps_count(steps); step++) {
                g_autofree char *sentence = steps_sentence(steps, step).text;
                assert_true(g_utf8_validate(sentence, -1, NULL));
            }
        }
    }
    assert_true(opened > 100);
}

static void a_file_that_another_program_reformatted_still_opens(void **state) {
    g_autofree char *text = saved_text(*state);
    g_autoptr(json_t) json = json_loads(text, 0, NULL);
    assert_int_equal(
        json_dump_file(json, path, JSON_INDENT(2) | JSON_SORT_KEYS | JSON_ENSURE_ASCII), 0);
    g_autoptr(Trace) copy = trace_load(path, "pretty", NULL, NULL);
    assert_non_null(copy);
    assert_int_equal(trace_count(copy), trace_count(*state));

    g_autofree char *marked = g_strconcat("\uFEFF", text, NULL);
    write_file(marked, strlen(marked));
    g_autoptr(Trace) from_notepad = trace_load(path, "marked", NULL, NULL);
    assert_non_null(from_notepad);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        HAND_SCENARIO(every_type_of_record_comes_back_bit_for_bit),
        cmocka_unit_test(a_trace_that_lost_its_oldest_detail_keeps_its_figures_and_state),
        HAND_SCENARIO(a_trace_saved_during_a_freeze_ends_there),
        HAND_SCENARIO(a_damaged_or_newer_file_is_refused_with_the_reason),
        HAND_SCENARIO(a_file_with_any_one_value_changed_is_refused_or_safe_to_read),
        HAND_SCENARIO(a_file_that_another_program_reformatted_still_opens),
    };
    return cmocka_run_group_tests(tests, make_file, remove_file);
}
