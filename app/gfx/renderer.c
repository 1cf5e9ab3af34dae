#include "app/gfx/renderer.h"

#include "app/gfx/damage.h"
#include "engine/base/embedded.h"
#include "engine/base/error.h"

#include <epoxy/gl.h>

typedef struct {
    Point position; /* in clip space */
    float place[4]; /* in the box, and in the atlas */
    float shape[4];
    uint8_t color[4];
    float hidden_eighths;
} Vertex;

struct Renderer {
    GLuint fill_program, shape_program;
    GLuint vertex_array, vertex_buffer, index_buffer;
    GLuint atlas, framebuffer, picture;
    int width, height, atlas_height;
    guint indexed_quads;
    GArray *vertices;
    Damage *damage;
};

static void attach_shader(GLuint program, GLenum type, const char *path) {
    const char *source = embedded_file(path);
    GLuint shader = glCreateShader(type);
    glShaderSource(shader, 1, &source, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

static GLuint link_program(const char *fragment_path, GError **error) {
    GLuint program = glCreateProgram();
    attach_shader(program, GL_VERTEX_SHADER, "shaders/quad.vert");
    attach_shader(program, GL_FRAGMENT_SHADER, fragment_path);
    glLinkProgram(program);
    GLint linked;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked)
        return program;
    char log[1024] = "";
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    error_set(error, "the graphics driver rejects %s: %s", fragment_path, log);
    glDeleteProgram(program);
    return 0;
}

static void add_attribute(GLuint location, GLint size, GLenum type, size_t offset) {
    glEnableVertexAttribArray(location);
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes an offset in the guise of a pointer. */
    glVertexAttribPointer(location, size, type, type != GL_FLOAT, sizeof(Vertex), (void *)offset);
}

static void create_objects(Renderer *renderer) {
    glGenVertexArrays(1, &renderer->vertex_array);
    glBindVertexArray(renderer->vertex_array);
    glGenBuffers(1, &renderer->vertex_buffer);
    glBindBuffer(GL_ARRAY_BUFFER, renderer->vertex_buffer);
    glGenBuffers(1, &renderer->index_buffer);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, renderer->index_buffer);
    add_attribute(0, 2, GL_FLOAT, offsetof(Vertex, position));
    add_attribute(1, 4, GL_FLOAT, offsetof(Vertex, place));
    add_attribute(2, 4, GL_FLOAT, offsetof(Vertex, shape));
    add_attribute(3, 4, GL_UNSIGNED_BYTE, offsetof(Vertex, color));
    add_attribute(4, 1, GL_FLOAT, offsetof(Vertex, hidden_eighths));

    glGenTextures(1, &renderer->atlas);
    glBindTexture(GL_TEXTURE_2D, renderer->atlas);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);

    glGenFramebuffers(1, &renderer->framebuffer);
    glGenTextures(1, &renderer->picture);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
}

Renderer *renderer_new(GError **error) {
    Renderer *renderer = g_new0(Renderer, 1);
    renderer->vertices = g_array_new(FALSE, FALSE, sizeof(Vertex));
    renderer->damage = damage_new();
    create_objects(renderer);
    renderer->fill_program = link_program("shaders/fill.frag", error);
    if (renderer->fill_program)
        renderer->shape_program = link_program("shaders/shape.frag", error);
    if (!renderer->shape_program)
        g_clear_pointer(&renderer, renderer_free);
    return renderer;
}

void renderer_free(Renderer *renderer) {
    if (!renderer)
        return;
    glDeleteProgram(renderer->fill_program);
    glDeleteProgram(renderer->shape_program);
    glDeleteVertexArrays(1, &renderer->vertex_array);
    glDeleteBuffers(2, (GLuint[]){renderer->vertex_buffer, renderer->index_buffer});
    glDeleteTextures(2, (GLuint[]){renderer->atlas, renderer->picture});
    glDeleteFramebuffers(1, &renderer->framebuffer);
    g_array_unref(renderer->vertices);
    damage_free(renderer->damage);
    g_free(renderer);
}

/* In a window's own byte order, so that a software driver presents it with a plain copy. */
static void resize_picture(Renderer *renderer, int width, int height) {
    renderer->width = width;
    renderer->height = height;
    glBindTexture(GL_TEXTURE_2D, renderer->picture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, width, height, 0, GL_BGRA, GL_UNSIGNED_BYTE, NULL);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, renderer->picture,
                           0);
}

/* A video that is being encoded has a renderer of its own in the window's context. */
static void bind_objects(Renderer *renderer, int width, int height) {
    glBindVertexArray(renderer->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, renderer->vertex_buffer);
    glBindFramebuffer(GL_FRAMEBUFFER, renderer->framebuffer);
    if (width != renderer->width || height != renderer->height)
        resize_picture(renderer, width, height);
    glBindTexture(GL_TEXTURE_2D, renderer->atlas);
    glViewport(0, 0, width, height);
}

