#include "app/page/lesson.h"

#include "app/page/installation.h"
#include "app/page/target.h"
#include "engine/base/error.h"

#include <jansson.h>
#include <limits.h>
#include <math.h>
#include <string.h>

#define LONGEST_MS (24 * 3600 * 1000.0)

static void clear_caption(void *caption) {
    g_free(((Caption *)caption)->text);
}

GArray *captions_new(void) {
    GArray *captions = g_array_new(FALSE, FALSE, sizeof(Caption));
    g_array_set_clear_func(captions, clear_caption);
    return captions;
}

bool clicks_add(GArray *clicks, const char *selector, Nanos time, GError **error) {
    ScriptedInput click = {.time = time, .event.type = INPUT_CLICK};
    size_t size = g_strlcpy(click.event.text, selector, sizeof click.event.text);
    if (size == 0 || size >= sizeof click.event.text) {
        error_set(error, "a click needs a selector of 1 to %zu bytes", sizeof click.event.text - 1);
        return false;
    }
    g_array_append_val(clicks, click);
    return true;
}

/* json_unpack, with its complaint as a GError. */
static bool unpack(json_t *json, GError **error, const char *format, ...) {
    json_error_t problem;
    va_list values;
    va_start(values, format);
    int result = json_vunpack_ex(json, &problem, JSON_STRICT, format, values);
    va_end(values);
    if (result != 0)
        error_set(error, "%s", problem.text);
    return result == 0;
}

static bool check_list(json_t *json, const char *key, GError **error) {
    if (json && !json_is_array(json))
        error_set(error, "\"%s\" must be a list", key);
    return !json || json_is_array(json);
}

static bool read_time(double ms, Nanos *time, GError **error) {
    if (ms < 0 || ms > LONGEST_MS) {
        error_set(error, "%g is not a time from 0 to %.0f ms", ms, LONGEST_MS);
        return false;
    }
    *time = nanos_from_ms(ms);
    return true;
}

static bool read_rate(const json_t *json, double *hz, GError **error) {
    *hz = json_number_value(json);
    if (json && (*hz < 1 || *hz > FASTEST_HZ)) {
        error_set(error, "\"hz\" must be a number from 1 to %d", FASTEST_HZ);
        return false;
    }
    return true;
}

/* Reads a list of {"at_ms": …, KEY: …} into captions. */
static bool read_timed_texts(json_t *list, const char *key, GArray *texts, GError **error) {
    for (size_t i = 0; i < json_array_size(list); i++) {
        const char *text = NULL;
        double ms = 0;
        Caption caption;
        if (!unpack(json_array_get(list, i), error, "{ss sF}", key, &text, "at_ms", &ms) ||
            !read_time(ms, &caption.time, error))
            return false;
        caption.text = g_strdup(text);
        g_array_append_val(texts, caption);
    }
    return true;
}

static bool read_clicks(json_t *list, GArray *clicks, GError **error) {
    g_autoptr(GArray) selectors = captions_new();
    if (!check_list(list, "clicks", error) || !read_timed_texts(list, "selector", selectors, error))
        return false;
    for (size_t i = 0; i < selectors->len; i++) {
        const Caption *click = &g_array_index(selectors, Caption, i);
        if (!clicks_add(clicks, click->text, click->time, error))
            return false;
    }
    return true;
}

/* `clicks` and `duration_ms` are the lesson's, and stand unless the variant has its own. */
static bool read_variant(LessonVariant *variant, const char *folder, json_t *json, json_t *clicks,
                         double duration_ms, GError **error) {
    const char *name = NULL, *label = NULL, *file = NULL, *host = NULL;
    if (!unpack(json, error, "{ss ss ss s?s s?o s?F}", "name", &name, "label", &label, "file",
                &file, "host", &host, "clicks", &clicks, "duration_ms", &duration_ms))
        return false;
    variant->name = g_strdup(name);
    variant->label = g_strdup(label);
    variant->path = g_canonicalize_filename(file, folder);
    variant->clicks = g_array_new(FALSE, FALSE, sizeof(ScriptedInput));
    variant->host = target_default_host(file);
    if (host && !g_str_equal(host, "node") && !g_str_equal(host, "browser")) {
        error_set(error, "\"host\" is \"browser\" or \"node\", not \"%s\"", host);
        return false;
    }
    if (host)
        variant->host = g_str_equal(host, "node") ? HOST_NODE : HOST_BROWSER;
    return read_time(duration_ms, &variant->duration, error) &&
           read_clicks(clicks, variant->clicks, error);
}

static bool choose_main(Lesson *lesson, json_t *names, GError **error) {
    size_t count = names ? json_array_size(names) : MIN(lesson->variant_count, 2);
    bool found = count == 1 || count == 2;
    for (size_t i = 0; found && i < count; i++) {
        const char *name = json_string_value(json_array_get(names, i));
        lesson->main[i] = names ? lesson_find_variant(lesson, name) : &lesson->variants[i];
        found = lesson->main[i] != NULL;
    }
    if (!found)
        error_set(error, "\"main\" must list one or two of the lesson's \"variants\"");
    return found;
}

static bool read_picture(Lesson *lesson, json_t *rows, GError **error) {
    lesson->picture = g_new0(char *, json_array_size(rows) + 1);
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const char *row = json_string_value(json_array_get(rows, i));
        if (!row || !strchr(row, '|')) {
            error_set(error, "each row of \"picture\" is a label, then \"|\", then letters");
            return false;
        }
        lesson->picture[i] = g_strdup(row);
    }
    return check_list(rows, "picture", error);
}

