/* The lessons, each with a picture and one line. */
#include "app/views/shell/parts.h"

#include <string.h>

static const Size LEAST_CARD = {232, 150};
static const float TALLEST_CARD = 220, WORDS_HEIGHT = 60;

/* The letters of a lesson's `picture` (docs/lessons.md). 0 leaves the cell empty. */
static Color cell_color(const Theme *theme, char letter) {
    static const char letters[] = "tmnrwifx";
    const Color colors[] = {theme->task,   theme->microtask, theme->tick, theme->frame,
                            theme->worker, theme->input,     theme->good, theme->bad};
    const char *found = strchr(letters, g_ascii_tolower(letter));
    return found ? colors[found - letters] : 0;
}

/* A run of one capital letter is one bar. Each small letter is a bar of its own. */
static void draw_cells(Ui *ui, Rect row, const char *cells) {
    size_t count = strlen(cells);
    for (size_t i = 0, run; i < count; i += run) {
        run = g_ascii_isupper(cells[i]) ? strspn(cells + i, (char[]){cells[i], 0}) : 1;
        Rect bar = rect_column(row, i, count, 2);
        bar.width = rect_right(rect_column(row, i + run - 1, count, 2)) - bar.x;
        Color color = cell_color(ui->theme, cells[i]);
        if (cells[i] == 'x') {
            draw_box(ui->out, cut_top(&bar, row.height / 3), 1, color);
            bar = cut_bottom(&bar, row.height / 3);
        }
        draw_box(ui->out, bar, 2, color);
    }
}

/* "t:script m:then": each bar has a letter for its colour, and a word. */
static void draw_named_cells(Ui *ui, Rect row, const char *cells) {
    g_auto(GStrv) words = g_strsplit(cells, " ", -1);
    size_t count = g_strv_length(words);
    for (size_t i = 0; i < count; i++) {
        Rect bar = rect_column(row, i, count, 2);
        const char *colon = strchr(words[i], ':');
        Color color = colon ? cell_color(ui->theme, words[i][0]) : 0;
        bool is_dropped = words[i][0] == 'x';
        if (is_dropped)
            draw_border(ui->out, bar, 3, 1, color);
        else
            draw_box(ui->out, bar, 3, color);
        draw_label(ui->out, bar,
                   &(Text){colon ? colon + 1 : "", .font = SANS(11, 600), .align = ALIGN_CENTRE,
                           .color = is_dropped ? color : ui->theme->on_accent});
    }
}

/* A lesson that brings no picture shows the names of its first variants. */
static void draw_sketch(Ui *ui, Rect area, const Lesson *lesson) {
    size_t count = g_strv_length(lesson->picture);
    size_t rows = count ? count : MIN(lesson->variant_count, 4);
    area = rect_centred(area, area.width, MIN(area.height, (float)rows * (count ? 42 : 24)));
    for (size_t i = 0; i < rows; i++) {
        Rect row = rect_row(area, i, rows, 4);
        const char *label = count ? lesson->picture[i] : lesson->variants[i].label;
        const char *cells = count ? strchr(label, '|') : NULL;
        if (cells != label)
            draw_label(ui->out, cells ? cut_top(&row, 16) : row,
                       &(Text){label, cells ? (size_t)(cells - label) : 0, .font = SANS(11, 500),
                               .color = ui->theme->muted});
        if (cells)
            (strchr(cells, ':') ? draw_named_cells : draw_cells)(ui, row, cells + 1);
    }
}

/* Returns the room for its picture. */
static Rect gallery_card(Ui *ui, Rect card, const char *title, const char *summary, Action action) {
    const Theme *theme = ui->theme;
    bool pointed_at = add_control(ui, card, CARD_RADIUS, action);
    draw_box(ui->out, card, CARD_RADIUS,
             color_mix(theme->card, theme->raised, pointed_at ? 0.5F : 0));
    Rect rest = rect_inset(card, 7, 7);
    Rect words = rect_inset(cut_bottom(&rest, WORDS_HEIGHT), 6, 0);
    draw_box(ui->out, rest, CONTROL_RADIUS, color_mix(theme->ground, theme->card, 0.3F));
    cut_top(&words, 5);
    draw_label(ui->out, cut_top(&words, 22),
               &(Text){title, .font = SANS(14, 600), .color = theme->text});
    draw_paragraph(
        ui->out, words,
        &(Text){summary, .font = SANS(12, 400), .color = theme->muted, .line_height = 16});
    cut_bottom(&rest, 3);
    return rect_inset(rest, 8, 4);
}

void gallery_view(Ui *ui, Rect area) {
    const GPtrArray *lessons = lessons_all();
    size_t columns = MAX((size_t)((area.width + GAP) / (LEAST_CARD.width + GAP)), 1);
    size_t rows = (1 + lessons->len + columns - 1) / columns;
    Rect grid = rect_inset(area, 0, 3);
    float room = grid.height;
    float step = CLAMP((room + GAP) / (float)rows, LEAST_CARD.height + GAP, TALLEST_CARD);
    grid.height = step * (float)rows - GAP;
    float limit = MAX(floorf(grid.height - room), 0);
    float scroll = CLAMP(ui->scene->gallery_scroll, 0, limit);
    grid.y -= scroll;

    Action action = {.kind = ACTION_GALLERY_AREA};
    ui_add_hit(ui, (Hit){area, action, .at = scroll, .limit = limit});
    draw_scroll_bar(ui, rect_inset(area, -9, 0), scroll, room, room + limit, action);
    draw_push_clip(ui->out, rect_inset(area, -4, 0));
    own_code_sketch(ui, gallery_card(ui, rect_column(rect_row(grid, 0, rows, GAP), 0, columns, GAP),
                                     "Your own code",
                                     "Paste it, drop a file, write it here, or go back to a draft",
                                     (Action){.kind = ACTION_OWN_CODE}));
    for (guint i = 1; i <= lessons->len; i++) {
        const Lesson *lesson = g_ptr_array_index(lessons, i - 1);
        Rect card = rect_column(rect_row(grid, i / columns, rows, GAP), i % columns, columns, GAP);
        Action open = {ACTION_OPEN_LESSON, (int)i - 1, 0};
        draw_sketch(ui, gallery_card(ui, card, lesson->title, lesson->summary, open), lesson);
    }
    draw_pop(ui->out);
}
