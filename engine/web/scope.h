/* What a window and a worker have in common: the browser's loop, and the natives that feed it. */
#pragma once

#include "engine/host/host.h"
#include "engine/loop/browser_loop.h"

typedef struct Worker Worker;

typedef struct {
    Host *host;
    BrowserLoop *loop;
    GPtrArray *workers; /* those that it has started */
    Worker *self;       /* NULL in a window */
    Nanos origin;       /* the time 0 of its scripts */
} Scope;

/* Takes over `host`. */
void scope_start(Scope *scope, Host *host, BrowserLoopOptions options);
/* Between two turns: ends its workers, drops the jobs below RANK_INPUT, and makes a new VM. */
void scope_start_afresh(Scope *scope);
/* Ends its workers, and frees the loop and the host. */
void scope_finish(Scope *scope);

void define_fetch_natives(Scope *scope);
void define_broadcast_natives(Scope *scope);
void close_broadcast_channels(Scope *scope);
void define_worker_natives(Scope *scope);
/* Stops it, and waits for its thread. */
void worker_free(void *pointer);
