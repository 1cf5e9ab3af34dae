/* Lays a GIF's frames over each other. https://www.w3.org/Graphics/GIF/spec-gif89a.txt */
#include "engine/base/error.h"
#include "engine/render/image/codecs.h"

#include <gif_lib.h>

/* Browsers take a delay of 10 ms or less to mean 100. */
enum { SHORTEST_DELAY_MS = 10, DEFAULT_DELAY_MS = 100, MOST_PIXELS_IN_ALL_FRAMES = 1 << 28 };

typedef struct {
    GifFileType *file;
    Image *image;
    uint32_t *screen;
    GraphicsControlBlock control; /* of the next frame */
    size_t packed_bytes;
} Gif;

static const GraphicsControlBlock no_control = {.TransparentColor = NO_TRANSPARENT_COLOR};

static int read_bytes(GifFileType *file, GifByteType *out, int size) {
    return byte_reader_take(file->UserData, out, size) ? size : 0;
}

/* A block is its size, and then its bytes. */
static bool read_extension(Gif *gif) {
    int code = 0;
    GifByteType *block = NULL;
    if (!DGifGetExtension(gif->file, &code, &block))
        return false;
    if (block && code == GRAPHICS_EXT_FUNC_CODE)
        DGifExtensionToGCB(block[0], block + 1, &gif->control);
    bool is_loop = block && code == APPLICATION_EXT_FUNC_CODE && block[0] == 11 &&
                   memcmp(block + 1, "NETSCAPE2.0", 11) == 0;
    while (block) {
        if (!DGifGetExtensionNext(gif->file, &block))
            return false;
        if (is_loop && block && block[0] == 3 && block[1] == 1) {
            unsigned repeats = block[2] | block[3] << 8;
            gif->image->plays = repeats ? repeats + 1 : 0;
        }
    }
    return true;
}

static uint32_t *screen_at(const Gif *gif, int x, int y) {
    return x < gif->image->width && y < gif->image->height
               ? &gif->screen[(size_t)y * gif->image->width + x]
               : NULL;
}

static bool read_rows(Gif *gif, int first, int step) {
    const GifImageDesc *frame = &gif->file->Image;
    const ColorMapObject *map = frame->ColorMap ? frame->ColorMap : gif->file->SColorMap;
    GifPixelType row[BITMAP_MAX_SIDE];
    for (int y = first; y < frame->Height; y += step) {
        if (!map || !DGifGetLine(gif->file, row, frame->Width))
            return false;
        for (int x = 0; x < frame->Width; x++) {
            uint32_t *pixel = screen_at(gif, frame->Left + x, frame->Top + y);
            if (pixel && row[x] != gif->control.TransparentColor && row[x] < map->ColorCount) {
                GifColorType color = map->Colors[row[x]];
                *pixel = 0xFF000000 | color.Red << 16 | color.Green << 8 | color.Blue;
            }
        }
    }
    return true;
}

static void erase_frame(const Gif *gif) {
    const GifImageDesc *frame = &gif->file->Image;
    for (int y = frame->Top; y < frame->Top + frame->Height; y++)
        for (int x = frame->Left; x < frame->Left + frame->Width && screen_at(gif, x, y); x++)
            *screen_at(gif, x, y) = 0;
}

static bool read_frame(Gif *gif, GError **error) {
    Image *image = gif->image;
    const GifImageDesc *place = &gif->file->Image;
    if (!DGifGetImageDesc(gif->file) || place->Width <= 0 || place->Height <= 0 ||
        !image_check_size(place->Width, place->Height, error))
        return false;
    size_t count = (size_t)image->width * image->height;
    size_t frames = image->frames->len + 1;
    if (frames > BITMAP_MAX_FRAMES || gif->packed_bytes > IMAGE_MAX_FILE_BYTES ||
        frames * MAX(count, (size_t)place->Width * place->Height) > MOST_PIXELS_IN_ALL_FRAMES) {
        error_set(error, "its animation is over the limit from frame %zu on", frames);
        return false;
    }
    g_autofree uint32_t *before =
        gif->control.DisposalMode == DISPOSE_PREVIOUS ? g_memdup2(gif->screen, count * 4) : NULL;
    if (place->Interlace ? !(read_rows(gif, 0, 8) && read_rows(gif, 4, 8) && read_rows(gif, 2, 4) &&
                             read_rows(gif, 1, 2))
                         : !read_rows(gif, 0, 1))
        return false;

    if (frames == 1) {
        memcpy(surface_data(image_pixels(image)), gif->screen, count * 4);
        cairo_surface_mark_dirty(image->pixels);
    }
    uint32_t delay_ms = gif->control.DelayTime * 10;
    ImageFrame frame = {bitmap_pack(gif->screen, count),
                        delay_ms > SHORTEST_DELAY_MS ? delay_ms : DEFAULT_DELAY_MS};
    g_array_append_val(image->frames, frame);
    gif->packed_bytes += g_bytes_get_size(frame.packed);
    if (before)
        memcpy(gif->screen, before, count * 4);
    else if (gif->control.DisposalMode == DISPOSE_BACKGROUND)
        erase_frame(gif);
    gif->control = no_control;
    return true;
}

/* As in browsers, the frames that come before any damage are shown. */
static Image *read_frames(GifFileType *file, GError **error) {
    g_autoptr(Image) image = image_new(file->SWidth, file->SHeight);
    uint32_t *screen = g_new0(uint32_t, (size_t)file->SWidth * file->SHeight);
    image->frames = g_array_new(FALSE, FALSE, sizeof(ImageFrame));
    image->plays = 1;
    Gif gif = {file, image, screen, .control = no_control};
    GifRecordType type = UNDEFINED_RECORD_TYPE;
    while (DGifGetRecordType(file, &type) && type != TERMINATE_RECORD_TYPE &&
           (type == EXTENSION_RECORD_TYPE ? read_extension(&gif) : read_frame(&gif, error)))
        continue;
    g_free(screen);
    if (*error || image->frames->len == 0)
        return NULL;
    if (image->frames->len == 1) {
        g_bytes_unref(g_array_index(image->frames, ImageFrame, 0).packed);
        g_clear_pointer(&image->frames, g_array_unref);
    }
    return g_steal_pointer(&image);
}

Image *gif_decode(const uint8_t *bytes, size_t size, GError **error) {
    ByteReader reader = {bytes, bytes + size};
    GifFileType *file = DGifOpen(&reader, read_bytes, NULL);
    g_autoptr(GError) refusal = NULL;
    Image *image = file && file->SWidth > 0 && file->SHeight > 0 &&
                           image_check_size(file->SWidth, file->SHeight, &refusal)
                       ? read_frames(file, &refusal)
                       : NULL;
    if (file)
        DGifCloseFile(file, NULL);
    if (!image)
        error_set(error, "%s", refusal ? refusal->message : "it is a damaged GIF");
    return image;
}
