#include "app/cli/storyboard_file.h"

#include "app/cli/storyboard_keys.h"
#include "app/cli/suggest.h"
#include "engine/base/error.h"
#include "engine/host/source_text.h"

#include <string.h>

#define USUAL_CARD_HOLD (2 * SECOND)
static const double LONGEST_HOLD_MS = 3600 * 1000.0, LATEST_CUE_MS = 24 * 3600 * 1000.0;

static const char *const FILM_KEYS[] = {"scenes", "size", "fps", "theme", "audio", NULL};
static const char *const CARD_KEYS[] = {"title", "subtitle", "hold_ms", "theme", NULL};
static const char *const RUN_KEYS[] = {"targets", "cues", "hold_ms", NULL};
static const char *const CUE_KEYS[] = {"at_ms",   "at_step",   "hold_ms", "view", "speed",
                                       "caption", "spotlight", "target",  NULL};

static json_t *object_at(StorySpot spot) {
    json_t *object = spot.file->json->root;
    if (spot.scene != WHOLE)
        object = json_array_get(json_object_get(object, "scenes"), spot.scene);
    if (spot.cue != WHOLE)
        object = json_array_get(json_object_get(object, "cues"), spot.cue);
    return object;
}

static json_t *value_at(StorySpot spot, const char *key) {
    return json_object_get(object_at(spot), key);
}

static unsigned line_at(StorySpot spot, const char *key) {
    const JsonFile *json = spot.file->json;
    if (key && value_at(spot, key))
        return json_key_line(json, object_at(spot), key);
    if (spot.cue != WHOLE)
        return json_item_line(json, value_at((StorySpot){spot.file, spot.scene, WHOLE}, "cues"),
                              spot.cue);
    return json_item_line(json, json_object_get(json->root, "scenes"), spot.scene);
}

void story_mistake(StorySpot spot, const char *key, const char *format, ...) {
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%s:%u: ", spot.file->json->name, line_at(spot, key));
    if (spot.scene != WHOLE)
        g_string_append_printf(text, "scene %d%s", spot.scene + 1,
                               key || spot.cue != WHOLE ? ", " : ": ");
    if (spot.cue != WHOLE)
        g_string_append_printf(text, "cue %d%s", spot.cue + 1, key ? ", " : ": ");
    if (key)
        g_string_append_printf(text, "\"%s\": ", key);
    va_list values;
    va_start(values, format);
    g_string_append_vprintf(text, format, values);
    va_end(values);
    g_ptr_array_add(spot.file->mistakes, g_string_free(text, FALSE));
}

void story_option_mistake(StorySpot spot, const char *key, const GError *error) {
    g_autofree char *blamed = NULL;
    g_autofree char *words = story_reword(error->message, object_at(spot), &blamed);
    story_mistake(spot, blamed ? blamed : key, "%s", words);
}

bool storyboard_is_sound(const StoryboardFile *file, GError **error) {
    g_autoptr(GString) all = g_string_new(NULL);
    for (guint i = 0; i < file->mistakes->len; i++)
        g_string_append_printf(all, "%s%s", i ? "\nloopscope: " : "",
                               (char *)file->mistakes->pdata[i]);
    if (all->len)
        error_set(error, "%s", all->str);
    return all->len == 0;
}

static bool is_object(StorySpot spot) {
    if (!json_is_object(object_at(spot)))
        story_mistake(spot, NULL, "expected an object, in curly brackets");
    return json_is_object(object_at(spot));
}

static void refuse_key(StorySpot spot, const char *key, const char *const *keys, bool has_options) {
    const char *elsewhere = has_options ? story_home_of_key(key) : NULL;
    if (elsewhere) {
        story_mistake(spot, key, "%s", elsewhere);
        return;
    }
    g_autoptr(GPtrArray) known = has_options ? story_scene_keys() : g_ptr_array_new_full(0, g_free);
    for (int i = 0; keys[i]; i++)
        g_ptr_array_insert(known, i, g_strdup(keys[i]));
    Suggestion suggestion = {.word = key};
    g_autoptr(GString) list = g_string_new("The keys here are ");
    for (guint i = 0; i < known->len; i++) {
        suggestion_offer(&suggestion, known->pdata[i]);
        g_string_append_printf(list, "%s%s", i ? ", " : "", (char *)known->pdata[i]);
    }
    g_autofree char *advice = suggestion_finish(&suggestion, list->str);
    story_mistake(spot, key, "unknown key. %s", advice);
}

static void check_keys(StorySpot spot, const char *const *keys, bool has_options) {
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(object_at(spot), key, value) {
        if (!g_strv_contains(keys, key) && !(has_options && story_scene_option(key)))
            refuse_key(spot, key, keys, has_options);
    }
}

/* Each of these gives zero for a key that is missing or wrong. */

static const char *read_text(StorySpot spot, const char *key) {
    const json_t *value = value_at(spot, key);
    if (value && !json_is_string(value))
        story_mistake(spot, key, "expected a text, in double quotes");
    return json_string_value(value);
}

