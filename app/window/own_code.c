/* The user's own code: pasted, dropped, new or a draft; and running, saving and reverting it. */
#include "app/window/parts.h"

#include "app/page/own_lessons.h"
#include "app/window/incoming.h"
#include "app/window/typing.h"
#include "engine/base/language.h"

#include <string.h>

typedef struct {
    Editors editors;
    Typing typing;
    Drop drop;
} OwnCode;

static const struct {
    const char *name, *text;
} starters[STARTER_COUNT] = {
    [STARTER_SCRIPT] = {"untitled.js", "setTimeout(() => console.log('task'));\n"
                                       "queueMicrotask(() => console.log('microtask'));\n"
                                       "console.log('script');\n"},
    [STARTER_PAGE] = {"untitled.html", "<button id=\"start\">Start</button>\n"
                                       "<p id=\"label\">Ready</p>\n"
                                       "<script>\n"
                                       "start.onclick = () => {\n"
                                       "  label.textContent = 'Working';\n"
                                       "  const end = Date.now() + 1000;\n"
                                       "  while (Date.now() < end);\n"
                                       "  label.textContent = 'Done';\n"
                                       "};\n"
                                       "</script>\n"},
    [STARTER_NODE] = {"untitled.cjs", "setImmediate(() => console.log('immediate'));\n"
                                      "Promise.resolve().then(() => console.log('promise'));\n"
                                      "process.nextTick(() => console.log('tick'));\n"
                                      "console.log('script');\n"},
};

/* A window that only measures has no editors. */
static void *open_part(Window *window) {
    if (!window->scene.has_controls)
        return NULL;
    OwnCode *own = g_new0(OwnCode, 1);
    editors_init(&own->editors, window);
    return own;
}

static void close_part(Window *window, void *state) {
    OwnCode *own = state;
    if (!own)
        return;
    editors_clear(&own->editors, window);
    g_clear_pointer(&window->scene.drafts, g_ptr_array_unref);
    drop_clear(&own->drop);
    g_free(own);
}

/* It is a draft from the start, since the clipboard will soon hold something else. */
static void open_text(OwnCode *own, Window *window, const char *text) {
    g_autoptr(GError) error = NULL;
    if (!text[strspn(text, " \t\r\n")]) {
        window_toast(window, _("There is no text to run. Copy some JavaScript or HTML first."));
        return;
    }
    Target *target = target_from_text("pasted", text, strlen(text), &error);
    if (target)
        editors_open(&own->editors, window, &target, 1, &(Draft){.text = target->text});
    else
        window_toast(window, "%s", error->message);
}

static void open_files(OwnCode *own, Window *window, const GPtrArray *paths) {
    if (paths->len > MAX_PANES) {
        window_toast(window, _("Drop one file, or two to run side by side, not %u."), paths->len);
        return;
    }
    g_autoptr(GError) error = NULL;
    Target *targets[MAX_PANES] = {0};
    size_t count = 0;
    for (guint i = 0; i < paths->len && !error; i++)
        count += targets_at(g_ptr_array_index(paths, i), targets + count, MAX_PANES / paths->len,
                            &error);
    if (!error) {
        editors_open(&own->editors, window, targets, count, NULL);
        return;
    }
    target_free(targets[0]);
    window_toast(window, "%s", error->message);
}

static bool take_drop(OwnCode *own, Window *window, const SDL_Event *event) {
    if (!drop_follow(&own->drop, window, event))
        return false;
    if (own->drop.files)
        open_files(own, window, own->drop.files);
    else if (own->drop.text)
        open_text(own, window, own->drop.text);
    drop_clear(&own->drop);
    window_redraw(window);
    return true;
}

static void open_starter(OwnCode *own, Window *window, Starter starter) {
    g_autofree char *path = g_canonicalize_filename(starters[starter].name, NULL);
    Target *target = target_in_memory(path, starters[starter].text);
    if (editors_open(&own->editors, window, &target, 1, NULL))
        typing_begin(&own->typing, &own->editors, window, 0);
}

static void list_drafts(Window *window) {
    g_autoptr(GError) error = NULL;
    g_clear_pointer(&window->scene.drafts, g_ptr_array_unref);
    window->scene.drafts = drafts_read(&error);
    window_show_overlay(window, OVERLAY_OWN_CODE);
    if (error)
        window_toast(window, "%s", error->message);
}

static void open_draft(OwnCode *own, Window *window, const Draft *draft) {
    Target *target = draft_target(draft);
    g_free(target->text);
    target->text = g_strdup(draft->text);
    editors_open(&own->editors, window, &target, 1, draft);
}

static void remove_draft(Window *window, Draft *draft) {
    g_autoptr(GError) error = NULL;
    if (!draft_claim(draft))
        window_toast(window, _("That draft is open in a window, so it stays."));
    else if (!draft_remove(draft, &error))
        window_toast(window, "%s", error->message);
    list_drafts(window);
}

