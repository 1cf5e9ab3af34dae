#include "app/views/step/board.h"

#include <string.h>

static const float LEAST_TALL_CARD = 54, FLAT_HEADING_WIDTH = 92, NARROWEST_CHIP = 36;
/* Keys for what is not a job. No job's id has these bits. */
#define CALL_KEY ((uint64_t)1 << 62)
#define WORKER_KEY ((uint64_t)1 << 61)

static void place_row(Board *board, Rect row, const TrayKind *kinds, size_t count, float gap) {
    for (size_t i = 0; i < count; i++)
        board->trays[kinds[i]].card = rect_column(row, i, count, gap);
}

static TrayKind tray_of_phase(NodePhase phase) {
    static const TrayKind trays[NODE_PHASE_COUNT] = {[NODE_PHASE_TIMERS] = TRAY_TIMERS_PHASE,
                                                     [NODE_PHASE_POLL] = TRAY_POLL_PHASE,
                                                     [NODE_PHASE_CHECK] = TRAY_CHECK_PHASE,
                                                     [NODE_PHASE_CLOSE] = TRAY_CLOSE_PHASE};
    return trays[phase];
}

static TrayKind tray_of_node_job(JobKind kind) {
    JobGroup group = job_group(kind);
    if (group == GROUP_TASK)
        return tray_of_phase(job_node_phase(kind));
    return group == GROUP_TICK ? TRAY_TICKS : TRAY_MICROTASKS;
}

/* One below another in the order of the loop. Those that the run never uses get a thin row, or
   none if room is short. */
static void place_node_queues(Board *board, Rect area, const Outline *outline) {
    static const TrayKind kinds[] = {TRAY_TICKS,      TRAY_MICROTASKS,  TRAY_TIMERS_PHASE,
                                     TRAY_POLL_PHASE, TRAY_CHECK_PHASE, TRAY_CLOSE_PHASE};
    const size_t count = G_N_ELEMENTS(kinds);
    const float gap = GAP / 2;
    bool is_used[TRAY_COUNT] = {0};
    /* Every run has a script and an exit event. */
    for (JobKind kind = JOB_TIMEOUT; kind <= JOB_TICK; kind++)
        is_used[tray_of_node_job(kind)] |= outline->has_queued[kind] && kind != JOB_EVENT;
    size_t used = 0;
    for (size_t i = 0; i < count; i++)
        used += is_used[kinds[i]];
    float even = rect_row(area, 0, count, gap).height;
    float thin = used ? MIN(even, CHIP_HEIGHT + 8) : even;
    float thick = thin + (even - thin) * (float)count / (float)MAX(used, 1);
    bool is_cramped = used && even < CHIP_HEIGHT + 2;
    if (is_cramped)
        thick = rect_row(area, 0, used, gap).height;
    for (size_t i = 0; i < count; i++) {
        if (is_cramped && !is_used[kinds[i]])
            continue;
        board->trays[kinds[i]].card = cut_top(&area, is_used[kinds[i]] ? thick : thin);
        board->trays[kinds[i]].is_flat = true;
        cut_top(&area, gap);
    }
}

static void place_trays(Board *board, Rect area, const Outline *outline) {
    bool is_node = trace_info(outline->trace)->run.host == HOST_NODE;
    float gap = area.height < 330 ? GAP / 2 : GAP;
    float share = roundf(area.height * (is_node ? 0.22F : 0.26F));
    Rect later =
        cut_bottom(&area, area.height < 3 * LEAST_TALL_CARD ? share : MAX(share, LEAST_TALL_CARD));
    cut_bottom(&area, gap);
    const TrayKind waiting[] = {TRAY_NOT_DUE, TRAY_NOT_READY, is_node ? TRAY_THREADS : TRAY_FRAME};
    place_row(board, later, waiting, G_N_ELEMENTS(waiting), gap);

    Rect stack = cut_left(&area, board->trays[TRAY_NOT_DUE].card.width);
    cut_left(&area, gap);
    if (!is_node && outline->has_workers) {
        board->trays[TRAY_THREADS].card = cut_bottom(&stack, MIN(later.height, 70));
        cut_bottom(&stack, gap);
    }
    board->trays[TRAY_STACK].card = stack;
    if (is_node) {
        place_node_queues(board, area, outline);
    } else {
        board->trays[TRAY_MICROTASKS].card = rect_row(area, 0, 2, gap);
        board->trays[TRAY_TASKS].card = rect_row(area, 1, 2, gap);
    }
}

