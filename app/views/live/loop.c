/* The loop's phases: as a row, and as a ring beside the queues that feed them. */
#include "app/views/panels/panels.h"

static const float PILL_HEIGHT = 21, ARROW_ROOM = 20, ROW_LABEL_WIDTH = 84, LEAST_ROW = 19;
/* A phase that is over within a frame is seldom caught running, so it glows for a while. */
#define AFTERGLOW (120 * MILLISECOND)
enum { MAX_ROWS = 8 };

typedef struct {
    const char *name;
    Color color;
    bool lit, glows;
} Stop;

static Text stop_text(const Stop *stop, const Theme *theme) {
    return (Text){stop->name, .font = SANS(12, 600), .align = ALIGN_CENTRE,
                  .color = stop->lit ? theme->on_accent : stop->color};
}

static float stop_width(Canvas *canvas, const Stop *stop) {
    Text text = stop_text(stop, canvas->theme);
    return ceilf(measure_text(canvas->out, &text)) + 19;
}

static void draw_stop(Canvas *canvas, Rect rect, const Stop *stop) {
    const Theme *theme = canvas->theme;
    float share = stop->glows ? 0.2F : 0;
    draw_box(canvas->out, rect, rect.height,
             color_mix(theme->card, stop->color, stop->lit ? 1 : share));
    if (!stop->lit)
        draw_border(canvas->out, rect, rect.height, 1,
                    color_mix(theme->card, stop->color, 0.45F + 2 * share));
    Text text = stop_text(stop, theme);
    draw_label(canvas->out, rect, &text);
}

static Stop phase_stop(const Canvas *canvas, int pane, const char *name, Phase phase, Track track) {
    const Moment *moment = &canvas->moments[pane];
    Phase present = moment->main.phase == PHASE_LAYOUT ? PHASE_PAINT : moment->main.phase;
    TimeRange lately = {moment->time - AFTERGLOW, moment->time, AFTERGLOW};
    g_autoptr(GArray) spans = timeline_spans(canvas->scene->panes[pane].trace, 0, track, lately);
    bool is_live = canvas->scene->mode == MODE_LIVE && moment->active && !frozen_for(moment);
    return (Stop){name, theme_phase_color(canvas->theme, phase), present == phase,
                  is_live && spans->len > 0};
}

static bool is_node(const Canvas *canvas, int pane) {
    return trace_info(canvas->scene->panes[pane].trace)->run.host == HOST_NODE;
}

/* One turn of the browser's loop, or what follows each of Node's callbacks. Returns the count. */
static size_t turn_stops(const Canvas *canvas, int pane, Stop stops[4]) {
    bool node = is_node(canvas, pane);
    size_t count = 0;
    stops[count++] = phase_stop(canvas, pane, node ? "Callback" : "Task", PHASE_TASK, TRACK_TASKS);
    if (node)
        stops[count++] = phase_stop(canvas, pane, "nextTick", PHASE_TICKS, TRACK_TICKS);
    stops[count++] = phase_stop(canvas, pane, "Microtasks", PHASE_MICROTASKS, TRACK_MICROTASKS);
    if (!node) {
        stops[count++] = phase_stop(canvas, pane, "rAF", PHASE_ANIMATION_FRAME, TRACK_RENDER);
        stops[count++] = phase_stop(canvas, pane, "Paint", PHASE_PAINT, TRACK_RENDER);
    }
    return count;
}

float phases_view(Canvas *canvas, Rect area, int pane) {
    Stop stops[4];
    size_t count = turn_stops(canvas, pane, stops);
    Rect rest = rect_centred(area, area.width, PILL_HEIGHT);
    for (size_t i = 0; i < count; i++) {
        if (i > 0)
            draw_label(canvas->out, cut_left(&rest, ARROW_ROOM),
                       &(Text){"→", .font = SANS(13, 400), .color = canvas->theme->muted,
                               .align = ALIGN_CENTRE});
        draw_stop(canvas, cut_left(&rest, stop_width(canvas, &stops[i])), &stops[i]);
    }
    return rest.x - area.x;
}

