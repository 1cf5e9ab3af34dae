/* The code, with the running line, the line of the latest error, and the editor's selection. */
#include "app/views/panels/code_parts.h"
#include "app/views/panels/tips.h"
#include "engine/base/language.h"

#include <string.h>

static const float MARGIN_ACROSS = 4, MARGIN_DOWN = 7, TABS_HEIGHT = 20, LEAST_TAB_WIDTH = 60;

static void mark_row(Ui *ui, Rect row, Color color, float strength) {
    draw_box(ui->out, row, 0, color_fade(color, strength));
    draw_box(ui->out, cut_left(&row, 3), 0, color);
}

/* The selection and the caret, as far as they touch `text`, which starts at byte `start`. */
static void draw_selection(Ui *ui, Rect row, const Code *code, const Text *text, uint32_t start,
                           bool ends_line) {
    const Editing *editing = code->editing;
    uint32_t end = start + (uint32_t)text->size;
    uint32_t from = MIN(editing->anchor, editing->caret);
    uint32_t to = MAX(editing->anchor, editing->caret);
    Color color = color_mix(ui->theme->card, ui->theme->focus, 0.3F);
    if (from < end && to > start && text->size)
        draw_highlight(ui->out, row, text,
                       (TextSpan){MAX(from, start) - start, to - start, .color = color});
    if (ends_line && from <= end && to > end)
        draw_box(ui->out,
                 (Rect){row.x + measure_text(ui->out, text), row.y, text->font.size * CODE_COLUMN,
                        row.height},
                 0, color);
    if (editing->caret < start || editing->caret >= end + ends_line)
        return;
    Rect caret = {row.x + measure_caret(ui->out, text, editing->caret - start) - 1, row.y, 2,
                  row.height};
    draw_box(ui->out, caret, 0, ui->theme->text);
    ui_add_landmark(ui, LANDMARK_CARET, 0, caret);
}

/* Returns the room that it leaves at its right. */
static Rect draw_row_text(Ui *ui, const Code *code, uint32_t number) {
    TextSpan spans[CODE_SPANS];
    Rect rest = code_grid_place(&code->grid, code->wrapping, number);
    Text text = code_grid_text(&code->grid, code->listing, wrapping_row(code->wrapping, number),
                               ui->theme, spans);
    uint32_t start = (uint32_t)(text.text - code->listing->text);
    if (text.size == 0)
        text.text = "";
    if (!code->editing || !code->editing->has_caret) {
        cut_left(&rest, code->grid.columns ? draw_label_with_tip(ui, rest, &text)
                                           : draw_label(ui->out, rest, &text));
        return rest;
    }

    /* Cut off instead of ending in an ellipsis, so that every byte has its place. */
    draw_push_clip(ui->out, rect_inset(rest, -1, 0));
    draw_selection(ui, rest, code, &text, start, wrapping_ends_line(code->wrapping, number));
    Rect whole = {rest.x, rest.y, measure_text(ui->out, &text), rest.height};
    cut_left(&rest, draw_label(ui->out, whole, &text));
    draw_pop(ui->out);
    return rest;
}

/* The first line of the message, after the code, if there is room for enough of it. */
static void draw_error_note(Ui *ui, const Code *code, Rect *rest, const char *message) {
    static const char *const leads[] = {"Uncaught ", "(in promise) "};
    for (size_t i = 0; i < G_N_ELEMENTS(leads); i++)
        if (g_str_has_prefix(message, leads[i]) && strchr(message, ':'))
            message += strlen(leads[i]);
    if (rest->width <= 110)
        return;
    cut_left(rest, 2 * GAP);
    Text text = {message, strcspn(message, "\n"),
                 .font = SANS(MAX(roundf(code->grid.font.size * 0.7F), 12), 500),
                 .color = ui->theme->bad};
    cut_left(rest, draw_label_with_tip(ui, *rest, &text));
}

static uint32_t failed_line(const Ui *ui, const Code *code) {
    const ConsoleLine *error = &ui->moments[code->pane].error;
    if (!error->text || error->site.file != code->grid.file)
        return 0;
    /* An unclosed bracket is reported past the last line. */
    return MIN(code_shown_line(code, error->site.line),
               wrapping_row(code->wrapping, code->row_count)->line);
}

