/* loopscope list */
#include "app/cli/commands.h"

#include "app/page/installation.h"
#include "app/page/shelf.h"
#include "app/terminal/phrase.h"
#include "app/terminal/terminal.h"
#include "engine/base/error.h"

#include <string.h>

static int longest_name(const GPtrArray *lessons) {
    size_t longest = 0;
    for (size_t i = 0; i < lessons->len; i++) {
        const Lesson *lesson = g_ptr_array_index(lessons, i);
        for (size_t j = 0; j < lesson->variant_count; j++)
            longest = MAX(longest, strlen(lesson->name) + 1 + strlen(lesson->variants[j].name));
    }
    return (int)longest;
}

/* A stranger's words must neither start a line nor command the terminal. */
static char *on_one_line(const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autoptr(GRegex) controls = g_regex_new("\\p{Cc}", 0, 0, NULL);
    return g_regex_replace_literal(controls, valid, -1, 0, " ", 0, NULL);
}

/* A group has no line of its own, since scripts take the first word of each line for a name. A
   variant has no group. */
static void print_line(const char *name, int width, const char *words, const char *group) {
    bool is_plain = !strpbrk(name, " \t\n'\"\\$`&|;<>()*?[]{}#!~");
    g_autofree char *word = is_plain ? g_strdup(name) : g_shell_quote(name);
    g_autofree char *first = on_one_line(word);
    g_autofree char *phrase =
        group ? phrase_new("%s  [%s]", words, group) : phrase_new("%s", words);
    g_autofree char *whole = g_strconcat(group ? "" : "  ", phrase, NULL);
    g_autofree char *rest = on_one_line(whole);
    printf("%s%s%*s%s  %s\n", group ? terminal_style(stdout, STYLE_BOLD) : "", first,
           MAX(width - (int)g_utf8_strlen(first, -1), 0), "",
           group ? terminal_style(stdout, STYLE_PLAIN) : "", rest);
}

static void print_lesson(const Lesson *lesson, const char *name, const char *group, int width) {
    print_line(name, width, lesson->summary, group);
    for (size_t i = 0; i < lesson->variant_count; i++) {
        g_autofree char *variant = g_strconcat(name, "/", lesson->variants[i].name, NULL);
        print_line(variant, width, lesson->variants[i].label, NULL);
    }
}

static void print_item(const ShelfItem *item, int width) {
    const Lesson *lesson = item->lesson;
    if (item->mistake) {
        g_autofree char *mistake = on_one_line(item->mistake);
        fprintf(stderr, "loopscope: leaving out a lesson: %s\n", mistake);
    } else if (!lesson) {
        print_line(item->path, width, _("A file"), _("Recent"));
    } else if (item->is_recent) {
        print_lesson(lesson, item->path, _("Recent"), width);
    } else {
        g_autofree char *group = lesson->has_group
                                     ? language_format(_("Your lessons: %s"), lesson->group)
                                     : g_strdup(_("Your lessons"));
        print_lesson(lesson, lesson_find(lesson->name) ? item->path : lesson->name, group, width);
    }
}

int list_command(G_GNUC_UNUSED const Options *options) {
    const GPtrArray *lessons = lessons_all();
    g_autoptr(GPtrArray) shelf = shelf_read();
    if (lessons->len == 0 && shelf->len == 0) {
        g_autoptr(GError) error = NULL;
        error_set(&error, "there are no lessons in %s", installation_lessons());
        return command_fail(error);
    }
    int width = longest_name(lessons);
    for (size_t i = 0; i < lessons->len; i++) {
        const Lesson *lesson = g_ptr_array_index(lessons, i);
        print_lesson(lesson, lesson->name, lesson->group, width);
    }
    for (guint i = 0; i < shelf->len; i++)
        print_item(shelf_item(shelf, i), width);
    return EXIT_DONE;
}
