/* Record and the still. While the user records, a swap costs one copy of the Scene; the pictures
   are drawn again and encoded afterwards, between the window's own frames. */
#include "app/export/album.h"
#include "app/export/encoder.h"
#include "app/page/interrupt.h"
#include "app/terminal/progress.h"
#include "app/window/parts.h"
#include "engine/base/language.h"

#include <stdio.h>

/* Its scenes take about 6 MB a minute. */
enum { LONGEST_TAKE_MINUTES = 30 };
/* How long the encoder may keep the window from the user, when no page needs it. */
#define IDLE_SLICE (40 * MILLISECOND)
/* The news comes when the user is no longer waiting for it, and has a path to be read. */
#define NEWS_TIME (12 * SECOND)
#define SEARCH_POLL (30 * MILLISECOND)

typedef struct {
    Take *take;   /* while recording */
    GQueue ended; /* of Take; the first is being encoded */
    Video *video;
    /* It starts with a take, so that bad news comes before the user's work. */
    EncoderSearch *search;
    Progress searched;

    bool wants_still;
    GThreadPool *still_writer; /* compressing one takes several frames' time */
    GAsyncQueue *still_news;   /* of messages */
    const char *own_toast;     /* which no recording should show */
} Takes;

typedef struct {
    Still still;
    Window *window;
} StillJob;

/* A toast is soon gone, so the terminal gets it too. */
G_GNUC_PRINTF(3, 4) static void say(Window *window, Takes *takes, const char *format, ...) {
    g_autofree char *isolating = language_isolating_format(format);
    va_list values;
    va_start(values, format);
    g_autofree char *bytes = g_strdup_vprintf(isolating, values);
    va_end(values);
    g_autofree char *message = g_utf8_make_valid(bytes, -1);
    progress_hide();
    fprintf(stderr, "loopscope: %s\n", message);
    window_toast(window, "%s", message);
    window->toast_until = monotonic_time() + NEWS_TIME;
    takes->own_toast = window->scene.toast;
}

static Scene scene_to_keep(const Window *window, const Takes *takes) {
    Scene scene = window->scene;
    scene.recording = (Recording){0};
    if (scene.toast == takes->own_toast)
        scene.toast = NULL;
    return scene;
}

static void add_to_take(Window *window, Takes *takes) {
    Scene scene = scene_to_keep(window, takes);
    take_add(takes->take, &scene, monotonic_time(), window->pacer.hz);
}

static const Format *take_format(void) {
    return format_of(".mp4", NULL);
}

/* Tells the user, once, if the video will not be the usual one. */
static void follow_search(Window *window, Takes *takes, Nanos budget) {
    if (takes->searched != PROGRESS_GOING)
        return;
    g_autoptr(GError) error = NULL;
    takes->searched = encoder_search_advance(takes->search, budget, &error);
    g_autofree char *remark =
        takes->searched == PROGRESS_DONE ? encoder_search_remark(takes->search) : NULL;
    if (error && takes->take)
        say(window, takes, _("This take will be kept only as a trace: %s"), error->message);
    else if (remark)
        say(window, takes, _("Recording, but %s"), remark);
    else if (takes->searched == PROGRESS_GOING)
        window_redraw_in(window, SEARCH_POLL);
}

/* Again after a failure, since the user may have installed another ffmpeg. */
static void start_search_if_needed(Takes *takes) {
    if (takes->search && takes->searched != PROGRESS_FAILED)
        return;
    encoder_search_free(takes->search);
    takes->search = encoder_search_new(take_format());
    takes->searched = PROGRESS_GOING;
}

static void start_take(Window *window, Takes *takes) {
    start_search_if_needed(takes);
    takes->take = take_new();
    follow_search(window, takes, 0);
}

static void queue_take(Takes *takes) {
    start_search_if_needed(takes);
    g_queue_push_tail(&takes->ended, g_steal_pointer(&takes->take));
}

static void end_take(Window *window, Takes *takes) {
    add_to_take(window, takes);
    queue_take(takes);
}

static void drop_first_take(Takes *takes) {
    g_clear_pointer(&takes->video, video_free);
    take_free(g_queue_pop_head(&takes->ended));
}

static void give_up(Window *window, Takes *takes, const char *cause) {
    g_autoptr(GError) error = NULL;
    g_clear_pointer(&takes->video, video_free); /* which may be what fills the disk */
    g_autofree char *sentence = g_strconcat(cause, g_str_has_suffix(cause, ".") ? "" : ".", NULL);
    g_autofree char *files = album_add_traces(g_queue_peek_head(&takes->ended), &error);
    say(window, takes,
        files ? _("No video: %s The take is kept as a trace: %s")
              : _("No video: %s The take cannot be kept as a trace: %s"),
        sentence, files ? files : error->message);
    drop_first_take(takes);
}

