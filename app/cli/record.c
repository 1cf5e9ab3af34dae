/* loopscope record */
#include "app/cli/commands.h"

#include "app/export/camera.h"
#include "app/export/encoder.h"
#include "app/export/screencast.h"
#include "app/export/still.h"
#include "app/export/video.h"
#include "app/gfx/surface.h"
#include "app/page/interrupt.h"
#include "app/terminal/echo.h"
#include "app/terminal/progress.h"
#include "engine/base/error.h"

#include <stdlib.h>

static const PixelSize USUAL_SIZE = {1280, 720};
#define PROGRESS_PERIOD (40 * MILLISECOND)
enum { NAP_MICROSECONDS = 2000 };

static bool check_options(const Options *options, const Format *format, GError **error) {
    bool has_node_page = false;
    for (size_t i = 0; i < options->targets->len; i++)
        has_node_page |= options_target(options, i)->host == HOST_NODE;
    if (options->at >= 0 && format->encoders)
        error_set(error, "--at chooses the moment of a .png; --for sets the length of a video");
    else if (options->run_for && options->at > options->run_for && !options->steps)
        error_set(error, "--at is after the end that --for sets");
    else if (format->max_fps && options->fps > format->max_fps)
        error_set(error, "--fps: browsers play a %s at %d frames a second at most",
                  format->extension, format->max_fps);
    else if (options->view == RECORD_VIEW_PAGE && has_node_page)
        error_set(error, "--view page: a script in Node has no page to show");
    else if (options->view == RECORD_VIEW_PAGE && options->steps)
        error_set(error, "--steps shows the step view, so it cannot go with --view page");
    else
        return true;
    return false;
}

static const Encoder *find_encoder(const Format *format, GError **error) {
    g_autoptr(EncoderSearch) search = encoder_search_new(format);
    Progress progress = PROGRESS_GOING;
    while (progress == PROGRESS_GOING)
        progress = encoder_search_advance(search, SECOND, error);
    if (progress == PROGRESS_FAILED)
        return NULL;
    g_autofree char *remark = encoder_search_remark(search);
    if (remark)
        fprintf(stderr, "loopscope: %s\n", remark);
    return encoder_search_result(search);
}

static Screencast *plan(const Options *options, const Format *format) {
    PixelSize size = options->size.width ? options->size : USUAL_SIZE;
    if (format->is_yuv && (size.width % 2 || size.height % 2)) {
        size = (PixelSize){size.width + size.width % 2, size.height + size.height % 2};
        fprintf(stderr, "loopscope: a %s needs even sides, so it will be %dx%d.\n",
                format->extension, size.width, size.height);
    }
    int usual_fps = format->max_fps ? format->max_fps : FILM_FPS;
    return screencast_new(options, size, options->fps ? options->fps : usual_fps);
}

typedef struct {
    PageOptions page;
    Echo *echo;
    PageProcess *process;
} Run;

static void echo_above_progress(void *echo, const Record *record, const void *data) {
    if (record->type == RECORD_PROBLEM || record->type == RECORD_EXIT)
        progress_hide();
    echo_sink(echo).write(echo, record, data);
}

static void follow(Run runs[], size_t count) {
    for (bool running = true; running;) {
        bool has_news = false;
        double share = 1;
        running = false;
        for (Run *run = runs; run < runs + count; run++) {
            if (interrupt_pending())
                page_process_stop(run->process);
            has_news |= page_process_poll(run->process);
            if (page_process_ended(run->process))
                continue;
            running = true;
            share = MIN(share, (double)page_process_now(run->process) / (double)run->page.run_for);
        }
        progress_show("Running", share);
        if (!has_news)
            g_usleep(NAP_MICROSECONDS);
    }
    progress_hide();
}

