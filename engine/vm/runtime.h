/* The part of the VM that only the host needs: its life, scripts, promise jobs and stacks. */
#pragma once

#include "engine/vm/vm.h"

G_BEGIN_DECLS

/* For the `step` hook, beside the kinds that are recorded. */
enum {
    VM_STEP_SAME_LINE = STEP_KIND_COUNT, /* another statement of it */
    VM_STEP_LAP,                         /* a jump back within a line */
    /* A pause of an async generator. The engine carries out its await only now, with the generator
       off the stack, and has done so by the next step. */
    VM_STEP_LATE_AWAIT,
};

/* Given out at `then` or `await`, and handed back with the promise job. */
typedef struct {
    Site site;
    JobId id;
} VmTicket;

typedef struct {
    JobKind kind;
    VmTicket ticket;
    VmRef function; /* 0 if the VM runs it at once; the receiver owns both */
    VmRef state;    /* the scheduling state at registration; 0 if there was none */
} VmPromiseJob;

typedef struct {
    VmTicket (*promise_registered)(void *context);
    void (*promise_job)(void *context, const VmPromiseJob *job);
    /* A promise was rejected with no handler, or such a promise has got one. */
    void (*rejection)(void *context, VmRef promise, bool is_handled);
    /* A FinalizationRegistry wants this called in a later task. Runs during a collection. */
    void (*cleanup)(void *context, VmRef function);
    /* Answers vm_interrupt. Returning false stops the VM. */
    bool (*interrupted)(void *context);
    void (*out_of_memory)(void *context);
    /* Nanoseconds since 1970, for Date. */
    Nanos (*wall_time)(void *context);
    const char *(*embedded_file)(const char *path);
    /* Bracket the first run of an embedded file. */
    void (*begin_embedded)(void *context);
    void (*end_embedded)(void *context);
    /* Line tracing. Returning false ends it until vm_trace_lines is called again. */
    bool (*step)(void *context, unsigned kind, Site site);
    void *context;
} VmHooks;

/* The calling thread needs a stack of 4 MB. `parent` is the page's VM, for a worker's. */
Vm *vm_new(const VmHooks *hooks, Vm *parent);
/* Tries all that relies on SpiderMonkey's private parts. Returns NULL, or a message that the caller
   frees; then no script may run. */
char *vm_check_itself(Vm *vm);
void vm_free(Vm *vm);
void vm_shut_down(void);

/* From any thread. An urgent interrupt breaks into a regular expression too, but repeating it makes
   a slow one fail. */
void vm_interrupt(Vm *vm, bool is_urgent);
/* Unwinds the running script past every catch and finally. Nothing runs afterwards. */
void vm_stop(Vm *vm);

/* Sites in the file called `name` get this id. Code from any other file is not the user's. */
void vm_name_file(Vm *vm, const char *name, uint32_t file);

typedef struct {
    const char *path; /* what its imports are relative to */
    const char *name;
    unsigned line;
    const char *text;
    size_t size;
} VmSource;

/* These fail as vm_call does. Modules are found through the hooks in host/js/modules.js. */
bool vm_run_script(Vm *vm, const VmSource *source);
/* A module that `is_whole_file` runs once, however often it is run or imported. */
bool vm_run_module(Vm *vm, const VmSource *source, bool is_whole_file, VmRef *promise);
bool vm_compile_function(Vm *vm, const VmSource *body, const char *name, const char *parameters,
                         VmRef *function);
bool vm_require(Vm *vm, const char *embedded_path);
bool vm_call_hook(Vm *vm, const char *name, const VmValue *args, size_t count);
/* Calls `function` with the arguments from `first` on, and returns its result from the native. */
bool vm_forward_call(VmCall *call, size_t function, size_t self, size_t first);
/* Calls a function, or the first item of an array with `this` and the arguments after it. */
bool vm_call_packed(Vm *vm, VmRef function_or_array);

bool vm_same_value(Vm *vm, VmRef a, VmRef b);
/* A function's name, a string itself, the first item's for an array, and for a promise job its
   handler's or its async function's. */
void vm_name(Vm *vm, VmRef value, char name[JOB_NAME_SIZE]);

/* Where a function of the user's begins. */
Site vm_function_site(Vm *vm, VmRef function);

/* The scheduling state, which `then` and `await` capture. 0 is none. The getter's caller owns it.
 */
VmRef vm_state(Vm *vm);
void vm_set_state(Vm *vm, VmRef state);

/* Lets go of what WeakRefs have kept alive since the last call. */
void vm_end_checkpoint(Vm *vm);

/* Appends the user's calls, packed as for RECORD_SAMPLE, leaving out the first `skip`. */
void vm_pack_stack(Vm *vm, GByteArray *stack, unsigned skip);
/* The same, from the `interrupted` hook. */
void vm_sample_stack(Vm *vm, GByteArray *stack);

typedef struct {
    Site site;
    unsigned column;
    char *stack; /* the caller frees it */
} VmErrorOrigin;

/* Where an Error was made, or else where the last exception taken was thrown. */
VmErrorOrigin vm_error_origin(Vm *vm, VmRef error);

/* Starts to report each line of the user's code to the `step` hook. */
bool vm_trace_lines(Vm *vm);

G_END_DECLS
