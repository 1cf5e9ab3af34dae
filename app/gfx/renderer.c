#include "app/gfx/renderer.h"

#include "app/gfx/batches.h"
#include "app/gfx/programs.h"
#include "app/gfx/textures.h"

typedef struct {
    Point position; /* in clip space */
    float place[4]; /* in the box, and in what fills it */
    float shape[4];
    uint8_t color[4];
    float hidden_eighths;
} Vertex;

/* Quads that follow each other and have one look. */
typedef struct {
    guint paint;
    guint first, end; /* among the quads of the vertex buffer */
} Run;

/* What is drawn into the picture, or into the groups of one depth. */
typedef struct {
    guint first, end_of_grounds;
    guint first_run, end_of_runs;
} Pass;

/* The picture or a sheet. */
typedef struct {
    GLuint framebuffer, texture;
    int width, height;
} Target;

struct Renderer {
    Programs *programs;
    Textures *textures;
    GLuint vertex_array, vertex_buffer, index_buffer;
    GLuint atlas;
    int atlas_height;
    Target picture;
    Target sheets[2]; /* taken in turns, since a group is drawn from those inside it */
    guint indexed_quads;
    GArray *pieces, *vertices, *runs, *passes;
    Damage *damage;
    const GArray *patches; /* of the latest picture */
};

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

    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
}

Renderer *renderer_new(GError **error) {
    Programs *programs = programs_new(error);
    if (!programs)
        return NULL;
    Renderer *renderer = g_new(Renderer, 1);
    *renderer = (Renderer){.programs = programs,
                           .textures = textures_new(),
                           .pieces = g_array_new(FALSE, FALSE, sizeof(Piece)),
                           .vertices = g_array_new(FALSE, FALSE, sizeof(Vertex)),
                           .runs = g_array_new(FALSE, FALSE, sizeof(Run)),
                           .passes = g_array_new(FALSE, FALSE, sizeof(Pass)),
                           .damage = damage_new()};
    create_objects(renderer);
    return renderer;
}

static void delete_target(Target *target) {
    glDeleteTextures(1, &target->texture);
    glDeleteFramebuffers(1, &target->framebuffer);
}

void renderer_free(Renderer *renderer) {
    if (!renderer)
        return;
    programs_free(renderer->programs);
    textures_free(renderer->textures);
    glDeleteVertexArrays(1, &renderer->vertex_array);
    glDeleteBuffers(2, (GLuint[]){renderer->vertex_buffer, renderer->index_buffer});
    glDeleteTextures(1, &renderer->atlas);
    delete_target(&renderer->picture);
    delete_target(&renderer->sheets[0]);
    delete_target(&renderer->sheets[1]);
    g_array_unref(renderer->pieces);
    g_array_unref(renderer->vertices);
    g_array_unref(renderer->runs);
    g_array_unref(renderer->passes);
    damage_free(renderer->damage);
    g_free(renderer);
}

/* In a window's own byte order, so that a software driver presents it with a plain copy. */
static void resize_target(Target *target, int width, int height) {
    if (width == target->width && height == target->height)
        return;
    if (!target->texture) {
        glGenFramebuffers(1, &target->framebuffer);
        glGenTextures(1, &target->texture);
    }
    target->width = width;
    target->height = height;
    glBindTexture(GL_TEXTURE_2D, target->texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, width, height, 0, GL_BGRA, GL_UNSIGNED_BYTE, NULL);
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, target->texture, 0);
}

static Target *target_at(Renderer *renderer, guint depth) {
    return depth ? &renderer->sheets[depth % 2] : &renderer->picture;
}

/* Returns the depth of the deepest group. */
static guint prepare_targets(Renderer *renderer, const DrawList *list) {
    resize_target(&renderer->picture, list->width, list->height);
    guint deepest = 0;
    for (guint i = 0; i < list->paints->len; i++)
        deepest = MAX(deepest, paint_at(list, i)->look.depth);
    int height = 1 << g_bit_storage((gulong)MAX(list->shelf.y + list->shelf.height - 1, 1));
    for (guint depth = 1; depth <= MIN(deepest, 2); depth++) {
        Target *sheet = target_at(renderer, depth);
        resize_target(sheet, list->width, MAX(height, sheet->height));
    }
    return deepest;
}