static void save_copy(OwnCode *own, Window *window, Document *document) {
    g_autoptr(GError) error = NULL;
    const char *documents = g_get_user_special_dir(G_USER_DIRECTORY_DOCUMENTS);
    g_autofree char *folder =
        g_build_filename(documents ? documents : g_get_home_dir(), "loopscope", NULL);
    g_autofree char *path = document_save_copy(document, folder, &error);
    Target *target = path ? target_from_file(path, &error) : NULL;
    if (!target) {
        window_toast(window, "%s", error->message);
        return;
    }
    target->host = document->origin->host;
    bool had_caret = own->editors.caret_pane != NO_PANE;
    if (editors_open(&own->editors, window, &target, 1, NULL) && had_caret)
        typing_begin(&own->typing, &own->editors, window, 0);
    g_autofree char *shown = g_filename_display_name(path);
    window_toast(window, _("Saved as %s"), shown);
}

static void save(OwnCode *own, Window *window, Editor *editor) {
    g_autoptr(GError) error = NULL;
    Document *document = editor->document;
    if (!document_can_save(document))
        save_copy(own, window, document);
    else if (document_save(document, &error))
        window_toast(window, _("Saved %s"), document->origin->name);
    else
        window_toast(window, "%s", error->message);
}

static void revert(OwnCode *own, Window *window, Editor *editor) {
    g_autoptr(GError) error = NULL;
    if (!document_revert(editor->document, &error)) {
        window_toast(window, "%s", error->message);
        return;
    }
    editors_run(&own->editors, window, editor);
    window_toast(window, _("Your edits are set aside. Ctrl+N lists them among the drafts."));
}

/* The one with the caret or the focus, or else the one with edits that have not been run. */
static int pane_meant(const Editors *editors, const Scene *scene, Action action) {
    if (action.pane != EVERY_PANE)
        return action.pane;
    if (editors->caret_pane != NO_PANE)
        return editors->caret_pane;
    if (scene->focus.kind == ACTION_CODE || scene->focus.kind == ACTION_PAGE)
        return scene->focus.pane;
    if (scene->mode == MODE_STEP)
        return scene->step.pane;
    return editors->of_pane[1] && !editors->of_pane[1]->shown->was_run &&
           editors->of_pane[1] != editors->of_pane[0];
}

static bool act_in_editor(OwnCode *own, Window *window, Action action) {
    int pane = pane_meant(&own->editors, &window->scene, action);
    Editor *editor = own->editors.of_pane[pane];
    if (!editor)
        window_toast(window, _("A saved trace cannot be edited or run again."));
    else if (action.kind == ACTION_RUN_CODE)
        editors_run(&own->editors, window, editor);
    else if (action.kind == ACTION_SAVE_CODE)
        save(own, window, editor);
    else if (action.kind == ACTION_REVERT_CODE)
        revert(own, window, editor);
    else
        typing_begin(&own->typing, &own->editors, window, pane);
    return true;
}

static bool act(Window *window, void *state, Action action) {
    OwnCode *own = state;
    Scene *scene = &window->scene;
    g_autofree char *text = NULL;
    if (!own)
        return false;
    editors_show(&own->editors, window);
    switch (action.kind) {
    case ACTION_OWN_CODE:
        scene->drafts_page = 0;
        list_drafts(window);
        return true;
    case ACTION_MORE_DRAFTS:
        scene->drafts_page++;
        return true;
    case ACTION_NEW_CODE:
        open_starter(own, window, (Starter)action.index);
        return true;
    case ACTION_OPEN_DRAFT:
    case ACTION_REMOVE_DRAFT:
        /* The picture that was clicked may be older than the list. */
        if ((guint)action.index >= scene->drafts->len)
            return true;
        if (action.kind == ACTION_OPEN_DRAFT)
            open_draft(own, window, g_ptr_array_index(scene->drafts, action.index));
        else
            remove_draft(window, g_ptr_array_index(scene->drafts, action.index));
        return true;
    case ACTION_PASTE:
        text = read_clipboard(window);
        if (text)
            open_text(own, window, text);
        return true;
    case ACTION_CODE:
    case ACTION_EDIT_CODE:
    case ACTION_RUN_CODE:
    case ACTION_SAVE_CODE:
    case ACTION_REVERT_CODE:
        return act_in_editor(own, window, action);
    default:
        return false;
    }
}

static bool handle_event(Window *window, void *state, const SDL_Event *event) {
    OwnCode *own = state;
    if (!own)
        return false;
    editors_follow_pages(&own->editors, window);
    bool is_taken =
        take_drop(own, window, event) || typing_handle(&own->typing, &own->editors, window, event);
    editors_show_caret(&own->editors, &window->scene);
    return is_taken;
}

static void update(Window *window, void *state) {
    OwnCode *own = state;
    if (!own)
        return;
    editors_update(&own->editors, window);
    typing_scroll(&own->typing, &own->editors, window);
}

const WindowPart own_code_part = {
    .open = open_part, .close = close_part, .event = handle_event, .act = act, .update = update};
