#include "app/page/lesson.h"

#include "app/page/input_script.h"
#include "app/page/installation.h"
#include "app/page/json_file.h"
#include "app/page/lesson_translation.h"
#include "app/page/request_words.h"
#include "app/page/target.h"
#include "engine/base/error.h"
#include "engine/base/language.h"
#include "engine/base/root.h"
#include "engine/base/source_kind.h"
#include "engine/host/source_text.h"

#include <limits.h>
#include <math.h>
#include <string.h>

#define LONGEST_MS (24 * 3600 * 1000.0)
#define NO_GROUP NC_("lesson group", "More lessons")
enum { LARGEST_FILE = 1 << 20, MOST_VARIANTS = 100 };

/* The path that a beginner takes. */
static const char *const first_groups[] = {
    NC_("lesson group", "Start here"), NC_("lesson group", "Promises"),
    NC_("lesson group", "Rendering"), NC_("lesson group", "Keeping a page responsive"), "Node"};

static void clear_caption(void *caption) {
    g_free(((Caption *)caption)->text);
}

GArray *captions_new(void) {
    GArray *captions = g_array_new(FALSE, FALSE, sizeof(Caption));
    g_array_set_clear_func(captions, clear_caption);
    return captions;
}

/* The lists of a script. Each item has "at_ms" and `key`. */
static const struct {
    const char *name, *key;
    InputAdder *add;
    int host; /* that it needs, or -1 */
} input_lists[] = {
    {"clicks", "selector", clicks_add, -1},
    {"typing", "text", typing_add, HOST_BROWSER},
    {"keys", "key", keys_add, HOST_BROWSER},
    {"scrolls", "pixels", scrolls_add, HOST_BROWSER},
    {"requests", "request", requests_add, HOST_NODE},
};

/* A lesson's script, which a variant may replace with its own. */
// clang-format off
#define SCRIPT_KEYS                                                                                \
    {"duration_ms", HOLDS_NUMBER, false}, {"clicks", HOLDS_LIST, false},                           \
    {"typing", HOLDS_LIST, false},        {"keys", HOLDS_LIST, false},                             \
    {"scrolls", HOLDS_LIST, false},       {"requests", HOLDS_LIST, false}
// clang-format on

static const JsonKey lesson_keys[] = {
    {"title", HOLDS_TEXT, true},
    {"summary", HOLDS_TEXT, true},
    {"look_for", HOLDS_TEXT, true},
    {"variants", HOLDS_LIST, true},
    {"picture", HOLDS_LIST, false},
    {"group", HOLDS_TEXT, false},
    {"order", HOLDS_INT, false},
    {"main", HOLDS_LIST, false},
    {"captions", HOLDS_LIST, false},
    {"hz", HOLDS_ANY, false},
    {"quiz", HOLDS_FLAG, false},
    SCRIPT_KEYS,
    {0},
};

static const JsonKey variant_keys[] = {
    {"name", HOLDS_TEXT, true},
    {"label", HOLDS_TEXT, true},
    {"file", HOLDS_TEXT, true},
    {"host", HOLDS_TEXT, false},
    {"node", HOLDS_ANY, false},
    SCRIPT_KEYS,
    {0},
};

/* Each sets an error that names the line, and is false. */
#define WRONG_KEY(file, object, key, ...)                                                          \
    json_mistake((file)->name, json_key_line(file, object, key), __VA_ARGS__)
#define WRONG_ITEM(file, list, index, ...)                                                         \
    json_mistake((file)->name, json_item_line(file, list, index), __VA_ARGS__)

