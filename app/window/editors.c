#include "app/window/editors.h"

#include "app/editor/saving.h"
#include "engine/base/language.h"
#include "engine/base/root.h"
#include "engine/base/source_kind.h"
#include "engine/host/source_text.h"

#include <string.h>

/* A draft is written after every change, unless that would take over this share of the time. */
enum { TIME_PER_TIME_KEEPING = 20 };
#define RETRY_TIME (2 * SECOND)

static const char *text_of(const Editor *editor) {
    return buffer_text(editor->document->buffer)->str;
}

static bool is_kept(const Editor *editor) {
    return editor->document->kept_version == buffer_version(editor->document->buffer);
}

static void keep(Window *window, Editor *editor) {
    g_autoptr(GError) error = NULL;
    Nanos began = monotonic_time();
    bool kept = is_kept(editor) || document_keep(editor->document, &error);
    if (!kept && !editor->cannot_keep)
        window_toast(window, _("Your edits are not backed up: %s"), error->message);
    editor->cannot_keep = !kept;
    editor->next_keep =
        began + (kept ? (monotonic_time() - began) * TIME_PER_TIME_KEEPING : RETRY_TIME);
}

/* The last resort, for edits that cannot be kept as a draft. */
static void rescue(Window *window, const Editor *editor) {
    const Target *origin = editor->document->origin;
    g_autofree char *path = save_as_new(origin->path, text_of(editor), g_get_tmp_dir(), NULL);
    const char *place = path ? path : "the terminal";
    if (path)
        window_toast(window, _("No draft could be written, so your edits are in %s."), path);
    else
        window_toast(window, _("No draft could be written, so your edits are in the terminal."));
    fprintf(stderr, "loopscope: no draft of %s could be written. The edited text is in %s.\n%s",
            origin->name, place, path ? "" : text_of(editor));
}

static void editor_free(Window *window, Editor *editor) {
    keep(window, editor);
    if (editor->cannot_keep)
        rescue(window, editor);
    document_free(editor->document);
    revision_unref(editor->run);
    revision_unref(editor->shown);
    g_free(editor);
}

static Editor *editor_new(Window *window, const Target *target, const Draft *chosen) {
    /* A page may be running edits, and a document starts from the file. */
    g_autoptr(Target) origin = target_copy(target);
    target_reload(origin, NULL);
    Editor *editor = g_new0(Editor, 1);
    editor->document = document_open(origin, chosen);
    editor->run = revision_new(target->path, target->text, NULL);
    editor->awaits_error = true;
    if (!g_str_equal(text_of(editor), target->text))
        window_toast(window, _("Your edits of %s are back. Ctrl+Enter runs them."), target->name);
    return editor;
}

static bool is_among(const Editor *editor, Editor *const list[], size_t count) {
    for (size_t i = 0; i < count; i++)
        if (list[i] == editor)
            return true;
    return false;
}

static Editor *find_editor(Editor *const list[MAX_PANES], const Target *target) {
    for (size_t i = 0; i < MAX_PANES; i++) {
        const Target *origin = list[i] ? list[i]->document->origin : NULL;
        if (origin && g_str_equal(origin->path, target->path) &&
            origin->on_disk == target->on_disk && g_str_equal(list[i]->run->text, target->text))
            return list[i];
    }
    return NULL;
}

/* Frees those that are not in `next`, which lets go of their drafts. */
static void hand_over(Editors *editors, Window *window, Editor *const next[MAX_PANES]) {
    for (size_t i = MAX_PANES; i-- > 0;) {
        Editor *old = editors->of_pane[i];
        if (old && !is_among(old, next, MAX_PANES) && !is_among(old, editors->of_pane, i))
            editor_free(window, old);
        editors->of_pane[i] = next[i];
        editors->watched[i] = 0;
    }
    editors->caret_pane = NO_PANE;
    watch_clear(editors->watch);
}

static const Target *source_in(const Window *window, size_t pane) {
    const Target *target = window->pages[pane].target;
    return target && !target->is_trace ? target : NULL;
}

/* New pages come with empty panes. */
static bool have_pages_changed(const Editors *editors, const Window *window) {
    for (size_t i = 0; i < MAX_PANES; i++)
        if ((source_in(window, i) || editors->of_pane[i]) &&
            !window->scene.panes[i].editing.revision)
            return true;
    return false;
}

