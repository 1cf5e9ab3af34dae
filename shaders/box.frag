// A rounded box or its border.

void main() {
    pixel = color * box_coverage();
}
