/* Numbers with units, calc(), min(), max() and clamp(). */
#pragma once

#include "engine/dom/css_tokens.h"

/* The pixels in one of each relative unit. NULL will do for a Style's lists, which have none. */
typedef struct {
    float em, rem, vw, vh;
} Units;

typedef enum { QUANTITY_NUMBER, QUANTITY_LENGTH, QUANTITY_ANGLE, QUANTITY_TIME } QuantityType;

typedef struct {
    QuantityType type; /* a percentage is a length */
    double amount;     /* pixels, degrees or milliseconds */
    double percent;
    bool has_percent;
    /* If least < most, min(), max() or clamp() keeps a length with a percentage between them. */
    double least, most;
} Quantity;

/* Each keeps its result finite, and a length within what layout can add up. */
bool css_take_quantity(CssSpan *span, const Units *units, Quantity *quantity);
/* These two also take a bare 0. */
bool css_take_length(CssSpan *span, const Units *units, Quantity *length);
bool css_take_degrees(CssSpan *span, double *degrees);

bool css_take_milliseconds(CssSpan *span, double *milliseconds);
bool css_take_number(CssSpan *span, double *number);
/* A number, or a percentage of `whole`. */
bool css_take_fraction(CssSpan *span, double whole, double *number);

/* A reference to the same value with its relative lengths in pixels. */
CssTokens *css_in_pixels(const CssTokens *value, const Units *units);

static inline float quantity_resolve(Quantity length, float whole) {
    double pixels = length.amount + length.percent * whole / 100;
    return (float)(length.least < length.most ? CLAMP(pixels, length.least, length.most) : pixels);
}

/* With six digits, as Chromium prints it. */
void quantity_append(GString *out, double number, const char *unit);
void quantity_append_length(GString *out, Quantity length);

/* Completes the positions of a gradient's stops or an easing's points, which lie `stride` floats
   apart: they never fall, the ends default to 0 and 1, and those that are NAN are spread evenly. */
void css_spread_positions(float *positions, size_t count, size_t stride);
