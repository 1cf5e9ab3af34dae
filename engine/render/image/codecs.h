/* Between images and the bytes of their files. Any thread may call. */
#pragma once

#include "engine/render/image/image.h"

enum { IMAGE_MAX_FILE_BYTES = 64 << 20 };

/* PNG, JPEG, GIF or SVG, told apart by their contents. The error says why not, to follow a colon.
 */
Image *image_decode(const uint8_t *bytes, size_t size, GError **error);

GByteArray *image_encode_png(Image *image);
/* `quality` is from 0 to 1. What is transparent becomes black. */
GByteArray *image_encode_jpeg(Image *image, double quality);

/* For the decoders, which ask before they allocate. */
bool image_check_file_size(uint64_t bytes, GError **error);
bool image_check_size(double width, double height, GError **error);
Image *gif_decode(const uint8_t *bytes, size_t size, GError **error);

typedef struct {
    const uint8_t *next, *end;
} ByteReader;

/* False, having taken nothing, if fewer are left. */
bool byte_reader_take(ByteReader *reader, void *out, size_t size);
