/* Any file is refused with a message, or opens as a trace that every reducer can read and that
   saves and opens again. */
#include "engine/explain/steps.h"
#include "engine/record/display_list.h"
#include "engine/tests/fuzz/fuzz.h"
#include "engine/trace/file/trace_file.h"
#include "engine/trace/report/report.h"

#include <unistd.h>

enum { PIXELS = 40 };

static char *path;

static void remove_file(void) {
    unlink(path);
}

static void read_picture(const Moment *moment) {
    DisplayReader reader;
    DisplayHeader header;
    DisplayItem item;
    const char *text = NULL;
    if (display_list_open(&reader, moment->picture, moment->picture_size, &header))
        while (display_list_next(&reader, &item, &text))
            g_assert(g_utf8_validate(text, item.text_size, NULL));
}

static void read_timeline(Trace *trace) {
    static Moment moment;
    Nanos start = trace_start(trace);
    Nanos length = trace_now(trace) - start;
    TimeRange range = {start, start + length + 1, length / PIXELS + 1};
    g_array_unref(timeline_frames(trace, range));
    for (Track track = 0; track < TRACK_COUNT; track++)
        g_array_unref(timeline_spans(trace, 0, track, range));
    for (int quarter = 4; quarter >= 0; quarter--) {
        moment_at(&moment, trace, start + length / 4 * quarter);
        read_picture(&moment);
    }
}

static void read_report(const Trace *trace) {
    g_autoptr(Report) report = report_new(trace);
    json_t *json = report_to_json(report, trace_info(trace));
    g_assert(json);
    json_decref(json);
}

static void read_steps(Trace *trace) {
    g_autoptr(Steps) steps = steps_new(trace);
    for (size_t i = 0; i < steps_count(steps); i++) {
        g_autofree char *sentence = steps_sentence(steps, i).text;
        g_assert(g_utf8_validate(sentence, -1, NULL) && !strchr(sentence, '\n'));
    }
}

/* A run of years has a million frames to write, which is slow and shows nothing. */
static void save_and_reopen(const Trace *trace) {
    if (trace_now(trace) > 10 * SECOND)
        return;
    g_autoptr(GError) error = NULL;
    g_autoptr(Trace) copy =
        trace_save(trace, path, &error) ? trace_load(path, "copy", NULL, &error) : NULL;
    g_assert_no_error(error);
    g_assert(trace_end(copy));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (!path) {
        close(g_file_open_tmp("trace-XXXXXX.json", &path, NULL));
        atexit(remove_file);
    }
    FILE *file = fopen(path, "w");
    g_assert(file && fwrite(data, 1, size, file) == size && fclose(file) == 0);

    g_autoptr(GError) error = NULL;
    g_autoptr(Trace) trace = trace_load(path, "input", NULL, &error);
    if (!trace) {
        g_assert(g_utf8_validate(error->message, -1, NULL));
        return 0;
    }
    read_timeline(trace);
    read_report(trace);
    read_steps(trace);
    save_and_reopen(trace);
    return 0;
}

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t max_size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed);

static size_t pick(GRand *random, size_t count) {
    return (size_t)g_rand_int_range(random, 0, (gint32)count);
}

static void replace_a_number(GString *text, GRand *random) {
    static const char *const numbers[] = {
        "0", "1", "2", "255", "16666667", "90000000", "4294967295", "-1", "9223372036854775807"};
    size_t at = pick(random, text->len);
    while (at < text->len && !(text->str[at] == ':' && g_ascii_isdigit(text->str[at + 1])))
        at++;
    if (at++ == text->len)
        return;
    g_string_erase(text, (gssize)at, (gssize)strspn(text->str + at, "0123456789."));
    g_string_insert(text, (gssize)at, numbers[pick(random, G_N_ELEMENTS(numbers))]);
}

/* A record is a line. */
static void copy_or_drop_a_line(GString *text, GRand *random) {
    const char *from = strchr(text->str + pick(random, text->len), '\n');
    const char *to = strchr(text->str + pick(random, text->len), '\n');
    if (!from || !to)
        return;
    gssize length = 1 + (gssize)strcspn(from + 1, "\n");
    if (g_rand_boolean(random))
        g_string_insert_len(text, to - text->str, from, length);
    else
        g_string_erase(text, from - text->str, length);
}

/* Most changes to bytes only break the JSON, and never reach what reads a trace. */
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed) {
    if (size == 0 || seed % 4 == 0)
        return LLVMFuzzerMutate(data, size, max_size);
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(GString) text = g_string_new_len((const char *)data, (gssize)size);
    if (seed % 4 == 1)
        replace_a_number(text, random);
    else
        copy_or_drop_a_line(text, random);
    size = MIN(text->len, max_size);
    memcpy(data, text->str, size);
    return size;
}
