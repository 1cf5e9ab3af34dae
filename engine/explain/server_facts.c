/* The facts about servers: ports, accepts, reads and requests. */
#include "engine/explain/facts.h"

#include <string.h>

static const Request *request_of(const StepValues *values, const Record *record) {
    return request_log_find(trace_requests(values->steps->trace), record);
}

Fact fact_of_server(const StepValues *values, const Record *record) {
    if (record->type == RECORD_SERVER) {
        char port[8];
        g_snprintf(port, sizeof port, "%u", record->port);
        return (Fact){record->kind == SERVER_LISTENS ? FACT_LISTENS : FACT_STOPS_LISTENING,
                      .name = g_intern_string(port)};
    }
    const Request *request = request_of(values, record);
    if (!request)
        return (Fact){0};
    return (Fact){record->kind == REQUEST_ANSWERED ? FACT_ANSWERS : FACT_DROPS_REQUEST,
                  .name = request->text, .count = request->status,
                  .duration = request_duration(request, NEVER)};
}

/* The latest that the running task has handed to its handler. */
static const Request *request_begun(const StepValues *values, const MomentJob *task) {
    const Stored *stored;
    for (size_t index = values->row->step.after;
         index-- > 0 && (stored = store_find(values->steps->trace, index));) {
        const Record *record = stored_record(stored);
        if (record->lane != 0)
            continue;
        if (record->type == RECORD_BEGIN && record->id == task->id)
            break;
        if (record->type == RECORD_REQUEST && record->kind == REQUEST_STARTS)
            return request_of(values, record);
    }
    return NULL;
}

Fact fact_of_socket_task(const StepValues *values, const MomentJob *task) {
    /* An accept is named after its request, if that has come. */
    if (task->kind == JOB_ACCEPT)
        return (Fact){strchr(task->name, ' ') ? FACT_ACCEPTS_REQUEST : FACT_ACCEPTS,
                      .name = task->name};
    if (task->kind != JOB_READ)
        return (Fact){0};
    const Request *request = request_begun(values, task);
    if (!request)
        return (Fact){.kind = FACT_READS};
    return (Fact){request->held_by.line ? FACT_READS_HELD_REQUEST : FACT_READS_REQUEST,
                  .name = request->text, .line = request->held_by,
                  .duration = request_wait(request, NEVER)};
}
