/* Sets a paragraph's pieces on lines. https://www.w3.org/TR/CSS22/visudet.html#line-height */
#include "engine/render/layout/control.h"
#include "engine/render/layout/layout.h"
#include "engine/render/layout/setter.h"
#include "engine/render/text.h"

enum { LONGEST_FRAGMENT = 1024 };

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

static void size_atom(Piece *piece, Extent content) {
    Box *atom = piece->box;
    box_resolve_edges(atom, content.width);
    float width = box_choose_width(atom, content, content.width - box_margins(atom, AXIS_X), false);
    box_layout(atom, box_constraint(atom, width, content.height));
    piece->width = width + box_margins(atom, AXIS_X);
}

static Heights atom_heights(const Box *atom) {
    float height = atom->border_box.height + box_margins(atom, AXIS_Y);
    float baseline = atom->last_baseline;
    if (atom->control >= CONTROL_CHECKBOX && atom->control <= CONTROL_RANGE &&
        control_is_native(atom))
        baseline = atom->border_box.height;
    else if (atom->control == CONTROL_BUTTON && isnan(baseline))
        baseline = atom->border_box.height - box_edge(atom, SIDE_BOTTOM);
    else if (atom->kind == BOX_BLOCK && box_clips(atom) && !control_has_one_line(atom))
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
    case KW_TEXT_TOP:
        return raise + font_heights(around->style).above - own.above;
    case KW_TEXT_BOTTOM:
        return raise - font_heights(around->style).below + own.below;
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
                 piece[-1].kind <= PIECE_SPACE &&
                 (!setter->is_justified || piece[-1].kind == piece->kind) &&
                 piece[-1].box == piece->box && piece[-1].level == piece->level;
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
        } else if (piece->kind == PIECE_FLOAT) {
            add_fragment(setter, (Fragment){.box = piece->box, .kind = FRAGMENT_ATOM});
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

static void set_line(Setter *setter) {
    Paragraph *paragraph = setter->paragraph;
    unsigned first = paragraph->fragments->len;
    line_fit(setter);
    line_find_slots(setter);
    find_heights(setter);
    add_fragments(setter);
    for (unsigned i = first; i < paragraph->fragments->len; i++)
        paragraph->extent = rect_union(paragraph->extent, fragment_at(setter, i)->rect);
    const Box *block = setter->block;
    if (style_keyword(block->style, PROP_TEXT_OVERFLOW) == KW_ELLIPSIS && box_clips(block) &&
        block->kind == BOX_BLOCK && block->control <= CONTROL_SELECT)
        paragraph_cut_short(setter->box, first, (Rect){setter->band.left, 0, line_room(setter), 0},
                            setter->top + setter->heights.above);
}

/* A <br> can have `clear`. */
static void clear_after_break(Setter *setter) {
    const Piece *last = &setter->paragraph->pieces[setter->end - 1];
    if (last->kind != PIECE_BREAK || last->box->kind != BOX_INLINE)
        return;
    line_place_floats(setter, setter->end);
    setter->top = fmaxf(setter->top, floats_cleared(setter->box, last->box));
}

float lines_layout(Box *box, Extent content) {
    Paragraph *paragraph = box->paragraph;
    for (uint32_t i = 0; i < paragraph->piece_count; i++) {
        if (paragraph->pieces[i].kind == PIECE_ATOM)
            size_atom(&paragraph->pieces[i], content);
        else if (paragraph->pieces[i].kind == PIECE_FLOAT)
            floats_size(paragraph->pieces[i].box, content);
    }
    paragraph->extent = (Rect){0};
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
        set_line(&setter);
        if (setter.heights.above == 0 && setter.heights.below == 0)
            continue;
        box->last_baseline = setter.top + setter.heights.above;
        if (isnan(box->first_baseline))
            box->first_baseline = box->last_baseline;
        setter.top += setter.heights.above + setter.heights.below;
        clear_after_break(&setter);
    }
    line_place_floats(&setter, paragraph->piece_count);
    g_free(slots);
    g_free(order);
    box->is_hollow = isnan(box->first_baseline);
    return setter.top;
}
