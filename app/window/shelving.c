/* The user's lessons and recent files: opens them, and keeps the window as they are on disk. */
#include "app/window/parts.h"

#include "app/editor/watch.h"
#include "app/page/own_lessons.h"
#include "app/page/recent.h"
#include "app/page/shelf.h"

typedef struct {
    Watch *watch;
    const Lesson *watched;
    bool is_shelf_fresh;
} Shelving;

static void wake(void *window) {
    window_wake(window);
}

static void *open_part(Window *window) {
    Shelving *shelving = g_new0(Shelving, 1);
    shelving->watch = window->scene.has_controls ? watch_new(wake, window) : NULL;
    return shelving;
}

static void close_part(Window *window, void *state) {
    Shelving *shelving = state;
    g_clear_pointer(&shelving->watch, watch_free);
    g_clear_pointer(&window->scene.shelf, g_ptr_array_unref);
    g_free(shelving);
}

void window_note_recent(const Window *window) {
    for (size_t i = window->scene.pane_count; window->scene.has_controls && i-- > 0;) {
        const Target *target = window->pages[i].target;
        if (target->on_disk && !lesson_is_bundled(target->lesson))
            recent_add(target->lesson ? target->lesson->folder : target->path);
    }
}

void window_read_shelf(Window *window) {
    g_clear_pointer(&window->scene.shelf, g_ptr_array_unref);
    window->scene.shelf = shelf_read();
    window_redraw(window);
}

bool window_open_path(Window *window, const char *path, GError **error) {
    Target *targets[MAX_PANES];
    size_t count = targets_at(path, targets, MAX_PANES, error);
    return count && window_try_targets(window, targets, count, error);
}

/* Each page stays with its variant, if the lesson still has that. */
static void reopen_lesson(Window *window) {
    const Scene *scene = &window->scene;
    g_autoptr(GError) error = NULL;
    const Lesson *lesson = lesson_open(scene->lesson->folder, &error);
    if (!lesson)
        window_toast(window, "%s", error->message);
    if (!lesson || g_str_equal(lesson->text, scene->lesson->text))
        return;
    const LessonVariant *variants[MAX_PANES] = {lesson->main[0], lesson->main[1]};
    for (size_t i = 0; i < scene->pane_count; i++) {
        const LessonVariant *shown = scene->panes[i].variant;
        const LessonVariant *same = lesson_find_variant(lesson, shown->name);
        if (same && shown != scene->lesson->main[i])
            variants[i] = same;
    }
    window_show_overlay(window, OVERLAY_NONE);
    window->scene.toast = NULL;
    window_open_variants(window, lesson, variants);
}

static void follow_lesson(Window *window, Shelving *shelving) {
    const Lesson *lesson = window->scene.lesson;
    bool is_own = lesson && !lesson_is_bundled(lesson);
    if (lesson != shelving->watched) {
        g_autofree char *file = is_own ? g_build_filename(lesson->folder, LESSON_FILE, NULL) : NULL;
        watch_clear(shelving->watch);
        if (file)
            watch_add(shelving->watch, file, NULL);
        shelving->watched = lesson;
    }
    if (watch_take_change(shelving->watch) && is_own)
        reopen_lesson(window);
}

static void update(Window *window, void *state) {
    Shelving *shelving = state;
    if (!shelving->watch)
        return;
    follow_lesson(window, shelving);
    bool is_shown = window->scene.mode == MODE_GALLERY;
    if (is_shown && !shelving->is_shelf_fresh)
        window_read_shelf(window);
    shelving->is_shelf_fresh = is_shown;
}

/* The user may be back from an editor or a file manager. */
static bool handle_event(G_GNUC_UNUSED Window *window, void *state, const SDL_Event *event) {
    if (event->type == SDL_WINDOWEVENT && event->window.event == SDL_WINDOWEVENT_FOCUS_GAINED)
        ((Shelving *)state)->is_shelf_fresh = false;
    return false;
}

static bool act(Window *window, void *state, Action action) {
    const GPtrArray *shelf = window->scene.shelf;
    if (action.kind != ACTION_OPEN_SHELVED)
        return false;
    g_autoptr(GError) error = NULL;
    if (shelf && (guint)action.index < shelf->len &&
        !window_open_path(window, shelf_item(shelf, (guint)action.index)->path, &error))
        window_toast(window, "%s", error->message);
    ((Shelving *)state)->is_shelf_fresh = false;
    return true;
}

const WindowPart shelving_part = {
    .open = open_part, .close = close_part, .event = handle_event, .act = act, .update = update};
