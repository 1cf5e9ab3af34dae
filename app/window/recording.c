/* Record and the still. While the user records, a swap costs one copy of the Scene; the pictures
   are drawn again and encoded afterwards, between the window's own frames. */
#include "app/export/album.h"
#include "app/page/interrupt.h"
#include "app/page/protocol.h"
#include "app/terminal/progress.h"
#include "app/window/parts.h"

#include <stdio.h>

/* Its scenes take about 6 MB a minute. */
enum { LONGEST_TAKE_MINUTES = 30 };
/* How long the encoder may keep the window from the user, when no page needs it. */
#define IDLE_SLICE (40 * MILLISECOND)
/* The news comes when the user is no longer waiting for it, and has a path to be read. */
#define NEWS_TIME (12 * SECOND)

typedef struct {
    Take *take;   /* while recording */
    GQueue ended; /* of Take; the first is being encoded */
    Video *video;

    bool wants_still;
    GThreadPool *still_writer; /* compressing one takes several frames' time */
    GAsyncQueue *still_news;   /* of messages */
    const char *own_toast;     /* which no recording should show */
} Recorder;

typedef struct {
    Still still;
    Window *window;
} StillJob;

/* A toast is soon gone, so the terminal gets it too. */
G_GNUC_PRINTF(3, 4) static void say(Window *window, Recorder *recorder, const char *format, ...) {
    va_list values;
    va_start(values, format);
    g_autofree char *bytes = g_strdup_vprintf(format, values);
    va_end(values);
    g_autofree char *message = g_utf8_make_valid(bytes, -1);
    progress_hide();
    fprintf(stderr, "loopscope: %s\n", message);
    window_toast(window, "%s", message);
    window->toast_until = monotonic_now() + NEWS_TIME;
    recorder->own_toast = window->scene.toast;
}

static Scene scene_to_keep(const Window *window, const Recorder *recorder) {
    Scene scene = window->scene;
    scene.recording = (Recording){0};
    if (scene.toast == recorder->own_toast)
        scene.toast = NULL;
    return scene;
}

static void add_to_take(Window *window, Recorder *recorder) {
    Scene scene = scene_to_keep(window, recorder);
    take_add(recorder->take, &scene, monotonic_now(), window->pacer.hz);
}

static void start_take(Window *window, Recorder *recorder) {
    recorder->take = take_new();
    if (!ffmpeg_is_installed(NULL))
        say(window, recorder, "ffmpeg is not installed, so this take will be kept as a trace.");
}

static void end_take(Window *window, Recorder *recorder) {
    add_to_take(window, recorder);
    g_queue_push_tail(&recorder->ended, g_steal_pointer(&recorder->take));
}

static void drop_first_take(Recorder *recorder) {
    g_clear_pointer(&recorder->video, video_free);
    take_free(g_queue_pop_head(&recorder->ended));
}

static void give_up(Window *window, Recorder *recorder, const char *cause) {
    g_autoptr(GError) error = NULL;
    g_clear_pointer(&recorder->video, video_free); /* which may be what fills the disk */
    g_autofree char *files = album_add_traces(g_queue_peek_head(&recorder->ended), &error);
    say(window, recorder, "No video: %s%s The take %s %s", cause,
        g_str_has_suffix(cause, ".") ? "" : ".",
        files ? "is kept as a trace:" : "cannot be kept as a trace:",
        files ? files : error->message);
    drop_first_take(recorder);
}

static void encode(Window *window, Recorder *recorder, Nanos budget) {
    g_autoptr(GError) error = NULL;
    if (!recorder->video) {
        Film film = take_film(g_queue_peek_head(&recorder->ended));
        recorder->video = video_begin(&film, format_of(".mp4", NULL), true, &error);
    }
    if (recorder->video && video_advance(recorder->video, budget, &error) == PROGRESS_GOING)
        return;
    g_autofree char *path = error ? NULL : album_add_video(recorder->video, &error);
    if (!path) {
        give_up(window, recorder, error->message);
        return;
    }
    say(window, recorder, "Saved %s", path);
    drop_first_take(recorder);
}