static json_t *read_list(StorySpot spot, const char *key) {
    json_t *value = value_at(spot, key);
    if (value && !json_is_array(value))
        story_mistake(spot, key, "expected a list, in square brackets");
    return json_is_array(value) ? value : NULL;
}

static Nanos read_time(StorySpot spot, const char *key, double least, double most) {
    const json_t *value = value_at(spot, key);
    double ms = json_number_value(value);
    if (json_is_number(value) && ms >= least && ms <= most)
        return nanos_from_ms(ms);
    if (value)
        story_mistake(spot, key, "expected a number of milliseconds from %.0f to %.0f", least,
                      most);
    return 0;
}

static int ordinal_of(const json_t *value) {
    json_int_t number = json_integer_value(value);
    return number >= 1 && number <= INT_MAX ? (int)number : 0;
}

static int read_ordinal(StorySpot spot, const char *key) {
    const json_t *value = value_at(spot, key);
    if (value && !ordinal_of(value))
        story_mistake(spot, key, "expected a whole number, counted from 1");
    return ordinal_of(value);
}

/* Checks a key as the option that it stands for, and adds it to `words` unless that is NULL. */
static bool read_option(StorySpot spot, const char *key, Options *options, GStrvBuilder *words) {
    const json_t *value = value_at(spot, key);
    g_autoptr(GError) error = NULL;
    if (value && !story_store_option(key, value, spot.file->folder, options, words, &error))
        story_option_mistake(spot, key, error);
    return value && !error;
}

static void read_spotlight(StorySpot spot, Cue *cue) {
    const json_t *value = value_at(spot, "spotlight");
    const char *name = json_string_value(value);
    cue->sets_spotlight = value != NULL;
    cue->spotlight = (Spotlight){name ? panel_named(name) : PANEL_NONE, .line = ordinal_of(value)};
    if (value && !cue->spotlight.panel && !cue->spotlight.line && g_strcmp0(name, "none") != 0) {
        g_autoptr(GString) names = g_string_new(NULL);
        for (PanelKind panel = PANEL_PAGE; panel < PANEL_COUNT; panel++)
            g_string_append_printf(names, ", %s", panel_name(panel));
        story_mistake(spot, "spotlight", "expected a line's number, or one of none%s", names->str);
    }
    int target = read_ordinal(spot, "target");
    if (target && !json_is_number(value))
        story_mistake(spot, "target", "it says whose line a spotlight is on, and there is none");
    cue->spotlight.pane = MAX(target - 1, 0);
}

static Cue read_cue(StorySpot spot) {
    if (!is_object(spot))
        return (Cue){0};
    check_keys(spot, CUE_KEYS, false);
    if (!value_at(spot, "at_ms") == !value_at(spot, "at_step"))
        story_mistake(spot, "at_ms", "a cue needs either this or \"at_step\"");
    Cue cue = {.at = read_time(spot, "at_ms", 0, LATEST_CUE_MS)};
    cue.step = read_ordinal(spot, "at_step");
    cue.hold = read_time(spot, "hold_ms", 0, LONGEST_HOLD_MS);
    cue.caption = read_text(spot, "caption");
    Options given = {0};
    cue.sets_view = read_option(spot, "view", &given, NULL);
    read_option(spot, "speed", &given, NULL);
    cue.view = given.view;
    cue.speed = given.speed;
    read_spotlight(spot, &cue);
    return cue;
}

static void read_step_range(StorySpot spot, StoryScene *scene) {
    const json_t *range = value_at(spot, "steps");
    scene->first_step = ordinal_of(json_array_get(range, 0));
    scene->last_step = ordinal_of(json_array_get(range, 1));
    if (json_array_size(range) != 2 || !scene->first_step || scene->last_step < scene->first_step)
        story_mistake(spot, "steps",
                      "expected true, or the first and the last step, such as [3, 8]");
}

static void add_targets(StorySpot spot, GStrvBuilder *words) {
    const json_t *targets = value_at(spot, "targets");
    bool are_names = json_array_size(targets) > 0;
    g_strv_builder_add(words, "--");
    for (size_t i = 0; i < json_array_size(targets); i++) {
        const char *name = json_string_value(json_array_get(targets, i));
        are_names &= name && *name && !g_str_equal(name, "-") && !name_is_storyboard(name);
        g_autofree char *target = story_target(spot.file->folder, name ? name : "");
        g_strv_builder_add(words, target);
    }
    if (!are_names)
        story_mistake(spot, "targets",
                      "expected a list of one or two pages, scripts, traces or lessons");
}

static void add_word(GStrvBuilder *words, const char *option, const char *value) {
    g_autofree char *word = g_strconcat(option, value && *value ? "=" : "", value, NULL);
    if (value)
        g_strv_builder_add(words, word);
}

/* The outputs are among them, so that none may overwrite one of the scene's targets. */
static void add_words_of_film(const Options *line, GStrvBuilder *words) {
    g_strv_builder_add(words, "loopscope");
    g_strv_builder_add(words, "record");
    add_word(words, "--output", line->output_file);
    add_word(words, "--vtt", line->vtt_file);
    add_word(words, "--allow-net", line->allowed_hosts);
}

