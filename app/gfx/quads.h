/* The inside of a DrawList, for the code that renders one. */
#pragma once

#include "app/gfx/atlas.h"
#include "app/gfx/draw.h"
#include "engine/trace/bitmaps.h"

#include <string.h>

typedef struct {
    int16_t left, top, right, bottom;
} Pixels;

/* The one primitive: a rounded box, tinted and perhaps textured, seen through `pixels`. */
typedef struct {
    Pixels pixels;
    Transform to_box; /* from a pixel to the box's own axes, with 0 at its centre */
    float half_width, half_height, radius;
    float stroke; /* 0 fills it */
    float u, v;   /* the place in the atlas that its centre shows */
    float texels; /* of the atlas to one unit; 0 for a plain colour */
    Color color;
    uint32_t hidden_eighths : 8;
    uint32_t paint : 24; /* what fills it, among the list's paints */
    uint32_t group;      /* the paint of the group that it is drawn into, or PLAIN for none */
} Quad;

/* Every list starts with these. PLAIN draws any colour or glyph. The other two draw a box, and a
   box that fills its pixels, in about half the time. Their programs would make the window slower to
   open, so they are used only for what an animation draws at every frame. */
enum { PLAIN, QUICK_BOX, QUICK_RECTANGLE, FIRST_OWN_PAINT };
enum { MOST_PAINTS = 1 << 16 };

typedef enum {
    PAINT_PLAIN,
    PAINT_BOX,
    PAINT_GROUP,
    PAINT_BITMAP,
    PAINT_GRADIENT,
    PAINT_SHADOW
} PaintKind;

typedef struct {
    uint64_t key; /* of the pixels, as in a BitmapView */
    int width, height;
    int halvings; /* for drawing it small */
    int is_smooth;
} BitmapLook;

typedef struct {
    Transform to_offset; /* from its tile's unit square */
    uint8_t shape, repeats;
    uint16_t stop_count;
    GradientStop stops[GRADIENT_MAX_STOPS];
} GradientLook;

typedef struct {
    float half_width, half_height, radius, deviation;
    int is_inset;
} ShadowLook;

/* All that OpenGL must be set to: quads with equal looks can be drawn in one call. It is hashed
   byte by byte, so it starts out as zeros. */
typedef struct {
    uint8_t kind;       /* PaintKind */
    uint8_t is_plain;   /* it fills the quad's pixels to the brim, so its shape needs no shading */
    uint8_t repeats[2]; /* across and down */
    uint8_t ends[2];    /* whether the tile's edges are seen */
    uint16_t depth;     /* a group's: 1, and one more for each group that it is in */
    union {
        BitmapLook bitmap;
        GradientLook gradient;
        ShadowLook shadow;
    };
} Look;

typedef struct {
    Look look;
    uint64_t look_hash;
    /* From a pixel to a tile's unit square, to a shadow's axes, or to a group's place on a sheet.
     */
    Transform to_source;
    GBytes *packed; /* a bitmap's; owned */
    bool is_jpeg;
} Paint;

/* Groups are drawn side by side on sheets as wide as the picture, and copied from there. */
typedef struct {
    int x, y, height; /* of the shelf that is being filled */
} Shelf;
enum { SHEET_MAX_HEIGHT = 8192 };

typedef struct {
    guint state; /* how many were saved once it had begun */
    guint first_quad, first_paint;
    float opacity;
    bool has_shape;
    Quad shape;
} OpenGroup;

typedef struct {
    Transform transform; /* to pixels */
    Pixels clip;
    float opacity;
    bool is_animated, is_resizing; /* as in a PlacedLayer */
} DrawState;

struct DrawList {
    int width, height;
    float scale;
    GArray *quads; /* the first covers everything */
    GArray *paints;
    GArray *open_groups;
    Shelf shelf;
    GHashTable *border_edges; /* see snapping.c */
    DrawState state;
    GArray *saved;
    Shaper *shaper;
    Atlas *atlas;
    GPtrArray *cut_texts; /* see draw_list_note_cuts */
};

static inline Pixels pixels_intersect(Pixels a, Pixels b) {
    return (Pixels){MAX(a.left, b.left), MAX(a.top, b.top), MIN(a.right, b.right),
                    MIN(a.bottom, b.bottom)};
}

static inline bool pixels_are_empty(Pixels pixels) {
    return pixels.left >= pixels.right || pixels.top >= pixels.bottom;
}

static inline uint64_t hash_mix(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * 0x9E3779B97F4A7C15U;
    return hash ^ (hash >> 29);
}

/* Whole words of 8 bytes. */
static inline uint64_t hash_words(uint64_t hash, const void *data, size_t size) {
    for (size_t at = 0; at + sizeof hash <= size; at += sizeof hash) {
        uint64_t word;
        memcpy(&word, (const char *)data + at, sizeof word);
        hash = hash_mix(hash, word);
    }
    return hash;
}

static inline Quad *quad_at(const DrawList *list, guint index) {
    return &g_array_index(list->quads, Quad, index);
}

static inline Paint *paint_at(const DrawList *list, guint index) {
    return &g_array_index(list->paints, Paint, index);
}

static inline bool transform_only_places(Transform t) {
    return t.b == 0 && t.c == 0 && t.a > 0 && t.d > 0;
}

static inline float transform_scale(Transform t) {
    return sqrtf(fabsf(t.a * t.d - t.b * t.c));
}

/* Adds `quad` as the box `rect`, which `transform` takes to pixels. Its radius, stroke and texels
   come in the units of `rect`; its geometry is filled in here. */
void draw_quad(DrawList *out, Quad quad, Rect rect, Transform transform);
/* The same for a quad that reaches over `extent`. Returns whether any of it is seen. */
bool draw_quad_over(DrawList *out, Quad quad, Rect rect, Rect extent, Transform transform);
/* Adds `quad` as the box `rect`, in the present units. */
void draw_box_quad(DrawList *out, Rect rect, Quad quad);
/* Whether a box like this has its edges put on whole pixels, when `transform` takes it there. */
bool draw_snaps(const DrawList *out, const Quad *quad, Transform transform);
Pixels rect_to_pixels(Rect rect);

/* In snapping.c. All of these measure in pixels. */
Rect snap_to_pixels(const DrawList *out, Rect rect);
/* What is not nothing stays at least one pixel. */
float whole_pixels(float length);
/* From now until forget_borders, what touches this border from inside is moved to meet it. */
void note_border(DrawList *out, Rect box, float width);
void forget_borders(DrawList *out);
Rect meet_borders(const DrawList *out, Rect rect);

/* In draw_paint.c. Returns its number, or PLAIN if the list has no room for more. */
guint draw_add_paint(DrawList *out, const Paint *paint);
/* A page's bitmap, gradient or shadow. A bitmap needs a `view` that has pixels. */
void draw_display_paint(DrawList *out, const DisplayItem *item, const DisplayDetails *details,
                        const BitmapView *view);
/* In draw_group.c: ends the innermost group, once the state is that around it. */
void draw_end_group(DrawList *out);
