/* The code, with the running line, the line of the latest error, and the editor's selection. */
#include "app/views/panels/panels.h"

#include <string.h>

enum { MAX_SPANS = 96 };
#define LATELY (2 * SECOND)

/* Of the callbacks in the main file that have ended lately. Its line is 0 if none took long. */
static Span longest_lately(const Ui *ui, int pane, Track track) {
    Nanos now = ui->moments[pane].time;
    TimeRange lately = {now - LATELY, now, LATELY / 128};
    g_autoptr(GArray) spans = timeline_spans(ui->scene->panes[pane].trace, 0, track, lately);
    Span longest = {.busy = 2 * MILLISECOND, .site.file = 1};
    for (guint i = 0; i < spans->len; i++) {
        const Span *span = &g_array_index(spans, Span, i);
        if (span->site.file == 1 && span->kind != JOB_SCRIPT && span->busy > longest.busy &&
            span->end < now)
            longest = *span;
    }
    return longest;
}

/* Where to look. Live, that is not the running line itself, which changes too fast to follow. */
static Site site_of_interest(const Ui *ui, int pane) {
    const Moment *moment = &ui->moments[pane];
    const ThreadMoment *thread = &moment->main;
    bool stands_still = ui->scene->mode != MODE_LIVE || frozen_for(moment);
    /* A script that does not parse has a line, though nothing of it ran. */
    bool has_just_failed = moment->error.text && !thread->stack_count && thread->open_count &&
                           moment->error.time >= thread->open[0].since;
    if (stands_still && thread->line.line && !has_just_failed)
        return thread->line;
    if (moment->error.text && moment->error.site.line)
        return moment->error.site;
    Span task = longest_lately(ui, pane, TRACK_TURNS);
    /* A task that only resumes an async function says less than the place where that goes on. */
    Span microtask = longest_lately(ui, pane, TRACK_MICROTASKS);
    return microtask.site.line && microtask.busy > task.busy / 2 ? microtask.site : task.site;
}

static uint32_t top_line(const Listing *listing, uint32_t wanted, uint32_t rows) {
    uint32_t home = listing->first_script_line;
    if (!wanted || (wanted >= home && wanted < home + rows))
        return home;
    /* By half pages, so that the code stands still while a loop runs. */
    uint32_t step = MAX(rows / 2, 1);
    uint32_t above = wanted - 1 - MIN(wanted - 1, rows / 4);
    return above / step * step + 1;
}

/* One file in the panel. */
typedef struct {
    const Listing *listing;
    const Editing *editing; /* NULL if it is not the file in the editor */
    CodeGrid grid;
} Code;

static uint32_t shown_line(const Code *code, uint32_t run_line) {
    return code->editing ? revision_line(code->editing->revision, run_line) : run_line;
}

/* The innermost running line that is in this file, or 0. Live, where the code does not scroll
   after every call, a line that is out of sight gives way to its caller. */
static uint32_t running_line(const Code *code, const ThreadMoment *thread, bool is_live) {
    const CodeGrid *grid = &code->grid;
    for (size_t i = 0; i <= thread->stack_count; i++) {
        Site site = i ? thread->stack[i - 1].site : thread->line;
        if (site.file != grid->file)
            continue;
        uint32_t line = shown_line(code, site.line);
        if (!is_live || (line >= grid->top && line < grid->top + grid->rows))
            return line;
    }
    return 0;
}

static void mark_line(Ui *ui, Rect row, Color color) {
    draw_box(ui->out, row, 0, color_mix(ui->theme->card, color, 0.2F));
    draw_box(ui->out, cut_left(&row, 3), 0, color);
}

static size_t color_spans(const Theme *theme, const Listing *listing, const Text *text,
                          TextSpan spans[MAX_SPANS]) {
    const Color colors[] = {theme->keyword, theme->string, theme->number, theme->comment,
                            theme->tag};
    uint32_t start = (uint32_t)(text->text - listing->text);
    uint32_t end = start + (uint32_t)text->size;
    size_t count = 0;
    for (size_t i = listing_token_after(listing, start);
         i < listing->tokens->len && count < MAX_SPANS; i++) {
        Token token = g_array_index(listing->tokens, Token, i);
        if (token.start >= end)
            break;
        spans[count++] = (TextSpan){MAX(token.start, start) - start, MIN(token.end, end) - start,
                                    colors[token.kind], false};
    }
    return count;
}

