#include "app/cli/parse.h"

#include "app/cli/chromium_options.h"
#include "app/cli/operands.h"
#include "app/cli/option_table.h"
#include "app/cli/outputs.h"
#include "app/cli/storyboard_keys.h"
#include "app/cli/suggest.h"
#include "app/desktop/settings.h"
#include "engine/base/error.h"
#include "engine/base/language.h"

#include <string.h>

enum { NOT_GIVEN = -1 };

static const OptionRow *find_option(const char *name, GError **error) {
    for (const OptionRow *row = option_table; row->name; row++)
        if (g_str_equal(row->name, name) || g_strcmp0(row->short_name, name) == 0)
            return row;
    Suggestion suggestion = {.word = name};
    for (const OptionRow *row = option_table; row->name; row++)
        suggestion_offer(&suggestion, row->name);
    g_autofree char *advice = suggestion_finish(&suggestion, "'loopscope --help' lists them.");
    error_set(error, "unknown option '%s'. %s", name, advice);
    return NULL;
}

/* Reads the option at `*next`, as "--name value" or "--name=value", and moves to its last word. */
static const OptionRow *read_option(Options *options, char ***next, GError **error) {
    const char *equals = strchr(**next, '=');
    g_autofree char *name = g_strndup(**next, strcspn(**next, "="));
    const OptionRow *row = find_option(name, error);
    if (!row)
        return NULL;
    const char *value = equals ? equals + 1 : NULL;
    if (row->kind == VALUE_NONE && value) {
        error_set(error, "%s takes no value", name);
        return NULL;
    }
    if (row->kind != VALUE_NONE && row->kind != VALUE_HOSTS && !value && !(value = *++*next)) {
        error_set(error, "%s needs a value: %s %s", name, name, row->value);
        return NULL;
    }
    return option_store(row, value, options, error) ? row : NULL;
}

static bool read_words(Options *options, char **argv, GPtrArray *words, GPtrArray *given,
                       GError **error) {
    bool only_words = false;
    for (char **next = argv + 1; *next; next++) {
        if (only_words || (*next)[0] != '-' || !(*next)[1]) {
            g_ptr_array_add(words, *next);
        } else if (g_str_equal(*next, "--")) {
            only_words = true;
        } else {
            const OptionRow *row = read_option(options, &next, error);
            if (!row)
                return false;
            g_ptr_array_add(given, (void *)row);
        }
    }
    return true;
}

/* Leaves options->command NULL if the first word is a target. */
static bool take_command(Options *options, GPtrArray *words, GError **error) {
    if (words->len > 0 && g_str_equal(words->pdata[0], "help")) {
        options->help = true;
        g_ptr_array_remove_index(words, 0);
    }
    if (words->len == 0)
        return true;
    options->command = command_find(words->pdata[0]);
    if (options->command) {
        g_ptr_array_remove_index(words, 0);
    } else if (operand_is_unknown(words->pdata[0])) {
        operand_complain(words->pdata[0], true, error);
        return false;
    }
    return true;
}

static bool check_options_apply(const Options *options, const GPtrArray *given, GError **error) {
    for (size_t i = 0; i < given->len; i++) {
        const OptionRow *row = given->pdata[i];
        if (option_applies(row, options->command))
            continue;
        if (!row->commands) {
            error_set(error, "%s runs no page, so it has no %s", options->command->name, row->name);
            return false;
        }
        g_auto(GStrv) names = g_strsplit(row->commands, " ", -1);
        g_autoptr(GString) list = g_string_new(names[0]);
        for (size_t k = 1; names[k]; k++)
            g_string_append_printf(list, "%s%s", names[k + 1] ? ", " : " and ", names[k]);
        error_set(error, "%s is an option of %s, not of %s", row->name, list->str,
                  options->command->name);
        return false;
    }
    return true;
}

/* Only the window remembers, so that what a script reads does not depend on it. */
static void recall_language(const Options *options) {
    const char *remembered =
        options->interactive && !options->language ? settings_load().language : NULL;
    if (remembered)
        language_choose(remembered);
}

static void free_target(void *target) {
    target_free(target);
}

/* Sets options->storyboard_file if one of the words names one. */
static bool take_storyboard(Options *options, const GPtrArray *words, const GPtrArray *given,
                            GError **error) {
    for (guint i = 0; i < words->len; i++)
        if (name_is_storyboard(words->pdata[i]))
            options->storyboard_file = words->pdata[i];
    if (!options->storyboard_file)
        return true;
    if (options->command->run != record_command || words->len > 1) {
        error_set(error, "a storyboard is the only target of record: loopscope record %s -o FILE",
                  options->storyboard_file);
        return false;
    }
    for (guint i = 0; i < given->len; i++) {
        const OptionRow *row = given->pdata[i];
        options->has_theme |= row->field == offsetof(Options, theme);
        if (!story_takes_option(row)) {
            error_set(error, "%s is about one run, so it cannot go with a storyboard", row->name);
            return false;
        }
    }
    return true;
}

Options options_by_default(void) {
    return (Options){
        .targets = g_ptr_array_new_with_free_func(free_target),
        .host = HOST_BY_EXTENSION,
        .node = NODE_NOT_CHOSEN,
        .inputs = g_array_new(FALSE, FALSE, sizeof(ScriptedInput)),
        .clock = NOT_GIVEN,
        .max_memory_mb = DEFAULT_MAX_MEMORY_MB,
        .max_dropped = NOT_GIVEN,
        .max_freeze = NOT_GIVEN,
        .max_input = NOT_GIVEN,
        .runs = 1,
        .speed = 1,
        .at = NOT_GIVEN,
        .captions = captions_new(),
    };
}

bool options_parse(Options *options, int argc, char **argv, GError **error) {
    *options = options_by_default();
    g_autoptr(GPtrArray) words = g_ptr_array_new();
    g_autoptr(GPtrArray) given = g_ptr_array_new();
    if (argc > 0 &&
        (!read_words(options, argv, words, given, error) || !take_command(options, words, error)))
        return false;
    if (options->help || options->version)
        return true;
    if (!options->command)
        options->command = &commands[0];
    options->interactive = options->command->interactive;
    options->bounded = options->command->bounded;
    recall_language(options);
    options->shows_pictures = options->interactive || options->output_file || options->trace_file;
    options->asks_real_clock = options->clock == CLOCK_KIND_REAL;
    /* A page beside Chromium's has the same clock. */
    if (options->clock == NOT_GIVEN)
        options->clock =
            options->host == HOST_BOTH_BROWSERS ? CLOCK_KIND_REAL : options->command->clock;
    if (!check_options_apply(options, given, error) ||
        !take_storyboard(options, words, given, error))
        return false;
    if (options->storyboard_file)
        return outputs_check(options, error);
    return operands_read(options, words, error) && chromium_options_check(options, given, error) &&
           outputs_check(options, error);
}

void options_clear(Options *options) {
    g_clear_pointer(&options->targets, g_ptr_array_unref);
    g_clear_pointer(&options->inputs, g_array_unref);
    g_clear_pointer(&options->captions, g_array_unref);
}
