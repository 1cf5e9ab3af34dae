/* Which pieces go on a line, and where along it. https://www.w3.org/TR/css-text-3/#line-breaking */
#include "engine/render/layout/layout.h"
#include "engine/render/layout/marker.h"
#include "engine/render/layout/setter.h"

/* Sums of widths are inexact, and text must fit in the width that it asked for. */
#define FIT_TOLERANCE 0.01F

/* Kept spaces count, unless the line wraps at them. */
static bool space_counts(const Piece *space, bool wrapped) {
    return !wrapped && style_keeps_spaces(space->box->style);
}

/* Of a block's first line. */
static float indent_of(const Box *box, float width) {
    const Box *block = box->parent;
    if (box != block->children[0] && !box_has_items(block))
        return 0;
    return style_length(block->style, PROP_TEXT_INDENT, width) +
           (marker_is_inside(block) ? marker_width(block) : 0);
}

Widths lines_widths(Box *box) {
    const Paragraph *paragraph = box->paragraph;
    float indent = indent_of(box, 0);
    Widths widest = {0}, current = {indent, indent}, spaces = {0};
    for (uint32_t i = 0; i < paragraph->piece_count; i++) {
        const Piece *piece = &paragraph->pieces[i];
        const Style *style = piece->box->style;
        Widths own = piece->kind == PIECE_ATOM || piece->kind == PIECE_FLOAT
                         ? box_outer_widths(piece->box)
                         : (Widths){piece->width, piece->width};
        if (piece->wrap == WRAP_FREELY ||
            (piece->wrap == WRAP_IF_FORCED &&
             (style_keyword(style, PROP_OVERFLOW_WRAP) == KW_ANYWHERE ||
              style_keyword(style, PROP_WORD_BREAK) == KW_BREAK_WORD)))
            current.min = spaces.min = 0;
        if (piece->kind == PIECE_BREAK) {
            current = spaces = (Widths){0};
        } else if (piece->kind == PIECE_FLOAT) {
            widest.min = fmaxf(widest.min, own.min);
            current.max += own.max;
        } else if (piece->kind == PIECE_SPACE) {
            spaces.min += own.min;
            *(space_counts(piece, false) ? &current.max : &spaces.max) += own.max;
        } else {
            if (is_content(piece)) {
                own = (Widths){own.min + spaces.min, own.max + spaces.max};
                spaces = (Widths){0};
            }
            current = (Widths){current.min + own.min, current.max + own.max};
        }
        widest = (Widths){fmaxf(widest.min, current.min), fmaxf(widest.max, current.max)};
    }
    return (Widths){ceilf(widest.min * 64) / 64, ceilf(widest.max * 64) / 64};
}

static void find_band(Setter *setter) {
    Heights line = line_heights(setter->block->style);
    setter->band = floats_band(setter->box, setter->top, line.above + line.below,
                               (Band){0, setter->content.width, INFINITY});
    float indent = setter->start ? 0 : indent_of(setter->box, setter->content.width);
    if (style_is_rtl(setter->block->style))
        setter->band.right -= indent;
    else
        setter->band.left += indent;
}

void line_place_floats(Setter *setter, uint32_t end) {
    for (; setter->next_float < end; setter->next_float++) {
        const Piece *piece = &setter->paragraph->pieces[setter->next_float];
        if (piece->kind == PIECE_FLOAT)
            floats_place(setter->box, piece->box, setter->top, setter->content);
    }
    find_band(setter);
}

/* A float stays beside its line if there is room, unless an earlier one found none. */
static bool try_float(Setter *setter, uint32_t index, float taken) {
    const Box *box = setter->paragraph->pieces[index].box;
    if (taken > 0 && taken + box->border_box.width + box_margins(box, AXIS_X) >
                         line_room(setter) + FIT_TOLERANCE)
        return false;
    line_place_floats(setter, index + 1);
    return true;
}

