/* Adds items with the transform, clip and layers of one shown part. */
#pragma once

#include "engine/render/paint/stacking.h"

typedef struct {
    GByteArray *list;
    const Shown *shown;
} Brush;

/* Leaves out what cannot be seen. `text` has item.text_size bytes. */
void brush_add(const Brush *brush, DisplayItem item, const void *text);
/* Puts its edges on whole pixels. */
void brush_box(const Brush *brush, Rect rect, float radius, Color fill, float border_width,
               Color border);

static inline void brush_fill(const Brush *brush, Rect rect, float radius, Color fill) {
    brush_box(brush, rect, radius, fill, 0, 0);
}

/* A square box, stretched to fill `rect`. The item's radius is a share of the square's side. */
void brush_stretched(const Brush *brush, Rect rect, DisplayItem item);

/* Fills the shape of `rect` and `radius`, with its edges on whole pixels. For uneven corners
   or an ellipse, give brush_add an item with these details and a `color` of OPAQUE. */
#define OPAQUE 0xFFFFFFFFU
void brush_bitmap(const Brush *brush, Rect rect, float radius, const DisplayBitmap *bitmap);

/* With round ends. */
void brush_line(const Brush *brush, Point from, Point to, float width, Color color);

/* In border.c: the background and the border. */
void paint_box(const Brush *brush, Color background);
/* In replaced.c: its picture, if it has one. */
void paint_replaced(const Brush *brush);
/* In control.c: what a control shows besides its text. */
void paint_control(const Brush *brush);
/* In marker.c and table.c. Each does nothing for a box that has none. */
void paint_marker(const Brush *brush);
void paint_collapsed_borders(const Brush *brush);
