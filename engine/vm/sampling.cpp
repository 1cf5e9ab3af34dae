// When samples are taken, and the collector's share of them. stack.cpp says where they stand.
#include "engine/vm/internal.hpp"

#include <js/ArrayBuffer.h>
#include <js/Interrupt.h>
#include <js/shadow/Function.h>

#include <mutex>

namespace {

// After so many beats, something has run that answers none, and the script has gone on since.
// A thread that was only kept from the CPU has missed them too, but has used no time.
constexpr int beatsUntilLate = 3;
constexpr Nanos timeUntilLate = 8 * MILLISECOND;

bool onInterrupt(JSContext *cx) {
    Vm *vm = vmOf(cx);
    Sampling &sampling = vm->sampling;
    sampling.wasUrgent = sampling.isUrgent.exchange(false);
    Nanos now = vm->hooks.cpu_time(vm->hooks.context);
    Nanos used = now - std::exchange(sampling.sampledAt, now);
    sampling.isLate = sampling.beatsWaiting.exchange(0) >= beatsUntilLate && used >= timeUntilLate;
    if (!vm->stopped && !vm->hooks.interrupted(vm->hooks.context))
        vm->stopped = true;
    return !vm->stopped;
}

void noteCollection(JSContext *cx, bool begins) {
    Vm *vm = vmOf(cx);
    Sampling &sampling = vm->sampling;
    if (!vm->roots)
        return; // the VM is being made or freed, and its clock may not be there
    if (begins && sampling.openCollections++ == 0)
        sampling.collectingSince = vm->hooks.cpu_time(vm->hooks.context);
    if (!begins && --sampling.openCollections == 0)
        sampling.collected += vm->hooks.cpu_time(vm->hooks.context) - sampling.collectingSince;
}

void onSlice(JSContext *cx, JS::GCProgress progress, const JS::GCDescription & /*description*/) {
    if (progress == JS::GC_SLICE_BEGIN || progress == JS::GC_SLICE_END)
        noteCollection(cx, progress == JS::GC_SLICE_BEGIN);
}

// A native is told nothing but its arguments, so each built-in needs a stand-in of its own.
constexpr size_t mostWatched = 64;
std::array<JSNative, mostWatched> originals;

template <size_t index>
bool standIn(JSContext *cx, unsigned argc, JS::Value *values) {
    Vm *vm = vmOf(cx);
    vm->sampling.followsDomCall = false;
    return takeDueSample(vm, Occasion::CallBegins) && originals[index](cx, argc, values) &&
           takeDueSample(vm, Occasion::CallEnds);
}

template <size_t... indexes>
JSNative standInFor(JSNative original, std::index_sequence<indexes...> /*all*/) {
    static constexpr JSNative standIns[] = {standIn<indexes>...};
    static std::mutex lock;
    std::lock_guard held(lock);
    for (size_t i = 0; i < mostWatched; i++) {
        if (!originals[i])
            originals[i] = original;
        if (originals[i] == original)
            return standIns[i];
        if (standIns[i] == original)
            return original; // one function with two names
    }
    return nullptr;
}

// Changes what a built-in of C++ calls, so that it stays the function that it was. Returns false
// for one that is written in JavaScript.
void watchNative(VmCall *call, void * /*context*/) {
    JSObject *function = objectArg(call, 0);
    JS::Value &slot = reinterpret_cast<JS::shadow::Function *>(function)
                          ->fixedSlots()[JS::shadow::Function::NativeFuncOrInterpretedEnvSlot];
    auto original = reinterpret_cast<JSNative>(slot.isDouble() ? slot.toPrivate() : nullptr);
    JSNative watching = original && JS_IsNativeFunction(function, original)
                            ? standInFor(original, std::make_index_sequence<mostWatched>())
                            : nullptr;
    if (watching) {
        slot = JS::PrivateValue(reinterpret_cast<void *>(watching));
        SET_JITINFO(JS_GetObjectFunction(function), nullptr); // or compiled code would go around it
    }
    call->result.setBoolean(watching != nullptr);
}

void beatsWaiting(VmCall *call, void * /*context*/) {
    std::atomic<int32_t> &beats = call->vm->sampling.beatsWaiting;
    call->result.setObjectOrNull(
        JS::NewArrayBufferWithUserOwnedContents(call->vm->cx, sizeof beats, &beats));
}

template <Occasion occasion>
bool sampleNative(JSContext *cx, unsigned argc, JS::Value *values) {
    JS::CallArgsFromVp(argc, values).rval().setUndefined();
    vmOf(cx)->sampling.followsDomCall = false;
    return takeDueSample(vmOf(cx), occasion);
}

} // namespace

bool takeSample(Vm *vm, Occasion occasion) {
    vm->sampling.occasion = occasion;
    bool goesOn = JS_CheckForInterrupt(vm->cx);
    vm->sampling.occasion = Occasion::Interrupt;
    vm->sampling.beatsWaiting = 0; // A beat is counted just after it is sent, and may be answered.
    return goesOn;
}

bool installSampling(Vm *vm) {
    static const VmFunction natives[] = {{"watchNative", watchNative},
                                         {"beatsWaiting", beatsWaiting}};
    JSContext *cx = vm->cx;
    vm_define(vm, natives, G_N_ELEMENTS(natives), nullptr);
    JS::SetGCSliceCallback(cx, onSlice);
    return JS_AddInterruptCallback(cx, onInterrupt) && version::watchNursery<noteCollection>(cx) &&
           JS_DefineFunction(cx, vm->roots->core, "sampleBeforeCall",
                             sampleNative<Occasion::CallBegins>, 0, 0) &&
           JS_DefineFunction(cx, vm->roots->core, "sampleAfterCall",
                             sampleNative<Occasion::CallEnds>, 0, 0);
}

void vm_interrupt(Vm *vm, bool is_urgent) {
    if (is_urgent) {
        vm->sampling.isUrgent = true;
        JS_RequestInterruptCallback(vm->cx);
    } else {
        JS_RequestInterruptCallbackCanWait(vm->cx);
    }
    vm->sampling.beatsWaiting++;
}

void vm_take_interrupt(Vm *vm) {
    takeSample(vm, Occasion::CallEnds);
}

void vm_name_dom_context(Vm *vm, const void *context) {
    vm->sampling.domContext = context;
}
