#include "engine/render/layout/floats.h"

#include "engine/base/bisect.h"
#include "engine/render/layout/layout.h"

/* They are listed in the order of their tops, since none may be above an earlier one. */
typedef struct {
    Rect rect;    /* with its margins */
    float lowest; /* the end of this one and of all before it, which lets a search stop early */
    bool is_right;
} Float;

static const Float *float_at(const GArray *floats, unsigned index) {
    return &g_array_index(floats, Float, index);
}

static unsigned count_of(const Box *box) {
    return box->floats ? box->floats->len : 0;
}

float floats_bottom(const Box *box) {
    return count_of(box) ? float_at(box->floats, count_of(box) - 1)->lowest : -INFINITY;
}

static void add(Box *box, Float each, Point by) {
    each.rect.x += by.x;
    each.rect.y += by.y;
    each.lowest = fmaxf(floats_bottom(box), rect_bottom(each.rect));
    if (!box->floats)
        box->floats = g_array_new(FALSE, FALSE, sizeof(Float));
    g_array_append_val(box->floats, each);
}

/* The first float that reaches below `top`. All before it end at or above that. */
static unsigned first_reaching(const GArray *floats, float top) {
    size_t at = 0;
    BISECT_WHILE(at, floats ? floats->len : 0, !(float_at(floats, at)->lowest > top));
    return (unsigned)at;
}

void floats_begin(Box *box) {
    g_clear_pointer(&box->floats, g_array_unref);
    Intruders outer = box->laid_out.intruders;
    for (unsigned i = first_reaching(outer.floats, outer.corner.y);
         outer.floats && i < outer.floats->len; i++)
        if (rect_bottom(float_at(outer.floats, i)->rect) > outer.corner.y)
            add(box, *float_at(outer.floats, i), (Point){-outer.corner.x, -outer.corner.y});
    box->own_floats = count_of(box);
}

Intruders floats_intruding(const Box *box, Point corner) {
    return floats_bottom(box) > corner.y ? (Intruders){box->floats, corner} : (Intruders){0};
}

void floats_take(Box *box, const Box *child, Point corner) {
    for (unsigned i = child->own_floats; i < count_of(child); i++)
        add(box, *float_at(child->floats, i), corner);
}

Band floats_band(const Box *box, float top, float height, Band band) {
    const Band whole = band;
    for (unsigned i = first_reaching(box->floats, top); i < count_of(box); i++) {
        const Float *each = float_at(box->floats, i);
        if (each->rect.y > top && each->rect.y >= top + height)
            break;
        float left = each->rect.x - box_edge(box, SIDE_LEFT), right = left + each->rect.width;
        if (!(rect_bottom(each->rect) > top) ||
            (each->is_right ? left >= whole.right : right <= whole.left))
            continue;
        if (each->is_right)
            band.right = fminf(band.right, left);
        else
            band.left = fmaxf(band.left, right);
        band.until = fminf(band.until, rect_bottom(each->rect));
    }
    return band;
}

float floats_cleared(const Box *box, const Box *child) {
    Keyword clear = style_keyword(child->style, PROP_CLEAR);
    float end = -INFINITY;
    for (unsigned i = count_of(box); clear != KW_NONE && i-- > 0;) {
        const Float *each = float_at(box->floats, i);
        if (each->lowest <= end)
            break;
        if (clear != (each->is_right ? KW_LEFT : KW_RIGHT))
            end = fmaxf(end, rect_bottom(each->rect));
    }
    return end;
}

void floats_size(Box *child, Extent content) {
    box_resolve_edges(child, content.width);
    float room = content.width - box_margins(child, AXIS_X);
    box_layout(child, box_constraint(child, box_choose_width(child, content, room, false),
                                     content.height));
}

void floats_place(Box *box, Box *child, float top, Extent content) {
    Float placed = {.rect = {.width = child->border_box.width + box_margins(child, AXIS_X),
                             .height = child->border_box.height + box_margins(child, AXIS_Y)},
                    .is_right = style_keyword(child->style, PROP_FLOAT) == KW_RIGHT};
    top = fmaxf(top, floats_cleared(box, child));
    if (count_of(box))
        top = fmaxf(top, float_at(box->floats, count_of(box) - 1)->rect.y);
    Band band;
    for (;; top = band.until) {
        band = floats_band(box, top, 0, (Band){0, content.width, INFINITY});
        if (isinf(band.until) || placed.rect.width <= band.right - band.left)
            break;
    }
    Point corner = {box_edge(box, SIDE_LEFT) +
                        (placed.is_right ? band.right - placed.rect.width : band.left),
                    top};
    add(box, placed, corner);
    box_place(child, (Point){corner.x + child->margin[SIDE_LEFT], top + child->margin[SIDE_TOP]},
              content);
}
