#include "app/cli/operands.h"

#include "app/cli/suggest.h"
#include "engine/base/error.h"
#include "engine/host/source_text.h"

#include <string.h>

static bool add(Options *options, Target *target) {
    if (target)
        g_ptr_array_add(options->targets, target);
    return target != NULL;
}

/* The lesson of "crunch" or "crunch/blocking". A file of the same name comes first. */
static const Lesson *lesson_named_by(const char *word) {
    if (strchr(word, '.') || g_file_test(word, G_FILE_TEST_IS_REGULAR))
        return NULL;
    g_autofree char *name = g_strndup(word, strcspn(word, "/"));
    return lesson_find(name);
}

bool operand_is_unknown(const char *word) {
    return !g_str_equal(word, "-") && !strchr(word, '.') && !g_path_is_absolute(word) &&
           !g_file_test(word, G_FILE_TEST_EXISTS) && !lesson_named_by(word);
}

static void offer_lessons(Suggestion *suggestion) {
    const GPtrArray *lessons = lessons_all();
    for (size_t i = 0; i < lessons->len; i++) {
        const Lesson *lesson = g_ptr_array_index(lessons, i);
        suggestion_offer(suggestion, lesson->name);
        for (size_t j = 0; j < lesson->variant_count; j++) {
            g_autofree char *name = g_strconcat(lesson->name, "/", lesson->variants[j].name, NULL);
            suggestion_offer(suggestion, name);
        }
    }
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
    offer_lessons(&suggestion);
    g_autoptr(GString) names = g_string_new(NULL);
    for (size_t i = 0; i < lesson->variant_count; i++)
        g_string_append_printf(names, "%s%s", i ? ", " : "", lesson->variants[i].name);
    g_autofree char *advice = suggestion_finish(&suggestion, "");
    error_set(error, "there is no '%s'; the variants of %s are %s.%s%s", word, lesson->name,
              names->str, *advice ? " " : "", advice);
}

static bool read_lesson(Options *options, const Lesson *lesson, const char *word, bool pair,
                        GError **error) {
    const char *slash = strchr(word, '/');
    if (slash && slash[1]) {
        const LessonVariant *variant = lesson_find_variant(lesson, slash + 1);
        if (!variant)
            complain_of_variant(lesson, word, error);
        return variant && add(options, target_from_variant(lesson, variant, error));
    }
    return add(options, target_from_variant(lesson, lesson->main[0], error)) &&
           (!pair || !lesson->main[1] ||
            add(options, target_from_variant(lesson, lesson->main[1], error)));
}

static bool read_operand(Options *options, const char *word, bool pair, GError **error) {
    if (g_str_equal(word, "-")) {
        g_autofree char *text = source_text_from_stream(stdin, "stdin", error);
        return text && add(options, target_from_text("stdin", text, strlen(text), error));
    }
    const Lesson *lesson = lesson_named_by(word);
    if (lesson)
        return read_lesson(options, lesson, word, pair, error);
    if (operand_is_unknown(word)) {
        operand_complain(word, false, error);
        return false;
    }
    return add(options, target_from_file(word, error));
}

static void label_with_host(Target *target, HostKind host) {
    g_autofree char *label = target->label;
    target->host = host;
    target->label = g_strdup_printf("%s in %s", label, host == HOST_NODE ? "Node" : "the browser");
}

static void apply_host(Options *options) {
    for (size_t i = 0; i < options->targets->len; i++) {
        Target *target = options_target(options, i);
        if (target->is_trace || options->host == HOST_BY_EXTENSION)
            continue;
        if (options->host != HOST_BOTH) {
            target->host = (HostKind)options->host;
            continue;
        }
        Target *twin = target_copy(target);
        label_with_host(target, HOST_BROWSER);
        label_with_host(twin, HOST_NODE);
        g_ptr_array_insert(options->targets, (int)++i, twin);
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

bool operands_read(Options *options, const GPtrArray *words, GError **error) {
    const Command *command = options->command;
    if (!check_count(command, words->len, "", error))
        return false;
    bool pair = options->host != HOST_BOTH && (size_t)words->len * 2 <= command->max_targets;
    for (size_t i = 0; i < words->len; i++)
        if (!read_operand(options, g_ptr_array_index(words, i), pair, error))
            return false;
    apply_host(options);
    return check_count(command, options->targets->len, ", as --host both makes two of each", error);
}
