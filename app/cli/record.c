/* loopscope record */
#include "app/cli/commands.h"

#include "app/cli/film_output.h"
#include "app/cli/storyboard_checks.h"
#include "app/page/interrupt.h"
#include "app/terminal/echo.h"
#include "app/terminal/progress.h"
#include "engine/base/error.h"

static const PixelSize USUAL_SIZE = {1280, 720};
enum { NAP_MICROSECONDS = 2000 };

static bool check_rate(int fps, const Format *format, GError **error) {
    if (!format->max_fps || fps <= format->max_fps)
        return true;
    error_set(error, "--fps: browsers play a %s at %d frames a second at most", format->extension,
              format->max_fps);
    return false;
}

static bool check_output(const Options *options, const Format *format, GError **error) {
    if (options->at >= 0 && format->encoders)
        error_set(error, "--at chooses the moment of a .png; --for sets the length of a video");
    else if (options->vtt_file && !format->encoders)
        error_set(error, "--vtt: captions go with a video, and a .png is a still");
    else if (options->audio_file && !format->is_yuv)
        error_set(error, "--audio: a %s has no sound. Make an .mp4 or a .webm", format->extension);
    else
        return check_rate(options->fps, format, error);
    return false;
}

static bool check_options(const Options *options, GError **error) {
    bool has_node_page = false;
    for (size_t i = 0; i < options->targets->len; i++)
        has_node_page |= options_target(options, i)->host == HOST_NODE;
    if (options->run_for && options->at > options->run_for && !options->steps)
        error_set(error, "--at is after the end that --for sets");
    else if (options->view == panel_set_of(PANEL_PAGE) && has_node_page)
        error_set(error, "--view page: a script in Node has no page to show");
    else if (panel_set_has(options->view, PANEL_TIMELINE) && options->steps)
        error_set(error, "--view timeline: --steps shows the step view, which has no timeline");
    else if (panel_set_has(options->view, PANEL_SENTENCE) && !options->steps)
        error_set(error, "--view sentence: only a step has a sentence, so add --steps");
    else
        return true;
    return false;
}

static PixelSize frame_size(PixelSize given, const Format *format) {
    PixelSize size = given.width ? given : USUAL_SIZE;
    if (format->is_yuv && (size.width % 2 || size.height % 2)) {
        size = (PixelSize){size.width + size.width % 2, size.height + size.height % 2};
        fprintf(stderr, "loopscope: a %s needs even sides, so it will be %dx%d.\n",
                format->extension, size.width, size.height);
    }
    return size;
}

