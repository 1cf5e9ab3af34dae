#include "app/views/panels/code_grid.h"

/* More characters than this never fit across a panel. */
enum { WIDEST_LINE = 300 };

static const char *skip_characters(const char *text, const char *end, uint32_t count) {
    for (; count > 0 && text < end; count--)
        text = g_utf8_next_char(text);
    return MIN(text, end);
}

static size_t color_spans(const Theme *theme, const Listing *listing, const Text *text,
                          TextSpan spans[CODE_SPANS]) {
    const Color colors[] = {theme->keyword, theme->string, theme->number,
                            theme->comment, theme->tag,    theme->text};
    uint32_t start = (uint32_t)(text->text - listing->text);
    uint32_t end = start + (uint32_t)text->size;
    size_t count = 0;
    for (size_t i = listing_token_after(listing, start);
         i < listing->tokens->len && count < CODE_SPANS; i++) {
        Token token = g_array_index(listing->tokens, Token, i);
        if (token.start >= end)
            break;
        spans[count++] = (TextSpan){MAX(token.start, start) - start, MIN(token.end, end) - start,
                                    colors[token.kind], .is_token = true};
    }
    return count;
}

Text code_grid_text(const CodeGrid *grid, const Listing *listing, const CodeRow *row,
                    const Theme *theme, TextSpan spans[CODE_SPANS]) {
    const char *start = listing->text + row->start, *end = listing->text + row->end;
    if (!grid->columns) {
        start = skip_characters(start, end, grid->left);
        end = skip_characters(start, end, WIDEST_LINE);
    }
    Text text = {start, (size_t)(end - start), grid->font, theme->text, .spans = spans};
    text.span_count = color_spans(theme, listing, &text, spans);
    return text;
}

Rect code_grid_place(const CodeGrid *grid, const Wrapping *wrapping, uint32_t number) {
    Rect place = grid->area;
    place.y += ((float)number - (float)grid->top) * grid->row_height;
    place.height = grid->row_height;
    cut_left(&place, (float)wrapping_row(wrapping, number)->indent * grid->font.size * CODE_COLUMN);
    return place;
}

uint32_t code_grid_row_at(const CodeGrid *grid, float y) {
    return (uint32_t)MAX((float)grid->top + floorf((y - grid->area.y) / grid->row_height), 0);
}
