/* loopscope list */
#include "app/cli/commands.h"

#include "app/page/installation.h"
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

static void print_lesson(const Lesson *lesson, int width) {
    printf("%s%-*s%s  %s\n", terminal_style(stdout, STYLE_BOLD), width, lesson->name,
           terminal_style(stdout, STYLE_PLAIN), lesson->summary);
    for (size_t i = 0; i < lesson->variant_count; i++) {
        g_autofree char *name = g_strconcat(lesson->name, "/", lesson->variants[i].name, NULL);
        printf("%-*s    %s\n", width, name, lesson->variants[i].label);
    }
}

int list_command(G_GNUC_UNUSED const Options *options) {
    const GPtrArray *lessons = lessons_all();
    if (lessons->len == 0) {
        g_autoptr(GError) error = NULL;
        error_set(&error, "there are no lessons in %s", installation_lessons());
        return command_fail(error);
    }
    int width = longest_name(lessons);
    for (size_t i = 0; i < lessons->len; i++)
        print_lesson(g_ptr_array_index(lessons, i), width);
    return EXIT_DONE;
}