static void encode(Window *window, Takes *takes, Nanos budget) {
    g_autoptr(GError) error = NULL;
    follow_search(window, takes, budget);
    if (takes->searched == PROGRESS_GOING)
        return;
    if (!takes->video && encoder_search_advance(takes->search, 0, &error) == PROGRESS_DONE) {
        Film film = take_film(g_queue_peek_head(&takes->ended));
        takes->video =
            video_begin(&film, take_format(), encoder_search_result(takes->search), true, &error);
    }
    if (takes->video && video_advance(takes->video, budget, &error) == PROGRESS_GOING)
        return;
    g_autofree char *path = error ? NULL : album_add_video(takes->video, &error);
    if (!path) {
        give_up(window, takes, error->message);
        return;
    }
    say(window, takes, _("Saved %s"), path);
    drop_first_take(takes);
}

static void write_still(void *data, void *context) {
    g_autofree StillJob *job = data;
    Takes *takes = context;
    g_autoptr(GError) error = NULL;
    g_autofree char *path = album_add_still(&job->still, &error);
    g_free((void *)job->still.pixels);
    g_async_queue_push(takes->still_news,
                       path ? language_format(_("Saved %s"), path)
                            : language_format(_("No picture: %s"), error->message));
    window_wake(job->window);
}

static void take_still(Window *window, Takes *takes) {
    int width = window->scene.width, height = window->scene.height;
    uint32_t *pixels = g_new(uint32_t, (size_t)width * height);
    renderer_read(window->surface->renderer, pixels);
    StillJob job = {{width, height, pixels}, window};
    g_thread_pool_push(takes->still_writer, g_memdup2(&job, sizeof job), NULL);
}

static void tell_of_stills(Window *window, Takes *takes) {
    for (char *message; (message = g_async_queue_try_pop(takes->still_news)); g_free(message))
        say(window, takes, "%s", message);
}

static void *recorder_open(G_GNUC_UNUSED Window *window) {
    Takes *takes = g_new0(Takes, 1);
    takes->still_writer = g_thread_pool_new(write_still, takes, 1, FALSE, NULL);
    takes->still_news = g_async_queue_new();
    return takes;
}

/* Closing the window is one way to stop recording, so the video is still made. */
static void recorder_close(Window *window, void *state) {
    Takes *takes = state;
    /* Not end_take, which would add the scene from which the pages have already gone. */
    if (takes->take && take_length(takes->take) > 0)
        queue_take(takes);
    take_free(takes->take);
    if (takes->ended.length)
        SDL_HideWindow(window->surface->window);
    while (takes->ended.length) {
        progress_show(_("Encoding"), takes->video ? video_share_done(takes->video) : 0);
        if (interrupt_pending())
            give_up(window, takes, _("interrupted"));
        else
            encode(window, takes, IDLE_SLICE);
    }
    encoder_search_free(takes->search);
    g_thread_pool_free(takes->still_writer, FALSE, TRUE);
    tell_of_stills(window, takes);
    g_async_queue_unref(takes->still_news);
    g_free(takes);
}

static bool recorder_act(Window *window, void *state, Action action) {
    Takes *takes = state;
    if (action.kind == ACTION_RECORD)
        (takes->take ? end_take : start_take)(window, takes);
    else if (action.kind == ACTION_CANCEL_VIDEO && takes->ended.length)
        give_up(window, takes, _("cancelled"));
    else if (action.kind == ACTION_SAVE_STILL)
        takes->wants_still = true;
    else
        return false;
    window_redraw(window);
    return true;
}

static void recorder_update(Window *window, void *state) {
    Takes *takes = state;
    tell_of_stills(window, takes);
    if (takes->take)
        follow_search(window, takes, 0);
    if (takes->take && take_length(takes->take) >= LONGEST_TAKE_MINUTES * 60 * SECOND) {
        end_take(window, takes);
        say(window, takes,
            P_("Recording stopped: a take's limit is %d minute.",
               "Recording stopped: a take's limit is %d minutes.", LONGEST_TAKE_MINUTES),
            LONGEST_TAKE_MINUTES);
    }
    Recording *recording = &window->scene.recording;
    *recording = (Recording){.is_on = takes->take != NULL};
    if (takes->wants_still) {
        window->scene = scene_to_keep(window, takes);
    } else if (takes->take) {
        recording->length = take_length(takes->take);
        window_redraw_in(window, SECOND / 4);
    } else if (takes->ended.length) {
        recording->is_encoding = true;
        recording->encoded = takes->video ? (float)video_share_done(takes->video) : 0;
        window_redraw(window);
    }
}

static void recorder_shown(Window *window, void *state) {
    Takes *takes = state;
    if (takes->wants_still) {
        take_still(window, takes);
        takes->wants_still = false;
        window_redraw(window);
    }
    if (takes->take)
        add_to_take(window, takes);
    else if (takes->ended.length)
        encode(window, takes, window_work_slice(window, IDLE_SLICE));
}

const WindowPart recording_part = {
    .open = recorder_open,
    .close = recorder_close,
    .act = recorder_act,
    .update = recorder_update,
    .shown = recorder_shown,
};
