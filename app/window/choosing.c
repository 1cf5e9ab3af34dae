/* Open: walks through folders, by the path that is typed. */
#include "app/window/parts.h"

#include "app/page/own_lessons.h"
#include "app/page/recent.h"
#include "app/page/shelf.h"
#include "app/window/incoming.h"
#include "engine/base/source_kind.h"

#include <string.h>

/* With ~ spelled out. */
static char *typed_path(const Chooser *chooser) {
    const char *typed = chooser->typed;
    bool is_at_home = typed[0] == '~' && (typed[1] == '/' || !typed[1]);
    return g_strconcat(is_at_home ? g_get_home_dir() : "", typed + is_at_home, NULL);
}

static char *typed_folder(const Chooser *chooser) {
    g_autofree char *path = typed_path(chooser);
    g_autofree char *folder = g_path_get_dirname(path);
    return g_canonicalize_filename(folder, NULL);
}

static int by_kind_and_name(const void *left, const void *right) {
    const FolderEntry *a = *(FolderEntry *const *)left, *b = *(FolderEntry *const *)right;
    return a->kind != b->kind ? (int)a->kind - (int)b->kind : g_ascii_strcasecmp(a->name, b->name);
}

static void add_entry(GPtrArray *entries, const char *folder, const char *name) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    bool is_folder = g_file_test(path, G_FILE_TEST_IS_DIR);
    if (!is_folder && !(g_file_test(path, G_FILE_TEST_IS_REGULAR) &&
                        (source_kind_of(name) || name_is_trace(name))))
        return;
    size_t size = strlen(name) + 1;
    FolderEntry *entry = g_malloc(sizeof *entry + size);
    entry->kind = is_folder ? ENTRY_FOLDER : ENTRY_FILE;
    if (is_folder ? folder_is_lesson(path) : g_str_equal(name, LESSON_FILE))
        entry->kind = ENTRY_LESSON;
    memcpy(entry->name, name, size);
    g_ptr_array_add(entries, entry);
}

/* Hidden names show once their dot is typed. */
static void list_entries(Chooser *chooser) {
    const char *slash = strrchr(chooser->typed, '/');
    g_autofree char *start = g_utf8_casefold(slash ? slash + 1 : chooser->typed, -1);
    g_autofree char *folder = typed_folder(chooser);
    g_clear_pointer(&chooser->entries, g_ptr_array_unref);
    chooser->entries = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    for (const char *name; dir && (name = g_dir_read_name(dir));) {
        g_autofree char *folded =
            g_utf8_validate(name, -1, NULL) ? g_utf8_casefold(name, -1) : NULL;
        if (folded && g_str_has_prefix(folded, start) && (*name != '.' || *start))
            add_entry(chooser->entries, folder, name);
    }
    g_ptr_array_sort(chooser->entries, by_kind_and_name);
}

static void set_typed(Window *window, const char *typed) {
    Chooser *chooser = &window->scene.chooser;
    *chooser = (Chooser){g_intern_string(typed), .entries = chooser->entries};
    list_entries(chooser);
    window->scene.focus = (Action){0};
}

static void go_to(Window *window, const char *folder) {
    g_autofree char *whole = g_canonicalize_filename(folder, NULL);
    g_autofree char *shown = path_for_display(whole);
    g_autofree char *typed = g_strconcat(shown, g_str_equal(shown, "/") ? "" : "/", NULL);
    set_typed(window, typed);
}

static void go_to_place(Window *window, ChooserPlace place) {
    g_autofree char *here = typed_folder(&window->scene.chooser);
    g_autofree char *above = g_path_get_dirname(here);
    g_autofree char *library = own_lessons_folder();
    const char *folders[PLACE_COUNT] = {above, g_get_home_dir(), library};
    Action focus = window->scene.focus;
    go_to(window, folders[place]);
    window->scene.focus = focus;
}

static void show_chooser(Window *window) {
    g_autoptr(GPtrArray) recent = recent_read();
    g_autofree char *folder =
        recent->len ? g_path_get_dirname(g_ptr_array_index(recent, 0)) : g_get_current_dir();
    window_show_overlay(window, OVERLAY_CHOOSER);
    go_to(window, folder);
}

static void choose_path(Window *window, const char *path) {
    g_autoptr(GError) error = NULL;
    if (g_file_test(path, G_FILE_TEST_IS_DIR) && !folder_is_lesson(path)) {
        go_to(window, path);
    } else if (!window_open_path(window, path, &error)) {
        g_autofree char *problem = g_utf8_make_valid(error->message, -1);
        window->scene.chooser.problem = g_intern_string(problem);
    }
}

static void choose_entry(Window *window, guint index) {
    const Chooser *chooser = &window->scene.chooser;
    if (index >= chooser->entries->len) /* The picture that was clicked may be an older one. */
        return;
    const FolderEntry *entry = g_ptr_array_index(chooser->entries, index);
    g_autofree char *folder = typed_folder(chooser);
    g_autofree char *path = g_build_filename(folder, entry->name, NULL);
    choose_path(window, path);
}

/* The very name, or else the first that begins so. */
static void choose_typed(Window *window) {
    const Chooser *chooser = &window->scene.chooser;
    g_autofree char *path = typed_path(chooser);
    if (g_file_test(path, G_FILE_TEST_EXISTS) || chooser->entries->len == 0)
        choose_path(window, path);
    else
        choose_entry(window, 0);
}

/* A path that starts at the root or at home takes the place of the folder that was there. */
static void edit_path(Window *window, const SDL_Event *event) {
    char typed[PATH_MAX];
    size_t before = g_strlcpy(typed, window->scene.chooser.typed, sizeof typed);
    bool was_folder = g_str_has_suffix(typed, "/");
    field_edit(window, event, typed, sizeof typed);
    typed[strcspn(typed, "\n")] = '\0';
    const char *added = typed + MIN(before, strlen(typed));
    g_autofree char *path = g_filename_from_uri(added, NULL, NULL);
    if (path && g_utf8_validate(path, -1, NULL))
        set_typed(window, path);
    else
        set_typed(window, was_folder && (*added == '/' || *added == '~') ? added : typed);
}

static bool handle_event(Window *window, G_GNUC_UNUSED void *state, const SDL_Event *event) {
    if (window->scene.overlay != OVERLAY_CHOOSER)
        return false;
    if (field_takes(window, event))
        edit_path(window, event);
    else if (is_enter(window, event) && window->scene.focus.kind == ACTION_NONE)
        choose_typed(window);
    else
        return sheet_withholds(window, event) ||
               (event->type == SDL_KEYDOWN && event->key.keysym.sym == SDLK_SPACE);
    return true;
}

static bool act(Window *window, G_GNUC_UNUSED void *state, Action action) {
    if (action.kind == ACTION_OPEN_FILE)
        show_chooser(window);
    else if (action.kind == ACTION_CHOOSE)
        choose_entry(window, (guint)action.index);
    else if (action.kind == ACTION_GO_TO_PLACE)
        go_to_place(window, (ChooserPlace)action.index);
    else if (action.kind == ACTION_MORE_CHOICES)
        window->scene.chooser.page++;
    else
        return false;
    return true;
}

static void close_part(Window *window, G_GNUC_UNUSED void *state) {
    g_clear_pointer(&window->scene.chooser.entries, g_ptr_array_unref);
}

const WindowPart choosing_part = {.close = close_part, .event = handle_event, .act = act};
