// A bitmap or a group that fills its pixels to the brim.

void main() {
    pixel = color * textureLod(source, place.zw, 0.0);
}
