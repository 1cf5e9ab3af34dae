/* Something that a script can have done at once, or on the thread pool. */
#pragma once

#include "engine/host/host.h"

/* The first member of a struct that holds the arguments and the result. */
typedef struct Operation Operation;

typedef struct {
    /* On any thread, and once. */
    void (*perform)(Operation *operation);
    /* What it borrows from the operation lasts until `clear`. */
    VmValue (*result)(Operation *operation);
    void (*clear)(Operation *operation);
    bool computes; /* see Work */
} OperationType;

struct Operation {
    const OperationType *type;
    const char *name;
    unsigned extra_trips; /* to the pool, for what is several requests in Node; `perform` sets it */
    Host *host;
    VmRef done, shown;
    bool was_performed;
};

/* Takes over `operation`. If argument `callback` of the call is a function, the pool performs it
   and the function gets the result, in a job named after the next argument. Otherwise the call
   does. */
void operation_start(Operation *operation, Host *host, VmCall *call, size_t callback);
