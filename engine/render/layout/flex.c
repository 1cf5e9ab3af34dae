/* https://www.w3.org/TR/css-flexbox-1/#layout-algorithm */
#include "engine/render/layout/layout.h"

#include "engine/render/layout/replaced.h"

typedef struct {
    Box *box;
    Keyword alignment;
    Widths limits;
    float base, main, cross; /* of the border box */
    bool frozen;
} Item;

typedef struct {
    Item *items;
    uint32_t count;
    float cross;
    float baseline; /* of the items that are aligned by theirs */
} Line;

typedef struct {
    Box *box;
    Axis main, cross;
    Extent content;
    float size[2], gap[2]; /* by Axis */
    bool wraps, reversed;
} Flex;

/* An item that cannot grow asks for no more than its basis, and one that cannot shrink no less. */
static Widths widths_in_row(Box *box) {
    Widths widths = box_outer_widths(box);
    Box alone = box_without_container(box);
    float basis = box_length(&alone, PROP_FLEX_BASIS, AXIS_X, NAN);
    if (isnan(basis))
        return widths;
    float margins = box_margins(&alone, AXIS_X);
    Widths limits = box_limits(&alone, AXIS_X, NAN);
    if (style_keyword(box->style, PROP_MIN_WIDTH) == KW_AUTO && !box_clips(box))
        limits.min =
            fminf(box_content_widths(box).min + box_edges(&alone, AXIS_X), widths.min - margins);
    basis = clamp_to(limits, basis) + margins;
    Widths range = {style_amount(box->style, PROP_FLEX_SHRINK) > 0 ? 0 : basis,
                    style_amount(box->style, PROP_FLEX_GROW) > 0 ? INFINITY : basis};
    return (Widths){clamp_to(range, widths.min), clamp_to(range, widths.max)};
}

Widths flex_widths(Box *box) {
    bool is_row = style_flex_is_row(box->style);
    bool wraps = style_keyword(box->style, PROP_FLEX_WRAP) == KW_WRAP;
    float gap = 0;
    Widths sum = {0}, widest = {0};
    for (uint32_t i = 0; i < box->child_count; i++) {
        if (!box_is_arranged(box->children[i]))
            continue;
        Widths child = (is_row ? widths_in_row : box_outer_widths)(box->children[i]);
        sum = (Widths){sum.min + gap + child.min, sum.max + gap + child.max};
        widest = (Widths){fmaxf(widest.min, child.min), fmaxf(widest.max, child.max)};
        gap = gap_along(box->style, AXIS_X, 0);
    }
    return is_row ? (Widths){wraps ? widest.min : sum.min, sum.max} : widest;
}

static Keyword alignment_of(const Flex *flex, const Box *child) {
    Keyword alignment = style_flex_alignment(flex->box->style, child->style);
    if (alignment == KW_BASELINE)
        return flex->main == AXIS_X ? KW_BASELINE : KW_START;
    const Style *style = child->style;
    if (alignment == KW_STRETCH &&
        (style_keyword(style, PROP_WIDTH + (int)flex->cross) != KW_AUTO ||
         style_keyword(style, PROP_MARGIN + (int)side_before(flex->cross)) == KW_AUTO ||
         style_keyword(style, PROP_MARGIN + (int)side_after(flex->cross)) == KW_AUTO))
        return KW_START;
    return alignment;
}

