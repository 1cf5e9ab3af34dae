#include "app/cli/operands.h"

#include "app/cli/suggest.h"
#include "app/page/input_script.h"
#include "app/page/own_lessons.h"
#include "app/page/request_words.h"
#include "app/page/shelf.h"
#include "engine/base/error.h"
#include "engine/base/language.h"
#include "engine/base/root.h"
#include "engine/base/source_kind.h"
#include "engine/host/source_text.h"

#include <string.h>

static bool add(Options *options, Target *target) {
    if (target)
        g_ptr_array_add(options->targets, target);
    return target != NULL;
}

static bool names_lesson(const char *word) {
    g_autofree char *folder = lesson_locate(word, NULL);
    return folder != NULL;
}

/* "" for a URL, "http://" for a server of this machine that is named without it, and else NULL. */
static const char *missing_scheme(const char *word) {
    if (g_regex_match_simple("^https?://", word, G_REGEX_CASELESS | G_REGEX_RAW, 0))
        return "";
    bool is_local =
        g_regex_match_simple("^(localhost|127\\.0\\.0\\.1):\\d+(/|$)", word, G_REGEX_RAW, 0);
    return is_local && !g_file_test(word, G_FILE_TEST_EXISTS) ? "http://" : NULL;
}

bool operand_is_unknown(const char *word) {
    return !missing_scheme(word) && !g_str_equal(word, "-") && !strchr(word, '.') &&
           !g_path_is_absolute(word) && !g_file_test(word, G_FILE_TEST_EXISTS) &&
           !names_lesson(word);
}

static void offer_variants(Suggestion *suggestion, const Lesson *lesson, const char *address) {
    for (size_t i = 0; i < lesson->variant_count; i++) {
        g_autofree char *name = g_strconcat(address, "/", lesson->variants[i].name, NULL);
        suggestion_offer(suggestion, name);
    }
}

static void offer_lesson(Suggestion *suggestion, const Lesson *lesson) {
    suggestion_offer(suggestion, lesson->name);
    offer_variants(suggestion, lesson, lesson->name);
}

static void offer_lessons(Suggestion *suggestion) {
    for (size_t i = 0; i < lessons_all()->len; i++)
        offer_lesson(suggestion, g_ptr_array_index(lessons_all(), i));
    g_autoptr(GPtrArray) shelf = shelf_read();
    for (guint i = 0; i < shelf->len; i++)
        if (shelf_item(shelf, i)->lesson && !shelf_item(shelf, i)->is_recent)
            offer_lesson(suggestion, shelf_item(shelf, i)->lesson);
}

void operand_complain(const char *word, bool may_be_command, GError **error) {
    Suggestion suggestion = {.word = word};
    for (const Command *command = commands; may_be_command && command->name; command++)
        suggestion_offer(&suggestion, command->name);
    offer_lessons(&suggestion);
    g_autofree char *advice = suggestion_finish(&suggestion, "'loopscope list' shows the lessons.");
    error_set(error, "there is no %sfile or lesson '%s'. %s", may_be_command ? "command, " : "",
              word, advice);
}

static void complain_of_variant(const Lesson *lesson, const char *word, GError **error) {
    Suggestion suggestion = {.word = word};
    g_autofree char *address = g_path_get_dirname(word);
    offer_variants(&suggestion, lesson, address);
    offer_lessons(&suggestion);
    g_autoptr(GString) names = g_string_new(NULL);
    for (size_t i = 0; i < lesson->variant_count; i++)
        g_string_append_printf(names, "%s%s", i ? ", " : "", lesson->variants[i].name);
    g_autofree char *advice = suggestion_finish(&suggestion, "");
    error_set(error, "there is no '%s'; the variants of %s are %s.%s%s", word, lesson->name,
              names->str, *advice ? " " : "", advice);
}

static bool read_lesson(Options *options, const Lesson *lesson, const char *word,
                        const char *variant_name, bool pair, GError **error) {
    if (*variant_name) {
        const LessonVariant *variant = lesson_find_variant(lesson, variant_name);
        if (!variant)
            complain_of_variant(lesson, word, error);
        return variant && add(options, target_from_variant(lesson, variant, error));
    }
    options->whole_lesson = pair ? lesson : NULL;
    return add(options, target_from_variant(lesson, lesson->main[0], error)) &&
           (!pair || !lesson->main[1] ||
            add(options, target_from_variant(lesson, lesson->main[1], error)));
}

static bool read_operand(Options *options, const char *word, bool pair, GError **error) {
    if (g_str_equal(word, "-")) {
        g_autofree char *text = source_text_from_stream(stdin, "stdin", error);
        return text && add(options, target_from_text("stdin", text, strlen(text), error));
    }
    if (missing_scheme(word)) {
        g_autofree char *url = g_strconcat(missing_scheme(word), word, NULL);
        return add(options, target_from_url(url, error));
    }
    const char *variant_name = NULL;
    g_autofree char *folder = lesson_locate(word, &variant_name);
    if (folder) {
        const Lesson *lesson = lesson_open(folder, error);
        return lesson && read_lesson(options, lesson, word, variant_name, pair, error);
    }
    if (operand_is_unknown(word)) {
        operand_complain(word, false, error);
        return false;
    }
    return add(options, target_from_file(word, error));
}

