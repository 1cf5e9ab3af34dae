/* Text on a canvas. https://html.spec.whatwg.org/multipage/canvas.html#text-preparation-algorithm
 */
#include "engine/render/css/cascade.h"
#include "engine/render/text.h"
#include "engine/web/canvas/canvases.h"

/* In the order of js/canvas/state.js. */
enum { ALPHABETIC, TOP, HANGING, MIDDLE, IDEOGRAPHIC, BOTTOM, BASELINE_COUNT };

typedef struct {
    PangoLayout *layout;
    double scale; /* from the layout's pixels to the canvas's, for a size that Pango cannot take */
    double width, ascent, descent;
    double left, baseline; /* from the point that the text is drawn at */
    PangoRectangle ink;
} Line;

static void parse_font(VmCall *call, G_GNUC_UNUSED void *context) {
    g_autoptr(CssTokens) tokens = css_tokenize(vm_arg_string(call, 0, NULL), -1);
    g_autoptr(GArray) declarations = declarations_new();
    declarations_add(declarations, "font", css_span(tokens), false, 0);
    bool declared[PROP_COUNT] = {0};
    Style *initial = style_new(NULL);
    Style *style = cascade_overlay(initial, declarations, NULL, NULL, declared);
    Font font = style->font;
    VmValue parts[] = {vm_number(font.size), vm_number(font.weight), vm_number(font.family),
                       vm_number(font.italic)};
    if (declared[PROP_FONT_SIZE])
        vm_return(call, vm_list(parts, G_N_ELEMENTS(parts)));
    style_unref(style);
    style_unref(initial);
}

/* Eight arguments: the text, the four parts of a font, its direction, alignment and baseline. */
static Line arg_line(const Scope *scope, VmCall *call, size_t index) {
    const char *text = vm_arg_string(call, index, NULL);
    double size = vm_arg_number(call, index + 1);
    Font font = {(float)CLAMP(size, 4, TEXT_MAX_SIZE), (uint16_t)vm_arg_number(call, index + 2),
                 (uint8_t)vm_arg_number(call, index + 3), (uint8_t)vm_arg_number(call, index + 4)};
    Line line = {(scope->self ? text_shape_in_worker : text_shape)(text, -1, font,
                                                                   vm_arg_bool(call, index + 5)),
                 .scale = size / font.size};
    PangoRectangle box;
    pango_layout_get_extents(line.layout, &line.ink, &box);
    double unit = line.scale / PANGO_SCALE;
    line.width = box.width * unit;
    line.ascent = pango_layout_get_baseline(line.layout) * unit;
    line.descent = box.height * unit - line.ascent;
    double em_top = size > 0 ? size * line.ascent / (line.ascent + line.descent) : 0;
    const double baselines[BASELINE_COUNT] = {[TOP] = em_top,
                                              [HANGING] = 0.8 * line.ascent,
                                              [MIDDLE] = em_top - size / 2,
                                              [IDEOGRAPHIC] = -line.descent,
                                              [BOTTOM] = em_top - size};
    line.left = -line.width * vm_arg_number(call, index + 6);
    line.baseline = baselines[(int)vm_arg_number(call, index + 7)];
    return line;
}

static void draw_text(VmCall *call, void *context) {
    Line line = arg_line(context, call, 6);
    double squeeze = fmin(1, vm_arg_number(call, 5) / line.width);
    Shape shape = shape_in_style(call, 1, 2);
    shape.text = line.layout;
    cairo_matrix_init(&shape.text_place, line.scale * squeeze, 0, 0, line.scale,
                      vm_arg_number(call, 3) + line.left * squeeze,
                      vm_arg_number(call, 4) + line.baseline - line.ascent);
    canvas_draw(vm_arg_external(call, 0), &shape);
    g_object_unref(line.layout);
}

static void measure_text(VmCall *call, void *context) {
    Line line = arg_line(context, call, 0);
    double unit = line.scale / PANGO_SCALE;
    double left = line.left + line.ink.x * unit;
    double top = line.baseline - (line.ink.height ? line.ascent - line.ink.y * unit : 0);
    VmValue figures[] = {vm_number(line.width),
                         vm_number(0 - left),
                         vm_number(left + line.ink.width * unit),
                         vm_number(0 - top),
                         vm_number(top + line.ink.height * unit),
                         vm_number(round(line.ascent) - line.baseline),
                         vm_number(round(line.descent) + line.baseline)};
    vm_return(call, vm_list(figures, G_N_ELEMENTS(figures)));
    g_object_unref(line.layout);
}

void define_text_natives(Scope *scope) {
    static const VmFunction natives[] = {
        {"parseFont", parse_font}, {"canvasText", draw_text}, {"measureText", measure_text}};
    vm_define(host_vm(scope->host), natives, G_N_ELEMENTS(natives), scope);
}
