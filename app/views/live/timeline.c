/* What ran when, scrolling from right to left, and what became of each frame. */
#include "app/views/live/live_panels.h"

static const float ROW_HEIGHT = 21, LABEL_WIDTH = 82, LEAST_LABELLED = 56;
/* Shorter spans merge up to this width, and keep a gap: many tasks never look like one. */
static const float STRIPE = 3;
enum { MAX_WORKER_LANES = 4, MAX_LANES = 5 + MAX_WORKER_LANES };

typedef struct {
    const char *name;
    Track track; /* TRACK_COUNT for the frames */
    uint8_t thread;
    Color color;
} Lane;

typedef struct {
    Ui *ui;
    const Trace *trace;
    const Moment *moment;
    TimeRange range;
    double per_unit; /* nanoseconds */
} Ruler;

static bool has_forced_layouts(const Trace *trace, Nanos time) {
    g_autoptr(GArray) spans =
        timeline_spans(trace, 0, TRACK_FORCED_LAYOUTS, (TimeRange){0, time, time + 1});
    return spans->len > 0;
}

static size_t list_lanes(const Ui *ui, int pane, Lane lanes[MAX_LANES]) {
    const Theme *theme = ui->theme;
    const Trace *trace = ui->scene->panes[pane].trace;
    const Moment *moment = &ui->moments[pane];
    bool node = pane_is_node(ui, pane);
    size_t count = 0;
    lanes[count++] = (Lane){node ? "Callbacks" : "Tasks", TRACK_TASKS, 0, theme->task};
    if (node)
        lanes[count++] = (Lane){"nextTick", TRACK_TICKS, 0, theme->tick};
    lanes[count++] = (Lane){"Microtasks", TRACK_MICROTASKS, 0, theme->microtask};
    if (has_forced_layouts(trace, moment->time))
        lanes[count++] = (Lane){"Forced layout", TRACK_FORCED_LAYOUTS, 0, theme->warning};
    if (!node) {
        lanes[count++] = (Lane){"rAF, paint", TRACK_RENDER, 0, theme->frame};
        lanes[count++] = (Lane){"Frames", TRACK_COUNT, 0, theme->good};
    }
    size_t workers = MIN(moment->worker_count, MAX_WORKER_LANES);
    for (size_t i = moment->worker_count - workers; i < moment->worker_count; i++)
        lanes[count++] = (Lane){"Worker", TRACK_TASKS, moment->workers[i].lane, theme->worker};
    return count;
}

float timeline_height(const Ui *ui, int pane) {
    Lane lanes[MAX_LANES];
    float count = (float)list_lanes(ui, pane, lanes);
    return MIN(count * ROW_HEIGHT, 44 + count * 11);
}

static Nanos timeline_span(const Ui *ui, int pane) {
    const Moment *moment = &ui->moments[pane];
    if (ui->scene->panes[pane].timeline_span)
        return ui->scene->panes[pane].timeline_span;
    bool is_over = !moment->active && moment->next_due == NEVER;
    return is_over ? CLAMP(moment->time, MILLISECOND, 3 * SECOND) : 3 * SECOND;
}

static float place_of(const Ruler *ruler, Nanos time) {
    time = CLAMP(time, ruler->range.from, ruler->range.to);
    return (float)((double)(time - ruler->range.from) / ruler->per_unit);
}

static Rect bar_of(const Ruler *ruler, Rect row, Nanos start, Nanos end) {
    float pixel = draw_pixel_size(ruler->ui->out);
    float left = roundf(place_of(ruler, start) / pixel) * pixel;
    float width = place_of(ruler, end) - place_of(ruler, start);
    return (Rect){row.x + left, row.y, MAX(roundf((width - 1) / pixel) * pixel, MAX(pixel, 1)),
                  row.height};
}

static Text bar_text(const char *words, Color color, Rect bar) {
    return (Text){words, .font = SANS(MIN(12, floorf(bar.height - 1)), 600), .color = color,
                  .tabular = true};
}

