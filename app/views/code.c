/* The code, with the running line and the line of the latest error. */
#include "app/views/panels.h"

enum { LONGEST_LINE_BYTES = 400, MAX_SPANS = 96 };
/* The advance of JetBrains Mono, as a share of its size. */
static const float COLUMN = 0.6F;
#define LATELY (2 * SECOND)

Text code_line_text(const Theme *theme, const Listing *listing, uint32_t line, Font font) {
    static TextSpan spans[MAX_SPANS];
    const Color colors[] = {theme->keyword, theme->string, theme->number, theme->comment,
                            theme->tag};
    uint32_t start = listing_line_start(listing, line);
    uint32_t end = start + MIN(listing_line_size(listing, line), TEXT_MAX_BYTES);
    size_t count = 0;
    for (size_t i = listing_token_after(listing, start);
         i < listing->tokens->len && count < MAX_SPANS; i++) {
        Token token = g_array_index(listing->tokens, Token, i);
        if (token.start >= end)
            break;
        spans[count++] = (TextSpan){MAX(token.start, start) - start, MIN(token.end, end) - start,
                                    colors[token.kind], false};
    }
    return (Text){end > start ? listing->text + start : "",
                  end - start,
                  font,
                  theme->text,
                  .spans = spans,
                  .span_count = count};
}

/* The innermost running line that is in this file, or 0. */
static uint32_t running_line(const ThreadMoment *thread, uint32_t file) {
    if (thread->line.file == file)
        return thread->line.line;
    for (size_t i = 0; i < thread->stack_count; i++)
        if (thread->stack[i].site.file == file)
            return thread->stack[i].site.line;
    return 0;
}

/* Where to look. Live, that is not the running line itself, which changes too fast to follow. */
static Site site_of_interest(const Canvas *canvas, int pane) {
    const Moment *moment = &canvas->moments[pane];
    const ThreadMoment *thread = &moment->main;
    bool stands_still = canvas->scene->mode != MODE_LIVE || frozen_for(moment);
    if (stands_still && thread->line.line)
        return thread->line;
    if (moment->error.text && moment->error.site.line)
        return moment->error.site;
    TimeRange lately = {moment->time - LATELY, moment->time, LATELY / 128};
    g_autoptr(GArray) spans =
        timeline_spans(canvas->scene->panes[pane].trace, 0, TRACK_TASKS, lately);
    Span longest = {.busy = 2 * MILLISECOND, .site.file = 1};
    for (guint i = 0; i < spans->len; i++) {
        const Span *span = &g_array_index(spans, Span, i);
        if (span->site.file == 1 && span->busy > longest.busy && span->end < moment->time)
            longest = *span;
    }
    return longest.site;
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

static void mark_line(Canvas *canvas, Rect row, Color color) {
    draw_box(canvas->out, row, 0, color_mix(canvas->theme->card, color, 0.2F));
    draw_box(canvas->out, cut_left(&row, 3), 0, color);
}

static void draw_lines(Canvas *canvas, Rect area, int pane, uint32_t file, uint32_t wanted) {
    const Theme *theme = canvas->theme;
    const Pane *state = &canvas->scene->panes[pane];
    const Moment *moment = &canvas->moments[pane];
    const Listing *listing = canvas_listing(canvas, state->trace, file);
    if (!listing)
        return;
    uint32_t count = listing_line_count(listing);
    count -= count > 1 && listing_line_size(listing, count) == 0;
    float gutter = MAX(floorf(log10f((float)count)) + 1, 2) + 3;
    float size = floorf(2 * (area.width - 6) / ((float)listing->columns + gutter) / COLUMN) / 2;
    Font font = MONO(CLAMP(size, 11.5F, area.width > 500 ? 15 : 13));
    float height = roundf(font.size * 1.5F);
    uint32_t rows = (uint32_t)(area.height / height);
    uint32_t last_top = count > rows ? count - rows + 1 : 1;
    uint32_t top =
        MIN(state->code_top ? state->code_top : top_line(listing, wanted, rows), last_top);
    canvas_add_hit(canvas, (Hit){area,
                                 {ACTION_CODE, .pane = pane},
                                 .focusable = last_top > 1,
                                 .at = (float)top,
                                 .limit = (float)last_top});
    draw_scroll_bar(canvas, area, (float)(top - 1), (float)rows, (float)count,
                    (Action){ACTION_CODE, .pane = pane});

    uint32_t running = running_line(&moment->main, file);
    uint32_t failed =
        moment->error.text && moment->error.site.file == file ? moment->error.site.line : 0;
    cut_right(&area, 6);
    for (uint32_t line = top; line <= count && line < top + rows; line++) {
        Rect row = cut_top(&area, height);
        if (line == running || line == failed)
            mark_line(canvas, row,
                      line == running ? theme_phase_color(theme, moment->main.phase) : theme->bad);
        Rect number = cut_left(&row, (gutter - 1.5F) * font.size * COLUMN);
        cut_left(&row, 1.5F * font.size * COLUMN);
        draw_label(canvas->out, number,
                   &(Text){line == failed ? "×" : canvas_format(canvas, "%u", line), .font = font,
                           .color = line == failed ? theme->bad : theme->faint,
                           .align = ALIGN_RIGHT});
        Text text = code_line_text(theme, listing, line, font);
        text.size = MIN(text.size, LONGEST_LINE_BYTES);
        draw_label(canvas->out, row, &text);
    }
}

/* Cuts a row of tabs off the top, if the page has scripts in several files. */
static void file_tabs(Canvas *canvas, Rect *rest, int pane, uint32_t shown) {
    const Trace *trace = canvas->scene->panes[pane].trace;
    if (!trace_nth_source(trace, 1) || rest->height < 120)
        return;
    Rect row = rect_inset(cut_top(rest, 20), 4, 0);
    const TraceSource *source;
    for (size_t i = 0; (source = trace_nth_source(trace, i)) && row.width > 60; i++) {
        bool is_shown = source->file == shown;
        Text text = {source->name, .font = SANS(11, is_shown ? 600 : 400), .align = ALIGN_CENTRE,
                     .color = is_shown ? canvas->theme->text : canvas->theme->muted};
        Rect tab = cut_left(&row, measure_text(canvas->out, &text) + 14);
        tab.height -= 2;
        Action action = {ACTION_SHOW_FILE, (int)source->file, pane};
        if (add_control(canvas, tab, 4, action) || is_shown)
            draw_box(canvas->out, tab, 4,
                     color_mix(canvas->theme->card, canvas->theme->raised, 0.6F));
        draw_label(canvas->out, rect_inset(tab, 6, 0), &text);
    }
}

void code_view(Canvas *canvas, Rect area, int pane) {
    const Pane *state = &canvas->scene->panes[pane];
    draw_card(canvas, area);
    Rect rest = rect_inset(area, 4, 7);
    notice_view(canvas, &rest, pane);
    Site interest = site_of_interest(canvas, pane);
    uint32_t file = state->code_file ? state->code_file : MAX(interest.file, 1);
    file_tabs(canvas, &rest, pane, file);
    draw_lines(canvas, rest, pane, file, interest.file == file ? interest.line : 0);
}
