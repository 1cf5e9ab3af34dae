#include "app/export/encoder.h"

#include "engine/base/error.h"

#include <sys/mman.h>
#include <unistd.h>

#define TRIAL_INPUT "-f rawvideo -pixel_format yuv420p -video_size 64x64 -i pipe:0 -frames:v 1"
static const uint8_t TRIAL_FRAME[64 * 64 * 3 / 2];

struct EncoderSearch {
    const Format *format;
    const Encoder *encoder; /* the one on trial */
    Progress progress;
    Ffmpeg *ffmpeg;
    int output;
    size_t bytes_sent;
    GError *first_failure;
};

EncoderSearch *encoder_search_new(const Format *format) {
    EncoderSearch search = {format, format->encoders,
                            .output = memfd_create("encoder-trial", MFD_CLOEXEC)};
    return g_memdup2(&search, sizeof search);
}

void encoder_search_free(EncoderSearch *search) {
    if (!search)
        return;
    ffmpeg_free(search->ffmpeg);
    close(search->output);
    g_clear_error(&search->first_failure);
    g_free(search);
}

static Progress try_encoder(EncoderSearch *search, Nanos deadline, GError **error) {
    if (!search->ffmpeg) {
        g_autofree char *arguments =
            g_strconcat(TRIAL_INPUT " ", search->encoder->options, " " FFMPEG_OUTPUT, NULL);
        search->ffmpeg = ffmpeg_start(
            &(FfmpegOptions){arguments, search->output, .second_input = -1, .yields = true}, error);
        search->bytes_sent = 0;
    }
    if (!search->ffmpeg)
        return PROGRESS_FAILED;
    Progress progress = ffmpeg_send(search->ffmpeg, TRIAL_FRAME, sizeof TRIAL_FRAME,
                                    &search->bytes_sent, deadline, error);
    return progress == PROGRESS_DONE ? ffmpeg_finish(search->ffmpeg, deadline, error) : progress;
}

static void explain_failure(const EncoderSearch *search, GError **error) {
    if (!ffmpeg_is_installed(error))
        return;
    g_autoptr(GString) names = g_string_new(NULL);
    for (const Encoder *encoder = search->format->encoders; encoder->name; encoder++)
        g_string_append_printf(names, "%s%s", names->len ? ", " : "", encoder->name);
    error_set(error,
              "this ffmpeg has no working encoder for %s files (%s). Install a fuller build, such "
              "as Debian's. With %s, %s",
              search->format->extension, names->str, search->format->encoders->name,
              search->first_failure->message);
}

Progress encoder_search_advance(EncoderSearch *search, Nanos budget, GError **error) {
    Nanos deadline = monotonic_time() + budget;
    /* A GIF's encoder is ffmpeg's own, and takes other input. */
    if (!search->format->is_yuv)
        return ffmpeg_is_installed(error) ? PROGRESS_DONE : PROGRESS_FAILED;
    while (search->progress == PROGRESS_GOING) {
        Progress trial =
            try_encoder(search, deadline, search->first_failure ? NULL : &search->first_failure);
        if (trial == PROGRESS_GOING)
            return trial;
        g_clear_pointer(&search->ffmpeg, ffmpeg_free);
        if (trial == PROGRESS_DONE || !(++search->encoder)->name)
            search->progress = trial;
    }
    if (search->progress == PROGRESS_FAILED)
        explain_failure(search, error);
    return search->progress;
}

const Encoder *encoder_search_result(const EncoderSearch *search) {
    return search->encoder;
}

char *encoder_search_remark(const EncoderSearch *search) {
    const Encoder *usual = search->format->encoders;
    if (search->encoder == usual)
        return NULL;
    return g_strdup_printf("this ffmpeg has no working %s, so %s makes the video: %s.", usual->name,
                           search->encoder->name, search->encoder->outcome);
}
