#version 330 core
// Comes before each fragment shader (app/gfx/programs.c).

noperspective in vec4 place; // xy: pixels from the box's centre; zw: the place in what fills it
flat in vec4 shape;          // half the width, half the height, the radius, the border's width
flat in vec4 color;          // premultiplied
flat in int hidden_eighths;  // as in a DisplayItem
uniform sampler2D source;
uniform bvec2 tile_repeats, tile_ends;
out vec4 pixel;

// How far `point` is outside a box around 0 with this half width, half height and radius.
float distance_outside(vec2 point, vec3 box) {
    vec2 corner = abs(point) - box.xy + box.z;
    return length(max(corner, 0.0)) + min(max(corner.x, corner.y), 0.0) - box.z;
}

float shown_share() {
    if (hidden_eighths == 0)
        return 1.0;
    // Positive nearer the top or bottom, and negative nearer the left or right.
    float slant = (abs(place.y) - shape.y) - (abs(place.x) - shape.x);
    int corner = place.y < 0.0 ? (place.x < 0.0 ? 0 : 1) : (place.x < 0.0 ? 3 : 2);
    float before = float(hidden_eighths >> ((2 * corner + 7) & 7) & 1);
    float after = float(hidden_eighths >> (2 * corner) & 1);
    return 1.0 - mix(before, after, clamp(0.5 + ((corner & 1) == 0 ? slant : -slant), 0.0, 1.0));
}

// Of a rounded box or its border, with a soft edge one pixel wide.
float box_coverage() {
    float outside = distance_outside(place.xy, shape.xyz);
    float coverage = clamp(0.5 - outside, 0.0, 1.0);
    if (shape.w > 0.0)
        coverage -= clamp(0.5 - outside - shape.w, 0.0, 1.0);
    return coverage * shown_share();
}

float tile_coverage() {
    vec2 inside = clamp(0.5 + min(place.zw, 1.0 - place.zw) / fwidth(place.zw), 0.0, 1.0);
    inside = mix(vec2(1.0), inside, tile_ends);
    return inside.x * inside.y;
}
