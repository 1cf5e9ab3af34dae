#include "engine/render/canvas/canvas.h"

#include "engine/render/canvas/blur.h"
#include "engine/render/canvas/path.h"

/* A wider blur would take long, and look much the same. */
#define WIDEST_BLUR 256.0

/* In the order of js/canvas/state.js. The first few also erase what lies outside the shape. */
enum { ERASING_OPERATORS = 5 };
static const cairo_operator_t operators[] = {
    CAIRO_OPERATOR_SOURCE,
    CAIRO_OPERATOR_IN,
    CAIRO_OPERATOR_OUT,
    CAIRO_OPERATOR_DEST_IN,
    CAIRO_OPERATOR_DEST_ATOP,
    CAIRO_OPERATOR_OVER,
    CAIRO_OPERATOR_ATOP,
    CAIRO_OPERATOR_DEST_OVER,
    CAIRO_OPERATOR_DEST_OUT,
    CAIRO_OPERATOR_ADD,
    CAIRO_OPERATOR_XOR,
    CAIRO_OPERATOR_CLEAR,
    CAIRO_OPERATOR_MULTIPLY,
    CAIRO_OPERATOR_SCREEN,
    CAIRO_OPERATOR_OVERLAY,
    CAIRO_OPERATOR_DARKEN,
    CAIRO_OPERATOR_LIGHTEN,
    CAIRO_OPERATOR_COLOR_DODGE,
    CAIRO_OPERATOR_COLOR_BURN,
    CAIRO_OPERATOR_HARD_LIGHT,
    CAIRO_OPERATOR_SOFT_LIGHT,
    CAIRO_OPERATOR_DIFFERENCE,
    CAIRO_OPERATOR_EXCLUSION,
    CAIRO_OPERATOR_HSL_HUE,
    CAIRO_OPERATOR_HSL_SATURATION,
    CAIRO_OPERATOR_HSL_COLOR,
    CAIRO_OPERATOR_HSL_LUMINOSITY,
};

/* Cairo skips work on a surface that it believes to be blank, and two surfaces share the pixels. */
void canvas_note_change(Canvas *canvas) {
    cairo_surface_mark_dirty(canvas->image->pixels);
    if (canvas->cr)
        cairo_surface_mark_dirty(cairo_get_target(canvas->cr));
    canvas->image->has_changed = true;
}

/* It ignores the clip, and needs no state. */
static void erase(Canvas *canvas) {
    cairo_t *cr = cairo_create(image_pixels(canvas->image));
    cairo_set_operator(cr, canvas->is_opaque ? CAIRO_OPERATOR_SOURCE : CAIRO_OPERATOR_CLEAR);
    cairo_paint(cr);
    cairo_destroy(cr);
    canvas->image->has_changed = true;
}

typedef struct {
    cairo_path_t *path;
    cairo_fill_rule_t rule;
} Clip;

static void clear_clip(void *clip) {
    cairo_path_destroy(((Clip *)clip)->path);
}

Canvas *canvas_new(int width, int height, bool is_opaque) {
    Canvas *canvas = g_new(Canvas, 1);
    *canvas = (Canvas){image_new(width, height), is_opaque,
                       .clips = g_array_new(FALSE, FALSE, sizeof(Clip)),
                       .dashes = g_array_new(FALSE, FALSE, sizeof(double))};
    g_array_set_clear_func(canvas->clips, clear_clip);
    if (is_opaque)
        erase(canvas);
    return canvas;
}

void canvas_free(Canvas *canvas) {
    cairo_destroy(canvas->cr);
    image_unref(canvas->image);
    g_array_unref(canvas->clips);
    g_array_unref(canvas->dashes);
    g_free(canvas);
}

void canvas_reset_clip(Canvas *canvas) {
    g_clear_pointer(&canvas->cr, cairo_destroy);
    g_array_set_size(canvas->clips, 0);
}

void canvas_reset(Canvas *canvas) {
    canvas_reset_clip(canvas);
    if (canvas->image->pixels)
        erase(canvas);
}

static void apply_clip(cairo_t *cr, const Clip *clip) {
    cairo_new_path(cr);
    cairo_append_path(cr, clip->path);
    cairo_set_fill_rule(cr, clip->rule);
    cairo_clip(cr);
}