/* A scene becomes a command line, so its keys mean just what the options do. */
static void read_run_options(StorySpot spot, StoryScene *scene) {
    guint earlier_mistakes = spot.file->mistakes->len;
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    add_words_of_film(spot.file->command_line, words);
    Options trial = options_by_default();
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(object_at(spot), key, value) {
        if (g_str_equal(key, "steps") && !json_is_boolean(value)) {
            read_step_range(spot, scene);
            g_strv_builder_add(words, "--steps");
        } else if (story_scene_option(key)) {
            read_option(spot, key, &trial, words);
        }
    }
    options_clear(&trial);
    guint wrong_options = spot.file->mistakes->len - earlier_mistakes;
    add_targets(spot, words);
    if (spot.file->mistakes->len > earlier_mistakes + wrong_options)
        return;
    scene->words = g_strv_builder_end(words);
    g_autoptr(GError) error = NULL;
    if (!options_parse(&scene->options, (int)g_strv_length(scene->words), scene->words, &error)) {
        story_option_mistake(spot, "targets", error);
        options_clear(&scene->options);
    }
}

static void read_run(StorySpot spot, StoryScene *scene) {
    check_keys(spot, RUN_KEYS, true);
    read_run_options(spot, scene);
    scene->hold = read_time(spot, "hold_ms", 0, LONGEST_HOLD_MS);
    size_t cue_count = json_array_size(read_list(spot, "cues"));
    for (spot.cue = 0; spot.cue < (int)cue_count; spot.cue++) {
        Cue cue = read_cue(spot);
        g_array_append_val(scene->cues, cue);
    }
}

static void read_card(StorySpot spot, StoryScene *scene) {
    check_keys(spot, CARD_KEYS, false);
    scene->title = read_text(spot, "title");
    scene->subtitle = read_text(spot, "subtitle");
    Nanos hold = read_time(spot, "hold_ms", 1, LONGEST_HOLD_MS);
    scene->hold = hold ? hold : USUAL_CARD_HOLD;
    read_option(spot, "theme", &scene->options, NULL);
}

static void read_scene(StorySpot spot, StoryScene *scene, int theme) {
    scene->cues = g_array_new(FALSE, FALSE, sizeof(Cue));
    if (!is_object(spot))
        return;
    if (value_at(spot, "targets"))
        read_run(spot, scene);
    else if (value_at(spot, "title"))
        read_card(spot, scene);
    else
        story_mistake(spot, "targets", "a scene needs this, or a \"title\" to be a title card");
    if (!value_at(spot, "theme"))
        scene->options.theme = theme;
}

static void read_film(StoryboardFile *file) {
    StorySpot spot = {file, WHOLE, WHOLE};
    if (!is_object(spot))
        return;
    check_keys(spot, FILM_KEYS, false);
    const Options *line = file->command_line;
    Options given = {0};
    read_option(spot, "size", &given, NULL);
    read_option(spot, "fps", &given, NULL);
    read_option(spot, "theme", &given, NULL);
    const char *audio = read_text(spot, "audio");
    file->audio_file = audio ? story_path(file->folder, audio) : NULL;
    size_t count = json_array_size(value_at(spot, "scenes"));
    if (count == 0)
        story_mistake(spot, "scenes", "expected a list of one scene or more, in square brackets");
    file->board = (Storyboard){.size = line->size.width ? line->size : given.size,
                               .fps = line->fps ? line->fps : given.fps,
                               .scenes = g_new0(StoryScene, count),
                               .scene_count = count};
    for (spot.scene = 0; spot.scene < (int)count; spot.scene++)
        read_scene(spot, &file->board.scenes[spot.scene],
                   line->has_theme ? line->theme : given.theme);
}

StoryboardFile *storyboard_read(const Options *options, GError **error) {
    const char *path = options->storyboard_file;
    g_autofree char *text = source_text_read(path, path, error);
    JsonFile *json = text ? json_file_parse(path, text, error) : NULL;
    if (!json)
        return NULL;
    StoryboardFile *file = g_new(StoryboardFile, 1);
    *file = (StoryboardFile){.command_line = options,
                             .folder = g_path_get_dirname(path),
                             .json = json,
                             .mistakes = g_ptr_array_new_with_free_func(g_free)};
    read_film(file);
    return file;
}

void storyboard_free(StoryboardFile *file) {
    for (size_t i = 0; i < file->board.scene_count; i++) {
        StoryScene *scene = &file->board.scenes[i];
        screencast_free(scene->cast);
        options_clear(&scene->options);
        g_strfreev(scene->words);
        g_array_unref(scene->cues);
    }
    g_free(file->board.scenes);
    g_ptr_array_unref(file->mistakes);
    json_file_free(file->json);
    g_free(file->audio_file);
    g_free(file->folder);
    g_free(file);
}
