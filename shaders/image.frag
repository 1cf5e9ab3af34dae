// A bitmap or a group, in the shape of a box.

void main() {
    pixel = color * box_coverage() * tile_coverage() * textureLod(source, place.zw, 0.0);
}
