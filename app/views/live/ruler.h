/* What the lanes of a timeline are drawn against. */
#pragma once

#include "app/views/live/live_panels.h"

/* Shorter spans merge up to this width, and keep a gap: many tasks never look like one. */
#define STRIPE 3.0F
#define LEAST_LABELLED 56.0F

typedef struct {
    Ui *ui;
    const Trace *trace;
    const Moment *moment;
    TimeRange range;
    double per_unit; /* nanoseconds */
    float type_size;
} Ruler;

float place_of(const Ruler *ruler, Nanos time);
Rect bar_of(const Ruler *ruler, Rect row, Nanos start, Nanos end);
Text bar_text(const Ruler *ruler, const char *words, Color color, Rect bar);

/* request_lane.c */
void draw_requests(const Ruler *ruler, Rect lane);

/* flame.c: makes this stretch of the row a control that pauses the view on it. */
void add_inspect_hit(const Ruler *ruler, Rect row, int pane, Nanos start, Nanos end);
