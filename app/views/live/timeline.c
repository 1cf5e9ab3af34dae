/* What ran when, scrolling from right to left, and what became of each frame. */
#include "app/views/live/ruler.h"

#include "app/views/live/lanes.h"
#include "app/views/panels/server.h"
#include "engine/base/language.h"

static const float ROW_HEIGHT = 21, LABEL_WIDTH = 82, LABEL_GAP = 4;
/* A taller panel gives its lanes up to this height, and its type grows half as fast. */
static const float TALLEST_ROW = 84, LARGEST_TYPE = 16;
enum { ROWS_OF_REQUESTS = 4 };

size_t list_lanes(const Ui *ui, int pane, Lane lanes[MAX_LANES]) {
    const Theme *theme = ui->theme;
    const Trace *trace = ui->scene->panes[pane].trace;
    const Moment *moment = &ui->moments[pane];
    bool node = pane_is_node(ui, pane);
    const Server *server = pane_server(ui, pane);
    size_t count = 0;
    if (server && server->speaks_http)
        lanes[count++] = (Lane){_("Requests"), .kind = LANE_REQUESTS};
    lanes[count++] =
        (Lane){node ? _("Callbacks") : _("Tasks"), TRACK_TASKS, 0, .color = theme->task};
    if (node)
        lanes[count++] = (Lane){"nextTick", TRACK_TICKS, 0, .color = theme->tick};
    lanes[count++] = (Lane){_("Microtasks"), TRACK_MICROTASKS, 0, .color = theme->microtask};
    if (timeline_has(trace, TRACK_FORCED_LAYOUTS, moment->time))
        lanes[count++] =
            (Lane){_("Forced layout"), TRACK_FORCED_LAYOUTS, 0, .color = theme->warning};
    if (timeline_has(trace, TRACK_FRAME_EVENTS, moment->time))
        lanes[count++] = (Lane){_("Frame events"), TRACK_FRAME_EVENTS, 0, .color = theme->frame};
    if (timeline_has(trace, TRACK_OBSERVERS, moment->time))
        lanes[count++] = (Lane){_("Observers"), TRACK_OBSERVERS, 0, .color = theme->frame};
    if (!node) {
        lanes[count++] = (Lane){_("rAF, paint"), TRACK_RENDER, 0, .color = theme->frame};
        lanes[count++] = (Lane){_("Frames"), .color = theme->good, .kind = LANE_FRAMES};
    }
    if (moment->frames.composited)
        lanes[count++] =
            (Lane){_("Compositor"), .color = theme->compositor, .kind = LANE_COMPOSITOR};
    size_t workers = MIN(moment->worker_count, MAX_WORKER_LANES);
    for (size_t i = moment->worker_count - workers; i < moment->worker_count; i++)
        lanes[count++] =
            (Lane){_("Worker"), TRACK_TASKS, moment->workers[i].lane, .color = theme->worker};
    return count;
}

/* Beyond one for each lane. Only the first can have more. */
static float extra_rows(const Lane *lanes) {
    return lanes[0].kind == LANE_REQUESTS ? ROWS_OF_REQUESTS - 1 : 0;
}

float timeline_height(const Ui *ui, int pane) {
    Lane lanes[MAX_LANES];
    float count = (float)list_lanes(ui, pane, lanes);
    return MIN(count * ROW_HEIGHT, 44 + count * 11) + extra_rows(lanes) * ROW_HEIGHT;
}

static Nanos timeline_span(const Ui *ui, int pane) {
    const Moment *moment = &ui->moments[pane];
    if (ui->scene->panes[pane].timeline_span)
        return ui->scene->panes[pane].timeline_span;
    bool is_over = !moment->active && moment->next_due == NEVER && !moment->frames.composited;
    return is_over ? CLAMP(moment->time, MILLISECOND, USUAL_TIMELINE_SPAN) : USUAL_TIMELINE_SPAN;
}

float place_of(const Ruler *ruler, Nanos time) {
    time = CLAMP(time, ruler->range.from, ruler->range.to);
    return (float)((double)(time - ruler->range.from) / ruler->per_unit);
}

Rect bar_of(const Ruler *ruler, Rect row, Nanos start, Nanos end) {
    float pixel = draw_pixel_size(ruler->ui->out);
    float left = roundf(place_of(ruler, start) / pixel) * pixel;
    float width = place_of(ruler, end) - place_of(ruler, start);
    return (Rect){row.x + left, row.y, MAX(roundf((width - 1) / pixel) * pixel, MAX(pixel, 1)),
                  row.height};
}

Text bar_text(const Ruler *ruler, const char *words, Color color, Rect bar) {
    return (Text){words, .font = SANS(MIN(ruler->type_size, floorf(bar.height - 1)), 600),
                  .color = color, .tabular = true};
}

