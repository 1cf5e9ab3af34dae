#include "app/cli/parse.h"

#include "app/cli/operands.h"
#include "app/cli/option_table.h"
#include "app/cli/outputs.h"
#include "app/cli/suggest.h"
#include "engine/base/error.h"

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
    if (row->kind != VALUE_NONE && !value && !(value = *++*next)) {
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
        g_autofree char *list = g_strjoinv(" and ", names);
        error_set(error, "%s is an option of %s, not of %s", row->name, list,
                  options->command->name);
        return false;
    }
    return true;
}

static void free_target(void *target) {
    target_free(target);
}

bool options_parse(Options *options, int argc, char **argv, GError **error) {
    *options = (Options){
        .targets = g_ptr_array_new_with_free_func(free_target),
        .host = HOST_BY_EXTENSION,
        .clicks = g_array_new(FALSE, FALSE, sizeof(ScriptedInput)),
        .clock = NOT_GIVEN,
        .max_memory_mb = DEFAULT_MAX_MEMORY_MB,
        .max_dropped = NOT_GIVEN,
        .max_freeze = NOT_GIVEN,
        .speed = 1,
        .at = NOT_GIVEN,
        .captions = captions_new(),
    };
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
    if (options->clock == NOT_GIVEN)
        options->clock = options->command->clock;
    return check_options_apply(options, given, error) && operands_read(options, words, error) &&
           outputs_check(options, error);
}

void options_clear(Options *options) {
    g_clear_pointer(&options->targets, g_ptr_array_unref);
    g_clear_pointer(&options->clicks, g_array_unref);
    g_clear_pointer(&options->captions, g_array_unref);
}
