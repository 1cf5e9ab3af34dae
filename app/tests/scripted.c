#include "app/tests/scripted.h"

#include "app/page/input_script.h"
#include "app/page/installation.h"
#include "app/page/page_process.h"
#include "app/tests/program.h"

#include <stdio.h>
#include <string.h>

/* Whatever an act starts is over before the next. */
#define ACT_PERIOD (2 * SECOND)

static void add(GArray *inputs, Nanos time, InputEvent event, const char *text) {
    g_strlcpy(event.text, text, sizeof event.text);
    g_array_append_vals(inputs, &(ScriptedInput){time, event}, 1);
}

static void add_act(GArray *inputs, Nanos time, const char *verb, const char *rest) {
    if (g_str_equal(verb, "click")) {
        add(inputs, time, (InputEvent){.type = INPUT_CLICK}, rest);
    } else if (g_str_equal(verb, "key")) {
        assert_true(keys_add(inputs, rest, time, NULL));
    } else if (g_str_equal(verb, "type")) {
        assert_true(typing_add(inputs, rest, time, NULL));
    } else {
        char *y;
        InputEvent event = {.type = g_str_equal(verb, "down") ? INPUT_MOUSE_DOWN
                                    : g_str_equal(verb, "up") ? INPUT_MOUSE_UP
                                                              : INPUT_MOUSE_MOVE,
                            .x = (float)g_ascii_strtod(rest, &y)};
        event.y = (float)g_ascii_strtod(y, NULL);
        add(inputs, time, event, "");
    }
}

static GArray *read_inputs(const char *path) {
    g_autofree char *text = NULL;
    g_file_get_contents(path, &text, NULL, NULL);
    g_auto(GStrv) lines = g_strsplit(text ? g_strstrip(text) : "", "\n", -1);
    GArray *inputs = g_array_new(false, false, sizeof(ScriptedInput));
    for (Nanos i = 0; lines[i]; i++) {
        g_auto(GStrv) words = g_strsplit(lines[i], " ", 2);
        add_act(inputs, (i + 1) * ACT_PERIOD, words[0], words[1]);
    }
    return inputs;
}

static void collect(void *lines, const Record *record, const void *data) {
    if ((record->type == RECORD_CONSOLE && record->kind != CONSOLE_INFO) ||
        record->type == RECORD_PROBLEM)
        g_string_append_printf(lines, "%.*s\n", (int)record->size, (const char *)data);
}

static void a_page_answers_its_user_as_in_chromium(void **state) {
    const char *stem = *state;
    g_autofree char *page_path = g_strconcat(stem, ".html", NULL);
    g_autofree char *input_path = g_strconcat(stem, ".input", NULL);
    g_autofree char *out_path = g_strconcat(stem, ".out", NULL);
    g_autoptr(Target) target = target_from_file(page_path, NULL);
    assert_non_null(target);
    g_autoptr(GArray) inputs = read_inputs(input_path);
    g_autoptr(GString) printed = g_string_new(NULL);
    PageOptions options = {.target = target,
                           .run.clock = CLOCK_KIND_VIRTUAL,
                           .inputs = (const ScriptedInput *)(void *)inputs->data,
                           .input_count = inputs->len,
                           .every_line = true,
                           .without_trace = true,
                           .observer = {collect, printed}};
    Trace *none;
    int status = page_run_to_end(&options, &none, NULL);
    g_autofree char *expected = NULL;
    assert_true(g_file_get_contents(out_path, &expected, NULL, NULL));
    if (status == 0 && g_str_equal(printed->str, expected))
        return;
    fprintf(stderr, "%s should print\n%sbut printed\n%sand exit %d\n", page_path, expected,
            printed->str, status);
    fail();
}

int scripted_run_all(const char *folder, const char *pattern) {
    installation_use_program(LOOPSCOPE_PROGRAM);
    g_autoptr(GDir) files = g_dir_open(folder, 0, NULL);
    g_autoptr(GPtrArray) stems = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GArray) tests = g_array_new(false, false, sizeof(struct CMUnitTest));
    for (const char *file; files && (file = g_dir_read_name(files));) {
        if (!g_str_has_suffix(file, ".html"))
            continue;
        char *stem = g_build_filename(folder, file, NULL);
        *strrchr(stem, '.') = '\0';
        g_ptr_array_add(stems, stem);
        struct CMUnitTest test = {.name = strrchr(stem, '/') + 1,
                                  .test_func = a_page_answers_its_user_as_in_chromium,
                                  .initial_state = stem};
        g_array_append_val(tests, test);
    }
    if (pattern)
        cmocka_set_test_filter(pattern);
    return tests->len == 0 ||
           _cmocka_run_group_tests(folder, (void *)tests->data, tests->len, NULL, NULL) != 0;
}
