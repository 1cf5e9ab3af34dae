/* Every variant of every lesson does what its claims.json says (docs/lessons.md).
   An argument such as 'crunch/chunked*' picks variants by name. */
#include "app/page/lesson.h"
#include "app/tests/program.h"

#include <jansson.h>
#include <math.h>
#include <stdio.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

/* The virtual clock charges for the engine's own work, which sanitizers make several times
   slower. Under them a figure must exist, but may have any value. */
#ifdef __SANITIZE_ADDRESS__
#define FIGURES_ARE_TRUE false
#else
#define FIGURES_ARE_TRUE true
#endif

typedef struct {
    const Lesson *lesson;
    const LessonVariant *variant;
    char *target;
} Subject;

static bool is_within(double figure, const json_t *range, const char *what) {
    const json_t *high = json_array_get(range, 1);
    double least = json_number_value(json_array_get(range, 0));
    double most = json_is_null(high) ? INFINITY : json_number_value(high);
    if (FIGURES_ARE_TRUE ? figure >= least && figure <= most : !isnan(figure))
        return true;
    fprintf(stderr, "%s should be from %g to %g, but is %g\n", what, least, most, figure);
    return false;
}

static bool are_the_lines(const json_t *lines, const char *output) {
    g_autoptr(GString) expected = g_string_new(NULL);
    for (size_t i = 0; i < json_array_size(lines); i++)
        g_string_append_printf(expected, "%s\n", json_string_value(json_array_get(lines, i)));
    return g_str_equal(expected->str, output);
}

static bool is_one_of(const json_t *choices, const char *output) {
    for (size_t i = 0; i < json_array_size(choices); i++)
        if (are_the_lines(json_array_get(choices, i), output))
            return true;
    return false;
}

/* Each of these finds one figure, or NAN. */
typedef double Finder(const char *key, const char *output, const json_t *report);

static double find_printed(const char *pattern, const char *output,
                           const json_t *report G_GNUC_UNUSED) {
    g_autoptr(GRegex) regex = g_regex_new(pattern, 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(regex, output, 0, &match))
        return NAN;
    g_autofree char *figure = g_match_info_fetch(match, 1);
    return g_ascii_strtod(figure, NULL);
}

static double find_measured(const char *path, const char *output G_GNUC_UNUSED,
                            const json_t *report) {
    g_auto(GStrv) keys = g_strsplit(path, ".", 0);
    for (char **key = keys; *key; key++)
        report = json_object_get(report, *key);
    return json_is_number(report) ? json_number_value(report) : NAN;
}

static double count_never_painted(const char *pattern, const char *output G_GNUC_UNUSED,
                                  const json_t *report) {
    const json_t *rows = json_object_get(report, "never_painted");
    double count = 0;
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        if (g_regex_match_simple(pattern, json_string_value(json_object_get(row, "text")), 0, 0))
            count += json_number_value(json_object_get(row, "count"));
    }
    return count;
}

static bool are_within(json_t *ranges, Finder *find, const char *output, const json_t *report) {
    bool all = true;
    const char *key;
    const json_t *range;
    json_object_foreach(ranges, key, range) {
        all &= is_within(find(key, output, report), range, key);
    }
    return all;
}

static json_t *measure(const char *trace) {
    g_autoptr(Program) run = loopscope("measure", trace, "--json");
    assert_status(run, 0);
    return json_loads(run->out, 0, NULL);
}

static void a_variant_does_what_it_claims(void **state) {
    const Subject *subject = *state;
    g_autofree char *path = g_build_filename(subject->lesson->folder, "claims.json", NULL);
    json_error_t error;
    g_autoptr(json_t) claims = json_load_file(path, JSON_REJECT_DUPLICATES, &error);
    const char *claim = NULL;
    json_t *prints = NULL, *one_of = NULL, *printed = NULL, *measured = NULL, *unpainted = NULL;
    if (!claims ||
        json_unpack_ex(claims, &error, 0, "{s{ss s?o s?o s?o s?o s?o !}}", subject->variant->name,
                       "claim", &claim, "prints", &prints, "prints_one_of", &one_of, "printed",
                       &printed, "measured", &measured, "never_painted", &unpainted))
        fail_msg("%s: %s", path, error.text);
    if (!prints && !one_of && !printed)
        fail_msg("%s does not say what %s prints", path, subject->variant->name);

    const char *trace = scratch_path("trace.json");
    g_autoptr(Program) run =
        loopscope("run", subject->target, "--clock", "virtual", "--trace", trace);
    assert_status(run, 0);
    assert_string_equal(run->err, "");
    g_autoptr(json_t) report = measure(trace);

    bool holds =
        (!prints || are_the_lines(prints, run->out)) && (!one_of || is_one_of(one_of, run->out));
    holds &= are_within(printed, find_printed, run->out, report);
    holds &= are_within(measured, find_measured, run->out, report);
    holds &= are_within(unpainted, count_never_painted, run->out, report);
    if (!holds)
        fail_msg("This is not so: %s It printed:\n%s", claim, run->out);
}

static void every_folder_is_a_lesson(void **state G_GNUC_UNUSED) {
    g_autoptr(GDir) demos = g_dir_open(SOURCE_DIR "/demos", 0, NULL);
    for (const char *name; (name = g_dir_read_name(demos));)
        if (!lesson_find(name))
            fail_msg("demos/%s is not a lesson", name);
}

static void free_subject(void *subject) {
    g_free(((Subject *)subject)->target);
    g_free(subject);
}

int main(int argc, char **argv) {
    g_autoptr(GPtrArray) subjects = g_ptr_array_new_with_free_func(free_subject);
    g_autoptr(GArray) tests = g_array_new(false, false, sizeof(struct CMUnitTest));
    struct CMUnitTest test = cmocka_unit_test(every_folder_is_a_lesson);
    g_array_append_val(tests, test);
    for (size_t i = 0; i < lessons_all()->len; i++) {
        const Lesson *lesson = g_ptr_array_index(lessons_all(), i);
        for (size_t j = 0; j < lesson->variant_count; j++) {
            const LessonVariant *variant = &lesson->variants[j];
            Subject *subject = g_new(Subject, 1);
            *subject =
                (Subject){lesson, variant, g_strconcat(lesson->name, "/", variant->name, NULL)};
            g_ptr_array_add(subjects, subject);
            test = (struct CMUnitTest){.name = subject->target,
                                       .test_func = a_variant_does_what_it_claims,
                                       .initial_state = subject};
            g_array_append_val(tests, test);
        }
    }
    if (argc > 1)
        cmocka_set_test_filter(argv[1]);
    return _cmocka_run_group_tests("lessons", (struct CMUnitTest *)tests->data, tests->len, NULL,
                                   NULL) != 0;
}