/* An extreme scale is an error to Cairo, which then ignores every call on that context and on its
   surface. So the surface only borrows the pixels, and both are replaced after an error. */
static cairo_t *context_of(Canvas *canvas) {
    if (canvas->cr && !cairo_status(canvas->cr))
        return canvas->cr;
    cairo_destroy(canvas->cr);
    Image *image = canvas->image;
    cairo_surface_t *view = cairo_image_surface_create_for_data(
        (uint8_t *)surface_data(image_pixels(image)), CAIRO_FORMAT_ARGB32, image->width,
        image->height, image->width * 4);
    canvas->cr = cairo_create(view);
    cairo_surface_destroy(view);
    for (size_t i = 0; i < canvas->clips->len; i++)
        apply_clip(canvas->cr, &g_array_index(canvas->clips, Clip, i));
    return canvas->cr;
}

static bool is_invertible(cairo_matrix_t matrix) {
    return cairo_matrix_invert(&matrix) == CAIRO_STATUS_SUCCESS;
}

static cairo_fill_rule_t fill_rule_of(const Shape *shape) {
    return shape->mode == DRAW_FILL_EVEN_ODD ? CAIRO_FILL_RULE_EVEN_ODD : CAIRO_FILL_RULE_WINDING;
}

static void place_text(cairo_t *cr, const Pen *pen, const Shape *shape) {
    cairo_set_matrix(cr, &pen->matrix);
    cairo_transform(cr, &shape->text_place);
    cairo_move_to(cr, 0, 0);
}

/* Leaves the shape as the current path, and the pen's matrix in force. */
static void outline(cairo_t *cr, const Canvas *canvas, const Shape *shape) {
    const Pen *pen = &canvas->pen;
    cairo_new_path(cr);
    cairo_identity_matrix(cr);
    if (shape->text) {
        place_text(cr, pen, shape);
        pango_cairo_layout_path(cr, shape->text);
    } else {
        path_append(cr, shape->path, shape->path_size, shape->is_transformed ? NULL : &pen->matrix);
    }
    cairo_set_matrix(cr, &pen->matrix);
    cairo_set_fill_rule(cr, fill_rule_of(shape));
    if (shape->mode != DRAW_STROKE)
        return;
    cairo_set_line_width(cr, pen->line_width);
    cairo_set_line_cap(cr, (cairo_line_cap_t)pen->line_cap);
    cairo_set_line_join(cr, (cairo_line_join_t)pen->line_join);
    cairo_set_miter_limit(cr, pen->miter_limit);
    cairo_set_dash(cr, (const double *)(void *)canvas->dashes->data, (int)canvas->dashes->len,
                   pen->dash_offset);
}

static void set_color(cairo_t *cr, Color color, double alpha) {
    cairo_set_source_rgba(cr, (color >> 24) / 255.0, (color >> 16 & 255) / 255.0,
                          (color >> 8 & 255) / 255.0, (color & 255) / 255.0 * alpha);
}

/* A pattern ignores `alpha`. */
static void ink(cairo_t *cr, const Canvas *canvas, const Shape *shape, double alpha) {
    static const cairo_filter_t filters[] = {CAIRO_FILTER_NEAREST, CAIRO_FILTER_BILINEAR,
                                             CAIRO_FILTER_GOOD};
    cairo_set_matrix(cr, &canvas->pen.matrix);
    if (shape->pattern) {
        cairo_pattern_set_filter(shape->pattern, filters[(int)canvas->pen.smoothing]);
        cairo_set_source(cr, shape->pattern);
    } else {
        set_color(cr, shape->color, alpha);
    }
    if (shape->text && shape->mode == DRAW_FILL) {
        place_text(cr, &canvas->pen, shape);
        pango_cairo_show_layout(cr, shape->text);
    } else {
        outline(cr, canvas, shape);
        (shape->mode == DRAW_STROKE ? cairo_stroke : cairo_fill)(cr);
    }
}

