#include "app/views/panels/code_grid.h"

/* More characters than this never fit across a panel. */
enum { WIDEST_LINE = 300 };

static const char *skip_characters(const char *text, const char *end, uint32_t count) {
    for (; count > 0 && text < end; count--)
        text = g_utf8_next_char(text);
    return MIN(text, end);
}

Text code_grid_line(const CodeGrid *grid, const Listing *listing, uint32_t line) {
    const char *start = listing->text + listing_line_start(listing, line);
    const char *end = start + listing_line_size(listing, line);
    start = skip_characters(start, end, grid->left);
    end = skip_characters(start, end, WIDEST_LINE);
    return (Text){start, (size_t)(end - start), .font = grid->font};
}
