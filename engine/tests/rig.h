/* A loop on a clock that only the test moves, with C callbacks that say a word when they run. */
#pragma once

#include "engine/loop/loop.h"
#include "engine/tests/testing.h"
#include "engine/trace/trace.h"

typedef struct {
    Clock *clock;
    Trace *trace;
    Recorder *recorder;
    Loop *loop;
    GString *log; /* the words so far, with spaces between them */
    GPtrArray *bodies;
} Rig;

extern Rig rig;

/* `run_for` may be 0, for no limit. */
void rig_start(HostKind host, Nanos run_for);
void rig_finish(void);

typedef void Body(void);

void say(const char *word);
/* Says `word`, and then runs `body` if there is one. */
Callback saying(const char *word, Body *body);
void microtask(const char *word, Body *body);
/* Takes 1 ms on the thread pool. */
void read_file(const char *word, Body *body);
/* Stands for work. */
void block(double ms);
double now_ms(void);

size_t count_records(RecordType type);
