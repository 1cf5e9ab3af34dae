/* The calls of the stretch that the view is paused on, each below its caller. */
#include "app/views/live/ruler.h"
#include "app/views/panels/tips.h"
#include "engine/base/language.h"

static const float HEAD_HEIGHT = 34, TALLEST_ROW = 24, LOWEST_ROW = 15, LEAST_NAMED = 48;

/* A call that several samples in a row have seen. */
typedef struct {
    Call call;
    Nanos start, end;
} Flame;

static bool is_one_call(const Call *a, const Call *b) {
    return a->site.file == b->site.file && g_str_equal(a->name, b->name);
}

static void draw_bar(const Ruler *ruler, Rect row, Nanos start, Nanos end, const char *words,
                     Color color) {
    Ui *ui = ruler->ui;
    Rect bar = bar_of(ruler, row, start, end);
    const char *label = ui_words(ui, "%s · %s", words, ui_duration(ui, end - start));
    draw_box(ui->out, bar, bar.width > 6 ? 2 : 0, color);
    Text text = bar_text(ruler, label, ui->theme->on_accent, bar);
    /* A tip covers the row below, so it comes only where it says more than the bar. */
    if (MAX(measure_text(ui->out, &text) + 8, LEAST_NAMED) > bar.width) {
        add_tip(ui, bar, (Tip){.text = label});
        text.text = words;
    }
    if (bar.width >= LEAST_NAMED)
        draw_label(ui->out, rect_inset(bar, 4, 0), &text);
}

static void draw_track(const Ruler *ruler, Rect row, Track track) {
    Ui *ui = ruler->ui;
    g_autoptr(GArray) spans = timeline_spans(ruler->trace, 0, track, ruler->range);
    for (size_t i = 0; i < spans->len; i++) {
        const Span *span = &g_array_index(spans, Span, i);
        bool is_forced = track == TRACK_FORCED_LAYOUTS;
        const char *words = is_forced ? _("forced layout") : job_words(ui, span->kind, span->name);
        if (!is_forced && (span->running || span->end > ruler->range.to + MILLISECOND))
            words = ui_words(ui, _("%s, not yet over"), words);
        draw_bar(ruler, row, span->start, MIN(span->end, ruler->range.to),
                 span->count > 1 ? ui_words(ui, "%s ×%s", words, ui_number(ui, span->count))
                                 : words,
                 is_forced ? ui->theme->warning : theme_job_color(ui->theme, span->kind));
    }
}

/* A function that calls itself is one bar. */
static size_t read_calls(const Trace *trace, const Slice *slice, Call calls[STACK_MAX_CALLS]) {
    const TraceEntry *sample = trace_entry(trace, slice->record);
    size_t count = record_stack(&sample->record, sample->data, calls), kept = 0;
    for (size_t i = 0; i < count; i++)
        if (kept == 0 || !*calls[i].name || !is_one_call(&calls[i], &calls[kept - 1]))
            calls[kept++] = calls[i];
    return kept;
}

static void draw_flame(const Ruler *ruler, Rect row, const Flame *flame) {
    const Theme *theme = ruler->ui->theme;
    const TraceSource *source = trace_source(ruler->trace, flame->call.site.file);
    draw_bar(ruler, row, flame->start, flame->end,
             *flame->call.name ? flame->call.name : _("(anonymous)"),
             source && source->is_stepped_over ? theme->faint : theme->muted);
}

/* Depths count from the outermost call, and `shown` of them have a row, from `hidden` on. */
static void draw_calls(const Ruler *ruler, Rect first_row, const GArray *slices, size_t hidden,
                       size_t shown) {
    Flame open[STACK_MAX_CALLS];
    size_t depth = 0;
    for (size_t i = 0; i <= slices->len; i++) {
        const Slice *slice = i < slices->len ? &g_array_index(slices, Slice, i) : NULL;
        Call calls[STACK_MAX_CALLS];
        size_t count = slice ? read_calls(ruler->trace, slice, calls) : 0, kept = 0;
        while (kept < MIN(depth, count) && open[kept].end == slice->start &&
               is_one_call(&open[kept].call, &calls[count - 1 - kept]))
            open[kept++].end = slice->end;
        for (size_t level = MAX(kept, hidden); level < MIN(depth, hidden + shown); level++) {
            Rect row = first_row;
            row.y += (float)(level - hidden) * (first_row.height + 2);
            draw_flame(ruler, row, &open[level]);
        }
        for (depth = kept; depth < count; depth++)
            open[depth] = (Flame){calls[count - 1 - depth], slice->start, slice->end};
    }
}

