/* A piece of work for a loop, and how the trace knows it. */
#pragma once

#include "engine/record/record.h"

typedef struct {
    void (*run)(void *context, uint64_t data);
    /* Optional. Called once, when the callback will not run again. */
    void (*release)(void *context, uint64_t data);
    /* One of these may name it, for jobs that the trace keeps. The second gives the host's
       reference to a value, which the host then names. */
    void (*name)(void *context, uint64_t data, char name[JOB_NAME_SIZE]);
    uint32_t (*subject)(void *context, uint64_t data);
} CallbackType;

typedef struct {
    const CallbackType *type;
    void *context;
    uint64_t data;
} Callback;

static inline void callback_release(Callback callback) {
    if (callback.type->release)
        callback.type->release(callback.context, callback.data);
}

typedef struct {
    Callback callback;
    JobId id; /* 0 until it is queued, and after that if it was folded */
    Site site;
    JobKind kind;
} Job;
