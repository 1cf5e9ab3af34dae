/* The easing functions of CSS Easing Level 2. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    EASING_LINEAR, /* through points, each an input and an output; with none, the identity */
    EASING_BEZIER, /* x1, y1, x2, y2 */
    EASING_STEPS,  /* how many, whether it jumps at the start, whether it jumps at the end */
} EasingKind;

enum { EASING_MAX_NUMBERS = 256 };

/* All zeros is `linear`. */
typedef struct {
    uint16_t kind; /* EasingKind */
    uint16_t count;
    float numbers[EASING_MAX_NUMBERS];
} Easing;

/* `is_before` says that the animation has yet to reach `input`, which matters to a step. */
double easing_apply(const Easing *easing, double input, bool is_before);
