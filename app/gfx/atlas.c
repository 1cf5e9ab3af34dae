#include "app/gfx/atlas.h"

#include <math.h>
#include <pango/pangocairo.h>
#include <string.h>

enum { FIRST_HEIGHT = 256, MAX_HEIGHT = 8192, WHITE_SIZE = 2, MARGIN = 1 };

typedef struct {
    PangoFont *font;
    PangoGlyph glyph;
    float scale;
    int subpixel;
    float blur;
    Sprite sprite;
} Entry;

static guint entry_hash(const void *key) {
    const Entry *entry = key;
    return g_direct_hash(entry->font) * 31 + entry->glyph * 1021 + (guint)(entry->scale * 64) * 7 +
           (guint)entry->subpixel;
}

static gboolean entry_equal(const void *first, const void *second) {
    const Entry *a = first;
    const Entry *b = second;
    return a->font == b->font && a->glyph == b->glyph && a->scale == b->scale &&
           a->subpixel == b->subpixel && a->blur == b->blur;
}

static void mark_changed(Atlas *atlas, int from, int to) {
    atlas->changed_from = atlas->changed_to ? MIN(atlas->changed_from, from) : from;
    atlas->changed_to = MAX(atlas->changed_to, to);
}

static void set_height(Atlas *atlas, int height) {
    atlas->pixels = g_renew(uint32_t, atlas->pixels, (size_t)height * ATLAS_WIDTH);
    memset(atlas->pixels + (size_t)atlas->height * ATLAS_WIDTH, 0,
           (size_t)(height - atlas->height) * ATLAS_WIDTH * sizeof(uint32_t));
    atlas->height = height;
    atlas->changed_from = 0;
    atlas->changed_to = height;
}

static void empty(Atlas *atlas) {
    g_hash_table_remove_all(atlas->sprites);
    atlas->height = 0;
    set_height(atlas, FIRST_HEIGHT);
    for (size_t y = 0; y < WHITE_SIZE; y++)
        memset(atlas->pixels + y * ATLAS_WIDTH, 0xFF, WHITE_SIZE * sizeof(uint32_t));
    atlas->shelf_x = atlas->shelf_height = WHITE_SIZE;
    atlas->shelf_y = 0;
    atlas->full = false;
    atlas->generation++;
}

Atlas *atlas_new(void) {
    Atlas *atlas = g_new0(Atlas, 1);
    atlas->sprites = g_hash_table_new_full(entry_hash, entry_equal, g_free, NULL);
    empty(atlas);
    return atlas;
}

void atlas_free(Atlas *atlas) {
    g_hash_table_unref(atlas->sprites);
    g_free(atlas->pixels);
    g_free(atlas);
}

void atlas_sweep(Atlas *atlas) {
    if (atlas->full || atlas->shelf_y > MAX_HEIGHT * 3 / 4)
        empty(atlas);
}

/* Finds room for the sprite's size: rows are filled from the left, top down. */
static bool reserve(Atlas *atlas, Sprite *sprite) {
    if (atlas->shelf_x + sprite->width > ATLAS_WIDTH) {
        atlas->shelf_y += atlas->shelf_height;
        atlas->shelf_x = atlas->shelf_height = 0;
    }
    int bottom = atlas->shelf_y + sprite->height;
    if (bottom > MAX_HEIGHT) {
        atlas->full = true;
        return false;
    }
    while (bottom > atlas->height)
        set_height(atlas, atlas->height * 2);
    sprite->x = (int16_t)atlas->shelf_x;
    sprite->y = (int16_t)atlas->shelf_y;
    atlas->shelf_x += sprite->width;
    atlas->shelf_height = MAX(atlas->shelf_height, sprite->height);
    mark_changed(atlas, sprite->y, bottom);
    return true;
}