static void attach(Editors *editors, Window *window, const Draft *chosen) {
    Editor *staying[MAX_PANES] = {0};
    for (size_t i = 0; i < MAX_PANES; i++)
        if (source_in(window, i) && !chosen)
            staying[i] = find_editor(editors->of_pane, source_in(window, i));
    hand_over(editors, window, staying);
    for (size_t i = 0; i < MAX_PANES; i++) {
        const Target *target = source_in(window, i);
        Editor *twin = target ? find_editor(editors->of_pane, target) : NULL;
        if (target)
            editors->of_pane[i] = twin ? twin : editor_new(window, target, chosen);
    }
}

static EditsKind edits_of(const Document *document) {
    if (!document->origin->on_disk)
        return EDITS_IN_NO_FILE;
    if (!document_is_edited(document))
        return EDITS_NONE;
    if (!document_can_save(document))
        return EDITS_OF_LESSON;
    return document_has_conflict(document) ? EDITS_IN_CONFLICT : EDITS_OF_FILE;
}

static void revise(Editor *editor) {
    revision_unref(editor->shown);
    editor->shown = revision_new(editor->document->origin->path, text_of(editor), editor->run);
    editor->shown_version = buffer_version(editor->document->buffer);
    editor->edits = edits_of(editor->document);
}

bool editors_have_caret(const Editors *editors, const Scene *scene) {
    return editors->caret_pane != NO_PANE && scene->overlay == OVERLAY_NONE &&
           scene->focus.kind == ACTION_NONE &&
           (scene->mode != MODE_STEP || scene->step.pane == editors->caret_pane);
}

void editors_show_caret(const Editors *editors, Scene *scene) {
    for (int i = 0; i < MAX_PANES; i++)
        scene->panes[i].editing.has_caret =
            i == editors->caret_pane && editors_have_caret(editors, scene);
}

static void fill_scene(Editors *editors, Scene *scene) {
    editors_show_caret(editors, scene);
    for (int i = 0; i < MAX_PANES; i++) {
        Editor *editor = editors->of_pane[i];
        if (!editor)
            continue;
        if (!editor->shown || editor->shown_version != buffer_version(editor->document->buffer))
            revise(editor);
        Selection selection = buffer_selection(editor->document->buffer);
        Editing *editing = &scene->panes[i].editing;
        editing->revision = editor->shown;
        editing->edits = editor->edits;
        editing->anchor = (uint32_t)selection.anchor;
        editing->caret = (uint32_t)selection.caret;
        if (editing->has_caret)
            scene->panes[i].code_file = 1;
    }
}

void editors_follow_pages(Editors *editors, Window *window) {
    if (!have_pages_changed(editors, window))
        return;
    attach(editors, window, NULL);
    fill_scene(editors, &window->scene);
}

void editors_show(Editors *editors, Window *window) {
    editors_follow_pages(editors, window);
    fill_scene(editors, &window->scene);
}

bool editors_open(Editors *editors, Window *window, Target *const targets[], size_t count,
                  const Draft *chosen) {
    g_autoptr(GError) error = NULL;
    if (!window_try_targets(window, targets, count, &error)) {
        window_toast(window, "%s", error->message);
        return false;
    }
    hand_over(editors, window, (Editor *[MAX_PANES]){0});
    attach(editors, window, chosen);
    fill_scene(editors, &window->scene);
    return true;
}

/* `extension` counts only for text that is in no file. */
static void run_as(Editors *editors, Window *window, Editor *editor, const char *extension) {
    document_rename(editor->document, extension);
    revision_unref(editor->run);
    editor->run = revision_new(editor->document->origin->path, text_of(editor), NULL);
    editor->awaits_error = true;
    revise(editor);
    fill_scene(editors, &window->scene);
    for (int i = 0; i < MAX_PANES; i++) {
        if (editors->of_pane[i] != editor)
            continue;
        Target *target = window->pages[i].target;
        g_free(target->text);
        target->text = g_strdup(text_of(editor));
        if (!target->on_disk)
            target_set_extension(target, extension);
        editors->watched[i] = 0;
        window_restart(window, i);
    }
}

void editors_run(Editors *editors, Window *window, Editor *editor) {
    run_as(editors, window, editor,
           target_extension_for(editor->document->origin, text_of(editor)));
}

/* The page says to name the file .mjs, which only loopscope can do for text that is in no file. */
static void retry_as_module(Editors *editors, Window *window, size_t pane) {
    Editor *editor = editors->of_pane[pane];
    const Target *origin = editor->document->origin;
    if (origin->on_disk || !editor->shown->was_run || !g_str_has_suffix(origin->path, ".js"))
        return;
    const ConsoleLine *error = &window_moment(window, (int)pane)->error;
    if (!error->text || error->site.file != 1 || !strstr(error->text, "name the file .mjs"))
        return;
    run_as(editors, window, editor, ".mjs");
    window_toast(window, _("This has await, import or export at its top, so it runs as a module."));
}

