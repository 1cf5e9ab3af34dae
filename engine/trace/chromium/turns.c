/* Makes jobs of a thread's events: each task is a turn, with what ran inside it. */
#include "engine/trace/chromium/conversion.h"

#include <string.h>

/* Chromium runs thousands of tasks of its own, and one that is shorter than this is left out. */
#define SHORTEST_OWN_TASK MILLISECOND
enum { DEEPEST_JOB = 32 };

typedef struct {
    Nanos end;
    JobId id;
    JobKind kind;
} OpenJob;

typedef struct {
    Conversion *conversion;
    Stacks stacks;
    uint8_t lane;
    GPtrArray *events;  /* this thread's */
    GHashTable *timers; /* id -> the event that set it */
    Nanos cpu, now, last_render_end;
    const Event *write; /* the first change to the page since its last layout */
    Turn turn;
    OpenJob open[DEEPEST_JOB];
    size_t depth;
    const Event *callback; /* the call that the innermost job is, and that needs none of its own */
} Thread;

/* Places in a thread's events. */
typedef struct {
    size_t first, after;
} Range;

typedef struct {
    JobKind kind;
    const char *name;
    Site site;
    Nanos runnable_since;
    JobId id; /* if it has one already */
    uint8_t flags;
} NewJob;

static const Event *nth(const Thread *thread, size_t index) {
    return thread->events->pdata[index];
}

static void draft(Thread *thread, Record record, const void *data, size_t size) {
    record.lane = thread->lane;
    drafts_add(&thread->conversion->drafts, record, data, size);
}

static void begin(Thread *thread, NewJob job, Nanos time, Nanos end) {
    job.id = job.id ? job.id : ++thread->conversion->last_job;
    thread->now = CLAMP(time, thread->now, thread->turn.end);
    end = MIN(end, thread->depth ? thread->open[thread->depth - 1].end : thread->turn.end);
    Record record = {thread->now,          job.id,           .site = job.site,
                     .type = RECORD_BEGIN, .kind = job.kind, .flags = job.flags};
    if (thread->depth == 0) {
        record.cpu_time = turn_cpu_at(&thread->turn, thread->now);
        record.runnable_since = job.runnable_since ? job.runnable_since : thread->now;
    }
    char name[JOB_NAME_SIZE];
    draft(thread, record, name, copy_job_name(name, job.name ? job.name : ""));
    thread->open[thread->depth++] = (OpenJob){end, job.id, job.kind};
}

static void end_innermost(Thread *thread) {
    const OpenJob *job = &thread->open[--thread->depth];
    thread->now = MAX(thread->now, job->end);
    draft(thread,
          (Record){thread->now, job->id,
                   .cpu_time = thread->depth ? 0 : turn_cpu_at(&thread->turn, thread->now),
                   .type = RECORD_END, .kind = job->kind},
          NULL, 0);
}

static Range inside(const Thread *thread, size_t index, size_t limit) {
    Range range = {index + 1, index + 1};
    while (range.after < limit && nth(thread, range.after)->time < nth(thread, index)->end)
        range.after++;
    return range;
}

static const Event *find(const Thread *thread, Range range, EventType type) {
    for (size_t i = range.first; i < range.after; i++)
        if (nth(thread, i)->type == type)
            return nth(thread, i);
    return NULL;
}

static bool has_code(const Thread *thread, Range range) {
    return find(thread, range, EVENT_CALL) || find(thread, range, EVENT_SCRIPT) ||
           find(thread, range, EVENT_MICROTASKS);
}

static Site site_of(const Thread *thread, const Event *event) {
    return event ? files_locate_stack(thread->conversion->files,
                                      events_stack(thread->conversion->events, event),
                                      event->stack_count)
                 : (Site){0};
}

/* Where the event itself does not say whose code it is, a sample may. */
static NewJob job_of_code(const Thread *thread, JobKind kind, const Event *event) {
    NewJob job = {kind, event->name, .site = site_of(thread, event)};
    Call sampled;
    if (event->type == EVENT_SCRIPT)
        job.name = TOP_LEVEL_NAME;
    else if (event->stack_count)
        job.name = files_function_name(thread->conversion->files,
                                       *events_stack(thread->conversion->events, event), job.name);
    if (!job.site.line &&
        stacks_find(&thread->stacks, event->time, event->end, &sampled, &(Site){0}))
        job = (NewJob){kind, sampled.name, .site = sampled.site};
    return job;
}

/* A job that is one call, and has its function's name. */
static NewJob job_of_callback(Thread *thread, JobKind kind, Range range) {
    thread->callback = find(thread, range, EVENT_CALL);
    return thread->callback ? job_of_code(thread, kind, thread->callback) : (NewJob){.kind = kind};
}