static float chip_height(const Board *board) {
    return CHIP_HEIGHT + (board->has_large_chips ? 4 : 0);
}

static void find_inside(const Board *board, Tray *tray) {
    tray->inside = rect_inset(tray->card, TRAY_PADDING, 2);
    tray->is_flat |= tray->card.height < LEAST_TALL_CARD;
    if (!tray->is_flat) {
        cut_top(&tray->inside, HEADING_HEIGHT + (tray->card.height > 64 ? 6 : 2));
        return;
    }
    cut_left(&tray->inside, tray->card.width > 200 ? FLAT_HEADING_WIDTH : FLAT_HEADING_WIDTH - 14);
    float pitch = chip_height(board) + CHIP_GAP;
    float rows = MAX(floorf((tray->inside.height + CHIP_GAP) / pitch), 1);
    tray->inside = rect_centred(tray->inside, tray->inside.width,
                                MIN(tray->inside.height, rows * pitch - CHIP_GAP));
}

static void add_entry(Board *board, BoardEntry entry) {
    board->trays[entry.tray].total += MAX(entry.chip.count, 1);
    entry.chip.large = board->has_large_chips;
    g_array_append_val(board->entries, entry);
}

/* A bare line number is one of the main file's. */
static const char *file_name(const Board *board, Site site) {
    const TraceSource *source = site.file > 1 ? trace_source(board->trace, site.file) : NULL;
    const char *slash = source ? strrchr(source->name, '/') : NULL;
    return slash ? slash + 1 : source ? source->name : NULL;
}

/* The job whose callback is at the bottom of the stack. */
static JobId running_job(const ThreadMoment *thread) {
    for (size_t i = thread->open_count; i-- > 0;)
        if (job_group(thread->open[i].kind) != GROUP_NESTED)
            return thread->open[i].id;
    return 0;
}

static void add_stack(Board *board, Ui *ui, const ThreadMoment *thread) {
    JobId job = running_job(thread);
    Color color = theme_phase_color(ui->theme, thread->phase);
    for (size_t depth = 0; depth < thread->stack_count; depth++) {
        const Call *call = &thread->stack[thread->stack_count - 1 - depth];
        const char *name = ui_format(ui, "%s", *call->name ? call->name : "(anonymous)");
        uint64_t key =
            depth == 0 && job ? job : CALL_KEY ^ (job << 37 >> 3) ^ depth << 32 ^ g_str_hash(name);
        add_entry(board, (BoardEntry){key,
                                      TRAY_STACK,
                                      {name, call->site.line, .color = color,
                                       .file = file_name(board, call->site)},
                                      .short_name = name});
    }
}

static TrayKind tray_of(QueueKind queue, JobKind kind, HostKind host) {
    static const TrayKind trays[QUEUE_COUNT] = {
        [QUEUE_TICKS] = TRAY_TICKS,         [QUEUE_MICROTASKS] = TRAY_MICROTASKS,
        [QUEUE_INPUT] = TRAY_TASKS,         [QUEUE_TASKS] = TRAY_TASKS,
        [QUEUE_FRAME] = TRAY_FRAME,         [QUEUE_TIMERS] = TRAY_NOT_DUE,
        [QUEUE_NOT_READY] = TRAY_NOT_READY,
    };
    if (host == HOST_NODE && trays[queue] == TRAY_TASKS)
        return tray_of_node_job(kind);
    return trays[queue];
}

