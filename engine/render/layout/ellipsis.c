/* https://www.w3.org/TR/css-overflow-3/#text-overflow
   It changes only what is painted: the paragraph keeps the extent of its whole text. */
#include "engine/render/layout/paragraph.h"
#include "engine/render/text.h"

#include <string.h>

#define ELLIPSIS "…"
#define OVERFLOW_TOLERANCE 0.01F

/* From the side at which lines start. */
static float start_of(Rect rect, Rect room, bool rtl) {
    return rtl ? rect_right(room) - rect_right(rect) : rect.x - room.x;
}

/* Keeps the characters that fit, but at least one if `keeps_one`. */
static void shorten(const Paragraph *paragraph, Fragment *fragment, float room, bool keeps_one,
                    bool rtl) {
    const char *text = paragraph->text->str + fragment->start;
    Font font = fragment->box->style->font;
    glong low = keeps_one && fragment->size, high = g_utf8_strlen(text, fragment->size);
    while (low < high) {
        glong middle = (low + high + 1) / 2;
        if (text_width(text, (int)(g_utf8_offset_to_pointer(text, middle) - text), font) <= room)
            low = middle;
        else
            high = middle - 1;
    }
    fragment->size = (uint32_t)(g_utf8_offset_to_pointer(text, low) - text);
    float width = text_width(text, (int)fragment->size, font);
    fragment->rect.x += rtl ? fragment->rect.width - width : 0;
    fragment->rect.width = width;
}

static bool is_in_line(const Fragment *fragment) {
    return fragment->kind != FRAGMENT_INLINE &&
           !(fragment->kind == FRAGMENT_ATOM && fragment->box->is_float);
}

void paragraph_cut_short(Box *box, unsigned first, Rect room, float baseline) {
    Paragraph *paragraph = box->paragraph;
    GArray *fragments = paragraph->fragments;
    const Style *style = box->parent->style;
    bool rtl = style_is_rtl(style), overflows = false;
    for (unsigned i = first; i < fragments->len; i++) {
        const Fragment *each = &g_array_index(fragments, Fragment, i);
        overflows |= is_in_line(each) && start_of(each->rect, room, rtl) + each->rect.width >
                                             room.width + OVERFLOW_TOLERANCE;
    }
    if (!overflows)
        return;
    float width = text_width(ELLIPSIS, -1, style->font), limit = room.width - width, end = 0;
    unsigned kept = first;
    for (unsigned i = first; i < fragments->len; i++) {
        Fragment each = g_array_index(fragments, Fragment, i);
        float start = start_of(each.rect, room, rtl);
        if (is_in_line(&each) && start + each.rect.width > limit) {
            if (end > 0 && (start >= limit || each.kind == FRAGMENT_ATOM))
                continue;
            if (each.kind == FRAGMENT_TEXT)
                shorten(paragraph, &each, limit - start, end == 0, rtl);
        }
        if (is_in_line(&each))
            end = fmaxf(end, start + each.rect.width);
        g_array_index(fragments, Fragment, kept++) = each;
    }
    g_array_set_size(fragments, kept);
    if (!paragraph->ellipsis_end)
        paragraph->ellipsis_end = (uint32_t)g_string_append(paragraph->text, ELLIPSIS)->len;
    Heights font = font_heights(style);
    Fragment mark = {.box = box->parent,
                     .rect = {rtl ? rect_right(room) - end - width : room.x + end,
                              baseline - font.above, width, font.above + font.below},
                     .start = paragraph->ellipsis_end - (uint32_t)strlen(ELLIPSIS),
                     .size = strlen(ELLIPSIS),
                     .kind = FRAGMENT_TEXT,
                     .right_to_left = rtl};
    g_array_append_val(fragments, mark);
}
