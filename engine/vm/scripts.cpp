// Compiling and running source: the user's scripts, and the embedded files.
#include "engine/vm/internal.hpp"

#include <js/CallAndConstruct.h>
#include <js/CompilationAndEvaluation.h>
#include <js/ScriptPrivate.h>

namespace {

bool evaluate(JSContext *cx, const VmSource &source, JS::MutableHandleValue result,
              const char *introduction = nullptr) {
    Compilation unit(cx, source);
    unit.options.setIntroductionType(introduction);
    JS::RootedScript script(cx, unit.isReady ? JS::Compile(cx, unit.options, unit.text) : nullptr);
    if (!script)
        return false;
    JS::SetScriptPrivate(script, JS::StringValue(unit.path));
    return JS_ExecuteScript(cx, script, result);
}

// The header shares the body's first line, so that line numbers hold.
// DEVIATION: CreateDynamicFunction parses the body by itself. Here a body can close the function,
// and columns on its first line count the header.
bool compileFunction(JSContext *cx, VmSource source, const char *name, const char *parameters,
                     JS::MutableHandleValue function) {
    std::string text = std::string("({'") + name + "': function (" + parameters + ") {";
    size_t start = text.size();
    text.append(source.text, source.size).append("\n}})['").append(name).append("']");
    if (text.compare(start, 2, "#!") == 0)
        text.replace(start, 2, "//");
    source.text = text.data();
    source.size = text.size();
    return evaluate(cx, source, function, "wrapper"); // The tracer does not step through it.
}

// The `require` of an embedded file, which keeps that file's folder in its slot.
bool requireNative(JSContext *cx, unsigned argc, JS::Value *values) {
    JS::CallArgs args = JS::CallArgsFromVp(argc, values);
    std::string folder = toUtf8(cx, js::GetFunctionNativeReserved(&args.callee(), 0).toString());
    g_autofree char *path =
        g_canonicalize_filename(toUtf8(cx, args[0].toString()).c_str(), folder.c_str());
    return requireEmbedded(vmOf(cx), path + 1, args.rval());
}

bool runEmbedded(Vm *vm, const std::string &path, JS::HandleObject module) {
    JSContext *cx = vm->cx;
    std::string folder = "/" + path.substr(0, path.rfind('/'));
    JS::RootedString folderName(cx, fromUtf8(cx, folder.data(), folder.size()));
    JS::RootedObject exports(cx, JS_NewPlainObject(cx));
    JSFunction *require = js::NewFunctionWithReserved(cx, requireNative, 1, 0, "require");
    if (!folderName || !exports || !require)
        return false;
    JS::RootedValueArray<3> args(cx);
    args[0].setObject(*vm->roots->core);
    args[1].setObject(*JS_GetFunctionObject(require));
    args[2].setObject(*module);
    js::SetFunctionNativeReserved(&args[1].toObject(), 0, JS::StringValue(folderName));
    JS::RootedValue body(cx);
    return JS_DefineProperty(cx, module, "exports", exports, 0) &&
           compileEmbedded(vm, path.c_str(), "core, require, module", &body) &&
           JS::Call(cx, JS::UndefinedHandleValue, body, args, &body);
}

} // namespace

bool requireEmbedded(Vm *vm, const std::string &path, JS::MutableHandleValue exports) {
    VmRef &known = vm->embedded[path];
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
    return JS_GetProperty(vm->cx, module, "exports", exports);
}

bool compileEmbedded(Vm *vm, const char *path, const char *parameters,
                     JS::MutableHandleValue function) {
    static const bool showsInternals = g_getenv("LOOPSCOPE_SHOW_INTERNALS") != nullptr;
    const char *text = vm->hooks.embedded_file(path);
    if (!text) {
        JS_ReportErrorUTF8(vm->cx, "%s is not built in", path);
        return false;
    }
    return compileFunction(vm->cx,
                           {"", showsInternals ? path : selfHostedName, 1, text, strlen(text)},
                           topLevelName, parameters, function);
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
