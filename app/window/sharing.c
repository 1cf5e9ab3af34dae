/* Share: what is open becomes one web page. Its pages run again unseen, with what the user did to
   them, and the work is done between the window's own frames. */
#include "app/export/album.h"
#include "app/page/interrupt.h"
#include "app/terminal/progress.h"
#include "app/window/parts.h"
#include "engine/base/language.h"

#include <stdio.h>

#define IDLE_SLICE (30 * MILLISECOND)
/* The news comes when the user is no longer waiting for it, and has a path to be read. */
#define NEWS_TIME (12 * SECOND)

typedef struct {
    Handout *handout; /* while one is being made */
    char *name;       /* for its file */
} Sharing;

/* A toast is soon gone, so the terminal gets it too. Takes over the message. */
static void finish(Window *window, Sharing *sharing, char *bytes) {
    g_autofree char *message = g_utf8_make_valid(bytes, -1);
    g_free(bytes);
    progress_hide();
    fprintf(stderr, "loopscope: %s\n", message);
    window_toast(window, "%s", message);
    window->toast_until = monotonic_time() + NEWS_TIME;
    g_clear_pointer(&sharing->handout, handout_free);
    g_clear_pointer(&sharing->name, g_free);
}

static void fail(Window *window, Sharing *sharing, const GError *error) {
    finish(window, sharing, language_format(C_("export", "No web page: %s"), error->message));
}

static void add_page(Window *window, Handout *handout, OpenPage *page) {
    const LessonVariant *variant = page->target->variant;
    Trace *trace = page_process_trace(page->process);
    g_auto(Replay) script = replay_new(options_viewport(window->options));
    page_process_take_visits(page->process, page->replay.inputs);
    replay_inherit(&script, &page->replay, trace);
    /* A lesson's notes and captions speak of its own script. */
    if (variant && variant->inputs->len) {
        g_array_set_size(script.inputs, 0);
        script.viewport = options_viewport(window->options);
    }
    /* Chromium is not started again: the run that it has made is shared as it is. */
    g_autoptr(Target) target = target_copy(page->target);
    if (target_runs_in_chromium(target)) {
        target->is_trace = true;
        target->trace = trace_ref(trace);
    }
    PageOptions run = window_page_options(window, page);
    run.target = target;
    replay_prepare(&script, &run);
    run.width = script.viewport.width;
    run.height = script.viewport.height;
    handout_add_page(handout, &run);
}

static void start(Window *window, Sharing *sharing) {
    const Scene *scene = &window->scene;
    const Lesson *lesson = scene->lesson;
    sharing->handout = handout_new(
        &(HandoutSetup){lesson, .opens_with_steps = scene->mode == MODE_STEP,
                        .has_captions = lesson && window->options->inputs->len == 0 &&
                                        scene->panes[0].variant == lesson->main[0] &&
                                        (scene->pane_count > 1 ? scene->panes[1].variant : NULL) ==
                                            lesson->main[1]});
    sharing->name = g_strdup(lesson ? lesson->name : window->pages[0].target->name);
    for (size_t i = 0; i < scene->pane_count; i++)
        add_page(window, sharing->handout, &window->pages[i]);
    g_autoptr(GError) error = NULL;
    if (lesson && !handout_add_other_variants(sharing->handout, window->options, &error))
        fail(window, sharing, error);
}

static void work(Window *window, Sharing *sharing, Nanos budget) {
    g_autoptr(GError) error = NULL;
    Progress progress = handout_advance(sharing->handout, budget, &error);
    if (progress == PROGRESS_GOING)
        return;
    g_autofree char *path =
        error ? NULL : album_add_handout(sharing->handout, sharing->name, &error);
    if (path)
        finish(window, sharing,
               language_format(C_("export", "Saved %s. It opens in any browser."), path));
    else
        fail(window, sharing, error);
}

static void cancel(Window *window, Sharing *sharing) {
    finish(window, sharing, g_strdup(C_("export", "Sharing was cancelled.")));
}

static void *sharing_open(G_GNUC_UNUSED Window *window) {
    return g_new0(Sharing, 1);
}

/* What was asked for is still made. */
static void sharing_close(Window *window, void *state) {
    Sharing *sharing = state;
    if (sharing->handout)
        SDL_HideWindow(window->surface->window);
    while (sharing->handout) {
        progress_show("Exporting", handout_share_done(sharing->handout));
        if (interrupt_pending())
            cancel(window, sharing);
        else
            work(window, sharing, IDLE_SLICE);
    }
    g_free(sharing);
}

static bool sharing_act(Window *window, void *state, Action action) {
    Sharing *sharing = state;
    if (action.kind != ACTION_SHARE)
        return false;
    if (sharing->handout)
        cancel(window, sharing);
    else if (window->scene.mode != MODE_GALLERY && window->scene.pane_count)
        start(window, sharing);
    window_redraw(window);
    return true;
}

static void sharing_update(Window *window, void *state) {
    const Sharing *sharing = state;
    Recording *recording = &window->scene.recording;
    recording->is_sharing = sharing->handout != NULL;
    if (!sharing->handout)
        return;
    if (!recording->is_encoding)
        recording->encoded = (float)handout_share_done(sharing->handout);
    window_redraw(window);
}

static void sharing_shown(Window *window, void *state) {
    Sharing *sharing = state;
    if (sharing->handout)
        work(window, sharing, window_work_slice(window, IDLE_SLICE));
}

const WindowPart sharing_part = {
    .open = sharing_open,
    .close = sharing_close,
    .act = sharing_act,
    .update = sharing_update,
    .shown = sharing_shown,
};
