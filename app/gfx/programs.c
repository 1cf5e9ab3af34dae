#include "app/gfx/programs.h"

#include "engine/base/embedded.h"
#include "engine/base/error.h"

typedef enum { FILL, SHAPE, BOX, COPY, IMAGE, GRADIENT, SHADOW, PROGRAM_COUNT } ProgramName;

static const char *const paths[PROGRAM_COUNT] = {
    [FILL] = "shaders/fill.frag",     [SHAPE] = "shaders/shape.frag",
    [BOX] = "shaders/box.frag",       [COPY] = "shaders/copy.frag",
    [IMAGE] = "shaders/image.frag",   [GRADIENT] = "shaders/gradient.frag",
    [SHADOW] = "shaders/shadow.frag",
};

/* A software driver runs both sides of each `if`, so a gradient has a program for each case. Its
   bits are the shape (two), whether it repeats, and whether it is plain. */
enum { VARIANT_COUNT = 16 };

typedef struct {
    GLuint name;
    bool was_tried;
} Program;

struct Programs {
    Program all[PROGRAM_COUNT][VARIANT_COUNT];
};

static void attach_shader(GLuint program, GLenum type, const char *start, const char *path) {
    const char *sources[] = {start, embedded_file(path)};
    GLuint shader = glCreateShader(type);
    glShaderSource(shader, G_N_ELEMENTS(sources), sources, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

/* 0 if the driver rejects it, which only the first call says in `error`. */
static GLuint find_program(Programs *programs, ProgramName name, unsigned variant, GError **error) {
    Program *known = &programs->all[name][variant];
    if (known->was_tried)
        return known->name;
    known->was_tried = true;
    g_autofree char *start = g_strdup_printf("%s\nconst int VARIANT = %u;\n",
                                             embedded_file("shaders/shared.glsl"), variant);
    GLuint program = glCreateProgram();
    attach_shader(program, GL_VERTEX_SHADER, "", "shaders/quad.vert");
    attach_shader(program, GL_FRAGMENT_SHADER, start, paths[name]);
    glLinkProgram(program);
    GLint linked;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked)
        return known->name = program;
    char log[1024] = "";
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    glDeleteProgram(program);
    error_set(error, "the graphics driver rejects %s: %s", paths[name], log);
    return 0;
}

Programs *programs_new(GError **error) {
    Programs *programs = g_new0(Programs, 1);
    if (!find_program(programs, FILL, 0, error) || !find_program(programs, SHAPE, 0, error))
        g_clear_pointer(&programs, programs_free);
    return programs;
}

void programs_free(Programs *programs) {
    for (ProgramName name = 0; name < PROGRAM_COUNT; name++)
        for (unsigned variant = 0; variant < VARIANT_COUNT; variant++)
            glDeleteProgram(programs->all[name][variant].name);
    g_free(programs);
}

void programs_use_fill(Programs *programs) {
    glUseProgram(programs->all[FILL][0].name);
}

static ProgramName program_for(const Look *look) {
    switch ((PaintKind)look->kind) {
    case PAINT_PLAIN:
        break;
    case PAINT_BOX:
        return look->is_plain ? FILL : BOX;
    case PAINT_GROUP:
    case PAINT_BITMAP:
        return look->is_plain ? COPY : IMAGE;
    case PAINT_GRADIENT:
        return GRADIENT;
    case PAINT_SHADOW:
        return SHADOW;
    }
    return SHAPE;
}

static void set_gradient(GLuint program, const GradientLook *gradient) {
    float offsets[GRADIENT_MAX_STOPS], colors[GRADIENT_MAX_STOPS][4];
    for (size_t i = 0; i < gradient->stop_count; i++) {
        Color color = gradient->stops[i].color;
        offsets[i] = gradient->stops[i].offset;
        colors[i][3] = (float)(color & 0xFF) / 255;
        for (int channel = 0; channel < 3; channel++)
            colors[i][channel] = (float)(color >> (24 - 8 * channel) & 0xFF) / 255 * colors[i][3];
    }
    Transform t = gradient->to_offset;
    glUniformMatrix3x2fv(glGetUniformLocation(program, "to_offset"), 1, GL_FALSE,
                         (const float[]){t.a, t.b, t.c, t.d, t.e, t.f});
    glUniform1i(glGetUniformLocation(program, "stop_count"), gradient->stop_count);
    glUniform1fv(glGetUniformLocation(program, "offsets"), gradient->stop_count, offsets);
    glUniform4fv(glGetUniformLocation(program, "colors"), gradient->stop_count, colors[0]);
}

static void set_shadow(GLuint program, const ShadowLook *shadow) {
    glUniform4f(glGetUniformLocation(program, "shadow"), shadow->half_width, shadow->half_height,
                shadow->radius, shadow->deviation);
    glUniform1i(glGetUniformLocation(program, "is_inset"), shadow->is_inset);
}

bool programs_use(Programs *programs, const Look *look) {
    ProgramName name = program_for(look);
    g_autoptr(GError) error = NULL;
    unsigned variant = name == GRADIENT ? look->gradient.shape | (look->gradient.repeats ? 4U : 0) |
                                              (look->is_plain ? 8U : 0)
                                        : 0;
    GLuint program = find_program(programs, name, variant, &error);
    if (error)
        g_printerr("loopscope: %s\n", error->message);
    if (!program)
        return false;
    glUseProgram(program);
    if (name == IMAGE || name == GRADIENT) {
        glUniform2i(glGetUniformLocation(program, "tile_repeats"), look->repeats[0],
                    look->repeats[1]);
        glUniform2i(glGetUniformLocation(program, "tile_ends"), look->ends[0], look->ends[1]);
    }
    if (name == GRADIENT)
        set_gradient(program, &look->gradient);
    else if (name == SHADOW)
        set_shadow(program, &look->shadow);
    return true;
}