static int frame_rate(int given, const Format *format) {
    int usual = format->max_fps ? format->max_fps : FILM_FPS;
    return given ? given : usual;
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
    /* Chromium's run is over when it has started, so a page beside it starts after that. */
    bool goes_backwards = options->host == HOST_BOTH_BROWSERS;
    for (size_t n = 0; n < count && status >= 0; n++) {
        size_t i = goes_backwards ? count - 1 - n : n;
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
        if (!options->trace_file)
            command_say_if_pictures_dropped(traces[i]);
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

static void say_if_abridged(const Screencast *cast) {
    size_t left_out = screencast_steps_left_out(cast);
    if (left_out)
        fprintf(stderr, "loopscope: the run is long, so %zu steps that repeat are left out.\n",
                left_out);
}

/* Returns the exit status, or -1 with an error. So does record_storyboard. */
static int record_targets(const Options *options, FilmOutput *output, GError **error) {
    const Format *format = output->format;
    g_autoptr(Screencast) cast = screencast_new(options, frame_size(options->size, format),
                                                frame_rate(options->fps, format));
    int status = run_pages(options, cast, error);
    if (status < 0)
        return status;
    if (!format->encoders) {
        FilmFrame frame = {.shot.scene = screencast_still(cast)};
        return film_output_write_still(output, frame, error) ? status : -1;
    }
    if (!screencast_check_length(cast, error)) {
        g_prefix_error(error, "%s was not written: ", options->output_file);
        return -1;
    }
    say_if_abridged(cast);
    return film_output_write_video(output, screencast_film(cast), error) ? status : -1;
}

static void check_plan(StoryboardFile *file, FilmOutput *output) {
    const Storyboard *board = &file->board;
    StorySpot spot = {file, WHOLE, WHOLE};
    g_autoptr(GError) error = NULL;
    if (!check_rate(board->fps, output->format, &error))
        story_option_mistake(spot, "fps", error);
    g_clear_error(&error);
    /* A narrated storyboard also makes GIFs and stills, which have no sound. */
    if (file->audio_file && !output->narration && output->format->is_yuv &&
        !film_output_add_sound(output, file->audio_file, &error))
        story_mistake(spot, "audio", "%s", error->message);
    for (spot.scene = 0; spot.scene < (int)board->scene_count; spot.scene++) {
        const Options *options = &board->scenes[spot.scene].options;
        g_clear_error(&error);
        if (!options->targets)
            continue;
        if (!check_options(options, &error))
            story_option_mistake(spot, "targets", error);
        story_check_plan(file, spot.scene);
    }
}

/* In a range of steps they count from the scene's start, as its cues do. */
static void delay_captions(StoryScene *scene) {
    GArray *captions = scene->options.captions;
    for (guint i = 0; i < captions->len; i++)
        g_array_index(captions, Caption, i).time += story_scene_start(scene);
}

/* Returns the worst exit status, or -1 if a scene could not be run. */
static int run_scenes(StoryboardFile *file, PixelSize size, int fps) {
    int worst = EXIT_DONE;
    for (int i = 0; i < (int)file->board.scene_count && !interrupt_pending(); i++) {
        StoryScene *scene = &file->board.scenes[i];
        if (scene->title)
            continue;
        scene->cast = screencast_new(&scene->options, size, fps);
        for (guint k = 0; k < scene->cues->len; k++)
            if (story_cue(scene, k)->caption)
                screencast_expect_caption(scene->cast, story_cue(scene, k)->caption);
        g_autoptr(GError) error = NULL;
        int status = run_pages(&scene->options, scene->cast, &error);
        if (status < 0) {
            story_option_mistake((StorySpot){file, i, WHOLE}, "targets", error);
            return status;
        }
        if (status != EXIT_DONE && !interrupt_pending())
            fprintf(stderr, "loopscope: the run of scene %d ended with status %d.\n", i + 1,
                    status);
        story_check_run(file, i);
        delay_captions(scene);
        if (!scene->first_step)
            say_if_abridged(scene->cast);
        worst = MAX(worst, status);
    }
    return worst;
}

static bool write_story(const FilmOutput *output, Film film, Nanos at, GError **error) {
    if (output->format->encoders)
        return film_output_write_video(output, film, error);
    int64_t frame = at < 0 ? film.frame_count - 1 : grid_number(at, film.fps);
    if (frame < film.frame_count)
        return film_output_write_still(output, film_frame(&film, frame), error);
    error_set(error, "--at: the film ends at %.0f ms",
              1000.0 * (double)film.frame_count / film.fps);
    return false;
}

static int record_storyboard(const Options *options, FilmOutput *output, GError **error) {
    g_autoptr(StoryboardFile) file = storyboard_read(options, error);
    if (file)
        check_plan(file, output);
    if (!file || !storyboard_is_sound(file, error))
        return -1;
    PixelSize size = frame_size(file->board.size, output->format);
    int fps = frame_rate(file->board.fps, output->format);
    int status = run_scenes(file, size, fps);
    if (!film_output_is_wanted(output, error) || !storyboard_is_sound(file, error))
        return -1;
    g_autoptr(Montage) montage = montage_new(&file->board, size, fps);
    story_check_spotlights(file, montage);
    if (!storyboard_is_sound(file, error))
        return -1;
    return write_story(output, montage_film(montage), options->at, error) ? status : -1;
}

int record_command(const Options *options) {
    g_autoptr(GError) error = NULL;
    if (!options->output_file)
        error_set(&error, "name the file to write: -o FILE, ending in .mp4, .webm, .gif or .png");
    const Format *format = error ? NULL : format_of(options->output_file, &error);
    if (!format || !check_output(options, format, &error) || !check_options(options, &error))
        return command_fail(error);
    FilmOutput output = {options->output_file, options->vtt_file, .format = format};
    if (format->encoders && !film_output_find_encoder(&output, &error))
        return command_fail(error);
    if (options->audio_file && !film_output_add_sound(&output, options->audio_file, &error)) {
        g_prefix_error(&error, "--audio: ");
        return command_fail(error);
    }

    interrupt_hold();
    int status = options->storyboard_file ? record_storyboard(options, &output, &error)
                                          : record_targets(options, &output, &error);
    if (status < 0)
        status = command_fail(error);
    narration_free(output.narration);
    interrupt_release();
    return status;
}
