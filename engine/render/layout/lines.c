/* Sets a paragraph's pieces on lines. https://www.w3.org/TR/CSS22/visudet.html#line-height */
#include "engine/render/layout/layout.h"
#include "engine/render/layout/paragraph.h"
#include "engine/render/text.h"

/* Sums of widths are inexact, and text must fit in the width that it asked for. */
#define FIT_TOLERANCE 0.01F
enum { LONGEST_FRAGMENT = 1024 };

/* Where a piece is on its line. */
typedef struct {
    float x, width;
} Slot;

typedef struct {
    Box *box, *block;
    Paragraph *paragraph;
    Extent content;
    GArray *open; /* the Fragments' indexes of the inline boxes that have not closed */
    Slot *slots;  /* by piece */
    uint32_t *order;

    uint32_t start, end; /* the line's pieces */
    float top;
    Heights heights;
} Setter;

Heights font_heights(const Style *style) {
    TextMetrics metrics = text_metrics(style->font);
    return (Heights){roundf(metrics.ascent), roundf(metrics.descent)};
}

Heights line_heights(const Style *style) {
    Heights font = font_heights(style);
    const CssValue *value = &style->values[PROP_LINE_HEIGHT];
    if (value->keyword)
        return font;
    float height = roundf(value->amount * (value->is_relative ? style->font.size : 1) * 64) / 64;
    float above = font.above + floorf((height - font.above - font.below) / 2);
    return (Heights){above, height - above};
}

static bool is_content(const Piece *piece) {
    return piece->kind == PIECE_WORD || piece->kind == PIECE_ATOM;
}

/* Kept spaces count, unless the line wraps at them. */
static bool space_counts(const Piece *space, bool wrapped) {
    return !wrapped && style_keeps_spaces(space->box->style);
}

