/* A playback's timeline. A bar is its start and end in milliseconds, its tone, and perhaps words.
 */
#include "app/export/handout/reel.h"

#include "app/views/live/lanes.h"
#include "app/views/panels/widgets.h"
#include "engine/base/language.h"
#include "engine/trace/request_log.h"

/* The timeline is cut into this many stripes, and a bar has words if it is this share of it. */
enum { STRIPES = 600, LABELLED_SHARE = 16, REQUEST_ROWS = 4, MOST_REQUESTS = 300 };

typedef struct {
    Ui *ui;
    const Trace *trace;
    TimeRange range;
} Timeline;

static void add_bar(json_t *bars, const Timeline *timeline, Nanos start, Nanos end, Color color,
                    const char *words) {
    end = MIN(end, timeline->range.to);
    json_t *bar = json_pack("[ffs]", nanos_to_ms(start), nanos_to_ms(end), tone_of(color));
    if (words && (end - start) * LABELLED_SHARE >= timeline->range.to)
        json_array_append_new(bar, json_text(words));
    json_array_append_new(bars, bar);
}

static void add_jobs(json_t *bars, const Timeline *timeline, uint8_t thread, Track track,
                     Color color) {
    Ui *ui = timeline->ui;
    g_autoptr(GArray) spans = timeline_spans(timeline->trace, thread, track, timeline->range);
    for (guint i = 0; i < spans->len; i++) {
        const Span *span = &g_array_index(spans, Span, i);
        const char *job = job_words(ui, span->kind, span->name);
        add_bar(bars, timeline, span->start, span->end, color,
                span->count > 1
                    ? ui_format(ui, "%s ×%s", job, ui_number(ui, span->count))
                    : ui_format(ui, "%s · %s", job, ui_duration(ui, span->end - span->start)));
    }
}

static void add_frames(json_t *bars, const Timeline *timeline, const Lane *lane) {
    g_autoptr(GArray) frames = timeline_frames(timeline->trace, timeline->range);
    for (guint i = 0; i < frames->len; i++) {
        FrameSpan frame = g_array_index(frames, FrameSpan, i);
        if (lane->kind == LANE_COMPOSITOR ? frame.totals.composited > 0
                                          : frame.outcome == FRAME_PRESENTED)
            add_bar(bars, timeline, frame.start, frame.end, lane->color, NULL);
        if (lane->kind == LANE_COMPOSITOR || frame.outcome != FRAME_DROPPED)
            continue;
        while (i + 1 < frames->len &&
               g_array_index(frames, FrameSpan, i + 1).outcome == FRAME_DROPPED) {
            const FrameSpan *next = &g_array_index(frames, FrameSpan, ++i);
            frame.end = next->end;
            frame.totals.dropped += next->totals.dropped;
        }
        g_autofree char *words =
            language_format(_("%s dropped"), number_words(frame.totals.dropped).text);
        add_bar(bars, timeline, frame.start, frame.end, timeline->ui->theme->bad, words);
    }
}

static json_t *add_lane(json_t *lanes, const char *name) {
    json_t *bars = json_array();
    json_array_append_new(lanes, json_pack("{so so}", "name", json_text(name), "bars", bars));
    return bars;
}

static void add_request(json_t *bars, const Timeline *timeline, const Request *request) {
    Nanos now = timeline->range.to, wait = request_wait(request, now);
    Nanos started = request->arrived + wait, end = MIN(request->ended, now);
    g_autofree char *waits =
        language_format(C_("export", "%s waits %s"), request->text, duration_words(wait).text);
    g_autofree char *handled = language_format(C_("export", "%s is handled in %s"), request->text,
                                               duration_words(end - started).text);
    /* A wait of less than a stripe is left out, so that red always means one. */
    if (wait >= timeline->range.resolution)
        add_bar(bars, timeline, request->arrived, started, timeline->ui->theme->bad, waits);
    if (request->started <= now)
        add_bar(bars, timeline, started, end, timeline->ui->theme->task, handled);
}

/* Each takes the first row that is free, or else the last. */
static void add_requests(json_t *lanes, const Timeline *timeline, const char *name) {
    const RequestLog *log = trace_requests(timeline->trace);
    json_t *rows[REQUEST_ROWS] = {add_lane(lanes, name)};
    Nanos free_from[REQUEST_ROWS] = {0};
    for (size_t i = 0; i < request_log_count_at(log, timeline->range.to); i++) {
        const Request *request = request_log_nth(log, i);
        size_t row = 0;
        while (row + 1 < REQUEST_ROWS && free_from[row] > request->arrived)
            row++;
        Nanos end = MIN(request->ended, timeline->range.to) + timeline->range.resolution;
        /* In a flood, one that others would cover adds nothing to the picture. */
        if (i >= MOST_REQUESTS && end <= free_from[row] + timeline->range.resolution)
            continue;
        rows[row] = rows[row] ? rows[row] : add_lane(lanes, "");
        add_request(rows[row], timeline, request);
        free_from[row] = MAX(free_from[row], end);
    }
}

json_t *lanes_to_json(Ui *ui, Nanos length) {
    Timeline timeline = {ui, ui->scene->panes[0].trace, {0, length, length / STRIPES + 1}};
    Lane lanes[MAX_LANES];
    size_t count = list_lanes(ui, 0, lanes);
    json_t *list = json_array();
    for (const Lane *lane = lanes; lane < lanes + count; lane++) {
        if (lane->kind == LANE_REQUESTS) {
            add_requests(list, &timeline, lane->name);
            continue;
        }
        json_t *bars = add_lane(list, lane->name);
        if (lane->kind == LANE_JOBS)
            add_jobs(bars, &timeline, lane->thread, lane->track, lane->color);
        else
            add_frames(bars, &timeline, lane);
        /* A worker has one row, which its render steps, ticks and microtasks share. */
        if (lane->thread) {
            add_jobs(bars, &timeline, lane->thread, TRACK_RENDER, lane->color);
            add_jobs(bars, &timeline, lane->thread, TRACK_TICKS, ui->theme->tick);
            add_jobs(bars, &timeline, lane->thread, TRACK_MICROTASKS, ui->theme->microtask);
        }
    }
    return list;
}
