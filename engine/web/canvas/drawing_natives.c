/* Natives that draw on a canvas, apart from text. */
#include "engine/render/canvas/patterns.h"
#include "engine/render/css/color.h"
#include "engine/web/canvas/canvases.h"

/* The caller frees them. */
static double *arg_doubles(VmCall *call, size_t index, size_t *count) {
    size_t size = 0;
    const void *bytes = vm_arg_bytes(call, index, &size);
    *count = size / sizeof(double);
    return g_memdup2(bytes, size);
}

static cairo_rectangle_t arg_rect(const VmCall *call, size_t index) {
    return (cairo_rectangle_t){vm_arg_number(call, index), vm_arg_number(call, index + 1),
                               vm_arg_number(call, index + 2), vm_arg_number(call, index + 3)};
}

static cairo_rectangle_int_t arg_area(const VmCall *call, size_t index) {
    cairo_rectangle_t area = arg_rect(call, index);
    return (cairo_rectangle_int_t){(int)CLAMP(area.x, INT_MIN, INT_MAX),
                                   (int)CLAMP(area.y, INT_MIN, INT_MAX), (int)area.width,
                                   (int)area.height};
}

static void free_canvas(void *canvas) {
    canvas_free(canvas);
}

static void new_canvas(VmCall *call, void *context) {
    int width = (int)vm_arg_number(call, 0);
    int height = (int)vm_arg_number(call, 1);
    return_external(call, host_vm(((Scope *)context)->host),
                    canvas_new(width, height, vm_arg_bool(call, 2)), free_canvas,
                    (size_t)width * height * 4);
}

static void image_of_canvas(VmCall *call, void *context) {
    const Canvas *canvas = vm_arg_external(call, 0);
    return_image(call, host_vm(((Scope *)context)->host), image_ref(canvas->image));
}

static void reset(VmCall *call, G_GNUC_UNUSED void *context) {
    canvas_reset(vm_arg_external(call, 0));
}

static void reset_clip(VmCall *call, G_GNUC_UNUSED void *context) {
    canvas_reset_clip(vm_arg_external(call, 0));
}

static void set_pen(VmCall *call, G_GNUC_UNUSED void *context) {
    Canvas *canvas = vm_arg_external(call, 0);
    size_t size = 0;
    const char *bytes = vm_arg_bytes(call, 1, &size);
    memcpy(&canvas->pen, bytes, sizeof(Pen));
    g_array_set_size(canvas->dashes, 0);
    g_array_append_vals(canvas->dashes, bytes + sizeof(Pen), (size - sizeof(Pen)) / sizeof(double));
}

/* After the canvas: the mode, the path, whether it is transformed, and perhaps a style. */
static Shape arg_shape(VmCall *call) {
    Shape shape = shape_in_style(call, 1, 4);
    shape.path = vm_arg_bytes(call, 2, &shape.path_size);
    shape.is_transformed = vm_arg_bool(call, 3);
    return shape;
}

static void draw(VmCall *call, G_GNUC_UNUSED void *context) {
    Shape shape = arg_shape(call);
    canvas_draw(vm_arg_external(call, 0), &shape);
}

static void clip(VmCall *call, G_GNUC_UNUSED void *context) {
    Shape shape = arg_shape(call);
    canvas_clip(vm_arg_external(call, 0), &shape);
}

static void contains(VmCall *call, G_GNUC_UNUSED void *context) {
    Shape shape = arg_shape(call);
    vm_return(call, vm_bool(canvas_contains(vm_arg_external(call, 0), &shape,
                                            vm_arg_number(call, 5), vm_arg_number(call, 6))));
}

static void draw_image(VmCall *call, G_GNUC_UNUSED void *context) {
    canvas_draw_image(vm_arg_external(call, 0), vm_arg_external(call, 1), arg_rect(call, 2),
                      arg_rect(call, 6));
}

static void get_pixels(VmCall *call, G_GNUC_UNUSED void *context) {
    cairo_rectangle_int_t area = arg_area(call, 1);
    size_t stride = (size_t)area.width * 4;
    g_autofree uint8_t *rgba = g_malloc0_n(area.height, stride);
    canvas_get_pixels(vm_arg_external(call, 0), area, rgba, stride);
    vm_return(call, vm_bytes(rgba, area.height * stride));
}

static void put_pixels(VmCall *call, G_GNUC_UNUSED void *context) {
    cairo_rectangle_int_t area = arg_area(call, 1);
    size_t size = 0;
    const uint8_t *rgba = vm_arg_bytes(call, 5, &size);
    size_t stride = (size_t)vm_arg_number(call, 6);
    if ((area.height - 1) * stride + (size_t)area.width * 4 <= size)
        canvas_put_pixels(vm_arg_external(call, 0), area, rgba, stride);
}

static void destroy_pattern(void *pattern) {
    cairo_pattern_destroy(pattern);
}

static void new_gradient(VmCall *call, void *context) {
    size_t count = 0;
    size_t stop_numbers = 0;
    g_autofree double *numbers = arg_doubles(call, 0, &count);
    g_autofree ColorStop *stops = (ColorStop *)arg_doubles(call, 1, &stop_numbers);
    return_external(call, host_vm(((Scope *)context)->host),
                    gradient_new(numbers, count, stops, stop_numbers / 2), destroy_pattern,
                    sizeof(Pen) + stop_numbers * sizeof(double));
}

static void new_pattern(VmCall *call, void *context) {
    Image *image = vm_arg_external(call, 0);
    size_t count = 0;
    g_autofree cairo_matrix_t *place = (cairo_matrix_t *)arg_doubles(call, 3, &count);
    return_external(call, host_vm(((Scope *)context)->host),
                    image_pattern_new(image, vm_arg_bool(call, 1), vm_arg_bool(call, 2), *place),
                    destroy_pattern, (size_t)image->width * image->height * 4);
}

static void parse_color(VmCall *call, G_GNUC_UNUSED void *context) {
    Color color = 0;
    if (color_parse(vm_arg_string(call, 0, NULL), &color))
        vm_return(call, vm_number(color));
}

static void color_text(VmCall *call, G_GNUC_UNUSED void *context) {
    g_autoptr(GString) text = g_string_new("");
    color_append(text, (Color)vm_arg_number(call, 0));
    vm_return(call, vm_string(text->str));
}

void define_drawing_natives(Scope *scope) {
    static const VmFunction natives[] = {
        {"canvasNew", new_canvas},
        {"canvasImage", image_of_canvas},
        {"canvasReset", reset},
        {"canvasResetClip", reset_clip},
        {"canvasSetPen", set_pen},
        {"canvasDraw", draw},
        {"canvasClip", clip},
        {"canvasContains", contains},
        {"canvasDrawImage", draw_image},
        {"canvasGetPixels", get_pixels},
        {"canvasPutPixels", put_pixels},
        {"canvasGradient", new_gradient},
        {"canvasPattern", new_pattern},
        {"parseColor", parse_color},
        {"colorText", color_text},
    };
    vm_define(host_vm(scope->host), natives, G_N_ELEMENTS(natives), scope);
}
