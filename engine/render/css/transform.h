/* The values of `transform`, `translate`, `rotate` and `scale`. */
#pragma once

#include "engine/base/transform_list.h"
#include "engine/render/css/quantity.h"
#include "engine/render/sides.h"

typedef SizedTransform CssTransform;

/* `property` is the name of one of the four. `none` gives an empty list. */
bool css_read_transform(const char *property, CssSpan value, const Units *units,
                        TransformList *list);
/* A value of that property which reads back as `list`. */
void css_append_transform(GString *out, const char *property, const TransformList *list);

void css_append_matrix(GString *out, Transform t);

static inline Transform css_transform_resolve(const CssTransform *transform, float width,
                                              float height) {
    return sized_transform_resolve(*transform, (Size){width, height});
}
