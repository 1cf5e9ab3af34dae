/* What a page commits: a DisplayHeader, its layers, and then items back to front. A layer is
   followed by its animations, and an item by its text or its details. composition.h says where all
   of it is at a given time. */
#pragma once

#include "engine/base/color.h"
#include "engine/base/geometry.h"
#include "engine/record/cursor_shape.h"

#include <glib.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum { FONT_SANS, FONT_SERIF, FONT_MONO } FontFamily;

typedef struct {
    float size;      /* pixels */
    uint16_t weight; /* as in CSS; 0 means 400 */
    uint8_t family;  /* FontFamily */
    uint8_t italic;
} Font;

typedef struct {
    float width, height; /* the viewport, in CSS pixels */
    Color background;
    uint32_t cursor; /* CursorShape; for the window, so a saved trace has no need of it */
} DisplayHeader;

/* Layers count from 1 in the order of the list, and name only earlier ones. */
typedef uint32_t LayerNumber;
enum { NO_LAYER }; /* the viewport itself, which neither moves nor fades */

/* Far beyond any screen, and near enough for a float to tell pixels apart. */
#define NO_CLIP ((Rect){-0x1p22F, -0x1p22F, 0x1p23F, 0x1p23F})

/* What can move, fade or scroll with no new commit. Layers form two trees, because a fixed box
   fades with an ancestor that neither scrolls nor clips it. It has no padding. */
typedef struct {
    uint64_t node;       /* its element's id, the same in each commit; 0 for the viewport */
    LayerNumber parent;  /* places and clips it */
    LayerNumber group;   /* it fades as a part of this one */
    Rect clip;           /* in the parent */
    Transform placement; /* to the parent */
    Transform transform; /* comes before `placement`; its animations replace this and `opacity` */
    float opacity;
    Rect port; /* unless it is empty, clips what is inside, and does not scroll */
    float port_radius;
    /* Its items are where this position puts them, and the wheel moves them on from there. */
    Point scroll;
    Rect scroll_range; /* of the positions that the wheel can reach */
    /* A sticky box or a scroll bar moves `follow_rate` times as far as the layer `follows` scrolls
       within these ranges of positions. */
    LayerNumber follows;
    Rect follow_ranges[2];
    Point follow_rate;
    uint32_t motion_size; /* of its animations: see motion.h */
} DisplayLayer;

#define PLAIN_LAYER                                                                                \
    ((DisplayLayer){.clip = NO_CLIP,                                                               \
                    .placement = TRANSFORM_IDENTITY,                                               \
                    .transform = TRANSFORM_IDENTITY,                                               \
                    .opacity = 1})

static inline bool layer_scrolls(const DisplayLayer *layer) {
    return layer->scroll_range.width > 0 || layer->scroll_range.height > 0;
}

typedef enum {
    DISPLAY_BOX,     /* `color` fills `rect`; the border lies inside it */
    DISPLAY_TEXT,    /* one line; rect.x is its left edge, rect.y its baseline, `radius` its blur */
    DISPLAY_CONTROL, /* not drawn: where a clickable element is; the text is its selector */
    /* These two fill a box's shape. Of `color`, only the alpha counts. */
    DISPLAY_BITMAP,      /* has a DisplayBitmap */
    DISPLAY_GRADIENT,    /* has a DisplayGradient, without its unused stops */
    DISPLAY_SHADOW,      /* has a DisplayShadow; the shape is the box that casts it, in `color` */
    DISPLAY_SCROLL_AREA, /* not drawn: the wheel scrolls its layer here, even between items */
    DISPLAY_WHEEL_LISTENER, /* not drawn: here the wheel waits for the page, which may cancel it */
} DisplayItemType;