static const char *text_at(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

static double number_at(const json_t *object, const char *key) {
    return json_number_value(json_object_get(object, key));
}

/* What has `key`: the variant, or else the lesson. */
static json_t *owner_of(const JsonFile *file, json_t *variant, const char *key) {
    return json_object_get(variant, key) ? variant : file->root;
}

static bool read_time(const JsonFile *file, json_t *object, const char *key, Nanos *time,
                      GError **error) {
    double ms = number_at(object, key);
    if (ms < 0 || ms > LONGEST_MS)
        return WRONG_KEY(file, object, key, error, _("%g is not a time from 0 to %.0f ms"), ms,
                         LONGEST_MS);
    *time = nanos_from_ms(ms);
    return true;
}

static bool read_rate(const JsonFile *file, double *hz, GError **error) {
    *hz = number_at(file->root, "hz");
    if (json_object_get(file->root, "hz") && (*hz < 1 || *hz > FASTEST_HZ))
        return WRONG_KEY(file, file->root, "hz", error, _("\"hz\" must be a number from 1 to %d"),
                         FASTEST_HZ);
    return true;
}

/* Checks that an item is {KEY: …, "at_ms": …}, and reads its time. */
static bool read_timed_item(const JsonFile *file, json_t *list, size_t index, JsonKey key,
                            Nanos *time, GError **error) {
    const JsonKey keys[] = {key, {"at_ms", HOLDS_NUMBER, true}, {0}};
    return json_check_keys(file, list, index, keys, error) &&
           read_time(file, json_array_get(list, index), "at_ms", time, error);
}

static bool read_captions(const JsonFile *file, GArray *captions, GError **error) {
    json_t *list = json_object_get(file->root, "captions");
    for (size_t i = 0; i < json_array_size(list); i++) {
        Caption caption;
        if (!read_timed_item(file, list, i, (JsonKey){"text", HOLDS_TEXT, true}, &caption.time,
                             error))
            return false;
        caption.text = g_strdup(text_at(json_array_get(list, i), "text"));
        g_array_append_val(captions, caption);
    }
    return true;
}

static bool read_input(const JsonFile *file, json_t *list, size_t index, size_t kind,
                       GArray *inputs, GError **error) {
    InputAdder *add = input_lists[kind].add;
    JsonKey key = {input_lists[kind].key, add == scrolls_add ? HOLDS_NUMBER : HOLDS_TEXT, true};
    Nanos time = 0;
    if (!read_timed_item(file, list, index, key, &time, error))
        return false;
    json_t *item = json_array_get(list, index);
    char number[G_ASCII_DTOSTR_BUF_SIZE];
    const char *words = key.holds == HOLDS_TEXT
                            ? text_at(item, key.name)
                            : g_ascii_dtostr(number, sizeof number, number_at(item, key.name));
    g_autoptr(GError) cause = NULL;
    return input_script_add(inputs, add, words, time, &cause) ||
           WRONG_KEY(file, item, key.name, error, "%s", cause->message);
}

static bool read_inputs(const JsonFile *file, LessonVariant *variant, json_t *json,
                        GError **error) {
    for (size_t kind = 0; kind < G_N_ELEMENTS(input_lists); kind++) {
        const char *name = input_lists[kind].name;
        int host = input_lists[kind].host;
        json_t *owner = owner_of(file, json, name), *list = json_object_get(owner, name);
        if (json_array_size(list) && host >= 0 && (int)variant->host != host)
            return WRONG_KEY(file, owner, name, error,
                             _("\"%s\" need a variant whose \"host\" is \"%s\""), name,
                             host == HOST_NODE ? "node" : "browser");
        for (size_t i = 0; i < json_array_size(list); i++)
            if (!read_input(file, list, i, kind, variant->inputs, error))
                return false;
    }
    return true;
}

static bool read_host(const JsonFile *file, LessonVariant *variant, json_t *json, GError **error) {
    const char *host = text_at(json, "host");
    variant->host = target_default_host(variant->path);
    if (host && !g_str_equal(host, "node") && !g_str_equal(host, "browser"))
        return WRONG_KEY(file, json, "host", error,
                         _("\"host\" is \"browser\" or \"node\", not \"%s\""), host);
    if (host)
        variant->host = g_str_equal(host, "node") ? HOST_NODE : HOST_BROWSER;
    if (variant->host == HOST_NODE && name_is_html(variant->path))
        return WRONG_KEY(file, json, "host", error, _("Node runs scripts, and %s is a page"),
                         text_at(json, "file"));
    double version = number_at(json, "node");
    if (json_object_get(json, "node") && (variant->host != HOST_NODE || !is_node_version(version)))
        return WRONG_KEY(file, json, "node", error,
                         _("\"node\" is 24 or 20, in a variant whose \"host\" is \"node\""));
    variant->node_version = (int)version;
    return true;
}

static bool read_variant(const JsonFile *file, Lesson *lesson, json_t *list, size_t index,
                         GError **error) {
    if (!json_check_keys(file, list, index, variant_keys, error))
        return false;
    json_t *json = json_array_get(list, index);
    const char *name = text_at(json, "name");
    if (!g_regex_match_simple("^[^/\\p{Cc}]+$", name, G_REGEX_DOLLAR_ENDONLY, 0))
        return WRONG_KEY(file, json, "name", error,
                         _("\"name\" must be a word with no slash, such as \"fast\""));
    if (lesson_find_variant(lesson, name))
        return WRONG_KEY(file, json, "name", error, _("an earlier variant is also named \"%s\""),
                         name);
    LessonVariant *variant = &lesson->variants[index];
    variant->name = g_strdup(name);
    variant->label = g_strdup(text_at(json, "label"));
    variant->path = g_canonicalize_filename(text_at(json, "file"), lesson->folder);
    variant->path_line = json_key_line(file, json, "file");
    variant->inputs = g_array_new(FALSE, FALSE, sizeof(ScriptedInput));
    return read_host(file, variant, json, error) &&
           read_time(file, owner_of(file, json, "duration_ms"), "duration_ms", &variant->duration,
                     error) &&
           read_inputs(file, variant, json, error);
}

static bool read_variants(const JsonFile *file, Lesson *lesson, GError **error) {
    json_t *list = json_object_get(file->root, "variants");
    if (json_array_size(list) == 0 || json_array_size(list) > MOST_VARIANTS)
        return WRONG_KEY(file, file->root, "variants", error,
                         _("\"variants\" must list from 1 to %d"), MOST_VARIANTS);
    lesson->variant_count = json_array_size(list);
    lesson->variants = g_new0(LessonVariant, lesson->variant_count);
    for (size_t i = 0; i < lesson->variant_count; i++)
        if (!read_variant(file, lesson, list, i, error))
            return false;
    return true;
}

static bool choose_main(const JsonFile *file, Lesson *lesson, GError **error) {
    const char *rule = _("\"main\" must list one or two of the lesson's \"variants\", by name");
    json_t *names = json_object_get(file->root, "main");
    size_t count = names ? json_array_size(names) : MIN(lesson->variant_count, 2);
    if (count != 1 && count != 2)
        return WRONG_KEY(file, file->root, "main", error, "%s", rule);
    for (size_t i = 0; i < count; i++) {
        const char *name = json_string_value(json_array_get(names, i));
        lesson->main[i] = names ? lesson_find_variant(lesson, name) : &lesson->variants[i];
        if (!lesson->main[i])
            return WRONG_ITEM(file, names, i, error, "%s", rule);
    }
    return true;
}

static bool read_picture(const JsonFile *file, Lesson *lesson, GError **error) {
    static const char shape[] = "^[^|]*\\|([tmnrwifx. ]*|([tmnrwifx.]:[^ ]* *|\\. *)+)$";
    json_t *rows = json_object_get(file->root, "picture");
    lesson->picture = g_new0(char *, json_array_size(rows) + 1);
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const char *row = json_string_value(json_array_get(rows, i));
        if (!row || !g_regex_match_simple(shape, row, G_REGEX_CASELESS, 0))
            return WRONG_ITEM(file, rows, i, error,
                              _("each row of \"picture\" is a label, then \"|\", then letters "
                                "out of tmnrwifx"));
        lesson->picture[i] = g_strdup(row);
    }
    return true;
}

