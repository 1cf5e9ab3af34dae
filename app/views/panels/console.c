/* The console: its newest lines, wrapped. */
#include "app/views/panels/panels.h"

#include <string.h>

enum { MAX_ROWS_OF_A_LINE = 4, MAX_ENTRIES = 400, LONGEST_ENTRY_BYTES = 600 };

/* One paragraph: a console line, a piece of one between newlines, or a note. */
typedef struct {
    const char *text;
    size_t size;
    Color color;
    bool differs;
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
    if (scene->pane_count < 2 ||
        trace_info(scene->panes[0].trace)->run.host == trace_info(scene->panes[1].trace)->run.host)
        return -1;
    bool is_settled = true;
    for (size_t i = 0; i < 2; i++)
        is_settled &= !ui->moments[i].active && ui->moments[i].next_due == NEVER;
    return first_difference(&ui->moments[0], &ui->moments[1], is_settled);
}

static void add_line(Ui *ui, GArray *entries, const Trace *trace, const ConsoleLine *line,
                     bool differs) {
    const Theme *theme = ui->theme;
    Entry entry = {line->text, 0, theme->text, differs};
    if (line->level == CONSOLE_ERROR || line->level == CONSOLE_WARN) {
        g_autofree char *site = line->is_problem ? trace_site_text(trace, line->site) : NULL;
        bool is_error = line->level == CONSOLE_ERROR;
        entry.color = is_error ? theme->bad : theme->warning;
        entry.text = ui_format(ui, "%s %s%s%s", is_error ? "×" : "!", site ? site : "",
                               site ? ": " : "", line->text);
    }
    guint first = entries->len;
    do {
        entry.size = strnlen(entry.text, LONGEST_ENTRY_BYTES);
        const char *newline = memchr(entry.text, '\n', entry.size);
        entry.size = newline ? (size_t)(newline - entry.text) : entry.size;
        g_array_append_val(entries, entry);
        entry.text = newline ? newline + 1 : "";
    } while (*entry.text && entries->len - first < MAX_ENTRIES);
}

static void add_note(Ui *ui, GArray *entries, const char *note, bool differs) {
    Entry entry = {note, strlen(note), ui->theme->faint, differs};
    g_array_append_val(entries, entry);
}

static GArray *list_entries(Ui *ui, int pane) {
    const Moment *moment = &ui->moments[pane];
    int differing = console_first_difference(ui);
    GArray *entries = g_array_new(FALSE, FALSE, sizeof(Entry));
    for (size_t i = 0; i < moment->console_count; i++) {
        const ConsoleLine *line = &moment->console[i];
        if (line->folded)
            add_note(ui, entries, ui_format(ui, "… %s lines folded", ui_number(ui, line->folded)),
                     false);
        add_line(ui, entries, ui->scene->panes[pane].trace, line, (int)i == differing);
    }
    if (differing == (int)moment->console_count)
        add_note(ui, entries, "(nothing more)", true);
    return entries;
}

Text console_text(const char *text, Color color, float width) {
    float size = width > 260 ? 14 : 12;
    return (Text){text, .font = MONO(size), .color = color, .line_height = size + 5};
}

static Text entry_text(const Entry *entry, float width) {
    Text text = console_text(entry->size ? entry->text : "", entry->color, width);
    text.size = entry->size;
    return text;
}

static float entry_height(Ui *ui, const Entry *entry, float width) {
    Text text = entry_text(entry, width);
    return measure_paragraph(ui->out, &text, width, MAX_ROWS_OF_A_LINE).height;
}

float console_height(Ui *ui, float width, int pane) {
    g_autoptr(GArray) entries = list_entries(ui, pane);
    float height = 0;
    for (guint i = entries->len; i-- > 0 && height < scene_area(ui->scene).height / 3;)
        height += entry_height(ui, &g_array_index(entries, Entry, i), width - 2 * PADDING);
    return MAX(height, 17) + HEADING_HEIGHT + 12;
}

static void draw_entry(Ui *ui, Rect rect, const Entry *entry) {
    const Theme *theme = ui->theme;
    if (entry->differs) {
        Rect band = rect_inset(rect, 3 - PADDING, 0);
        draw_box(ui->out, band, 3, color_mix(theme->card, theme->warning, 0.22F));
        draw_label(ui->out, cut_left(&band, PADDING - 3),
                   &(Text){"≠", .font = MONO(12), .color = theme->warning, .align = ALIGN_CENTRE});
    }
    Text text = entry_text(entry, rect.width);
    draw_paragraph(ui->out, rect, &text);
}

void console_view(Ui *ui, Rect area, int pane) {
    const Moment *moment = &ui->moments[pane];
    draw_card(ui, area);
    Rect rest = rect_inset(area, PADDING, 6);
    int differing = console_first_difference(ui);
    const char *note = moment->console_total > 1 ? ui_number(ui, moment->console_total) : NULL;
    if (differing >= 0)
        note = ui_format(ui, "≠ from line %d", differing + 1);
    draw_heading(ui, &rest, "Console", note);

    g_autoptr(GArray) entries = list_entries(ui, pane);
    const Entry *entry = (const Entry *)entries->data;
    int count = (int)entries->len;
    int end = CLAMP(count - ui->scene->panes[pane].console_back, MIN(count, 1), count);
    int first = end;
    for (float height = 0; first > 0; first--) {
        height += entry_height(ui, &entry[first - 1], rest.width);
        if (height > rest.height + 0.5F && first < end)
            break;
    }
    Action action = {ACTION_CONSOLE, .pane = pane};
    ui_add_hit(ui, (Hit){area, action, .focusable = end - first < count, .at = (float)(count - end),
                         .limit = (float)(count - end + first)});
    draw_scroll_bar(ui, rect_inset(rest, 4 - PADDING, 0), (float)first, (float)(end - first),
                    (float)count, action);
    for (int i = first; i < end; i++)
        draw_entry(ui, cut_top(&rest, entry_height(ui, &entry[i], rest.width)), &entry[i]);
}
