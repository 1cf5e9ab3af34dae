#include "app/page/brevity.h"

#include "app/page/interrupt.h"
#include "app/page/network/network.h"
#include "engine/record/display_list.h"
#include "engine/trace/moment.h"
#include "engine/trace/request_log.h"

/* What a page has until it sets a background. */
static const Color PLAIN_BACKGROUND = 0xFFFFFFFF;

enum { NAP_MICROSECONDS = 1000 };
/* The page's clock hardly moves while lines are traced, so it alone does not bound a trial. */
#define LONGEST_TRIAL (10 * SECOND)

/* Nothing in a trace says that a page listens, so it is poked once its moment is over. A listener
   then counts as work that comes too late. */
static const InputEvent pokes[] = {
    {INPUT_MOUSE_MOVE, .x = 10, .y = 10},
    {INPUT_MOUSE_DOWN, .x = 10, .y = 10},
    {INPUT_MOUSE_UP, .x = 10, .y = 10},
    {INPUT_WHEEL, .x = 10, .y = 10, .delta_y = 100},
    {INPUT_KEY_DOWN, .code = "KeyA", .text = "a"},
    {INPUT_KEY_UP, .code = "KeyA", .text = "a"},
    {INPUT_RESIZE, .x = 400, .y = 300},
};

struct Trial {
    PageOptions run;
    ScriptedInput inputs[G_N_ELEMENTS(pokes)];
    PageProcess *process; /* NULL if the answer needed no run */
    RunSigns signs;
    Nanos limit;
    Nanos deadline; /* on CLOCK_MONOTONIC */
};

static bool shows_something(const TraceEntry *commit) {
    DisplayReader reader;
    DisplayHeader header;
    DisplayItem item;
    const char *text = NULL;
    return display_list_open(&reader, commit->data, commit->record.size, &header) &&
           (header.background != PLAIN_BACKGROUND || display_list_next(&reader, &item, &text));
}

/* Neither a busy machine nor tracing makes a task seem long: one stretches only the page's clock,
   and the other only its CPU time. */
static void follow_task(RunSigns *signs, const Record *record) {
    if (record->type == RECORD_BEGIN && signs->depth++ == 0) {
        signs->task_began = record->time;
        signs->task_began_cpu = record->cpu_time;
    }
    if (signs->depth &&
        (record->type == RECORD_SAMPLE || (record->type == RECORD_END && --signs->depth == 0))) {
        Nanos length =
            MIN(record->time - signs->task_began, record->cpu_time - signs->task_began_cpu);
        signs->longest_task = MAX(signs->longest_task, length);
    }
}

static void read_sign(RunSigns *signs, const TraceEntry *entry) {
    const Record *record = &entry->record;
    bool is_code = record->type == RECORD_STEP || record->type == RECORD_CONSOLE;
    signs->has_code |= is_code;
    signs->has_frame |= record->type == RECORD_COMMIT;
    signs->jobs += record->type == RECORD_BEGIN;
    if (record->type == RECORD_FOLD && record->fold == FOLD_JOBS)
        signs->jobs += (size_t)record->count;
    signs->has_user |=
        record->type == RECORD_DIALOG || (record->type == RECORD_COMMIT && shows_something(entry));
    signs->has_effect |=
        record->type == RECORD_CONSOLE ||
        (record->type == RECORD_QUEUED && record->site.line && record->kind != JOB_SCRIPT);
    if (record->type == RECORD_PROBLEM && record->kind != PROBLEM_WARNING)
        signs->is_broken |= record->kind == PROBLEM_NEEDS_NODE || !signs->has_effect;
    if (is_code || (record->type == RECORD_BEGIN && record->site.line))
        signs->last_work = record->time;
    if (record->lane == 0)
        follow_task(signs, record);
}

void run_signs_update(RunSigns *signs, const Trace *trace) {
    signs->records = MAX(signs->records, trace_first(trace));
    while (signs->records < trace_count(trace) && !signs->has_user)
        read_sign(signs, trace_entry(trace, signs->records++));
}

/* A broken script has only its error to show, which the live view does at once. */
bool run_signs_say_live(const RunSigns *signs) {
    return signs->has_user || signs->is_broken || signs->jobs > BRIEF_JOBS ||
           signs->longest_task >= BRIEF_CALLBACK;
}

