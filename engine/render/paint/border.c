/* One item draws a background with an even border. Other borders are put together from parts. */
#include "engine/render/paint/decoration.h"

enum { MOST_DASHES = 500, EIGHTHS = 2 * SIDE_COUNT, EVERY_OTHER_EIGHTH = 0x55 };

static bool is_level(Side side) {
    return side == SIDE_TOP || side == SIDE_BOTTOM;
}

static Rect strip_along(Rect rect, Side side, float width) {
    rect.x += side == SIDE_RIGHT ? rect.width - width : 0;
    rect.y += side == SIDE_BOTTOM ? rect.height - width : 0;
    *(is_level(side) ? &rect.height : &rect.width) = width;
    return rect;
}

/* Leaves out `spared` at its left or top end, and at the other. */
static void paint_side(const Brush *brush, Side side, float width, const float spared[2]) {
    if (width == 0)
        return;
    const Style *style = brush->shown->box->style;
    Rect rect = strip_along(brush->shown->rect, side, width);
    float *start = is_level(side) ? &rect.x : &rect.y,
          *length = is_level(side) ? &rect.width : &rect.height;
    *start += spared[0];
    *length -= spared[0] + spared[1];
    Keyword line = style_keyword(style, PROP_BORDER_STYLE + (int)side);
    float dash = line == KW_DOTTED ? width : 3 * width, step = 0;
    int count = line == KW_DOTTED || line == KW_DASHED
                    ? (int)fminf(*length / (dash * 1.8F) + 1, MOST_DASHES + 1)
                    : 1;
    if (count > 1 && count <= MOST_DASHES) {
        step = (*length - dash) / (float)(count - 1);
        *length = dash;
    }
    for (int i = 0; i < (step > 0 ? count : 1); i++) {
        brush_fill(brush, rect, line == KW_DOTTED ? width : 0,
                   style_color(style, PROP_BORDER_COLOR + (int)side));
        *start += step;
    }
}

/* Two square sides share their corner along its diagonal. */
static void paint_corner(const Brush *brush, Corner corner, const float widths[SIDE_COUNT]) {
    Side after = (Side)corner, before = (after + SIDE_COUNT - 1) % SIDE_COUNT;
    Rect rect =
        strip_along(strip_along(brush->shown->rect, before, widths[before]), after, widths[after]);
    const Style *style = brush->shown->box->style;
    Color first = style_color(style, PROP_BORDER_COLOR + (int)before),
          second = style_color(style, PROP_BORDER_COLOR + (int)after);
    if (first == second) {
        brush_fill(brush, rect, 0, first);
        return;
    }
    uint8_t half = (uint8_t)(0x0F0F << 2 * corner >> EIGHTHS); /* from the corner on, clockwise */
    brush_stretched(brush, rect, (DisplayItem){.color = first, .hidden_eighths = half});
    brush_stretched(brush, rect, (DisplayItem){.color = second, .hidden_eighths = (uint8_t)~half});
}

static void paint_square_sides(const Brush *brush, const float widths[SIDE_COUNT]) {
    for (Side side = SIDE_TOP; side < SIDE_COUNT; side++) {
        Side first = is_level(side) ? SIDE_LEFT : SIDE_TOP,
             last = is_level(side) ? SIDE_RIGHT : SIDE_BOTTOM;
        paint_side(brush, side, widths[side], (const float[]){widths[first], widths[last]});
        paint_corner(brush, (Corner)side, widths);
    }
}

/* Each round corner is one dash: the whole border, seen through a square. */
static void paint_dashed_sides(const Brush *brush, const float widths[SIDE_COUNT], float radius) {
    const Shown *shown = brush->shown;
    for (Side side = SIDE_TOP; side < SIDE_COUNT; side++) {
        float spared = radius > 0 ? radius + 2 * widths[side] : 0;
        paint_side(brush, side, widths[side], (const float[]){spared, spared});
        if (radius == 0)
            continue;
        Shown corner = *shown;
        Rect square = strip_along(strip_along(rect_snapped(shown->rect), side, radius),
                                  (side + 1) % SIDE_COUNT, radius);
        corner.clip.rect =
            rect_intersect(corner.clip.rect, transform_bounds(corner.transform, square));
        brush_box(&(Brush){brush->list, &corner}, shown->rect, radius, 0, widths[side],
                  style_color(shown->box->style, PROP_BORDER_COLOR + (int)side));
    }
}