/* Both at once, as in the window. Returns the worse exit status, or -1 with an error. */
static int run_pages(const Options *options, Screencast *cast, GError **error) {
    Run runs[MAX_PANES] = {0};
    Trace *traces[MAX_PANES] = {0};
    size_t count = options->targets->len;
    int status = EXIT_DONE;
    for (size_t i = 0; i < count && status >= 0; i++) {
        runs[i] = (Run){screencast_page(cast, i), echo_new(ECHO_PROBLEMS_ONLY), NULL};
        runs[i].page.observer = (RecordSink){echo_above_progress, runs[i].echo};
        runs[i].process = page_process_start(&runs[i].page, error);
        status = runs[i].process ? status : -1;
    }
    if (status >= 0)
        follow(runs, count);
    for (size_t i = 0; i < count && status >= 0; i++) {
        traces[i] = page_process_trace(runs[i].process);
        command_say_if_cut_short(options, &runs[i].page, traces[i]);
        status = command_save_trace(options, i, traces[i], error)
                     ? MAX(status, page_process_exit_status(runs[i].process))
                     : -1;
    }
    if (status >= 0)
        screencast_set_traces(cast, traces);
    for (size_t i = 0; i < count; i++) {
        page_process_free(runs[i].process);
        echo_free(runs[i].echo);
    }
    return status;
}

static bool is_wanted(GError **error) {
    if (interrupt_pending())
        error_set(error, "interrupted");
    return !interrupt_pending();
}

static bool write_still(const Screencast *cast, const char *path, GError **error) {
    Scene scene = screencast_still(cast);
    Camera *camera = camera_new(scene.width, scene.height, error);
    if (!camera)
        return false;
    camera_shoot(camera, scene);
    bool written =
        still_save(&(Still){scene.width, scene.height, camera_pixels(camera)}, path, error);
    camera_free(camera);
    return written;
}

static bool write_video(const Screencast *cast, const Format *format, const Encoder *encoder,
                        const char *path, GError **error) {
    if (!screencast_check_length(cast, error))
        return false;
    size_t left_out = screencast_steps_left_out(cast);
    if (left_out)
        fprintf(stderr, "loopscope: the run is long, so %zu steps that repeat are left out.\n",
                left_out);
    Film film = screencast_film(cast);
    g_autoptr(Video) video = video_begin(&film, format, encoder, false, error);
    Progress progress = video ? PROGRESS_GOING : PROGRESS_FAILED;
    while (progress == PROGRESS_GOING && is_wanted(error)) {
        progress_show("Encoding", video_share_done(video));
        progress = video_advance(video, PROGRESS_PERIOD, error);
    }
    progress_hide();
    return progress == PROGRESS_DONE && video_save(video, path, error);
}

static bool write_output(const Screencast *cast, const Format *format, const Encoder *encoder,
                         const char *name, GError **error) {
    /* The file behind a link is to be replaced as safely as any other. */
    g_autofree char *linked =
        g_file_test(name, G_FILE_TEST_IS_SYMLINK) ? realpath(name, NULL) : NULL;
    const char *path = linked ? linked : name;
    Surface *surface = is_wanted(error) ? surface_open_offscreen(error) : NULL;
    bool written = surface && (encoder ? write_video(cast, format, encoder, path, error)
                                       : write_still(cast, path, error));
    surface_close(surface);
    if (!written)
        g_prefix_error(error, "%s was not written: ", name);
    return written;
}

int record_command(const Options *options) {
    g_autoptr(GError) error = NULL;
    if (!options->output_file)
        error_set(&error, "name the file to write: -o FILE, ending in .mp4, .webm, .gif or .png");
    const Format *format = error ? NULL : format_of(options->output_file, &error);
    if (!format || !check_options(options, format, &error))
        return command_fail(error);
    const Encoder *encoder = format->encoders ? find_encoder(format, &error) : NULL;
    if (error)
        return command_fail(error);

    interrupt_hold();
    g_autoptr(Screencast) cast = plan(options, format);
    int status = run_pages(options, cast, &error);
    if (status < 0 || !write_output(cast, format, encoder, options->output_file, &error))
        status = command_fail(error);
    interrupt_release();
    return status;
}
