#include "app/gfx/shaping.h"

#include "app/gfx/direction.h"
#include "engine/render/text.h"

#include <math.h>
#include <string.h>

enum { GLYPHS_PER_GENERATION = 40000, LONGEST_UNBROKEN_CODE = 32 };
/* Among other words, the code's font looks larger than it is. */
static const float CODE_AMONG_WORDS = 0.92F;

struct Shaper {
    GHashTable *recent, *older; /* GBytes -> ShapedText */
    size_t recent_glyphs;
    GHashTable *fonts; /* holds a reference to each, so that its address can name it */
    GByteArray *key;
};

/* Everything that affects shaping, apart from the text itself and its spans. */
typedef struct {
    Font font;
    float width, spacing, line_height;
    int32_t lines, bytes;
    uint8_t align, right_to_left, tabular, unused;
} Recipe;

static GHashTable *generation_new(void) {
    return g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref,
                                 g_free);
}

Shaper *shaper_new(void) {
    Shaper *shaper = g_new0(Shaper, 1);
    shaper->recent = generation_new();
    shaper->older = generation_new();
    shaper->fonts = g_hash_table_new_full(NULL, NULL, g_object_unref, NULL);
    shaper->key = g_byte_array_new();
    return shaper;
}

void shaper_free(Shaper *shaper) {
    g_hash_table_unref(shaper->recent);
    g_hash_table_unref(shaper->older);
    g_hash_table_unref(shaper->fonts);
    g_byte_array_unref(shaper->key);
    g_free(shaper);
}

void shaper_sweep(Shaper *shaper) {
    if (shaper->recent_glyphs < GLYPHS_PER_GENERATION)
        return;
    g_hash_table_unref(shaper->older);
    shaper->older = shaper->recent;
    shaper->recent = generation_new();
    shaper->recent_glyphs = 0;
}

static void add_attribute(PangoAttrList *list, PangoAttribute *attribute, TextSpan span) {
    attribute->start_index = span.start;
    attribute->end_index = span.end;
    pango_attr_list_insert(list, attribute);
}

static void set_as_code(PangoAttrList *list, const Text *text, TextSpan span) {
    Font font = {.size = text->font.size * CODE_AMONG_WORDS, .family = FONT_MONO};
    g_autoptr(PangoLayout) sample = text_shape("", 0, font, false);
    add_attribute(list, pango_attr_font_desc_new(pango_layout_get_font_description(sample)), span);
    if (span.end - span.start <= LONGEST_UNBROKEN_CODE)
        add_attribute(list, pango_attr_allow_breaks_new(FALSE), span);
}

static void set_attributes(PangoLayout *layout, const Text *text, const Directed *directed) {
    PangoAttrList *list = pango_attr_list_copy(pango_layout_get_attributes(layout));
    /* A hyphen at a break would pass for a part of the user's text. */
    pango_attr_list_insert(list, pango_attr_insert_hyphens_new(FALSE));
    if (text->spacing != 0)
        pango_attr_list_insert(list,
                               pango_attr_letter_spacing_new((int)(text->spacing * PANGO_SCALE)));
    if (text->tabular)
        pango_attr_list_insert(list, pango_attr_font_features_new("calt=0,tnum=1"));
    for (size_t i = 0; i < text->span_count; i++) {
        TextSpan span = text->spans[i];
        span.start = directed_byte(directed, span.start);
        span.end = directed_byte(directed, span.end);
        if (span.is_code && text->font.family != FONT_MONO)
            set_as_code(list, text, span);
        if (span.bold)
            add_attribute(list, pango_attr_weight_new(PANGO_WEIGHT_SEMIBOLD), span);
    }
    pango_layout_set_attributes(layout, list);
    pango_attr_list_unref(list);
}

static void set_tabs(PangoLayout *layout, Font font) {
    int stop = (int)(text_width(" ", 1, font) * TAB_COLUMNS * PANGO_SCALE);
    PangoTabArray *tabs = pango_tab_array_new_with_positions(1, FALSE, PANGO_TAB_LEFT, stop);
    pango_layout_set_tabs(layout, tabs);
    pango_tab_array_free(tabs);
}

static PangoLayout *lay_out(const Text *text, const Directed *directed, const Recipe *recipe) {
    static const PangoAlignment alignments[] = {PANGO_ALIGN_LEFT, PANGO_ALIGN_CENTER,
                                                PANGO_ALIGN_RIGHT};
    PangoLayout *layout = text_shape(directed->text->str, -1, text->font, text->right_to_left);
    set_attributes(layout, text, directed);
    if (strchr(directed->text->str, '\t'))
        set_tabs(layout, text->font);
    if (recipe->width > 0) {
        pango_layout_set_width(layout, (int)(recipe->width * PANGO_SCALE));
        pango_layout_set_height(layout, -recipe->lines);
        pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);
        pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_END);
        pango_layout_set_alignment(layout, alignments[recipe->align]);
    }
    return layout;
}

