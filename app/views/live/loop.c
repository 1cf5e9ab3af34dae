/* The loop's ring, beside the queues that feed it. */
#include "app/views/live/live_panels.h"

#include "engine/base/language.h"

static const float ROW_LABEL_WIDTH = 84, LEAST_ROW = 19;
enum { MAX_ROWS = 10 };

typedef struct {
    const char *name;
    GArray *chips;
    int64_t more;
    bool is_present;
    bool is_unknown; /* more may wait than its chips show */
    bool is_rare;    /* few programs ever fill it */
    bool is_left_out;
} Row;

typedef struct {
    Row rows[MAX_ROWS];
    size_t count;
} Rows;

static Row *add_row(Rows *rows, const char *name, bool is_present) {
    rows->rows[rows->count] =
        (Row){name, g_array_new(FALSE, FALSE, sizeof(Chip)), .is_present = is_present};
    return &rows->rows[rows->count++];
}

static void add_queue(Ui *ui, Row *row, const Moment *moment, QueueKind queue) {
    row->more += add_queue_chips(ui, row->chips, moment, queue);
    row->is_unknown = !run_tells_queues(&trace_info(moment->trace)->run);
}

/* The row is there only while a request is out, since most programs never send one. */
static void add_network_row(Ui *ui, Rows *rows, const Moment *moment) {
    if (moment_has_request(moment))
        add_request_chips(ui, add_row(rows, _("Network"), false)->chips, moment);
}

/* Likewise only once a worker has started. An idle one is hollow. */
static void add_workers_row(Ui *ui, Rows *rows, const Moment *moment) {
    Row *row = moment->worker_count ? add_row(rows, _("Workers"), false) : NULL;
    for (size_t i = 0; i < moment->worker_count; i++) {
        const ThreadMoment *worker = &moment->workers[i];
        if (worker->phase != PHASE_ENDED)
            add_chip(row->chips, (Chip){.name = worker->name,
                                        .color = ui->theme->worker,
                                        .hollow = worker->phase == PHASE_IDLE});
    }
}

static void list_browser_queues(Ui *ui, Rows *rows, const Moment *moment) {
    Phase phase = moment->main.phase;
    add_queue(ui, add_row(rows, _("Microtasks"), phase == PHASE_MICROTASKS), moment,
              QUEUE_MICROTASKS);
    Row *tasks = add_row(rows, _("Tasks"), phase == PHASE_TASK);
    add_queue(ui, tasks, moment, QUEUE_INPUT);
    add_queue(ui, tasks, moment, QUEUE_TASKS);
    add_queue(ui, add_row(rows, _("Next frame"), phase == PHASE_ANIMATION_FRAME), moment,
              QUEUE_FRAME);
    add_queue(ui, add_row(rows, _("Not due yet"), false), moment, QUEUE_TIMERS);
    add_queue(ui, add_row(rows, _("Not ready"), false), moment, QUEUE_NOT_READY);
    add_network_row(ui, rows, moment);
}

static void list_node_queues(Ui *ui, Rows *rows, const Moment *moment) {
    static const char *const names[] = {NC_("phase", "Timers"), NC_("phase", "Pending"),
                                        NC_("phase", "Poll"), NC_("phase", "Check"),
                                        NC_("phase", "Close")};
    Phase phase = moment->main.phase;
    add_queue(ui, add_row(rows, "nextTick", phase == PHASE_TICKS), moment, QUEUE_TICKS);
    add_queue(ui, add_row(rows, _("Microtasks"), phase == PHASE_MICROTASKS), moment,
              QUEUE_MICROTASKS);
    Row *phases = &rows->rows[rows->count];
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        add_row(rows, C_("phase", names[i]),
                phase == PHASE_TASK && moment->node_phase == NODE_PHASE_TIMERS + i);

    const MomentQueue *tasks = &moment->queues[QUEUE_TASKS];
    for (size_t i = 0; i < tasks->count; i++)
        add_job_chip(ui, phases[job_node_phase(tasks->jobs[i].kind) - NODE_PHASE_TIMERS].chips,
                     &tasks->jobs[i], QUEUE_TASKS);
    for (JobKind kind = 0; kind < JOB_KIND_COUNT; kind++)
        phases[job_node_phase(kind) - NODE_PHASE_TIMERS].more += moment->unlisted_tasks[kind];
    add_queue(ui, &phases[0], moment, QUEUE_TIMERS);
    phases[NODE_PHASE_PENDING - NODE_PHASE_TIMERS].is_rare = true;
    phases[NODE_PHASE_CLOSE - NODE_PHASE_TIMERS].is_rare = true;

    Row *row = add_row(rows, _("Thread pool"), false);
    row->is_rare = true;
    for (size_t i = 0; i < moment->pool_count; i++)
        add_chip(row->chips, (Chip){.name = moment->pool[i].name,
                                    .color = ui->theme->worker,
                                    .hollow = moment->pool[i].state == WORK_SUBMITTED});
    add_workers_row(ui, rows, moment);
    add_network_row(ui, rows, moment);
}