/* One thing to draw. The struct has no padding bytes. */
typedef struct {
    Rect rect;           /* before `transform` */
    Transform transform; /* to its layer */
    Rect clip;           /* in its layer */
    Color color;
    Color border_color;
    float border_width;
    float radius;
    Font font;
    LayerNumber layer;  /* places and clips it */
    LayerNumber group;  /* it fades as a part of this one */
    uint32_t text_size; /* of its text or details, without the NUL */
    uint8_t type;       /* DisplayItemType */
    uint8_t right_to_left;
    /* Parts of a box that are left out. Its middle lines and its corners' bisectors cut it into
       eight, and the bits count those clockwise from the left half of the top. */
    uint8_t hidden_eighths;
    uint8_t is_caret; /* for an input method, so a saved trace has no need of it */
} DisplayItem;

static inline bool item_is_drawn(const DisplayItem *item) {
    return item->type != DISPLAY_CONTROL && item->type < DISPLAY_SCROLL_AREA;
}

static inline bool item_has_details(const DisplayItem *item) {
    return item->type >= DISPLAY_BITMAP && item->type <= DISPLAY_SHADOW;
}

/* Where one whole copy of an image lies, measured like the item's `rect`. Beyond the copies,
   nothing is drawn. */
typedef struct {
    Rect rect;
    uint16_t repeats_x, repeats_y;
} DisplayTile;

typedef struct {
    DisplayTile tile;
    uint32_t is_pixelated;
    uint64_t id; /* a BitmapId */
} DisplayBitmap;

typedef enum { GRADIENT_LINEAR, GRADIENT_RADIAL, GRADIENT_CONIC } GradientShape;
enum { GRADIENT_MAX_STOPS = 64 };

typedef struct {
    float offset; /* any number, but no less than the one before */
    Color color;
} GradientStop;

typedef struct {
    DisplayTile tile;
    /* Takes a point, measured from its tile's corner, to one that gives the offset: by its x if
       linear, its distance from 0 if radial, and if conic, its turns clockwise from straight up. */
    Transform to_offset;
    uint8_t shape;   /* GradientShape */
    uint8_t repeats; /* the stretch from its first stop to its last does */
    uint16_t stop_count;
    GradientStop stops[GRADIENT_MAX_STOPS];
} DisplayGradient;

static inline uint32_t gradient_size(const DisplayGradient *gradient) {
    return offsetof(DisplayGradient, stops) + gradient->stop_count * sizeof(GradientStop);
}

/* As in CSS. It is seen only outside the item's shape, or if it is inset, only inside. */
typedef struct {
    Point offset;
    float blur, spread;
    uint32_t is_inset;
} DisplayShadow;

/* Empties `list` and starts a picture in it. */
void display_list_begin(GByteArray *list, const DisplayHeader *header);
/* The same, with the layers of `layers`, a list that has no items. */
void display_list_begin_with(GByteArray *list, const DisplayHeader *header,
                             const GByteArray *layers);
/* Before any item. `motion` has layer->motion_size bytes. */
void display_list_add_layer(GByteArray *list, const DisplayLayer *layer, const void *motion);
/* `text` has item->text_size bytes: UTF-8, or the details that its type names. */
void display_list_add(GByteArray *list, const DisplayItem *item, const void *text);

typedef struct {
    const uint8_t *next, *end;
    const uint8_t *next_layer, *layers_end;
} DisplayReader;

/* These return false at the end of the data, or where it is damaged. */
bool display_list_open(DisplayReader *reader, const void *data, size_t size, DisplayHeader *header);
bool display_list_next_layer(DisplayReader *reader, DisplayLayer *layer, const void **motion);
bool display_list_next(DisplayReader *reader, DisplayItem *item, const char **text);

typedef union {
    DisplayBitmap bitmap;
    DisplayGradient gradient;
    DisplayShadow shadow;
} DisplayDetails;

/* Reads what follows an item. False if its type has no details, or they are damaged. */
bool display_item_details(const DisplayItem *item, const char *text, DisplayDetails *details);
/* Around all that it can draw, before its transform. */
Rect display_item_extent(const DisplayItem *item, const char *text);
