/* The console: its newest lines, wrapped and never cut. It scrolls by rows. */
#include "app/views/panels/panels.h"
#include "app/views/panels/tips.h"
#include "engine/base/language.h"

#include <string.h>

/* A line may be huge, so older ones are wrapped only as the view comes near them. */
enum { ROWS_AHEAD = 400 };

/* One row of a console line, or of a note. */
typedef struct {
    const char *text;
    uint32_t size;
    Color color;
    bool differs;
    const ConsoleLine *line; /* NULL for a note */
    const char *whole;       /* from its first row on */
} Entry;

/* The number of the first line that the two pages print differently; -1 if that is not known. */
static int first_difference(const Moment *one, const Moment *other, bool is_settled) {
    if (one->console_total > (int64_t)one->console_count ||
        other->console_total > (int64_t)other->console_count)
        return -1;
    size_t shared = MIN(one->console_count, other->console_count);
    for (size_t i = 0; i < shared; i++)
        if (!g_str_equal(one->console[i].text, other->console[i].text))
            return (int)i;
    return is_settled && one->console_count != other->console_count ? (int)shared : -1;
}

int console_first_difference(const Ui *ui) {
    const Scene *scene = ui->scene;
    if (scene->pane_count < 2)
        return -1;
    const RunInfo *one = &trace_info(scene->panes[0].trace)->run;
    const RunInfo *other = &trace_info(scene->panes[1].trace)->run;
    if (one->host == other->host && one->node_version == other->node_version)
        return -1;
    bool is_settled = true;
    for (size_t i = 0; i < 2; i++)
        is_settled &= !ui->moments[i].active && ui->moments[i].next_due == NEVER;
    return first_difference(&ui->moments[0], &ui->moments[1], is_settled);
}

Text console_text(const char *text, Color color, float width) {
    float size = width > 260 ? 14 : 12;
    return (Text){text, .font = MONO(size), .color = color, .line_height = size + 5};
}

/* The list grows from the newest row to the oldest. */
static void add_rows(GArray *entries, Entry entry, uint32_t columns) {
    g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(Entry));
    entry.whole = entry.text;
    do {
        const char *end = entry.text + strcspn(entry.text, "\n");
        do {
            entry.size = wrap_first_row(entry.text, (uint32_t)(end - entry.text), columns);
            g_array_append_val(rows, entry);
            entry.text += entry.size;
        } while (entry.text < end);
        entry.text += *end == '\n';
    } while (*entry.text);
    for (guint i = rows->len; i-- > 0;)
        g_array_append_val(entries, g_array_index(rows, Entry, i));
}

static Entry line_entry(Ui *ui, int pane, const ConsoleLine *line, bool differs) {
    const Theme *theme = ui->theme;
    Entry entry = {line->text, 0, theme->text, differs, .line = line};
    if (line->level == CONSOLE_ERROR || line->level == CONSOLE_WARN) {
        g_autofree char *site =
            line->is_problem ? trace_site_text(ui->scene->panes[pane].trace, line->site) : NULL;
        bool is_error = line->level == CONSOLE_ERROR;
        g_autofree char *text = g_strconcat(is_error ? "× " : "! ", site ? site : "",
                                            site ? ": " : "", line->text, NULL);
        entry.color = is_error ? theme->bad : theme->warning;
        entry.text = g_string_chunk_insert(ui->strings, text);
    }
    return entry;
}

/* One row, whose tip has the rest. It is for the page's author, so a video leaves it out. */
static void add_ignored_css(Ui *ui, const Moment *moment, GArray *entries) {
    if (!moment->ignored_css_count || !ui->scene->has_controls || ui->scene->draws_pointer)
        return;
    g_autofree char *text = ignored_css_text(moment->ignored_css, moment->ignored_css_count);
    Entry entry = {g_string_chunk_insert(ui->strings, text), (uint32_t)strlen(text),
                   .color = ui->theme->faint};
    g_array_append_val(entries, entry);
}

/* Newest first. `older` gets the number of lines that were left unwrapped. */
static GArray *list_entries(Ui *ui, int pane, const Moment *moment, float width, int *older) {
    int differing = console_first_difference(ui);
    uint32_t columns = (uint32_t)MAX(width / console_text("", 0, width).font.size / CODE_COLUMN, 1);
    guint wanted = (guint)ui->scene->panes[pane].console_back + ROWS_AHEAD;
    GArray *entries = g_array_new(FALSE, FALSE, sizeof(Entry));
    if (differing == (int)moment->console_count)
        add_rows(entries, (Entry){_("(nothing more)"), 0, ui->theme->faint, .differs = true},
                 columns);
    int left = (int)moment->console_count;
    while (left > 0 && entries->len < wanted) {
        const ConsoleLine *line = &moment->console[--left];
        add_rows(entries, line_entry(ui, pane, line, left == differing), columns);
        if (line->folded)
            add_rows(entries,
                     (Entry){ui_words(ui, P_("… %s line folded", "… %s lines folded", line->folded),
                                      ui_number(ui, line->folded)),
                             .color = ui->theme->faint},
                     columns);
    }
    if (left == 0)
        add_ignored_css(ui, moment, entries);
    *older = left;
    return entries;
}

