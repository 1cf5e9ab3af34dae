#include "engine/node/operation.h"

#include "engine/vm/runtime.h"

/* On a virtual clock. Reading a file takes four trips, and so 1 ms, as it does in the browser. */
#define TRIP_TIME (MILLISECOND / 4)

static void take_trip(void *context) {
    Operation *operation = context;
    if (!operation->was_performed)
        operation->type->perform(operation);
    operation->was_performed = true;
}

static bool needs_another_trip(void *context) {
    Operation *operation = context;
    return operation->extra_trips-- > 0;
}

static void call_back(void *context, G_GNUC_UNUSED uint64_t data) {
    Operation *operation = context;
    VmValue result = operation->type->result(operation);
    host_call(operation->host, operation->done, VM_UNDEFINED_VALUE, &result, 1);
}

static void release(void *context, G_GNUC_UNUSED uint64_t data) {
    Operation *operation = context;
    vm_release(host_vm(operation->host), operation->done);
    vm_release(host_vm(operation->host), operation->shown);
    operation->type->clear(operation);
    g_free(operation);
}

static VmRef shown_value(void *context, G_GNUC_UNUSED uint64_t data) {
    return ((Operation *)context)->shown;
}

void operation_start(Operation *operation, Host *host, VmCall *call, size_t callback) {
    static const CallbackType finished = {call_back, release, .subject = shown_value};
    operation->host = host;
    if (vm_arg_is_nullish(call, callback)) {
        operation->type->perform(operation);
        vm_return(call, operation->type->result(operation));
        release(operation, 0);
        return;
    }
    operation->done = vm_arg_retain(call, callback);
    operation->shown = vm_arg_retain(call, callback + 1);
    loop_start_work(host_loop(host), &(Work){.name = operation->name,
                                             .run = take_trip,
                                             .computes = operation->type->computes,
                                             .io_time = TRIP_TIME,
                                             .needs_another_trip = needs_another_trip,
                                             .job = {{&finished, operation}, .kind = JOB_IO}});
}
