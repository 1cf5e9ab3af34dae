/* The part of the VM that only the host needs: its life, scripts, promise jobs and stacks. */
#pragma once

#include "engine/base/source_map.h"
#include "engine/vm/vm.h"

#include <jansson.h>

G_BEGIN_DECLS

/* For the `step` hook, beside the kinds that are recorded. */
enum {
    VM_STEP_SAME_LINE = STEP_KIND_COUNT, /* one more stop on it, in the middle of a fold */
    /* A pause of an async generator. The engine carries out its await only now, with the generator
       off the stack, and has done so by the next step. */
    VM_STEP_LATE_AWAIT,
    VM_STEP_OVER, /* a call of a package's function, or of a translator's helper */
};

/* The fields of a RECORD_STEP. */
typedef struct {
    unsigned kind;
    Site site;
    uint64_t call, code;
    bool repeats;
} VmStep;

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
    Nanos (*cpu_time)(void *context); /* of this thread, to time the collector */
    const char *(*embedded_file)(const char *path);
    /* Bracket the first run of an embedded file. */
    void (*begin_embedded)(void *context);
    void (*end_embedded)(void *context);
    /* Line tracing. Returning false ends it until vm_trace_lines is called again. */
    bool (*step)(void *context, const VmStep *step);
    /* Another record of the tracer's, as a saved trace has it. Returns a wrong key, or NULL. */
    const char *(*record)(void *context, const json_t *record);
    /* Whether the page has done anything that the trace shows, since the latest step. */
    bool (*has_recorded)(void *context);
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

typedef struct {
    uint32_t id;
    const char *name, *text;
    bool is_stepped_over;
} VmFile;

/* Sites in the file of this name get its id, or with a `map` that of one of `originals`, which has
   an entry for each of the map's sources. Code from any other file is not the user's. Borrows the
   map and the strings. */
void vm_name_file(Vm *vm, const VmFile *file, const SourceMap *map, const VmFile *originals);

typedef struct {
    const char *path; /* what its imports are relative to */
    const char *name;
    unsigned line;
    const char *text;
    size_t size;
} VmSource;

/* From now on, compiling this file throws a SyntaxError at `line`, or an Error if that is 0. */
void vm_refuse_file(Vm *vm, const char *path, const char *message, unsigned line);
bool vm_parses_as_script(Vm *vm, const char *text);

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
/* In Node the state is AsyncLocalStorage's context. After core.carryState(), what vm_arg_retain
   keeps remembers the state of that moment. These two bracket a call of it; `function` may be 0. */
VmRef vm_enter_state(Vm *vm, VmRef function);
void vm_leave_state(Vm *vm, VmRef outer);

/* Frees what core.makeParcel made and nobody will open. Any thread may call. */
void vm_discard_parcel(double number);
/* Where the byte `offset` of a view of shared memory is, or NULL unless it has `size` bytes there.
 */
const void *vm_arg_shared_bytes(const VmCall *call, size_t index, size_t offset, size_t size);

/* Lets go of what WeakRefs have kept alive since the last call. */
void vm_end_checkpoint(Vm *vm);

/* Appends the calls that are stepped, packed as for RECORD_STEP, the innermost unless it
   `skips_call`. That one `is_entering` if it has run nothing yet. Returns whether a package's
   calls were left out. */
bool vm_pack_stack(Vm *vm, GByteArray *stack, bool skips_call, bool is_entering);
/* The data of a RECORD_SAMPLE, from the `interrupted` hook. Returns the fields that the VM has. */
Record vm_sample_stack(Vm *vm, GByteArray *stack, bool shows_packages);
/* From that hook too: whether the innermost call is one of those that are stepped over. */
bool vm_is_stepping_over(Vm *vm);

typedef struct {
    Site site;
    unsigned column;
    char *stack; /* the caller frees it */
} VmErrorOrigin;

/* Where an Error was made, or else where the last exception taken was thrown. */
VmErrorOrigin vm_error_origin(Vm *vm, VmRef error);

/* Starts, or starts again, to report each line of the user's code to the `step` hook. */
bool vm_trace_lines(Vm *vm, const char *embedded_path);
/* Calls the tracer's handler of this event. `subject` may be 0. */
void vm_tell_tracer(Vm *vm, const char *event, JobId job, VmRef subject);

G_END_DECLS
