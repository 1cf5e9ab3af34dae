#include "engine/base/transform_list.h"

#include <string.h>

static const double RADIANS_PER_DEGREE = G_PI / 180;

/* Where x, y and z go, and then three translations: fixed, per width and per height. Depth is
   kept until the end, since one turn out of the plane can undo another. */
enum { AXES = 3, COLUMNS = 6 };
typedef struct {
    double column[COLUMNS][AXES];
} Space;
static const Space UNMOVED = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};

static Space turned(int from, int towards, double degrees) {
    /* Quarter turns are exact, so that they leave a box upright. */
    bool is_square = fmod(degrees, 90) == 0;
    double cosine = cos(degrees * RADIANS_PER_DEGREE), sine = sin(degrees * RADIANS_PER_DEGREE);
    Space space = UNMOVED;
    space.column[from][from] = space.column[towards][towards] = is_square ? round(cosine) : cosine;
    space.column[from][towards] = is_square ? round(sine) : sine;
    space.column[towards][from] = -space.column[from][towards];
    return space;
}

static Space space_of(const TransformStep *step) {
    const float *v = step->v;
    switch (step->kind) {
    case STEP_TRANSLATE:
        return (Space){{{1}, {0, 1}, {0, 0, 1}, {v[0], v[1]}, {v[2]}, {0, v[3]}}};
    case STEP_SCALE:
        return (Space){{{v[0]}, {0, v[1]}, {0, 0, 1}}};
    case STEP_ROTATE:
        return turned(0, 1, v[0]);
    case STEP_ROTATE_X:
        return turned(1, 2, v[0]);
    case STEP_ROTATE_Y:
        return turned(2, 0, v[0]);
    case STEP_SKEW:
        return (Space){
            {{1, tan(v[1] * RADIANS_PER_DEGREE)}, {tan(v[0] * RADIANS_PER_DEGREE), 1}, {0, 0, 1}}};
    case STEP_MATRIX:
        return (Space){
            {{v[0], v[1]}, {v[2], v[3]}, {0, 0, 1}, {v[4], v[5]}, {v[6], v[7]}, {v[8], v[9]}}};
    default:
        return UNMOVED;
    }
}

static Space composed(const Space *outer, const Space *inner) {
    Space product = {0};
    for (int column = 0; column < COLUMNS; column++) {
        for (int row = 0; row < AXES; row++) {
            double *sum = &product.column[column][row];
            *sum = column < AXES ? 0 : outer->column[column][row];
            for (int axis = 0; axis < AXES; axis++)
                *sum += outer->column[axis][row] * inner->column[column][axis];
        }
    }
    return product;
}

/* One STEP_MATRIX for the steps from `first` on. */
static TransformStep product_from(const TransformList *list, unsigned first) {
    Space space = UNMOVED;
    for (unsigned i = first; i < MIN(list->count, TRANSFORM_MAX_STEPS); i++) {
        Space next = space_of(&list->steps[i]);
        space = composed(&space, &next);
    }
    TransformStep step = {.kind = STEP_MATRIX};
    for (int i = 0; i < TRANSFORM_STEP_NUMBERS; i++)
        step.v[i] = (float)space.column[i / 2 + (i >= 4)][i % 2];
    return step;
}

void transform_list_append(TransformList *list, TransformStep step) {
    if (list->count < TRANSFORM_MAX_STEPS) {
        list->steps[list->count++] = step;
        return;
    }
    TransformStep *last = &list->steps[TRANSFORM_MAX_STEPS - 1];
    *last = product_from(&(TransformList){2, {*last, step}}, 0);
}

SizedTransform transform_list_flatten(const TransformList *list) {
    TransformStep product = product_from(list, 0);
    SizedTransform transform;
    _Static_assert(sizeof transform == sizeof product.v, "a STEP_MATRIX is a SizedTransform");
    memcpy(&transform, product.v, sizeof transform);
    return transform;
}

Transform sized_transform_resolve(SizedTransform transform, Size box) {
    Transform matrix = transform.matrix;
    matrix.e += transform.per_width.x * box.width + transform.per_height.x * box.height;
    matrix.f += transform.per_width.y * box.width + transform.per_height.y * box.height;
    return matrix;
}

static double mix(double from, double to, double share) {
    return from + (to - from) * share;
}

/* A matrix is a scale, then a shear along x, then a turn. */
typedef struct {
    double scale_x, scale_y, shear, radians;
} Parts;

/* False if it flattens the plane. */
static bool decompose(const float *v, Parts *parts) {
    double a = v[0], b = v[1], c = v[2], d = v[3], determinant = a * d - b * c;
    if (determinant == 0)
        return false;
    /* Of a mirror image, the axis that is turned further counts as the flipped one. */
    double scale_x = determinant < 0 && a < d ? -hypot(a, b) : hypot(a, b);
    *parts = (Parts){.scale_x = scale_x,
                     .scale_y = determinant / scale_x,
                     .shear = (a * c + b * d) / determinant,
                     .radians = atan2(b / scale_x, a / scale_x)};
    return true;
}

static TransformStep mix_steps(const TransformStep *from, const TransformStep *to, double share) {
    TransformStep step = {.kind = from->kind};
    for (int i = 0; i < TRANSFORM_STEP_NUMBERS; i++)
        step.v[i] = (float)mix(from->v[i], to->v[i], share);
    if (step.kind != STEP_MATRIX)
        return step;
    Parts start, end;
    if (!decompose(from->v, &start) || !decompose(to->v, &end))
        return share < 0.5 ? *from : *to;
    double radians = start.radians + remainder(end.radians - start.radians, 2 * G_PI) * share;
    double scale_x = mix(start.scale_x, end.scale_x, share);
    double scale_y = mix(start.scale_y, end.scale_y, share);
    double shear = mix(start.shear, end.shear, share);
    step.v[0] = (float)(scale_x * cos(radians));
    step.v[1] = (float)(scale_x * sin(radians));
    step.v[2] = (float)(scale_y * (shear * cos(radians) - sin(radians)));
    step.v[3] = (float)(scale_y * (shear * sin(radians) + cos(radians)));
    return step;
}

static bool is_turn(uint32_t kind) {
    return kind == STEP_ROTATE || kind == STEP_ROTATE_X || kind == STEP_ROTATE_Y;
}

/* The step at `index`. Where there is none, or a turn by nothing, one like `other`'s that does
   nothing. */
static TransformStep step_to_match(const TransformList *list, const TransformList *other,
                                   unsigned index) {
    const TransformStep *own = &list->steps[index];
    uint32_t kind = other->steps[index].kind;
    if (index < list->count && !(index < other->count && is_turn(own->kind) && own->v[0] == 0 &&
                                 is_turn(kind) && other->steps[index].v[0] != 0))
        return *own;
    if (kind == STEP_SCALE)
        return (TransformStep){kind, {1, 1}};
    return kind == STEP_MATRIX ? (TransformStep){kind, {1, 0, 0, 1}}
                               : (TransformStep){.kind = kind};
}

TransformList transform_list_mix(const TransformList *from, const TransformList *to, double share) {
    TransformList mixed = {0};
    for (unsigned i = 0; i < MIN(MAX(from->count, to->count), TRANSFORM_MAX_STEPS); i++) {
        TransformStep start = step_to_match(from, to, i), end = step_to_match(to, from, i);
        bool agree = start.kind == end.kind;
        if (!agree) {
            start = product_from(from, i);
            end = product_from(to, i);
        }
        transform_list_append(&mixed, mix_steps(&start, &end, share));
        if (!agree)
            break;
    }
    return mixed;
}
