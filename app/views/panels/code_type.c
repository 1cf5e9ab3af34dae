/* How large the code is set. Nothing here depends on the step, so the code stands still. */
#include "app/views/panels/code_parts.h"

#include "app/views/panels/stacking.h"

/* Stepped code shrinks from the usual size to show whole, or grows to fill its panel. More lines
   may wrap for that only while it is small, and leaves much of the panel empty. */
static const float SMALLEST = 12.5F, SCROLLED = 14, USUAL = 15, AMPLE = 19, LARGEST = 26;
static const float LARGEST_IN_CLOSE_UP = 40, CLOSE_UP_COLUMNS = 48;
static const float SIZE_STEP = 0.5F, WELL_FILLED = 0.7F;
static const float TIGHT_ROWS = 1.35F, USUAL_ROWS = 1.5F, LOOSE_ROWS = 1.8F;
static const float RIGHT_MARGIN = 6;
enum { MOST_ROWS_COUNTED = 200 };

static uint32_t lines_of(const Listing *listing) {
    uint32_t count = listing_line_count(listing);
    return count - (count > 1 && listing_line_size(listing, count) == 0);
}

static float gutter_columns(uint32_t lines) {
    return MAX(floorf(log10f((float)lines)) + 1, 2) + 3;
}

static uint32_t columns_at(const Listing *listing, float width, float size) {
    float columns = (width - RIGHT_MARGIN) / (size * CODE_COLUMN);
    return (uint32_t)MAX(columns - gutter_columns(lines_of(listing)), 4);
}

/* Of the lines from `first` on. It gives up once they are more than `most`. */
static uint32_t count_rows(const Listing *listing, uint32_t first, uint32_t columns,
                           uint32_t most) {
    uint32_t rows = 0;
    for (uint32_t line = first; line <= lines_of(listing) && rows <= most; line++)
        rows += wrap_count_rows(listing, line, columns, most + 1);
    return rows;
}

typedef struct {
    float size, row_height;
    uint32_t rows;
    bool fits;
} Type;

static Type try_size(const Listing *listing, uint32_t first, Size room, float size) {
    float least_height = ceilf(size * (size > USUAL ? USUAL_ROWS : TIGHT_ROWS));
    uint32_t most = (uint32_t)(room.height / least_height);
    uint32_t rows = count_rows(listing, first, columns_at(listing, room.width, size), most);
    float spread = floorf(MIN(room.height / (float)MAX(rows, 1), size * LOOSE_ROWS));
    return (Type){size, spread, rows, rows <= most};
}

static Type shrunk_to_fit(const Listing *listing, uint32_t first, Size room) {
    Type type = try_size(listing, first, room, USUAL);
    while (!type.fits && type.size > SMALLEST)
        type = try_size(listing, first, room, type.size - SIZE_STEP);
    return type;
}

static Type stepped_type(const Listing *listing, Size room, float largest) {
    Type type = shrunk_to_fit(listing, 1, room);
    while (type.fits && type.size >= USUAL && type.size < largest) {
        Type larger = try_size(listing, 1, room, type.size + SIZE_STEP);
        bool may_wrap =
            type.size < AMPLE && (float)type.rows * type.row_height < WELL_FILLED * room.height;
        if (!larger.fits || (!may_wrap && larger.rows > type.rows))
            break;
        type = larger;
    }
    if (!type.fits && listing->first_script_line > 1) {
        type = shrunk_to_fit(listing, listing->first_script_line, room);
        type.row_height = MIN(type.row_height, roundf(type.size * USUAL_ROWS));
    }
    return type.fits ? type : (Type){SCROLLED, .row_height = roundf(SCROLLED * USUAL_ROWS)};
}

/* Live, lines are cut, so the type is as small as the longest needs. */
static Type live_type(const Code *code, float width, bool fills_window) {
    const Editing *editing = code->editing;
    float columns = (float)(editing ? editing->revision->run_columns : code->listing->columns) +
                    gutter_columns(lines_of(code->listing));
    float size = floorf(2 * (width - RIGHT_MARGIN) / columns / CODE_COLUMN) / 2;
    size = fills_window ? CLAMP(size, USUAL, LARGEST) : CLAMP(size, 11.5F, width > 500 ? 15 : 13);
    return (Type){size, .row_height = roundf(size * USUAL_ROWS)};
}

/* Chosen code is to be read from afar, so it scrolls sooner than shrink. */
static Type close_up_type(const Listing *listing, Size room) {
    Type whole = stepped_type(listing, room, LARGEST_IN_CLOSE_UP);
    float least = CLAMP(floorf(room.width / CLOSE_UP_COLUMNS / CODE_COLUMN), USUAL, 22);
    return whole.size >= least ? whole : (Type){least, .row_height = roundf(least * USUAL_ROWS)};
}

void code_lay_out(Ui *ui, Code *code, Rect area, float usual) {
    CodeGrid *grid = &code->grid;
    const Scene *scene = ui->scene;
    /* Nobody can scroll to the end of a video's line, so there it wraps as in a step. */
    bool is_stepped = scene->mode == MODE_STEP || (scene_is_stacked(scene) && !scene->has_controls);
    bool has_caret = code->editing && code->editing->has_caret;
    /* The text keeps its size while it is edited. */
    const Listing *run = ui_listing(ui, ui->scene->panes[code->pane].trace, grid->file);
    bool fills_window = scene_filling_panel(ui->scene) == PANEL_CODE;
    const Listing *listing = run ? run : code->listing;
    Size room = {area.width, usual};
    Type type = scene_chosen_panels(scene) ? close_up_type(listing, room)
                : is_stepped               ? stepped_type(listing, room, LARGEST)
                                           : live_type(code, area.width, fills_window);
    /* It was given the window to be read from afar, so it scrolls and does not shrink. */
    if (is_stepped && fills_window && type.size < AMPLE)
        type = (Type){AMPLE, .row_height = roundf(AMPLE * USUAL_ROWS)};
    grid->font = MONO(type.size);
    grid->row_height = type.row_height;
    grid->rows = (uint32_t)(area.height / grid->row_height);
    grid->columns = is_stepped ? columns_at(code->listing, area.width, type.size) : 0;
    grid->left = has_caret && !is_stepped ? code->editing->left : 0;
    cut_right(&area, RIGHT_MARGIN);
    cut_left(&area, gutter_columns(lines_of(code->listing)) * type.size * CODE_COLUMN);
    grid->area = area;

    code->wrapping = ui_wrapping(ui, code->listing, grid->columns);
    code->row_count = code->wrapping->rows->len;
    if (!has_caret)
        code->row_count -= listing_line_count(code->listing) - lines_of(code->listing);
}

float code_natural_height(const Listing *listing, float width) {
    uint32_t rows = count_rows(listing, 1, columns_at(listing, width, USUAL), MOST_ROWS_COUNTED);
    return (float)rows * roundf(USUAL * USUAL_ROWS);
}