/* The selection and the caret, as far as they touch `text`, which starts at byte `start`. */
static void draw_selection(Ui *ui, Rect row, const Code *code, const Text *text, uint32_t start) {
    const Editing *editing = code->editing;
    uint32_t end = start + (uint32_t)text->size;
    uint32_t from = MIN(editing->anchor, editing->caret);
    uint32_t to = MAX(editing->anchor, editing->caret);
    Color color = color_mix(ui->theme->card, ui->theme->focus, 0.3F);
    if (from < end && to > start && text->size)
        draw_highlight(ui->out, row, text,
                       (TextSpan){MAX(from, start) - start, to - start, color, false});
    if (from <= end && to > end)
        draw_box(ui->out,
                 (Rect){row.x + measure_text(ui->out, text), row.y, text->font.size * CODE_COLUMN,
                        row.height},
                 0, color);
    if (editing->caret < start || editing->caret > end)
        return;
    Rect caret = {row.x + measure_caret(ui->out, text, editing->caret - start) - 1, row.y, 2,
                  row.height};
    draw_box(ui->out, caret, 0, ui->theme->text);
    ui_add_landmark(ui, LANDMARK_CARET, 0, caret);
}

/* Returns the width that it took. */
static float draw_code_line(Ui *ui, Rect row, const Code *code, uint32_t line) {
    TextSpan spans[MAX_SPANS];
    Text text = code_grid_line(&code->grid, code->listing, line);
    uint32_t start = (uint32_t)(text.text - code->listing->text);
    text.color = ui->theme->text;
    text.spans = spans;
    text.span_count = color_spans(ui->theme, code->listing, &text, spans);
    if (text.size == 0)
        text.text = "";
    if (!code->editing || !code->editing->has_caret)
        return draw_label(ui->out, row, &text);

    /* Cut off instead of ending in an ellipsis, so that every byte has its place. */
    draw_push_clip(ui->out, rect_inset(row, -1, 0));
    draw_selection(ui, row, code, &text, start);
    row.width = measure_text(ui->out, &text);
    draw_label(ui->out, row, &text);
    draw_pop(ui->out);
    return row.width;
}

/* The first line of the message, after the code, if there is room for enough of it. */
static void draw_error_note(Ui *ui, Rect rest, const char *message) {
    cut_left(&rest, 2 * GAP);
    if (g_str_has_prefix(message, "Uncaught ") && strchr(message, ':'))
        message += strlen("Uncaught ");
    if (rest.width > 90)
        draw_label(ui->out, rest,
                   &(Text){message, strcspn(message, "\n"), .font = SANS(12, 500),
                           .color = ui->theme->bad});
}

/* Sets the code's grid, apart from its top line, and returns the number of lines. */
static uint32_t lay_out(Code *code, Rect area, bool is_stepped) {
    const Editing *editing = code->editing;
    uint32_t count = listing_line_count(code->listing);
    if (!editing || !editing->has_caret)
        count -= count > 1 && listing_line_size(code->listing, count) == 0;
    /* The text keeps its size while it is edited. */
    float columns = (float)(editing ? editing->revision->run_columns : code->listing->columns);
    float gutter = MAX(floorf(log10f((float)count)) + 1, 2) + 3;
    float size = floorf(2 * (area.width - 6) / (columns + gutter) / CODE_COLUMN) / 2;
    /* A short program is stepped through whole, if smaller type allows that. */
    float whole = floorf(2 * floorf(area.height / (float)count) / 1.5F) / 2;
    if (is_stepped && whole >= 12.5F)
        size = MIN(size, whole);
    CodeGrid *grid = &code->grid;
    grid->font = MONO(CLAMP(size, 11.5F, area.width > 500 ? 15 : 13));
    grid->row_height = roundf(grid->font.size * 1.5F);
    grid->rows = (uint32_t)(area.height / grid->row_height);
    grid->left = editing && editing->has_caret ? editing->left : 0;
    cut_right(&area, 6);
    cut_left(&area, gutter * grid->font.size * CODE_COLUMN);
    grid->area = area;
    return count;
}