static Item item_new(const Flex *flex, Box *box) {
    float width = flex->content.width, whole = flex->size[flex->main];
    box_resolve_edges(box, width);
    Item item = {.box = box,
                 .alignment = alignment_of(flex, box),
                 .limits = box_limits(box, flex->main, whole)};
    float room = width - box_margins(box, AXIS_X), specified;
    Widths natural;
    if (flex->main == AXIS_X) {
        specified = box_specified_width(box, width, room);
        natural = box_content_widths(box);
        natural =
            (Widths){natural.min + box_edges(box, AXIS_X), natural.max + box_edges(box, AXIS_X)};
        float transferred = ratio_width(box, flex->content.height);
        if (isnan(transferred) && item.alignment == KW_STRETCH && !flex->wraps)
            transferred = ratio_width_for(box, flex->content.height - box_margins(box, AXIS_Y));
        if (!isnan(transferred))
            natural = (Widths){box->is_replaced ? transferred : fmaxf(natural.min, transferred),
                               transferred};
        Widths range = ratio_width_limits(box, flex->content.height);
        natural = (Widths){clamp_to(range, natural.min), clamp_to(range, natural.max)};
    } else {
        specified = box_length(box, PROP_HEIGHT, AXIS_Y, whole);
        item.cross = box_choose_width(box, flex->content, room,
                                      item.alignment == KW_STRETCH && !flex->wraps);
        natural.min = natural.max = box_natural_height(box, item.cross);
    }
    item.base = style_keyword(box->style, PROP_FLEX_BASIS) == KW_AUTO
                    ? specified
                    : box_length(box, PROP_FLEX_BASIS, flex->main, whole);
    if (isnan(item.base))
        item.base = natural.max;
    if (style_keyword(box->style, PROP_MIN_WIDTH + (int)flex->main) == KW_AUTO &&
        (!box_clips(box) || box_overflow(box, flex->main) == KW_CLIP)) {
        bool gives_way =
            box->control && flex->main == AXIS_X && box->style->values[PROP_WIDTH].has_percent;
        if (!gives_way)
            item.limits.min = fminf(fminf(natural.min, specified), item.limits.max);
    }
    item.main = clamp_to(item.limits, item.base);
    return item;
}

static int by_order(const void *a, const void *b) {
    return box_compare_order(((const Item *)a)->box, ((const Item *)b)->box);
}

static float outer_main(const Flex *flex, const Item *item) {
    return item->main + box_margins(item->box, flex->main);
}

static float line_length(const Flex *flex, const Line *line) {
    float length = flex->gap[flex->main] * (float)(line->count - 1);
    for (uint32_t i = 0; i < line->count; i++)
        length += outer_main(flex, &line->items[i]);
    return length;
}

static GArray *break_into_lines(const Flex *flex, GArray *items, float room) {
    GArray *lines = g_array_new(FALSE, FALSE, sizeof(Line));
    float length = 0;
    for (unsigned i = 0; i < items->len; i++) {
        Item *item = &g_array_index(items, Item, i);
        length += flex->gap[flex->main] + outer_main(flex, item);
        if (i == 0 || (flex->wraps && length > room)) {
            g_array_append_vals(lines, &(Line){.items = item}, 1);
            length = outer_main(flex, item);
        }
        g_array_index(lines, Line, lines->len - 1).count++;
    }
    return lines;
}

static float flex_factor(const Item *item, bool grows) {
    return style_amount(item->box->style, grows ? PROP_FLEX_GROW : PROP_FLEX_SHRINK);
}

static float flex_weight(const Flex *flex, const Item *item, bool grows) {
    return flex_factor(item, grows) * (grows ? 1 : item->base - box_edges(item->box, flex->main));
}

/* Shares out the free space once. Returns by how much limits enlarged the items in all. */
static float share_space(const Flex *flex, Line *line, bool grows, float *first_spare) {
    float factors = 0, weights = 0;
    for (Item *item = line->items; item < line->items + line->count; item++) {
        if (item->frozen)
            continue;
        item->main = item->base;
        factors += flex_factor(item, grows);
        weights += flex_weight(flex, item, grows);
    }
    float spare = flex->size[flex->main] - line_length(flex, line), violation = 0;
    if (isnan(*first_spare))
        *first_spare = spare;
    if (factors < 1 && fabsf(*first_spare * factors) < fabsf(spare))
        spare = *first_spare * factors;
    for (Item *item = line->items; item < line->items + line->count; item++) {
        if (item->frozen)
            continue;
        if (weights > 0)
            item->main += spare * flex_weight(flex, item, grows) / weights;
        violation += clamp_to(item->limits, item->main) - item->main;
    }
    return violation;
}