/* Sets `overflows` if not even the line's first word fits. */
static uint32_t find_line_end(Setter *setter, bool *overflows) {
    const Piece *pieces = setter->paragraph->pieces;
    uint32_t count = setter->paragraph->piece_count, wraps[WRAP_FREELY + 1] = {0};
    float x = 0;
    bool has_content = false, takes_floats = true;
    *overflows = false;
    for (uint32_t i = setter->start; i < count; i++) {
        if (pieces[i].kind == PIECE_FLOAT && i >= setter->next_float && takes_floats)
            takes_floats = try_float(
                setter, i, x - (i && pieces[i - 1].kind == PIECE_SPACE ? pieces[i - 1].width : 0));
        if (pieces[i].kind == PIECE_BREAK) {
            for (i++; i < count && pieces[i].kind == PIECE_CLOSE;)
                i++;
            return i;
        }
        if (has_content)
            wraps[pieces[i].wrap] = i;
        has_content |= is_content(&pieces[i]);
        x += pieces[i].width;
        uint32_t wrap = wraps[WRAP_FREELY] ? wraps[WRAP_FREELY] : wraps[WRAP_IF_FORCED];
        if (x <= line_room(setter) + FIT_TOLERANCE || pieces[i].kind == PIECE_SPACE ||
            pieces[i].width <= 0)
            continue;
        if (wrap)
            return wrap;
        *overflows = true;
    }
    return count;
}

void line_fit(Setter *setter) {
    line_place_floats(setter, setter->start);
    for (bool overflows;;) {
        setter->end = find_line_end(setter, &overflows);
        if (!overflows || isinf(setter->band.until) || !style_wraps(setter->block->style))
            return;
        setter->top = setter->band.until;
        find_band(setter);
    }
}

/* Rule L2 of the bidi algorithm. */
static void reorder(Setter *setter) {
    const Piece *pieces = setter->paragraph->pieces;
    uint32_t *order = setter->order;
    int highest = 0;
    for (uint32_t i = setter->start; i < setter->end; i++) {
        order[i] = i;
        highest = MAX(highest, pieces[i].level);
    }
    for (int level = highest; level > 0; level--) {
        for (uint32_t from = setter->start, to; from < setter->end; from = to + 1) {
            for (to = from; to < setter->end && pieces[order[to]].level >= level;)
                to++;
            for (uint32_t a = from, b = to; a + 1 < b; a++, b--) {
                uint32_t swapped = order[a];
                order[a] = order[b - 1];
                order[b - 1] = swapped;
            }
        }
    }
}

static float line_indent(const Style *style, float spare) {
    Keyword align = style_keyword(style, PROP_TEXT_ALIGN);
    bool rtl = style_is_rtl(style);
    if (spare < 0)
        return rtl ? spare : 0;
    if (align == KW_CENTER)
        return spare / 2;
    align = align == KW_JUSTIFY ? KW_START : align;
    return align == KW_RIGHT || align == (rtl ? KW_START : KW_END) ? spare : 0;
}

/* Shares `spare` among the line's spaces. False if it has none. */
static bool justify(Setter *setter, float spare) {
    const Piece *pieces = setter->paragraph->pieces;
    float count = 0;
    for (uint32_t i = setter->start; i < setter->end; i++)
        count += pieces[i].kind == PIECE_SPACE && setter->slots[i].width > 0 ? 1 : 0;
    for (uint32_t i = setter->start; i < setter->end; i++)
        if (pieces[i].kind == PIECE_SPACE && setter->slots[i].width > 0)
            setter->slots[i].width += spare / count;
    return count > 0;
}

void line_find_slots(Setter *setter) {
    const Piece *pieces = setter->paragraph->pieces;
    bool trailing = true, wrapped = setter->end < setter->paragraph->piece_count;
    float width = 0;
    for (uint32_t i = setter->end; i-- > setter->start;) {
        trailing &= !is_content(&pieces[i]);
        wrapped &= pieces[i].kind != PIECE_BREAK;
        bool vanishes =
            trailing && pieces[i].kind == PIECE_SPACE && !space_counts(&pieces[i], wrapped);
        setter->slots[i].width = vanishes ? 0 : pieces[i].width;
        width += setter->slots[i].width;
    }
    reorder(setter);
    float spare = line_room(setter) - width;
    setter->is_justified = style_keyword(setter->block->style, PROP_TEXT_ALIGN) == KW_JUSTIFY &&
                           wrapped && spare > 0 && justify(setter, spare);
    float x =
        setter->band.left + (setter->is_justified ? 0 : line_indent(setter->block->style, spare));
    for (uint32_t i = setter->start; i < setter->end; i++) {
        Slot *slot = &setter->slots[setter->order[i]];
        slot->x = x;
        x += slot->width;
    }
}
