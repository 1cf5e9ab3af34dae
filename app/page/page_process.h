/* A page in a process of its own, seen from the app. One thread at a time calls these,
   except for page_process_vsync. */
#pragma once

#include "app/page/target.h"

typedef struct Network Network;

enum { DEFAULT_MAX_MEMORY_MB = 1024 };

/* All of it is copied. Zero means the default. options_page() fills one from the command line. */
typedef struct {
    const Target *target;
    RunInfo run; /* `host` is taken from the target; 60 Hz by default */
    const ScriptedInput *inputs;
    size_t input_count;
    const ScriptedAnswer *answers;
    size_t answer_count;
    Nanos run_for;
    float width, height;
    int max_memory_mb;
    bool interactive; /* these two as in EngineOptions */
    bool every_line;
    /* What it shares with other runs of its program. Without that it has a network of its own,
       which reaches `allowed_hosts`. See network/network.h for these three. */
    Network *network;
    const char *allowed_hosts;
    Nanos sends_until;
    bool without_trace; /* keep nothing: the records go to `observer` alone */
    /* Sees each record, during page_process_poll, just before the trace does. What it prints
       on stdout is flushed at the end of the poll. */
    RecordSink observer;
    /* Called on another thread, when there is news after a poll that returned false. It must not
       block, and is never called once page_process_free has returned. */
    void (*wake)(void *context);
    void *wake_context;
    struct {
        bool is_shown, takes_pictures;
        bool ends_at_rest; /* before `run_for`, if it has nothing left to do */
        double cpu_slowdown;
    } chromium;
} PageOptions;

typedef struct PageProcess PageProcess;

/* Returns without waiting for the process. Whatever goes wrong later, the trace ends in a
   RECORD_EXIT that says what. A saved trace gives a page that has already ended, and so does
   Chromium, whose whole run this waits for. */
PageProcess *page_process_start(const PageOptions *options, GError **error);
/* Ends the process if it still runs, without waiting for it. Accepts NULL. */
void page_process_free(PageProcess *page);

/* Borrowed: take a reference to keep it after page_process_free. */
Trace *page_process_trace(const PageProcess *page);

/* Moves the page's new records into the trace, for a few milliseconds at most. Returns false if
   there were none: only then may the caller sleep until `wake`. */
bool page_process_poll(PageProcess *page);

/* The page's clock: 0 until it starts, and standing still once it has ended. */
Nanos page_process_now(const PageProcess *page);
/* What a real clock reads at a time of CLOCK_MONOTONIC's, even one outside its run. */
Nanos page_process_time_at(const PageProcess *page, Nanos monotonic);
/* Whether the trace has its RECORD_EXIT, and then the exit status of the run. */
bool page_process_ended(const PageProcess *page);
int page_process_exit_status(const PageProcess *page);

/* A root that the page says would have given it a file, or NULL. The caller frees it. */
char *page_process_wanted_root(const PageProcess *page);
/* What the page says that it has read, unchecked, or NULL. The caller frees it. */
GStrv page_process_files_read(const PageProcess *page);

/* Moves the requests that other programs have sent to its first HTTP server into `inputs`, a list
   of ScriptedInput, which it leaves in the order of their times. */
void page_process_take_visits(PageProcess *page, GArray *inputs);

/* These never block, and do nothing before the page's clock starts or after it ends. The records
   that they add reach the trace with the next poll. */

/* A RECORD_VSYNC, which is not news, and a rendering opportunity. Any thread may call it. */
void page_process_vsync(PageProcess *page, double hz);
/* Adds a RECORD_QUEUED unless the input is continuous. The wheel polls, and may add a
   RECORD_SCROLL. */
void page_process_send_input(PageProcess *page, const InputEvent *event);
/* NULL is Cancel. */
void page_process_answer_dialog(PageProcess *page, const char *answer);

/* Kills the page. When this returns it has ended, and the trace has all that it wrote. */
void page_process_stop(PageProcess *page);

/* Runs a page to its end, or reads a saved one. The caller owns the trace, which is NULL with
   `without_trace`. Returns the exit status, or -1 with an error. `wake` is not used. */
int page_run_to_end(const PageOptions *options, Trace **trace, GError **error);
/* Stops that page, and any that is run later, as the user's Stop would. For a signal handler. */
void page_run_interrupt(void);
