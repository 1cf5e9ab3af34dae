#include "app/export/handout/mosaic.h"

#include "app/gfx/picture.h"
#include "engine/trace/compositor.h"

#include <cairo.h>
#include <math.h>
#include <string.h>

enum { TILE = 32, SHEET_COLUMNS = 32, SHEET_ROWS = 16, SHEET_TILES = SHEET_COLUMNS * SHEET_ROWS };
/* A phone has to decode the sheets, at 2 MB each. */
enum { MOST_SHEETS = 24, BYTES_OF_A_CHANGE = 10 };
/* Sharpness is worth fewer bytes than having every picture is. */
enum { MOST_SHARP_BYTES = 1500 << 10, MOST_BYTES = 4 << 20 };
enum { LONGEST_SIDE = 2048, LONGEST_WORDS = 300 };
static const Color WHITE = 0xFFFFFFFF;

typedef uint32_t Tile[TILE][TILE];

struct Mosaic {
    Size size;
    float scale;
    int columns, rows;
    Renderer *renderer;
    DrawList *list;
    uint32_t *pixels, *pixels_before;

    GHashTable *numbers;  /* from a tile's bytes to its number, here counted from 1 */
    GPtrArray *unsheeted; /* of Tile, which `numbers` owns */
    json_t *sheets, *pictures;
    size_t bytes, most_bytes;
    bool is_full;
};

static void free_bytes(void *bytes) {
    g_bytes_unref(bytes);
}

static size_t pixel_count(const Mosaic *mosaic) {
    return (size_t)mosaic->columns * (size_t)mosaic->rows * TILE * TILE;
}

Mosaic *mosaic_new(const Studio *studio, Size size, GError **error) {
    if (!SDL_GL_GetCurrentContext() && !(*studio->surface = surface_open_offscreen(error)))
        return NULL;
    Renderer *renderer = renderer_new(error);
    if (!renderer)
        return NULL;
    float scale = MIN(studio->scale, LONGEST_SIDE / MAX(size.width, size.height));
    Mosaic *mosaic = g_new(Mosaic, 1);
    *mosaic =
        (Mosaic){size,
                 scale,
                 (int)ceilf(size.width * scale / TILE),
                 (int)ceilf(size.height * scale / TILE),
                 renderer,
                 draw_list_new(),
                 .numbers = g_hash_table_new_full(g_bytes_hash, g_bytes_equal, free_bytes, NULL),
                 .unsheeted = g_ptr_array_new(),
                 .most_bytes = studio->scale > 1 ? MOST_SHARP_BYTES : MOST_BYTES,
                 .sheets = json_array(),
                 .pictures = json_array()};
    mosaic->pixels = g_new0(uint32_t, pixel_count(mosaic));
    mosaic->pixels_before = g_new0(uint32_t, pixel_count(mosaic));
    return mosaic;
}

void mosaic_free(Mosaic *mosaic) {
    if (!mosaic)
        return;
    renderer_free(mosaic->renderer);
    draw_list_free(mosaic->list);
    g_free(mosaic->pixels);
    g_free(mosaic->pixels_before);
    g_hash_table_unref(mosaic->numbers);
    g_ptr_array_unref(mosaic->unsheeted);
    json_decref(mosaic->sheets);
    json_decref(mosaic->pictures);
    g_free(mosaic);
}

static cairo_status_t append_bytes(void *png, const unsigned char *bytes, unsigned size) {
    g_byte_array_append(png, bytes, size);
    return CAIRO_STATUS_SUCCESS;
}

static void close_sheet(Mosaic *mosaic) {
    guint count = mosaic->unsheeted->len;
    if (count == 0)
        return;
    size_t width = (size_t)SHEET_COLUMNS * TILE;
    size_t height = (size_t)(count + SHEET_COLUMNS - 1) / SHEET_COLUMNS * TILE;
    g_autofree uint32_t *pixels = g_new0(uint32_t, width * height);
    for (size_t i = 0; i < count; i++) {
        const uint32_t *tile = mosaic->unsheeted->pdata[i];
        uint32_t *corner = pixels + i / SHEET_COLUMNS * TILE * width + i % SHEET_COLUMNS * TILE;
        for (size_t y = 0; y < TILE; y++)
            memcpy(corner + y * width, tile + y * TILE, TILE * sizeof *tile);
    }
    cairo_surface_t *image = cairo_image_surface_create_for_data(
        (unsigned char *)pixels, CAIRO_FORMAT_RGB24, (int)width, (int)height, (int)width * 4);
    g_autoptr(GByteArray) png = g_byte_array_new();
    cairo_surface_write_to_png_stream(image, append_bytes, png);
    cairo_surface_destroy(image);
    g_autofree char *text = g_base64_encode(png->data, png->len);
    json_array_append_new(mosaic->sheets, json_string(text));
    mosaic->bytes += strlen(text);
    g_ptr_array_set_size(mosaic->unsheeted, 0);
}