/* One row or column of pixels, `step` apart, with a Gaussian of this deviation. */
static void blur_line(uint32_t *first, int count, size_t step, float deviation) {
    int reach = (int)ceilf(3 * deviation);
    float weights[3 * ATLAS_MAX_BLUR + 1], total = 0;
    for (int i = 0; i <= reach; i++) {
        weights[i] = expf((float)(i * i) / (-2 * deviation * deviation));
        total += i ? 2 * weights[i] : weights[i];
    }
    float alphas[ATLAS_WIDTH];
    for (int i = 0; i < count; i++)
        alphas[i] = (float)(first[(size_t)i * step] >> 24);
    for (int i = 0; i < count; i++) {
        float sum = 0;
        for (int other = MAX(i - reach, 0); other < MIN(i + reach + 1, count); other++)
            sum += alphas[other] * weights[ABS(other - i)];
        first[(size_t)i * step] = 0x01010101U * (uint32_t)roundf(sum / total);
    }
}

static void paint(Atlas *atlas, const Entry *entry, bool is_color) {
    Sprite sprite = entry->sprite;
    uint32_t *corner = atlas->pixels + (size_t)sprite.y * ATLAS_WIDTH + sprite.x;
    cairo_surface_t *surface = cairo_image_surface_create_for_data(
        (unsigned char *)corner, CAIRO_FORMAT_ARGB32, sprite.width, sprite.height, ATLAS_WIDTH * 4);
    cairo_t *cairo = cairo_create(surface);
    cairo_translate(cairo, (double)entry->subpixel / ATLAS_SUBPIXELS - sprite.left, -sprite.top);
    cairo_scale(cairo, entry->scale, entry->scale);
    cairo_set_source_rgb(cairo, 1, 1, 1);

    PangoGlyphInfo info = {.glyph = entry->glyph};
    PangoGlyphString string = {.num_glyphs = 1, .glyphs = &info, .log_clusters = (int[]){0}};
    if (is_color || entry->glyph & PANGO_GLYPH_UNKNOWN_FLAG) {
        pango_cairo_show_glyph_string(cairo, entry->font, &string);
    } else {
        /* As an outline, since Cairo 1.16 moves a shown glyph to a whole pixel. */
        pango_cairo_glyph_string_path(cairo, entry->font, &string);
        cairo_fill(cairo);
    }
    cairo_destroy(cairo);
    cairo_surface_destroy(surface);
    for (size_t y = 0; entry->blur > 0 && y < (size_t)sprite.height; y++)
        blur_line(corner + y * ATLAS_WIDTH, sprite.width, 1, entry->blur);
    for (int x = 0; entry->blur > 0 && x < sprite.width; x++)
        blur_line(corner + x, sprite.height, ATLAS_WIDTH, entry->blur);
}

static Sprite measure(const Entry *entry) {
    PangoRectangle ink;
    pango_font_get_glyph_extents(entry->font, entry->glyph, &ink, NULL);
    float scale = entry->scale / PANGO_SCALE;
    float margin = MARGIN + ceilf(3 * entry->blur);
    float left = floorf((float)ink.x * scale) - margin;
    float top = floorf((float)ink.y * scale) - margin;
    float width = ceilf((float)(ink.x + ink.width) * scale) + 1 + margin - left;
    float height = ceilf((float)(ink.y + ink.height) * scale) + margin - top;
    if (ink.width <= 0 || ink.height <= 0 || width > ATLAS_WIDTH || height > ATLAS_WIDTH)
        return (Sprite){0};
    return (Sprite){.width = (int16_t)width,
                    .height = (int16_t)height,
                    .left = (int16_t)left,
                    .top = (int16_t)top};
}

Sprite atlas_find(Atlas *atlas, const PlacedGlyph *glyph, float scale, int subpixel, float blur) {
    Entry wanted = {glyph->font, glyph->glyph, scale, subpixel, blur, {0}};
    const Entry *known = g_hash_table_lookup(atlas->sprites, &wanted);
    if (known)
        return known->sprite;
    wanted.sprite = measure(&wanted);
    if (wanted.sprite.width) {
        if (!reserve(atlas, &wanted.sprite))
            return (Sprite){0};
        paint(atlas, &wanted, glyph->is_color);
    }
    g_hash_table_add(atlas->sprites, g_memdup2(&wanted, sizeof wanted));
    return wanted.sprite;
}
