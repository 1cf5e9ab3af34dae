/* loopscope export */
#include "app/cli/commands.h"

#include "app/export/handout/document.h"
#include "app/export/handout/handout.h"
#include "app/page/installation.h"
#include "app/page/interrupt.h"
#include "app/page/shelf.h"
#include "app/terminal/progress.h"
#include "app/terminal/terminal.h"
#include "engine/base/error.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#define PROGRESS_PERIOD (40 * MILLISECOND)

/* It is number `index` of `count` that are to be made. */
static bool make(Handout *handout, const char *path, size_t index, size_t count, GError **error) {
    Progress progress = PROGRESS_GOING;
    while (progress == PROGRESS_GOING && !interrupt_pending()) {
        progress_show("Exporting", ((double)index + handout_share_done(handout)) / (double)count);
        progress = handout_advance(handout, PROGRESS_PERIOD, error);
    }
    progress_hide();
    if (progress != PROGRESS_FAILED && interrupt_pending())
        error_set(error, "interrupted");
    else if (progress == PROGRESS_DONE)
        return handout_save(handout, path, error);
    g_prefix_error(error, "%s was not written: ", path);
    return false;
}

static void say_what_is_left_out(const Handout *handout) {
    g_autofree char *notes = handout_abridgements(handout);
    g_autofree char *safe = notes ? terminal_safe_lines(notes) : NULL;
    for (char *rest = safe; rest;)
        fprintf(stderr, "loopscope: %s\n", strsep(&rest, "\n"));
}

static const Lesson *shared_lesson(const Options *options) {
    const Lesson *lesson = options_target(options, 0)->lesson;
    return options_target(options, options->targets->len - 1)->lesson == lesson ? lesson : NULL;
}

static int export_targets(const Options *options, GError **error) {
    bool is_whole = options->whole_lesson && options->host == HOST_BY_EXTENSION;
    g_autoptr(Handout) handout =
        handout_new(&(HandoutSetup){.lesson = shared_lesson(options),
                                    .opens_with_steps = options->steps,
                                    .has_captions = is_whole && options->inputs->len == 0,
                                    .prints_problems = true});
    for (size_t i = 0; i < options->targets->len; i++) {
        PageOptions page = options_page(options, options_target(options, i));
        handout_add_page(handout, &page);
    }
    if ((is_whole && !handout_add_other_variants(handout, options, error)) ||
        !make(handout, options->output_file, 0, 1, error))
        return -1;
    say_what_is_left_out(handout);
    for (size_t i = 0; i < options->targets->len; i++)
        if (!command_save_trace(options, i, handout_trace(handout, i), error))
            return -1;
    return handout_status(handout);
}

static Handout *plan_lesson(const Options *options, const Lesson *lesson, GError **error) {
    g_autoptr(Handout) handout = handout_new(&(HandoutSetup){
        lesson, .opens_with_steps = options->steps, .has_captions = true, .index = DOCUMENT_INDEX});
    for (size_t i = 0; i < G_N_ELEMENTS(lesson->main) && lesson->main[i]; i++) {
        g_autoptr(Target) target = target_from_variant(lesson, lesson->main[i], error);
        if (!target)
            return NULL;
        options_adopt(options, target);
        PageOptions page = options_page(options, target);
        handout_add_page(handout, &page);
    }
    return handout_add_other_variants(handout, options, error) ? g_steal_pointer(&handout) : NULL;
}

/* The index comes last. All are checked before any is written. */
static GPtrArray *prepare_folder(const char *folder, const GPtrArray *lessons, GError **error) {
    if (g_mkdir_with_parents(folder, 0777) != 0 || access(folder, W_OK) != 0) {
        error_set(error, "--output: cannot write in the folder '%s': %s", folder,
                  g_strerror(errno));
        return NULL;
    }
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i <= lessons->len; i++) {
        g_autofree char *name =
            i < lessons->len ? document_name_of(lessons, i) : g_strdup(DOCUMENT_INDEX);
        g_ptr_array_add(paths, g_build_filename(folder, name, NULL));
        if (!document_may_replace(paths->pdata[i], error))
            return NULL;
    }
    return g_steal_pointer(&paths);
}

static bool check_course(const Options *options, const GPtrArray *lessons, GError **error) {
    if (options->trace_file || options->inputs->len || options->root ||
        options->host != HOST_BY_EXTENSION || options->node == NODE_CHOICE_BOTH)
        error_set(error, "--all runs each lesson as it is written, so it cannot go with --trace, "
                         "--root, --host, --node both or scripted input");
    else if (lessons->len == 0)
        error_set(error, "there are no lessons in %s", installation_lessons());
    else
        return true;
    return false;
}

/* As in the gallery: the library's, and then the bundled ones. */
static GPtrArray *list_course(const GPtrArray *shelf) {
    GPtrArray *lessons = g_ptr_array_new();
    for (guint i = 0; i < shelf->len; i++) {
        const ShelfItem *item = shelf_item(shelf, i);
        g_autofree char *mistake = item->mistake ? terminal_safe_lines(item->mistake) : NULL;
        if (mistake && !item->is_recent)
            fprintf(stderr, "loopscope: leaving out a lesson: %s\n", mistake);
        else if (item->lesson && !item->is_recent)
            g_ptr_array_add(lessons, (void *)item->lesson);
    }
    g_ptr_array_extend(lessons, (GPtrArray *)lessons_all(), NULL, NULL);
    return lessons;
}

/* An error that a lesson leaves uncaught is part of the lesson. */
static int export_course(const Options *options, GError **error) {
    g_autoptr(GPtrArray) shelf = shelf_read();
    g_autoptr(GPtrArray) lessons = list_course(shelf);
    g_autoptr(GPtrArray) paths = check_course(options, lessons, error)
                                     ? prepare_folder(options->output_file, lessons, error)
                                     : NULL;
    if (!paths)
        return -1;
    int status = EXIT_DONE;
    for (size_t i = 0; i < lessons->len; i++) {
        const Lesson *lesson = lessons->pdata[i];
        g_autoptr(Handout) handout = plan_lesson(options, lesson, error);
        if (!handout || !make(handout, paths->pdata[i], i, lessons->len, error))
            return -1;
        if (handout_status(handout) == EXIT_PAGE_STOPPED) {
            g_autofree char *name = terminal_safe(lesson->name);
            fprintf(stderr, "loopscope: a page of %s was stopped at a limit, or crashed.\n", name);
            status = EXIT_PAGE_STOPPED;
        }
    }
    return document_save_index(lessons, paths->pdata[lessons->len], error) ? status : -1;
}

int export_command(const Options *options) {
    g_autoptr(GError) error = NULL;
    if (!options->output_file) {
        error_set(&error, options->all ? "name the folder to write in: -o FOLDER"
                                       : "name the file to write: -o FILE.html");
        return command_fail(error);
    }
    interrupt_hold();
    int status = (options->all ? export_course : export_targets)(options, &error);
    if (status < 0)
        status = command_fail(error);
    interrupt_release();
    return status;
}