static void upload_atlas(Renderer *renderer, Atlas *atlas) {
    glBindTexture(GL_TEXTURE_2D, renderer->atlas);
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

/* From a pixel to the coordinates that the quad's program reads its source at. */
static Transform to_source(Renderer *renderer, const DrawList *list, const Quad *quad) {
    const Paint *paint = paint_at(list, quad->paint);
    if (paint->look.kind == PAINT_GROUP) {
        const Target *sheet = target_at(renderer, paint->look.depth);
        return transform_compose(
            (Transform){.a = 1 / (float)sheet->width, .d = 1 / (float)sheet->height},
            paint->to_source);
    }
    if (quad->paint != PLAIN)
        return paint->to_source;
    Point middle = quad->texels > 0 ? (Point){quad->u, quad->v} : (Point){1, 1};
    Size atlas = {ATLAS_WIDTH, (float)renderer->atlas_height};
    return transform_compose((Transform){.a = quad->texels / atlas.width,
                                         .d = quad->texels / atlas.height,
                                         .e = middle.x / atlas.width,
                                         .f = middle.y / atlas.height},
                             quad->to_box);
}

/* The top row comes first in the framebuffer, as readers of the pixels want it. */
static void add_vertices(Renderer *renderer, const DrawList *list, const Quad *quad,
                         Pixels pixels) {
    Point corners[] = {{pixels.left, pixels.top},
                       {pixels.right, pixels.top},
                       {pixels.left, pixels.bottom},
                       {pixels.right, pixels.bottom}};
    const Paint *group = paint_at(list, quad->group);
    const Target *target = target_at(renderer, group->look.depth);
    Transform source = to_source(renderer, list, quad);
    Vertex vertices[4];
    for (size_t i = 0; i < 4; i++) {
        Point local = transform_point(quad->to_box, corners[i]);
        Point read = transform_point(source, corners[i]);
        vertices[i] = (Vertex){
            .position = {(corners[i].x + group->to_source.e) * 2 / (float)target->width - 1,
                         (corners[i].y + group->to_source.f) * 2 / (float)target->height - 1},
            .place = {local.x, local.y, read.x, read.y},
            .shape = {quad->half_width, quad->half_height, quad->radius, quad->stroke},
            .color = {quad->color >> 24, quad->color >> 16, quad->color >> 8, quad->color},
            .hidden_eighths = (float)quad->hidden_eighths,
        };
    }
    g_array_append_vals(renderer->vertices, vertices, 4);
}

static guint quads_so_far(const Renderer *renderer) {
    return renderer->vertices->len / 4;
}

/* The picture's are the bases of its patches. A group's are clear. */
static void add_grounds(Renderer *renderer, const DrawList *list, const GArray *patches,
                        guint depth) {
    for (guint i = 0; !depth && i < patches->len; i++) {
        const Patch *patch = &g_array_index(patches, Patch, i);
        add_vertices(renderer, list, quad_at(list, patch->base), patch->pixels);
    }
    for (guint i = 0; depth && i < renderer->pieces->len; i++) {
        const Piece *piece = &g_array_index(renderer->pieces, Piece, i);
        guint paint = quad_at(list, piece->quad)->paint;
        if (paint_at(list, paint)->look.depth == depth)
            add_vertices(renderer, list, &(Quad){.group = paint}, piece->pixels);
    }
}

static void add_pass(Renderer *renderer, const DrawList *list, const GArray *patches, guint depth) {
    Pass pass = {.first = quads_so_far(renderer), .first_run = renderer->runs->len};
    add_grounds(renderer, list, patches, depth);
    pass.end_of_grounds = quads_so_far(renderer);
    Run *run = NULL;
    for (guint i = 0; i < renderer->pieces->len; i++) {
        const Piece *piece = &g_array_index(renderer->pieces, Piece, i);
        const Quad *quad = quad_at(list, piece->quad);
        if (paint_at(list, quad->group)->look.depth != depth)
            continue;
        if (!run ||
            paint_at(list, run->paint)->look_hash != paint_at(list, quad->paint)->look_hash) {
            Run next = {.paint = quad->paint, .first = quads_so_far(renderer)};
            g_array_append_val(renderer->runs, next);
            run = &g_array_index(renderer->runs, Run, renderer->runs->len - 1);
        }
        add_vertices(renderer, list, quad, piece->pixels);
        run->end = quads_so_far(renderer);
    }
    pass.end_of_runs = renderer->runs->len;
    g_array_append_val(renderer->passes, pass);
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

static void draw_quads(guint first, guint end) {
    glDrawElementsBaseVertex(GL_TRIANGLES, (GLsizei)(end - first) * 6, GL_UNSIGNED_INT, NULL,
                             (GLint)first * 4);
}

static bool bind_source(Renderer *renderer, const Paint *paint) {
    if (paint->look.kind == PAINT_BITMAP)
        return textures_bind(renderer->textures, paint);
    glBindTexture(GL_TEXTURE_2D, paint->look.kind == PAINT_GROUP
                                     ? target_at(renderer, paint->look.depth)->texture
                                     : renderer->atlas);
    return true;
}

static void draw_pass(Renderer *renderer, const DrawList *list, guint depth) {
    const Pass *pass = &g_array_index(renderer->passes, Pass, depth);
    if (pass->first == pass->end_of_grounds)
        return;
    const Target *target = target_at(renderer, depth);
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    glViewport(0, 0, target->width, target->height);
    glDisable(GL_BLEND);
    programs_use_fill(renderer->programs);
    draw_quads(pass->first, pass->end_of_grounds);
    glEnable(GL_BLEND);
    for (guint i = pass->first_run; i < pass->end_of_runs; i++) {
        const Run *run = &g_array_index(renderer->runs, Run, i);
        const Paint *paint = paint_at(list, run->paint);
        if (bind_source(renderer, paint) && programs_use(renderer->programs, &paint->look))
            draw_quads(run->first, run->end);
    }
}

bool renderer_draw(Renderer *renderer, DrawList *list) {
    const GArray *patches = damage_update(renderer->damage, list);
    renderer->patches = patches;
    if (patches->len == 0)
        return false;
    /* A video that is being encoded has a renderer of its own in the window's context. */
    glBindVertexArray(renderer->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, renderer->vertex_buffer);
    guint deepest = prepare_targets(renderer, list);
    upload_atlas(renderer, list->atlas);
    textures_begin(renderer->textures, list);

    damage_cut(renderer->damage, list, renderer->pieces);
    sort_into_batches(list, renderer->pieces);
    g_array_set_size(renderer->vertices, 0);
    g_array_set_size(renderer->runs, 0);
    g_array_set_size(renderer->passes, 0);
    for (guint depth = 0; depth <= deepest; depth++)
        add_pass(renderer, list, patches, depth);
    upload_vertices(renderer);
    for (guint depth = deepest + 1; depth-- > 0;)
        draw_pass(renderer, list, depth);
    textures_end(renderer->textures);
    return true;
}

void renderer_present(Renderer *renderer) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, renderer->picture.framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    glBlitFramebuffer(0, 0, renderer->picture.width, renderer->picture.height, 0,
                      renderer->picture.height, renderer->picture.width, 0, GL_COLOR_BUFFER_BIT,
                      GL_NEAREST);
}

void renderer_read(Renderer *renderer, uint32_t *pixels) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, renderer->picture.framebuffer);
    glReadPixels(0, 0, renderer->picture.width, renderer->picture.height, GL_BGRA,
                 GL_UNSIGNED_INT_8_8_8_8_REV, pixels);
}

