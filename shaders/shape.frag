#version 330 core
// A rounded box, its border or a glyph, with a soft edge one pixel wide.

noperspective in vec4 place; // xy: pixels from the box's centre; zw: the place in the atlas
flat in vec4 shape;          // half the width, half the height, the radius, the border's width
flat in vec4 color;          // premultiplied
uniform sampler2D atlas;
out vec4 pixel;

void main() {
    vec2 corner = abs(place.xy) - shape.xy + shape.z;
    float outside = length(max(corner, 0.0)) + min(max(corner.x, corner.y), 0.0) - shape.z;
    float coverage = clamp(0.5 - outside, 0.0, 1.0);
    if (shape.w > 0.0)
        coverage -= clamp(0.5 - outside - shape.w, 0.0, 1.0);
    pixel = color * coverage * textureLod(atlas, place.zw, 0.0);
}
