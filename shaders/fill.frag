#version 330 core
// The opaque ground of a patch. Most pixels are drawn by this, so it does nothing else.

flat in vec4 color;
out vec4 pixel;

void main() {
    pixel = color;
}
