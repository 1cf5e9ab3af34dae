#include "engine/render/text.h"

#include <string.h>

enum { REMEMBERED_TEXT_BYTES = 160, REMEMBERED_WIDTHS = 1 << 16, REMEMBERED_FACES = 256 };

/* What is known about one Font. */
typedef struct {
    guint64 key;
    PangoFontDescription *description;
    TextMetrics metrics;
    PangoItem *latin;   /* how Pango itemizes any ASCII text in this font */
    GHashTable *widths; /* text -> Pango units */
} Face;

static struct {
    PangoContext *contexts[2]; /* by right_to_left */
    PangoAttrList *attributes;
    GHashTable *faces;
} fonts;

static PangoFontDescription *describe(Font font) {
    static const char *const families[] = {
        [FONT_SANS] = "Inter,Noto Sans,Noto Sans Arabic,Noto Sans Hebrew,sans-serif",
        [FONT_SERIF] = "Noto Serif,Noto Naskh Arabic,Noto Serif Hebrew,serif",
        [FONT_MONO] = "JetBrains Mono,Noto Sans Arabic,Noto Sans Hebrew,monospace",
    };
    PangoFontDescription *description = pango_font_description_new();
    pango_font_description_set_family_static(description, families[MIN(font.family, FONT_MONO)]);
    pango_font_description_set_weight(description, font.weight ? font.weight : PANGO_WEIGHT_NORMAL);
    pango_font_description_set_style(description,
                                     font.italic ? PANGO_STYLE_ITALIC : PANGO_STYLE_NORMAL);
    float size = font.size > 1 ? MIN(font.size, TEXT_MAX_SIZE) : 1;
    pango_font_description_set_absolute_size(description, size * PANGO_SCALE);
    return description;
}

static PangoContext *context_new(PangoFontMap *map, PangoDirection direction) {
    PangoContext *context = pango_font_map_create_context(map);
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    pango_cairo_context_set_font_options(context, options);
    cairo_font_options_destroy(options);
    pango_context_set_round_glyph_positions(context, FALSE);
    pango_context_set_language(context, pango_language_from_string("en"));
    pango_context_set_base_dir(context, direction);
    return context;
}

static void face_free(void *data) {
    Face *face = data;
    pango_font_description_free(face->description);
    pango_item_free(face->latin);
    g_hash_table_unref(face->widths);
    g_free(face);
}

static Face *face_new(Font font, guint64 key) {
    Face *face = g_new(Face, 1);
    face->key = key;
    face->description = describe(font);
    face->widths = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    pango_context_set_font_description(fonts.contexts[0], face->description);
    GList *items = pango_itemize(fonts.contexts[0], "x", 0, 1, fonts.attributes, NULL);
    face->latin = items->data;
    g_list_free(items);

    PangoRectangle box;
    pango_font_get_glyph_extents(face->latin->analysis.font, PANGO_GLYPH_EMPTY, NULL, &box);
    face->metrics = (TextMetrics){(float)PANGO_ASCENT(box) / PANGO_SCALE,
                                  (float)PANGO_DESCENT(box) / PANGO_SCALE, 0};
    PangoGlyphString *x = pango_glyph_string_new();
    pango_shape("x", 1, &face->latin->analysis, x);
    pango_glyph_string_extents(x, face->latin->analysis.font, &box, NULL);
    pango_glyph_string_free(x);
    face->metrics.x_height = (float)PANGO_ASCENT(box) / PANGO_SCALE;
    return face;
}

static Face *find_face(Font font) {
    _Static_assert(sizeof(Font) == sizeof(guint64), "a Font is its own key");
    guint64 key;
    memcpy(&key, &font, sizeof key);
    Face *face = g_hash_table_lookup(fonts.faces, &key);
    if (face)
        return face;
    if (g_hash_table_size(fonts.faces) >= REMEMBERED_FACES)
        g_hash_table_remove_all(fonts.faces);
    face = face_new(font, key);
    g_hash_table_insert(fonts.faces, &face->key, face);
    return face;
}