static void resolve_lengths(const Flex *flex, Line *line) {
    bool grows = line_length(flex, line) < flex->size[flex->main];
    for (Item *item = line->items; item < line->items + line->count; item++)
        item->frozen = flex_factor(item, grows) == 0 ||
                       (grows ? item->base > item->main : item->base < item->main);
    float first_spare = NAN;
    for (bool froze = true; froze;) {
        float violation = share_space(flex, line, grows, &first_spare);
        froze = false;
        for (Item *item = line->items; item < line->items + line->count; item++) {
            float clamped = clamp_to(item->limits, item->main);
            if (!item->frozen && (clamped - item->main) * violation > 0)
                item->frozen = froze = true;
            item->main = clamped;
        }
    }
}

static void measure_line(const Flex *flex, Line *line) {
    float below_baseline = 0;
    for (Item *item = line->items; item < line->items + line->count; item++) {
        Box *box = item->box;
        if (flex->main == AXIS_X)
            item->cross = box_measure(box, box_constraint(box, item->main, flex->content.height));
        float outer = item->cross + box_margins(box, flex->cross);
        line->cross = fmaxf(line->cross, outer);
        if (item->alignment == KW_BASELINE) {
            box_layout(box, box_constraint(box, item->main, flex->content.height));
            line->baseline = fmaxf(line->baseline, box_outer_baseline(box));
            below_baseline = fmaxf(below_baseline, outer - box_outer_baseline(box));
        }
    }
    line->cross = fmaxf(line->cross, line->baseline + below_baseline);
}

static void lay_out_item(const Flex *flex, const Line *line, Item *item) {
    Box *box = item->box;
    if (item->alignment == KW_STRETCH)
        item->cross = clamp_to(box_limits(box, flex->cross, flex->size[flex->cross]),
                               line->cross - box_margins(box, flex->cross));
    bool is_row = flex->main == AXIS_X;
    Constraint constraint =
        box_constraint(box, is_row ? item->main : item->cross, flex->content.height);
    if (!is_row || item->alignment == KW_STRETCH)
        constraint.height = is_row ? item->cross : item->main;
    box_layout(box, constraint);
}

/* Takes the starts of its margin box along the flow, by Axis. */
static void place_item(const Flex *flex, const Item *item, float start[2]) {
    Box *box = item->box, *parent = flex->box;
    bool mirrored[2] = {style_is_rtl(parent->style), false};
    mirrored[flex->main] ^= flex->reversed;
    const float size[2] = {box->border_box.width, box->border_box.height};
    for (Axis axis = AXIS_X; axis <= AXIS_Y; axis++) {
        if (mirrored[axis])
            start[axis] = flex->size[axis] - start[axis] - size[axis] - box_margins(box, axis);
        start[axis] += box_edge(parent, side_before(axis)) + box->margin[side_before(axis)];
    }
    box_place(box, (Point){start[AXIS_X], start[AXIS_Y]}, flex->content);
    if (isnan(parent->first_baseline))
        parent->first_baseline = parent->last_baseline =
            start[AXIS_Y] - box->margin[SIDE_TOP] + box_outer_baseline(box);
}

/* Gives spare room to `auto` margins, if there are any. */
static void fill_main_margins(const Flex *flex, const Line *line) {
    float spare = flex->size[flex->main] - line_length(flex, line);
    const Side sides[] = {side_before(flex->main), side_after(flex->main)};
    float count = 0;
    for (int pass = 0; pass < 2 && spare > 0; pass++) {
        for (uint32_t i = 0; i < 2 * line->count; i++) {
            Box *box = line->items[i / 2].box;
            if (style_keyword(box->style, PROP_MARGIN + (int)sides[i % 2]) != KW_AUTO)
                continue;
            if (pass == 0)
                count++;
            else
                box->margin[sides[i % 2]] = spare / count;
        }
    }
}

