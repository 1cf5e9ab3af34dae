/* Colours, for pages and for the views alike. */
#pragma once

#include <glib.h>
#include <math.h>
#include <stdint.h>

typedef uint32_t Color; /* 0xRRGGBBAA, not premultiplied */

static inline Color color_fade(Color color, float opacity) {
    return (color & ~0xFFU) | (Color)lroundf((float)(color & 0xFF) * CLAMP(opacity, 0, 1));
}

/* `amount` is the share of `to`. A mixed, opaque box is cheaper to draw than a translucent one. */
static inline Color color_mix(Color from, Color to, float amount) {
    Color mixed = 0;
    for (unsigned shift = 0; shift < 32; shift += 8) {
        float a = (float)((from >> shift) & 0xFF);
        float b = (float)((to >> shift) & 0xFF);
        mixed |= (Color)lroundf(a + (b - a) * CLAMP(amount, 0, 1)) << shift;
    }
    return mixed;
}

/* What `color` looks like on an opaque ground. */
static inline Color color_over(Color color, Color ground) {
    return color_mix(ground, color | 0xFF, (float)(color & 0xFF) / 255);
}