static bool is_in_script(const Thread *thread) {
    return thread->depth > 1 || (thread->callback && thread->callback->end > thread->now &&
                                 thread->callback->time <= thread->now);
}

static bool is_layout(EventType type) {
    return type >= EVENT_STYLE && type <= EVENT_PRE_PAINT;
}

static bool is_paint(EventType type) {
    return type == EVENT_PAINT || type == EVENT_COMMIT;
}

/* Takes in the stages that follow the one at `*index`, and returns when the last of them ends. */
static Nanos take_stages(const Thread *thread, size_t *index, size_t limit) {
    const Event *first = nth(thread, *index), *last = first;
    Nanos end = first->end;
    for (size_t i = *index + 1; i < limit; i++) {
        const Event *event = nth(thread, i);
        if (event->type == EVENT_INVALIDATION && event->time < end)
            continue;
        bool follows = is_paint(first->type) ? is_paint(event->type)
                                             : is_layout(event->type) && event->type > last->type;
        if (!follows || event->time >= thread->open[thread->depth - 1].end)
            break;
        last = event;
        end = MAX(end, event->end);
        *index = i;
    }
    return end;
}

static void draft_layout(Thread *thread, size_t *index, size_t limit) {
    const Event *event = nth(thread, *index), *write = thread->write;
    Nanos end = MIN(take_stages(thread, index, limit), thread->turn.end);
    Nanos start = thread->now = CLAMP(event->time, thread->now, thread->turn.end);
    thread->write = NULL;
    if (end < start) /* before the run */
        return;
    bool is_forced = is_in_script(thread);
    uint8_t flags = is_forced || thread->open[0].kind == JOB_RENDER ? 0 : LAYOUT_UNFORCED;
    Site site = site_of(thread, event);
    if (is_forced && !site.line)
        stacks_find(&thread->stacks, event->time, end, &(Call){0}, &site);
    begin(thread, (NewJob){JOB_LAYOUT, .site = site, .flags = flags}, event->time, end);
    end_innermost(thread);
    /* With no line it is the work of DevTools, or of the search for an element to click. */
    if (is_forced && site.line)
        draft(thread,
              (Record){thread->now, .count = 1,
                       .forced = {.time = end - start, .write = site_of(thread, write)},
                       .site = site, .type = RECORD_FORCED_LAYOUTS},
              NULL, 0);
}

/* Of one or two microtasks, one surely took half the time. Of more, that is not known. */
static NewJob job_of_microtasks(const Thread *thread, const Event *event) {
    return job_of_code(
        thread, event->number == 1 || event->number == 2 ? JOB_MICROTASK : JOB_CHECKPOINT, event);
}

static void draft_nested(Thread *thread, size_t *index, size_t limit) {
    const Event *event = nth(thread, *index);
    if (event->type == EVENT_ANIMATION_FRAME) {
        begin(thread, job_of_callback(thread, JOB_ANIMATION_FRAME, inside(thread, *index, limit)),
              event->time, event->end);
    } else if ((event->type == EVENT_CALL && event != thread->callback) ||
               event->type == EVENT_SCRIPT) {
        begin(thread, job_of_code(thread, JOB_LISTENER, event), event->time, event->end);
    } else if (event->type == EVENT_MICROTASKS) {
        begin(thread, job_of_microtasks(thread, event), event->time, event->end);
    } else if (is_layout(event->type)) {
        draft_layout(thread, index, limit);
    } else if (is_paint(event->type) && thread->depth == 1 && thread->open[0].kind == JOB_RENDER) {
        begin(thread, (NewJob){.kind = JOB_PAINT}, event->time, take_stages(thread, index, limit));
        end_innermost(thread);
    } else if (event->type == EVENT_INVALIDATION && !thread->write && event->time >= thread->now) {
        thread->write = event;
    } else if (event->type == EVENT_SET_TIMEOUT || event->type == EVENT_SET_INTERVAL) {
        g_hash_table_insert(thread->timers, GUINT_TO_POINTER(event->number), (void *)event);
    }
}

static void draft_turn(Thread *thread, NewJob job, Range range, Nanos end) {
    Turn part = thread->turn;
    part.start = thread->now;
    part.cpu_before = turn_cpu_at(&thread->turn, part.start);
    part.end = CLAMP(end, part.start, part.end);
    begin(thread, job, part.start, part.end);
    for (size_t i = range.first; i < range.after; i++) {
        while (thread->depth > 1 && thread->open[thread->depth - 1].end <= nth(thread, i)->time)
            end_innermost(thread);
        if (thread->depth < DEEPEST_JOB)
            draft_nested(thread, &i, range.after);
    }
    while (thread->depth > 1)
        end_innermost(thread);
    if (job.kind == JOB_RENDER && find(thread, range, EVENT_COMMIT))
        screenshots_draft_commit(thread->conversion, part.end);
    else if (job.kind == JOB_RENDER)
        draft(thread, (Record){part.end, .type = RECORD_COMMIT}, NULL, 0);
    end_innermost(thread);
    stacks_draft(&thread->stacks, &part);
    thread->callback = NULL;
}

