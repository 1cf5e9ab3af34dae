#include "app/gfx/quads.h"

#include "app/gfx/direction.h"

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
    Sprite sprite = atlas_find(out->atlas, glyph, out->state.transform.a, subpixel, 0);
    Rect rect = {x + (float)sprite.left, roundf(pixel.y) + (float)sprite.top, sprite.width,
                 sprite.height};
    draw_quad(out, sprite_quad(sprite, color), rect, TRANSFORM_IDENTITY);
}

/* Turned, stretched, huge, blurred or growing text is resampled from one of a few sizes. */
static void add_resampled_glyph(DrawList *out, const PlacedGlyph *glyph, Point origin,
                                const Text *text) {
    float size = text->font.size;
    float scale = exp2f(ceilf(log2f(transform_scale(out->state.transform)) * 2) / 2);
    scale = MIN(scale, ATLAS_MAX_FONT_SIZE / size);
    float deviation = text->blur > 0 ? MIN(text->blur / 2, 4 * size) : 0;
    if (scale * deviation > ATLAS_MAX_BLUR) /* what is that blurred loses nothing by being small */
        scale = exp2f(floorf(log2f(ATLAS_MAX_BLUR / deviation)));
    Sprite sprite = atlas_find(out->atlas, glyph, scale, 0, roundf(scale * deviation * 4) / 4);
    if (sprite.width)
        draw_quad(out, sprite_quad(sprite, glyph_color(text, glyph)),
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
                   size <= ATLAS_MAX_FONT_SIZE && !(text->blur > 0) && !out->state.is_resizing;
    for (size_t i = 0; i < shaped->count; i++) {
        const PlacedGlyph *glyph = &shaped->glyphs[i];
        Point origin = {x + glyph->x, baseline + glyph->y};
        Point pixel = transform_point(transform, origin);
        if (glyph->glyph == PANGO_GLYPH_EMPTY || !is_near_clip(out->state.clip, pixel, 2 * size))
            continue;
        if (upright)
            add_upright_glyph(out, glyph, pixel, glyph_color(text, glyph));
        else
            add_resampled_glyph(out, glyph, origin, text);
    }
}

static const ShapedText *shape_line(DrawList *out, const Text *text) {
    Text settled = text_in_language(text);
    return shaper_shape(out->shaper, &settled, 0, 1);
}

/* A paragraph that runs from right to left stands at the right, unless it is centred. */
static const ShapedText *shape_lines(DrawList *out, const Text *text, float width, int lines) {
    Text settled = text_in_language(text);
    if (settled.right_to_left && text->align == ALIGN_LEFT)
        settled.align = ALIGN_RIGHT;
    return shaper_shape(out->shaper, &settled, width, lines);
}

static void note_cut(DrawList *out, const Text *text) {
    if (out->cut_texts && text->font.family != FONT_MONO)
        g_ptr_array_add(out->cut_texts,
                        g_strndup(text->text, text->size ? text->size : strlen(text->text)));
}

float draw_text(DrawList *out, float x, float baseline, const Text *text) {
    const ShapedText *shaped = shaper_shape(out->shaper, text, 0, 1);
    add_glyphs(out, x, baseline, shaped, text);
    return shaped->width;
}

float draw_label(DrawList *out, Rect area, const Text *text) {
    Text settled = text_in_language(text);
    const ShapedText *shaped = shaper_shape(out->shaper, &settled, 0, 1);
    float x = area.x + (area.width - shaped->width) * (float)settled.align / 2;
    if (shaped->width > area.width + 0.5F) {
        note_cut(out, text);
        if (area.width < 2 * text->font.size)
            return 0;
        shaped = shaper_shape(out->shaper, &settled, floorf(area.width), 1);
        x = area.x;
    }
    add_glyphs(out, x, rect_centre(area).y + text->font.size * HALF_CAPITAL, shaped, text);
    return shaped->width;
}

/* NULL if not one line fits. */
static const ShapedText *shape_paragraph(DrawList *out, Rect area, const Text *text) {
    int lines = (int)((area.height + 0.5F) / text_line_height(text));
    return lines < 1 || area.width < 1 ? NULL : shape_lines(out, text, area.width, lines);
}

float draw_paragraph(DrawList *out, Rect area, const Text *text) {
    float line = text_line_height(text);
    const ShapedText *shaped = shape_paragraph(out, area, text);
    if (!shaped || shaped->is_cut)
        note_cut(out, text);
    if (!shaped)
        return 0;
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
    const ShapedText *shaped = shape_lines(out, text, MAX(width, 1), MAX(max_lines, 1));
    return (Size){shaped->width, (float)shaped->lines * text_line_height(text)};
}

/* Glyphs are in the order in which they are seen, so neighbours in the span share a box. */
static size_t span_boxes(const ShapedText *shaped, Rect first_line, TextSpan span, Rect *boxes,
                         size_t most) {
    size_t count = 0;
    bool goes_on = false;
    for (size_t i = 0; i < shaped->count; i++) {
        const PlacedGlyph *glyph = &shaped->glyphs[i];
        if (glyph->advance <= 0)
            continue;
        float line = shaped->lines > 1 ? roundf(glyph->y / first_line.height) : 0;
        Rect box = {first_line.x + glyph->x, first_line.y + line * first_line.height,
                    glyph->advance, first_line.height};
        bool is_inside = glyph->byte >= span.start && glyph->byte < span.end;
        if (is_inside && goes_on && boxes[count - 1].y == box.y)
            boxes[count - 1] = rect_union(boxes[count - 1], box);
        else if (is_inside && count < most)
            boxes[count++] = box;
        else if (is_inside)
            break;
        goes_on = is_inside;
    }
    return count;
}

size_t measure_span(DrawList *out, Rect area, const Text *text, TextSpan span, Rect *boxes,
                    size_t most) {
    const ShapedText *shaped = shape_paragraph(out, area, text);
    area.height = text_line_height(text);
    return shaped ? span_boxes(shaped, area, span, boxes, most) : 0;
}

size_t measure_span_in_line(DrawList *out, Rect area, const Text *text, TextSpan span, Rect *boxes,
                            size_t most) {
    return span_boxes(shape_line(out, text), area, span, boxes, most);
}

size_t measure_glyph_at(DrawList *out, const Text *text, float x) {
    const ShapedText *shaped = shape_line(out, text);
    for (size_t i = 0; i < shaped->count; i++)
        if (x >= shaped->glyphs[i].x && x < shaped->glyphs[i].x + shaped->glyphs[i].advance)
            return shaped->glyphs[i].byte;
    return SIZE_MAX;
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

void draw_list_note_cuts(DrawList *out, GPtrArray *texts) {
    out->cut_texts = texts;
}