static const char *span_words(const Ruler *ruler, const Span *span, const Lane *lane) {
    Ui *ui = ruler->ui;
    const ThreadMoment *thread = &ruler->moment->main;
    const char *job = job_words(ui, span->kind, span->name);
    if (span->count > 1)
        return ui_format(ui, "%s ×%s", job, ui_number(ui, span->count));
    const char *length = ui_duration(ui, MIN(span->end, ruler->range.to) - span->start);
    if (ruler->moment->end || (!span->running && span->end <= ruler->range.to))
        return ui_format(ui, "%s · %s", job, length);
    const char *inner = lane->thread == 0 && thread->stack_count ? thread->stack[0].name : "";
    if (g_ascii_isalpha(*inner) && !g_str_equal(inner, span->name))
        job = ui_format(ui, "%s · %s()", job, inner);
    return ui_format(ui, "%s · %s and running", job, length);
}

/* Finer, so that each frame of three seconds has a bar of its own. */
static TimeRange range_for_frames(const Ruler *ruler) {
    return (TimeRange){ruler->range.from, ruler->range.to, ruler->range.resolution * 2 / 3};
}

static void draw_spans(const Ruler *ruler, Rect row, const Lane *lane) {
    Ui *ui = ruler->ui;
    TimeRange range = lane->track == TRACK_RENDER ? range_for_frames(ruler) : ruler->range;
    g_autoptr(GArray) spans = timeline_spans(ruler->trace, lane->thread, lane->track, range);
    for (guint i = 0; i < spans->len; i++) {
        const Span *span = &g_array_index(spans, Span, i);
        Rect bar = bar_of(ruler, row, span->start, span->end);
        draw_box(ui->out, bar, bar.width > 6 ? 2 : 0, lane->color);
        if (bar.width < LEAST_LABELLED)
            continue;
        Text text = bar_text(span_words(ruler, span, lane), ui->theme->on_accent, bar);
        Rect inside = rect_inset(bar, 6, 0);
        if (measure_text(ui->out, &text) > inside.width && span->count <= 1)
            text.text = ui_duration(ui, MIN(span->end, ruler->range.to) - span->start);
        draw_label(ui->out, inside, &text);
    }
}

static void label_drops(const Ruler *ruler, Rect row, Nanos start, Nanos end, int64_t count) {
    Ui *ui = ruler->ui;
    Rect bar = bar_of(ruler, row, start, end);
    if (bar.width < LEAST_LABELLED || start <= ruler->range.from + ruler->range.resolution)
        count = 0; /* its beginning is out of sight */
    const char *words = count ? ui_format(ui, "%s dropped", ui_number(ui, count)) : "dropped";
    Text text = bar_text(words, ui->theme->bad, bar);
    text.align = ALIGN_CENTRE;
    float width = measure_text(ui->out, &text) + 12;
    if (width + 12 > bar.width)
        return;
    Rect plate = rect_centred(bar, width, bar.height);
    draw_box(ui->out, plate, 0, ui->theme->card);
    draw_label(ui->out, plate, &text);
}

/* A presented frame is a whole bar, and a dropped one is a broken bar. */
static void draw_frames(const Ruler *ruler, Rect row) {
    const Theme *theme = ruler->ui->theme;
    DrawList *out = ruler->ui->out;
    g_autoptr(GArray) frames = timeline_frames(ruler->trace, range_for_frames(ruler));
    Nanos drops_began = 0;
    int64_t drops = 0;
    for (guint i = 0; i < frames->len; i++) {
        const FrameSpan *frame = &g_array_index(frames, FrameSpan, i);
        Rect bar = bar_of(ruler, row, frame->start, frame->end);
        if (frame->outcome == FRAME_PRESENTED)
            draw_box(out, bar, 0, theme->good);
        if (frame->outcome != FRAME_DROPPED)
            continue;
        draw_box(out, cut_top(&bar, row.height / 3), 0, theme->bad);
        draw_box(out, cut_bottom(&bar, row.height / 3), 0, theme->bad);
        drops_began = drops ? drops_began : frame->start;
        drops += frame->totals.dropped;
        if (i + 1 == frames->len || frame[1].outcome != FRAME_DROPPED) {
            label_drops(ruler, row, drops_began, frame->end, drops);
            drops = 0;
        }
    }
}

