/* One sentence for each step. Every reason in it is read from the trace, so it holds for any
 * program. */
#include "engine/explain/phrase.h"

#include <string.h>

enum { CODE_SIZE = 56 };

static const RunInfo *run_of(const Phrase *phrase) {
    return &phrase->steps->trace->info.run;
}

static const MomentJob *first_in(const Phrase *phrase, QueueKind kind) {
    const MomentQueue *queue = &phrase->moment->queues[kind];
    return queue->count ? &queue->jobs[0] : NULL;
}

static const MomentJob *first_waiting_task(const Phrase *phrase) {
    if (phrase->moment->node_phase == NODE_PHASE_EXIT)
        return NULL; /* its turn may never come */
    const MomentJob *input = first_in(phrase, QUEUE_INPUT);
    return input ? input : first_in(phrase, QUEUE_TASKS);
}

/* Given as 1 + its number. */
static StepKind kind_of_step(const Phrase *phrase, size_t record) {
    const Stored *stored = store_find(phrase->steps->trace, record - 1);
    return stored ? stored_record(stored)->kind : STEP_LINE;
}

/* The function that a step calls or leaves. Untraced code was last seen anywhere inside its own. */
static bool related_call(const Phrase *phrase, Call *call) {
    size_t related = phrase->row->related;
    const Stored *stored = related ? store_find(phrase->steps->trace, related - 1) : NULL;
    Call calls[STACK_MAX_CALLS];
    size_t count = stored ? record_stack(stored_record(stored), stored->data, calls) : 0;
    if (count == 0)
        return false;
    *call = calls[phrase->row->step.type == STEP_TYPE_FINISH ? count - 1 : 0];
    call->site = stored_record(stored)->site;
    return true;
}

static void say_callback(Phrase *phrase, const MomentJob *job) {
    const ThreadMoment *thread = &phrase->moment->main;
    if (thread->stack_count && run_of(phrase)->trace_lines)
        say_call(phrase, &thread->stack[0]);
    else
        say_job(phrase, job);
}

static void say_what_waits(Phrase *phrase, const MomentJob *job, const char *until) {
    if (!job)
        return;
    say(phrase, ", while ");
    say_job_and_kind(phrase, job);
    say(phrase, " waits until %s", until);
}

static void say_microtask(Phrase *phrase, const MomentJob *job) {
    const ThreadMoment *thread = &phrase->moment->main;
    say(phrase, "the stack is empty and ");
    say_job(phrase, job);
    say(phrase, " is first in the microtask queue, so it ");
    if (job->kind == JOB_AWAIT && job->site.line) {
        say(phrase, "resumes after its await on ");
        say_line(phrase, phrase->row->step.site.line ? phrase->row->step.site : job->site);
    } else if (run_of(phrase)->trace_lines && thread->stack_count == 0) {
        say(phrase, "takes a turn, with none of the page's code");
        return;
    } else if (job->kind == JOB_MUTATION && thread->stack_count) {
        say(phrase, "calls ");
        say_callback(phrase, job);
    } else {
        say(phrase, "runs now");
    }
    const MomentJob *tick = first_in(phrase, QUEUE_TICKS);
    say_what_waits(phrase, tick ? tick : first_waiting_task(phrase), "no microtask is left");
}

static void say_tick(Phrase *phrase, const MomentJob *job) {
    const MomentJob *microtask = first_in(phrase, QUEUE_MICROTASKS);
    say(phrase, "the stack is empty and ");
    say_job(phrase, job);
    say(phrase, " is first in the nextTick queue, so it runs now");
    say_what_waits(phrase, microtask ? microtask : first_waiting_task(phrase), "no tick is left");
}

static void say_why_render(Phrase *phrase, Choice choice) {
    if (choice == CHOICE_AFTER_INPUT)
        say(phrase, "the frame after input goes before other tasks");
    else if (choice == CHOICE_STARVED)
        say(phrase, "no frame has been drawn for 100 ms and one now outranks the waiting tasks");
    else
        say(phrase, "the display is ready for a frame and the page wants one");
}