Widths lines_widths(Box *box) {
    const Paragraph *paragraph = box->paragraph;
    Widths widest = {0}, current = {0}, spaces = {0};
    for (uint32_t i = 0; i < paragraph->piece_count; i++) {
        const Piece *piece = &paragraph->pieces[i];
        const Style *style = piece->box->style;
        Widths own = piece->kind == PIECE_ATOM ? box_outer_widths(piece->box)
                                               : (Widths){piece->width, piece->width};
        if (piece->wrap == WRAP_FREELY ||
            (piece->wrap == WRAP_IF_FORCED &&
             (style_keyword(style, PROP_OVERFLOW_WRAP) == KW_ANYWHERE ||
              style_keyword(style, PROP_WORD_BREAK) == KW_BREAK_WORD)))
            current.min = spaces.min = 0;
        if (piece->kind == PIECE_BREAK) {
            current = spaces = (Widths){0};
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

static void size_atom(Piece *piece, Extent content) {
    Box *atom = piece->box;
    box_resolve_edges(atom, content.width);
    float width =
        box_choose_width(atom, content.width, content.width - box_margins(atom, AXIS_X), false);
    box_layout(atom, box_constraint(atom, width, content.height));
    piece->width = width + box_margins(atom, AXIS_X);
}

static uint32_t find_line_end(const Setter *setter) {
    const Piece *pieces = setter->paragraph->pieces;
    uint32_t count = setter->paragraph->piece_count, wraps[WRAP_FREELY + 1] = {0};
    float x = 0;
    bool has_content = false;
    for (uint32_t i = setter->start; i < count; i++) {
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
        if (wrap && x > setter->content.width + FIT_TOLERANCE && pieces[i].kind != PIECE_SPACE &&
            pieces[i].width > 0)
            return wrap;
    }
    return count;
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
    return align == KW_RIGHT || align == (rtl ? KW_START : KW_END) ? spare : 0;
}

static void find_slots(Setter *setter) {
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
    float x = line_indent(setter->block->style, setter->content.width - width);
    for (uint32_t i = setter->start; i < setter->end; i++) {
        Slot *slot = &setter->slots[setter->order[i]];
        slot->x = x;
        x += slot->width;
    }
}

static Heights atom_heights(const Box *atom) {
    float height = atom->border_box.height + box_margins(atom, AXIS_Y);
    float baseline = atom->last_baseline;
    if (atom->control == CONTROL_CHECKBOX || atom->control == CONTROL_RADIO)
        baseline = atom->border_box.height;
    else if (atom->control == CONTROL_BUTTON && isnan(baseline))
        baseline = atom->border_box.height - box_edge(atom, SIDE_BOTTOM);
    else if (atom->kind == BOX_BLOCK && box_clips(atom) &&
             (!atom->control || atom->control > CONTROL_FIELD))
        baseline = NAN;
    float above = isnan(baseline) ? height : atom->margin[SIDE_TOP] + baseline;
    return (Heights){above, height - above};
}

static Heights heights_of(const Box *box) {
    return box->kind == BOX_INLINE ? line_heights(box->style) : atom_heights(box);
}

/* The inline box around an element, or NULL. */
static const Box *inline_around(const Box *box) {
    const Box *around = box->node->parent->render;
    return around->kind == BOX_INLINE ? around : NULL;
}

static float find_raise(const Box *box) {
    const Box *around = box->node->parent->render;
    float raise = inline_around(box) ? around->raise : 0, size = around->style->font.size;
    Heights own = heights_of(box);
    switch (style_keyword(box->style, PROP_VERTICAL_ALIGN)) {
    case KW_MIDDLE:
        return raise + text_metrics(around->style->font).x_height / 2 - (own.above - own.below) / 2;
    case KW_SUB:
        return raise - (size / 5 + 1);
    case KW_SUPER:
        return raise + size / 3 + 1;
    default:
        return raise + style_amount(box->style, PROP_VERTICAL_ALIGN);
    }
}

static void make_room(Setter *setter, const Box *box) {
    Heights own = heights_of(box), *line = &setter->heights;
    *line = (Heights){fmaxf(line->above, own.above + box->raise),
                      fmaxf(line->below, own.below - box->raise)};
}

/* DEVIATION: `top` and `bottom` move only atoms. */
static Keyword line_edge_of(const Piece *piece) {
    Keyword align = style_keyword(piece->box->style, PROP_VERTICAL_ALIGN);
    return piece->kind == PIECE_ATOM && (align == KW_TOP || align == KW_BOTTOM) ? align : KW_NONE;
}

static Fragment *fragment_at(const Setter *setter, uint32_t index) {
    return &g_array_index(setter->paragraph->fragments, Fragment, index);
}

static Fragment *open_fragment(const Setter *setter, unsigned depth) {
    return fragment_at(setter, g_array_index(setter->open, uint32_t, depth));
}

static void find_heights(Setter *setter) {
    const Piece *first = setter->paragraph->pieces + setter->start,
                *end = setter->paragraph->pieces + setter->end;
    setter->heights = line_heights(setter->block->style);
    for (unsigned i = 0; i < setter->open->len; i++)
        make_room(setter, open_fragment(setter, i)->box);
    bool is_empty = true;
    for (const Piece *piece = first; piece < end; piece++) {
        is_empty &= !is_content(piece) && piece->kind != PIECE_BREAK &&
                    setter->slots[piece - setter->paragraph->pieces].width == 0;
        if ((piece->kind == PIECE_OPEN || piece->kind == PIECE_ATOM) &&
            line_edge_of(piece) == KW_NONE) {
            piece->box->raise = find_raise(piece->box);
            make_room(setter, piece->box);
        }
    }
    for (const Piece *piece = first; piece < end; piece++) {
        if (line_edge_of(piece) == KW_NONE)
            continue;
        Heights own = atom_heights(piece->box), *line = &setter->heights;
        float lacking = fmaxf(own.above + own.below - line->above - line->below, 0);
        *(line_edge_of(piece) == KW_TOP ? &line->below : &line->above) += lacking;
    }
    if (is_empty)
        setter->heights = (Heights){0};
}

/* Where text in this box lies, for a slot. */
static Rect text_rect(const Setter *setter, const Box *box, Slot slot) {
    Heights font = font_heights(box->style);
    Rect rect = {slot.x, setter->top + setter->heights.above - font.above, slot.width,
                 font.above + font.below};
    if (box->kind == BOX_INLINE) {
        rect.x += box->place.x;
        rect.y += box->place.y - box->raise;
    }
    if (setter->heights.above == 0 && setter->heights.below == 0)
        rect = (Rect){rect.x, setter->top, rect.width, 0};
    return rect;
}

static void add_fragment(Setter *setter, Fragment fragment) {
    g_array_append_val(setter->paragraph->fragments, fragment);
}

static void add_text(Setter *setter, const Piece *piece, Slot slot) {
    uint32_t size = piece->kind == PIECE_BREAK ? 0 : piece->size;
    bool joins = piece > setter->paragraph->pieces + setter->start &&
                 piece[-1].kind <= PIECE_SPACE && piece[-1].box == piece->box &&
                 piece[-1].level == piece->level;
    Fragment *last = joins ? fragment_at(setter, setter->paragraph->fragments->len - 1) : NULL;
    if (piece->kind == PIECE_SPACE && slot.width == 0)
        size = 0;
    if (last && last->size + size <= LONGEST_FRAGMENT && last->start + last->size == piece->start) {
        last->size += size;
        last->rect.width += slot.width;
        last->rect.x -= last->right_to_left ? slot.width : 0;
        return;
    }
    add_fragment(setter, (Fragment){.box = piece->box,
                                    .rect = text_rect(setter, piece->box, slot),
                                    .start = piece->start,
                                    .size = size,
                                    .kind = FRAGMENT_TEXT,
                                    .right_to_left = piece->level & 1});
}

static Point offset_around(const Box *box) {
    return inline_around(box) ? inline_around(box)->place : (Point){0};
}

static void add_atom(Setter *setter, const Piece *piece, Slot slot) {
    Box *atom = piece->box;
    Heights own = atom_heights(atom), line = setter->heights;
    float y = line.above - own.above - atom->raise;
    if (line_edge_of(piece) != KW_NONE)
        y = line_edge_of(piece) == KW_TOP ? 0 : line.above + line.below - own.above - own.below;
    Point offset = offset_around(atom);
    box_place(atom,
              (Point){slot.x + atom->margin[SIDE_LEFT] + offset.x,
                      setter->top + y + atom->margin[SIDE_TOP] + offset.y},
              setter->content);
    add_fragment(setter, (Fragment){.box = atom, .rect = atom->border_box, .kind = FRAGMENT_ATOM});
}

/* An inline box's fragment has no width until it is finished; till then it gathers its extent. */
static uint32_t start_inline(Setter *setter, Box *box, bool opens) {
    add_fragment(
        setter,
        (Fragment){.box = box, .rect = {.x = NAN}, .kind = FRAGMENT_INLINE, .opens = opens});
    return setter->paragraph->fragments->len - 1;
}

static void widen_open(Setter *setter, unsigned depth, Slot slot) {
    Rect *rect = &open_fragment(setter, depth)->rect;
    float right = fmaxf(rect->x + rect->width, slot.x + slot.width);
    rect->x = fminf(rect->x, slot.x);
    rect->width = right - rect->x;
}

static void finish_inline(Setter *setter, unsigned depth, bool closes) {
    Fragment *fragment = open_fragment(setter, depth);
    Box *box = fragment->box;
    Slot slot = {fragment->rect.x, fragment->rect.width};
    if (depth > 0)
        widen_open(setter, depth - 1, slot);
    fragment->closes = closes;
    bool rtl = style_is_rtl(box->style);
    float left = (rtl ? closes : fragment->opens) ? box->margin[SIDE_LEFT] : 0;
    float right = (rtl ? fragment->opens : closes) ? box->margin[SIDE_RIGHT] : 0;
    fragment->rect = text_rect(setter, box, (Slot){slot.x + left, slot.width - left - right});
    fragment->rect.y -= box_edge(box, SIDE_TOP);
    fragment->rect.height += box_edges(box, AXIS_Y);
    box->border_box =
        fragment->opens ? fragment->rect : rect_union(box->border_box, fragment->rect);
}

static void open_inline(Setter *setter, Box *box) {
    Point own = box_relative_offset(box, setter->content), around = offset_around(box);
    box->place = (Point){own.x + around.x, own.y + around.y};
    uint32_t index = start_inline(setter, box, true);
    g_array_append_val(setter->open, index);
}

static void place_out_of_flow(Setter *setter, Box *box, Slot slot, bool after_content) {
    float below = after_content ? setter->heights.above + setter->heights.below : 0;
    if (box->style->was_inline)
        box->place = (Point){slot.x + offset_around(box).x, setter->top + offset_around(box).y};
    else
        box->place = (Point){style_is_rtl(setter->block->style) ? setter->content.width : 0,
                             setter->top + below};
}

static void add_fragments(Setter *setter) {
    GArray *open = setter->open;
    for (unsigned i = 0; i < open->len; i++)
        g_array_index(open, uint32_t, i) =
            start_inline(setter, open_fragment(setter, i)->box, false);
    bool after_content = false;
    for (uint32_t i = setter->start; i < setter->end; i++) {
        const Piece *piece = &setter->paragraph->pieces[i];
        Slot slot = setter->slots[i];
        if (piece->kind == PIECE_OPEN)
            open_inline(setter, piece->box);
        if (open->len)
            widen_open(setter, open->len - 1, slot);
        if (piece->kind == PIECE_CLOSE) {
            finish_inline(setter, open->len - 1, true);
            g_array_set_size(open, open->len - 1);
        } else if (piece->kind == PIECE_ATOM) {
            add_atom(setter, piece, slot);
        } else if (piece->kind == PIECE_OUT_OF_FLOW) {
            place_out_of_flow(setter, piece->box, slot, after_content);
        } else if (piece->kind == PIECE_BREAK && piece->box->node->tag == GUMBO_TAG_BR) {
            piece->box->border_box = text_rect(setter, piece->box, slot);
        } else if (piece->kind != PIECE_OPEN) {
            add_text(setter, piece, slot);
        }
        after_content |= is_content(piece);
    }
    for (unsigned depth = open->len; depth-- > 0;)
        finish_inline(setter, depth, false);
}

float lines_layout(Box *box, Extent content) {
    Paragraph *paragraph = box->paragraph;
    for (uint32_t i = 0; i < paragraph->piece_count; i++)
        if (paragraph->pieces[i].kind == PIECE_ATOM)
            size_atom(&paragraph->pieces[i], content);
    g_array_set_size(paragraph->fragments, 0);
    g_autoptr(GArray) open = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    Slot *slots = g_new0(Slot, paragraph->piece_count);
    uint32_t *order = g_new0(uint32_t, paragraph->piece_count);
    Setter setter = {.box = box,
                     .block = box->parent,
                     .paragraph = paragraph,
                     .content = content,
                     .open = open,
                     .slots = slots,
                     .order = order};
    for (; setter.start < paragraph->piece_count; setter.start = setter.end) {
        setter.end = find_line_end(&setter);
        find_slots(&setter);
        find_heights(&setter);
        add_fragments(&setter);
        if (setter.heights.above == 0 && setter.heights.below == 0)
            continue;
        box->last_baseline = setter.top + setter.heights.above;
        if (isnan(box->first_baseline))
            box->first_baseline = box->last_baseline;
        setter.top += setter.heights.above + setter.heights.below;
    }
    g_free(slots);
    g_free(order);
    box->is_hollow = isnan(box->first_baseline);
    paragraph->extent = (Rect){0};
    for (unsigned i = 0; i < paragraph->fragments->len; i++)
        paragraph->extent = rect_union(paragraph->extent, fragment_at(&setter, i)->rect);
    return setter.top;
}
