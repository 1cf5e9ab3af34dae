/* The one set-up of Pango. Layout measures with it and the app's glyph atlas shapes with it, so a
   line is drawn as wide as it was measured. Metrics are unhinted, and so scale exactly.
   Apart from text_warm_up, call these from one thread of a process. */
#pragma once

#include "engine/record/display_list.h"

#include <pango/pangocairo.h>

/* A larger font size counts as this one. */
#define TEXT_MAX_SIZE 1000.0F

/* Loads the fonts. Any thread may call it; the first other call waits for it, or does its work. */
void text_warm_up(void);

/* Shapes `size` bytes of UTF-8 (-1: up to the NUL) as one line, with font fallback and bidi.
   The caller owns the result (g_object_unref). */
PangoLayout *text_shape(const char *text, int size, Font font, bool right_to_left);

/* The same for any other thread, which gets fonts of its own. */
PangoLayout *text_shape_in_worker(const char *text, int size, Font font, bool right_to_left);

/* The advance of that line in pixels. Short texts are remembered. */
float text_width(const char *text, int size, Font font);

typedef struct {
    float ascent, descent; /* both positive, in pixels */
    float x_height;
} TextMetrics;

/* Of the family's first font, whatever fallback a text needs. */
TextMetrics text_metrics(Font font);
