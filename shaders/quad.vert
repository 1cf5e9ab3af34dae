#version 330 core
// Quads arrive already clipped and placed (app/gfx/renderer.c).

layout(location = 0) in vec2 position;
layout(location = 1) in vec4 vertex_place;
layout(location = 2) in vec4 vertex_shape;
layout(location = 3) in vec4 vertex_color;
layout(location = 4) in float vertex_hidden_eighths;

noperspective out vec4 place;
flat out vec4 shape;
flat out vec4 color;
flat out int hidden_eighths;

void main() {
    gl_Position = vec4(position, 0.0, 1.0);
    place = vertex_place;
    shape = vertex_shape;
    color = vec4(vertex_color.rgb * vertex_color.a, vertex_color.a);
    hidden_eighths = int(vertex_hidden_eighths);
}
