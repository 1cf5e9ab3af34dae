/* Adds items with the transform, clip and opacity of one shown part. */
#pragma once

#include "engine/render/paint/stacking.h"

typedef struct {
    GByteArray *list;
    const Shown *shown;
} Brush;

/* Leaves out what cannot be seen. `text` has item.text_size bytes. */
void brush_add(const Brush *brush, DisplayItem item, const char *text);
/* Puts its edges on whole pixels. */
void brush_box(const Brush *brush, Rect rect, float radius, Color fill, float border_width,
               Color border);

static inline void brush_fill(const Brush *brush, Rect rect, float radius, Color fill) {
    brush_box(brush, rect, radius, fill, 0, 0);
}

/* A square box, stretched to fill `rect`. The item's radius is a share of the square's side. */
void brush_stretched(const Brush *brush, Rect rect, DisplayItem item);

/* With round ends. */
void brush_line(const Brush *brush, Point from, Point to, float width, Color color);

/* In border.c: the background and the border. */
void paint_box(const Brush *brush, Color background);
/* In control.c: the face of a checkbox, a radio button or a progress bar. */
void paint_control(const Brush *brush);
