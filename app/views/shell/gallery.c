/* The lessons in their groups, each with a picture and one line. The user's own come first, with
   their recent files. */
#include "app/views/shell/parts.h"

#include "app/page/shelf.h"
#include "engine/base/language.h"

#include <string.h>

static const float LEAST_CARD_WIDTH = 232, CARD_HEIGHT = 156, WORDS_HEIGHT = 60;
static const float GROUP_HEADING_HEIGHT = 32, RECENT_HEIGHT = 50;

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
                       &(Text){label, cells ? (size_t)(cells - label) : 0, .align = ALIGN_START,
                               .font = SANS(11, 500), .color = ui->theme->muted});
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
               &(Text){title, .align = ALIGN_START, .font = SANS(14, 600), .color = theme->text});
    draw_paragraph(ui->out, words,
                   &(Text){summary, .align = ALIGN_START, .font = SANS(12, 400),
                           .color = theme->muted, .line_height = 16});
    cut_bottom(&rest, 3);
    return rect_inset(rest, 8, 4);
}

/* Places cards in rows, one after the other. */
typedef struct {
    Rect row;
    size_t columns, taken;
    const char *group;
    bool is_under_heading; /* the row is its group's first */
} Flow;

static Flow flow_new(Rect area) {
    size_t columns = MAX((size_t)((area.width + GAP) / (LEAST_CARD_WIDTH + GAP)), 1);
    return (Flow){.row = {area.x, area.y - GAP, area.width, 0}, .columns = columns};
}

static Rect flow_next(Flow *flow, const char *group, float height) {
    bool opens_group = g_strcmp0(flow->group, group) != 0;
    if (opens_group || flow->taken == flow->columns) {
        flow->row.y = rect_bottom(flow->row) + GAP + (opens_group ? GROUP_HEADING_HEIGHT : 0);
        flow->row.height = height;
        flow->is_under_heading = opens_group;
        flow->taken = 0;
    }
    flow->group = group;
    return column_from_start(flow->row, flow->taken++, flow->columns, GAP);
}

static guint shelved_count(const Ui *ui) {
    return ui->scene->shelf ? ui->scene->shelf->len : 0;
}

/* The shelf's, then one for the user's own code, which opens the first group of bundled lessons. */
static guint card_count(const Ui *ui) {
    return shelved_count(ui) + 1 + lessons_all()->len;
}

static const char *group_of_item(Ui *ui, const ShelfItem *item) {
    if (item->is_recent)
        return _("Recent");
    if (item->lesson && item->lesson->has_group)
        return ui_words(ui, _("Your lessons: %s"), item->lesson->group);
    return _("Your lessons");
}

static Rect place_card(Ui *ui, Flow *flow, guint card) {
    if (card < shelved_count(ui)) {
        const ShelfItem *item = shelf_item(ui->scene->shelf, card);
        return flow_next(flow, group_of_item(ui, item),
                         item->is_recent ? RECENT_HEIGHT : CARD_HEIGHT);
    }
    const GPtrArray *lessons = lessons_all();
    guint index = MAX(card - shelved_count(ui), 1) - 1;
    const Lesson *lesson = lessons->len ? g_ptr_array_index(lessons, index) : NULL;
    return flow_next(flow, lesson ? lesson->group : "", CARD_HEIGHT);
}

static float height_of_cards(Ui *ui, Rect area) {
    Flow flow = flow_new(area);
    for (guint card = 0; card < card_count(ui); card++)
        place_card(ui, &flow, card);
    return rect_bottom(flow.row) - area.y;
}

static void draw_group_heading(Ui *ui, const Flow *flow) {
    Rect row = {flow->row.x + 2, flow->row.y - GROUP_HEADING_HEIGHT, flow->row.width - 2,
                GROUP_HEADING_HEIGHT - 4};
    draw_words(ui, &row, &(Text){flow->group, .font = SANS(16, 700), .color = ui->theme->text},
               GAP);
    draw_box(ui->out, rect_centred(row, row.width, 1), 0, ui->theme->line);
}

/* From "lesson.json" on, since the card names the folder. */
static const char *brief_mistake(const ShelfItem *item) {
    const char *file = strstr(item->mistake, LESSON_FILE);
    return file ? file : item->mistake;
}

