/* Whether a script is over in a moment, so that only its steps can show it happening. That is told
   from a trial run, which nobody sees and which prints nothing. */
#pragma once

#include "app/page/page_process.h"

/* Quizzes wait for up to about a second. */
#define BRIEF_RUN (1500 * MILLISECOND)
/* A callback that takes this long is a freeze, which the live view is there to show. */
#define BRIEF_CALLBACK (500 * MILLISECOND)
/* More callbacks than this are a flood, and likewise. */
enum { BRIEF_JOBS = 1000 };

typedef enum { BREVITY_UNKNOWN, BREVITY_BRIEF, BREVITY_LIVE } Brevity;

/* What has been read of one run. Zero is nothing yet. */
typedef struct {
    size_t records;
    bool has_frame, has_code;
    bool has_user;      /* it paints or asks something */
    bool has_effect;    /* it has printed, or registered a callback */
    bool is_broken;     /* it failed before that, or for want of Node */
    Nanos last_work;    /* when the page's own code last ran */
    size_t jobs, depth; /* all that have begun, and those that are open */
    Nanos task_began, task_began_cpu, longest_task;
} RunSigns;

/* Reads what has been appended to the trace, which may be of any kind of run. */
void run_signs_update(RunSigns *signs, const Trace *trace);
/* Whether they rule out a brief run already, on either clock. */
bool run_signs_say_live(const RunSigns *signs);
/* The run must have ended. */
bool trace_is_brief(Trace *trace);

/* Waits for a trial of it. */
bool page_is_brief(const PageOptions *page);

typedef struct Trial Trial;

/* Tries the target of `page` as that would run it, and borrows the target and `wake`. A page
   that gets scripted input is not brief, nor is one that its `run_for` would cut short. */
Trial *trial_start(const PageOptions *page);
void trial_free(Trial *trial); /* Accepts NULL. */
/* As with page_process_poll, the caller may sleep until `wake` only if there was no news. */
Brevity trial_poll(Trial *trial, bool *has_news);
