/* https://www.w3.org/TR/CSS22/zindex.html */
#include "engine/render/paint/stacking.h"

/* How far outlines, markers and tall letters may stick out of a box's reach. */
#define OVERHANG 64.0F

/* A box that is painted as a whole, out of the document's order. */
typedef struct {
    float z;
    GArray *own, *blocks, *inlines; /* Shown */
    GPtrArray *layers;              /* those that it stacks */
} Layer;

/* Where a box's children are. */
typedef struct Level {
    const struct Level *up;
    const Box *box;
    Transform transform;
    Point offset; /* kept out of the transform, so that edges can be put on whole pixels */
    Clip clip;
    float opacity;
    Wash wash;
    Color backdrop; /* what lies behind boxes in its flow, or 0 if that is not known */
    Layer *context;
    GArray *blocks, *inlines;
} Level;

float shown_radius(const Shown *shown, Corner corner) {
    float shorter = fminf(shown->rect.width, shown->rect.height);
    float radius = style_length(shown->box->style, PROP_BORDER_RADIUS + (int)corner, shorter);
    return fminf(fmaxf(radius, 0), shorter / 2);
}

float shown_least_radius(const Shown *shown) {
    float least = INFINITY;
    for (Corner corner = CORNER_TOP_LEFT; corner < CORNER_COUNT; corner++)
        least = fminf(least, shown_radius(shown, corner));
    return least;
}

static Layer *layer_new(float z) {
    Layer *layer = g_new(Layer, 1);
    *layer = (Layer){z, g_array_new(FALSE, FALSE, sizeof(Shown)),
                     g_array_new(FALSE, FALSE, sizeof(Shown)),
                     g_array_new(FALSE, FALSE, sizeof(Shown)), g_ptr_array_new()};
    return layer;
}

static int by_z(const void *a, const void *b) {
    float first = (*(Layer *const *)a)->z, second = (*(Layer *const *)b)->z;
    return (first > second) - (first < second);
}

static void move_into(GArray *shown, GArray *part) {
    g_array_append_vals(shown, part->data, part->len);
    g_array_unref(part);
}

/* Frees the layer. */
static void flatten(Layer *layer, GArray *shown) {
    g_ptr_array_sort(layer->layers, by_z);
    move_into(shown, layer->own);
    unsigned next = 0;
    while (next < layer->layers->len && ((Layer *)layer->layers->pdata[next])->z < 0)
        flatten(layer->layers->pdata[next++], shown);
    move_into(shown, layer->blocks);
    move_into(shown, layer->inlines);
    while (next < layer->layers->len)
        flatten(layer->layers->pdata[next++], shown);
    g_ptr_array_unref(layer->layers);
    g_free(layer);
}

static Rect moved(Rect rect, Point by) {
    return (Rect){rect.x + by.x, rect.y + by.y, rect.width, rect.height};
}

static bool may_show(const Level *level, Rect rect) {
    return level->clip.rect.width > 0 && level->clip.rect.height > 0 &&
           rect_overlaps(
               transform_bounds(level->transform, rect_grown(moved(rect, level->offset), OVERHANG)),
               level->clip.rect);
}

static Shown shown_at(const Level *level, ShownPart part, Box *box, Rect rect) {
    return (Shown){.part = part,
                   .box = box,
                   .rect = moved(rect, level->offset),
                   .transform = level->transform,
                   .clip = level->clip,
                   .opacity = level->opacity,
                   .wash = level->wash};
}

/* Of the inline elements from `node` outwards, which have no levels of their own. */
static float inline_opacity(const DomNode *node) {
    float opacity = 1;
    for (; box_of(node) && box_of(node)->kind == BOX_INLINE; node = node->parent)
        opacity *= style_amount(box_of(node)->style, PROP_OPACITY);
    return opacity;
}

static void visit(const Level *parent, Box *box);

static void visit_fragments(const Level *level, const Paragraph *paragraph) {
    for (unsigned i = 0; i < paragraph->fragments->len; i++) {
        const Fragment *fragment = &g_array_index(paragraph->fragments, Fragment, i);
        if (fragment->kind == FRAGMENT_ATOM) {
            visit(level, fragment->box);
            continue;
        }
        if (!may_show(level, fragment->rect))
            continue;
        Shown shown = shown_at(level, fragment->kind == FRAGMENT_TEXT ? SHOWN_TEXT : SHOWN_BOX,
                               fragment->box, fragment->rect);
        shown.paragraph = paragraph;
        shown.fragment = fragment;
        shown.opacity *= inline_opacity(fragment->box->node);
        g_array_append_val(level->inlines, shown);
        shown.part = SHOWN_OVERLAY;
        if (fragment->kind == FRAGMENT_INLINE)
            g_array_append_val(level->inlines, shown);
    }
}