static void place_run(Shaper *shaper, ShapedText *shaped, const PangoGlyphItem *run, int *pen,
                      float y) {
    PangoFont *font = run->item->analysis.font;
    if (font && !g_hash_table_contains(shaper->fonts, font))
        g_hash_table_add(shaper->fonts, g_object_ref(font));
    for (int i = 0; font && i < run->glyphs->num_glyphs; i++) {
        const PangoGlyphInfo *info = &run->glyphs->glyphs[i];
        shaped->glyphs[shaped->count++] = (PlacedGlyph){
            .font = font,
            .glyph = info->glyph,
            .x = (float)(*pen + info->geometry.x_offset) / PANGO_SCALE,
            .y = y + (float)info->geometry.y_offset / PANGO_SCALE,
            .advance = (float)info->geometry.width / PANGO_SCALE,
            .byte = (uint32_t)(run->item->offset + run->glyphs->log_clusters[i]),
            .is_color = info->attr.is_color,
            .right_to_left = run->item->analysis.level % 2,
        };
        *pen += info->geometry.width;
    }
}

static size_t count_glyphs(PangoLayout *layout) {
    size_t count = 0;
    for (GSList *line = pango_layout_get_lines_readonly(layout); line; line = line->next)
        for (GSList *run = ((PangoLayoutLine *)line->data)->runs; run; run = run->next)
            count += (size_t)((PangoGlyphItem *)run->data)->glyphs->num_glyphs;
    return count;
}

static ShapedText *shape(Shaper *shaper, const Text *text, const Recipe *recipe) {
    g_autofree char *valid = g_utf8_make_valid(text->text, recipe->bytes);
    if (recipe->lines > 1) /* Pango counts its limit on lines for each paragraph anew */
        g_strdelimit(valid, "\r\n", ' ');
    g_auto(Directed) directed = directed_new(valid, text);
    PangoLayout *layout = lay_out(text, &directed, recipe);
    ShapedText *shaped = g_malloc0(sizeof *shaped + count_glyphs(layout) * sizeof(PlacedGlyph));
    PangoLayoutIter *iter = pango_layout_get_iter(layout);
    do {
        PangoRectangle extents;
        pango_layout_iter_get_line_extents(iter, NULL, &extents);
        shaped->width = MAX(shaped->width, (float)extents.width / PANGO_SCALE);
        float y = (float)shaped->lines++ * recipe->line_height;
        for (GSList *run = pango_layout_iter_get_line_readonly(iter)->runs; run; run = run->next)
            place_run(shaper, shaped, run->data, &extents.x, y);
    } while (pango_layout_iter_next_line(iter));
    pango_layout_iter_free(iter);
    shaped->is_cut = pango_layout_is_ellipsized(layout);
    g_object_unref(layout);
    for (size_t i = 0; i < shaped->count; i++)
        shaped->glyphs[i].byte = directed_origin(&directed, shaped->glyphs[i].byte);
    return shaped;
}

static void write_key(GByteArray *key, const Text *text, const Recipe *recipe) {
    g_byte_array_set_size(key, 0);
    g_byte_array_append(key, (const guint8 *)recipe, sizeof *recipe);
    g_byte_array_append(key, (const guint8 *)text->text, (guint)recipe->bytes);
    for (size_t i = 0; i < text->span_count; i++) {
        const TextSpan *span = &text->spans[i];
        uint32_t range[] = {span->start, span->end, span->bold, span->is_code, span->is_token};
        if (span->bold || span->is_code || span->is_token)
            g_byte_array_append(key, (const guint8 *)range, sizeof range);
    }
}

const ShapedText *shaper_shape(Shaper *shaper, const Text *text, float width, int lines) {
    Recipe recipe = {
        .font = text->font,
        .width = ceilf(width),
        .spacing = text->spacing,
        .line_height = text_line_height(text),
        .lines = lines,
        .bytes =
            (int32_t)strnlen(text->text, MIN(text->size ? text->size : SIZE_MAX, TEXT_MAX_BYTES)),
        .align = width > 0 ? text->align : ALIGN_LEFT,
        .right_to_left = text->right_to_left,
        .tabular = text->tabular,
    };
    write_key(shaper->key, text, &recipe);
    g_autoptr(GBytes) probe = g_bytes_new_static(shaper->key->data, shaper->key->len);
    void *shaped = g_hash_table_lookup(shaper->recent, probe);
    if (shaped)
        return shaped;

    void *key;
    if (!g_hash_table_steal_extended(shaper->older, probe, &key, &shaped)) {
        key = g_bytes_new(shaper->key->data, shaper->key->len);
        shaped = shape(shaper, text, &recipe);
    }
    g_hash_table_insert(shaper->recent, key, shaped);
    shaper->recent_glyphs += ((ShapedText *)shaped)->count + 1;
    return shaped;
}