static bool read_lesson(const JsonFile *file, Lesson *lesson, GError **error) {
    json_t *json = file->root;
    if (!json_check_keys(file, NULL, 0, lesson_keys, error))
        return false;
    const char *group = text_at(json, "group");
    lesson->title = g_strdup(text_at(json, "title"));
    lesson->summary = g_strdup(text_at(json, "summary"));
    lesson->look_for = g_strdup(text_at(json, "look_for"));
    lesson->group = g_strdup(group && *group ? group : NO_GROUP);
    lesson->written_group = lesson->group;
    lesson->has_group = group && *group;
    lesson->order = json_object_get(json, "order") ? (int)number_at(json, "order") : INT_MAX;
    lesson->quiz = json_is_true(json_object_get(json, "quiz"));
    return read_rate(file, &lesson->hz, error) && read_variants(file, lesson, error) &&
           choose_main(file, lesson, error) && read_picture(file, lesson, error) &&
           read_captions(file, lesson->captions, error);
}

/* The folder may be a stranger's, in which this is a pipe, or a link to a file of the user's. */
static char *read_text(const char *folder, const char *shown, GError **error) {
    g_autofree char *path = g_build_filename(folder, LESSON_FILE, NULL);
    g_autoptr(GError) cause = NULL;
    size_t size = 0;
    if (!root_allows(folder, path, NULL)) {
        error_set(error, _("%s is a link that leads out of the lesson's folder"), shown);
        return NULL;
    }
    g_autofree char *bytes = root_read(folder, path, LARGEST_FILE, &size, &cause);
    if (!bytes) { /* The cause begins with the file's name. */
        int folder_length = (int)(strlen(shown) - strlen(LESSON_FILE));
        error_set(error, "%.*s%s", folder_length, shown, cause->message);
        return NULL;
    }
    return source_text_from_bytes(shown, bytes, size, error);
}

