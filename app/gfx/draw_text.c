#include "app/gfx/quads.h"

#include <string.h>

/* Half the height of a capital in both of our fonts, as a share of the size. */
static const float HALF_CAPITAL = 0.364F;

static Color glyph_color(const Text *text, const PlacedGlyph *glyph) {
    if (glyph->is_color)
        return 0xFFFFFF00 | (text->color & 0xFF);
    for (size_t i = 0; i < text->span_count; i++)
        if (glyph->byte >= text->spans[i].start && glyph->byte < text->spans[i].end)
            return text->spans[i].color;
    return text->color;
}

static Quad sprite_quad(Sprite sprite, Color color) {
    return (Quad){.u = (float)sprite.x + (float)sprite.width / 2,
                  .v = (float)sprite.y + (float)sprite.height / 2,
                  .texels = 1,
                  .color = color};
}

/* The usual case: the sprite is copied pixel for pixel. */
static void add_upright_glyph(DrawList *out, const PlacedGlyph *glyph, Point pixel, Color color) {
    float steps = roundf(pixel.x * ATLAS_SUBPIXELS);
    float x = floorf(steps / ATLAS_SUBPIXELS);
    int subpixel = glyph->is_color ? 0 : (int)(steps - x * ATLAS_SUBPIXELS);
    Sprite sprite = atlas_find(out->atlas, glyph, out->state.transform.a, subpixel);
    Rect rect = {x + (float)sprite.left, roundf(pixel.y) + (float)sprite.top, sprite.width,
                 sprite.height};
    draw_quad(out, sprite_quad(sprite, color), rect, TRANSFORM_IDENTITY);
}

/* Turned, stretched or huge text is resampled from one of a few sizes. */
static void add_resampled_glyph(DrawList *out, const PlacedGlyph *glyph, Point origin, float size,
                                Color color) {
    float scale = exp2f(ceilf(log2f(transform_scale(out->state.transform)) * 2) / 2);
    scale = MIN(scale, ATLAS_MAX_FONT_SIZE / size);
    Sprite sprite = atlas_find(out->atlas, glyph, scale, 0);
    if (sprite.width)
        draw_quad(out, sprite_quad(sprite, color),
                  (Rect){sprite.left, sprite.top, sprite.width, sprite.height},
                  transform_compose(out->state.transform,
                                    transform_place(origin.x, origin.y, 1 / scale)));
}

static bool is_near_clip(Pixels clip, Point pixel, float reach) {
    return pixel.x > (float)clip.left - reach && pixel.x < (float)clip.right + reach &&
           pixel.y > (float)clip.top - reach && pixel.y < (float)clip.bottom + reach;
}

static void add_glyphs(DrawList *out, float x, float baseline, const ShapedText *shaped,
                       const Text *text) {
    Transform transform = out->state.transform;
    float size = text->font.size * transform_scale(transform);
    if (!isnormal(size) || size < 1)
        return;
    bool upright = transform_only_places(transform) && transform.a == transform.d &&
                   size <= ATLAS_MAX_FONT_SIZE;
    for (size_t i = 0; i < shaped->count; i++) {
        const PlacedGlyph *glyph = &shaped->glyphs[i];
        Point origin = {x + glyph->x, baseline + glyph->y};
        Point pixel = transform_point(transform, origin);
        if (glyph->glyph == PANGO_GLYPH_EMPTY || !is_near_clip(out->state.clip, pixel, 2 * size))
            continue;
        if (upright)
            add_upright_glyph(out, glyph, pixel, glyph_color(text, glyph));
        else
            add_resampled_glyph(out, glyph, origin, text->font.size, glyph_color(text, glyph));
    }
}

static const ShapedText *shape_line(DrawList *out, const Text *text) {
    return shaper_shape(out->shaper, text, 0, 1);
}

float draw_text(DrawList *out, float x, float baseline, const Text *text) {
    const ShapedText *shaped = shape_line(out, text);
    add_glyphs(out, x, baseline, shaped, text);
    return shaped->width;
}

float draw_label(DrawList *out, Rect area, const Text *text) {
    const ShapedText *shaped = shape_line(out, text);
    float x = area.x + (area.width - shaped->width) * (float)text->align / 2;
    if (shaped->width > area.width + 0.5F) {
        if (area.width < 2 * text->font.size)
            return 0;
        shaped = shaper_shape(out->shaper, text, floorf(area.width), 1);
        x = area.x;
    }
    add_glyphs(out, x, rect_centre(area).y + text->font.size * HALF_CAPITAL, shaped, text);
    return shaped->width;
}

float draw_paragraph(DrawList *out, Rect area, const Text *text) {
    float line = text_line_height(text);
    int lines = (int)((area.height + 0.5F) / line);
    if (lines < 1 || area.width < 1)
        return 0;
    const ShapedText *shaped = shaper_shape(out->shaper, text, area.width, lines);
    add_glyphs(out, area.x, area.y + line / 2 + text->font.size * HALF_CAPITAL, shaped, text);
    return (float)shaped->lines * line;
}

void draw_highlight(DrawList *out, Rect area, const Text *text, TextSpan span) {
    const ShapedText *shaped = shape_line(out, text);
    for (size_t i = 0; i < shaped->count; i++) {
        const PlacedGlyph *glyph = &shaped->glyphs[i];
        if (glyph->byte >= span.start && glyph->byte < span.end && glyph->advance > 0)
            draw_box(out, (Rect){area.x + glyph->x, area.y, glyph->advance, area.height}, 0,
                     span.color);
    }
}

float measure_text(DrawList *out, const Text *text) {
    return shape_line(out, text)->width;
}

Size measure_paragraph(DrawList *out, const Text *text, float width, int max_lines) {
    const ShapedText *shaped = shaper_shape(out->shaper, text, MAX(width, 1), MAX(max_lines, 1));
    return (Size){shaped->width, (float)shaped->lines * text_line_height(text)};
}

static float leading_edge(const PlacedGlyph *glyph) {
    return glyph->right_to_left ? glyph->x + glyph->advance : glyph->x;
}

float measure_caret(DrawList *out, const Text *text, size_t byte) {
    const ShapedText *shaped = shape_line(out, text);
    const PlacedGlyph *next = NULL;
    for (size_t i = 0; i < shaped->count; i++) {
        const PlacedGlyph *glyph = &shaped->glyphs[i];
        if (glyph->byte >= byte && glyph->advance > 0 && (!next || glyph->byte < next->byte))
            next = glyph;
    }
    return next ? leading_edge(next) : shaped->width;
}

size_t measure_byte_at(DrawList *out, const Text *text, float x) {
    const ShapedText *shaped = shape_line(out, text);
    size_t byte = text->size ? text->size : strlen(text->text);
    float nearest = fabsf(shaped->width - x);
    for (size_t i = 0; i < shaped->count; i++) {
        float distance = fabsf(leading_edge(&shaped->glyphs[i]) - x);
        if (distance < nearest && shaped->glyphs[i].advance > 0) {
            nearest = distance;
            byte = shaped->glyphs[i].byte;
        }
    }
    return byte;
}