static PangoLayout *shape_in(PangoContext *context, const char *text, int size,
                             const PangoFontDescription *description) {
    PangoLayout *layout = pango_layout_new(context);
    pango_layout_set_auto_dir(layout, FALSE);
    pango_layout_set_single_paragraph_mode(layout, TRUE);
    pango_layout_set_attributes(layout, fonts.attributes);
    pango_layout_set_font_description(layout, description);
    pango_layout_set_text(layout, text, size);
    return layout;
}

static PangoLayout *shape(const char *text, int size, const Face *face, bool right_to_left) {
    return shape_in(fonts.contexts[right_to_left], text, size, face->description);
}

static bool is_printable_ascii(const char *text, int size) {
    for (int i = 0; i < size; i++)
        if (!g_ascii_isprint(text[i]))
            return false;
    return true;
}

static int measure(const char *text, int size, const Face *face) {
    int width;
    /* Most of a PangoLayout's cost is in choosing fonts, and ASCII needs only the first. */
    if (is_printable_ascii(text, size)) {
        PangoGlyphString *glyphs = pango_glyph_string_new();
        pango_shape_with_flags(text, size, NULL, 0, &face->latin->analysis, glyphs,
                               PANGO_SHAPE_NONE);
        width = pango_glyph_string_get_width(glyphs);
        pango_glyph_string_free(glyphs);
        return width;
    }
    PangoLayout *layout = shape(text, size, face, false);
    pango_layout_get_size(layout, &width, NULL);
    g_object_unref(layout);
    return width;
}

static void *load_fonts(G_GNUC_UNUSED void *unused) {
    PangoFontMap *map = pango_cairo_font_map_new();
    fonts.contexts[0] = context_new(map, PANGO_DIRECTION_LTR);
    fonts.contexts[1] = context_new(map, PANGO_DIRECTION_RTL);
    g_object_unref(map);
    /* Inter and JetBrains Mono would draw "=>" as an arrow; code must look as it was typed. */
    fonts.attributes = pango_attr_list_new();
    pango_attr_list_insert(fonts.attributes, pango_attr_font_features_new("calt=0"));
    fonts.faces = g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, face_free);

    static const Font common[] = {{16, 400, FONT_SANS, 0},
                                  {16, 600, FONT_SANS, 0},
                                  {16, 700, FONT_SANS, 0},
                                  {13, 400, FONT_MONO, 0}};
    for (size_t i = 0; i < G_N_ELEMENTS(common); i++)
        measure("a…", (int)strlen("a…"), find_face(common[i]));
    return NULL;
}

void text_warm_up(void) {
    static GOnce once = G_ONCE_INIT;
    g_once(&once, load_fonts, NULL);
}

PangoLayout *text_shape(const char *text, int size, Font font, bool right_to_left) {
    text_warm_up();
    return shape(text, size, find_face(font), right_to_left);
}

PangoLayout *text_shape_in_worker(const char *text, int size, Font font, bool right_to_left) {
    text_warm_up();
    /* Each thread has a default font map of its own. */
    PangoContext *context = context_new(pango_cairo_font_map_get_default(),
                                        right_to_left ? PANGO_DIRECTION_RTL : PANGO_DIRECTION_LTR);
    PangoFontDescription *description = describe(font);
    PangoLayout *layout = shape_in(context, text, size, description);
    pango_font_description_free(description);
    g_object_unref(context);
    return layout;
}

float text_width(const char *text, int size, Font font) {
    if (size < 0)
        size = (int)strlen(text);
    if (size == 0)
        return 0;
    text_warm_up();
    Face *face = find_face(font);
    if (size > REMEMBERED_TEXT_BYTES)
        return (float)measure(text, size, face) / PANGO_SCALE;

    char key[REMEMBERED_TEXT_BYTES + 1];
    memcpy(key, text, (size_t)size);
    key[size] = '\0';
    void *width;
    if (!g_hash_table_lookup_extended(face->widths, key, NULL, &width)) {
        if (g_hash_table_size(face->widths) >= REMEMBERED_WIDTHS)
            g_hash_table_remove_all(face->widths);
        width = GINT_TO_POINTER(measure(text, size, face));
        g_hash_table_insert(face->widths, g_strdup(key), width);
    }
    return (float)GPOINTER_TO_INT(width) / PANGO_SCALE;
}

TextMetrics text_metrics(Font font) {
    text_warm_up();
    return find_face(font)->metrics;
}