/* The pixels that the shape may touch and that lie in `within`. */
static Rect reach_of(cairo_t *cr, const Canvas *canvas, const Shape *shape, Rect within) {
    const Pen *pen = &canvas->pen;
    outline(cr, canvas, shape);
    cairo_identity_matrix(cr);
    double edges[4] = {0};
    cairo_path_extents(cr, &edges[0], &edges[1], &edges[2], &edges[3]);
    cairo_new_path(cr);
    double scale =
        hypot(hypot(pen->matrix.xx, pen->matrix.yx), hypot(pen->matrix.xy, pen->matrix.yy));
    double margin = 1;
    if (shape->mode == DRAW_STROKE)
        margin += pen->line_width * scale *
                  (pen->line_join == CAIRO_LINE_JOIN_MITER ? fmax(pen->miter_limit / 2, 1) : 1);
    /* A colour emoji has no outline. */
    if (shape->text) {
        PangoRectangle line;
        pango_layout_get_pixel_extents(shape->text, NULL, &line);
        margin += line.height * scale;
    }
    float left = (float)floor(fmax(edges[0] - margin, within.x));
    float top = (float)floor(fmax(edges[1] - margin, within.y));
    return (Rect){left, top, (float)ceil(fmin(edges[2] + margin, within.x + within.width)) - left,
                  (float)ceil(fmin(edges[3] + margin, within.y + within.height)) - top};
}

static Rect whole(const Canvas *canvas) {
    return (Rect){0, 0, (float)canvas->image->width, (float)canvas->image->height};
}

static void draw_shadow(cairo_t *cr, const Canvas *canvas, const Shape *shape) {
    const Pen *pen = &canvas->pen;
    double sigma = fmin(pen->shadow_blur, WIDEST_BLUR) / 2;
    float spread = (float)ceil(3 * sigma);
    Rect seen = rect_grown(whole(canvas), spread);
    seen.x -= (float)CLAMP(pen->shadow_x, -FARTHEST, FARTHEST);
    seen.y -= (float)CLAMP(pen->shadow_y, -FARTHEST, FARTHEST);
    Rect area = reach_of(cr, canvas, shape, seen);
    if (!(area.width > 0 && area.height > 0))
        return;
    area = rect_grown(area, spread);
    cairo_surface_t *mask =
        cairo_image_surface_create(CAIRO_FORMAT_A8, (int)area.width, (int)area.height);
    cairo_surface_set_device_offset(mask, -area.x, -area.y);
    cairo_t *masking = cairo_create(mask);
    ink(masking, canvas, shape, 1);
    cairo_destroy(masking);
    blur_mask(mask, sigma);
    set_color(cr, (Color)pen->shadow_color, pen->alpha);
    cairo_mask_surface(cr, mask, pen->shadow_x, pen->shadow_y);
    cairo_surface_destroy(mask);
}

static void draw_through_group(cairo_t *cr, const Canvas *canvas, const Shape *shape, Rect area) {
    cairo_save(cr);
    cairo_identity_matrix(cr);
    cairo_rectangle(cr, area.x, area.y, fmaxf(area.width, 0), fmaxf(area.height, 0));
    cairo_clip(cr);
    cairo_push_group(cr);
    cairo_set_operator(cr, CAIRO_OPERATOR_OVER);
    ink(cr, canvas, shape, 1);
    cairo_pop_group_to_source(cr);
    if (cairo_get_operator(cr) == CAIRO_OPERATOR_SOURCE) {
        cairo_set_operator(cr, CAIRO_OPERATOR_CLEAR);
        cairo_paint(cr);
        cairo_set_operator(cr, CAIRO_OPERATOR_OVER);
    }
    cairo_paint_with_alpha(cr, canvas->pen.alpha);
    cairo_restore(cr);
}

void canvas_draw(Canvas *canvas, const Shape *shape) {
    const Pen *pen = &canvas->pen;
    if (!is_invertible(pen->matrix) || (shape->text && !is_invertible(shape->text_place)))
        return;
    cairo_t *cr = context_of(canvas);
    canvas_note_change(canvas);
    if (shape->mode == DRAW_CLEAR) {
        cairo_set_operator(cr, canvas->is_opaque ? CAIRO_OPERATOR_SOURCE : CAIRO_OPERATOR_CLEAR);
        ink(cr, canvas, &(Shape){DRAW_FILL, shape->path, shape->path_size, .color = 255}, 1);
        return;
    }
    cairo_set_operator(cr, operators[(int)pen->compositing]);
    if ((Color)pen->shadow_color & 255 && (pen->shadow_blur || pen->shadow_x || pen->shadow_y))
        draw_shadow(cr, canvas, shape);
    if (pen->compositing < ERASING_OPERATORS)
        draw_through_group(cr, canvas, shape, whole(canvas));
    else if (shape->pattern && pen->alpha < 1)
        draw_through_group(cr, canvas, shape, reach_of(cr, canvas, shape, whole(canvas)));
    else
        ink(cr, canvas, shape, pen->alpha);
    /* A pattern may point into pixels that are about to go. */
    cairo_set_source_rgb(cr, 0, 0, 0);
}

