/* Turns the text after an option into the value of its field. */
#include "app/cli/option_table.h"

#include "app/export/film.h"
#include "app/page/input_script.h"
#include "app/page/network/address.h"
#include "app/page/request_words.h"
#include "app/scene/panel_set.h"
#include "engine/base/error.h"
#include "engine/base/language.h"

#include <math.h>
#include <string.h>

enum { MIN_SIDE = 16 };

bool option_applies(const OptionRow *row, const Command *command) {
    if (!row->commands)
        return command->max_targets > 0 || row->kind == VALUE_NONE || row->kind == VALUE_LANGUAGE;
    g_auto(GStrv) names = g_strsplit(row->commands, " ", -1);
    return g_strv_contains((const char *const *)names, command->name);
}

static bool read_number(const OptionRow *row, const char *text, double *number, GError **error) {
    char *end = NULL;
    *number = g_ascii_strtod(text, &end);
    bool whole = row->kind == VALUE_INTEGER;
    if (end != text && !*end && *number >= row->min && *number <= row->max &&
        (!whole || *number == floor(*number)))
        return true;
    const char *what = row->kind == VALUE_NUMBER ? "a number" : "a number of milliseconds";
    error_set(error, "expected %s from %.12g to %.12g, not '%s'", whole ? "a whole number" : what,
              row->min, row->max, text);
    return false;
}

static bool store_number(const OptionRow *row, const char *text, void *field, GError **error) {
    double number = 0;
    if (!read_number(row, text, &number, error))
        return false;
    if (row->kind == VALUE_INTEGER)
        *(int *)field = (int)number;
    else if (row->kind == VALUE_MILLISECONDS)
        *(Nanos *)field = nanos_from_ms(number);
    else
        *(double *)field = number;
    return true;
}

static bool store_choice(const OptionRow *row, const char *text, int *field, GError **error) {
    g_auto(GStrv) words = g_strsplit(row->value, "|", -1);
    for (int i = 0; words[i]; i++) {
        if (g_str_equal(words[i], text)) {
            *field = i;
            return true;
        }
    }
    g_autofree char *list = g_strjoinv(" or ", words);
    error_set(error, "expected %s, not '%s'", list, text);
    return false;
}

static bool store_folder(const char *text, const char **field, GError **error) {
    *field = text;
    if (g_file_test(text, G_FILE_TEST_IS_DIR))
        return true;
    error_set(error, "there is no folder '%s'", text);
    return false;
}

static bool store_text(const char *text, const char **field, GError **error) {
    *field = text;
    if (g_utf8_validate(text, -1, NULL))
        return true;
    error_set(error, "expected text in UTF-8");
    return false;
}

static bool store_size(const char *text, PixelSize *field, GError **error) {
    g_auto(GStrv) sides = g_strsplit_set(text, "xX", -1);
    guint64 width = 0, height = 0;
    if (g_strv_length(sides) != 2 ||
        !g_ascii_string_to_unsigned(sides[0], 10, MIN_SIDE, FILM_MAX_LONG_SIDE, &width, NULL) ||
        !g_ascii_string_to_unsigned(sides[1], 10, MIN_SIDE, FILM_MAX_LONG_SIDE, &height, NULL) ||
        MIN(width, height) > FILM_MAX_SHORT_SIDE) {
        error_set(error,
                  "expected WIDTHxHEIGHT from %dx%d to the limit of %dx%d either way up, not '%s'",
                  MIN_SIDE, MIN_SIDE, FILM_MAX_LONG_SIDE, FILM_MAX_SHORT_SIDE, text);
        return false;
    }
    *field = (PixelSize){(int)width, (int)height};
    return true;
}

/* The last @ divides, since a selector or a caption may have its own. */
static bool store_timed(const OptionRow *row, const char *text, GArray *list, GError **error) {
    const char *at = strrchr(text, '@');
    if (!at || !g_utf8_validate(text, -1, NULL)) {
        error_set(error, "expected %s%s, not '%s'", row->value, at ? " in UTF-8" : "", text);
        return false;
    }
    double ms = 0;
    if (!read_number(row, at + 1, &ms, error)) {
        g_prefix_error(error, "after the last @ of %s, ", row->value);
        return false;
    }
    g_autofree char *subject = g_strndup(text, at - text);
    static InputAdder *const adders[] = {[VALUE_CLICK] = clicks_add,
                                         [VALUE_REQUEST] = requests_add,
                                         [VALUE_TYPING] = typing_add,
                                         [VALUE_KEY] = keys_add,
                                         [VALUE_SCROLL] = scrolls_add};
    if (row->kind != VALUE_CAPTION)
        return input_script_add(list, adders[row->kind], subject, nanos_from_ms(ms), error);
    Caption caption = {nanos_from_ms(ms), g_steal_pointer(&subject)};
    g_array_append_val(list, caption);
    return true;
}

/* An empty list is refused: it may be an unset variable, and must not mean every host. */
static bool store_hosts(const char *text, const char **field, GError **error) {
    if (*field)
        error_set(error, "it is given twice. Name all the hosts in one, between commas");
    else if (text && !*text)
        error_set(error, "expected hosts after the '='");
    else
        return host_list_check(*field = text ? text : "", error);
    return false;
}

static bool store_language(const char *text, const char **field, GError **error) {
    *field = text;
    if (language_choose(text))
        return true;
    g_autoptr(GString) list = g_string_new(language_code_at(0));
    for (int i = 1; i < language_count(); i++)
        g_string_append_printf(list, " or %s", language_code_at(i));
    error_set(error, "expected %s, not '%s'", list->str, text);
    return false;
}

static bool store(const OptionRow *row, const char *text, void *field, GError **error) {
    switch (row->kind) {
    case VALUE_NONE:
        *(bool *)field = true;
        return true;
    case VALUE_FOLDER:
        return store_folder(text, field, error);
    case VALUE_CHOICE:
        return store_choice(row, text, field, error);
    case VALUE_INPUT_FILE:
    case VALUE_OUTPUT_FILE:
        *(const char **)field = text;
        return true;
    case VALUE_HOSTS:
        return store_hosts(text, field, error);
    case VALUE_LANGUAGE:
        return store_language(text, field, error);
    case VALUE_TEXT:
        return store_text(text, field, error);
    case VALUE_PANELS:
        return panel_set_parse(text, field, error);
    case VALUE_SIZE:
        return store_size(text, field, error);
    case VALUE_CLICK:
    case VALUE_REQUEST:
    case VALUE_TYPING:
    case VALUE_KEY:
    case VALUE_SCROLL:
    case VALUE_CAPTION:
        return store_timed(row, text, *(GArray **)field, error);
    default:
        return store_number(row, text, field, error);
    }
}

bool option_store(const OptionRow *row, const char *text, Options *options, GError **error) {
    if (store(row, text, (char *)options + row->field, error))
        return true;
    g_prefix_error(error, "%s: ", row->name);
    return false;
}
