/* Something that a page has asked the app for, as the code that answers it sees it. */
#pragma once

#include "engine/host/door.h"
#include "engine/record/run_info.h"

#include <stdatomic.h>

typedef struct NetworkVisit NetworkVisit;

/* What the app itself knows of the page. None of it comes from the page's process. */
typedef struct {
    RunInfo run;
    NetworkVisit *network;
} Asker;

typedef struct {
    const Asker *asker;
    DoorKind kind;
    GBytes *question; /* untrusted: any bytes at all, with a NUL after them */
    Nanos page_time;  /* when it asked, as the page tells it */
    Nanos asked_at;   /* on CLOCK_MONOTONIC */
    Nanos delay;      /* may be set: what the answer costs on a virtual clock */
    /* The page has gone or withdrawn it. Long work looks at this now and then. */
    atomic_bool is_unwanted;
    void *progress; /* for a service, from its first function to its second */
} Errand;

/* Gives the answer, or NULL and a whole sentence for the page's user. */
typedef GBytes *ErrandFunction(Errand *errand, GError **error);
