#include "engine/record/names.h"

const char *const host_names[] = {
    [HOST_BROWSER] = "browser", [HOST_NODE] = "node", [HOST_CHROMIUM] = "chromium"};
const char *const clock_names[] = {[CLOCK_KIND_REAL] = "real", [CLOCK_KIND_VIRTUAL] = "virtual"};

const char *const choice_names[] = {
    [CHOICE_NONE] = "none",
    [CHOICE_OLDEST] = "oldest",
    [CHOICE_INPUT] = "input",
    [CHOICE_PRIORITY] = "priority",
    [CHOICE_AFTER_INPUT] = "after-input",
    [CHOICE_STARVED] = "starved",
    [CHOICE_IDLE] = "idle",
};

const char *const node_phase_names[] = {
    [NODE_PHASE_MAIN] = "main", [NODE_PHASE_TIMERS] = "timers", [NODE_PHASE_PENDING] = "pending",
    [NODE_PHASE_POLL] = "poll", [NODE_PHASE_CHECK] = "check",   [NODE_PHASE_CLOSE] = "close",
    [NODE_PHASE_EXIT] = "exit",
};

const char *const promise_state_names[] = {[PROMISE_PENDING] = "pending",
                                           [PROMISE_FULFILLED] = "fulfilled",
                                           [PROMISE_REJECTED] = "rejected"};

const char *const end_reason_names[] = {
    [END_DONE] = "done",   [END_TIME] = "time",       [END_STOPPED] = "stopped",
    [END_LIMIT] = "limit", [END_CRASHED] = "crashed",
};
