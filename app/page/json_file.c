#include "app/page/json_file.h"

#include "engine/base/error.h"
#include "engine/base/language.h"
#include "engine/host/source_text.h"

#include <limits.h>
#include <string.h>

#define SPACE " \t\n"

bool json_mistake(const char *name, unsigned line, GError **error, const char *format, ...) {
    g_autofree char *isolating = language_isolating_format(format);
    va_list values;
    va_start(values, format);
    g_autofree char *words = g_strdup_vprintf(isolating, values);
    va_end(values);
    g_autofree char *site = g_strdup_printf("%s:%u", name, line);
    g_autofree char *whole_site = language_format("%s", site);
    error_set(error, "%s: %s", whole_site, words);
    return false;
}

/* Jansson tells no positions. It has accepted the text, so this need only find where values start.
 */
static GArray *find_lines(const char *text) {
    GArray *lines = g_array_new(FALSE, FALSE, sizeof(unsigned));
    unsigned line = 1;
    for (bool follows_key = false; *text; text++) {
        line += *text == '\n';
        follows_key |= *text == ':';
        if (strchr(SPACE ",:]}", *text))
            continue;
        if (!follows_key)
            g_array_append_val(lines, line);
        follows_key = false;
        if (*text == '"')
            for (text++; *text != '"';)
                text += *text == '\\' ? 2 : 1;
        else if (!strchr("[{", *text))
            text += strcspn(text, SPACE ",]}") - 1;
    }
    return lines;
}

static const char *last_sign_before(const char *text, const char *end) {
    while (end > text && strchr(SPACE, end[-1]))
        end--;
    return end > text ? end - 1 : text;
}

/* Jansson says what it expected, and stops just after what it found instead. */
static void explain_syntax(const char *name, const char *text, const json_error_t *problem,
                           GError **error) {
    const char *last = last_sign_before(text, text + MIN((size_t)problem->position, strlen(text)));
    const char *before = last_sign_before(text, last), *advice = "";
    unsigned line = source_line_of(text, last);
    if (*before == ',' && (*last == ']' || *last == '}')) {
        line = source_line_of(text, before);
        advice = _("JSON has no comma after the last item.");
    } else if (*last == '`' && last[1] == '`') {
        advice = _("Delete the Markdown fence around the JSON.");
    } else if (g_regex_match_simple("near '[/#]'$", problem->text, G_REGEX_RAW, 0)) {
        advice = _("JSON has no comments.");
    } else if (g_regex_match_simple("near '('|“|”|‘|«|\\w+)'$", problem->text, G_REGEX_RAW, 0)) {
        advice = _("Keys and texts need straight double quotes.");
    } else if (g_regex_match_simple("^'[]}]' expected near '[\"{]", problem->text, G_REGEX_RAW,
                                    0)) {
        advice = _("A comma may be missing before it.");
    }
    g_autofree char *words = g_utf8_make_valid(problem->text, -1);
    json_mistake(name, line, error, "%s%s%s", words, *advice ? ". " : "", advice);
}

JsonFile *json_file_parse(const char *name, const char *text, GError **error) {
    json_error_t problem;
    json_t *root = json_loads(text, JSON_REJECT_DUPLICATES, &problem);
    if (!root) {
        explain_syntax(name, text, &problem, error);
        return NULL;
    }
    return g_memdup2(&(JsonFile){name, root, find_lines(text)}, sizeof(JsonFile));
}

void json_file_free(JsonFile *file) {
    json_decref(file->root);
    g_array_unref(file->lines);
    g_free(file);
}

/* All trues are one json_t, so a value is known by what holds it. With neither a key nor an index,
   this is the holder itself. */
typedef struct {
    const json_t *holder;
    const char *key;
    size_t index;
} Spot;

/* Counts the values that come before the spot in the text. Returns whether it is in `json`. */
static bool count_up_to(json_t *json, const Spot *spot, guint *count) {
    bool is_holder = json == spot->holder;
    if (is_holder && !spot->key && spot->index == SIZE_MAX)
        return true;
    ++*count;
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(json, key, value) {
        if ((is_holder && g_strcmp0(key, spot->key) == 0) || count_up_to(value, spot, count))
            return true;
    }
    for (size_t i = 0; i < json_array_size(json); i++)
        if ((is_holder && i == spot->index) || count_up_to(json_array_get(json, i), spot, count))
            return true;
    return false;
}

static unsigned line_of(const JsonFile *file, Spot spot) {
    guint count = 0;
    return g_array_index(file->lines, unsigned, count_up_to(file->root, &spot, &count) ? count : 0);
}

unsigned json_key_line(const JsonFile *file, json_t *object, const char *key) {
    return line_of(file, (Spot){object, json_object_get(object, key) ? key : NULL, SIZE_MAX});
}

unsigned json_item_line(const JsonFile *file, json_t *list, size_t index) {
    return line_of(file, (Spot){list, NULL, index});
}

/* NULL if it does. */
static char *why_not_held(const json_t *value, const JsonKey *key) {
    json_int_t number = json_integer_value(value);
    if (key->holds == HOLDS_TEXT && !json_is_string(value))
        return language_format(_("\"%s\" must be a text, in double quotes"), key->name);
    if (key->holds == HOLDS_NUMBER && !json_is_number(value))
        return language_format(_("\"%s\" must be a number, with no quotes"), key->name);
    if (key->holds == HOLDS_INT && (!json_is_integer(value) || number != (int)number))
        return language_format(_("\"%s\" must be a whole number, such as 10"), key->name);
    if (key->holds == HOLDS_FLAG && !json_is_boolean(value))
        return language_format(_("\"%s\" must be true or false, with no quotes"), key->name);
    if (key->holds == HOLDS_LIST && !json_is_array(value))
        return language_format(_("\"%s\" must be a list, in square brackets"), key->name);
    return NULL;
}

static char *names_of(const JsonKey *keys) {
    GString *names = g_string_new(NULL);
    for (; keys->name; keys++)
        g_string_append_printf(names, "%s%s", names->len ? ", " : "", keys->name);
    return g_string_free(names, FALSE);
}

static char *why_wrong(const char *name, const json_t *value, const JsonKey *keys) {
    for (const JsonKey *key = keys; key->name; key++)
        if (g_str_equal(key->name, name))
            return why_not_held(value, key);
    g_autofree char *names = names_of(keys);
    return language_format(_("\"%s\" is unknown. The keys here are %s"), name, names);
}

bool json_check_keys(const JsonFile *file, json_t *list, size_t index, const JsonKey *keys,
                     GError **error) {
    json_t *object = list ? json_array_get(list, index) : file->root, *value = NULL;
    if (!json_is_object(object)) {
        g_autofree char *names = names_of(keys);
        return json_mistake(file->name, json_item_line(file, list, index), error,
                            _("this must be an object, in curly brackets. Its keys are %s"), names);
    }
    const char *name = NULL;
    json_object_foreach(object, name, value) {
        g_autofree char *why = why_wrong(name, value, keys);
        if (why)
            return json_mistake(file->name, json_key_line(file, object, name), error, "%s", why);
    }
    for (; keys->name; keys++)
        if (keys->is_required && !json_object_get(object, keys->name))
            return json_mistake(file->name, json_key_line(file, object, keys->name), error,
                                _("the object that begins here needs \"%s\""), keys->name);
    return true;
}