static void draw_head(Ui *ui, Rect row, int pane, size_t left_out, bool has_samples) {
    const Pane *state = &ui->scene->panes[pane];
    const Inspection *inspection = &state->inspection;
    draw_button_end(ui, &row,
                    &(Button){_("Back to live"), {ACTION_RESUME, .pane = pane}, .on_card = true});
    draw_words(ui, &row,
               &(Text){C_("run", "Paused"), .font = SANS(13, 600), .color = ui->theme->text}, GAP);
    g_autofree char *place = inspection_place(state->trace, inspection);
    const char *words =
        ui_words(ui, _("%s from %s on"), ui_duration(ui, inspection->to - inspection->from),
                 ui_duration(ui, inspection->from));
    if (!has_samples)
        words = ui_words(ui, "%s · %s", words, _("no script was sampled"));
    else
        words = ui_words(ui, "%s · %s", words, place ? place : _("no sample at this instant"));
    if (left_out)
        words = ui_words(ui, _("%s · rows left out: %zu"), words, left_out);
    draw_label_with_tip(
        ui, row,
        &(Text){words, .font = SANS(13, 400), .align = ALIGN_START, .color = ui->theme->muted});
}

void flame_view(Ui *ui, Rect area, int pane) {
    const Pane *state = &ui->scene->panes[pane];
    const Inspection *inspection = &state->inspection;
    Rect head = cut_top(&area, HEAD_HEIGHT);
    cut_bottom(&head, HEAD_HEIGHT - BUTTON_HEIGHT);
    Ruler ruler = {ui, state->trace, &ui->moments[pane], .type_size = 12,
                   .per_unit = (double)(inspection->to - inspection->from) / MAX(area.width, 1)};
    ruler.range =
        (TimeRange){inspection->from, inspection->to, (Nanos)(ruler.per_unit * STRIPE) + 1};

    g_autoptr(GArray) slices = samples_between(state->trace, inspection->from, inspection->to);
    g_autoptr(GArray) forced = timeline_spans(state->trace, 0, TRACK_FORCED_LAYOUTS, ruler.range);
    size_t deepest = 0, paused_depth = 0, other_rows = 1 + (forced->len > 0);
    for (size_t i = 0; i < slices->len; i++) {
        Call calls[STACK_MAX_CALLS];
        const Slice *slice = &g_array_index(slices, Slice, i);
        size_t count = read_calls(state->trace, slice, calls);
        deepest = MAX(deepest, count);
        if (slice->end <= inspection->time)
            paused_depth = count;
    }
    size_t room = (size_t)MAX(area.height / LOWEST_ROW - (float)other_rows, 0);
    size_t shown = MIN(deepest, room);
    draw_head(ui, head, pane, deepest - shown, deepest > 0);
    if (area.height < LOWEST_ROW * (float)other_rows || area.width < 1)
        return;

    ui_add_hit(ui, (Hit){area, .action = {ACTION_FLAME_CHART, .pane = pane}});
    float step = floorf(MIN(area.height / (float)(shown + other_rows), TALLEST_ROW));
    Rect row = {area.x, area.y, area.width, step - 2};
    draw_track(&ruler, row, TRACK_TURNS);
    draw_track(&ruler, row, TRACK_RENDER);
    row.y += step;
    draw_calls(&ruler, row, slices, paused_depth - MIN(paused_depth, shown), shown);
    row.y += step * (float)shown;
    draw_track(&ruler, row, TRACK_FORCED_LAYOUTS);
    draw_box(ui->out,
             (Rect){area.x + place_of(&ruler, inspection->time) - 1, area.y, 2, area.height}, 0,
             ui->theme->text);
}

void add_inspect_hit(const Ruler *ruler, Rect row, int pane, Nanos start, Nanos end) {
    Ui *ui = ruler->ui;
    if (!ui->scene->has_controls)
        return;
    Rect bar = bar_of(ruler, row, start, end);
    Action action = {ACTION_INSPECT, (int)(start / MILLISECOND), pane};
    Hit hit = {bar, action, .focusable = true, .at = (float)(start % MILLISECOND),
               .limit = (float)nanos_to_ms(end - start)};
    if (ui_add_hit(ui, hit) || action_equal(ui->scene->focus, action))
        draw_box(ui->out, bar, 2, color_fade(ui->theme->focus, 0.15F));
    add_tip(ui, bar, (Tip){.text = _("Click to pause here, and see its calls and lines")});
}