static void draw_rows(Ui *ui, Rect area, const Code *code, int pane, uint32_t count) {
    const Theme *theme = ui->theme;
    const Moment *moment = &ui->moments[pane];
    const CodeGrid *grid = &code->grid;
    uint32_t running = running_line(code, &moment->main, ui->scene->mode == MODE_LIVE);
    uint32_t failed = moment->error.text && moment->error.site.file == grid->file
                          ? shown_line(code, moment->error.site.line)
                          : 0;
    /* An unclosed bracket is reported past the last line. */
    failed = MIN(failed, count);
    cut_right(&area, 6);
    for (uint32_t line = grid->top; line <= count && line < grid->top + grid->rows; line++) {
        Rect row = cut_top(&area, grid->row_height);
        if (line == running || line == failed)
            mark_line(ui, row,
                      line == running ? theme_phase_color(theme, moment->main.phase) : theme->bad);
        Rect number = cut_left(&row, grid->area.x - row.x);
        cut_right(&number, 1.5F * grid->font.size * CODE_COLUMN);
        draw_label(ui->out, number,
                   &(Text){line == failed ? "×" : ui_format(ui, "%u", line), .font = grid->font,
                           .color = line == failed ? theme->bad : theme->faint,
                           .align = ALIGN_RIGHT});
        cut_left(&row, draw_code_line(ui, row, code, line));
        if (line == failed)
            draw_error_note(ui, row, moment->error.text);
    }
}

static void draw_edit_hint(Ui *ui, Rect area) {
    Text text = {"Click to edit", .font = SANS(11, 500), .color = ui->theme->muted,
                 .align = ALIGN_CENTRE};
    area = cut_bottom(&area, 19);
    cut_right(&area, 8);
    Rect tag = cut_right(&area, measure_text(ui->out, &text) + 14);
    draw_box(ui->out, tag, 4, ui->theme->raised);
    draw_label(ui->out, tag, &text);
}

static void draw_lines(Ui *ui, Rect area, int pane, uint32_t file, uint32_t wanted) {
    const Pane *state = &ui->scene->panes[pane];
    Code code = {.grid.file = file};
    code.editing = file == 1 && state->editing.revision ? &state->editing : NULL;
    code.listing =
        code.editing ? code.editing->revision->listing : ui_listing(ui, state->trace, file);
    if (!code.listing)
        return;
    uint32_t count = lay_out(&code, area, ui->scene->mode == MODE_STEP);
    uint32_t rows = code.grid.rows;
    uint32_t last_top = count > rows ? count - rows + 1 : 1;
    uint32_t top =
        state->code_top ? state->code_top : top_line(code.listing, shown_line(&code, wanted), rows);
    top = code.grid.top = MIN(top, last_top);
    ui->code_grids[pane] = code.grid;
    ui_add_landmark(ui, LANDMARK_CODE_CELL, pane,
                    (Rect){code.grid.area.x, code.grid.area.y, code.grid.font.size * CODE_COLUMN,
                           code.grid.row_height});

    Action action = {ACTION_CODE, .pane = pane};
    bool pointed_at = ui_add_hit(ui, (Hit){area, action, .focusable = last_top > 1,
                                           .at = (float)top, .limit = (float)last_top});
    draw_scroll_bar(ui, area, (float)(top - 1), (float)rows, (float)count, action);
    draw_rows(ui, area, &code, pane, count);
    if (pointed_at && code.editing && !code.editing->has_caret)
        draw_edit_hint(ui, area);
}

/* Cuts a row of tabs off the top, if the page has scripts in several files. */
static void file_tabs(Ui *ui, Rect *rest, int pane, uint32_t shown) {
    const Trace *trace = ui->scene->panes[pane].trace;
    if (!trace_nth_source(trace, 1) || rest->height < 120)
        return;
    Rect row = rect_inset(cut_top(rest, 20), 4, 0);
    const TraceSource *source;
    for (size_t i = 0; (source = trace_nth_source(trace, i)) && row.width > 60; i++) {
        bool is_shown = source->file == shown;
        Text text = {source->name, .font = SANS(11, is_shown ? 600 : 400), .align = ALIGN_CENTRE,
                     .color = is_shown ? ui->theme->text : ui->theme->muted};
        Rect tab = cut_left(&row, measure_text(ui->out, &text) + 14);
        tab.height -= 2;
        Action action = {ACTION_SHOW_FILE, (int)source->file, pane};
        if (add_control(ui, tab, 4, action) || is_shown)
            draw_box(ui->out, tab, 4, color_mix(ui->theme->card, ui->theme->raised, 0.6F));
        draw_label(ui->out, rect_inset(tab, 6, 0), &text);
    }
}

void code_view(Ui *ui, Rect area, int pane) {
    const Pane *state = &ui->scene->panes[pane];
    draw_card(ui, area);
    Rect rest = rect_inset(area, 4, 7);
    editor_bar_view(ui, &rest, pane);
    notice_view(ui, &rest, pane);
    Site interest = site_of_interest(ui, pane);
    uint32_t file = state->code_file ? state->code_file : MAX(interest.file, 1);
    file_tabs(ui, &rest, pane, file);
    draw_lines(ui, rest, pane, file, interest.file == file ? interest.line : 0);
}
