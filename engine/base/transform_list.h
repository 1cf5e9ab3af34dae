/* A transform as the functions that it was written with. An animation needs those: as matrices,
   rotate(0) and rotate(360deg) are the same. */
#pragma once

#include "engine/base/geometry.h"

#include <stdint.h>

/* A transform whose translation may depend on the size of the box. */
typedef struct {
    Transform matrix;
    Point per_width, per_height;
} SizedTransform;

/* Angles are degrees. Numbers that a kind does not use are zero. */
typedef enum {
    STEP_TRANSLATE, /* x and y in pixels, then x and y as shares of the box: 0.5 for 50% */
    STEP_SCALE,     /* x, y */
    STEP_ROTATE,
    STEP_ROTATE_X, /* DEVIATION: there is no perspective, so these two only foreshorten */
    STEP_ROTATE_Y,
    STEP_SKEW,   /* x, y */
    STEP_MATRIX, /* a SizedTransform */
    TRANSFORM_STEP_KIND_COUNT
} TransformStepKind;

enum { TRANSFORM_STEP_NUMBERS = 10, TRANSFORM_MAX_STEPS = 8 };

typedef struct {
    uint32_t kind; /* TransformStepKind */
    float v[TRANSFORM_STEP_NUMBERS];
} TransformStep;

/* All zeros is `none`. Unused steps stay zero, so that memcmp compares lists. */
typedef struct {
    uint32_t count;
    TransformStep steps[TRANSFORM_MAX_STEPS];
} TransformList;

/* If the list is full, its last step becomes the product of the two. */
void transform_list_append(TransformList *list, TransformStep step);
SizedTransform transform_list_flatten(const TransformList *list);
Transform sized_transform_resolve(SizedTransform transform, Size box);
/* As CSS Transforms interpolates: step by step while the kinds agree, and the rest as one matrix.
   `share` is that of `to`. */
TransformList transform_list_mix(const TransformList *from, const TransformList *to, double share);