void canvas_clip(Canvas *canvas, const Shape *shape) {
    cairo_t *cr = context_of(canvas);
    cairo_new_path(cr);
    cairo_identity_matrix(cr);
    path_append(cr, shape->path, shape->path_size, NULL);
    Clip clip = {cairo_copy_path(cr), fill_rule_of(shape)};
    g_array_append_val(canvas->clips, clip);
    apply_clip(cr, &clip);
}

bool canvas_contains(Canvas *canvas, const Shape *shape, double x, double y) {
    if (!is_invertible(canvas->pen.matrix))
        return false;
    cairo_t *cr = context_of(canvas);
    outline(cr, canvas, shape);
    cairo_device_to_user(cr, &x, &y);
    bool contains = (shape->mode == DRAW_STROKE ? cairo_in_stroke : cairo_in_fill)(cr, x, y);
    cairo_new_path(cr);
    return contains;
}

/* The whole pixels of `source` that `from` touches, so that no neighbour bleeds into a sprite. */
static cairo_pattern_t *cut_out(cairo_surface_t *source, cairo_rectangle_t *from, bool copies) {
    int stride = cairo_image_surface_get_width(source);
    int left = (int)fmin(floor(from->x), stride - 1);
    int top = (int)fmin(floor(from->y), cairo_image_surface_get_height(source) - 1);
    int width = (int)fmin(ceil(from->x + from->width), stride) - left;
    int height =
        (int)fmin(ceil(from->y + from->height), cairo_image_surface_get_height(source)) - top;
    from->x -= left;
    from->y -= top;
    void *pixels = surface_data(source) + (size_t)top * stride + left;
    if (copies && height > 0)
        pixels = g_memdup2(pixels, ((size_t)(height - 1) * stride + width) * 4);
    cairo_surface_t *part =
        cairo_image_surface_create_for_data(pixels, CAIRO_FORMAT_ARGB32, width, height, stride * 4);
    static const cairo_user_data_key_t copy_key;
    if (copies && height > 0)
        cairo_surface_set_user_data(part, &copy_key, pixels, g_free);
    cairo_pattern_t *pattern = cairo_pattern_create_for_surface(part);
    cairo_surface_destroy(part);
    cairo_pattern_set_extend(pattern, CAIRO_EXTEND_PAD);
    return pattern;
}

void canvas_draw_image(Canvas *canvas, Image *image, cairo_rectangle_t from, cairo_rectangle_t to) {
    const cairo_matrix_t *matrix = &canvas->pen.matrix;
    cairo_surface_t *source =
        image_source(image, fmax(hypot(matrix->xx, matrix->yx) * to.width / from.width,
                                 hypot(matrix->xy, matrix->yy) * to.height / from.height));
    double across = cairo_image_surface_get_width(source) / (double)image->width;
    double down = cairo_image_surface_get_height(source) / (double)image->height;
    from = (cairo_rectangle_t){from.x * across, from.y * down, from.width * across,
                               from.height * down};
    cairo_pattern_t *pattern = cut_out(source, &from, image == canvas->image);
    cairo_matrix_t place = {from.width / to.width, 0, 0, from.height / to.height, from.x, from.y};
    cairo_matrix_translate(&place, -to.x, -to.y);
    cairo_pattern_set_matrix(pattern, &place);
    double right = to.x + to.width;
    double bottom = to.y + to.height;
    double path[] = {PATH_MOVE, to.x,  to.y,   PATH_LINE, right, to.y, //
                     PATH_LINE, right, bottom, PATH_LINE, to.x,  bottom, PATH_CLOSE};
    if (!cairo_pattern_status(pattern))
        canvas_draw(canvas,
                    &(Shape){DRAW_FILL, (const char *)path, sizeof path, .pattern = pattern});
    cairo_pattern_destroy(pattern);
    cairo_surface_destroy(source);
}