static void add_twin(const Options *options, const Target *target, HostKind host,
                     int node_version) {
    Target *twin = target_copy(target);
    twin->host = host;
    twin->node_version = node_version;
    g_free(twin->label);
    twin->label = language_format(C_("a page in a host", "%s in %s"), target->label,
                                  C_("host", options_host_words(options, twin)));
    g_ptr_array_add(options->targets, twin);
}

static void choose_host(const Options *options, Target *target) {
    if (options->host == HOST_BROWSER || options->host == HOST_NODE ||
        options->host == HOST_CHROMIUM)
        target->host = (HostKind)options->host;
    else if ((options->node != NODE_NOT_CHOSEN || has_requests(options->inputs)) &&
             !target->lesson && !name_is_html(target->path))
        target->host = HOST_NODE;
    if (options->node == NODE_CHOICE_20 && !target_has_fixed_version(target))
        target->node_version = NODE_20;
}

/* Adds a copy of `target` for each host and version that it is to run in. */
static void add_runs(const Options *options, Target *target) {
    choose_host(options, target);
    if (options->host == HOST_BOTH_BROWSERS && !target->is_trace) {
        add_twin(options, target, HOST_BROWSER, target->node_version);
        add_twin(options, target, HOST_CHROMIUM, target->node_version);
        return;
    }
    bool both_hosts = options->host == HOST_BOTH;
    bool both_versions = options->node == NODE_CHOICE_BOTH && !target_has_fixed_version(target) &&
                         (both_hosts || target->host == HOST_NODE);
    if (target->is_trace || (!both_hosts && !both_versions)) {
        g_ptr_array_add(options->targets, target_copy(target));
        return;
    }
    if (both_hosts)
        add_twin(options, target, HOST_BROWSER, target->node_version);
    add_twin(options, target, HOST_NODE, target->node_version);
    if (both_versions)
        add_twin(options, target, HOST_NODE, NODE_20);
}

static void apply_host(Options *options) {
    size_t named = options->targets->len;
    for (size_t i = 0; i < named; i++)
        add_runs(options, options_target(options, i));
    g_ptr_array_remove_range(options->targets, 0, named);
}

/* A bundled lesson keeps its own, and so does any that lies elsewhere. Text that is in no file runs
   as if it lay in the root. */
static void apply_root(const Options *options) {
    for (size_t i = 0; options->root && i < options->targets->len; i++) {
        Target *target = options_target(options, i);
        g_autofree char *root = path_resolved(options->root);
        if (lesson_is_bundled(target->lesson) ||
            (target->lesson && !path_is_within(target->root, root)))
            continue;
        target_set_root(target, options->root);
        if (!target->on_disk) {
            g_free(target->path);
            target->path = g_build_filename(target->root, target->name, NULL);
        }
    }
}

static bool check_count(const Command *command, size_t count, const char *why, GError **error) {
    if (count >= command->min_targets && count <= command->max_targets)
        return true;
    error_set(error, "%s%s. Usage: loopscope %s %s",
              count < command->min_targets ? "name a file or a lesson" : "too many targets", why,
              command->name, command->operands);
    return false;
}

static bool check_requests(const Options *options, GError **error) {
    for (size_t i = 0; i < options->targets->len && has_requests(options->inputs); i++) {
        const Target *target = options_target(options, i);
        if (target->is_trace || target->host != HOST_NODE) {
            error_set(error, "--request needs a server that runs in Node, and %s %s", target->name,
                      target->is_trace ? "is a saved trace" : "would run in the browser");
            return false;
        }
    }
    return true;
}

/* With a browser's page among the targets, as after --host both, the others go without. */
static bool check_keys(const Options *options, GError **error) {
    const Target *target = NULL;
    for (size_t i = 0; i < options->targets->len; i++) {
        target = options_target(options, i);
        if (!target->is_trace && target->host != HOST_NODE)
            return true;
    }
    if (!target || !input_script_has_keys_or_scrolls(options->inputs))
        return true;
    error_set(error, "--type, --key and --scroll need a page that runs in the browser, and %s %s",
              target->name, target->is_trace ? "is a saved trace" : "would run in Node");
    return false;
}

bool operands_read(Options *options, const GPtrArray *words, GError **error) {
    const Command *command = options->command;
    if (options->all) {
        if (words->len)
            error_set(error, "--all takes every lesson, so it cannot go with a target");
        return words->len == 0;
    }
    if (!check_count(command, words->len, "", error))
        return false;
    if (options->host == HOST_BROWSER && options->node != NODE_NOT_CHOSEN) {
        error_set(error, "--node chooses a version of Node, so it cannot go with --host browser");
        return false;
    }
    bool pair = !options_make_twins(options) && (size_t)words->len * 2 <= command->max_targets;
    for (size_t i = 0; i < words->len; i++)
        if (!read_operand(options, g_ptr_array_index(words, i), pair, error))
            return false;
    apply_root(options);
    apply_host(options);
    const char *why = options->node == NODE_CHOICE_BOTH     ? ", as --node both makes two of each"
                      : options->host == HOST_BOTH_BROWSERS ? ", as two hosts make two of each"
                                                            : ", as --host both makes two of each";
    return check_count(command, options->targets->len, why, error) &&
           check_requests(options, error) && check_keys(options, error);
}