/* Each read has a cost of its own, so patches that lie side by side are read as one. */
static void join_patches(const GArray *patches, GArray *joined) {
    Pixels *last = NULL;
    for (guint i = 0; i < patches->len; i++) {
        Pixels next = g_array_index(patches, Patch, i).pixels;
        if (last && last->top == next.top && last->bottom == next.bottom &&
            last->right == next.left) {
            last->right = next.right;
        } else {
            g_array_append_val(joined, next);
            last = &g_array_index(joined, Pixels, joined->len - 1);
        }
    }
}

void renderer_read_changes(Renderer *renderer, uint32_t *pixels, GArray *changes) {
    guint first = changes->len;
    join_patches(renderer->patches, changes);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, renderer->picture.framebuffer);
    glPixelStorei(GL_PACK_ROW_LENGTH, renderer->picture.width);
    for (guint i = first; i < changes->len; i++) {
        Pixels part = g_array_index(changes, Pixels, i);
        glReadPixels(part.left, part.top, part.right - part.left, part.bottom - part.top, GL_BGRA,
                     GL_UNSIGNED_INT_8_8_8_8_REV,
                     pixels + (size_t)part.top * renderer->picture.width + part.left);
    }
    glPixelStorei(GL_PACK_ROW_LENGTH, 0);
}
