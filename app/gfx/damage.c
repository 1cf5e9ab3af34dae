#include "app/gfx/damage.h"

_Static_assert((offsetof(Quad, color) + sizeof(Color)) % 8 == 0, "a Quad is hashed word by word");

enum { CELL_WIDTH = 32, CELL_HEIGHT = 16 };

typedef struct {
    uint64_t hash, shown;
    uint32_t base;
    uint32_t patch; /* from 1, or 0 if it has not changed */
} Cell;

struct Damage {
    int width, height, columns, rows;
    unsigned atlas_generation;
    Cell *cells;
    GArray *patches;
};

Damage *damage_new(void) {
    Damage *damage = g_new0(Damage, 1);
    damage->patches = g_array_new(FALSE, FALSE, sizeof(Patch));
    return damage;
}

void damage_free(Damage *damage) {
    g_free(damage->cells);
    g_array_unref(damage->patches);
    g_free(damage);
}

/* It leaves out the numbers of paints and the places on sheets, which shift as others come and go.
 */
static uint64_t quad_hash(const DrawList *list, const Quad *quad) {
    uint64_t hash = hash_words(1, quad, offsetof(Quad, color) + sizeof quad->color);
    hash = hash_mix(hash, quad->hidden_eighths | paint_at(list, quad->group)->look.depth << 8U);
    if (quad->paint == PLAIN)
        return hash;
    const Paint *paint = paint_at(list, quad->paint);
    hash = hash_mix(hash, paint->look_hash);
    return paint->look.kind == PAINT_GROUP
               ? hash
               : hash_words(hash, &paint->to_source, sizeof paint->to_source);
}

static Pixels cell_pixels(const Damage *damage, int column, int row) {
    return (Pixels){(int16_t)(column * CELL_WIDTH), (int16_t)(row * CELL_HEIGHT),
                    (int16_t)MIN((column + 1) * CELL_WIDTH, damage->width),
                    (int16_t)MIN((row + 1) * CELL_HEIGHT, damage->height)};
}

static bool is_solid(const Quad *quad) {
    return (quad->color & 0xFF) == 0xFF && quad->stroke == 0 && quad->texels == 0 &&
           !quad->hidden_eighths && quad->paint < FIRST_OWN_PAINT && !quad->group &&
           transform_only_places(quad->to_box);
}

static bool covers(const Quad *quad, Pixels cell) {
    if (cell.left < quad->pixels.left || cell.right > quad->pixels.right ||
        cell.top < quad->pixels.top || cell.bottom > quad->pixels.bottom)
        return false;
    Point from = transform_point(quad->to_box, (Point){cell.left, cell.top});
    Point to = transform_point(quad->to_box, (Point){cell.right, cell.bottom});
    /* How far inside its edges the cell is, give or take what rounding does. */
    float across = quad->half_width - MAX(-from.x, to.x) + 0.05F;
    float down = quad->half_height - MAX(-from.y, to.y) + 0.05F;
    return MIN(across, down) >= 0 && MAX(across, down) >= quad->radius;
}

static void add_to_cells(Damage *damage, const DrawList *list, uint32_t index) {
    const Quad *quad = quad_at(list, index);
    uint64_t hash = quad_hash(list, quad);
    bool solid = is_solid(quad);
    Pixels pixels = quad->pixels;
    for (int row = pixels.top / CELL_HEIGHT; row * CELL_HEIGHT < pixels.bottom; row++) {
        for (int column = pixels.left / CELL_WIDTH; column * CELL_WIDTH < pixels.right; column++) {
            Cell *cell = &damage->cells[row * damage->columns + column];
            if (solid && covers(quad, cell_pixels(damage, column, row))) {
                cell->hash = hash_mix(1, quad->color); /* so a bar grows with no change here */
                cell->base = index;
            } else {
                cell->hash = hash_mix(cell->hash, hash);
            }
        }
    }
}

/* Joins the patch to number `above`, if that has the same span. Returns its number. */
static uint32_t add_patch(GArray *patches, Patch patch, uint32_t above) {
    Patch *other = above ? &g_array_index(patches, Patch, above - 1) : NULL;
    if (other && other->base == patch.base && other->pixels.left == patch.pixels.left &&
        other->pixels.right == patch.pixels.right) {
        other->pixels.bottom = patch.pixels.bottom;
        return above;
    }
    g_array_append_val(patches, patch);
    return patches->len;
}

static void collect_row(Damage *damage, int row) {
    Cell *cells = &damage->cells[(ptrdiff_t)row * damage->columns];
    for (int column = 0; column < damage->columns;) {
        Patch patch = {cell_pixels(damage, column, row), cells[column].base};
        int first = column;
        for (; column < damage->columns && cells[column].hash != cells[column].shown &&
               cells[column].base == patch.base;
             column++) {
            cells[column].shown = cells[column].hash;
            patch.pixels.right = cell_pixels(damage, column, row).right;
        }
        if (column == first) {
            cells[column++].patch = 0;
            continue;
        }
        uint32_t number =
            add_patch(damage->patches, patch, row ? cells[first - damage->columns].patch : 0);
        for (; first < column; first++)
            cells[first].patch = number;
    }
}

static void start_over(Damage *damage, const DrawList *list) {
    damage->width = list->width;
    damage->height = list->height;
    damage->atlas_generation = list->atlas->generation;
    damage->columns = (list->width + CELL_WIDTH - 1) / CELL_WIDTH;
    damage->rows = (list->height + CELL_HEIGHT - 1) / CELL_HEIGHT;
    g_free(damage->cells);
    damage->cells = g_new0(Cell, (size_t)damage->columns * (size_t)damage->rows);
}

const GArray *damage_update(Damage *damage, const DrawList *list) {
    if (damage->width != list->width || damage->height != list->height ||
        damage->atlas_generation != list->atlas->generation)
        start_over(damage, list);
    for (guint i = 0; i < list->quads->len; i++)
        add_to_cells(damage, list, i);
    g_array_set_size(damage->patches, 0);
    for (int row = 0; row < damage->rows; row++)
        collect_row(damage, row);
    return damage->patches;
}

static void add_pieces(const Damage *damage, Pixels pixels, uint32_t index, GArray *pieces) {
    for (int row = pixels.top / CELL_HEIGHT; row * CELL_HEIGHT < pixels.bottom; row++) {
        for (int column = pixels.left / CELL_WIDTH; column * CELL_WIDTH < pixels.right; column++) {
            uint32_t number = damage->cells[row * damage->columns + column].patch;
            if (!number)
                continue;
            const Patch *patch = &g_array_index(damage->patches, Patch, number - 1);
            Piece piece = {.pixels = pixels_intersect(pixels, patch->pixels), .quad = index};
            if (index > patch->base && piece.pixels.top / CELL_HEIGHT == row)
                g_array_append_val(pieces, piece);
            column = (patch->pixels.right - 1) / CELL_WIDTH;
        }
    }
}

void damage_cut(const Damage *damage, const DrawList *list, GArray *pieces) {
    g_array_set_size(pieces, 0);
    for (guint i = 1; i < list->quads->len; i++)
        add_pieces(damage, quad_at(list, i)->pixels, i, pieces);
}