static void draw_arrowhead(Canvas *canvas, Point centre, float radius, float angle) {
    float cosine = cosf(angle);
    float sine = sinf(angle);
    draw_push_transform(canvas->out, (Transform){cosine, sine, -sine, cosine, centre.x, centre.y});
    for (int side = -1; side <= 1; side += 2)
        draw_line(canvas->out, (Point){-3, -radius + 4 * (float)side}, (Point){2, -radius}, 2,
                  canvas->theme->faint);
    draw_pop(canvas->out);
}

/* Clockwise from the top. */
static void draw_stops_in_ring(Canvas *canvas, Rect area, const Stop *stops, size_t count,
                               const char *middle) {
    Point centre = rect_centre(area);
    float radius = (area.height - PILL_HEIGHT) / 2 - 2;
    draw_ring(canvas->out, centre, radius + 1, 2, canvas->theme->line);
    float step = 2 * (float)G_PI / (float)count;
    for (size_t i = 0; i < count; i++) {
        float angle = step * (float)i;
        draw_arrowhead(canvas, centre, radius, angle + step / 2);
        Rect spot = {centre.x + radius * sinf(angle), centre.y - radius * cosf(angle), 0, 0};
        draw_stop(canvas, rect_centred(spot, stop_width(canvas, &stops[i]), PILL_HEIGHT),
                  &stops[i]);
    }
    draw_label(canvas->out, rect_centred(area, 2 * radius - 24, 20),
               &(Text){middle, .font = SANS(12, 400), .color = canvas->theme->muted,
                       .align = ALIGN_CENTRE});
}

static void ring_view(Canvas *canvas, Rect area, int pane) {
    static const char *const names[] = {"timers", "pending", "poll", "check", "close"};
    const Moment *moment = &canvas->moments[pane];
    Stop stops[G_N_ELEMENTS(names)];
    if (!is_node(canvas, pane)) {
        draw_stops_in_ring(canvas, area, stops, turn_stops(canvas, pane, stops), "");
        return;
    }
    bool over = moment->end && moment->end->reason == END_DONE;
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        stops[i] = (Stop){names[i], canvas->theme->task,
                          .lit = !over && moment->node_phase == NODE_PHASE_TIMERS + i};
    const char *middle = moment->main.phase == PHASE_IDLE ? "waiting" : "";
    if (over || moment->node_phase == NODE_PHASE_EXIT)
        middle = "exited";
    else if (moment->node_phase == NODE_PHASE_MAIN)
        middle = "main script";
    draw_stops_in_ring(canvas, area, stops, G_N_ELEMENTS(names), middle);
}

typedef struct {
    const char *name;
    GArray *chips;
    int64_t more;
    bool is_present;
} Row;

typedef struct {
    Row rows[MAX_ROWS];
    size_t count;
} Rows;

static Row *add_row(Rows *rows, const char *name, bool is_present) {
    rows->rows[rows->count] = (Row){name, g_array_new(FALSE, FALSE, sizeof(Chip)), 0, is_present};
    return &rows->rows[rows->count++];
}

static void add_queue(Canvas *canvas, Row *row, const Moment *moment, QueueKind queue) {
    row->more += add_queue_chips(canvas, row->chips, moment, queue);
}

static void list_browser_queues(Canvas *canvas, Rows *rows, const Moment *moment) {
    Phase phase = moment->main.phase;
    add_queue(canvas, add_row(rows, "Microtasks", phase == PHASE_MICROTASKS), moment,
              QUEUE_MICROTASKS);
    Row *tasks = add_row(rows, "Tasks", phase == PHASE_TASK);
    add_queue(canvas, tasks, moment, QUEUE_INPUT);
    add_queue(canvas, tasks, moment, QUEUE_TASKS);
    add_queue(canvas, add_row(rows, "Next frame", phase == PHASE_ANIMATION_FRAME), moment,
              QUEUE_FRAME);
    add_queue(canvas, add_row(rows, "Not due yet", false), moment, QUEUE_TIMERS);
    add_queue(canvas, add_row(rows, "Not ready", false), moment, QUEUE_NOT_READY);
}

