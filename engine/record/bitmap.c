#include "engine/record/bitmap.h"

#include <lz4.h>
#include <stb_image.h>

GBytes *bitmap_pack(const uint32_t *pixels, size_t count) {
    int size = (int)(count * sizeof *pixels);
    int room = LZ4_compressBound(size);
    char *packed = g_malloc(room);
    size = LZ4_compress_default((const char *)pixels, packed, size, room);
    return g_bytes_new_take(g_realloc(packed, size), size);
}

bool bitmap_unpack(GBytes *packed, uint32_t *pixels, size_t count) {
    size_t packed_size = 0;
    const char *block = g_bytes_get_data(packed, &packed_size);
    int size = (int)(count * sizeof *pixels);
    return block && LZ4_decompress_safe(block, (char *)pixels, (int)packed_size, size) == size;
}

bool bitmap_measure_jpeg(GBytes *jpeg, int *width, int *height) {
    size_t size = 0;
    const uint8_t *bytes = g_bytes_get_data(jpeg, &size);
    /* stb would take any format that it knows. */
    return size > 2 && size <= INT_MAX && bytes[0] == 0xFF && bytes[1] == 0xD8 &&
           stbi_info_from_memory(bytes, (int)size, width, height, &(int){0}) &&
           bitmap_size_is_allowed(*width, *height);
}

bool bitmap_unpack_jpeg(GBytes *jpeg, uint32_t *pixels, size_t count) {
    int width = 0, height = 0;
    if (!bitmap_measure_jpeg(jpeg, &width, &height) || (size_t)width * height != count)
        return false;
    uint8_t *rgba = stbi_load_from_memory(g_bytes_get_data(jpeg, NULL), (int)g_bytes_get_size(jpeg),
                                          &width, &height, &(int){0}, 4);
    if (!rgba)
        return false;
    for (size_t i = 0; i < count; i++)
        pixels[i] = 0xFF000000U | rgba[4 * i] << 16 | rgba[4 * i + 1] << 8 | rgba[4 * i + 2];
    stbi_image_free(rgba);
    return true;
}
