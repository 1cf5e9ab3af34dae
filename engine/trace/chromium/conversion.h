/* What the parts of the import share while they turn events into records. */
#pragma once

#include "engine/trace/chromium/files.h"

/* One thread, while the page is in its process. */
typedef struct {
    uint32_t process, thread;
    Nanos from, to;
    Position script; /* a worker's */
} Stay;

/* Which of the events are the inspected page's. */
typedef struct {
    GArray *stays, *workers; /* of Stay, in order */
    GHashTable *trees;       /* its layer trees; empty if they are not known */
    const char *url;
    Nanos start, end, loaded; /* `loaded` may be NEVER */
    Nanos last_event;
    float width, height; /* 0 if they are not known */
} Page;

/* Also sorts the events: by time, and one that holds another first. */
bool page_find(Page *page, Events *events, const ChromiumRun *run, GError **error);
void page_clear(Page *page);
/* Whether it is from the page's process of that time, and not about another tab there. */
bool page_owns(const Page *page, const Event *event);

/* Records in any order, with Chromium's times. Those of the same time keep their order. */
typedef struct {
    GArray *records; /* of Draft */
    GByteArray *data;
} Drafts;

typedef struct {
    Record record;
    size_t data;
} Draft;

void drafts_add(Drafts *drafts, Record record, const void *data, size_t size);
/* For a record whose data is one string, or two if `second` is not NULL. */
void drafts_add_strings(Drafts *drafts, Record record, const char *first, const char *second);
/* Cuts a name that is too long between two characters. Returns its size, with the NUL. */
size_t copy_job_name(char to[JOB_NAME_SIZE], const char *name);

typedef struct {
    Nanos time;
    uint32_t number;
    bool is_offered; /* or else the compositor had not asked for it, and no frame could come */
    bool has_moved;
} PageVsync;

typedef struct {
    GArray *list;  /* of PageVsync: all those of the run */
    GArray *wants; /* of Nanos: when the page asked for a frame */
    double hz;
    size_t next_free, next_want;
} Vsyncs;

typedef struct {
    const Events *events;
    Files *files;
    Page page;
    Vsyncs vsyncs;
    Drafts drafts;
    Nanos pictures_end; /* from then on there is no screenshot to show */
    JobId last_job;
    bool has_untimed_input;
} Conversion;

/* For g_array_sort, of whatever starts with its time. */
static inline int compare_times(const void *a, const void *b) {
    Nanos first = *(const Nanos *)a, second = *(const Nanos *)b;
    return (first > second) - (first < second);
}

/* vsyncs.c */
void vsyncs_find(Conversion *conversion);
void vsyncs_clear(Vsyncs *vsyncs);
/* The vsync that a render step is for. Call it for each in turn; `commit` may be NULL. */
Nanos vsyncs_take(Vsyncs *vsyncs, Nanos start, const Event *commit, Nanos previous_end);

/* stacks.c: the samples of one thread, which are asked for in the order of their times. */
typedef struct {
    Conversion *conversion;
    const Profile *profile; /* may be NULL */
    uint8_t lane;
    size_t next;
} Stacks;

/* A task or a part of one, through which the thread's CPU time is taken to grow evenly. */
typedef struct {
    Nanos start, end, cpu_before;
    double cpu_share;
} Turn;

static inline Nanos turn_cpu_at(const Turn *turn, Nanos time) {
    return turn->cpu_before + (Nanos)((double)(time - turn->start) * turn->cpu_share);
}

void stacks_draft(Stacks *stacks, const Turn *turn);
/* The outermost call and the running line of the first sample in that time, if it has any code. */
bool stacks_find(const Stacks *stacks, Nanos from, Nanos to, Call *outermost, Site *running);

/* screenshots.c */
void screenshots_write(Conversion *conversion, Trace *trace);
void screenshots_draft_commit(Conversion *conversion, Nanos time);

/* turns.c: returns when the last turn ends. */
Nanos turns_draft(Conversion *conversion, const Stay *stays, size_t count, uint8_t lane);