static void list_node_queues(Canvas *canvas, Rows *rows, const Moment *moment) {
    static const char *const names[] = {"Timers", "Pending", "Poll", "Check", "Close"};
    Phase phase = moment->main.phase;
    add_queue(canvas, add_row(rows, "nextTick", phase == PHASE_TICKS), moment, QUEUE_TICKS);
    add_queue(canvas, add_row(rows, "Microtasks", phase == PHASE_MICROTASKS), moment,
              QUEUE_MICROTASKS);
    Row *phases = &rows->rows[rows->count];
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        add_row(rows, names[i], phase == PHASE_TASK && moment->node_phase == NODE_PHASE_TIMERS + i);

    const JobQueue *tasks = &moment->queues[QUEUE_TASKS];
    /* The trace does not say which phase the unlisted ones wait for: most likely the last one's. */
    Row *row =
        &phases[CLAMP(moment->node_phase, NODE_PHASE_TIMERS, NODE_PHASE_CLOSE) - NODE_PHASE_TIMERS];
    for (size_t i = 0; i < tasks->count; i++) {
        row = &phases[job_node_phase(tasks->jobs[i].kind) - NODE_PHASE_TIMERS];
        add_job_chip(canvas, row->chips, &tasks->jobs[i], QUEUE_TASKS);
    }
    row->more += tasks->total - (int64_t)tasks->count;
    add_queue(canvas, &phases[0], moment, QUEUE_TIMERS);

    row = add_row(rows, "Thread pool", false);
    for (size_t i = 0; i < moment->pool_count; i++)
        add_chip(row->chips, (Chip){.name = moment->pool[i].name,
                                    .color = canvas->theme->worker,
                                    .hollow = moment->pool[i].state == WORK_SUBMITTED});
}

static void draw_row(Canvas *canvas, Rect rect, const Row *row) {
    const Theme *theme = canvas->theme;
    draw_label(canvas->out, cut_left(&rect, ROW_LABEL_WIDTH),
               &(Text){row->name, .font = SANS(12, row->is_present ? 700 : 400),
                       .color = row->is_present ? theme->text : theme->muted});
    rect = rect_centred(rect, rect.width, MIN(rect.height - 3, CHIP_HEIGHT));
    if (draw_chips(canvas, rect, (const Chip *)row->chips->data, row->chips->len, row->more) == 0)
        draw_box(canvas->out, rect, CONTROL_RADIUS, color_mix(theme->card, theme->raised, 0.3F));
}

void loop_view(Canvas *canvas, Rect area, int pane) {
    if (area.height >= 140 && area.width >= 480) {
        float height = MIN(area.height, 190);
        Rect ring = cut_left(&area, height + 56);
        ring_view(canvas, rect_centred(ring, height, height), pane);
        cut_left(&area, 2 * GAP);
    }
    Rows rows = {0};
    (is_node(canvas, pane) ? list_node_queues : list_browser_queues)(canvas, &rows,
                                                                     &canvas->moments[pane]);
    /* Short of room, the empty queues go first. */
    size_t fitting = CLAMP((size_t)(area.height / LEAST_ROW), 1, rows.count);
    size_t surplus = rows.count - fitting;
    for (size_t i = 0, shown = 0; i < rows.count; i++) {
        const Row *row = &rows.rows[i];
        if (surplus > 0 && !row->chips->len && !row->more && !row->is_present)
            surplus--;
        else if (shown < fitting)
            draw_row(canvas, rect_row(area, shown++, fitting, 0), row);
        g_array_unref(row->chips);
    }
}