static void upload_atlas(Renderer *renderer, Atlas *atlas) {
    if (renderer->atlas_height != atlas->height)
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, ATLAS_WIDTH, atlas->height, 0, GL_BGRA,
                     GL_UNSIGNED_INT_8_8_8_8_REV, atlas->pixels);
    else if (atlas->changed_to)
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, atlas->changed_from, ATLAS_WIDTH,
                        atlas->changed_to - atlas->changed_from, GL_BGRA,
                        GL_UNSIGNED_INT_8_8_8_8_REV,
                        atlas->pixels + (size_t)atlas->changed_from * ATLAS_WIDTH);
    renderer->atlas_height = atlas->height;
    atlas->changed_from = atlas->changed_to = 0;
}

/* The top row comes first in the framebuffer, as readers of the pixels want it. */
static void add_vertices(Renderer *renderer, const Quad *quad, Pixels pixels) {
    Point corners[] = {{pixels.left, pixels.top},
                       {pixels.right, pixels.top},
                       {pixels.left, pixels.bottom},
                       {pixels.right, pixels.bottom}};
    Point middle = quad->texels > 0 ? (Point){quad->u, quad->v} : (Point){1, 1};
    Vertex vertices[4];
    for (size_t i = 0; i < 4; i++) {
        Point local = transform_point(quad->to_box, corners[i]);
        vertices[i] = (Vertex){
            .position = {corners[i].x * 2 / (float)renderer->width - 1,
                         corners[i].y * 2 / (float)renderer->height - 1},
            .place = {local.x, local.y, (middle.x + local.x * quad->texels) / ATLAS_WIDTH,
                      (middle.y + local.y * quad->texels) / (float)renderer->atlas_height},
            .shape = {quad->half_width, quad->half_height, quad->radius, quad->stroke},
            .color = {quad->color >> 24, quad->color >> 16, quad->color >> 8, quad->color},
            .hidden_eighths = (float)quad->hidden_eighths,
        };
    }
    g_array_append_vals(renderer->vertices, vertices, 4);
}

static void upload_vertices(Renderer *renderer) {
    GArray *vertices = renderer->vertices;
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(vertices->len * sizeof(Vertex)), vertices->data,
                 GL_STREAM_DRAW);
    if (vertices->len / 4 <= renderer->indexed_quads)
        return;
    renderer->indexed_quads = vertices->len / 2;
    static const guint corners[] = {0, 1, 2, 2, 1, 3};
    guint count = renderer->indexed_quads * 6;
    g_autofree GLuint *indices = g_new(GLuint, count);
    for (guint i = 0; i < count; i++)
        indices[i] = i / 6 * 4 + corners[i % 6];
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(count * sizeof *indices), indices,
                 GL_STATIC_DRAW);
}

static void draw_quads(GLuint program, guint first, guint end) {
    glUseProgram(program);
    glDrawElementsBaseVertex(GL_TRIANGLES, (GLsizei)(end - first) * 6, GL_UNSIGNED_INT, NULL,
                             (GLint)first * 4);
}

bool renderer_draw(Renderer *renderer, DrawList *list) {
    const GArray *damage = damage_update(renderer->damage, list);
    if (damage->len == 0)
        return false;
    bind_objects(renderer, list->width, list->height);
    upload_atlas(renderer, list->atlas);

    const Patch *patches = &g_array_index(damage, Patch, 0);
    const Quad *quads = &g_array_index(list->quads, Quad, 0);
    g_array_set_size(renderer->vertices, 0);
    for (guint i = 0; i < damage->len; i++)
        add_vertices(renderer, &quads[patches[i].base], patches[i].pixels);
    for (guint i = 0; i < damage->len; i++) {
        for (guint above = patches[i].base + 1; above < list->quads->len; above++) {
            Pixels pixels = pixels_intersect(quads[above].pixels, patches[i].pixels);
            if (!pixels_are_empty(pixels))
                add_vertices(renderer, &quads[above], pixels);
        }
    }
    upload_vertices(renderer);

    glDisable(GL_BLEND);
    draw_quads(renderer->fill_program, 0, damage->len);
    glEnable(GL_BLEND);
    draw_quads(renderer->shape_program, damage->len, renderer->vertices->len / 4);
    return true;
}

void renderer_present(Renderer *renderer) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, renderer->framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    glBlitFramebuffer(0, 0, renderer->width, renderer->height, 0, renderer->height, renderer->width,
                      0, GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

void renderer_read(Renderer *renderer, uint32_t *pixels) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, renderer->framebuffer);
    glReadPixels(0, 0, renderer->width, renderer->height, GL_BGRA, GL_UNSIGNED_INT_8_8_8_8_REV,
                 pixels);
}
