/* A user's input on its way into a window: discrete events are tasks, moves wait for a frame. */
#pragma once

#include "engine/web/document.h"
#include "engine/web/scope.h"

#include <stdatomic.h>

typedef struct {
    InputEvent event;
    Nanos sent;
    bool is_waiting;
} MergedInput;

typedef struct {
    Scope *scope;
    WebDocument *document;
    MergedInput merged[INPUT_RESIZE + 1];
    atomic_size_t sent; /* discrete input, from outside */
    size_t handled;     /* that and scripted input */
    Nanos script_start; /* NEVER until the page has loaded */
} Inputs;

void inputs_start(Inputs *inputs, Scope *scope, WebDocument *document);

/* From any thread: see engine_send_input. */
void inputs_send(Inputs *inputs, JobId id, Nanos sent, const InputEvent *event);
/* Queues the run's scripted input, whose times count from now. */
void inputs_play_script(Inputs *inputs);
/* Dispatches the moves that have gathered. */
void inputs_flush_merged(Inputs *inputs);