/* Chooses where the level's content goes, and returns where the box itself does. */
static GArray *choose_layer(Level *level, const Box *box) {
    const Style *style = box->style;
    bool is_flex_item = box->parent->kind == BOX_FLEX;
    bool has_z = !style_keyword(style, PROP_Z_INDEX) && (box_is_positioned(box) || is_flex_item);
    bool stacks = has_z || style->has_transform || style_amount(style, PROP_OPACITY) < 1 ||
                  style_keyword(style, PROP_POSITION) == KW_FIXED;
    if (!stacks && !box_is_positioned(box)) {
        if (box->is_inline_level || is_flex_item)
            level->blocks = level->inlines;
        return level->blocks;
    }
    Layer *layer = layer_new(has_z ? style_amount(style, PROP_Z_INDEX) : 0);
    g_ptr_array_add(level->context->layers, layer);
    level->context = stacks ? layer : level->context;
    level->blocks = layer->blocks;
    level->inlines = layer->inlines;
    return layer->own;
}

static void enter_port(Level *level, const Shown *shown) {
    const Box *box = shown->box;
    Rect port =
        transform_bounds(level->transform, rect_snapped(rect_inside(shown->rect, box->border)));
    level->clip.rect = rect_intersect(level->clip.rect, port);
    float radius = shown_least_radius(shown) - box->border[SIDE_TOP];
    if (radius > 0 && transform_is_upright(level->transform)) {
        level->clip.rounded = port;
        level->clip.radius = radius * fabsf(level->transform.a);
    }
    level->offset = (Point){level->offset.x - box->scroll.x, level->offset.y - box->scroll.y};
}

static bool may_leave_its_place(const Box *box) {
    for (int side = 0; side < SIDE_COUNT; side++)
        if (box_is_positioned(box) && style_keyword(box->style, PROP_INSET + side) != KW_AUTO)
            return true;
    return box->out_of_flow || box->style->has_transform;
}

static void choose_fading(Level *level, const Box *box) {
    level->opacity *= style_amount(box->style, PROP_OPACITY) * inline_opacity(box->node->parent);
    Color background = style_keyword(box->style, PROP_VISIBILITY) == KW_VISIBLE
                           ? style_color(box->style, PROP_BACKGROUND_COLOR)
                           : 0;
    if (may_leave_its_place(box))
        level->backdrop = 0;
    bool is_opaque = (background & 0xFF) == 0xFF;
    if (is_opaque && level->backdrop && level->opacity > 0 && level->opacity < 1 &&
        level->wash.amount == 0) {
        level->wash = (Wash){level->backdrop, 1 - level->opacity};
        level->opacity = 1;
    }
    if (level->backdrop || (is_opaque && level->opacity == 1))
        level->backdrop = color_over(color_fade(background, level->opacity), level->backdrop);
}

static void visit(const Level *parent, Box *box) {
    const Level *origin = parent;
    while (origin->box != box->origin)
        origin = origin->up;
    Point corner = {box->border_box.x, box->border_box.y};
    if (!box->has_escapees && !may_show(origin, moved(box->reach, corner)))
        return;
    Level level = *parent;
    level.up = parent;
    level.box = box;
    level.clip = origin->clip;
    level.transform = origin->transform;
    level.offset = (Point){origin->offset.x + corner.x, origin->offset.y + corner.y};
    if (box->style->has_transform) {
        level.transform = transform_compose(
            transform_compose(level.transform, transform_translation(roundf(level.offset.x),
                                                                     roundf(level.offset.y))),
            box_transform(box));
        level.offset = (Point){0};
    }
    if (box->node)
        choose_fading(&level, box);

    Shown shown = shown_at(&level, SHOWN_BOX, box,
                           (Rect){0, 0, box->border_box.width, box->border_box.height});
    GArray *own = choose_layer(&level, box);
    if (box->node)
        g_array_append_val(own, shown);
    if (box_clips(box))
        enter_port(&level, &shown);
    if (box->paragraph)
        visit_fragments(&level, box->paragraph);
    for (uint32_t i = 0; i < box->child_count; i++)
        if (!box->paragraph || box->children[i]->out_of_flow)
            visit(&level, box->children[i]);
    shown.part = SHOWN_OVERLAY;
    if (!box->paragraph)
        g_array_append_val(level.inlines, shown);
}

void stack_boxes(Box *screen, GArray *shown) {
    Layer *root = layer_new(0);
    visit(&(Level){.box = screen,
                   .transform = TRANSFORM_IDENTITY,
                   .clip = {.rect = screen->border_box},
                   .opacity = 1,
                   .backdrop = CANVAS_WHITE,
                   .context = root,
                   .blocks = root->blocks,
                   .inlines = root->inlines},
          screen->children[0]);
    g_array_set_size(shown, 0);
    flatten(root, shown);
}