static json_int_t number_of(Mosaic *mosaic, const void *tile) {
    g_autoptr(GBytes) bytes = g_bytes_new(tile, sizeof(Tile));
    size_t number = GPOINTER_TO_SIZE(g_hash_table_lookup(mosaic->numbers, bytes));
    if (number)
        return (json_int_t)number - 1;
    number = g_hash_table_size(mosaic->numbers) + 1;
    g_hash_table_insert(mosaic->numbers, g_bytes_ref(bytes), GSIZE_TO_POINTER(number));
    g_ptr_array_add(mosaic->unsheeted, (void *)g_bytes_get_data(bytes, NULL));
    if (mosaic->unsheeted->len == SHEET_TILES)
        close_sheet(mosaic);
    return (json_int_t)number - 1;
}

/* Pairs of a cell and its new tile. */
static json_t *changed_cells(Mosaic *mosaic) {
    json_t *cells = json_array();
    size_t columns = (size_t)mosaic->columns, width = columns * TILE;
    for (size_t cell = 0; cell < columns * (size_t)mosaic->rows; cell++) {
        size_t corner = cell / columns * TILE * width + cell % columns * TILE;
        bool differs = json_array_size(mosaic->pictures) == 0;
        Tile tile;
        for (size_t y = 0; y < TILE; y++) {
            memcpy(tile[y], mosaic->pixels + corner + y * width, sizeof tile[y]);
            differs |=
                memcmp(tile[y], mosaic->pixels_before + corner + y * width, sizeof tile[y]) != 0;
        }
        if (!differs)
            continue;
        json_array_append_new(cells, json_integer((json_int_t)cell));
        json_array_append_new(cells, json_integer(number_of(mosaic, tile)));
        mosaic->bytes += BYTES_OF_A_CHANGE;
    }
    return cells;
}

static void add_if_new(Mosaic *mosaic, Picture picture) {
    int width = mosaic->columns * TILE, height = mosaic->rows * TILE;
    draw_begin(mosaic->list, width, height, mosaic->scale, WHITE);
    picture_draw(mosaic->list, picture,
                 (Rect){0, 0, (float)width / mosaic->scale, (float)height / mosaic->scale}, 1, 0);
    if (!renderer_draw(mosaic->renderer, mosaic->list) && json_array_size(mosaic->pictures))
        return;
    mosaic->is_full =
        mosaic->bytes > mosaic->most_bytes || json_array_size(mosaic->sheets) >= MOST_SHEETS;
    if (mosaic->is_full)
        return;
    uint32_t *older = mosaic->pixels_before;
    mosaic->pixels_before = mosaic->pixels;
    mosaic->pixels = older;
    renderer_read(mosaic->renderer, mosaic->pixels);
    g_autoptr(json_t) cells = changed_cells(mosaic);
    if (json_array_size(cells))
        json_array_append(mosaic->pictures, cells);
}

/* For a screen reader. */
static json_t *visible_words(Picture picture) {
    g_autoptr(GString) words = g_string_new(NULL);
    g_auto(Composition) composition = composition_of(picture);
    for (PlacedItem placed = {0};
         words->len < LONGEST_WORDS && composition_next(&composition, &placed);)
        if (placed.item.type == DISPLAY_TEXT && composition_shows(&composition, &placed))
            g_string_append_printf(words, "%s%.*s", words->len ? " " : "", LONGEST_WORDS,
                                   placed.text);
    return json_text(words->str);
}

void mosaic_put(Mosaic *mosaic, const Moment *moment, json_t *state) {
    Picture picture = moment_picture(moment);
    if (!mosaic->is_full)
        add_if_new(mosaic, picture);
    if (mosaic->is_full)
        return;
    put_number(state, "picture", json_array_size(mosaic->pictures));
    json_object_set_new(state, "seen", visible_words(picture));
    put_flag(state, "unborn", !moment->picture);
}

bool mosaic_is_full(const Mosaic *mosaic) {
    return mosaic && mosaic->is_full;
}

json_t *mosaic_finish(Mosaic *mosaic) {
    close_sheet(mosaic);
    return json_pack("{sf sf sf si si si si sO sO}", "width", (double)mosaic->size.width, "height",
                     (double)mosaic->size.height, "scale", (double)mosaic->scale, "tile", TILE,
                     "columns", mosaic->columns, "sheetColumns", SHEET_COLUMNS, "sheetTiles",
                     SHEET_TILES, "sheets", mosaic->sheets, "pictures", mosaic->pictures);
}

PaintedArea painted_area(const Trace *trace) {
    PaintedArea area = {0};
    for (size_t i = trace_first(trace); i < trace_count(trace); i++) {
        const TraceEntry *entry = trace_entry(trace, i);
        Picture picture = {.data = entry->data, .size = entry->record.size};
        if (entry->record.type != RECORD_COMMIT || !picture.size || picture_is_blank(picture))
            continue;
        Size viewport = picture_viewport(picture);
        area.viewport = (Size){MAX(area.viewport.width, MAX(viewport.width, 1)),
                               MAX(area.viewport.height, MAX(viewport.height, 1))};
        if (area.content_height < area.viewport.height)
            area.content_height = MAX(area.content_height, picture_content(picture).height);
    }
    return area;
}