/* Input that is still to come is no work of the page's. */
static bool is_shown(const MomentJob *job, QueueKind queue) {
    return job->kind != JOB_INPUT || queue == QUEUE_INPUT;
}

static const BoardEntry *find_entry(const Board *board, uint64_t key) {
    for (guint i = 0; i < board->entries->len; i++)
        if (g_array_index(board->entries, BoardEntry, i).key == key)
            return &g_array_index(board->entries, BoardEntry, i);
    return NULL;
}

static void add_unlisted(Board *board, TrayKind tray, int64_t count) {
    board->trays[tray].total += count;
    board->trays[tray].left_out += count;
}

static void add_queue(Board *board, Ui *ui, const Moment *moment, QueueKind queue, HostKind host) {
    const MomentQueue *jobs = &moment->queues[queue];
    for (size_t i = 0; i < jobs->count; i++) {
        const MomentJob *job = &jobs->jobs[i];
        if (!is_shown(job, queue) || find_entry(board, job->id))
            continue;
        TrayKind tray = tray_of(queue, job->kind, host);
        Chip chip = job_chip(ui, job);
        chip.file = file_name(board, job->site);
        chip.hollow = queue == QUEUE_TIMERS || queue == QUEUE_NOT_READY;
        add_entry(board, (BoardEntry){job->id, tray, chip,
                                      .short_name = *job->name ? job->name : chip.name});
    }
    if (queue != QUEUE_TASKS)
        add_unlisted(board, tray_of(queue, JOB_TIMEOUT, host), jobs->total - (int64_t)jobs->count);
    for (JobKind kind = 0; queue == QUEUE_TASKS && kind < JOB_KIND_COUNT; kind++)
        add_unlisted(board, tray_of(queue, kind, host), moment->unlisted_tasks[kind]);
}

/* Pool work has the id of the callback that waits for it, and so moves on to the poll queue. */
static void add_threads(Board *board, Ui *ui, const Moment *moment) {
    Color color = ui->theme->worker;
    for (size_t i = 0; i < moment->pool_count; i++) {
        const PoolWork *work = &moment->pool[i];
        Chip chip = {work->name, .color = color, .hollow = work->state == WORK_SUBMITTED};
        add_entry(board, (BoardEntry){work->id, TRAY_THREADS, chip, .short_name = work->name});
    }
    for (size_t i = 0; i < moment->worker_count; i++) {
        const ThreadMoment *worker = &moment->workers[i];
        if (worker->phase == PHASE_ENDED)
            continue;
        bool is_idle = worker->phase == PHASE_IDLE;
        Chip chip = {ui_format(ui, "%s · %s", is_idle ? "idle" : "busy", worker->name),
                     .color = color, .hollow = is_idle};
        add_entry(board, (BoardEntry){WORKER_KEY | worker->lane, TRAY_THREADS, chip,
                                      .short_name = chip.name});
    }
}

static float fit_chip(Ui *ui, BoardEntry *entry, float room) {
    if (chip_width(ui, &entry->chip) > room)
        entry->chip.name = entry->short_name;
    if (chip_width(ui, &entry->chip) > room)
        entry->chip.file = NULL;
    return MIN(chip_width(ui, &entry->chip), room);
}

/* From the floor up. In a deep stack the outermost calls are left out. */
static void pile_stack(Board *board, Ui *ui) {
    Tray *tray = &board->trays[TRAY_STACK];
    Rect rest = tray->inside;
    cut_bottom(&rest, TRAY_PADDING - 2);
    int64_t fitting = (int64_t)((rest.height + CHIP_GAP) / (chip_height(board) + CHIP_GAP));
    if (tray->total > fitting) {
        tray->left_out = tray->total - MAX(fitting - 1, 1);
        tray->remark = cut_bottom(&rest, fitting > 1 ? chip_height(board) + CHIP_GAP : 0);
    }
    for (int64_t depth = tray->left_out; depth < tray->total; depth++) {
        BoardEntry *entry = &g_array_index(board->entries, BoardEntry, depth);
        fit_chip(ui, entry, rest.width);
        entry->rect = cut_bottom(&rest, chip_height(board));
        cut_bottom(&rest, CHIP_GAP);
    }
}