/* The page has found that text which is in no file parses only as TypeScript or JSX. */
static void take_name_from_page(Editors *editors, Window *window, size_t pane) {
    Editor *editor = editors->of_pane[pane];
    const Target *origin = editor->document->origin;
    const TraceSource *source = trace_nth_source(window->scene.panes[pane].trace, 0);
    if (origin->on_disk || !source || !name_needs_translation(source->name) ||
        name_needs_translation(window->pages[pane].target->path))
        return;
    const char *extension = source_kind_of(source->name)->extension;
    document_rename(editor->document, extension);
    target_set_extension(window->pages[pane].target, extension);
    revision_unref(editor->run);
    editor->run = revision_new(origin->path, window->pages[pane].target->text, NULL);
    revise(editor);
    fill_scene(editors, &window->scene);
    window_update_title(window);
    window_redraw(window);
}

/* The page chose the name, so it is NULL for one that the page could not have read. */
static char *path_beside(const Target *target, const TraceSource *source) {
    g_autofree char *folder = g_path_get_dirname(target->path);
    g_autofree char *path = g_canonicalize_filename(source->name, folder);
    bool is_readable =
        root_allows(target->root, path, NULL) && g_file_test(path, G_FILE_TEST_IS_REGULAR);
    return is_readable ? g_steal_pointer(&path) : NULL;
}

/* The page's own file, and then each script and style sheet as the page loads it. */
static void watch_files(Editors *editors, Window *window, size_t pane) {
    const Target *target = window->pages[pane].target;
    size_t *count = &editors->watched[pane];
    g_autoptr(GError) error = NULL;
    if (*count == 0 && target->on_disk && !watch_add(editors->watch, target->path, &error))
        window_toast(window, "%s", error->message);
    *count = MAX(*count, 1);
    for (const TraceSource *source;
         (source = trace_nth_source(window->scene.panes[pane].trace, *count)); ++*count) {
        g_autofree char *path = path_beside(target, source);
        if (path)
            watch_add(editors->watch, path, NULL);
    }
}

static bool has_stale_files(const Window *window, size_t pane) {
    const TraceSource *source;
    for (size_t i = 1; (source = trace_nth_source(window->scene.panes[pane].trace, i)); i++) {
        g_autofree char *path = path_beside(window->pages[pane].target, source);
        g_autofree char *text = path ? source_text_read(path, source->name, NULL) : NULL;
        if (text && !g_str_equal(text, source->text))
            return true;
    }
    return false;
}

static void reload(Editors *editors, Window *window, size_t pane) {
    Editor *editor = editors->of_pane[pane];
    g_autoptr(GError) error = NULL;
    if (!document_reload(editor->document, &error))
        window_toast(window, "%s", error->message);
    revise(editor);
    fill_scene(editors, &window->scene);
    window_redraw(window);
    if (editor->edits == EDITS_NONE && !editor->shown->was_run)
        editors_run(editors, window, editor);
    else if (has_stale_files(window, pane))
        window_restart(window, (int)pane);
}

void editors_update(Editors *editors, Window *window) {
    editors_show(editors, window);
    bool has_changed = watch_take_change(editors->watch);
    for (size_t i = 0; i < MAX_PANES; i++) {
        Editor *editor = editors->of_pane[i];
        if (!editor)
            continue;
        /* The file may also have changed between being read and being watched. */
        bool is_new = !editor->is_watched;
        editor->is_watched = true;
        if (has_changed)
            editors->watched[i] = 0; /* a link may now lead elsewhere */
        watch_files(editors, window, i);
        if (has_changed || is_new)
            reload(editors, window, i);
        retry_as_module(editors, window, i);
        take_name_from_page(editors, window, i);
        if (!is_among(editor, editors->of_pane, i))
            editor->document->origin->host = window->pages[i].target->host;
        if (monotonic_time() >= editor->next_keep)
            keep(window, editor);
        if (!is_kept(editor))
            window_redraw_in(window, editor->next_keep - monotonic_time());
    }
}

static void wake(void *window) {
    window_wake(window);
}

void editors_init(Editors *editors, Window *window) {
    *editors = (Editors){.caret_pane = NO_PANE, .watch = watch_new(wake, window)};
}

void editors_clear(Editors *editors, Window *window) {
    hand_over(editors, window, (Editor *[MAX_PANES]){0});
    watch_free(editors->watch);
}
