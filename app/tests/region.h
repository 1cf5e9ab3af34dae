/* A rectangle of pixels, on the screen or in a video. */
#pragma once

typedef struct {
    int x, y, width, height;
} Region;

static inline int region_middle_x(Region region) {
    return region.x + region.width / 2;
}

static inline int region_middle_y(Region region) {
    return region.y + region.height / 2;
}

/* A negative margin makes it larger. */
static inline Region region_inset(Region region, int margin) {
    return (Region){region.x + margin, region.y + margin, region.width - 2 * margin,
                    region.height - 2 * margin};
}

/* `part`, which counts from the corner of `whole`. */
static inline Region region_within(Region whole, Region part) {
    return (Region){whole.x + part.x, whole.y + part.y, part.width, part.height};
}
