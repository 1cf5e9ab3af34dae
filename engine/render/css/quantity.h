/* Numbers with units, calc(), min(), max() and clamp(). Text is in lower case. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* The pixels in one of each relative unit. */
typedef struct {
    float em, rem, vw, vh;
} Units;

typedef enum { QUANTITY_NUMBER, QUANTITY_LENGTH, QUANTITY_ANGLE } QuantityType;

typedef struct {
    QuantityType type; /* a percentage is a length */
    double amount;     /* pixels, or degrees */
    double percent;
    bool has_percent;
} Quantity;

/* Each reads the whole text, and keeps its result within what layout can add up. */
bool quantity_parse(const char *text, const Units *units, Quantity *quantity);
/* These two also take a bare 0. */
bool quantity_parse_length(const char *text, const Units *units, Quantity *length);
bool quantity_parse_degrees(const char *text, double *degrees);
/* A number, or a percentage of `whole`. */
bool quantity_parse_fraction(const char *text, double whole, double *number);

/* With six digits, as Chromium prints it. */
void quantity_append(GString *out, double number, const char *unit);