static bool same_look(const DisplayItem *a, const DisplayItem *b) {
    return a->radius == b->radius && a->border_width == b->border_width &&
           a->border_color == b->border_color;
}

/* Each eighth has its side's border and its corner's radius. Those that agree are one item. */
static void paint_eighths(const Brush *brush, Color background, const float widths[SIDE_COUNT],
                          unsigned gaps) {
    const Shown *shown = brush->shown;
    DisplayItem looks[EIGHTHS];
    for (int i = 0; i < EIGHTHS; i++)
        looks[i] = (DisplayItem){
            .type = DISPLAY_BOX,
            .rect = rect_snapped(shown->rect),
            .color = background,
            .radius = shown_radius(shown, (Corner)((i + 1) / 2 % CORNER_COUNT)),
            .border_width = widths[i / 2],
            .border_color =
                widths[i / 2] > 0 ? style_color(shown->box->style, PROP_BORDER_COLOR + i / 2) : 0};
    unsigned painted = gaps;
    for (int i = 0; i < EIGHTHS; i++) {
        if (painted >> i & 1)
            continue;
        unsigned alike = 0;
        for (int other = i; other < EIGHTHS; other++)
            alike |= (unsigned)same_look(&looks[i], &looks[other]) << other;
        looks[i].hidden_eighths = (uint8_t)(~alike | gaps);
        brush_add(brush, looks[i], "");
        painted |= alike;
    }
}

/* A stripe down one side of a card has its corners to itself: it is the card, seen through a slit.
 */
static bool paint_as_stripe(const Brush *brush, Side side, const float widths[SIDE_COUNT]) {
    Shown slit = *brush->shown;
    int before = ((int)side + SIDE_COUNT - 1) % SIDE_COUNT, after = ((int)side + 1) % SIDE_COUNT;
    float radius = fmaxf(shown_radius(&slit, (Corner)side), shown_radius(&slit, (Corner)after));
    if (widths[side] <= fmaxf(widths[before], widths[after]) || radius > 4 * widths[side] ||
        !transform_is_upright(slit.transform))
        return false;
    Rect stripe = strip_along(rect_snapped(slit.rect), side, widths[side]);
    slit.clip.rect = rect_intersect(slit.clip.rect, transform_bounds(slit.transform, stripe));
    brush_fill(&(Brush){brush->list, &slit}, slit.rect, radius,
               style_color(slit.box->style, PROP_BORDER_COLOR + (int)side));
    return true;
}

static void paint_joined_sides(const Brush *brush, const float widths[SIDE_COUNT]) {
    float rest[SIDE_COUNT];
    for (Side side = SIDE_TOP; side < SIDE_COUNT; side++)
        rest[side] = paint_as_stripe(brush, side, widths) ? 0 : widths[side];
    paint_eighths(brush, 0, rest, 0);
}

/* A control's default border takes its room, but is drawn thin. */
static void find_widths(const Shown *shown, float widths[SIDE_COUNT]) {
    const Style *style = shown->box->style;
    for (int side = 0; side < SIDE_COUNT; side++) {
        Keyword line = style_keyword(style, PROP_BORDER_STYLE + side);
        bool is_native = shown->box->control && (line == KW_INSET || line == KW_OUTSET);
        widths[side] = shown->box->is_collapsed
                           ? 0
                           : fminf(shown->box->border[side], is_native ? 1 : INFINITY);
    }
    if (shown->fragment) {
        bool rtl = style_is_rtl(style);
        widths[rtl ? SIDE_RIGHT : SIDE_LEFT] *= (float)shown->fragment->opens;
        widths[rtl ? SIDE_LEFT : SIDE_RIGHT] *= (float)shown->fragment->closes;
    }
}

