// Natives that carry values between threads as bytes.
#include "engine/vm/internal.hpp"

#include <js/ArrayBuffer.h>
#include <js/StructuredClone.h>

namespace {

constexpr auto scope = JS::StructuredCloneScope::DifferentProcess;

void serialize(VmCall *call, void * /*context*/) {
    JSAutoStructuredCloneBuffer buffer(scope, nullptr, nullptr);
    if (!buffer.write(call->vm->cx, call->args.get(0)))
        return;
    std::string flat;
    buffer.data().ForEachDataChunk([&flat](const char *chunk, size_t size) {
        flat.append(chunk, size);
        return true;
    });
    VmValue bytes{VM_BYTES, flat.size(), {}};
    bytes.text = flat.data();
    vm_return(call, bytes);
}

void deserialize(VmCall *call, void * /*context*/) {
    size_t size = 0;
    const void *bytes = vm_arg_bytes(call, 0, &size);
    JSStructuredCloneData data(scope);
    if (data.AppendBytes(static_cast<const char *>(bytes), size))
        JS_ReadStructuredClone(call->vm->cx, data, JS_STRUCTURED_CLONE_VERSION, scope,
                               &call->result, JS::CloneDataPolicy(), nullptr, nullptr);
}

void detachBuffer(VmCall *call, void * /*context*/) {
    JS::RootedObject buffer(call->vm->cx, objectArg(call, 0));
    JS::DetachArrayBuffer(call->vm->cx, buffer);
}

const VmFunction functions[] = {
    {"serialize", serialize},
    {"deserialize", deserialize},
    {"detachBuffer", detachBuffer},
};

} // namespace

void defineCloning(Vm *vm) {
    vm_define(vm, functions, std::size(functions), nullptr);
}
