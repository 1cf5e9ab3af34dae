#include "engine/loop/policy.h"

#include <glib.h>

#define FRAME_STARVES_AFTER (100 * MILLISECOND)
#define INPUT_HOLDS_TASKS_FOR (50 * MILLISECOND)
#define PRECISE_TIMERS_BELOW (32 * MILLISECOND)
#define LEEWAY (8 * MILLISECOND)
#define LONGEST_IDLE_PERIOD (50 * MILLISECOND)

Rank policy_rank(Priority priority, bool is_continuation) {
    return RANK_BLOCKING + 2 * priority - is_continuation;
}

static Next run(NextKind kind, Choice choice) {
    return (Next){kind, choice, NEVER};
}

static Next choose_between_task_and_frame(const Candidates *next) {
    bool frame_is_older = next->frame_since <= next->task_since;
    if (next->task_rank > RANK_NORMAL)
        return run(NEXT_FRAME, frame_is_older ? CHOICE_OLDEST : CHOICE_PRIORITY);
    if (next->task_rank == RANK_NORMAL && frame_is_older)
        return run(NEXT_FRAME, CHOICE_OLDEST);
    if (next->now - next->last_frame >= FRAME_STARVES_AFTER)
        return run(NEXT_FRAME, CHOICE_STARVED);
    return run(NEXT_TASK, frame_is_older || next->task_overtakes ? CHOICE_PRIORITY : CHOICE_OLDEST);
}

Next policy_choose(const Candidates *next) {
    bool has_task = next->task_since != NEVER;
    bool has_frame = next->frame_since != NEVER;
    if (has_task && next->task_rank == RANK_INPUT)
        return run(NEXT_TASK, CHOICE_INPUT);
    if (next->input_at != NEVER) {
        Nanos held_until = next->input_at + INPUT_HOLDS_TASKS_FOR;
        if (has_frame)
            return run(NEXT_FRAME, has_task ? CHOICE_AFTER_INPUT : CHOICE_OLDEST);
        if (next->now < held_until)
            return (Next){.kind = NEXT_NOTHING, .held_until = held_until};
    }
    if (has_task && has_frame)
        return choose_between_task_and_frame(next);
    if (has_task)
        return run(NEXT_TASK, next->task_overtakes ? CHOICE_PRIORITY : CHOICE_OLDEST);
    return run(has_frame ? NEXT_FRAME : NEXT_NOTHING, CHOICE_OLDEST);
}

Nanos policy_idle_deadline(Nanos now, Nanos next_timer, Nanos next_frame) {
    return MIN(now + LONGEST_IDLE_PERIOD, MIN(next_timer, next_frame));
}

/* Chromium is precise only with short timers. It sorts the rest by the latest time that they may
   run, so that they can share a wake-up. */
Nanos policy_leeway(Rank rank, Nanos timer_delay) {
    bool is_precise = rank == RANK_INPUT || (timer_delay && timer_delay < PRECISE_TIMERS_BELOW);
    return is_precise ? 0 : LEEWAY;
}

/* DEVIATION: the standard re-arms an interval after its callback, so that it drifts. Chromium keeps
   the first grid, and drops the ticks that a stall has missed. */
Nanos policy_next_interval(Nanos due, Nanos now, Nanos interval) {
    return now + interval - (now - due) % interval;
}