static void draw_rows(Ui *ui, Rect area, const Code *code) {
    const Theme *theme = ui->theme;
    const Moment *moment = &ui->moments[code->pane];
    const CodeGrid *grid = &code->grid;
    uint32_t running = code_running_line(ui, code), failed = failed_line(ui, code);
    Color accent = theme_phase_color(theme, moment->main.phase);
    bool has_expression = code->step && code_mark_expression(ui, code);
    if (code->step)
        code_mark_name(ui, code);
    Heat heat = code_heat(ui, code);
    Rect *room = g_new0(Rect, grid->rows + 1);
    area.width = rect_right(grid->area) - area.x;
    for (uint32_t number = grid->top; number < code_end_row(code); number++) {
        const CodeRow *row = wrapping_row(code->wrapping, number);
        bool runs = row->line == running, fails = row->line == failed;
        Rect band = cut_top(&area, grid->row_height);
        code_shade_row(ui, code, &heat, row->line, band);
        if (runs)
            mark_row(ui, band, accent, has_expression ? 0.06F : 0.2F);
        else if (fails)
            mark_row(ui, band, theme->bad, 0.2F);
        band.width = grid->area.x - band.x - 2 * grid->font.size * CODE_COLUMN;
        Color ink = runs ? theme->text : theme->faint;
        if (row->column == 1 || number == grid->top)
            draw_label(ui->out, band,
                       &(Text){fails ? "×" : ui_format(ui, "%u", row->line), .font = grid->font,
                               .color = fails ? theme->bad : ink, .align = ALIGN_RIGHT});
        room[number - grid->top] = draw_row_text(ui, code, number);
        if (fails && wrapping_ends_line(code->wrapping, number))
            draw_error_note(ui, code, &room[number - grid->top], moment->error.text);
        if (wrapping_ends_line(code->wrapping, number))
            code_draw_heat_note(ui, code, &heat, row->line, room[number - grid->top]);
    }
    g_array_unref(heat.lines);
    if (code->step)
        code_draw_tags(ui, code, room);
    g_free(room);
}

static void draw_edit_hint(Ui *ui, Rect area) {
    Text text = {_("Click to edit"), .font = SANS(11, 500), .color = ui->theme->muted,
                 .align = ALIGN_CENTRE};
    area = cut_bottom(&area, 19);
    cut_right(&area, 8);
    Rect tag = cut_right(&area, measure_text(ui->out, &text) + 14);
    draw_box(ui->out, tag, 4, ui->theme->raised);
    draw_label(ui->out, tag, &text);
}

static void draw_file(Ui *ui, Rect area, const Code *code, uint32_t last_top) {
    const CodeGrid *grid = &code->grid;
    ui->code_grids[code->pane] = *grid;
    ui_add_landmark(
        ui, LANDMARK_CODE_CELL, code->pane,
        (Rect){grid->area.x, grid->area.y, grid->font.size * CODE_COLUMN, grid->row_height});
    Action action = {ACTION_CODE, .pane = code->pane};
    bool pointed_at = ui_add_hit(ui, (Hit){area, action, .focusable = last_top > 1,
                                           .at = (float)grid->top, .limit = (float)last_top});
    draw_scroll_bar(ui, area, (float)(grid->top - 1), (float)grid->rows, (float)code->row_count,
                    action);
    draw_rows(ui, area, code);
    if (pointed_at && !ui->tip.text && code->editing && !code->editing->has_caret)
        draw_edit_hint(ui, area);
}

static bool has_several_files(const Ui *ui, int pane) {
    return trace_nth_source(ui->scene->panes[pane].trace, 1) != NULL;
}

static Text tab_text(const Ui *ui, const TraceSource *source, bool is_shown) {
    return (Text){source->name, .font = SANS(11, is_shown ? 600 : 400), .align = ALIGN_CENTRE,
                  .color = is_shown ? ui->theme->text : ui->theme->muted};
}