Lesson *lesson_read(const char *folder, GError **error) {
    g_autofree char *path = g_build_filename(folder, LESSON_FILE, NULL);
    g_autofree char *as_named = g_canonicalize_filename(folder, NULL);
    Lesson *lesson = g_new0(Lesson, 1);
    lesson->folder = path_resolved(folder);
    lesson->name = g_filename_display_basename(as_named);
    lesson->shown_file = g_filename_display_name(path);
    lesson->captions = captions_new();
    lesson->text = read_text(lesson->folder, lesson->shown_file, error);
    g_autoptr(JsonFile) file =
        lesson->text ? json_file_parse(lesson->shown_file, lesson->text, error) : NULL;
    if (file && read_lesson(file, lesson, error)) {
        lesson_translation_start(lesson);
        return lesson;
    }
    lesson_free(lesson);
    return NULL;
}

void lesson_free(Lesson *lesson) {
    if (!lesson)
        return;
    lesson_translation_end(lesson);
    for (size_t i = 0; i < lesson->variant_count; i++) {
        LessonVariant *variant = &lesson->variants[i];
        g_free(variant->name);
        g_free(variant->label);
        g_free(variant->path);
        g_clear_pointer(&variant->inputs, g_array_unref);
    }
    g_free(lesson->variants);
    g_array_unref(lesson->captions);
    g_free(lesson->name);
    g_free(lesson->folder);
    g_free(lesson->shown_file);
    g_free(lesson->text);
    g_free(lesson->title);
    g_free(lesson->summary);
    g_free(lesson->look_for);
    g_free(lesson->group);
    g_strfreev(lesson->picture);
    g_free(lesson);
}

static void free_lesson(void *lesson) {
    lesson_free(lesson);
}

static int group_rank(const char *group) {
    int count = G_N_ELEMENTS(first_groups);
    for (int rank = 0; rank < count; rank++)
        if (g_str_equal(group, first_groups[rank]))
            return rank;
    return count + g_str_equal(group, NO_GROUP);
}

int lesson_compare(const Lesson *a, const Lesson *b) {
    int ranks = group_rank(a->written_group) - group_rank(b->written_group);
    if (!g_str_equal(a->written_group, b->written_group))
        return ranks ? ranks : strcmp(a->written_group, b->written_group);
    if (a->order != b->order)
        return a->order < b->order ? -1 : 1;
    return strcmp(a->name, b->name);
}

static int by_gallery_order(const void *left, const void *right) {
    return lesson_compare(*(Lesson *const *)left, *(Lesson *const *)right);
}

GPtrArray *lessons_read(const char *root) {
    GPtrArray *lessons = g_ptr_array_new_with_free_func(free_lesson);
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
        g_once_init_leave(&lessons, lessons_read(installation_lessons()));
    return lessons;
}

bool lesson_is_bundled(const Lesson *lesson) {
    return lesson && lesson_find(lesson->name) == lesson;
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
        return g_strdup_printf(_("This lesson asks for %g Hz."), lesson->hz);
    return g_strdup_printf(_("This lesson is written for %g Hz, and may not hold at %g Hz."),
                           lesson->hz, hz);
}

const LessonVariant *lesson_find_variant(const Lesson *lesson, const char *name) {
    for (size_t i = 0; i < lesson->variant_count; i++)
        if (g_strcmp0(lesson->variants[i].name, name) == 0)
            return &lesson->variants[i];
    return NULL;
}
