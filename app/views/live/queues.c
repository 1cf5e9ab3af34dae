/* The call stack, and the jobs that wait. */
#include "app/views/live/live_panels.h"

#include "engine/base/language.h"

static float draw_list(Ui *ui, Rect area, const char *title, const GArray *chips, int64_t more,
                       const char *if_empty) {
    draw_heading(ui, &area, title, NULL);
    if (chips->len || more)
        return HEADING_HEIGHT + draw_chips(ui, area, (const Chip *)chips->data, chips->len, more);
    Rect row = cut_top(&area, CHIP_HEIGHT);
    if (row.height >= 14)
        draw_label(ui->out, row,
                   &(Text){if_empty, .align = ALIGN_START, .font = SANS(13, 400),
                           .color = ui->theme->faint});
    return HEADING_HEIGHT + row.height;
}

/* In a flood, a list with no entry is not known to be empty. */
static const char *unless_flooded(const ThreadMoment *thread, const char *words) {
    return thread->is_in_flood ? _("too fast to show") : words;
}

void add_chip(GArray *chips, Chip chip) {
    Chip *last = chips->len ? &g_array_index(chips, Chip, chips->len - 1) : NULL;
    chip.count = 1;
    if (last && last->line == chip.line && last->color == chip.color &&
        last->hollow == chip.hollow && g_str_equal(last->name, chip.name))
        last->count++;
    else
        g_array_append_val(chips, chip);
}

float stack_view(Ui *ui, Rect area, int pane) {
    const ThreadMoment *thread = &ui->moments[pane].main;
    g_autoptr(GArray) chips = g_array_new(FALSE, FALSE, sizeof(Chip));
    for (size_t i = 0; i < thread->stack_count; i++) {
        const Call *call = &thread->stack[i];
        add_chip(chips, (Chip){.name = *call->name ? call->name : _("(anonymous)"),
                               .line = call->site.line,
                               .color = theme_phase_color(ui->theme, thread->phase)});
    }
    bool is_unknown =
        thread->open_count && trace_info(ui->moments[pane].trace)->run.host == HOST_CHROMIUM;
    return draw_list(ui, area, _("Call stack"), chips, 0,
                     is_unknown ? _("no code was sampled") : unless_flooded(thread, _("empty")));
}

/* A click is two jobs. The second stands for both. */
static bool leads_up_to_next(const MomentQueue *queue, size_t index) {
    const MomentJob *job = &queue->jobs[index];
    return job->kind == JOB_INPUT && index + 1 < queue->count &&
           g_str_equal(job->name, "mousedown") && g_str_equal(job[1].name, "click");
}

void add_job_chip(Ui *ui, GArray *chips, const MomentJob *job, QueueKind queue) {
    Chip chip = job_chip(ui, job);
    chip.hollow = queue == QUEUE_TIMERS || queue == QUEUE_NOT_READY;
    add_chip(chips, chip);
}

int64_t add_queue_chips(Ui *ui, GArray *chips, const Moment *moment, QueueKind queue) {
    const MomentQueue *jobs = &moment->queues[queue];
    for (size_t i = 0; i < jobs->count; i++)
        if (!leads_up_to_next(jobs, i) &&
            (queue != QUEUE_NOT_READY || jobs->jobs[i].kind != JOB_NETWORK))
            add_job_chip(ui, chips, &jobs->jobs[i], queue);
    return jobs->total - (int64_t)jobs->count;
}

void add_request_chips(Ui *ui, GArray *chips, const Moment *moment) {
    const MomentQueue *jobs = &moment->queues[QUEUE_NOT_READY];
    for (size_t i = 0; i < jobs->count; i++)
        if (jobs->jobs[i].kind == JOB_NETWORK)
            add_job_chip(ui, chips, &jobs->jobs[i], QUEUE_NOT_READY);
}

float waiting_view(Ui *ui, Rect area, int pane) {
    g_autoptr(GArray) chips = g_array_new(FALSE, FALSE, sizeof(Chip));
    int64_t more = 0;
    for (QueueKind queue = 0; queue <= QUEUE_TIMERS; queue++)
        more += add_queue_chips(ui, chips, &ui->moments[pane], queue);
    add_request_chips(ui, chips, &ui->moments[pane]);
    ui_add_landmark(ui, LANDMARK_WAITING, pane, area);
    if (!run_tells_queues(&trace_info(ui->moments[pane].trace)->run))
        return draw_list(ui, area, chips->len ? _("Waiting input") : _("Waiting"), chips, more,
                         _("not available from Chromium"));
    return draw_list(ui, area, _("Waiting"), chips, more,
                     unless_flooded(&ui->moments[pane].main, _("nothing")));
}
