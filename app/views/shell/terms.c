/* The glossary as a sheet: first the terms of the shown step, then the others of its host. */
#include "app/views/panels/glossary.h"
#include "app/views/shell/parts.h"
#include "engine/base/language.h"

static const float WIDEST_SHEET = 1240, LEAST_COLUMN = 360, NAME_HEIGHT = 21, CELL_GAP = 4;
static const float CELL_PADDING = 9, SHEET_FRAME = 76;
enum { MOST_ENTRIES = TERM_COUNT + NODE_PHASE_COUNT, MOST_LINES = 8 };

typedef struct {
    const Definition *definition;
    bool is_in_step;
} Entry;

static bool shows_host(const Ui *ui, bool is_node) {
    for (int pane = 0; pane < (int)ui->scene->pane_count; pane++)
        if (pane_is_node(ui, pane) == is_node &&
            (ui->scene->mode != MODE_STEP || pane == ui->scene->step.pane))
            return true;
    return false;
}

static bool is_of_shown_host(const Ui *ui, Term term) {
    if (term == TERM_TICK)
        return shows_host(ui, true);
    bool renders = term == TERM_ANIMATION_FRAME || term == TERM_LAYOUT || term == TERM_PAINT ||
                   term == TERM_FRAME_EVENTS || term == TERM_OBSERVERS;
    return !renders || shows_host(ui, false);
}

static size_t list_entries(const Ui *ui, Entry entries[MOST_ENTRIES]) {
    size_t count = 0;
    for (Term term = TERM_NONE + 1; term < TERM_COUNT; term++)
        if (ui->step_terms & 1U << term)
            entries[count++] = (Entry){glossary_term(term), true};
    for (Term term = TERM_NONE + 1; term < TERM_COUNT; term++)
        if (!(ui->step_terms & 1U << term) && is_of_shown_host(ui, term))
            entries[count++] = (Entry){glossary_term(term), false};
    for (NodePhase phase = NODE_PHASE_TIMERS; phase <= NODE_PHASE_CLOSE; phase++)
        if (shows_host(ui, true))
            entries[count++] = (Entry){glossary_node_phase(phase), false};
    return count;
}

static Text meaning_text(const Ui *ui, const Entry *entry) {
    return (Text){_(entry->definition->meaning), .font = SANS(13.5F, 400), .color = ui->theme->text,
                  .line_height = 18};
}

static float cell_height(Ui *ui, const Entry *entries, size_t count, float width) {
    float height = 0;
    for (size_t i = 0; i < count; i++) {
        Text text = meaning_text(ui, &entries[i]);
        height = MAX(height, measure_paragraph(ui->out, &text, width, MOST_LINES).height);
    }
    return NAME_HEIGHT + height + 8;
}

static void draw_entry(Ui *ui, Rect cell, const Entry *entry) {
    const Theme *theme = ui->theme;
    if (entry->is_in_step)
        draw_box(ui->out, cell, CONTROL_RADIUS, color_mix(theme->card, theme->focus, 0.14F));
    Rect rest = rect_inset(cell, CELL_PADDING, 3);
    Rect head = cut_top(&rest, NAME_HEIGHT);
    draw_words(ui, &head,
               &(Text){_(entry->definition->name), .font = SANS(14, 700), .color = theme->keyword},
               GAP);
    if (entry->is_in_step)
        draw_label(ui->out, head,
                   &(Text){_("in this step"), .font = SANS(11.5F, 500), .color = theme->muted,
                           .align = ALIGN_END});
    Text text = meaning_text(ui, entry);
    draw_paragraph(ui->out, rest, &text);
}

void terms_view(Ui *ui, Rect area) {
    Entry entries[MOST_ENTRIES];
    size_t count = list_entries(ui, entries);
    area = rect_inset(area, 12, 12);
    float width = MIN(area.width, WIDEST_SHEET);
    size_t columns = (size_t)MAX(width / LEAST_COLUMN, 1);
    Rect inside = {.width = width - 2 * (SHEET_PADDING - CELL_PADDING)};
    float text_width = column_from_start(inside, 0, columns, CELL_GAP).width - 2 * CELL_PADDING;
    float height = cell_height(ui, entries, count, text_width) + CELL_GAP;
    size_t rows = (size_t)MAX((area.height - SHEET_FRAME) / height, 1);
    rows = MIN(rows, (count + columns - 1) / columns);
    size_t pages = (count + rows * columns - 1) / (rows * columns);
    size_t page = ui->scene->terms_page % pages;

    Rect sheet = rect_centred(area, width, (float)rows * height + SHEET_FRAME);
    const char *title =
        pages > 1 ? ui_words(ui, _("Terms, %zu of %zu"), page + 1, pages) : _("Terms");
    Button more = {_("More ›"), {ACTION_SHOW_TERMS, 1, 0}, .on_card = true};
    Rect rest = draw_titled_sheet(ui, sheet, title, pages > 1 ? &more : NULL);
    rest = rect_inset(rest, -CELL_PADDING, 0);
    for (size_t i = 0; i < rows * columns && page * rows * columns + i < count; i++)
        draw_entry(ui,
                   rect_row(column_from_start(rest, i % columns, columns, CELL_GAP), i / columns,
                            rows, CELL_GAP),
                   &entries[page * rows * columns + i]);
}
