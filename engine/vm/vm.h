/* The narrow C interface to SpiderMonkey. A Vm belongs to the thread that made it. */
#pragma once

#include "engine/record/record.h"

#include <glib.h>

G_BEGIN_DECLS

typedef struct Vm Vm;

/* Keeps a JavaScript value alive until vm_release. 0 is no reference, and reads as undefined. */
typedef uint32_t VmRef;

typedef enum {
    VM_UNDEFINED,
    VM_NULL,
    VM_BOOL,
    VM_NUMBER,
    VM_STRING,
    VM_BYTES,
    VM_LIST,
    VM_REF
} VmType;

/* A value on its way into JavaScript. It owns nothing: what it points to is copied. */
typedef struct VmValue {
    VmType type;
    size_t size; /* of the string, bytes or list */
    union {
        double number;
        const char *text; /* UTF-8, or the bytes of a new ArrayBuffer */
        const struct VmValue *items;
        VmRef ref;
    };
} VmValue;

#ifndef __cplusplus
#define VM_UNDEFINED_VALUE ((VmValue){.type = VM_UNDEFINED})
#define VM_NULL_VALUE ((VmValue){.type = VM_NULL})

static inline VmValue vm_bool(bool value) {
    return (VmValue){.type = VM_BOOL, .number = value};
}
static inline VmValue vm_number(double value) {
    return (VmValue){.type = VM_NUMBER, .number = value};
}
static inline VmValue vm_text(const char *text, size_t size) {
    return (VmValue){.type = VM_STRING, .text = text, .size = size};
}
/* NULL becomes null. */
static inline VmValue vm_string(const char *text) {
    return text ? vm_text(text, strlen(text)) : VM_NULL_VALUE;
}
static inline VmValue vm_bytes(const void *bytes, size_t size) {
    return (VmValue){.type = VM_BYTES, .text = bytes, .size = size};
}
static inline VmValue vm_list(const VmValue *items, size_t count) {
    return (VmValue){.type = VM_LIST, .items = items, .size = count};
}
static inline VmValue vm_value(VmRef ref) {
    return (VmValue){.type = VM_REF, .ref = ref};
}
#endif

VmRef vm_retain(Vm *vm, VmValue value);
void vm_release(Vm *vm, VmRef ref);
/* From now on `ref` does not keep its object alive, and reads as undefined once that is gone. */
void vm_weaken(Vm *vm, VmRef ref);

/* An opaque object that carries `pointer`. When it has been collected, `finalize` is called on
   this thread, in the middle of a collection: it may call vm_release and nothing else here. */
VmRef vm_new_external(Vm *vm, void *pointer, void (*finalize)(void *pointer));
/* The same, for one that holds `bytes` of memory, which bring the next collection closer. */
VmRef vm_new_heavy_external(Vm *vm, void *pointer, void (*finalize)(void *pointer), size_t bytes);

/* Native functions. Only embedded JavaScript calls them, and it coerces the arguments first: one of
   the wrong type reads as 0, false, "" or NULL. */
typedef struct VmCall VmCall;

typedef struct {
    const char *name;
    void (*function)(VmCall *call, void *context);
} VmFunction;

/* Adds `functions`, which must be static, to the `core` object that embedded JavaScript sees. */
void vm_define(Vm *vm, const VmFunction *functions, size_t count, void *context);

bool vm_arg_is_nullish(const VmCall *call, size_t index);
bool vm_arg_bool(const VmCall *call, size_t index);
double vm_arg_number(const VmCall *call, size_t index);
/* UTF-8 with a final NUL, valid until the native returns. `size` may be NULL. */
const char *vm_arg_string(VmCall *call, size_t index, size_t *size);
/* A copy of an ArrayBuffer's or a view's bytes, valid until the native returns. */
const void *vm_arg_bytes(VmCall *call, size_t index, size_t *size);
void *vm_arg_external(const VmCall *call, size_t index);
/* The caller owns the reference. */
VmRef vm_arg_retain(VmCall *call, size_t index);

void vm_return(VmCall *call, VmValue value);
/* `type` is "Error", "TypeError", "RangeError", "SyntaxError" or "ReferenceError". */
void vm_throw(VmCall *call, const char *type, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Calling into JavaScript. On false it threw or was stopped: see vm_take_exception. An exception
   that a native leaves untaken passes on to the native's caller. `result` may be NULL. */
bool vm_call(Vm *vm, VmRef function, VmValue self, const VmValue *args, size_t count,
             VmRef *result);
/* The exception, which the caller owns, or 0 if the script was stopped. */
VmRef vm_take_exception(Vm *vm);

/* For a native that waits: takes the sample that is due now, and not as it returns. */
void vm_take_interrupt(Vm *vm);
/* Samples tell the time in the natives that were defined with this context from any other. */
void vm_name_dom_context(Vm *vm, const void *context);

/* The innermost line of the user's code that is running now. */
Site vm_caller_site(Vm *vm);
/* Finds it as the running native returns, if one is running. Looking may collect garbage. */
void vm_find_caller_later(Vm *vm, Site *site);

G_END_DECLS
