#include "app/gfx/batches.h"

enum { CELL = 16, MOST_BATCHES_TRIED = 16 };

typedef struct {
    uint32_t *cells; /* for each, the last batch that draws there */
    int columns;
    GArray *looks; /* the hash of each batch's */
} Batches;

static uint32_t batch_from(Batches *batches, uint32_t first, uint64_t look) {
    GArray *looks = batches->looks;
    for (uint32_t i = first; i < MIN(looks->len, first + MOST_BATCHES_TRIED); i++)
        if (g_array_index(looks, uint64_t, i) == look)
            return i;
    if (!looks->len || g_array_index(looks, uint64_t, looks->len - 1) != look)
        g_array_append_val(looks, look);
    return looks->len - 1;
}

static uint32_t choose_batch(Batches *batches, Pixels pixels, uint64_t look) {
    uint32_t batch = 0;
    for (int row = pixels.top / CELL; row * CELL < pixels.bottom; row++)
        for (int column = pixels.left / CELL; column * CELL < pixels.right; column++)
            batch = MAX(batch, batches->cells[row * batches->columns + column]);
    batch = batch_from(batches, batch, look);
    for (int row = pixels.top / CELL; row * CELL < pixels.bottom; row++)
        for (int column = pixels.left / CELL; column * CELL < pixels.right; column++)
            batches->cells[row * batches->columns + column] = batch;
    return batch;
}

static int by_batch(const void *first, const void *second) {
    const Piece *a = first, *b = second;
    return (a->batch > b->batch) - (a->batch < b->batch);
}

void sort_into_batches(const DrawList *list, GArray *pieces) {
    bool has_two_looks = false;
    for (guint i = 0; i < pieces->len && !has_two_looks; i++)
        has_two_looks = quad_at(list, g_array_index(pieces, Piece, i).quad)->paint != PLAIN;
    if (!has_two_looks)
        return;
    int columns = list->width / CELL + 1, rows = list->height / CELL + 1;
    uint32_t *cells = g_new0(uint32_t, (size_t)columns * (size_t)rows);
    g_autoptr(GArray) looks = g_array_new(FALSE, FALSE, sizeof(uint64_t));
    for (guint i = 0; i < pieces->len; i++) {
        Piece *piece = &g_array_index(pieces, Piece, i);
        piece->batch = choose_batch(&(Batches){cells, columns, looks}, piece->pixels,
                                    paint_at(list, quad_at(list, piece->quad)->paint)->look_hash);
    }
    g_free(cells);
    g_array_sort(pieces, by_batch); /* which is stable */
}