/* In a window a page stays open, so its run may have been ended long after it was over. */
static bool came_to_rest(Trace *trace, Moment *moment) {
    EndReason reason = trace_end(trace)->reason;
    if (server_listens(request_log_server(trace_requests(trace), trace_now(trace)),
                       trace_now(trace)))
        return false;
    if (reason != END_STOPPED && reason != END_TIME)
        return reason == END_DONE;
    moment_after(moment, trace, trace_count(trace) - 1);
    return !moment->active && moment->next_due == NEVER && moment->pool_count == 0 &&
           !moment_has_request(moment);
}

static Brevity judge(RunSigns *signs, Trace *trace, Nanos limit) {
    g_autofree Moment *moment = g_new(Moment, 1);
    run_signs_update(signs, trace);
    moment_at(moment, trace, NEVER);
    if (run_signs_say_live(signs) || signs->last_work > limit ||
        moment->main.busy_for >= BRIEF_CALLBACK)
        return BREVITY_LIVE;
    if (!trace_end(trace))
        return BREVITY_UNKNOWN;
    return came_to_rest(trace, moment) ? BREVITY_BRIEF : BREVITY_LIVE;
}

bool trace_is_brief(Trace *trace) {
    RunSigns signs = {0};
    return judge(&signs, trace, BRIEF_RUN) == BREVITY_BRIEF && signs.has_code;
}

Trial *trial_start(const PageOptions *page) {
    static const ScriptedAnswer cancel = {.is_cancel = true};
    Trial *trial = g_new0(Trial, 1);
    trial->limit = page->run_for ? MIN(page->run_for, BRIEF_RUN) : BRIEF_RUN;
    trial->deadline = monotonic_time() + LONGEST_TRIAL;
    for (size_t i = 0; i < G_N_ELEMENTS(pokes); i++)
        trial->inputs[i] = (ScriptedInput){trial->limit, pokes[i]};
    trial->run = (PageOptions){
        .target = page->target,
        .run = {.clock = CLOCK_KIND_VIRTUAL, .hz = page->run.hz},
        .inputs = trial->inputs,
        .input_count = page->target->host == HOST_BROWSER ? G_N_ELEMENTS(pokes) : 0,
        /* A dialog that gets no answer leaves no record. */
        .answers = &cancel,
        .answer_count = 1,
        .run_for = trial->limit + 2 * BRIEF_CALLBACK,
        .width = page->width,
        .height = page->height,
        .max_memory_mb = page->max_memory_mb,
        .allowed_hosts = page->allowed_hosts,
        .network = page->network,
        .sends_until = SENDS_NOTHING,
        .wake = page->wake,
        .wake_context = page->wake_context,
    };
    trial->process = page->input_count ? NULL : page_process_start(&trial->run, NULL);
    return trial;
}

/* Tracing is slow, so it is kept for a script that has passed without. Only then is it known
   whether any line runs, and whether the steps stay within their limit. */
static void try_again_traced(Trial *trial) {
    page_process_free(trial->process);
    trial->signs = (RunSigns){0};
    trial->run.run.trace_lines = true;
    trial->process = page_process_start(&trial->run, NULL);
}

void trial_free(Trial *trial) {
    if (trial)
        page_process_free(trial->process);
    g_free(trial);
}

Brevity trial_poll(Trial *trial, bool *has_news) {
    *has_news = trial->process && page_process_poll(trial->process);
    if (!trial->process)
        return BREVITY_LIVE;
    Brevity brevity = judge(&trial->signs, page_process_trace(trial->process), trial->limit);
    if (brevity == BREVITY_UNKNOWN)
        return monotonic_time() > trial->deadline ? BREVITY_LIVE : BREVITY_UNKNOWN;
    if (brevity == BREVITY_LIVE || trial->run.run.trace_lines)
        return trial->signs.has_code ? brevity : BREVITY_LIVE;
    try_again_traced(trial);
    *has_news = true;
    return BREVITY_UNKNOWN;
}

bool page_is_brief(const PageOptions *page) {
    Trial *trial = trial_start(page);
    Brevity brevity = BREVITY_UNKNOWN;
    for (bool has_news = true; brevity == BREVITY_UNKNOWN && !interrupt_pending();) {
        if (!has_news)
            g_usleep(NAP_MICROSECONDS);
        brevity = trial_poll(trial, &has_news);
    }
    trial_free(trial);
    return brevity == BREVITY_BRIEF;
}
