#include "engine/render/image/codecs.h"

#include "engine/base/error.h"
#include "engine/render/image/svg.h"

#include <stb_image.h>
#include <stb_image_write.h>

#define PNG_SIGNATURE "\x89PNG"
#define JPEG_SIGNATURE "\xff\xd8\xff"
#define GIF_SIGNATURE "GIF8"

bool byte_reader_take(ByteReader *reader, void *out, size_t size) {
    if (size > (size_t)(reader->end - reader->next))
        return false;
    memcpy(out, reader->next, size);
    reader->next += size;
    return true;
}

bool image_check_file_size(uint64_t bytes, GError **error) {
    if (bytes > IMAGE_MAX_FILE_BYTES)
        error_set(error, "it is over the limit of %d MiB", IMAGE_MAX_FILE_BYTES >> 20);
    return bytes <= IMAGE_MAX_FILE_BYTES;
}

bool image_check_size(double width, double height, GError **error) {
    if (bitmap_size_is_allowed(width, height))
        return true;
    error_set(error, "it is %.0f by %.0f pixels, and the limit is %d a side and %d in all", width,
              height, BITMAP_MAX_SIDE, BITMAP_MAX_PIXELS);
    return false;
}

static uint32_t number_at(const uint8_t *bytes, size_t size, bool is_big_endian) {
    uint32_t number = 0;
    for (size_t i = 0; i < size; i++)
        number = number << 8 | bytes[is_big_endian ? i : size - 1 - i];
    return number;
}

static bool starts_with(const uint8_t *bytes, size_t size, const char *signature) {
    return size >= strlen(signature) && memcmp(bytes, signature, strlen(signature)) == 0;
}

/* What the header of a PNG, a GIF or a JPEG says. False if there is no such header. */
static bool read_size(const uint8_t *bytes, size_t size, double *width, double *height) {
    enum { PNG_CHUNK = 12, PNG_SIZE = 16, GIF_SIZE = 6 };
    if (starts_with(bytes, size, PNG_SIGNATURE)) {
        if (size < PNG_SIZE + 8 || memcmp(bytes + PNG_CHUNK, "IHDR", 4) != 0)
            return false;
        *width = number_at(bytes + PNG_SIZE, 4, true);
        *height = number_at(bytes + PNG_SIZE + 4, 4, true);
        return true;
    }
    if (starts_with(bytes, size, GIF_SIGNATURE) && size >= GIF_SIZE + 4) {
        *width = number_at(bytes + GIF_SIZE, 2, false);
        *height = number_at(bytes + GIF_SIZE + 2, 2, false);
        return true;
    }
    int sides[2] = {0};
    bool is_jpeg = starts_with(bytes, size, JPEG_SIGNATURE) &&
                   stbi_info_from_memory(bytes, (int)size, &sides[0], &sides[1], &(int){0});
    *width = sides[0];
    *height = sides[1];
    return is_jpeg;
}

/* Takes over `surface`. `orientation` is Exif's, from 1 to 8. */
static Image *image_of_surface(cairo_surface_t *surface, unsigned orientation) {
    int width = cairo_image_surface_get_width(surface);
    int height = cairo_image_surface_get_height(surface);
    const cairo_matrix_t turns[] = {{1, 0, 0, 1, 0, 0},
                                    {-1, 0, 0, 1, width, 0},
                                    {-1, 0, 0, -1, width, height},
                                    {1, 0, 0, -1, 0, height},
                                    {0, 1, 1, 0, 0, 0},
                                    {0, 1, -1, 0, height, 0},
                                    {0, -1, -1, 0, height, width},
                                    {0, -1, 1, 0, 0, width}};
    bool is_on_its_side = orientation > 4;
    Image *image = image_new(is_on_its_side ? height : width, is_on_its_side ? width : height);
    if (orientation == 1 && cairo_image_surface_get_format(surface) == CAIRO_FORMAT_ARGB32) {
        image->pixels = surface;
        return image;
    }
    cairo_t *cr = cairo_create(image_pixels(image));
    cairo_set_matrix(cr, &turns[orientation - 1]);
    cairo_set_source_surface(cr, surface, 0, 0);
    cairo_paint(cr);
    cairo_destroy(cr);
    cairo_surface_destroy(surface);
    return image;
}

static cairo_status_t read_png(void *reader, unsigned char *out, unsigned size) {
    return byte_reader_take(reader, out, size) ? CAIRO_STATUS_SUCCESS : CAIRO_STATUS_READ_ERROR;
}

static Image *png_decode(const uint8_t *bytes, size_t size, GError **error) {
    double width = 0;
    double height = 0;
    if (read_size(bytes, size, &width, &height)) {
        if (!image_check_size(width, height, error))
            return NULL;
        cairo_surface_t *surface = cairo_image_surface_create_from_png_stream(
            read_png, &(ByteReader){bytes, bytes + size});
        if (!cairo_surface_status(surface))
            return image_of_surface(surface, 1);
        cairo_surface_destroy(surface);
    }
    error_set(error, "it is a damaged PNG");
    return NULL;
}

/* A camera stores a photo as its sensor saw it, and says in this tag which way is up. */
static unsigned exif_orientation(const uint8_t *bytes, size_t size) {
    enum { TAG = 0x112, ENTRY = 12, TIFF_HEADER = 8 };
    const uint8_t *mark = memmem(bytes, MIN(size, UINT16_MAX), "Exif\0", 6);
    size_t left = mark ? size - (size_t)(mark + 6 - bytes) : 0;
    if (left < TIFF_HEADER)
        return 1;
    const uint8_t *tiff = mark + 6;
    bool big = tiff[0] == 'M';
    size_t at = number_at(tiff + 4, 4, big);
    size_t count = at + 2 <= left ? number_at(tiff + at, 2, big) : 0;
    for (at += 2; count-- > 0 && at + ENTRY <= left; at += ENTRY) {
        unsigned value = number_at(tiff + at + 8, 2, big);
        if (number_at(tiff + at, 2, big) == TAG && value >= 1 && value <= 8)
            return value;
    }
    return 1;
}

