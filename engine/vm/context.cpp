// The life of a VM.
#include "engine/vm/internal.hpp"

#include <js/ContextOptions.h>
#include <js/Initialization.h>
#include <js/MemoryCallbacks.h>
#include <js/Stack.h>

#include <mutex>

namespace {

constexpr size_t stackQuota = size_t{2} << 20;
const JSClass globalClass = {
    "Window", JSCLASS_GLOBAL_FLAGS, &JS::DefaultGlobalClassOps, nullptr, nullptr, nullptr};

double dateMicroseconds(JSContext *cx) {
    const VmHooks &hooks = vmOf(cx)->hooks;
    return static_cast<double>(hooks.wall_time(hooks.context)) / MICROSECOND;
}

void onOutOfMemory(JSContext *cx, void * /*data*/) {
    vmOf(cx)->hooks.out_of_memory(vmOf(cx)->hooks.context);
}

void onCleanup(JSFunction *cleanup, JSObject * /*global*/, void *data) {
    Vm *vm = static_cast<Vm *>(data);
    vm->hooks.cleanup(vm->hooks.context,
                      vm->refs.add(JS::ObjectValue(*JS_GetFunctionObject(cleanup))));
}

void traceRefs(JSTracer *tracer, void *vm) {
    static_cast<Vm *>(vm)->refs.trace(tracer);
}

void sweepRefs(JSTracer *tracer, void *vm) {
    static_cast<Vm *>(vm)->refs.sweep(tracer);
}

void require(bool succeeded) {
    if (!succeeded)
        g_error("cannot start the JavaScript engine: out of memory");
}

void startEngine() {
    require(JS_Init());
    adoptV8Wording();
    version::setDateClock<dateMicroseconds>();
}

// These keep one site's secrets from another's scripts, and slow every call into C. A process here
// has a single page, and V8 does without them for that reason too.
void dropSpectreFences(JSContext *cx) {
    for (JSJitCompilerOption option :
         {JSJITCOMPILER_SPECTRE_INDEX_MASKING, JSJITCOMPILER_SPECTRE_OBJECT_MITIGATIONS,
          JSJITCOMPILER_SPECTRE_STRING_MITIGATIONS, JSJITCOMPILER_SPECTRE_VALUE_MASKING,
          JSJITCOMPILER_SPECTRE_JIT_TO_CXX_CALLS})
        JS_SetGlobalJitCompilerOption(cx, option, 0);
}

void configure(Vm *vm) {
    JSContext *cx = vm->cx;
    JS_SetContextPrivate(cx, vm);
    JS_SetNativeStackQuota(cx, stackQuota);
    // Capturing a stack for each promise makes promise jobs four times as slow.
    JS::ContextOptionsRef(cx).setAsyncStack(false);
    js::SetStackFormat(cx, js::StackFormat::V8);
    JS::SetOutOfMemoryCallback(cx, onOutOfMemory, nullptr);
    JS::SetHostCleanupFinalizationRegistryCallback(cx, onCleanup, vm);
    JS_AddExtraGCRootsTracer(cx, traceRefs, vm);
    JS_AddWeakPointerZonesCallback(cx, sweepRefs, vm);
    installPromiseHooks(vm);
    installModuleHooks(vm);
}

void createGlobal(Vm *vm) {
    JSContext *cx = vm->cx;
    JS::RealmOptions options;
    version::configureRealm(options);
    options.creationOptions()
        .setSharedMemoryAndAtomicsEnabled(true)
        .setDefineSharedArrayBufferConstructor(false);
    Roots &roots = *vm->roots;
    roots.global = JS_NewGlobalObject(cx, &globalClass, nullptr, JS::FireOnNewGlobalHook, options);
    require(roots.global);
    JS::EnterRealm(cx, roots.global);
    roots.core = JS_NewPlainObject(cx);
    roots.hooks = JS_NewPlainObject(cx);
    require(roots.core && roots.hooks &&
            JS_DefineProperty(cx, roots.core, "hooks", roots.hooks, 0));
}

} // namespace

Vm *vm_new(const VmHooks *hooks, Vm *parent) {
    static std::once_flag started;
    std::call_once(started, startEngine);
    Vm *vm = new Vm;
    vm->hooks = *hooks;
    // The heap's size is not limited here: the app limits the whole process.
    vm->cx = JS_NewContext(UINT32_MAX, parent ? JS_GetRuntime(parent->cx) : nullptr);
    require(vm->cx);
    static std::once_flag tuned; // the options are the process's
    std::call_once(tuned, dropSpectreFences, vm->cx);
    configure(vm);
    require(JS::InitSelfHostedCode(vm->cx));
    vm->roots = std::make_unique<Roots>(vm->cx);
    createGlobal(vm);
    require(keepUnusedPromises(vm->cx) && installSampling(vm));
    defineReflection(vm);
    defineCloning(vm);
    defineOriginalFrame(vm);
    defineModuleParsing(vm);
    return vm;
}

void vm_free(Vm *vm) {
    JS::LeaveRealm(vm->cx, nullptr);
    JS::SetHostCleanupFinalizationRegistryCallback(vm->cx, nullptr, nullptr);
    vm->roots.reset();
    vm->refs.forgetValues();
    JS_DestroyContext(vm->cx);
    delete vm;
}

void vm_shut_down(void) {
    if (JS_IsInitialized())
        JS_ShutDown();
}

void vm_stop(Vm *vm) {
    vm->stopped = true;
    vm_interrupt(vm, true);
}

void vm_end_checkpoint(Vm *vm) {
    JS::ClearKeptObjects(vm->cx);
}
