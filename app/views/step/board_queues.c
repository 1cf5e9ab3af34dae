/* The trays whose jobs stand in running order, like words on a page. */
#include "app/views/step/board_rows.h"

#include "engine/base/language.h"

static const float MORE_ROOM = 44;

typedef struct {
    BoardEntry entry; /* with only a width so far */
    Link link;
    const char *note; /* beside it, or NULL */
    size_t row;
} Queued;

static void append(Filler *filler, GArray *queue, Queued queued) {
    queued.entry.rect.width = board_chip_width(filler->ui, &queued.entry.chip, filler->type);
    g_array_append_val(queue, queued);
}

static void read_jobs(Filler *filler, GArray *queue) {
    Ui *ui = filler->ui;
    Nanos now = filler->step->moment->time;
    for (size_t i = 0; i < filler->contents->job_count; i++) {
        const WaitingJob *waiting = &filler->contents->jobs[i];
        if (waiting->tray != filler->tray)
            continue;
        const StepJob *job = waiting->job;
        Queued queued = {entry_of_job(filler, job), .link = link_of_job(job)};
        if (filler->tray == TRAY_NOT_DUE || filler->tray == TRAY_NOT_READY)
            queued.entry.chip.look = CHIP_HOLLOW;
        if (filler->tray == TRAY_NOT_DUE && waiting->due > now)
            queued.note = ui_words(ui, _("in %s"), ui_duration(ui, waiting->due - now));
        append(filler, queue, queued);
    }
}

/* Pool work has the id of the callback that waits for it, and so moves on to the poll queue. */
static void read_threads(Filler *filler, GArray *queue) {
    const Moment *moment = filler->step->moment;
    Color color = filler->ui->theme->worker;
    for (size_t i = 0; i < moment->pool_count; i++) {
        const PoolWork *work = &moment->pool[i];
        MomentJob callback = {work->id, work->name, .due = NEVER, .kind = JOB_IO};
        Link link = link_of_job(step_values_job(filler->step->values, &callback));
        BoardChip chip = {.label = work->name,
                          .mark = link_mark(filler, link),
                          .color = color,
                          .look = work->state == WORK_SUBMITTED ? CHIP_HOLLOW : CHIP_SOLID};
        append(filler, queue, (Queued){{work->id, .chip = chip}, .link = link});
    }
    for (size_t i = 0; i < moment->worker_count; i++) {
        const ThreadMoment *worker = &moment->workers[i];
        bool is_idle = worker->phase == PHASE_IDLE;
        BoardChip chip = {is_idle ? C_("worker", "idle") : C_("worker", "busy"), worker->name,
                          .color = color, .look = is_idle ? CHIP_HOLLOW : CHIP_SOLID};
        if (worker->phase != PHASE_ENDED)
            append(filler, queue,
                   (Queued){{KEY_OF_WORKER(worker->lane), .chip = chip}, .link = NO_LINK});
    }
}

/* Estimated, since each note reads differently at every step, and most are out of view. */
static float note_room(const Filler *filler, const Queued *queued) {
    if (!queued->note)
        return 0;
    float letters = 0;
    for (const char *each = queued->note; *each; each = g_utf8_next_char(each))
        letters += g_unichar_iszerowidth(g_utf8_get_char(each)) ? 0 : *each & 0x80 ? 1.15F : 1;
    return ceilf(letters * filler->type->words.size * 0.56F) + 6;
}

/* Returns how many rows they take. */
static size_t break_into_rows(const Filler *filler, GArray *queue, float width) {
    size_t rows = 0;
    float left = 0;
    for (guint i = 0; i < queue->len; i++) {
        Queued *queued = &g_array_index(queue, Queued, i);
        float wanted = queued->entry.rect.width + note_room(filler, queued);
        if (wanted > left) {
            rows++;
            left = width;
        }
        queued->row = rows - 1;
        left -= wanted + CHIP_GAP;
    }
    return rows;
}

static float add_queue_row(Filler *filler, const Rows *rows, size_t number, Rect place) {
    const GArray *queue = rows->context;
    int64_t unlisted = filler->contents->unlisted[filler->tray];
    if (unlisted > 0 && number + 1 == rows->count)
        return add_remark(filler, place,
                          ui_words(filler->ui, _("%s more, past the first %d of the queue"),
                                   ui_number(filler->ui, unlisted), MOMENT_QUEUE_JOBS));
    place.height = MIN(filler->type->chip, filler->board->trays[filler->tray].inside.height);
    for (guint i = 0; i < queue->len; i++) {
        Queued queued = g_array_index(queue, Queued, i);
        if (queued.row != number)
            continue;
        float note = note_room(filler, &queued);
        if (queued.entry.rect.width + note > place.width && note > place.width / 3)
            note = 0;
        queued.entry.rect = cut_left(&place, MIN(queued.entry.rect.width, place.width - note));
        add_linked_chip(filler, queued.entry, queued.link);
        Rect beside = cut_left(&place, note + CHIP_GAP);
        cut_left(&beside, 6);
        if (note > 0)
            add_text(filler, &beside, aside(filler, queued.note), TERM_NONE);
    }
    return place.height;
}

static float add_unknown_row(Filler *filler, G_GNUC_UNUSED const Rows *rows,
                             G_GNUC_UNUSED size_t number, Rect place) {
    return add_remark(filler, place, _("not available from Chromium"));
}

void fill_queue(Filler *filler) {
    Tray *tray = &filler->board->trays[filler->tray];
    tray->is_unknown = filler->tray != TRAY_THREADS &&
                       !run_tells_queues(&trace_info(filler->step->moment->trace)->run);
    if (tray->is_unknown) {
        fill_with_rows(filler, &(Rows){1, CHIP_GAP, add_unknown_row, .context = NULL});
        return;
    }
    g_autoptr(GArray) queue = g_array_new(FALSE, FALSE, sizeof(Queued));
    if (filler->tray == TRAY_THREADS)
        read_threads(filler, queue);
    else
        read_jobs(filler, queue);
    size_t remarks = filler->contents->unlisted[filler->tray] > 0;
    size_t count = break_into_rows(filler, queue, tray->inside.width) + remarks;
    /* A flat tray says at its right end how many are out of view. */
    if (tray->is_flat && count > 1) {
        cut_right(&tray->inside, MORE_ROOM);
        count = break_into_rows(filler, queue, tray->inside.width) + remarks;
    }
    Rows rows = {count, CHIP_GAP, add_queue_row, .context = queue};
    for (guint i = 0; i < queue->len; i++)
        if (g_array_index(queue, Queued, i).link.step == filler->step->index && !rows.news)
            rows.news = g_array_index(queue, Queued, i).row + 1;
    fill_with_rows(filler, &rows);
}
