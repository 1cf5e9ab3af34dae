#include "app/export/video.h"

#include "app/export/camera.h"
#include "app/export/yuv.h"
#include "engine/base/error.h"
#include "engine/base/whole_file.h"

#include <unistd.h>

/* To choose a palette in the same pass, ffmpeg would keep every frame in memory. So it is first
   shown this many, spread over the film. */
enum { PALETTE_SAMPLES = 100 };
#define PALETTE_ENCODING "-vf palettegen -c:v png -f image2pipe"

/* One run of ffmpeg. */
typedef struct {
    const char *encoding;
    int64_t frame_count;
    int file;
} Pass;

struct Video {
    Film film;
    bool yields;
    Camera *camera;
    Yuv *yuv; /* NULL if ffmpeg takes the pixels as they are */
    Pass passes[2];
    size_t pass_count;

    size_t pass;
    Ffmpeg *ffmpeg;
    int64_t frame; /* of the pass */
    bool is_drawn;
    const void *bytes; /* of the latest frame that was drawn */
    size_t size, bytes_sent;
};

static bool add_pass(Video *video, const char *encoding, int64_t frame_count, GError **error) {
    g_autofree char *path = NULL;
    int file = g_file_open_tmp("loopscope-XXXXXX", &path, error);
    if (file < 0) {
        g_prefix_error(error, "a video is put together in $TMPDIR: ");
        return false;
    }
    unlink(path);
    video->passes[video->pass_count++] = (Pass){encoding, frame_count, file};
    return true;
}

static bool start_pass(Video *video, GError **error) {
    const Film *film = &video->film;
    const Pass *pass = &video->passes[video->pass];
    /* A GIF has a palette, and no sound. */
    int second_input = video->pass ? pass[-1].file : -1;
    g_autofree char *sound = NULL;
    if (film->narration) {
        second_input = film->narration->file;
        sound = narration_arguments(grid_time(film->frame_count, film->fps));
    }
    g_autofree char *arguments = g_strdup_printf(
        "-f rawvideo -pixel_format %s -video_size %dx%d -framerate %d -i pipe:0 %s%s%s %s",
        video->yuv ? "yuv420p" : "bgr0", film->width, film->height, film->fps,
        second_input >= 0 ? "-i " FFMPEG_SECOND_INPUT " " : "", sound ? sound : "", pass->encoding,
        FFMPEG_OUTPUT);
    ffmpeg_free(video->ffmpeg);
    video->frame = 0;
    video->ffmpeg = ffmpeg_start(&(FfmpegOptions){.arguments = arguments,
                                                  .output = pass->file,
                                                  .second_input = second_input,
                                                  .yields = video->yields},
                                 error);
    return video->ffmpeg != NULL;
}

static bool plan_passes(Video *video, const Format *format, const Encoder *encoder,
                        GError **error) {
    int64_t frame_count = video->film.frame_count;
    if (format->has_palette &&
        !add_pass(video, PALETTE_ENCODING, MIN(frame_count, PALETTE_SAMPLES), error))
        return false;
    return add_pass(video, encoder->options, frame_count, error);
}

Video *video_begin(const Film *film, const Format *format, const Encoder *encoder, bool yields,
                   GError **error) {
    Video *video = g_new0(Video, 1);
    video->film = *film;
    video->yields = yields;
    video->yuv = format->is_yuv ? yuv_new(film->width, film->height) : NULL;
    if (plan_passes(video, format, encoder, error) && start_pass(video, error))
        video->camera = camera_new(film->width, film->height, error);
    if (video->camera)
        return video;
    video_free(video);
    return NULL;
}

void video_free(Video *video) {
    if (!video)
        return;
    ffmpeg_free(video->ffmpeg);
    camera_free(video->camera);
    yuv_free(video->yuv);
    for (size_t i = 0; i < video->pass_count; i++)
        close(video->passes[i].file);
    g_free(video);
}

static void draw_frame(Video *video) {
    const Film *film = &video->film;
    int64_t frame = video->frame * film->frame_count / video->passes[video->pass].frame_count;
    video->is_drawn = true;
    video->bytes_sent = 0;
    if (!camera_shoot(video->camera, film_frame(film, frame)))
        return;
    video->bytes = camera_pixels(video->camera);
    video->size = sizeof(uint32_t) * film->width * film->height;
    if (video->yuv)
        video->bytes =
            yuv_convert(video->yuv, video->bytes, camera_changes(video->camera), &video->size);
}

static Progress send_frame(Video *video, Nanos deadline, GError **error) {
    if (!video->is_drawn)
        draw_frame(video);
    Progress progress =
        ffmpeg_send(video->ffmpeg, video->bytes, video->size, &video->bytes_sent, deadline, error);
    if (progress != PROGRESS_DONE)
        return progress;
    video->is_drawn = false;
    video->frame++;
    return PROGRESS_GOING;
}

static Progress finish_pass(Video *video, Nanos deadline, GError **error) {
    Progress progress = ffmpeg_finish(video->ffmpeg, deadline, error);
    if (progress != PROGRESS_DONE)
        return progress;
    if (lseek(video->passes[video->pass].file, 0, SEEK_END) <= 0) {
        error_set(error, "ffmpeg wrote nothing");
        return PROGRESS_FAILED;
    }
    if (video->pass + 1 == video->pass_count)
        return PROGRESS_DONE;
    video->pass++;
    return start_pass(video, error) ? PROGRESS_GOING : PROGRESS_FAILED;
}

Progress video_advance(Video *video, Nanos budget, GError **error) {
    Nanos deadline = monotonic_time() + budget;
    Progress progress = PROGRESS_GOING;
    do {
        progress = video->frame < video->passes[video->pass].frame_count
                       ? send_frame(video, deadline, error)
                       : finish_pass(video, deadline, error);
    } while (progress == PROGRESS_GOING && monotonic_time() < deadline);
    return progress;
}

double video_share_done(const Video *video) {
    int64_t done = video->frame, whole = 0;
    for (size_t i = 0; i < video->pass_count; i++) {
        done += i < video->pass ? video->passes[i].frame_count : 0;
        whole += video->passes[i].frame_count;
    }
    return (double)done / (double)whole;
}

static void copy_file(FILE *to, const void *context) {
    const int *from = context;
    char block[1 << 16];
    off_t at = 0;
    for (ssize_t size; !ferror(to) && (size = pread(*from, block, sizeof block, at)) > 0;
         at += size)
        fwrite(block, 1, (size_t)size, to);
}

bool video_save(const Video *video, const char *path, GError **error) {
    return whole_file_write(path, copy_file, &video->passes[video->pass].file, error);
}
