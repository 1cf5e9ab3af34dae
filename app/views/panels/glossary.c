#include "app/views/panels/glossary.h"

#include "engine/base/language.h"

/* Node's phases follow the terms. */
#define OF_PHASE(phase) (TERM_COUNT - NODE_PHASE_TIMERS + (phase))

static const Definition glossary[] = {
    [TERM_CALL_STACK] =
        {N_("Call stack"),
         N_("The functions that are running now, each on top of the one that called "
            "it. The next task starts only when the stack is empty.")},
    [TERM_CALLBACK] = {N_("Callback"),
                       N_("A function that is handed to other code, to be called when "
                          "its time comes.")},
    [TERM_EVENT_LOOP] = {N_("Event loop"),
                         N_("What picks the next callback and runs it to its end, again "
                            "and again. When none is ready, it waits.")},
    [TERM_TASK] = {N_("Task"),
                   N_("One piece of work that the event loop starts, such as a script or a "
                      "timer's callback. No other task runs until it ends.")},
    [TERM_MICROTASK] = {N_("Microtask"),
                        N_("A callback that runs once the stack is empty, before the next task. "
                           "Promise callbacks and the code after an await are microtasks.")},
    [TERM_TICK] = {N_("Next tick"),
                   N_("In Node, a callback given to process.nextTick. When a callback "
                      "of the loop ends, these run first, and then the microtasks.")},
    [TERM_TIMER] = {N_("Timer"),
                    N_("A callback set with setTimeout or setInterval. After its delay it "
                       "still has to wait for its turn, so it may run late.")},
    [TERM_ANIMATION_FRAME] = {N_("Animation frame (rAF)"),
                              N_("In a browser, a callback given to requestAnimationFrame. It runs "
                                 "once, just before the page is next painted.")},
    [TERM_PAINT] = {N_("Paint"),
                    N_("A browser draws the page's new picture. It does so only between "
                       "tasks, so a long task freezes the page.")},
    [TERM_LAYOUT] = {N_("Layout"),
                     N_("A browser works out the size and place of everything on the page. "
                        "It does so before it paints, or when code asks for a size.")},
    [TERM_FRAME_EVENTS] = {N_("Frame events"),
                           N_("A browser saves some events for the start of a frame: mouse moves, "
                              "resize, scroll, media queries and animations, in that order.")},
    [TERM_OBSERVERS] = {N_("Observers"),
                        N_("Between layout and paint, a browser calls each ResizeObserver. It also "
                           "finds what each IntersectionObserver will be told in a later task.")},
    [TERM_PROMISE] = {N_("Promise"),
                      N_("An object that stands for a result that may come later. It "
                         "starts pending, and can be fulfilled or rejected only once.")},
    [TERM_PENDING] = {N_("Pending"),
                      N_("The promise has no result yet. Whatever waits for it goes on "
                         "waiting.")},
    [TERM_FULFILLED] = {N_("Fulfilled"),
                        N_("The promise has its value, which it keeps. The value goes "
                           "to each then callback and each await that waits for it.")},
    [TERM_REJECTED] = {N_("Rejected"),
                       N_("The promise has failed, and holds the reason. The reason goes "
                          "to a catch callback, or an await throws it.")},
    [TERM_AWAIT] = {N_("Await"),
                    N_("Pauses an async function until a promise has its result, and lets "
                       "other code run. The function then goes on as a microtask.")},
    [TERM_GENERATOR] = {N_("Generator"),
                        N_("A function that pauses at each yield and keeps its "
                           "variables. It goes on when its next value is asked for.")},
    [TERM_CAPTURED] = {N_("Captured variable"),
                       N_("A variable that a function uses, but that is declared outside it. The "
                          "function sees the variable's present value, not a copy.")},
    [TERM_PHASE] = {N_("Phase"),
                    N_("One part of a turn of the event loop. Each phase runs its own kind "
                       "of work, and they always come in the same order.")},

    [OF_PHASE(NODE_PHASE_TIMERS)] = {N_("Timers phase"),
                                     N_("Node runs the callbacks of setTimeout and "
                                        "setInterval whose delay has passed.")},
    [OF_PHASE(NODE_PHASE_PENDING)] = {N_("Pending phase"),
                                      N_("Node runs the few I/O callbacks that it "
                                         "put off in the turn before.")},
    [OF_PHASE(
        NODE_PHASE_POLL)] = {N_("Poll phase"),
                             N_("Node runs the callbacks of finished I/O, such as a file read. "
                                "With nothing else to do, it waits here.")},
    [OF_PHASE(NODE_PHASE_CHECK)] = {N_("Check phase"),
                                    N_("Node runs the callbacks of setImmediate.")},
    [OF_PHASE(NODE_PHASE_CLOSE)] = {N_("Close phase"),
                                    N_("Node runs the callbacks of what has been "
                                       "closed, such as a message port.")},
};

const Definition *glossary_term(Term term) {
    return &glossary[term];
}

const Definition *glossary_node_phase(NodePhase phase) {
    return &glossary[OF_PHASE(phase)];
}

Term term_of_phase(Phase phase) {
    static const Term terms[PHASE_COUNT] = {
        [PHASE_TASK] = TERM_TASK,
        [PHASE_TICKS] = TERM_TICK,
        [PHASE_MICROTASKS] = TERM_MICROTASK,
        [PHASE_ANIMATION_FRAME] = TERM_ANIMATION_FRAME,
        [PHASE_FRAME_EVENTS] = TERM_FRAME_EVENTS,
        [PHASE_OBSERVERS] = TERM_OBSERVERS,
        [PHASE_LAYOUT] = TERM_LAYOUT,
        [PHASE_PAINT] = TERM_PAINT,
    };
    return terms[phase];
}
