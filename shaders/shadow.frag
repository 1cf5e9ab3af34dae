// The shadow of the box, seen outside it or inside it. place.zw is measured from its own centre.

uniform vec4 shadow; // half the width, half the height, the radius, the blur's deviation
uniform bool is_inset;

// The share of a blur that lies below each of these, which count in its reach of three
// deviations. The kernel is (1 - x^2)^3, which has that deviation and is within 2% of a Gaussian.
vec4 share_below(vec4 x) {
    x = clamp(x, -1.0, 1.0);
    vec4 square = x * x;
    return 0.5 + x * (35.0 + square * (-35.0 + square * (21.0 - 5.0 * square))) / 32.0;
}

// The part of the box within reach is cut into four rows, and the blur of each is a product.
float blurred_rows(vec2 point, float reach) {
    float top = clamp(point.y - reach, -shadow.y, shadow.y);
    float height = (clamp(point.y + reach, -shadow.y, shadow.y) - top) / 4.0;
    vec4 middles = top + height * vec4(0.5, 1.5, 2.5, 3.5);
    vec4 weights = share_below((middles + height / 2.0 - point.y) / reach) -
                   share_below((middles - height / 2.0 - point.y) / reach);
    vec4 into_corner = max(abs(middles) - shadow.y + shadow.z, 0.0);
    vec4 halves =
        shadow.x - shadow.z + sqrt(max(shadow.z * shadow.z - into_corner * into_corner, 0.0));
    return dot(weights,
               share_below((halves - point.x) / reach) - share_below((-halves - point.x) / reach));
}

void main() {
    float grain = length(dFdx(place.zw));
    float reach = 3.0 * shadow.w, dark;
    if (reach <= grain)
        dark = clamp(0.5 - distance_outside(place.zw, shadow.xyz) / grain, 0.0, 1.0);
    else if (reach < shadow.z / 2.0) // so wide a curve is nearly straight within the blur's reach
        dark = share_below(vec4(-distance_outside(place.zw, shadow.xyz) / reach)).x;
    else
        dark = blurred_rows(place.zw, reach);
    float inside = clamp(0.5 - distance_outside(place.xy, shape.xyz), 0.0, 1.0);
    pixel = color * shown_share() * (is_inset ? (1.0 - dark) * inside : dark * (1.0 - inside));
}
