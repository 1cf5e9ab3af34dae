#include "app/gfx/textures.h"

#include <epoxy/gl.h>

/* Four of the largest bitmaps. One that is drawn small counts at the size that it is halved to. */
#define MOST_PIXELS (4 * (size_t)BITMAP_MAX_PIXELS)

typedef struct {
    int width, height;
} Dimensions;

typedef struct {
    uint64_t key; /* of its pixels and their halvings */
    GLuint name;  /* 0 if they are damaged */
    Dimensions size;
    bool is_shown;
} Texture;

struct Textures {
    GHashTable *by_key;
    GArray *spare; /* Texture: the list has stopped showing them, so a canvas's next can move in */
    size_t pixels; /* in `by_key` */
};

static size_t area(Dimensions size) {
    return (size_t)size.width * (size_t)size.height;
}

static uint64_t key_of(const BitmapLook *bitmap) {
    return bitmap->key << 4 | (uint64_t)bitmap->halvings;
}

Textures *textures_new(void) {
    Textures *textures = g_new0(Textures, 1);
    textures->by_key = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    textures->spare = g_array_new(FALSE, FALSE, sizeof(Texture));
    return textures;
}

static gboolean spare_unless_shown(void *key, G_GNUC_UNUSED void *value, void *context) {
    Textures *textures = context;
    Texture *texture = key;
    bool is_shown = texture->is_shown;
    texture->is_shown = false;
    if (!is_shown) {
        g_array_append_vals(textures->spare, texture, 1);
        textures->pixels -= area(texture->size);
    }
    return !is_shown;
}

void textures_free(Textures *textures) {
    g_hash_table_foreach_remove(textures->by_key, spare_unless_shown, textures);
    textures_end(textures);
    g_hash_table_unref(textures->by_key);
    g_array_unref(textures->spare);
    g_free(textures);
}

void textures_begin(Textures *textures, const DrawList *list) {
    for (guint i = 0; i < list->paints->len; i++) {
        const Look *look = &paint_at(list, i)->look;
        uint64_t key = look->kind == PAINT_BITMAP ? key_of(&look->bitmap) : 0;
        Texture *texture = key ? g_hash_table_lookup(textures->by_key, &key) : NULL;
        if (texture)
            texture->is_shown = true;
    }
    g_hash_table_foreach_remove(textures->by_key, spare_unless_shown, textures);
}

void textures_end(Textures *textures) {
    for (guint i = 0; i < textures->spare->len; i++)
        glDeleteTextures(1, &g_array_index(textures->spare, Texture, i).name);
    g_array_set_size(textures->spare, 0);
}

static Dimensions halved(Dimensions size) {
    return (Dimensions){(size.width + 1) / 2, (size.height + 1) / 2};
}

/* Two channels at a time, which have room for their sums between them. */
static uint32_t average(uint32_t a, uint32_t b, uint32_t c, uint32_t d) {
    const uint32_t mask = 0x00FF00FF, half = 0x00020002;
    uint32_t even = (a & mask) + (b & mask) + (c & mask) + (d & mask) + half;
    uint32_t odd = (a >> 8 & mask) + (b >> 8 & mask) + (c >> 8 & mask) + (d >> 8 & mask) + half;
    return (even >> 2 & mask) | (odd >> 2 & mask) << 8;
}

static void halve_in_place(uint32_t *pixels, Dimensions size) {
    uint32_t *out = pixels;
    for (int y = 0; y < size.height; y += 2) {
        const uint32_t *upper = pixels + (size_t)y * (size_t)size.width;
        const uint32_t *lower = y + 1 < size.height ? upper + size.width : upper;
        for (int x = 0; x < size.width; x += 2) {
            int next = MIN(x + 1, size.width - 1);
            *out++ = average(upper[x], upper[next], lower[x], lower[next]);
        }
    }
}

static GLuint upload(Textures *textures, const uint32_t *pixels, Dimensions size) {
    GLuint name = 0;
    for (guint i = 0; !name && i < textures->spare->len; i++) {
        Texture *spare = &g_array_index(textures->spare, Texture, i);
        if (spare->size.width == size.width && spare->size.height == size.height) {
            name = spare->name;
            spare->name = 0;
        }
    }
    if (!name)
        glGenTextures(1, &name);
    glBindTexture(GL_TEXTURE_2D, name);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, size.width, size.height, 0, GL_BGRA,
                 GL_UNSIGNED_INT_8_8_8_8_REV, pixels);
    return name;
}

static Texture *load(Textures *textures, const Paint *paint) {
    const BitmapLook *bitmap = &paint->look.bitmap;
    Dimensions size = {bitmap->width, bitmap->height}, last = size;
    for (int i = 0; i < bitmap->halvings; i++)
        last = halved(last);
    if (textures->pixels + area(last) > MOST_PIXELS)
        return NULL;
    Texture *texture = g_new(Texture, 1);
    *texture = (Texture){.key = key_of(bitmap), .size = last};
    g_hash_table_add(textures->by_key, texture);
    textures->pixels += area(last);
    g_autofree uint32_t *pixels = g_new(uint32_t, area(size));
    if (!(paint->is_jpeg ? bitmap_unpack_jpeg : bitmap_unpack)(paint->packed, pixels, area(size)))
        return texture;
    for (int i = 0; i < bitmap->halvings; i++, size = halved(size))
        halve_in_place(pixels, size);
    texture->name = upload(textures, pixels, size);
    return texture;
}

bool textures_bind(Textures *textures, const Paint *paint) {
    const Look *look = &paint->look;
    uint64_t key = key_of(&look->bitmap);
    const Texture *texture = g_hash_table_lookup(textures->by_key, &key);
    texture = texture ? texture : load(textures, paint);
    if (!texture || !texture->name)
        return false;
    glBindTexture(GL_TEXTURE_2D, texture->name);
    GLint filter = look->bitmap.is_smooth ? GL_LINEAR : GL_NEAREST;
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S,
                    look->repeats[0] ? GL_REPEAT : GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T,
                    look->repeats[1] ? GL_REPEAT : GL_CLAMP_TO_EDGE);
    return true;
}
