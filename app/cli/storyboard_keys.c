#include "app/cli/storyboard_keys.h"

#include "engine/base/error.h"

#include <string.h>

#define OF_THE_FILM "it belongs to the whole film, so put it beside \"scenes\""
#define OF_THE_COMMAND "a storyboard cannot ask for it, so give it on the command line"

/* The options that no scene has. A storyboard may come from anyone, so it writes no file and opens
   no network. */
static const struct {
    const char *option, *home;
} outsiders[] = {
    {"--size", OF_THE_FILM},
    {"--fps", OF_THE_FILM},
    {"--audio", OF_THE_FILM},
    {"--output", OF_THE_COMMAND},
    {"--vtt", OF_THE_COMMAND},
    {"--at", OF_THE_COMMAND},
    {"--allow-net", OF_THE_COMMAND},
    {"--lang", OF_THE_COMMAND},
    {"--help", OF_THE_COMMAND},
    {"--version", OF_THE_COMMAND},
    {"--trace", "a storyboard saves no trace. Save it with 'loopscope record TARGET --trace FILE'"},
};

static const char *home_of(const OptionRow *row) {
    for (size_t i = 0; i < G_N_ELEMENTS(outsiders); i++)
        if (g_str_equal(row->name, outsiders[i].option))
            return outsiders[i].home;
    return NULL;
}

bool story_takes_option(const OptionRow *row) {
    return (home_of(row) && row->field != offsetof(Options, trace_file)) ||
           row->field == offsetof(Options, theme);
}

static bool is_repeatable(const OptionRow *row) {
    return row->field == offsetof(Options, inputs) || row->kind == VALUE_CAPTION;
}

static char *key_of(const OptionRow *row) {
    const char *ending = row->kind == VALUE_MILLISECONDS ? "_ms" : "";
    return g_strdelimit(g_strconcat(row->name + 2, is_repeatable(row) ? "s" : ending, NULL), "-",
                        '_');
}

static bool is_of_record(const OptionRow *row) {
    return option_applies(row, command_find("record"));
}

static const OptionRow *row_of(const char *key) {
    for (const OptionRow *row = option_table; row->name; row++) {
        g_autofree char *own = key_of(row);
        if (is_of_record(row) && g_str_equal(own, key))
            return row;
    }
    return NULL;
}

const OptionRow *story_scene_option(const char *key) {
    const OptionRow *row = row_of(key);
    return row && !home_of(row) ? row : NULL;
}

GPtrArray *story_scene_keys(void) {
    GPtrArray *keys = g_ptr_array_new_with_free_func(g_free);
    for (const OptionRow *row = option_table; row->name; row++)
        if (is_of_record(row) && !home_of(row))
            g_ptr_array_add(keys, key_of(row));
    return keys;
}

const char *story_home_of_key(const char *key) {
    return row_of(key) ? home_of(row_of(key)) : NULL;
}

char *story_path(const char *folder, const char *path) {
    bool stands_alone = g_path_is_absolute(path) || g_str_equal(folder, ".");
    return stands_alone ? g_strdup(path) : g_build_filename(folder, path, NULL);
}

char *story_target(const char *folder, const char *word) {
    g_autofree char *first = g_strndup(word, strcspn(word, "/"));
    g_autofree char *beside = story_path(folder, first);
    bool is_path =
        g_file_test(beside, G_FILE_TEST_EXISTS) || (strchr(word, '.') && !strchr(first, ':'));
    return is_path ? story_path(folder, word) : g_strdup(word);
}

/* As it would be typed after the option. */
static char *text_of(const OptionRow *row, const json_t *value, const char *folder,
                     GError **error) {
    bool is_number =
        row->kind == VALUE_INTEGER || row->kind == VALUE_NUMBER || row->kind == VALUE_MILLISECONDS;
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    if (json_is_number(value) && (is_number || row->kind == VALUE_CHOICE))
        return g_strdup(g_ascii_formatd(digits, sizeof digits, "%.15g", json_number_value(value)));
    if (json_is_string(value) && row->kind == VALUE_FOLDER)
        return story_path(folder, json_string_value(value));
    if (json_is_string(value) && !is_number)
        return g_strdup(json_string_value(value));
    if (is_number)
        error_set(error, "expected a number, with no quotes");
    else
        error_set(error, "expected %s, in double quotes", row->value);
    return NULL;
}

static bool store_value(const OptionRow *row, const json_t *value, const char *folder,
                        Options *options, GStrvBuilder *words, GError **error) {
    g_autofree char *text = text_of(row, value, folder, error);
    if (!text || !option_store(row, g_intern_string(text), options, error))
        return false;
    g_autofree char *word = g_strconcat(row->name, "=", text, NULL);
    if (words)
        g_strv_builder_add(words, word);
    return true;
}

bool story_store_option(const char *key, const json_t *value, const char *folder, Options *options,
                        GStrvBuilder *words, GError **error) {
    const OptionRow *row = row_of(key);
    if (row->kind == VALUE_NONE) {
        if (!json_is_boolean(value))
            error_set(error, "expected true or false, with no quotes");
        else if (json_is_true(value) && words)
            g_strv_builder_add(words, row->name);
        return json_is_boolean(value);
    }
    if (!is_repeatable(row))
        return store_value(row, value, folder, options, words, error);
    if (!json_is_array(value))
        error_set(error, "expected a list, such as [\"%s\"]", row->value);
    for (size_t i = 0; i < json_array_size(value); i++)
        if (!store_value(row, json_array_get(value, i), folder, options, words, error))
            return false;
    return json_is_array(value);
}

static const OptionRow *option_at(const char *text) {
    size_t size = strspn(text, "-abcdefghijklmnopqrstuvwxyz");
    for (const OptionRow *row = option_table; row->name; row++)
        if (strlen(row->name) == size && g_str_has_prefix(text, row->name) && is_of_record(row))
            return row;
    return NULL;
}

char *story_reword(const char *message, const json_t *object, char **blamed) {
    GString *words = g_string_new(NULL);
    for (const char *at = message; *at;) {
        const OptionRow *row = at == message || at[-1] == ' ' ? option_at(at) : NULL;
        g_autofree char *key = row ? key_of(row) : NULL;
        bool is_given = key && json_object_get(object, key);
        if (!row || (home_of(row) && !is_given)) {
            g_string_append_c(words, *at++);
            continue;
        }
        bool is_heading = is_given && at == message && at[strlen(row->name)] == ':';
        at += strlen(row->name) + (is_heading ? strlen(": ") : 0);
        if (!is_heading)
            g_string_append_printf(words, "\"%s\"", key);
        if (is_given && !*blamed)
            *blamed = g_steal_pointer(&key);
    }
    return g_string_free(words, FALSE);
}
