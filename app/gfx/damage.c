#include "app/gfx/damage.h"

#include <string.h>

enum { CELL_WIDTH = 32, CELL_HEIGHT = 16 };

typedef struct {
    uint64_t hash, shown;
    uint32_t base;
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

static uint64_t mix(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * 0x9E3779B97F4A7C15U;
    return hash ^ (hash >> 29);
}

static uint64_t quad_hash(const Quad *quad) {
    uint64_t words[sizeof *quad / sizeof(uint64_t)];
    _Static_assert(sizeof words == sizeof *quad, "a Quad is hashed word by word");
    memcpy(words, quad, sizeof words);
    uint64_t hash = 1;
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
        hash = mix(hash, words[i]);
    return hash;
}

static Pixels cell_pixels(const Damage *damage, int column, int row) {
    return (Pixels){(int16_t)(column * CELL_WIDTH), (int16_t)(row * CELL_HEIGHT),
                    (int16_t)MIN((column + 1) * CELL_WIDTH, damage->width),
                    (int16_t)MIN((row + 1) * CELL_HEIGHT, damage->height)};
}

static bool is_solid(const Quad *quad) {
    return (quad->color & 0xFF) == 0xFF && quad->stroke == 0 && quad->texels == 0 &&
           !quad->hidden_eighths && transform_only_places(quad->to_box);
}

static bool covers(const Quad *quad, Pixels cell) {
    if (cell.left < quad->pixels.left || cell.right > quad->pixels.right ||
        cell.top < quad->pixels.top || cell.bottom > quad->pixels.bottom)
        return false;
    Point from = transform_point(quad->to_box, (Point){cell.left, cell.top});
    Point to = transform_point(quad->to_box, (Point){cell.right, cell.bottom});
    return quad->radius == 0 || MAX(-from.x, to.x) <= quad->half_width - quad->radius ||
           MAX(-from.y, to.y) <= quad->half_height - quad->radius;
}

static void add_to_cells(Damage *damage, const Quad *quad, uint32_t index) {
    uint64_t hash = quad_hash(quad);
    bool solid = is_solid(quad);
    Pixels pixels = quad->pixels;
    for (int row = pixels.top / CELL_HEIGHT; row * CELL_HEIGHT < pixels.bottom; row++) {
        for (int column = pixels.left / CELL_WIDTH; column * CELL_WIDTH < pixels.right; column++) {
            Cell *cell = &damage->cells[row * damage->columns + column];
            if (solid && covers(quad, cell_pixels(damage, column, row))) {
                cell->hash = mix(1, quad->color); /* a long bar grows without changing its middle */
                cell->base = index;
            } else {
                cell->hash = mix(cell->hash, hash);
            }
        }
    }
}

/* Joins the patch to one of the same span just above it, if there is one. */
static void add_patch(GArray *patches, Patch patch) {
    for (guint i = patches->len; i-- > 0;) {
        Patch *above = &g_array_index(patches, Patch, i);
        if (above->pixels.bottom == patch.pixels.top && above->base == patch.base &&
            above->pixels.left == patch.pixels.left && above->pixels.right == patch.pixels.right) {
            above->pixels.bottom = patch.pixels.bottom;
            return;
        }
    }
    g_array_append_val(patches, patch);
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
        if (column > first)
            add_patch(damage->patches, patch);
        else
            column++;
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
        add_to_cells(damage, &g_array_index(list->quads, Quad, i), i);
    g_array_set_size(damage->patches, 0);
    for (int row = 0; row < damage->rows; row++)
        collect_row(damage, row);
    return damage->patches;
}
