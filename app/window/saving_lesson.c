/* "Save as a lesson": its form, and the pages that it is made from. */
#include "app/window/parts.h"

#include "app/editor/new_lesson.h"
#include "app/page/own_lessons.h"
#include "app/page/shelf.h"
#include "app/window/incoming.h"
#include "app/window/lesson_clicks.h"
#include "engine/base/language.h"

#include <string.h>

enum { FIELD_SIZE = 2048, NAMES_SHOWN = 40 };

/* As they are now, with the text that the editor shows. */
static LessonPages open_pages(const Window *window) {
    LessonPages pages = {.count = window->scene.pane_count};
    g_assert(pages.count > 0);
    for (size_t i = 0; i < pages.count; i++) {
        const Pane *pane = &window->scene.panes[i];
        const Revision *revision = pane->editing.revision;
        Target *target = pages.targets[i] = target_copy(window->pages[i].target);
        pages.traces[i] = trace_ref(pane->trace);
        pages.files_read[i] = page_process_files_read(window->pages[i].process);
        if (!revision || revision->was_run)
            continue;
        g_free(target->text);
        target->text = g_strdup(revision->text);
        if (!target->on_disk)
            target_set_extension(target, target_extension_for(target, target->text));
    }
    return pages;
}

static const char *interned_valid(const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return g_intern_string(valid);
}

static void list_files(LessonForm *form, const LessonPages *pages) {
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) pieces = lesson_files_gather(pages, form->whole_folder, &error);
    g_autoptr(GString) names = g_string_new(NULL);
    form->file_count = pieces ? pieces->len : 0;
    for (guint i = 0; i < MIN(form->file_count, NAMES_SHOWN); i++)
        g_string_append_printf(names, "%s%s", i ? ", " : "",
                               ((LessonPiece *)g_ptr_array_index(pieces, i))->name);
    g_string_append(names, form->file_count > NAMES_SHOWN ? ", …" : "");
    form->file_names = interned_valid(names->str);
    form->problem = error ? interned_valid(error->message) : NULL;
}

static LessonForm form_for(const LessonPages *pages) {
    const Lesson *lesson = lesson_pages_lesson(pages);
    g_autofree char *library = own_lessons_folder();
    g_autofree char *shown = path_for_display(library);
    g_autofree char *stem = g_filename_display_basename(pages->targets[0]->path);
    *strrchr(stem, '.') = '\0';
    return (LessonForm){
        .typed = {"", "", ""},
        .otherwise = {g_intern_string(lesson ? lesson->title : stem),
                      g_intern_string(lesson ? lesson->summary : ""),
                      g_intern_string(lesson ? lesson->look_for : "")},
        .library = g_intern_string(shown),
        .quiz = lesson && lesson->quiz,
        .whole_folder = lesson_pages_are_project(pages),
        .is_copy = lesson != NULL,
    };
}

static bool has_only_code(const Window *window) {
    for (size_t i = 0; i < window->scene.pane_count; i++)
        if (window->pages[i].target->is_trace)
            return false;
    return window->scene.pane_count > 0;
}

static void show_form(Window *window) {
    if (!has_only_code(window)) {
        window_toast(window, _("A lesson is made of code, and a saved trace cannot run again."));
        return;
    }
    LessonPages pages = open_pages(window);
    window->scene.lesson_form = form_for(&pages);
    list_files(&window->scene.lesson_form, &pages);
    lesson_pages_clear(&pages);
    window_show_overlay(window, OVERLAY_LESSON_FORM);
    window->scene.focus = (Action){ACTION_WRITE_FIELD, FORM_TITLE, 0};
}

static void set_files(Window *window, bool whole_folder) {
    LessonPages pages = open_pages(window);
    window->scene.lesson_form.whole_folder = whole_folder;
    list_files(&window->scene.lesson_form, &pages);
    lesson_pages_clear(&pages);
}

static const char *words_of(const LessonForm *form, FormField field) {
    return *form->typed[field] ? form->typed[field] : form->otherwise[field];
}

static void save(Window *window) {
    LessonForm *form = &window->scene.lesson_form;
    NewLesson lesson = {words_of(form, FORM_TITLE), words_of(form, FORM_SUMMARY),
                        words_of(form, FORM_LOOK_FOR), form->quiz, form->whole_folder};
    LessonPages pages = open_pages(window);
    for (size_t i = 0; i < pages.count; i++)
        pages.clicks[i] = lesson_clicks_from_trace(pages.traces[i]);
    g_autoptr(GError) error = NULL;
    g_autofree char *folder = new_lesson_save(&lesson, &pages, &error);
    lesson_pages_clear(&pages);
    if (!folder || !window_open_path(window, folder, &error)) {
        form->problem = interned_valid(error->message);
        return;
    }
    g_autofree char *shown = path_for_display(folder);
    window_toast(window, _("Saved in %s. Its lesson.json has the notes and variants."), shown);
}

static void edit_field(Window *window, const SDL_Event *event, FormField field) {
    const char **typed = &window->scene.lesson_form.typed[field];
    char text[FIELD_SIZE];
    g_strlcpy(text, *typed, sizeof text);
    field_edit(window, event, text, sizeof text);
    *typed = g_intern_string(g_strdelimit(text, "\n\t", ' '));
}

static bool handle_event(Window *window, G_GNUC_UNUSED void *state, const SDL_Event *event) {
    Action focus = window->scene.focus;
    if (window->scene.overlay != OVERLAY_LESSON_FORM)
        return false;
    if (focus.kind == ACTION_WRITE_FIELD && field_takes(window, event))
        edit_field(window, event, (FormField)focus.index);
    else if (is_enter(window, event) &&
             (focus.kind == ACTION_WRITE_FIELD || focus.kind == ACTION_NONE))
        save(window);
    else
        return sheet_withholds(window, event);
    return true;
}

static bool act(Window *window, G_GNUC_UNUSED void *state, Action action) {
    if (action.kind == ACTION_NEW_LESSON) {
        show_form(window);
        return true;
    }
    if (window->scene.overlay != OVERLAY_LESSON_FORM)
        return false;
    if (action.kind == ACTION_WRITE_FIELD)
        window->scene.focus = action;
    else if (action.kind == ACTION_SET_QUIZ)
        window->scene.lesson_form.quiz = action.index;
    else if (action.kind == ACTION_SET_FILES)
        set_files(window, action.index);
    else if (action.kind == ACTION_SAVE_LESSON)
        save(window);
    else
        return false;
    return true;
}

const WindowPart saving_lesson_part = {.event = handle_event, .act = act};