static void draw_recent(Ui *ui, Rect card, const ShelfItem *item, Action open) {
    const Theme *theme = ui->theme;
    bool pointed_at = add_control(ui, card, CARD_RADIUS, open);
    draw_box(ui->out, card, CARD_RADIUS,
             color_mix(theme->card, theme->raised, pointed_at ? 0.5F : 0));
    g_autofree char *name = g_filename_display_basename(item->path);
    g_autofree char *folder = g_path_get_dirname(item->path);
    g_autofree char *where = path_for_display(item->lesson ? item->path : folder);
    Rect rest = rect_inset(card, 13, 6);
    draw_label(ui->out, cut_top(&rest, 21),
               &(Text){item->lesson ? item->lesson->title : ui_words(ui, "%s", name),
                       .align = ALIGN_START, .font = SANS(14, 600), .color = theme->text});
    draw_label(ui->out, rest,
               &(Text){item->mistake ? brief_mistake(item) : ui_words(ui, "%s", where),
                       .align = ALIGN_START, .font = SANS(12, 400),
                       .color = item->mistake ? theme->bad : theme->muted});
}

static void draw_broken(Ui *ui, Rect place, const ShelfItem *item, Action open) {
    g_autofree char *name = g_filename_display_basename(item->path);
    Rect room = gallery_card(ui, place, ui_words(ui, "%s", name),
                             _("Correct the mistake, and click here"), open);
    draw_paragraph(ui->out, room,
                   &(Text){brief_mistake(item), .align = ALIGN_START, .font = SANS(12, 500),
                           .color = ui->theme->bad, .line_height = 15});
}

static void draw_lesson(Ui *ui, Rect place, const Lesson *lesson, Action open) {
    draw_sketch(ui, gallery_card(ui, place, lesson->title, lesson->summary, open), lesson);
}

static void draw_shelved(Ui *ui, Rect place, guint index) {
    const ShelfItem *item = shelf_item(ui->scene->shelf, index);
    Action open = {ACTION_OPEN_SHELVED, (int)index, 0};
    if (item->is_recent)
        draw_recent(ui, place, item, open);
    else if (item->lesson)
        draw_lesson(ui, place, item->lesson, open);
    else
        draw_broken(ui, place, item, open);
}

static void draw_card_number(Ui *ui, Rect place, guint card) {
    int index = (int)card - (int)shelved_count(ui) - 1;
    if (card < shelved_count(ui))
        draw_shelved(ui, place, card);
    else if (index >= 0)
        draw_lesson(ui, place, g_ptr_array_index(lessons_all(), index),
                    (Action){ACTION_OPEN_LESSON, index, 0});
    else
        own_code_sketch(
            ui, gallery_card(ui, place, _("Your own code"),
                             _("Paste it, drop a file, write it here, or go back to a draft"),
                             (Action){.kind = ACTION_OWN_CODE}));
}

/* The focus then scrolls the heading into view with the card. */
static void add_heading_to_last_card(Ui *ui) {
    Rect *whole = &g_array_index(ui->hits, Hit, ui->hits->len - 1).whole;
    whole->y -= GROUP_HEADING_HEIGHT;
    whole->height += GROUP_HEADING_HEIGHT;
}

void gallery_view(Ui *ui, Rect area) {
    Rect grid = rect_inset(area, 0, 3);
    float room = grid.height;
    float limit = MAX(ceilf(height_of_cards(ui, grid) - room), 0);
    float scroll = CLAMP(ui->scene->gallery_scroll, 0, limit);
    grid.y -= scroll;

    Action action = {.kind = ACTION_GALLERY_AREA};
    ui_add_hit(ui, (Hit){area, action, .at = scroll, .limit = limit});
    draw_scroll_bar(ui, rect_inset(area, -9, 0), scroll, room, room + limit, action);
    draw_push_clip(ui->out, rect_inset(area, -4, 0));
    Flow flow = flow_new(grid);
    for (guint card = 0; card < card_count(ui); card++) {
        draw_card_number(ui, place_card(ui, &flow, card), card);
        if (flow.is_under_heading)
            add_heading_to_last_card(ui);
        if (flow.is_under_heading && flow.taken == 1)
            draw_group_heading(ui, &flow);
    }
    draw_pop(ui->out);
}
