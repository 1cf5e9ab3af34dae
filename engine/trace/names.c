#include "engine/trace/names.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

const char *const host_names[] = {[HOST_BROWSER] = "browser", [HOST_NODE] = "node"};
const char *const clock_names[] = {[CLOCK_KIND_REAL] = "real", [CLOCK_KIND_VIRTUAL] = "virtual"};

const char *const node_phase_names[] = {
    [NODE_PHASE_MAIN] = "main", [NODE_PHASE_TIMERS] = "timers", [NODE_PHASE_PENDING] = "pending",
    [NODE_PHASE_POLL] = "poll", [NODE_PHASE_CHECK] = "check",   [NODE_PHASE_CLOSE] = "close",
    [NODE_PHASE_EXIT] = "exit",
};

const char *const end_reason_names[] = {
    [END_DONE] = "done",   [END_TIME] = "time",       [END_STOPPED] = "stopped",
    [END_LIMIT] = "limit", [END_CRASHED] = "crashed",
};

const char *count_text(int64_t count, char text[COUNT_TEXT_SIZE]) {
    char digits[COUNT_TEXT_SIZE];
    int length = snprintf(digits, sizeof digits, "%" PRId64, count);
    char *next = text;
    for (int i = 0; i <= length; i++) {
        if (i > (count < 0) && i < length && (length - i) % 3 == 0)
            *next++ = ',';
        *next++ = digits[i];
    }
    return text;
}

int name_find(const char *const *names, size_t count, const char *name) {
    for (size_t i = 0; name && i < count; i++)
        if (names[i] && strcmp(names[i], name) == 0)
            return (int)i;
    return -1;
}