static NewJob job_of_timer(Thread *thread, const Event *event, Range range) {
    const Event *setting = g_hash_table_lookup(thread->timers, GUINT_TO_POINTER(event->number));
    bool repeats = setting && setting->type == EVENT_SET_INTERVAL;
    NewJob job = job_of_callback(thread, repeats ? JOB_INTERVAL : JOB_TIMEOUT, range);
    job.site = job.site.line ? job.site : site_of(thread, setting);
    return job;
}

/* Of the events that one act of the user's fires, the latest in this list names it. 0 for others.
 */
static size_t input_rank(const Event *event) {
    static const char *const types[] = {"touchstart", "touchend", "pointerdown", "pointerup",
                                        "mousedown",  "mouseup",  "contextmenu", "auxclick",
                                        "click",      "keypress", "keydown",     "keyup"};
    for (size_t i = 0; i < G_N_ELEMENTS(types); i++)
        if (g_str_equal(event->name, types[i]))
            return i + 1;
    return 0;
}

/* Chromium times an input only once it is painted. Without this, a click that froze the page until
   the end would count as no input at all. */
static NewJob job_of_dispatch(Thread *thread, const Event *event) {
    Conversion *conversion = thread->conversion;
    if (thread->lane || !input_rank(event))
        return (NewJob){JOB_EVENT, .name = event->name};
    if (!conversion->has_untimed_input) {
        g_autofree char *warning = g_strdup_printf(
            "Chromium does not tell how long the %s event waited, so its latency counts from its "
            "listeners' start. So does that of any later input that was not painted by the end.",
            event->name);
        drafts_add_strings(&conversion->drafts,
                           (Record){thread->now, .type = RECORD_PROBLEM, .kind = PROBLEM_WARNING},
                           warning, "");
    }
    conversion->has_untimed_input = true;
    return (NewJob){JOB_INPUT, .name = event->name};
}

/* The first event that tells what the task is for names it. */
static NewJob job_of_task(Thread *thread, Range range) {
    static const JobKind callbacks[] = {[EVENT_IDLE] = JOB_IDLE, [EVENT_POST_TASK] = JOB_POST_TASK};
    for (size_t i = range.first; i < range.after; i++) {
        const Event *event = nth(thread, i);
        EventType type = event->type;
        if (type == EVENT_TIMER)
            return job_of_timer(thread, event, inside(thread, i, range.after));
        if (type == EVENT_IDLE || type == EVENT_POST_TASK)
            return job_of_callback(thread, callbacks[type], inside(thread, i, range.after));
        if (type == EVENT_CONTINUATION || type == EVENT_NETWORK)
            return (NewJob){.kind = type == EVENT_NETWORK ? JOB_NETWORK : JOB_CONTINUATION};
        if (type == EVENT_MESSAGE)
            return (NewJob){JOB_MESSAGE, .name = "message"};
        if (type == EVENT_PARSING || type == EVENT_SCRIPT)
            return (NewJob){.kind = JOB_SCRIPT};
        if (type == EVENT_DISPATCH && find(thread, inside(thread, i, range.after), EVENT_CALL))
            return job_of_dispatch(thread, event);
        if (type == EVENT_CALL)
            return job_of_callback(thread, JOB_TASK, (Range){i, i + 1});
        if (type == EVENT_MICROTASKS)
            break;
    }
    return (NewJob){.kind = JOB_TASK};
}

/* One act of the user's, and the events from the start of `range` that go with it. */
typedef struct {
    const Event *named; /* NULL if there is none */
    Nanos end;
    size_t after;
    bool needs_no_frame; /* as Chromium found after the last of its events */
} Act;

static Act find_act(const Thread *thread, Range range, bool precedes_render) {
    Act act = {.end = thread->turn.end, .after = range.after};
    Nanos handled = 0;
    for (size_t i = range.first; i < range.after; i++) {
        const Event *event = nth(thread, i);
        if (event->type != EVENT_INPUT || !input_rank(event))
            continue;
        if (act.named && event->number != act.named->number && event->time >= handled)
            return (Act){act.named, event->time, i, act.needs_no_frame};
        act.named = !act.named || input_rank(event) > input_rank(act.named) ? event : act.named;
        if (event->end >= handled)
            act.needs_no_frame = event->needs_no_frame;
        handled = MAX(handled, event->end);
    }
    if (precedes_render) {
        act.end = handled;
        for (act.after = range.first;
             act.after < range.after && nth(thread, act.after)->time <= handled;)
            act.after++;
    }
    return act;
}

/* After the listeners Chromium may lay the page out, to see what is under the pointer now. Returns
   the place where that starts, or `range.after`. */
