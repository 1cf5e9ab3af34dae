/* Every variant of every lesson does what its claims.json says (docs/lessons.md).
   An argument such as 'crunch/chunked*' picks variants by name, and a second one such as 120 gives
   a rate to run them at, in place of the usual ones. */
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

static const char *only_rate;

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

static double find_measured_in(const json_t *object, const char *key) {
    const json_t *figure = json_object_get(object, key);
    return json_is_number(figure) ? json_number_value(figure) : NAN;
}

static double find_measured(const char *path, const char *output G_GNUC_UNUSED,
                            const json_t *report) {
    double scale = DEFAULT_HZ / json_number_value(json_object_get(report, "refresh_hz"));
    g_auto(GStrv) keys = g_strsplit(path, ".", 0);
    for (char **key = keys; *key; key++)
        report = json_object_get(report, *key);
    bool counts_frames = g_str_equal(path, "frames.dropped") || g_str_equal(path, "frames.partial");
    return json_is_number(report) ? json_number_value(report) * (counts_frames ? scale : 1) : NAN;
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

/* Each request of that method and path must have been answered within the range. */
static bool are_answered_within(json_t *ranges, const json_t *report) {
    const json_t *rows = json_object_get(report, "requests");
    bool all = true;
    const char *key;
    const json_t *range;
    json_object_foreach(ranges, key, range) {
        size_t found = 0;
        for (size_t i = 0; i < json_array_size(rows); i++) {
            const json_t *row = json_array_get(rows, i);
            g_autofree char *request =
                g_strjoin(" ", json_string_value(json_object_get(row, "method")),
                          json_string_value(json_object_get(row, "path")), NULL);
            if (!g_str_equal(request, key))
                continue;
            all &= is_within(find_measured_in(row, "duration_ms"), range, key);
            found++;
        }
        all &= found > 0;
    }
    return all;
}

static json_t *measure(const char *trace) {
    g_autoptr(Program) run = loopscope("measure", trace, "--json");
    assert_status(run, 0);
    return json_loads(run->out, 0, NULL);
}

typedef struct {
    const char *words;
    json_t *prints, *one_of, *printed, *measured, *unpainted, *answered;
    int is_tight;
} Claim;

/* With no `rate`, the lesson's own. */
static void check_claim(const Subject *subject, const Claim *claim, const char *rate) {
    const char *trace = scratch_path("trace.json");
    g_autoptr(Program) run = loopscope("run", subject->target, "--clock", "virtual", "--trace",
                                       trace, rate ? "--hz" : NULL, rate);
    assert_status(run, 0);
    /* An answer to a request is all that may be said there. */
    if (!g_regex_match_simple("\\A([A-Z]+ /\\S* → 200 .*\\n)*\\z", run->err, 0, 0))
        fail_msg("%s", run->err);
    g_autoptr(json_t) report = measure(trace);

    bool holds = (!claim->prints || are_the_lines(claim->prints, run->out)) &&
                 (!claim->one_of || is_one_of(claim->one_of, run->out));
    holds &= are_within(claim->printed, find_printed, run->out, report);
    holds &= are_within(claim->measured, find_measured, run->out, report);
    holds &= are_within(claim->unpainted, count_never_painted, run->out, report);
    holds &= are_answered_within(claim->answered, report);
    if (!holds)
        fail_msg("This is not so at %g Hz: %s It printed:\n%s",
                 json_number_value(json_object_get(report, "refresh_hz")), claim->words, run->out);
}

static void a_variant_does_what_it_claims(void **state) {
    const Subject *subject = *state;
    g_autofree char *path = g_build_filename(subject->lesson->folder, "claims.json", NULL);
    json_error_t error;
    g_autoptr(json_t) claims = json_load_file(path, JSON_REJECT_DUPLICATES, &error);
    Claim claim = {0};
    if (!claims ||
        json_unpack_ex(claims, &error, 0, "{s{ss s?o s?o s?o s?o s?o s?b s?o !}}",
                       subject->variant->name, "claim", &claim.words, "prints", &claim.prints,
                       "prints_one_of", &claim.one_of, "printed", &claim.printed, "measured",
                       &claim.measured, "never_painted", &claim.unpainted, "fits_between_frames",
                       &claim.is_tight, "answered", &claim.answered))
        fail_msg("%s: %s", path, error.text);
    if (!claim.prints && !claim.one_of && !claim.printed)
        fail_msg("%s does not say what %s prints", path, subject->variant->name);

    bool takes_any_rate = subject->lesson->hz == 0;
    check_claim(subject, &claim, takes_any_rate ? only_rate : NULL);
    if (takes_any_rate && claim.is_tight && !only_rate)
        check_claim(subject, &claim, "144");
}

static void a_lesson_may_ask_for_a_rate(void **state G_GNUC_UNUSED) {
    static const struct {
        const char *key;
        double hz; /* -1 if it is refused */
    } cases[] = {{"", 0},
                 {", \"hz\": 59.94", 59.94},
                 {", \"hz\": 0", -1},
                 {", \"hz\": 1001", -1},
                 {", \"hz\": \"60\"", -1}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text = g_strdup_printf(
            "{\"title\": \"\", \"summary\": \"\", \"look_for\": \"\", \"variants\": "
            "[{\"name\": \"a\", \"label\": \"A\", \"file\": \"a.js\"}]%s}",
            cases[i].key);
        scratch_write("lesson.json", text);
        g_autoptr(GError) error = NULL;
        Lesson *lesson = lesson_read(scratch_folder(), &error);
        assert_true((lesson ? lesson->hz : -1) == cases[i].hz);
        if (!lesson)
            assert_contains(error->message, "\"hz\" must be a number from 1 to 1000");
        lesson_free(lesson);
    }
}

static void hz_overrules_a_lesson_and_the_report_says_so(void **state G_GNUC_UNUSED) {
    g_autoptr(Program) run =
        loopscope("measure", "animation/raf", "--clock", "virtual", "--for", "50", "--hz", "144");
    assert_contains(run->out, "144 Hz vsync");
    assert_contains(run->err, "written for 60 Hz, and may not hold at 144 Hz");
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
    const struct CMUnitTest general[] = {
        cmocka_unit_test(every_folder_is_a_lesson),
        cmocka_unit_test(a_lesson_may_ask_for_a_rate),
        cmocka_unit_test(hz_overrules_a_lesson_and_the_report_says_so),
    };
    g_array_append_vals(tests, general, G_N_ELEMENTS(general));
    for (size_t i = 0; i < lessons_all()->len; i++) {
        const Lesson *lesson = g_ptr_array_index(lessons_all(), i);
        for (size_t j = 0; j < lesson->variant_count; j++) {
            const LessonVariant *variant = &lesson->variants[j];
            Subject *subject = g_new(Subject, 1);
            *subject =
                (Subject){lesson, variant, g_strconcat(lesson->name, "/", variant->name, NULL)};
            g_ptr_array_add(subjects, subject);
            struct CMUnitTest test = {.name = subject->target,
                                      .test_func = a_variant_does_what_it_claims,
                                      .initial_state = subject};
            g_array_append_val(tests, test);
        }
    }
    only_rate = argc > 2 ? argv[2] : NULL;
    if (argc > 1)
        cmocka_set_test_filter(argv[1]);
    return _cmocka_run_group_tests("lessons", (struct CMUnitTest *)tests->data, tests->len, NULL,
                                   NULL) != 0;
}
