// Compiling, linking and running modules. The hosts find their files.
#include "engine/vm/internal.hpp"

#include <js/Modules.h>

namespace {

JSObject *compileModule(JSContext *cx, const VmSource &source) {
    Compilation unit(cx, source);
    JS::RootedObject module(cx, unit.isReady ? JS::CompileModule(cx, unit.options, unit.text)
                                             : nullptr);
    noteCompiled(vmOf(cx), source, module ? JS::GetModuleScript(module) : nullptr);
    if (!module)
        return nullptr;
    JS::SetModulePrivate(module, JS::StringValue(unit.path));
    mendCycleRoot(module);
    return module;
}

JSObject *findOrCompileModule(Vm *vm, const VmSource &source) {
    VmRef &known = vm->modules[source.path];
    JSObject *module = known ? &vm->refs.get(known).toObject() : compileModule(vm->cx, source);
    if (module && !known) {
        known = vm->refs.add(JS::ObjectValue(*module));
        vm->newModules.emplace_back(source.path);
    }
    return module;
}

bool readStrings(JSContext *cx, JS::HandleValue array, std::vector<std::string> &strings) {
    JS::RootedObject object(cx, &array.toObject());
    JS::RootedValue item(cx);
    for (uint32_t i = 0; i < strings.size(); i++) {
        if (!JS_GetElement(cx, object, i, &item))
            return false;
        strings[i] = toUtf8(cx, item.toString());
    }
    return true;
}

JSObject *resolveModule(JSContext *cx, JS::HandleValue importer, JS::HandleObject request) {
    JS::RootedValueArray<2> args(cx);
    args[0].set(importer);
    args[1].setString(JS::GetModuleRequestSpecifier(cx, request));
    JS::RootedValue found(cx);
    std::vector<std::string> parts(3);
    if (!callHook(vmOf(cx), "loadModule", args, &found) || !readStrings(cx, found, parts))
        return nullptr;
    return findOrCompileModule(
        vmOf(cx), {parts[0].c_str(), parts[1].c_str(), 1, parts[2].data(), parts[2].size()});
}

bool fillImportMeta(JSContext *cx, JS::HandleValue path, JS::HandleObject meta) {
    JS::RootedValueArray<2> args(cx);
    args[0].setObject(*meta);
    args[1].set(path);
    JS::RootedValue ignored(cx);
    return callHook(vmOf(cx), "fillImportMeta", args, &ignored);
}

// SpiderMonkey 102 cannot link a module again after a failure, so the new ones are forgotten. None
// of them has run.
// DEVIATION: HostLoadImportedModule must give the same module each time, so that importing a broken
// one again rejects with the same error. Here it is an equal one.
bool link(Vm *vm, JS::HandleObject module) {
    bool isLinked = version::linkModule(vm->cx, module);
    for (const std::string &path : std::exchange(vm->newModules, {}))
        if (!isLinked)
            vm_release(vm, std::exchange(vm->modules[path], 0));
    return isLinked;
}

bool startModule(JSContext *cx, JS::HandleObject module, JS::MutableHandleValue promise) {
    return module && link(vmOf(cx), module) && JS::ModuleEvaluate(cx, module, promise);
}

// Called as finish(importer, request, promise), when the host has let the loading take its time.
bool finishImport(JSContext *cx, unsigned argc, JS::Value *values) {
    JS::CallArgs args = JS::CallArgsFromVp(argc, values);
    JS::RootedObject request(cx, &args[1].toObject());
    JS::RootedObject promise(cx, &args[2].toObject());
    JS::RootedObject module(cx, resolveModule(cx, args[0], request));
    JS::RootedValue started(cx);
    JS::RootedObject evaluation(cx,
                                startModule(cx, module, &started) ? &started.toObject() : nullptr);
    args.rval().setUndefined();
    return !vmOf(cx)->stopped &&
           JS::FinishDynamicModuleImport(cx, evaluation, args[0], request, promise);
}

bool startImport(JSContext *cx, JS::HandleValue importer, JS::HandleObject request,
                 JS::HandleObject promise) {
    JSFunction *finish = JS_NewFunction(cx, finishImport, 3, 0, "import");
    if (!finish)
        return false;
    JS::RootedValueArray<5> args(cx);
    args[0].setObject(*JS_GetFunctionObject(finish));
    args[1].set(importer);
    args[2].setString(JS::GetModuleRequestSpecifier(cx, request));
    args[3].setObject(*request);
    args[4].setObject(*promise);
    JS::RootedValue ignored(cx);
    return callHook(vmOf(cx), "startImport", args, &ignored);
}

void parsesAsModule(VmCall *call, void * /*context*/) {
    JSContext *cx = call->vm->cx;
    size_t size = 0;
    const char *text = vm_arg_string(call, 0, &size);
    call->result.setBoolean(compileModule(cx, {"", selfHostedName, 1, text, size}) != nullptr);
    JS_ClearPendingException(cx);
}

void linkModule(VmCall *call, void * /*context*/) {
    size_t size = 0;
    const char *text = vm_arg_string(call, 2, &size);
    VmSource source = {vm_arg_string(call, 0, nullptr), vm_arg_string(call, 1, nullptr), 1, text,
                       size};
    JS::RootedObject module(call->vm->cx, findOrCompileModule(call->vm, source));
    if (module)
        link(call->vm, module);
}

} // namespace

void defineModuleParsing(Vm *vm) {
    static const VmFunction functions[] = {{"parsesAsModule", parsesAsModule},
                                           {"linkModule", linkModule}};
    vm_define(vm, functions, std::size(functions), nullptr);
}

// When a module fails, SpiderMonkey 102 gives those that import it no cycle root, and crashes if it
// then looks for theirs. So each starts as its own, until evaluation finds the real one.
bool mendCycleRoot(JSObject *module) {
    enum { SlotCycleRoot = 21 };
    if (!version::lacksCycleRoots)
        return true;
    if (JSCLASS_RESERVED_SLOTS(JS::GetClass(module)) != SlotCycleRoot + 1 ||
        !JS::GetReservedSlot(module, SlotCycleRoot).isUndefined())
        return false;
    JS::SetReservedSlot(module, SlotCycleRoot, JS::ObjectValue(*module));
    return true;
}

void installModuleHooks(Vm *vm) {
    JSRuntime *runtime = JS_GetRuntime(vm->cx);
    JS::SetModuleResolveHook(runtime, resolveModule);
    JS::SetModuleMetadataHook(runtime, fillImportMeta);
    JS::SetModuleDynamicImportHook(runtime, startImport);
}

bool vm_run_module(Vm *vm, const VmSource *source, bool is_whole_file, VmRef *promise) {
    JS::RootedObject module(vm->cx, is_whole_file ? findOrCompileModule(vm, *source)
                                                  : compileModule(vm->cx, *source));
    JS::RootedValue started(vm->cx);
    TopLevel running(vm);
    if (vm->stopped || !startModule(vm->cx, module, &started))
        return false;
    *promise = vm->refs.add(started);
    return true;
}
