// A rectangle, such as the ground of a patch. Most pixels are drawn by this, so it does nothing else.

void main() {
    pixel = color;
}
