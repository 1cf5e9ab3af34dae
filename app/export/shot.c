#include "app/export/shot.h"

#include "app/gfx/direction.h"
#include "app/views/shell/shell.h"

/* Shares of the card's shorter side. */
static const float TITLE_SIZE = 0.1F, SUBTITLE_SIZE = 0.05F, CARD_MARGIN = 0.08F;
static const float LEAST_TITLE_SIZE = 0.02F;
enum { CARD_MAX_LINES = 1000 };
static const float DIMMING = 0.7F, RING_WIDTH = 2;

static Text card_text(const char *words, float size, int weight, Color color) {
    return (Text){words,
                  .font = SANS(roundf(size), weight),
                  .color = color,
                  .align = ALIGN_CENTRE,
                  .line_height = roundf(size * 1.25F),
                  .right_to_left = begins_right_to_left(words)};
}

static float height_of(Ui *ui, const Text *text, float width) {
    return *text->text ? measure_paragraph(ui->out, text, width, CARD_MAX_LINES).height : 0;
}

/* The type shrinks until all of the words fit. */
static void draw_title_card(Ui *ui, const Shot *shot) {
    ui_begin(ui, &shot->scene);
    Rect area = scene_area(&shot->scene);
    float side = MIN(area.width, area.height), gap = 0, size = side * TITLE_SIZE;
    area = rect_inset(area, side * CARD_MARGIN, side * CARD_MARGIN);
    Text title, subtitle;
    float above = 0, below = 0;
    do {
        title = card_text(shot->title, size, 700, ui->theme->text);
        subtitle = card_text(shot->subtitle ? shot->subtitle : "",
                             size * SUBTITLE_SIZE / TITLE_SIZE, 400, ui->theme->muted);
        above = height_of(ui, &title, area.width);
        below = height_of(ui, &subtitle, area.width);
        gap = below > 0 ? size / 2 : 0;
        size *= 0.9F;
    } while (above + gap + below > area.height && size > side * LEAST_TITLE_SIZE);
    area = rect_centred(area, area.width, MIN(above + gap + below + 1, area.height));
    draw_paragraph(ui->out, area, &title);
    cut_top(&area, above + gap);
    if (below > 0)
        draw_paragraph(ui->out, area, &subtitle);
}

typedef struct {
    uint32_t first, last;
} Rows;

/* The rows that the line takes in the picture just drawn. Zero if its code is not there. */
static Rows rows_of_line(Ui *ui, const Shot *shot) {
    Spotlight spotlight = shot->spotlight;
    const CodeGrid *grid = &ui->code_grids[spotlight.pane];
    if (ui_find_landmark(ui, LANDMARK_CODE_CELL, spotlight.pane).width <= 0)
        return (Rows){0};
    const Listing *listing = ui_listing(ui, shot->scene.panes[spotlight.pane].trace, grid->file);
    const Wrapping *wrapping = ui_wrapping(ui, listing, grid->columns);
    return (Rows){wrapping_row_at(wrapping, spotlight.line, 1),
                  wrapping_row_at(wrapping, spotlight.line, UINT32_MAX)};
}

/* Draws the scene with the line in view, and returns where that is. */
static Rect draw_with_line(Ui *ui, Shot *shot) {
    int index = shot->spotlight.pane;
    Pane *pane = &shot->scene.panes[index];
    const CodeGrid *grid = &ui->code_grids[index];
    pane->code_file = trace_home_file(pane->trace);
    scene_draw(ui, &shot->scene);
    Rows rows = rows_of_line(ui, shot);
    if (!rows.first)
        return (Rect){0};
    if (!code_grid_shows(grid, rows.first) || !code_grid_shows(grid, rows.last)) {
        uint32_t spare = grid->rows - MIN(rows.last - rows.first + 1, grid->rows);
        pane->code_top = rows.first - MIN(spare / 2, rows.first - 1);
        scene_draw(ui, &shot->scene);
    }
    Rect band = ui_panel_rect(ui, PANEL_CODE, shot->scene.mode == MODE_STEP ? 0 : index);
    band.y = grid->area.y + (float)(rows.first - grid->top) * grid->row_height;
    band.height = (float)MIN(rows.last - rows.first + 1, grid->rows) * grid->row_height;
    return band;
}

/* Dims `area` apart from the holes, by cutting it into what lies around each in turn. */
static void dim_around(Ui *ui, Rect area, const Rect *holes, size_t count) {
    if (area.width <= 0 || area.height <= 0)
        return;
    if (count == 0) {
        draw_box(ui->out, area, 0, color_fade(ui->theme->ground, DIMMING));
        return;
    }
    Rect hole = holes[0];
    float above = CLAMP(hole.y - area.y, 0, area.height);
    dim_around(ui, cut_top(&area, above), holes + 1, count - 1);
    float below = CLAMP(rect_bottom(area) - rect_bottom(hole), 0, area.height);
    dim_around(ui, cut_bottom(&area, below), holes + 1, count - 1);
    float left = CLAMP(hole.x - area.x, 0, area.width);
    dim_around(ui, cut_left(&area, left), holes + 1, count - 1);
    float right = CLAMP(rect_right(area) - rect_right(hole), 0, area.width);
    dim_around(ui, cut_right(&area, right), holes + 1, count - 1);
}

void shot_draw(Ui *ui, Shot *shot) {
    if (shot->title) {
        draw_title_card(ui, shot);
        return;
    }
    Spotlight spotlight = shot->spotlight;
    Rect lit[MAX_PANES + 1];
    size_t count = 0;
    if (spotlight.line) {
        lit[0] = draw_with_line(ui, shot);
        count = lit[0].width > 0;
    } else {
        scene_draw(ui, &shot->scene);
    }
    for (int pane = 0; spotlight.panel && pane < (int)shot->scene.pane_count; pane++) {
        lit[count] = ui_panel_rect(ui, spotlight.panel, pane);
        count += lit[count].width > 0;
    }
    if (count == 0)
        return;
    lit[count] = ui_find_landmark(ui, LANDMARK_CAPTIONS, 0);
    dim_around(ui, scene_area(&shot->scene), lit, count + (lit[count].height > 0));
    for (size_t i = 0; i < count; i++)
        draw_border(ui->out, rect_inset(lit[i], -RING_WIDTH, -RING_WIDTH),
                    spotlight.line ? CONTROL_RADIUS : CARD_RADIUS + RING_WIDTH, RING_WIDTH,
                    ui->theme->focus);
}
