// A rounded box, its border or a glyph.

void main() {
    pixel = color * box_coverage() * textureLod(source, place.zw, 0.0);
}