float console_height(Ui *ui, float width, int pane, const Moment *moment) {
    int older = 0;
    width -= 2 * PADDING;
    g_autoptr(GArray) entries = list_entries(ui, pane, moment, width, &older);
    float row = console_text("", 0, width).line_height;
    float rows = MIN((float)entries->len, ceilf(scene_area(ui->scene).height / 3 / row));
    return MAX(rows * row, 17) + HEADING_HEIGHT + 12;
}

static Rect band_of(Rect rows) {
    return rect_inset(rows, 3 - PADDING, 0);
}

static void mark_difference(Ui *ui, Rect rows, float row_height) {
    const Theme *theme = ui->theme;
    Rect band = band_of(rows);
    draw_box(ui->out, band, 3, color_mix(theme->card, theme->warning, 0.22F));
    draw_label(ui->out, (Rect){band.x, band.y, PADDING - 3, row_height},
               &(Text){"≠", .font = MONO(12), .color = theme->warning, .align = ALIGN_CENTRE});
}

/* Returns the step that the line leads to, if it is pointed at or has the focus; else NO_STEP. */
static size_t link_line(Ui *ui, Rect rows, const ConsoleLine *line, const ShownStep *step) {
    const Theme *theme = ui->theme;
    size_t printer = steps_find_record(step->outline->steps, line->record);
    Rect band = rect_inset(rows, 7 - PADDING, 0);
    if (printer == step->index) {
        Color color = theme_phase_color(theme, step->moment->main.phase);
        ui_add_landmark(ui, LANDMARK_PRINTED, step->pane, band);
        draw_box(ui->out, band, 3, color_fade(color, 0.2F));
        draw_box(ui->out, cut_left(&band, 3), 1, color);
        return NO_STEP;
    }
    Action action = {ACTION_GO_TO_STEP, (int)printer, 0};
    if (printer == NO_STEP ||
        !(add_control(ui, band, 3, action) || action_equal(ui->scene->focus, action)))
        return NO_STEP;
    draw_box(ui->out, band, 3, color_fade(theme->text, 0.09F));
    return printer;
}

/* Draws the rows of one line, from `oldest` down to `newest`. Returns as link_line does. */
static size_t draw_line_rows(Ui *ui, Rect *rest, const Entry *oldest, const Entry *newest,
                             const ShownStep *step) {
    Text text = console_text("", oldest->color, rest->width);
    Rect rows = {rest->x, rest->y, rest->width, (float)(oldest - newest + 1) * text.line_height};
    cut_top(rest, rows.height);
    if (oldest->differs)
        mark_difference(ui, rows, text.line_height);
    size_t target = step && oldest->line ? link_line(ui, rows, oldest->line, step) : NO_STEP;
    for (ptrdiff_t i = oldest - newest; i >= 0; i--) {
        text.text = newest[i].size ? newest[i].text : "";
        text.size = newest[i].size;
        set_printed_direction(&text, newest[i].whole ? newest[i].whole : "");
        draw_label_with_tip(ui, cut_top(&rows, text.line_height), &text);
    }
    return target;
}

static const char *heading_note(Ui *ui, int pane, size_t target) {
    int64_t total = ui->moments[pane].console_total;
    int differing = console_first_difference(ui);
    if (trace_info(ui->moments[pane].trace)->run.is_profile)
        return _("not available in a profile");
    if (target != NO_STEP)
        return ui_words(ui, _("Go to step %s, which printed this"),
                        ui_number(ui, (int64_t)target + 1));
    if (differing >= 0)
        return ui_words(ui, _("≠ from line %d"), differing + 1);
    return total > 1 ? ui_number(ui, total) : NULL;
}

static void draw_console(Ui *ui, Rect area, int pane, const ShownStep *step) {
    draw_card(ui, area);
    Rect rest = rect_inset(area, PADDING, 6);
    Rect heading = cut_top(&rest, HEADING_HEIGHT);
    int older = 0;
    g_autoptr(GArray) entries = list_entries(ui, pane, &ui->moments[pane], rest.width, &older);
    const Entry *entry = (const Entry *)entries->data;
    int count = (int)entries->len + older;
    int rows = (int)((rest.height + 0.5F) / console_text("", 0, rest.width).line_height);
    rows = MIN(rows, (int)entries->len);
    int back = CLAMP(ui->scene->panes[pane].console_back, 0, (int)entries->len - rows);

    Action action = {ACTION_CONSOLE, .pane = pane};
    ui_add_hit(ui, (Hit){area, action, .focusable = rows < count, .at = (float)back,
                         .limit = (float)(count - rows)});
    draw_scroll_bar(ui, rect_inset(rest, 4 - PADDING, 0), (float)(count - rows - back), (float)rows,
                    (float)count, action);
    size_t target = NO_STEP;
    for (int oldest = back + rows - 1; oldest >= back;) {
        int newest = oldest;
        while (newest > back && entry[newest - 1].line == entry[oldest].line)
            newest--;
        size_t linked = draw_line_rows(ui, &rest, &entry[oldest], &entry[newest], step);
        target = MIN(target, linked);
        oldest = newest - 1;
    }
    draw_heading(ui, &heading, _("Console"), heading_note(ui, pane, target));
}

void console_view(Ui *ui, Rect area, int pane) {
    draw_console(ui, area, pane, NULL);
}

void step_console_view(Ui *ui, Rect area, const ShownStep *step) {
    draw_console(ui, area, step->pane, step);
}