static Image *jpeg_decode(const uint8_t *bytes, size_t size, GError **error) {
    double sides[2] = {0};
    bool has_header = read_size(bytes, size, &sides[0], &sides[1]);
    if (has_header && !image_check_size(sides[0], sides[1], error))
        return NULL;
    int width = 0;
    int height = 0;
    int channels = 0;
    uint8_t *rgba =
        has_header ? stbi_load_from_memory(bytes, (int)size, &width, &height, &channels, 4) : NULL;
    if (!rgba) {
        error_set(error, "it is a damaged JPEG");
        return NULL;
    }
    g_autoptr(Image) upright = image_new(width, height);
    pixels_from_rgba(surface_data(image_pixels(upright)), rgba, (size_t)width * height);
    stbi_image_free(rgba);
    cairo_surface_mark_dirty(upright->pixels);
    return image_of_surface(g_steal_pointer(&upright->pixels), exif_orientation(bytes, size));
}

/* Decodes the base64 at `*next`, and moves past it. Editors break its lines, some with `&#10;`. */
static uint8_t *take_base64(const uint8_t **next, const uint8_t *end, size_t *size) {
    GString *digits = g_string_new("");
    for (bool in_entity = false; *next < end && !strchr("\"')<", **next); ++*next) {
        in_entity = **next == '&' || (in_entity && **next != ';');
        if (!in_entity && (g_ascii_isalnum(**next) || strchr("+/=", **next)))
            g_string_append_c(digits, (char)**next);
    }
    uint8_t *decoded = g_base64_decode(digits->str, size);
    g_string_free(digits, TRUE);
    return decoded;
}

/* librsvg would decode one of any size. */
static bool check_embedded_bitmaps(const uint8_t *bytes, size_t size, GError **error) {
    static const char mark[] = ";base64,";
    const uint8_t *end = bytes + size;
    while ((bytes = memmem(bytes, end - bytes, mark, strlen(mark)))) {
        bytes += strlen(mark);
        g_autofree uint8_t *file = take_base64(&bytes, end, &size);
        double width = 0;
        double height = 0;
        if (read_size(file, size, &width, &height) && !image_check_size(width, height, error)) {
            g_prefix_error(error, "it holds a bitmap that is too large: ");
            return false;
        }
    }
    return true;
}

static Image *svg_decode(const uint8_t *bytes, size_t size, GError **error) {
    Svg *svg = check_embedded_bitmaps(bytes, size, error) ? svg_parse(bytes, size, error) : NULL;
    if (!svg)
        return NULL;
    /* https://drafts.csswg.org/css-images-3/#default-sizing */
    NaturalSize natural = svg_natural_size(svg);
    Size shown = {natural.width ? natural.width : 300, natural.height ? natural.height : 150};
    if (natural.ratio && !natural.width && !natural.height)
        shown = (Size){MIN(shown.width, shown.height * natural.ratio),
                       MIN(shown.height, shown.width / natural.ratio)};
    if (!image_check_size(shown.width, shown.height, error)) {
        svg_free(svg);
        return NULL;
    }
    Image *image = image_new(MAX(1, (int)roundf(shown.width)), MAX(1, (int)roundf(shown.height)));
    image->natural = natural;
    image->svg = svg;
    return image;
}

Image *image_decode(const uint8_t *bytes, size_t size, GError **error) {
    static const struct {
        const char *signature;
        Image *(*decode)(const uint8_t *bytes, size_t size, GError **error);
    } formats[] = {{PNG_SIGNATURE, png_decode},
                   {JPEG_SIGNATURE, jpeg_decode},
                   {GIF_SIGNATURE, gif_decode},
                   {"\xff\xfe<", svg_decode},
                   {"\xfe\xff", svg_decode}};
    if (!image_check_file_size(size, error))
        return NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++)
        if (starts_with(bytes, size, formats[i].signature))
            return formats[i].decode(bytes, size, error);
    if (size && memmem(bytes, size, "<svg", 4))
        return svg_decode(bytes, size, error);
    error_set(error, size ? "it is not a PNG, JPEG, GIF or SVG" : "it is empty");
    return NULL;
}

static cairo_status_t write_png(void *file, const unsigned char *bytes, unsigned size) {
    g_byte_array_append(file, bytes, size);
    return CAIRO_STATUS_SUCCESS;
}

GByteArray *image_encode_png(Image *image) {
    GByteArray *file = g_byte_array_new();
    cairo_surface_write_to_png_stream(image_pixels(image), write_png, file);
    return file;
}

static void write_jpeg(void *file, void *bytes, int size) {
    g_byte_array_append(file, bytes, size);
}

GByteArray *image_encode_jpeg(Image *image, double quality) {
    size_t count = (size_t)image->width * image->height;
    const uint32_t *pixels = surface_data(image_pixels(image));
    g_autofree uint8_t *rgb = g_malloc_n(count, 3);
    for (size_t i = 0; i < count * 3; i++)
        rgb[i] = pixels[i / 3] >> (16 - i % 3 * 8) & 255;
    GByteArray *file = g_byte_array_new();
    stbi_write_jpg_to_func(write_jpeg, file, image->width, image->height, 3, rgb,
                           MAX(1, (int)lround(quality * 100)));
    return file;
}
