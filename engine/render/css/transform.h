/* The values of `transform`, `translate`, `rotate` and `scale`. Text is in lower case. */
#pragma once

#include "engine/render/css/quantity.h"
#include "engine/render/sides.h"

/* A transform whose translation may depend on the size of the box. */
typedef struct {
    Transform matrix;
    Point per_width, per_height;
} CssTransform;

/* A list of functions, such as "translateX(50%) rotate(1turn)". */
bool css_transform_parse(const char *text, const Units *units, CssTransform *transform);
/* One function, by its name and arguments. */
bool css_transform_parse_function(const char *name, const char *arguments, const Units *units,
                                  CssTransform *transform);

Transform css_transform_resolve(const CssTransform *transform, float width, float height);