static void say_why_task(Phrase *phrase, const MomentJob *task) {
    NodePhase phase = phrase->moment->node_phase;
    if (run_of(phrase)->host == HOST_NODE && phase == NODE_PHASE_EXIT)
        say(phrase, "the program is about to end, so Node handles ");
    else if (run_of(phrase)->host == HOST_NODE)
        say(phrase, "%s and the loop is in its %s phase, so it takes ",
            phrase->row->overtakes ? "the error has left ticks and microtasks for later"
                                   : "no tick or microtask is left",
            node_phase_names[phase]);
    else if (task->choice == CHOICE_INPUT)
        say(phrase, "input goes before every other task, so the loop handles ");
    else if (task->choice == CHOICE_IDLE)
        say(phrase, "nothing else is ready to run, so the loop gives its idle time to ");
    else if (task->choice == CHOICE_PRIORITY)
        say(phrase, "no microtask is left, so the loop takes the task of highest priority, ahead "
                    "of older work: ");
    else
        say(phrase, "no microtask is left, so the loop takes the first task in line: ");
}

static bool starts_script(const Phrase *phrase, const MomentJob *job) {
    const ThreadMoment *thread = &phrase->moment->main;
    if (thread->stack_count && run_of(phrase)->trace_lines)
        return thread->stack_count == 1 && strcmp(thread->stack[0].name, TOP_LEVEL_NAME) == 0 &&
               job->kind != JOB_AWAIT;
    return job->kind == JOB_SCRIPT && run_of(phrase)->host == HOST_NODE;
}

/* A callback that the job which was already running calls. */
static void say_nested(Phrase *phrase, const MomentJob *job, const MomentJob *parent) {
    const ThreadMoment *thread = &phrase->moment->main;
    if (thread->stack_count > 1) {
        say_line(phrase, thread->stack[1].site);
        say(phrase, " sets off an event, so ");
        say_callback(phrase, job);
        say(phrase, " runs at once as its listener, on top of the stack and before any microtask");
        return;
    }
    bool in_microtask = job_group(parent->kind) == GROUP_MICROTASK;
    if (parent->kind == JOB_INPUT || parent->kind == JOB_EVENT)
        say_job_and_kind(phrase, parent);
    else
        say(phrase, in_microtask ? "the same microtask" : "the same task");
    say(phrase, " is not over yet, so it goes on to ");
    say_callback(phrase, job);
    say(phrase, in_microtask ? " before the next one" : " before the loop takes another task");
}

static void say_start(Phrase *phrase) {
    const ThreadMoment *thread = &phrase->moment->main;
    if (thread->open_count == 0) {
        say(phrase, "a callback starts");
        return;
    }
    size_t first_new = thread->open_count - MIN(phrase->row->new_jobs, thread->open_count);
    size_t owner = thread->open_count - 1;
    while (owner > 0 && job_group(thread->open[owner].kind) == GROUP_NESTED)
        owner--;
    const MomentJob *innermost = &thread->open[thread->open_count - 1];
    const MomentJob *job = &thread->open[owner];
    if (starts_script(phrase, job)) {
        say_call(phrase, &(Call){phrase->row->step.site, TOP_LEVEL_NAME});
        say(phrase, " goes on the stack, and nothing that it queues can run until it leaves");
    } else if (owner < first_new) {
        say_nested(phrase, innermost, job);
    } else if (job->kind == JOB_SCRIPT && innermost == job) {
        say(phrase, "the loop turns to the script");
    } else if (job->kind == JOB_TICK) {
        say_tick(phrase, job);
    } else if (job_group(job->kind) == GROUP_MICROTASK) {
        say_microtask(phrase, job);
    } else if (job_group(job->kind) == GROUP_RENDER) {
        if (first_new == 0)
            say_why_render(phrase, thread->open[0].choice);
        else
            say(phrase, "the render step has another callback that was requested before it began");
        say(phrase, ", so ");
        say_callback(phrase, innermost);
        say(phrase, " runs before the paint");
    } else {
        say_why_task(phrase, job);
        say_job_and_kind(phrase, job);
        if (innermost != job && strcmp(innermost->name, job->name) != 0) {
            say(phrase, ", and calls ");
            say_callback(phrase, innermost);
        }
    }
    say_effects(phrase, "; it ");
}