static void write_still(void *data, void *context) {
    g_autofree StillJob *job = data;
    Recorder *recorder = context;
    g_autoptr(GError) error = NULL;
    g_autofree char *path = album_add_still(&job->still, &error);
    g_free((void *)job->still.pixels);
    g_async_queue_push(recorder->still_news,
                       path ? g_strconcat("Saved ", path, NULL)
                            : g_strconcat("No picture: ", error->message, NULL));
    window_wake(job->window);
}

static void take_still(Window *window, Recorder *recorder) {
    int width = window->scene.width, height = window->scene.height;
    uint32_t *pixels = g_new(uint32_t, (size_t)width * height);
    renderer_read(window->surface->renderer, pixels);
    StillJob job = {{width, height, pixels}, window};
    g_thread_pool_push(recorder->still_writer, g_memdup2(&job, sizeof job), NULL);
}

static void tell_of_stills(Window *window, Recorder *recorder) {
    for (char *message; (message = g_async_queue_try_pop(recorder->still_news)); g_free(message))
        say(window, recorder, "%s", message);
}

static void *recorder_open(G_GNUC_UNUSED Window *window) {
    Recorder *recorder = g_new0(Recorder, 1);
    recorder->still_writer = g_thread_pool_new(write_still, recorder, 1, FALSE, NULL);
    recorder->still_news = g_async_queue_new();
    return recorder;
}

/* Closing the window is one way to stop recording, so the video is still made. */
static void recorder_close(Window *window, void *state) {
    Recorder *recorder = state;
    /* Not end_take, which would add the scene from which the pages have already gone. */
    if (recorder->take && take_length(recorder->take) > 0)
        g_queue_push_tail(&recorder->ended, g_steal_pointer(&recorder->take));
    take_free(recorder->take);
    if (recorder->ended.length)
        SDL_HideWindow(window->surface->window);
    while (recorder->ended.length) {
        progress_show("Encoding", recorder->video ? video_share_done(recorder->video) : 0);
        if (interrupt_pending())
            give_up(window, recorder, "interrupted");
        else
            encode(window, recorder, IDLE_SLICE);
    }
    g_thread_pool_free(recorder->still_writer, FALSE, TRUE);
    tell_of_stills(window, recorder);
    g_async_queue_unref(recorder->still_news);
    g_free(recorder);
}

static bool recorder_act(Window *window, void *state, Action action) {
    Recorder *recorder = state;
    if (action.kind == ACTION_RECORD)
        (recorder->take ? end_take : start_take)(window, recorder);
    else if (action.kind == ACTION_CANCEL_VIDEO && recorder->ended.length)
        give_up(window, recorder, "cancelled");
    else if (action.kind == ACTION_SAVE_STILL)
        recorder->wants_still = true;
    else
        return false;
    window_redraw(window);
    return true;
}

static void recorder_update(Window *window, void *state) {
    Recorder *recorder = state;
    tell_of_stills(window, recorder);
    if (recorder->take && take_length(recorder->take) >= LONGEST_TAKE_MINUTES * 60 * SECOND) {
        end_take(window, recorder);
        say(window, recorder, "Recording stopped: a take's limit is %d minutes.",
            LONGEST_TAKE_MINUTES);
    }
    Recording *recording = &window->scene.recording;
    *recording = (Recording){.is_on = recorder->take != NULL};
    if (recorder->wants_still) {
        window->scene = scene_to_keep(window, recorder);
    } else if (recorder->take) {
        recording->length = take_length(recorder->take);
        window_redraw_in(window, SECOND / 4);
    } else if (recorder->ended.length) {
        recording->is_encoding = true;
        recording->encoded = recorder->video ? (float)video_share_done(recorder->video) : 0;
        window_redraw(window);
    }
}

static bool is_any_page_active(const Window *window) {
    return window->pages[0].is_active || window->pages[1].is_active;
}

static void recorder_shown(Window *window, void *state) {
    Recorder *recorder = state;
    if (recorder->wants_still) {
        take_still(window, recorder);
        recorder->wants_still = false;
        window_redraw(window);
    }
    if (recorder->take)
        add_to_take(window, recorder);
    else if (recorder->ended.length)
        encode(window, recorder,
               is_any_page_active(window) ? (Nanos)(SECOND / window->pacer.hz / 4) : IDLE_SLICE);
}

const WindowPart recording_part = {
    .open = recorder_open,
    .close = recorder_close,
    .act = recorder_act,
    .update = recorder_update,
    .shown = recorder_shown,
};
