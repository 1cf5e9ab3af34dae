#include "app/cli/film_output.h"

#include "app/cli/outputs.h"
#include "app/export/camera.h"
#include "app/export/encoder.h"
#include "app/export/still.h"
#include "app/export/subtitles.h"
#include "app/export/video.h"
#include "app/gfx/surface.h"
#include "app/page/interrupt.h"
#include "app/terminal/progress.h"
#include "engine/base/error.h"

#include <stdlib.h>

#define PROGRESS_PERIOD (40 * MILLISECOND)
/* Encoders pad a sound by less than this. */
#define UNHEARD_END (100 * MILLISECOND)

bool film_output_find_encoder(FilmOutput *output, GError **error) {
    g_autoptr(EncoderSearch) search = encoder_search_new(output->format);
    Progress progress = PROGRESS_GOING;
    while (progress == PROGRESS_GOING)
        progress = encoder_search_advance(search, SECOND, error);
    if (progress == PROGRESS_FAILED)
        return false;
    g_autofree char *remark = encoder_search_remark(search);
    if (remark)
        fprintf(stderr, "loopscope: %s\n", remark);
    output->encoder = encoder_search_result(search);
    return true;
}

bool film_output_add_sound(FilmOutput *output, const char *path, GError **error) {
    if (is_same_file(path, output->name) ||
        (output->vtt_name && is_same_file(path, output->vtt_name)))
        error_set(error, "'%s' is also a file to write, and would be lost", path);
    else
        output->narration = narration_open(path, error);
    return output->narration != NULL;
}

static bool is_wanted(GError **error) {
    if (interrupt_pending())
        error_set(error, "interrupted");
    return !interrupt_pending();
}

static bool name_failure(bool is_written, const char *name, GError **error) {
    if (!is_written)
        g_prefix_error(error, "%s was not written: ", name);
    return is_written;
}

bool film_output_is_wanted(const FilmOutput *output, GError **error) {
    return name_failure(is_wanted(error), output->name, error);
}

/* The file behind a link is to be replaced as safely as any other. */
static char *path_to_replace(const char *name) {
    char *linked = g_file_test(name, G_FILE_TEST_IS_SYMLINK) ? realpath(name, NULL) : NULL;
    return linked ? linked : g_strdup(name);
}

bool film_output_write_still(const FilmOutput *output, FilmFrame frame, GError **error) {
    int width = frame.shot.scene.width, height = frame.shot.scene.height;
    g_autofree char *path = path_to_replace(output->name);
    Surface *surface = is_wanted(error) ? surface_open_offscreen(error) : NULL;
    Camera *camera = surface ? camera_new(width, height, error) : NULL;
    if (camera)
        camera_shoot(camera, frame);
    bool is_written =
        camera && still_save(&(Still){width, height, camera_pixels(camera)}, path, error);
    camera_free(camera);
    surface_close(surface);
    return name_failure(is_written, output->name, error);
}

static bool encode(const FilmOutput *output, const Film *film, GError **error) {
    g_autofree char *path = path_to_replace(output->name);
    g_autoptr(Video) video = video_begin(film, output->format, output->encoder, false, error);
    Progress progress = video ? PROGRESS_GOING : PROGRESS_FAILED;
    while (progress == PROGRESS_GOING && is_wanted(error)) {
        progress_show("Encoding", video_share_done(video));
        progress = video_advance(video, PROGRESS_PERIOD, error);
    }
    progress_hide();
    return progress == PROGRESS_DONE && video_save(video, path, error);
}

static void say_if_sound_is_cut(const Film *film) {
    Nanos length = grid_time(film->frame_count, film->fps);
    if (film->narration && film->narration->length > length + UNHEARD_END)
        fprintf(stderr,
                "loopscope: the sound lasts %.1f s, and is cut at the film's end, %.1f s.\n",
                (double)film->narration->length / SECOND, (double)length / SECOND);
}

bool film_output_write_video(const FilmOutput *output, Film film, GError **error) {
    film.narration = output->narration;
    Surface *surface = is_wanted(error) ? surface_open_offscreen(error) : NULL;
    if (surface)
        say_if_sound_is_cut(&film);
    bool is_written = surface && encode(output, &film, error);
    surface_close(surface);
    if (!name_failure(is_written, output->name, error))
        return false;
    g_autofree char *path = output->vtt_name ? path_to_replace(output->vtt_name) : NULL;
    return !path || name_failure(subtitles_save(&film, path, error), output->vtt_name, error);
}
