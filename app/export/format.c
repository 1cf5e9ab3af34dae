#include "app/export/format.h"

#include "engine/base/error.h"

#include <string.h>

/* Says what yuv.c has done. Players guess at the colours of a file that does not. It is said of
   the frames, since ffmpeg 7 converts them to what is said of the output. */
#define BT709 "-vf setparams=colorspace=bt709:color_primaries=bt709:color_trc=bt709:range=tv "

#define MP4 " -movflags +faststart -f mp4"
#define VP9                                                                                        \
    BT709 "-c:v libvpx-vp9 -deadline realtime -cpu-used 7 -row-mt 1 -tune-content screen "         \
          "-crf 12 -b:v 0"

static const Encoder mp4_encoders[] = {
    /* Looking ahead at pictures that hardly change would take almost half of the encoder's time. */
    {"libx264", BT709 "-c:v libx264 -preset veryfast -qp 21 -bf 0 -weightp 0 -sc_threshold 0" MP4,
     NULL},
    /* It has no setting for quality, so its range of quantizers stands in for one. */
    {"libopenh264", BT709 "-c:v libopenh264 -qmin 20 -qmax 22 -b:v 50M -g 250" MP4,
     "H.264 all the same"},
    {"libvpx-vp9", VP9 MP4, "VP9, which browsers play but some slide programs do not"},
    {"mpeg4", BT709 "-c:v mpeg4 -q:v 2 -g 250" MP4, "MPEG-4 part 2, which browsers do not play"},
    {0},
};

static const Encoder webm_encoders[] = {
    {"libvpx-vp9", VP9 " -f webm", NULL},
    {"libvpx", BT709 "-c:v libvpx -deadline realtime -cpu-used 7 -qmin 4 -qmax 10 -b:v 50M -f webm",
     "VP8, which is larger"},
    {0},
};

/* Dithering would only add noise to flat colours. */
static const Encoder gif_encoders[] = {
    {"gif", "-lavfi paletteuse=dither=none:diff_mode=rectangle -f gif", NULL},
    {0},
};

static const Format formats[] = {
    {".mp4", mp4_encoders, .is_yuv = true},
    {".webm", webm_encoders, .is_yuv = true},
    /* Delays are whole centiseconds, and browsers stretch a delay of 1 to 10. */
    {".gif", gif_encoders, .max_fps = 50, .has_palette = true},
    {.extension = ".png"},
};

const Format *format_of(const char *path, GError **error) {
    const char *extension = strrchr(path, '.');
    for (size_t i = 0; extension && i < G_N_ELEMENTS(formats); i++)
        if (g_ascii_strcasecmp(extension, formats[i].extension) == 0)
            return &formats[i];
    error_set(error, "cannot tell what to make of '%s': end it in .mp4, .webm, .gif or .png", path);
    return NULL;
}