/* The steps before have said where it is. */
static void say_running(Phrase *phrase, const Call *call) {
    if (*call->name)
        say_call(phrase, call);
    else
        say(phrase, "the function");
}

static void say_line_step(Phrase *phrase) {
    const StepRow *row = phrase->row;
    const ThreadMoment *thread = &phrase->moment->main;
    Call callee;
    bool calls = related_call(phrase, &callee);
    if (row->is_shared && !calls && phrase->effects.total == 0 && thread->stack_count) {
        say_running(phrase, &thread->stack[0]);
        say(phrase, " runs its own part of ");
        say_line(phrase, row->step.site);
        return;
    }
    if (row->enters && thread->stack_count) {
        say(phrase, "with ");
        say_running(phrase, &thread->stack[0]);
        say(phrase, " on top of the stack, ");
    }
    if (row->step.site.line)
        say_line(phrase, row->step.site);
    else
        say(phrase, "the callback");
    bool did = say_effects(phrase, row->goes_on ? " goes on, and " : " ");
    if (calls) {
        say(phrase, "%s%s",
            did            ? "; then it "
            : row->goes_on ? " goes on, and "
                           : " ",
            kind_of_step(phrase, row->related) == STEP_RESUME ? "resumes " : "calls ");
        say_call(phrase, &callee);
    } else if (!did) {
        g_autofree char *code = trace_site_code(phrase->steps->trace, row->step.site, CODE_SIZE);
        say(phrase, code && *code ? " runs " : " runs");
        if (code && *code)
            say_quoted(phrase, code);
    }
}

static void say_loop(Phrase *phrase) {
    const StepRow *row = phrase->row;
    if (row->since != NEVER) {
        say(phrase, "the callback is too long to follow line by line, so ");
        say_time(phrase, row->until - row->since);
        say(phrase, " of it fold into this step, during which nothing else can run");
    } else {
        if (row->lines[0] == row->lines[1])
            say(phrase, "line %u runs again", row->lines[0]);
        else
            say(phrase, "lines %u to %u run again", row->lines[0], row->lines[1]);
        say(phrase, ", with ");
        say_count(phrase, row->step.folded_lines, "line");
        say(phrase, " folded into this step");
    }
    say_effects(phrase, "; the code ");
}

static void say_how_it_leaves(Phrase *phrase) {
    const Step *step = &phrase->row->step;
    StepKind kind = kind_of_step(phrase, step->first + 1);
    Call call;
    if (related_call(phrase, &call))
        say_running(phrase, &call);
    else
        say(phrase, "the callback");
    if (kind == STEP_PAUSE) {
        say(phrase, " pauses at ");
        say_line(phrase, step->site);
        say(phrase, " and");
    } else if (kind == STEP_THROW) {
        say(phrase, " ends with an error and");
    } else if (step->site.line) { /* Untraced code may only have paused. */
        say(phrase, " is done and");
    }
    say(phrase, " leaves the stack");
}

static void say_leave(Phrase *phrase) {
    const ThreadMoment *thread = &phrase->moment->main;
    say_how_it_leaves(phrase);
    if (thread->stack_count == 0)
        return;
    say(phrase, ", so ");
    say_call(phrase, &thread->stack[0]);
    say(phrase, " is on top again");
}

static void say_finish(Phrase *phrase) {
    say_how_it_leaves(phrase);
    say(phrase, ", which is now empty");
    if (say_effects(phrase, "; it "))
        return;
    int64_t ticks = phrase->moment->queues[QUEUE_TICKS].total;
    int64_t microtasks = phrase->moment->queues[QUEUE_MICROTASKS].total;
    if (ticks + microtasks == 0)
        return;
    say(phrase, ", with ");
    if (ticks)
        say_count(phrase, ticks, "tick");
    say(phrase, "%s", ticks && microtasks ? " and " : "");
    if (microtasks)
        say_count(phrase, microtasks, "microtask");
    say(phrase, " waiting");
}

static void say_paint(Phrase *phrase) {
    const ThreadMoment *thread = &phrase->moment->main;
    const Stored *commit = store_find(phrase->steps->trace, phrase->row->step.after - 1);
    if (thread->open_count > 0 && phrase->row->new_jobs >= thread->open_count)
        say_why_render(phrase, thread->open[0].choice);
    else
        say(phrase, "the frame's callbacks are done");
    if (commit && stored_record(commit)->size == 0)
        say(phrase, ", so the browser renders, and finds that nothing visible has changed");
    else
        say(phrase, ", so the browser paints, and only now does the screen show what the DOM says");
}