static void place_line(const Flex *flex, const Line *line, float cross_start) {
    fill_main_margins(flex, line);
    Keyword justify = style_keyword(flex->box->style, PROP_JUSTIFY_CONTENT);
    if (flex->reversed && (justify == KW_START || justify == KW_END))
        justify = justify == KW_START ? KW_END : KW_START;
    Spacing spacing =
        distribute(justify, flex->size[flex->main] - line_length(flex, line), line->count);
    float along = spacing.before;
    for (Item *item = line->items; item < line->items + line->count; item++) {
        lay_out_item(flex, line, item);
        float spare = line->cross - item->cross - box_margins(item->box, flex->cross);
        float start[2];
        start[flex->main] = along;
        start[flex->cross] = cross_start;
        if (!box_absorb_in_margins(item->box, flex->cross, spare))
            start[flex->cross] += item->alignment == KW_BASELINE
                                      ? line->baseline - box_outer_baseline(item->box)
                                      : distribute(item->alignment, spare, 1).before;
        place_item(flex, item, start);
        along += outer_main(flex, item) + flex->gap[flex->main] + spacing.between;
    }
}

static void place_lines(const Flex *flex, GArray *lines, float used) {
    Keyword how = style_keyword(flex->box->style, PROP_ALIGN_CONTENT);
    float spare = flex->size[flex->cross] - used;
    bool stretches = !flex->wraps || ((how == KW_NORMAL || how == KW_STRETCH) && spare > 0);
    Spacing spacing = stretches ? (Spacing){0} : distribute(how, spare, lines->len);
    float start = spacing.before;
    for (unsigned i = 0; i < lines->len; i++) {
        Line *line = &g_array_index(lines, Line, i);
        if (stretches)
            line->cross += spare / (float)lines->len;
        place_line(flex, line, start);
        start += line->cross + flex->gap[flex->cross] + spacing.between;
    }
}

float flex_layout(Box *box, Extent content, Widths height_limits) {
    const Style *style = box->style;
    bool is_row = style_flex_is_row(style);
    Flex flex = {
        .box = box,
        .main = is_row ? AXIS_X : AXIS_Y,
        .cross = is_row ? AXIS_Y : AXIS_X,
        .content = content,
        .size = {content.width, content.height},
        .gap = {gap_along(style, AXIS_X, content.width), gap_along(style, AXIS_Y, content.height)},
        .wraps = style_keyword(style, PROP_FLEX_WRAP) == KW_WRAP,
        .reversed = style_flex_is_reversed(style)};
    g_autoptr(GArray) items = g_array_sized_new(FALSE, FALSE, sizeof(Item), box->child_count);
    for (uint32_t i = 0; i < box->child_count; i++) {
        if (!box_is_arranged(box->children[i]))
            continue;
        Item item = item_new(&flex, box->children[i]);
        g_array_append_val(items, item);
    }
    g_array_sort(items, by_order);
    float room = flex.size[flex.main];
    g_autoptr(GArray) lines =
        break_into_lines(&flex, items, isnan(room) ? height_limits.max : room);

    float used[2] = {0};
    for (unsigned i = 0; i < lines->len; i++)
        used[flex.main] =
            fmaxf(used[flex.main], line_length(&flex, &g_array_index(lines, Line, i)));
    if (isnan(room))
        flex.size[AXIS_Y] = clamp_to(height_limits, used[AXIS_Y]);
    for (unsigned i = 0; i < lines->len; i++) {
        Line *line = &g_array_index(lines, Line, i);
        resolve_lengths(&flex, line);
        measure_line(&flex, line);
        used[flex.cross] += line->cross + (i ? flex.gap[flex.cross] : 0);
    }
    if (isnan(flex.size[AXIS_Y]))
        flex.size[AXIS_Y] = clamp_to(height_limits, used[AXIS_Y]);
    place_lines(&flex, lines, used[flex.cross]);
    return used[AXIS_Y];
}