static size_t find_layout_after_listeners(const Thread *thread, Range range) {
    size_t found = range.after;
    Nanos handled = 0;
    for (size_t i = range.first; i < range.after; i++) {
        const Event *event = nth(thread, i);
        if (event->type == EVENT_INPUT || has_code(thread, (Range){i, i + 1})) {
            handled = MAX(handled, event->end);
            found = range.after;
        } else if (is_layout(event->type) && event->time >= handled) {
            found = MIN(found, i);
        }
    }
    return found;
}

/* Chromium handles all the input that waits in one task, even in that of a render step. Here each
   has a turn of its own, as in the standard. Returns the events that are left. */
static Range draft_inputs(Thread *thread, Range range, bool precedes_render) {
    for (Act act; (act = find_act(thread, range, precedes_render)).named; range.first = act.after) {
        NewJob job = {JOB_INPUT, act.named->name,
                      .runnable_since = MIN(act.named->number, thread->now),
                      .id = ++thread->conversion->last_job,
                      .flags = act.needs_no_frame ? INPUT_NEEDS_NO_FRAME : 0};
        draft(thread,
              (Record){job.runnable_since, job.id, .due = job.runnable_since, .type = RECORD_QUEUED,
                       .kind = JOB_INPUT},
              job.name, strlen(job.name) + 1);
        size_t layout = find_layout_after_listeners(thread, (Range){range.first, act.after});
        if (layout < act.after && act.end - nth(thread, layout)->time >= SHORTEST_OWN_TASK) {
            draft_turn(thread, job, (Range){range.first, layout}, nth(thread, layout)->time);
            draft_turn(thread, (NewJob){.kind = JOB_TASK}, (Range){layout, act.after}, act.end);
        } else {
            draft_turn(thread, job, (Range){range.first, act.after}, act.end);
        }
    }
    return range;
}

static void draft_task(Thread *thread, const Event *task, Range range, Nanos limit) {
    Conversion *conversion = thread->conversion;
    Nanos start = MAX(task->time, thread->now), end = MAX(MIN(task->end, limit), start);
    double share =
        task->end > task->time ? (double)task->cpu / (double)(task->end - task->time) : 1;
    thread->turn = (Turn){start, end, thread->cpu, share};
    thread->cpu = turn_cpu_at(&thread->turn, end);
    thread->now = start;
    const Event *render = thread->lane ? NULL : find(thread, range, EVENT_RENDER);
    bool is_render = render && page_owns(&conversion->page, render);
    Range rest = draft_inputs(thread, range, is_render);
    if (is_render) {
        Nanos vsync = vsyncs_take(&conversion->vsyncs, render->time,
                                  find(thread, rest, EVENT_COMMIT), thread->last_render_end);
        draft_turn(thread, (NewJob){JOB_RENDER, .runnable_since = vsync}, rest, end);
        thread->last_render_end = end;
    } else if (rest.first == range.first &&
               (end - start >= SHORTEST_OWN_TASK || has_code(thread, range))) {
        draft_turn(thread, job_of_task(thread, range), range, end);
    }
}

static void draft_stay(Thread *thread, const Stay *stay) {
    const Events *events = thread->conversion->events;
    const Page *page = &thread->conversion->page;
    /* What runs at the end stays unfinished. */
    Nanos limit = MIN(stay->to, page->end + 1);
    g_ptr_array_set_size(thread->events, 0);
    for (guint i = 0; i < events->list->len; i++) {
        const Event *event = events_get(events, i);
        if (event->process == stay->process && event->thread == stay->thread &&
            event->type <= EVENT_INPUT && event->time < limit)
            g_ptr_array_add(thread->events, (void *)event);
    }
    thread->stacks =
        (Stacks){thread->conversion, profiles_find(events, stay->process, stay->thread),
                 .lane = thread->lane};
    thread->now = MAX(thread->now, MAX(stay->from, page->start));
    for (size_t i = 0; i < thread->events->len;) {
        const Event *event = nth(thread, i);
        Range range = inside(thread, i, thread->events->len);
        /* The task that was running as the recording began has no event of its own. */
        range.first -= event->type != EVENT_TASK;
        if (event->type < EVENT_RENDER && event->end > thread->now)
            draft_task(thread, event, range, limit);
        i = event->type < EVENT_RENDER ? range.after : i + 1;
    }
}

Nanos turns_draft(Conversion *conversion, const Stay *stays, size_t count, uint8_t lane) {
    g_autoptr(GPtrArray) events = g_ptr_array_new();
    g_autoptr(GHashTable) timers = g_hash_table_new(NULL, NULL);
    Thread thread = {conversion, .lane = lane, .events = events, .timers = timers};
    for (size_t i = 0; i < count; i++)
        draft_stay(&thread, &stays[i]);
    return thread.now;
}
