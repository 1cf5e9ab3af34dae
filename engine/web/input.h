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
    MergedInput passive_wheel;
    GArray *scrolls;     /* of WheelRoute: what the app has scrolled, one for each node */
    uint32_t wheel_turn; /* the latest that waits, or 0 */
    uint32_t taken_turn; /* the highest so far: scripted ones have the lowest numbers */
    bool has_lost_text;
    atomic_size_t sent; /* how many discrete inputs have come from outside */
    size_t handled;     /* how many have been handled, scripted ones included */
    Nanos script_start; /* NEVER until the page has loaded */
} Inputs;

void inputs_start(Inputs *inputs, Scope *scope, WebDocument *document);
/* After a reload. */
void inputs_set_document(Inputs *inputs, WebDocument *document);
void inputs_finish(Inputs *inputs);

/* From any thread: see engine_send_input. */
void inputs_send(Inputs *inputs, JobId id, Nanos sent, const InputEvent *event);
/* Queues the run's scripted input, whose times count from now. */
void inputs_play_script(Inputs *inputs);
/* Dispatches the moves that have gathered. */
void inputs_flush_merged(Inputs *inputs);
