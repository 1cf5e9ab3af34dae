// A gradient (DisplayGradient) in the shape of a box. It is worked out from its stops at each
// pixel, so that a sudden change of colour is as sharp as any other edge.

const int LINEAR = 0, RADIAL = 1, CONIC = 2;
const int KIND = VARIANT & 3;
const bool REPEATS = (VARIANT & 4) != 0, IS_PLAIN = (VARIANT & 8) != 0;
const float TURN = 6.2831853;

uniform mat3x2 to_offset;
uniform int stop_count;
uniform float offsets[64];
uniform vec4 colors[64]; // premultiplied

// x: the offset; y: how much it changes from one pixel to the next.
vec2 find_offset() {
    vec2 point = to_offset * vec3(mix(place.zw, fract(place.zw), tile_repeats), 1.0);
    mat2 per_pixel = mat2(to_offset) * mat2(dFdx(place.zw), dFdy(place.zw));
    if (KIND == LINEAR)
        return vec2(point.x, length(vec2(1.0, 0.0) * per_pixel));
    float radius = max(length(point), 1e-9);
    if (KIND == RADIAL)
        return vec2(radius, length(point * per_pixel) / radius);
    return vec2(fract(atan(point.x, -point.y) / TURN),
                length(vec2(-point.y, point.x) * per_pixel) / (radius * radius * TURN));
}

void main() {
    vec2 found = find_offset();
    float offset = found.x, grain = max(found.y, 1e-9);
    float first = offsets[0], last = offsets[stop_count - 1];
    if (REPEATS)
        offset = first + mod(offset - first, max(last - first, 1e-9));
    vec4 mixed = colors[0];
    for (int i = 1; i < stop_count; i++) {
        float from = offsets[i - 1], to = offsets[i];
        float share = 0.5 + (offset - (from + to) / 2.0) / max(to - from, grain);
        mixed += (colors[i] - colors[i - 1]) * clamp(share, 0.0, 1.0);
    }
    if (REPEATS) { // soften the seam between its end and its next start
        mixed = mix(colors[stop_count - 1], mixed, min(0.5 + (offset - first) / grain, 1.0));
        mixed = mix(colors[0], mixed, min(0.5 + (last - offset) / grain, 1.0));
    }
    pixel = color * mixed * (IS_PLAIN ? 1.0 : box_coverage() * tile_coverage());
}
