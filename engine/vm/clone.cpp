// Natives that carry values between threads, and move buffers.
#include "engine/vm/internal.hpp"

#include <js/StructuredClone.h>
#include <js/experimental/TypedData.h>

#include <mutex>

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

// Values that have been written and not yet read, with the contents of the buffers that they move.
// Any thread may read one.
using Parcel = std::unique_ptr<JSAutoStructuredCloneBuffer>;
struct Depot {
    std::mutex lock;
    std::map<double, Parcel> parcels;
    double lastNumber = 0;
};

// It is never destroyed, since a thread may outlive `main`.
Depot &depot() {
    static auto *const shared = new Depot;
    return *shared;
}

JS::CloneDataPolicy sharingMemory() {
    JS::CloneDataPolicy policy;
    policy.allowIntraClusterClonableSharedObjects();
    policy.allowSharedMemoryObjects();
    return policy;
}

void makeParcel(VmCall *call, void * /*context*/) {
    auto parcel = std::make_unique<JSAutoStructuredCloneBuffer>(
        JS::StructuredCloneScope::SameProcess, nullptr, nullptr);
    if (!parcel->write(call->vm->cx, call->args.get(0), call->args.get(1), sharingMemory()))
        return;
    std::lock_guard held(depot().lock);
    depot().parcels[++depot().lastNumber] = std::move(parcel);
    call->result.setNumber(depot().lastNumber);
}

Parcel takeParcel(double number) {
    std::lock_guard held(depot().lock);
    auto entry = depot().parcels.extract(number);
    return entry ? std::move(entry.mapped()) : nullptr;
}

void openParcel(VmCall *call, void * /*context*/) {
    if (Parcel parcel = takeParcel(vm_arg_number(call, 0)))
        parcel->read(call->vm->cx, &call->result, sharingMemory());
}

const VmFunction functions[] = {
    {"serialize", serialize},
    {"deserialize", deserialize},
    {"makeParcel", makeParcel},
    {"openParcel", openParcel},
};

} // namespace

void defineCloning(Vm *vm) {
    vm_define(vm, functions, std::size(functions), nullptr);
}

void vm_discard_parcel(double number) {
    takeParcel(number);
}

const void *vm_arg_shared_bytes(const VmCall *call, size_t index, size_t offset, size_t size) {
    JSObject *view = objectArg(call, index);
    size_t length = 0;
    bool isShared = false;
    uint8_t *bytes = nullptr;
    if (!view || !JS_GetObjectAsArrayBufferView(view, &length, &isShared, &bytes))
        return nullptr;
    return isShared && offset <= length && size <= length - offset ? bytes + offset : nullptr;
}
