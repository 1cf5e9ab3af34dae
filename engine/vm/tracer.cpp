// Line tracing: runs js/tracer.js in a global of its own, from where it can debug the page.
#include "engine/record/schema.h"
#include "engine/vm/internal.hpp"

#include <js/CallAndConstruct.h>
#include <js/Debug.h>

namespace {

const JSClass tracerClass = {
    "Tracer", JSCLASS_GLOBAL_FLAGS, &JS::DefaultGlobalClassOps, nullptr, nullptr, nullptr};

bool fileId(JSContext *cx, unsigned argc, JS::Value *values) {
    JS::CallArgs args = JS::CallArgsFromVp(argc, values);
    const UserFile *file = findUserFile(vmOf(cx), toUtf8(cx, args[0].toString()).c_str());
    args.rval().setNumber(file ? file->id : 0);
    return true;
}

unsigned stepKindNamed(const std::string &name) {
    if (name == "same-line")
        return VM_STEP_SAME_LINE;
    if (name == "lap")
        return VM_STEP_LAP;
    if (name == "late-await")
        return VM_STEP_LATE_AWAIT;
    return record_kind_named(RECORD_STEP, name.c_str());
}

bool stepKind(JSContext *cx, unsigned argc, JS::Value *values) {
    JS::CallArgs args = JS::CallArgsFromVp(argc, values);
    args.rval().setNumber(stepKindNamed(toUtf8(cx, args[0].toString())));
    return true;
}

bool step(JSContext *cx, unsigned argc, JS::Value *values) {
    JS::CallArgs args = JS::CallArgsFromVp(argc, values);
    const VmHooks &hooks = vmOf(cx)->hooks;
    Site site{static_cast<uint32_t>(args[1].toNumber()), static_cast<uint32_t>(args[2].toNumber())};
    args.rval().setBoolean(
        hooks.step(hooks.context, static_cast<unsigned>(args[0].toNumber()), site));
    return true;
}

bool createTracer(Vm *vm) {
    JSContext *cx = vm->cx;
    JS::RootedObject global(cx,
                            JS_NewGlobalObject(cx, &tracerClass, nullptr,
                                               JS::DontFireOnNewGlobalHook, JS::RealmOptions()));
    if (!global)
        return false;
    JSAutoRealm realm(cx, global);
    JS::RootedObject natives(cx, JS_NewPlainObject(cx));
    JS::RootedObject page(cx, vm->roots->global);
    JS::RootedObject module(cx, JS_NewPlainObject(cx));
    if (!natives || !module || !JS_DefineDebuggerObject(cx, global) || !JS_WrapObject(cx, &page) ||
        !JS_DefineProperty(cx, natives, "tracedGlobal", page, 0) ||
        !JS_DefineFunction(cx, natives, "tracedFile", fileId, 1, 0) ||
        !JS_DefineFunction(cx, natives, "stepKind", stepKind, 1, 0) ||
        !JS_DefineFunction(cx, natives, "traceStep", step, 3, 0))
        return false;
    JS::RootedValueArray<2> args(cx);
    args[0].setObject(*natives);
    args[1].setObject(*module);
    JS::RootedValue value(cx);
    if (!compileEmbedded(vm, "engine/vm/js/tracer.js", "core, module", &value) ||
        !JS::Call(cx, JS::UndefinedHandleValue, value, args, &value) ||
        !JS_GetProperty(cx, module, "exports", &value))
        return false;
    vm->roots->startTracing = &value.toObject();
    return true;
}

} // namespace

bool vm_trace_lines(Vm *vm) {
    if (vm->stopped || (!vm->roots->startTracing && !createTracer(vm)))
        return false;
    JSAutoRealm realm(vm->cx, vm->roots->startTracing);
    JS::RootedValue ignored(vm->cx);
    return JS::Call(vm->cx, JS::UndefinedHandleValue, vm->roots->startTracing,
                    JS::HandleValueArray::empty(), &ignored);
}
