#include "app/export/format.h"

#include "engine/base/error.h"

#include <string.h>

/* Says what yuv.c has done. Players guess at the colours of a file that does not. It is said of
   the frames, since ffmpeg 7 converts them to what is said of the output. */
#define BT709 "-vf setparams=colorspace=bt709:color_primaries=bt709:color_trc=bt709:range=tv "

static const Format formats[] = {
    /* Looking ahead at pictures that hardly change would take almost half of the encoder's time. */
    {".mp4",
     BT709 "-c:v libx264 -preset veryfast -qp 21 -bf 0 -weightp 0 -sc_threshold 0 "
           "-movflags +faststart -f mp4",
     .is_yuv = true},
    {".webm",
     BT709 "-c:v libvpx-vp9 -deadline realtime -cpu-used 7 -row-mt 1 -tune-content screen "
           "-crf 12 -b:v 0 -f webm",
     .is_yuv = true},
    /* Delays are whole centiseconds, and browsers stretch a delay of 1 to 10. Dithering would only
       add noise to flat colours. */
    {".gif", "-lavfi paletteuse=dither=none:diff_mode=rectangle -f gif", .max_fps = 50,
     .has_palette = true},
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