static bool read_lesson(Lesson *lesson, json_t *json, GError **error) {
    const char *title = NULL, *summary = NULL, *look_for = NULL;
    json_t *variants = NULL, *main_names = NULL, *clicks = NULL, *captions = NULL, *picture = NULL,
           *hz = NULL;
    double duration_ms = 0;
    int quiz = 0;
    if (!unpack(json, error, "{ss ss ss s?i so s?o s?o s?F s?o s?b s?o s?o}", "title", &title,
                "summary", &summary, "look_for", &look_for, "order", &lesson->order, "variants",
                &variants, "main", &main_names, "clicks", &clicks, "duration_ms", &duration_ms,
                "captions", &captions, "quiz", &quiz, "picture", &picture, "hz", &hz) ||
        !read_rate(hz, &lesson->hz, error) || !check_list(variants, "variants", error) ||
        !check_list(captions, "captions", error))
        return false;
    lesson->title = g_strdup(title);
    lesson->summary = g_strdup(summary);
    lesson->look_for = g_strdup(look_for);
    lesson->quiz = quiz;
    lesson->variant_count = json_array_size(variants);
    lesson->variants = g_new0(LessonVariant, lesson->variant_count);
    for (size_t i = 0; i < lesson->variant_count; i++)
        if (!read_variant(&lesson->variants[i], lesson->folder, json_array_get(variants, i), clicks,
                          duration_ms, error))
            return false;
    return choose_main(lesson, main_names, error) && read_picture(lesson, picture, error) &&
           read_timed_texts(captions, "text", lesson->captions, error);
}

Lesson *lesson_read(const char *folder, GError **error) {
    g_autofree char *path = g_build_filename(folder, "lesson.json", NULL);
    json_error_t problem;
    json_auto_t *json = json_load_file(path, JSON_REJECT_DUPLICATES, &problem);
    if (!json) {
        error_set(error, "%s:%d: %s", path, MAX(problem.line, 1), problem.text);
        return NULL;
    }
    Lesson *lesson = g_new0(Lesson, 1);
    lesson->folder = g_canonicalize_filename(folder, NULL);
    lesson->name = g_filename_display_basename(lesson->folder);
    lesson->order = INT_MAX;
    lesson->captions = captions_new();
    if (read_lesson(lesson, json, error))
        return lesson;
    g_prefix_error(error, "%s: ", path);
    lesson_free(lesson);
    return NULL;
}

void lesson_free(Lesson *lesson) {
    if (!lesson)
        return;
    for (size_t i = 0; i < lesson->variant_count; i++) {
        LessonVariant *variant = &lesson->variants[i];
        g_free(variant->name);
        g_free(variant->label);
        g_free(variant->path);
        g_clear_pointer(&variant->clicks, g_array_unref);
    }
    g_free(lesson->variants);
    g_array_unref(lesson->captions);
    g_free(lesson->name);
    g_free(lesson->folder);
    g_free(lesson->title);
    g_free(lesson->summary);
    g_free(lesson->look_for);
    g_strfreev(lesson->picture);
    g_free(lesson);
}

static int by_gallery_order(const void *left, const void *right) {
    const Lesson *a = *(Lesson *const *)left, *b = *(Lesson *const *)right;
    if (a->order != b->order)
        return a->order < b->order ? -1 : 1;
    return strcmp(a->name, b->name);
}

static GPtrArray *read_lessons(const char *root) {
    GPtrArray *lessons = g_ptr_array_new();
    g_autoptr(GDir) entries = g_dir_open(root, 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        g_autofree char *folder = g_build_filename(root, name, NULL);
        if (!g_file_test(folder, G_FILE_TEST_IS_DIR))
            continue;
        g_autoptr(GError) error = NULL;
        Lesson *lesson = lesson_read(folder, &error);
        if (lesson)
            g_ptr_array_add(lessons, lesson);
        else
            fprintf(stderr, "loopscope: leaving out a lesson: %s\n", error->message);
    }
    g_ptr_array_sort(lessons, by_gallery_order);
    return lessons;
}

const GPtrArray *lessons_all(void) {
    static GPtrArray *lessons;
    if (g_once_init_enter(&lessons))
        g_once_init_leave(&lessons, read_lessons(installation_lessons()));
    return lessons;
}

const Lesson *lesson_find(const char *name) {
    const GPtrArray *lessons = lessons_all();
    for (size_t i = 0; i < lessons->len; i++) {
        const Lesson *lesson = g_ptr_array_index(lessons, i);
        if (g_str_equal(lesson->name, name))
            return lesson;
    }
    return NULL;
}

char *lesson_rate_note(const Lesson *lesson, double hz) {
    if (lesson->hz == 0)
        return NULL;
    if (fabs(hz - lesson->hz) < 0.5)
        return g_strdup_printf("This lesson asks for %g Hz.", lesson->hz);
    return g_strdup_printf("This lesson is written for %g Hz, and may not hold at %g Hz.",
                           lesson->hz, hz);
}

const LessonVariant *lesson_find_variant(const Lesson *lesson, const char *name) {
    for (size_t i = 0; i < lesson->variant_count; i++)
        if (g_strcmp0(lesson->variants[i].name, name) == 0)
            return &lesson->variants[i];
    return NULL;
}
