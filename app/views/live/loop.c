/* The loop's ring, beside the queues that feed it. */
#include "app/views/live/live_panels.h"

static const float ROW_LABEL_WIDTH = 84, LEAST_ROW = 19;
enum { MAX_ROWS = 8 };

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

static void add_queue(Ui *ui, Row *row, const Moment *moment, QueueKind queue) {
    row->more += add_queue_chips(ui, row->chips, moment, queue);
}

static void list_browser_queues(Ui *ui, Rows *rows, const Moment *moment) {
    Phase phase = moment->main.phase;
    add_queue(ui, add_row(rows, "Microtasks", phase == PHASE_MICROTASKS), moment, QUEUE_MICROTASKS);
    Row *tasks = add_row(rows, "Tasks", phase == PHASE_TASK);
    add_queue(ui, tasks, moment, QUEUE_INPUT);
    add_queue(ui, tasks, moment, QUEUE_TASKS);
    add_queue(ui, add_row(rows, "Next frame", phase == PHASE_ANIMATION_FRAME), moment, QUEUE_FRAME);
    add_queue(ui, add_row(rows, "Not due yet", false), moment, QUEUE_TIMERS);
    add_queue(ui, add_row(rows, "Not ready", false), moment, QUEUE_NOT_READY);
}

static void list_node_queues(Ui *ui, Rows *rows, const Moment *moment) {
    static const char *const names[] = {"Timers", "Pending", "Poll", "Check", "Close"};
    Phase phase = moment->main.phase;
    add_queue(ui, add_row(rows, "nextTick", phase == PHASE_TICKS), moment, QUEUE_TICKS);
    add_queue(ui, add_row(rows, "Microtasks", phase == PHASE_MICROTASKS), moment, QUEUE_MICROTASKS);
    Row *phases = &rows->rows[rows->count];
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        add_row(rows, names[i], phase == PHASE_TASK && moment->node_phase == NODE_PHASE_TIMERS + i);

    const MomentQueue *tasks = &moment->queues[QUEUE_TASKS];
    for (size_t i = 0; i < tasks->count; i++)
        add_job_chip(ui, phases[job_node_phase(tasks->jobs[i].kind) - NODE_PHASE_TIMERS].chips,
                     &tasks->jobs[i], QUEUE_TASKS);
    for (JobKind kind = 0; kind < JOB_KIND_COUNT; kind++)
        phases[job_node_phase(kind) - NODE_PHASE_TIMERS].more += moment->unlisted_tasks[kind];
    add_queue(ui, &phases[0], moment, QUEUE_TIMERS);

    Row *row = add_row(rows, "Thread pool", false);
    for (size_t i = 0; i < moment->pool_count; i++)
        add_chip(row->chips, (Chip){.name = moment->pool[i].name,
                                    .color = ui->theme->worker,
                                    .hollow = moment->pool[i].state == WORK_SUBMITTED});
}

static void draw_row(Ui *ui, Rect rect, const Row *row) {
    const Theme *theme = ui->theme;
    draw_label(ui->out, cut_left(&rect, ROW_LABEL_WIDTH),
               &(Text){row->name, .font = SANS(12, row->is_present ? 700 : 400),
                       .color = row->is_present ? theme->text : theme->muted});
    rect = rect_centred(rect, rect.width, MIN(rect.height - 3, CHIP_HEIGHT));
    if (draw_chips(ui, rect, (const Chip *)row->chips->data, row->chips->len, row->more) == 0)
        draw_box(ui->out, rect, CONTROL_RADIUS, color_mix(theme->card, theme->raised, 0.3F));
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
    /* Short of room, the empty queues go first. */
    size_t fitting = CLAMP((size_t)(area.height / LEAST_ROW), 1, rows.count);
    size_t surplus = rows.count - fitting;
    for (size_t i = 0, shown = 0; i < rows.count; i++) {
        const Row *row = &rows.rows[i];
        if (surplus > 0 && !row->chips->len && !row->more && !row->is_present)
            surplus--;
        else if (shown < fitting)
            draw_row(ui, rect_row(area, shown++, fitting, 0), row);
        g_array_unref(row->chips);
    }
}