/* A package's file has a tab only while it is shown. */
static float tab_width(Ui *ui, const TraceSource *source, uint32_t shown) {
    Text text = tab_text(ui, source, source->file == shown);
    return source->is_stepped_over && source->file != shown ? 0 : measure_text(ui->out, &text) + 14;
}

/* As far back as leaves the shown file, and the start of the next, in sight. */
static size_t first_tab(Ui *ui, const Trace *trace, uint32_t shown, float room) {
    size_t first = 0;
    while (trace_nth_source(trace, first + 1) && trace_nth_source(trace, first)->file != shown)
        first++;
    room -= tab_width(ui, trace_nth_source(trace, first), shown) + LEAST_TAB_WIDTH + 1;
    while (first > 0 && (room -= tab_width(ui, trace_nth_source(trace, first - 1), shown)) >= 0)
        first--;
    return first;
}

/* Cuts a row of tabs off the top, if the page has scripts in several files. */
static void file_tabs(Ui *ui, Rect *rest, int pane, uint32_t shown) {
    const Trace *trace = ui->scene->panes[pane].trace;
    if (!has_several_files(ui, pane) || rest->height < 120)
        return;
    Rect row = rect_inset(cut_top(rest, TABS_HEIGHT), 4, 0);
    const TraceSource *source;
    for (size_t i = first_tab(ui, trace, shown, row.width);
         (source = trace_nth_source(trace, i)) && row.width > LEAST_TAB_WIDTH; i++) {
        bool is_shown = source->file == shown;
        Text text = tab_text(ui, source, is_shown);
        Rect tab = cut_left(&row, tab_width(ui, source, shown));
        if (tab.width == 0)
            continue;
        tab.height -= 2;
        Action action = {ACTION_SHOW_FILE, (int)source->file, pane};
        if (add_control(ui, tab, 4, action) || is_shown)
            draw_box(ui->out, tab, 4, color_mix(ui->theme->card, ui->theme->raised, 0.6F));
        draw_label(ui->out, rect_inset(tab, 6, 0), &text);
    }
}

void code_view(Ui *ui, Rect area, int pane, const ShownStep *step) {
    const Pane *state = &ui->scene->panes[pane];
    Site interest = code_site_of_interest(ui, pane, step);
    uint32_t file = interest.file ? interest.file : trace_home_file(state->trace);
    file = state->code_file ? state->code_file : file;
    draw_card(ui, area);
    Rect rest = rect_inset(area, MARGIN_ACROSS, MARGIN_DOWN);
    file_tabs(ui, &rest, pane, file);
    float usual_height = rest.height;
    editor_bar_view(ui, &rest, pane);
    notice_view(ui, &rest, pane);

    const TraceSource *source = trace_source(state->trace, file);
    if (source && !*source->text && trace_info(state->trace)->run.host == HOST_CHROMIUM) {
        const char *words = ui_words(ui, _("The text of %s is not available."), source->name);
        draw_label(
            ui->out, rect_inset(cut_top(&rest, TABS_HEIGHT), PADDING, 0),
            &(Text){words, .align = ALIGN_START, .font = SANS(13, 400), .color = ui->theme->muted});
        return;
    }
    Code code = {pane, step, .grid.file = file};
    code.editing = file == 1 && state->editing.revision ? &state->editing : NULL;
    code.listing =
        code.editing ? code.editing->revision->listing : ui_listing(ui, state->trace, file);
    if (!code.listing)
        return;
    code_lay_out(ui, &code, rest, usual_height);
    uint32_t last_top = code.row_count > code.grid.rows ? code.row_count - code.grid.rows + 1 : 1;
    uint32_t top = state->code_top ? state->code_top : code_top_row(&code, interest);
    code.grid.top = MIN(top, last_top);
    draw_file(ui, rest, &code, last_top);
}

float code_height(Ui *ui, float width, int pane) {
    Trace *trace = ui->scene->panes[pane].trace;
    const Listing *listing = ui_listing(ui, trace, trace_home_file(trace));
    return (listing ? code_natural_height(listing, width - 2 * MARGIN_ACROSS) : 0) +
           2 * MARGIN_DOWN + (has_several_files(ui, pane) ? TABS_HEIGHT : 0);
}