/* In running order, like words on a page. The last row keeps room for "+12" if more are to come. */
static void fill_tray(Board *board, Ui *ui, TrayKind kind) {
    Tray *tray = &board->trays[kind];
    Rect area = tray->inside;
    Rect row = {area.x, area.y, area.width, MIN(chip_height(board), area.height)};
    Text widest = {ui_format(ui, "+%s", ui_number(ui, tray->total)), .font = MONO(12)};
    float remark_width = ceilf(measure_text(ui->out, &widest)) + CHIP_GAP;
    float bottom = rect_bottom(area) + 0.5F;
    tray->left_out = tray->total;
    for (guint i = 0; i < board->entries->len; i++) {
        BoardEntry *entry = &g_array_index(board->entries, BoardEntry, i);
        if (entry->tray != kind)
            continue;
        float step = row.height + CHIP_GAP;
        if (fit_chip(ui, entry, area.width) > row.width && rect_bottom(row) + step <= bottom)
            row = (Rect){area.x, row.y + step, area.width, row.height};
        bool is_last_row = rect_bottom(row) + step > bottom;
        float room = row.width - (is_last_row && tray->left_out > 1 ? remark_width : 0);
        if (room < (row.x > area.x ? chip_width(ui, &entry->chip) : NARROWEST_CHIP))
            break;
        entry->rect = cut_left(&row, fit_chip(ui, entry, room));
        cut_left(&row, CHIP_GAP);
        tray->left_out--;
    }
    tray->remark = row;
}

static void mark_served(Board *board, const Moment *moment, HostKind host) {
    Phase phase = moment->main.phase;
    board->trays[TRAY_TICKS].is_served = phase == PHASE_TICKS;
    board->trays[TRAY_MICROTASKS].is_served = phase == PHASE_MICROTASKS;
    board->trays[TRAY_FRAME].is_served = phase == PHASE_ANIMATION_FRAME;
    TrayKind tasks = host == HOST_NODE ? tray_of_phase(moment->node_phase) : TRAY_TASKS;
    board->trays[tasks].is_served = phase == PHASE_TASK && tasks != TRAY_STACK &&
                                    moment->main.open_count &&
                                    moment->main.open[0].kind != JOB_SCRIPT;
}

void board_lay_out(Board *board, Ui *ui, Rect area, const Outline *outline, const Moment *moment) {
    HostKind host = trace_info(outline->trace)->run.host;
    *board =
        (Board){.trace = outline->trace, .entries = g_array_new(FALSE, FALSE, sizeof(BoardEntry))};
    board->has_large_chips = host == HOST_BROWSER && area.height >= 380;
    place_trays(board, area, outline);
    mark_served(board, moment, host);
    add_stack(board, ui, &moment->main);
    add_threads(board, ui, moment);
    for (QueueKind queue = 0; queue < QUEUE_COUNT; queue++)
        add_queue(board, ui, moment, queue, host);
    for (TrayKind kind = 0; kind < TRAY_COUNT; kind++) {
        find_inside(board, &board->trays[kind]);
        if (kind == TRAY_STACK)
            pile_stack(board, ui);
        else
            fill_tray(board, ui, kind);
    }
}

void board_clear(Board *board) {
    g_clear_pointer(&board->entries, g_array_unref);
}

const BoardEntry *board_find(const Board *board, uint64_t key) {
    const BoardEntry *entry = find_entry(board, key);
    return entry && !rect_is_empty(entry->rect) ? entry : NULL;
}
