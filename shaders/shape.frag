#version 330 core
// A rounded box, its border or a glyph, with a soft edge one pixel wide.

noperspective in vec4 place; // xy: pixels from the box's centre; zw: the place in the atlas
flat in vec4 shape;          // half the width, half the height, the radius, the border's width
flat in vec4 color;          // premultiplied
flat in int hidden_eighths;  // as in a DisplayItem
uniform sampler2D atlas;
out vec4 pixel;

// `slant` is positive nearer the top or bottom, and negative nearer the left or right.
float hidden_share(float slant) {
    int corner = place.y < 0.0 ? (place.x < 0.0 ? 0 : 1) : (place.x < 0.0 ? 3 : 2);
    float before = float(hidden_eighths >> ((2 * corner + 7) & 7) & 1);
    float after = float(hidden_eighths >> (2 * corner) & 1);
    return mix(before, after, clamp(0.5 + ((corner & 1) == 0 ? slant : -slant), 0.0, 1.0));
}

void main() {
    vec2 corner = abs(place.xy) - shape.xy + shape.z;
    float outside = length(max(corner, 0.0)) + min(max(corner.x, corner.y), 0.0) - shape.z;
    float coverage = clamp(0.5 - outside, 0.0, 1.0);
    if (shape.w > 0.0)
        coverage -= clamp(0.5 - outside - shape.w, 0.0, 1.0);
    if (hidden_eighths != 0)
        coverage *= 1.0 - hidden_share(corner.y - corner.x);
    pixel = color * coverage * textureLod(atlas, place.zw, 0.0);
}