static void say_wait(Phrase *phrase) {
    const Stored *next = store_find(phrase->steps->trace, phrase->row->related - 1);
    JobKind kind = next ? stored_record(next)->kind : JOB_EVENT;
    const char *until = "there is something to do";
    if (kind == JOB_RENDER)
        until = "the display is ready for a frame";
    else if (job_is_timer(kind))
        until = "a timer falls due";
    else if (kind == JOB_INPUT)
        until = "input comes";
    else if (kind == JOB_MESSAGE)
        until = "a message comes";
    else if (kind == JOB_IO)
        until = "work outside it is done";
    if (phrase->moment->main.ready > 0)
        say(phrase, "after input the browser holds other tasks back, so the loop sleeps for ");
    else
        say(phrase, "the stack is empty and nothing is ready to run, so the loop sleeps for ");
    say_time(phrase, phrase->row->until - phrase->row->since);
    say(phrase, ", until %s", until);
}

static void say_end(Phrase *phrase) {
    const TraceEnd *end = phrase->moment->end;
    if (!end || phrase->steps->hit_limit) {
        say(phrase, "the program is still running at the step limit of ");
        say_count(phrase, STEPS_LIMIT, "step");
        say(phrase, ", which counts folded work too, so the explanation ends here");
    } else if (end->reason == END_TIME) {
        say(phrase, "the run's time is up after ");
        say_time(phrase, phrase->row->step.time);
        say(phrase, ", so it ends here with work still pending");
    } else if (end->reason == END_STOPPED) {
        say(phrase, "the page was stopped here");
    } else if (end->reason != END_DONE) {
        say(phrase, "the page can go no further: ");
        say_quoted(phrase, end->message);
    } else if (run_of(phrase)->host == HOST_BROWSER) {
        say(phrase, "nothing is running, queued or due, so the program is done");
    } else if (end->status != 0 || phrase->moment->main.open_count > 0 ||
               phrase->moment->main.ready > 0 || first_in(phrase, QUEUE_TIMERS)) {
        say(phrase, "Node exits with status %d, and nothing more runs", end->status);
    } else {
        say(phrase, "nothing is left to keep the loop alive, so Node exits");
    }
}

static void say_dropped(Phrase *phrase) {
    const Moment *moment = phrase->moment;
    say(phrase, "the run has outgrown its trace, so the steps of its first ");
    say_time(phrase, moment->time);
    say(phrase, " are dropped");
    if (moment->console_total == 0)
        return;
    say(phrase, ", with ");
    say_count(phrase, moment->console_total, "console line");
}

Sentence steps_sentence(const Steps *steps, size_t index) {
    static void (*const tellers[STEP_TYPE_COUNT])(Phrase *) = {
        [STEP_TYPE_START] = say_start, [STEP_TYPE_LINE] = say_line_step,
        [STEP_TYPE_LOOP] = say_loop,   [STEP_TYPE_FINISH] = say_finish,
        [STEP_TYPE_LEAVE] = say_leave, [STEP_TYPE_PAINT] = say_paint,
        [STEP_TYPE_WAIT] = say_wait,   [STEP_TYPE_HOST] = say_host_events,
        [STEP_TYPE_END] = say_end,
    };
    /* The effects come first, so that reading steps in order never seeks backwards. */
    Phrase phrase = {steps, steps_row(steps, index), steps->scratch,
                     effects_gather(steps, steps_get(steps, index)), .text = g_string_new(NULL)};
    steps_moment(steps, index, steps->scratch);
    (steps_is_dropped(steps, index) ? say_dropped : tellers[phrase.row->step.type])(&phrase);
    say(&phrase, ".");
    /* A function's name keeps its case. */
    if (phrase.name_size == 0 || phrase.name_start > 0)
        phrase.text->str[0] = g_ascii_toupper(phrase.text->str[0]);
    return (Sentence){g_string_free(phrase.text, FALSE), phrase.name_start, phrase.name_size};
}