bool shown_is_ellipse(const Shown *shown) {
    for (int corner = 0; corner < CORNER_COUNT; corner++)
        if (shown->box->style->values[PROP_BORDER_RADIUS + corner].percent < 50)
            return false;
    return shown->rect.width != shown->rect.height;
}

static void paint_whole_box(const Brush *brush, Color background) {
    const Shown *shown = brush->shown;
    const Style *style = shown->box->style;
    float widths[SIDE_COUNT], radius = shown_radius(shown, CORNER_TOP_LEFT);
    find_widths(shown, widths);
    Color color = style_color(style, PROP_BORDER_COLOR);
    bool same_radii = true, same_widths = true, same_colors = true, is_dashed = false;
    for (int i = 0; i < SIDE_COUNT; i++) {
        Keyword line = style_keyword(style, PROP_BORDER_STYLE + i);
        same_radii &= shown_radius(shown, (Corner)i) == radius;
        same_widths &= widths[i] == widths[0];
        same_colors &= style_color(style, PROP_BORDER_COLOR + i) == color;
        is_dashed |= line == KW_DASHED || line == KW_DOTTED;
    }
    bool is_round = !same_radii || radius > 0;
    /* Solid, a spinner like this would not be seen to turn. */
    bool is_dashed_ring = is_dashed && 2 * radius >= fmaxf(shown->rect.width, shown->rect.height);
    bool is_even = same_radii && same_widths && same_colors;
    bool has_dashes =
        is_dashed && (!is_round || (is_even && transform_is_upright(shown->transform)));
    if (is_even && !is_dashed_ring && !has_dashes) {
        if (shown_is_ellipse(shown))
            brush_stretched(brush, shown->rect,
                            (DisplayItem){.color = background,
                                          .radius = 0.5F,
                                          .border_width = widths[0],
                                          .border_color = widths[0] > 0 ? color : 0});
        else
            brush_box(brush, shown->rect, radius, background, widths[0], color);
        return;
    }
    /* Apart from the borders, or it would show a seam where they meet. */
    if (same_radii)
        brush_fill(brush, shown->rect, radius, background);
    else
        paint_eighths(brush, background, (const float[SIDE_COUNT]){0}, 0);
    if (is_dashed_ring)
        paint_eighths(brush, 0, widths, EVERY_OTHER_EIGHTH);
    else if (has_dashes)
        paint_dashed_sides(brush, widths, radius);
    else if (is_round || same_widths)
        paint_joined_sides(brush, widths);
    else
        paint_square_sides(brush, widths);
}

static void paint_border(const Brush *brush, Color background) {
    const Box *box = brush->shown->box, *legend = box_legend(box);
    if (!legend || !transform_is_upright(brush->shown->transform)) {
        paint_whole_box(brush, background);
        return;
    }
    /* The border runs through the middle of the legend, and is seen left, right and below it. */
    Shown part = *brush->shown;
    Rect all = rect_snapped(part.rect);
    float lowered = fmaxf((legend->border_box.height - box->border[SIDE_TOP]) / 2, 0);
    part.rect.y += lowered;
    part.rect.height -= lowered;
    float left = roundf(legend->border_box.x),
          right = roundf(legend->border_box.x + legend->border_box.width);
    float below = ceilf(lowered + box->border[SIDE_TOP]);
    const Rect views[] = {{all.x, all.y, left, all.height},
                          {all.x + right, all.y, all.width - right, all.height},
                          {all.x + left, all.y + below, right - left, all.height - below}};
    brush_fill(&(Brush){brush->list, &part}, part.rect, shown_least_radius(&part), background);
    for (size_t i = 0; i < G_N_ELEMENTS(views); i++) {
        part.clip.rect =
            rect_intersect(brush->shown->clip.rect, transform_bounds(part.transform, views[i]));
        paint_whole_box(&(Brush){brush->list, &part}, 0);
    }
}

void paint_box(const Brush *brush, Color background) {
    const Box *box = brush->shown->box;
    paint_box_shadows(brush, false);
    if (has_background_layers(box)) {
        paint_background_layers(brush, background);
        paint_box_shadows(brush, true);
        background = 0;
    }
    paint_border(brush, background);
}