static float label_width(Ui *ui, const Rows *rows) {
    float width = ROW_LABEL_WIDTH;
    for (size_t i = 0; i < rows->count; i++)
        width = MAX(width,
                    measure_text(ui->out, &(Text){rows->rows[i].name, .font = SANS(12, 700)}) + 6);
    return ceilf(width);
}

static void draw_row(Ui *ui, Rect rect, const Row *row, float label_room) {
    const Theme *theme = ui->theme;
    Rect label = cut_left(&rect, label_room);
    cut_right(&label, 6);
    draw_label(ui->out, label,
               &(Text){row->name, .align = ALIGN_START,
                       .font = SANS(12, row->is_present ? 700 : 400),
                       .color = row->is_present ? theme->text : theme->muted});
    rect = rect_centred(rect, rect.width, MIN(rect.height - 3, CHIP_HEIGHT));
    Text unknown = {row->chips->len ? _("others not available") : _("not available from Chromium"),
                    .font = SANS(12, 400), .color = theme->faint};
    if (row->is_unknown)
        draw_label(ui->out,
                   row->chips->len ? cut_right(&rect, measure_text(ui->out, &unknown)) : rect,
                   &unknown);
    if (draw_chips(ui, rect, (const Chip *)row->chips->data, row->chips->len, row->more) == 0 &&
        !row->is_unknown)
        draw_box(ui->out, rect, CONTROL_RADIUS, color_mix(theme->card, theme->raised, 0.3F));
}

/* Returns how many rows are still too many. */
static size_t leave_out_empty(Rows *rows, size_t surplus, bool are_rare) {
    for (Row *row = rows->rows; surplus > 0 && row < rows->rows + rows->count; row++) {
        if (row->is_rare == are_rare && !row->chips->len && !row->more && !row->is_present) {
            row->is_left_out = true;
            surplus--;
        }
    }
    return surplus;
}

void loop_view(Ui *ui, Rect area, int pane) {
    if (area.height >= 140 && area.width >= 480) {
        float height = MIN(area.height, 190);
        Rect ring = cut_left(&area, height + 56);
        ring_view(ui, rect_centred(ring, height, height), pane);
        cut_left(&area, 2 * GAP);
    }
    Rows rows = {0};
    (pane_is_node(ui, pane) ? list_node_queues : list_browser_queues)(ui, &rows,
                                                                      &ui->moments[pane]);
    /* Short of room, the empty queues go first, and of those the rare ones. */
    size_t fitting = CLAMP((size_t)(area.height / LEAST_ROW), 1, rows.count);
    size_t surplus = leave_out_empty(&rows, rows.count - fitting, true);
    leave_out_empty(&rows, surplus, false);
    float label_room = label_width(ui, &rows);
    for (size_t i = 0, shown = 0; i < rows.count; i++) {
        const Row *row = &rows.rows[i];
        if (!row->is_left_out && shown < fitting)
            draw_row(ui, rect_row(area, shown++, fitting, 0), row, label_room);
        g_array_unref(row->chips);
    }
}
