/* The browser or Node: the loop and the globals that a page's main thread is given. */
#pragma once

#include "engine/host/host.h"

typedef struct {
    /* Takes over `host`, whose VM exists and whose clock has not started. */
    void *(*create)(Host *host);
    /* Runs the main file and the loop to their end, and returns the exit status. */
    int (*run)(void *self);
    void (*free)(void *self);

    /* Optional. Begins work that can go on while the VM starts. */
    void (*prepare)(void);

    /* Optional, and called from any thread: see engine.h. */
    void (*offer_frame)(void *self, Nanos vsync, double hz);
    void (*send_input)(void *self, JobId id, Nanos sent, const InputEvent *event);
    void (*answer_dialog)(void *self, const char *answer);
} Environment;