static const char *span_words(const Ruler *ruler, const Span *span, const Lane *lane) {
    Ui *ui = ruler->ui;
    const ThreadMoment *thread = &ruler->moment->main;
    const char *job = job_words(ui, span->kind, span->name);
    if (span->count > 1)
        return ui_words(ui, "%s ×%s", job, ui_number(ui, span->count));
    const char *length = ui_duration(ui, MIN(span->end, ruler->range.to) - span->start);
    if (ruler->moment->end || (!span->running && span->end <= ruler->range.to))
        return ui_words(ui, "%s · %s", job, length);
    const char *inner = lane->thread == 0 && thread->stack_count ? thread->stack[0].name : "";
    if (g_ascii_isalpha(*inner) && !g_str_equal(inner, span->name))
        job = ui_words(ui, "%s · %s", job, ui_format(ui, "%s()", inner));
    return ui_words(ui, _("%s · %s and running"), job, length);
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
        Text text = bar_text(ruler, span_words(ruler, span, lane), ui->theme->on_accent, bar);
        Rect inside = rect_inset(bar, 6, 0);
        if (measure_text(ui->out, &text) > inside.width && span->count <= 1)
            text.text = ui_duration(ui, MIN(span->end, ruler->range.to) - span->start);
        draw_label(ui->out, inside, &text);
    }
}

static void label_drops(const Ruler *ruler, Rect row, Nanos start, Nanos end) {
    Ui *ui = ruler->ui;
    Rect bar = bar_of(ruler, row, start, end);
    /* As in the page's heading, the vsync that is under way does not count yet. */
    int64_t count = timeline_frame_totals(ruler->trace, MIN(end, ruler->range.to)).dropped -
                    timeline_frame_totals(ruler->trace, start).dropped;
    if (bar.width < LEAST_LABELLED || start <= ruler->range.from + ruler->range.resolution)
        count = 0; /* its beginning is out of sight */
    const char *words =
        count ? ui_words(ui, _("%s dropped"), ui_number(ui, count)) : C_("frames", "dropped");
    Text text = bar_text(ruler, words, ui->theme->bad, bar);
    text.align = ALIGN_CENTRE;
    if (count && measure_text(ui->out, &text) + 24 > bar.width)
        text.text = ui_number(ui, count);
    float width = measure_text(ui->out, &text) + 12;
    if (width + 12 > bar.width)
        return;
    Rect plate = rect_centred(bar, width, bar.height);
    draw_box(ui->out, plate, 0, ui->theme->card);
    draw_label(ui->out, plate, &text);
}

/* A presented frame is a whole bar, and a dropped one is a broken bar. */
static void draw_frames(const Ruler *ruler, Rect row, int pane) {
    const Theme *theme = ruler->ui->theme;
    DrawList *out = ruler->ui->out;
    g_autoptr(GArray) frames = timeline_frames(ruler->trace, range_for_frames(ruler));
    Nanos drops_began = 0;
    for (guint i = 0; i < frames->len; i++) {
        const FrameSpan *frame = &g_array_index(frames, FrameSpan, i);
        Rect bar = bar_of(ruler, row, frame->start, frame->end);
        if (frame->outcome == FRAME_PRESENTED)
            draw_box(out, bar, 0, theme->good);
        if (frame->outcome != FRAME_DROPPED)
            continue;
        draw_box(out, cut_top(&bar, row.height / 3), 0, theme->bad);
        draw_box(out, cut_bottom(&bar, row.height / 3), 0, theme->bad);
        if (i == 0 || frame[-1].outcome != FRAME_DROPPED)
            drops_began = frame->start;
        if (i + 1 == frames->len || frame[1].outcome != FRAME_DROPPED) {
            label_drops(ruler, row, drops_began, frame->end);
            add_inspect_hit(ruler, row, pane, drops_began, frame->end);
        }
    }
}

/* Across all rows, so that a drop which a long task has caused leads to that task. */
static void add_long_task_hits(const Ruler *ruler, Rect rows, int pane) {
    g_autoptr(GArray) tasks = long_tasks_between(ruler->trace, ruler->range.from, ruler->range.to);
    for (guint i = 0; i < tasks->len; i++) {
        const Span *task = &g_array_index(tasks, Span, i);
        add_inspect_hit(ruler, rows, pane, task->start, task->end);
    }
}

/* A bar for each vsync at which something moved with no help from the page's thread. */
static void draw_composited(const Ruler *ruler, Rect row, Color color) {
    g_autoptr(GArray) frames = timeline_frames(ruler->trace, range_for_frames(ruler));
    for (guint i = 0; i < frames->len; i++) {
        const FrameSpan *frame = &g_array_index(frames, FrameSpan, i);
        if (frame->totals.composited)
            draw_box(ruler->ui->out, bar_of(ruler, row, frame->start, frame->end), 0, color);
    }
}

