// Compiling and running source: the user's scripts, and the embedded files.
#include "engine/vm/internal.hpp"

#include <js/CallAndConstruct.h>
#include <js/CompilationAndEvaluation.h>
#include <js/ScriptPrivate.h>

namespace {

bool isInTracer(const Vm *vm) {
    JSObject *core = vm->roots->tracerCore;
    return core && JS::GetNonCCWObjectGlobal(core) == JS::CurrentGlobalOrNull(vm->cx);
}

bool evaluate(JSContext *cx, const VmSource &source, JS::MutableHandleValue result,
              uint32_t headerSize = 0, bool looksNative = false) {
    Compilation unit(cx, source);
    // The tracer does not step through a wrapper.
    unit.options.setIntroductionType(headerSize ? "wrapper" : nullptr);
    // Nearly all of the tracer runs, and would else be parsed twice.
    if (isInTracer(vmOf(cx)))
        unit.options.setForceFullParse();
    if (looksNative)
        unit.options.setDiscardSource();
    JS::RootedScript script(cx, unit.isReady ? JS::Compile(cx, unit.options, unit.text) : nullptr);
    noteCompiled(vmOf(cx), source, script, headerSize);
    if (!script)
        return false;
    JS::SetScriptPrivate(script, JS::StringValue(unit.path));
    return JS_ExecuteScript(cx, script, result);
}

// The header shares the body's first line, so that line numbers hold.
// DEVIATION: CreateDynamicFunction parses the body by itself. Here a body can close the function,
// and columns on its first line count the header.
bool compileFunction(JSContext *cx, VmSource source, const char *name, const char *parameters,
                     JS::MutableHandleValue function, bool looksNative = false) {
    std::string text = std::string("({'") + name + "': function (" + parameters + ") {";
    size_t start = text.size();
    text.append(source.text, source.size).append("\n}})['").append(name).append("']");
    if (text.compare(start, 2, "#!") == 0)
        text.replace(start, 2, "//");
    source.text = text.data();
    source.size = text.size();
    return evaluate(cx, source, function, start, looksNative);
}

bool loadEmbedded(Vm *vm, const std::string &path, JS::MutableHandleValue loaded);

bool exportsOf(JSContext *cx, JS::HandleValue module, JS::MutableHandleValue exports) {
    JS::RootedObject object(cx, &module.toObject());
    return JS_GetProperty(cx, object, "exports", exports);
}

// The `require` of an embedded file keeps that file's folder, and the module that each name has
// led to: what is loaded on first use is required again at every use.
enum { SlotFolder, SlotModules };

bool requireNative(JSContext *cx, unsigned argc, JS::Value *values) {
    JS::CallArgs args = JS::CallArgsFromVp(argc, values);
    JS::RootedObject modules(
        cx, &js::GetFunctionNativeReserved(&args.callee(), SlotModules).toObject());
    JS::RootedId name(cx);
    JS::RootedValue module(cx);
    if (!JS_ValueToId(cx, args[0], &name) || !JS_GetPropertyById(cx, modules, name, &module))
        return false;
    if (module.isUndefined()) {
        std::string folder =
            toUtf8(cx, js::GetFunctionNativeReserved(&args.callee(), SlotFolder).toString());
        g_autofree char *path =
            g_canonicalize_filename(toUtf8(cx, args[0].toString()).c_str(), folder.c_str());
        if (!loadEmbedded(vmOf(cx), path + 1, &module) ||
            !JS_SetPropertyById(cx, modules, name, module))
            return false;
    }
    return exportsOf(cx, module, args.rval());
}

bool compileEmbedded(Vm *vm, const char *path, JS::MutableHandleValue function) {
    static const bool showsInternals = g_getenv("LOOPSCOPE_SHOW_INTERNALS") != nullptr;
    const char *text = vm->hooks.embedded_file(path);
    if (!text) {
        JS_ReportErrorUTF8(vm->cx, "%s is not built in", path);
        return false;
    }
    // Libraries read a built-in's text to learn whether it is the real one.
    bool wrapsBuiltIns = g_str_equal(path, "engine/vm/js/slow_calls.js");
    return compileFunction(vm->cx,
                           {"", showsInternals ? path : selfHostedName, 1, text, strlen(text)},
                           topLevelName, "core, require, module", function, wrapsBuiltIns);
}

bool runEmbedded(Vm *vm, const std::string &path, JS::HandleObject module) {
    JSContext *cx = vm->cx;
    std::string folder = "/" + path.substr(0, path.rfind('/'));
    JS::RootedString folderName(cx, fromUtf8(cx, folder.data(), folder.size()));
    JS::RootedObject exports(cx, JS_NewPlainObject(cx));
    JS::RootedObject modules(cx, JS_NewObjectWithGivenProto(cx, nullptr, nullptr));
    JSFunction *require = js::NewFunctionWithReserved(cx, requireNative, 1, 0, "require");
    if (!folderName || !exports || !modules || !require)
        return false;
    JS::RootedValueArray<3> args(cx);
    args[0].setObject(isInTracer(vm) ? *vm->roots->tracerCore : *vm->roots->core);
    args[1].setObject(*JS_GetFunctionObject(require));
    args[2].setObject(*module);
    js::SetFunctionNativeReserved(&args[1].toObject(), SlotFolder, JS::StringValue(folderName));
    js::SetFunctionNativeReserved(&args[1].toObject(), SlotModules, JS::ObjectValue(*modules));
    JS::RootedValue body(cx);
    return JS_DefineProperty(cx, module, "exports", exports, 0) &&
           compileEmbedded(vm, path.c_str(), &body) &&
           JS::Call(cx, JS::UndefinedHandleValue, body, args, &body);
}

bool loadEmbedded(Vm *vm, const std::string &path, JS::MutableHandleValue loaded) {
    VmRef &known = vm->embedded[isInTracer(vm) ? "tracer:" + path : path];
    JS::RootedObject module(vm->cx,
                            known ? &vm->refs.get(known).toObject() : JS_NewPlainObject(vm->cx));
    if (!module)
        return false;
    if (!known) {
        known = vm->refs.add(JS::ObjectValue(*module));
        vm->hooks.begin_embedded(vm->hooks.context);
        bool ran = runEmbedded(vm, path, module);
        vm->hooks.end_embedded(vm->hooks.context);
        if (!ran) {
            vm_release(vm, std::exchange(known, 0));
            return false;
        }
    }
    loaded.setObject(*module);
    return true;
}

} // namespace

bool requireEmbedded(Vm *vm, const std::string &path, JS::MutableHandleValue exports) {
    JS::RootedValue module(vm->cx);
    return loadEmbedded(vm, path, &module) && exportsOf(vm->cx, module, exports);
}

bool vm_run_script(Vm *vm, const VmSource *source) {
    JS::RootedValue ignored(vm->cx);
    TopLevel running(vm);
    return !vm->stopped && evaluate(vm->cx, *source, &ignored);
}

bool vm_compile_function(Vm *vm, const VmSource *body, const char *name, const char *parameters,
                         VmRef *function) {
    JS::RootedValue compiled(vm->cx);
    if (!compileFunction(vm->cx, *body, name, parameters, &compiled))
        return false;
    *function = vm->refs.add(compiled);
    return true;
}

bool vm_require(Vm *vm, const char *embedded_path) {
    JS::RootedValue ignored(vm->cx);
    return requireEmbedded(vm, embedded_path, &ignored);
}