void timeline_view(Ui *ui, Rect area, int pane) {
    const Moment *moment = &ui->moments[pane];
    Rect labels = cut_left(&area, LABEL_WIDTH);
    cut_right(&area, 4);
    if (rect_is_empty(area))
        return;
    Nanos span = timeline_span(ui, pane);
    Ruler ruler = {ui, ui->scene->panes[pane].trace, moment, .per_unit = (double)span / area.width};
    /* It scrolls by whole pixels, so that no bar changes its width on the way. */
    double per_pixel = ruler.per_unit * draw_pixel_size(ui->out);
    Nanos from = (Nanos)(ceil((double)MAX(moment->time - span, 0) / per_pixel) * per_pixel);
    ruler.range = (TimeRange){from, moment->time, (Nanos)(ruler.per_unit * STRIPE) + 1};
    ui_add_hit(ui, (Hit){area, {ACTION_TIMELINE, .pane = pane}, .at = (float)nanos_to_ms(span)});

    Lane lanes[MAX_LANES];
    size_t count = list_lanes(ui, pane, lanes);
    labels.height = area.height = MIN(area.height, (float)count * ROW_HEIGHT);
    for (size_t i = 0; i < count; i++) {
        Rect label = rect_row(labels, i, count, 0);
        Rect row = rect_inset(rect_row(area, i, count, 0), 0, label.height > 18 ? 3 : 1.5F);
        const char *name = lanes[i].name;
        if (lanes[i].thread && moment->worker_count > 1)
            name = ui_format(ui, "%s %u", name, lanes[i].thread);
        draw_label(ui->out, label,
                   &(Text){name, .font = SANS(label.height > 15 ? 12 : 10, 400),
                           .color = ui->theme->muted});
        if (lanes[i].track == TRACK_COUNT)
            draw_frames(&ruler, row);
        else
            draw_spans(&ruler, row, &lanes[i]);
        /* A worker has one row, which its microtasks share. */
        if (lanes[i].thread)
            draw_spans(&ruler, row,
                       &(Lane){name, TRACK_MICROTASKS, lanes[i].thread, ui->theme->microtask});
    }
    draw_box(ui->out, (Rect){area.x + place_of(&ruler, moment->time) + 2, area.y, 2, area.height},
             0, ui->theme->faint);
}

void remarks_view(Ui *ui, Rect area, int pane) {
    const Moment *moment = &ui->moments[pane];
    const ThreadMoment *thread = &moment->main;
    Text text = {ui_format(ui, "%s across", ui_duration(ui, timeline_span(ui, pane))),
                 .font = SANS(12, 400), .color = ui->theme->faint, .align = ALIGN_RIGHT,
                 .tabular = true};
    const char *folded = ui_format(ui, "%s folded", ui_number(ui, thread->jobs_folded));
    const char *flood =
        ui_format(ui, "%s %s without a break", ui_number(ui, thread->microtasks_this_turn),
                  thread->phase == PHASE_TICKS ? "ticks" : "microtasks");
    /* The first of these that applies and fits. */
    const char *remarks[] = {
        frozen_for(moment) && thread->microtasks_this_turn > 1 ? flood : NULL,
        thread->jobs_folded ? ui_format(ui, "%s: counted, not recorded", folded) : NULL,
        thread->jobs_folded ? folded : NULL,
        text.text,
    };
    for (size_t i = 0; i < G_N_ELEMENTS(remarks); i++) {
        text.text = remarks[i];
        text.color = i + 1 < G_N_ELEMENTS(remarks) ? ui->theme->text : ui->theme->faint;
        if (text.text && measure_text(ui->out, &text) <= area.width) {
            draw_label(ui->out, area, &text);
            return;
        }
    }
}