static float labels_width(Ui *ui, const Lane *lanes, size_t count, float type_size) {
    float width = roundf(LABEL_WIDTH * type_size / 12);
    for (size_t i = 0; i < count; i++) {
        Text label = {lanes[i].name, .font = SANS(type_size, 400)};
        width = MAX(width, ceilf(measure_text(ui->out, &label)) + LABEL_GAP);
    }
    return width;
}

void timeline_view(Ui *ui, Rect area, int pane) {
    const Moment *moment = &ui->moments[pane];
    Lane lanes[MAX_LANES];
    size_t count = list_lanes(ui, pane, lanes);
    float row_height = MIN(area.height / ((float)count + extra_rows(lanes)), TALLEST_ROW);
    float type_size = CLAMP(floorf(6 + 6 * row_height / ROW_HEIGHT), 12, LARGEST_TYPE);
    Rect labels = cut_left(&area, labels_width(ui, lanes, count, type_size));
    cut_right(&labels, LABEL_GAP);
    cut_right(&area, 4);
    if (rect_is_empty(area))
        return;
    Nanos span = timeline_span(ui, pane);
    Ruler ruler = {ui, ui->scene->panes[pane].trace, moment, .per_unit = (double)span / area.width,
                   .type_size = type_size};
    /* It scrolls by whole pixels, so that no bar changes its width on the way. */
    double per_pixel = ruler.per_unit * draw_pixel_size(ui->out);
    Nanos from = (Nanos)(ceil((double)MAX(moment->time - span, 0) / per_pixel) * per_pixel);
    ruler.range = (TimeRange){from, moment->time, (Nanos)(ruler.per_unit * STRIPE) + 1};
    ui_add_hit(ui, (Hit){area, {ACTION_TIMELINE, .pane = pane}, .at = (float)nanos_to_ms(span)});

    for (size_t i = 0; i < count; i++) {
        float height = row_height * (1 + (i ? 0 : extra_rows(lanes)));
        Rect label = cut_top(&labels, height);
        Rect row =
            rect_inset((Rect){area.x, label.y, area.width, height}, 0, height > 18 ? 3 : 1.5F);
        const char *name = lanes[i].name;
        if (lanes[i].thread && moment->worker_count > 1)
            name = ui_format(ui, "%s %u", name, lanes[i].thread);
        draw_label(ui->out, label,
                   &(Text){name, .font = SANS(label.height > 15 ? type_size : 10, 400),
                           .align = ALIGN_START, .color = ui->theme->muted});
        if (lanes[i].kind == LANE_FRAMES)
            draw_frames(&ruler, row, pane);
        else if (lanes[i].kind == LANE_REQUESTS)
            draw_requests(&ruler, row);
        else if (lanes[i].kind == LANE_COMPOSITOR)
            draw_composited(&ruler, row, lanes[i].color);
        else
            draw_spans(&ruler, row, &lanes[i]);
        /* A worker has one row, which its render steps, ticks and microtasks share. */
        if (lanes[i].thread)
            draw_spans(&ruler, row,
                       &(Lane){name, TRACK_RENDER, lanes[i].thread, .color = lanes[i].color});
        if (lanes[i].thread)
            draw_spans(&ruler, row,
                       &(Lane){name, TRACK_TICKS, lanes[i].thread, .color = ui->theme->tick});
        if (lanes[i].thread)
            draw_spans(
                &ruler, row,
                &(Lane){name, TRACK_MICROTASKS, lanes[i].thread, .color = ui->theme->microtask});
    }
    add_long_task_hits(&ruler, (Rect){area.x, area.y, area.width, labels.y - area.y}, pane);
    draw_box(ui->out,
             (Rect){area.x + place_of(&ruler, moment->time) + 2, area.y, 2, labels.y - area.y}, 0,
             ui->theme->faint);
}

void remarks_view(Ui *ui, Rect area, int pane) {
    const Moment *moment = &ui->moments[pane];
    const ThreadMoment *thread = &moment->main;
    Text text = {ui_words(ui, _("%s across"), ui_duration(ui, timeline_span(ui, pane))),
                 .font = SANS(12, 400), .color = ui->theme->faint, .align = ALIGN_RIGHT,
                 .tabular = true};
    const char *folded = ui_words(ui, _("%s folded"), ui_number(ui, thread->jobs_folded));
    int64_t run = thread->microtasks_this_turn;
    const char *flood =
        ui_words(ui,
                 thread->phase == PHASE_TICKS
                     ? P_("%s tick without a break", "%s ticks without a break", run)
                     : P_("%s microtask without a break", "%s microtasks without a break", run),
                 ui_number(ui, run));
    /* The first of these that applies and fits. */
    const char *remarks[] = {
        frozen_for(moment) && thread->microtasks_this_turn > 1 &&
                run_tells_queues(&trace_info(moment->trace)->run)
            ? flood
            : NULL,
        thread->jobs_folded ? ui_words(ui, _("%s folded: counted, not recorded"),
                                       ui_number(ui, thread->jobs_folded))
                            : NULL,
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
