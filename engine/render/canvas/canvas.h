/* Draws on a canvas with Cairo. The script's side keeps the state and builds the paths, and hands
   over what each drawing needs. https://html.spec.whatwg.org/multipage/canvas.html#drawing-model */
#pragma once

#include "engine/base/color.h"
#include "engine/render/image/image.h"

#include <pango/pangocairo.h>

/* As js/canvas/state.js packs it. Each choice is its place in that file's list. */
typedef struct {
    cairo_matrix_t matrix;
    double alpha, compositing, smoothing; /* smoothing: 0 for none, 1 for low, 2 for better */
    double line_width, line_cap, line_join, miter_limit, dash_offset;
    double shadow_color, shadow_blur, shadow_x, shadow_y;
} Pen;

typedef struct {
    Image *image;
    bool is_opaque;
    cairo_t *cr;   /* made by the first drawing */
    GArray *clips; /* those in force */
    Pen pen;
    GArray *dashes; /* double */
} Canvas;

/* The size must be allowed. */
Canvas *canvas_new(int width, int height, bool is_opaque);
void canvas_free(Canvas *canvas);
/* Clears the pixels and the clip. */
void canvas_reset(Canvas *canvas);
void canvas_reset_clip(Canvas *canvas);
/* For whatever writes to its pixels. */
void canvas_note_change(Canvas *canvas);

typedef enum { DRAW_FILL, DRAW_FILL_EVEN_ODD, DRAW_STROKE, DRAW_CLEAR } DrawMode;

typedef struct {
    DrawMode mode;
    const char *path; /* as path.h says */
    size_t path_size;
    bool is_transformed; /* the path is in the canvas's pixels already */
    /* In place of a path: a line of text, and where the pen's matrix finds its top left corner. */
    PangoLayout *text;
    cairo_matrix_t text_place;
    cairo_pattern_t *pattern; /* or NULL for `color` */
    Color color;
} Shape;

void canvas_draw(Canvas *canvas, const Shape *shape);
/* The path is in the canvas's pixels. */
void canvas_clip(Canvas *canvas, const Shape *shape);
bool canvas_contains(Canvas *canvas, const Shape *shape, double x, double y);
/* `from` lies inside the image. */
void canvas_draw_image(Canvas *canvas, Image *image, cairo_rectangle_t from, cairo_rectangle_t to);

/* `area` may reach outside the canvas, where nothing is read or written. `stride` is in bytes. */
void canvas_get_pixels(Canvas *canvas, cairo_rectangle_int_t area, uint8_t *rgba, size_t stride);
void canvas_put_pixels(Canvas *canvas, cairo_rectangle_int_t area, const uint8_t *rgba,
                       size_t stride);
