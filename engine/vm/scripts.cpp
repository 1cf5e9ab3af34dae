// Compiling and running source: the user's scripts and modules, and the embedded files.
#include "engine/vm/internal.hpp"

#include <js/Array.h>
#include <js/CallAndConstruct.h>
#include <js/CompilationAndEvaluation.h>
#include <js/Modules.h>
#include <js/ScriptPrivate.h>
#include <js/SourceText.h>

namespace {

struct Compilation {
    Compilation(JSContext *cx, const VmSource &source) : options(cx), path(cx) {
        options.setFileAndLine(source.name, source.line);
        path = fromUtf8(cx, source.path, strlen(source.path));
        isReady = path && text.init(cx, source.text, source.size, JS::SourceOwnership::Borrowed);
    }
    JS::CompileOptions options;
    JS::SourceText<mozilla::Utf8Unit> text;
    JS::RootedString path;
    bool isReady;
};

struct TopLevel {
    explicit TopLevel(Vm *vm) : vm(vm) {
        vm->scriptsRunning++;
    }
    ~TopLevel() {
        vm->scriptsRunning--;
    }
    Vm *vm;
};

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

JSObject *compileModule(JSContext *cx, const VmSource &source) {
    Compilation unit(cx, source);
    JSObject *module = unit.isReady ? JS::CompileModule(cx, unit.options, unit.text) : nullptr;
    if (module)
        JS::SetModulePrivate(module, JS::StringValue(unit.path));
    return module;
}

JSObject *findOrCompileModule(Vm *vm, const VmSource &source) {
    VmRef &known = vm->modules[source.path];
    JSObject *module = known ? &vm->refs.get(known).toObject() : compileModule(vm->cx, source);
    if (module && !known)
        known = vm->refs.add(JS::ObjectValue(*module));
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

bool startModule(JSContext *cx, JS::HandleObject module, JS::MutableHandleValue promise) {
    return module && version::linkModule(cx, module) && JS::ModuleEvaluate(cx, module, promise);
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

bool requireEmbedded(Vm *vm, const std::string &path, JS::MutableHandleValue exports);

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

} // namespace

// SpiderMonkey leaves the frames of any file called "self-hosted" out of stacks.
bool compileEmbedded(Vm *vm, const char *path, const char *parameters,
                     JS::MutableHandleValue function) {
    static const bool showsInternals = g_getenv("LOOPSCOPE_SHOW_INTERNALS") != nullptr;
    const char *text = vm->hooks.embedded_file(path);
    if (!text) {
        JS_ReportErrorUTF8(vm->cx, "%s is not built in", path);
        return false;
    }
    return compileFunction(vm->cx,
                           {"", showsInternals ? path : "self-hosted", 1, text, strlen(text)},
                           topLevelName, parameters, function);
}

void installModuleHooks(Vm *vm) {
    JSRuntime *runtime = JS_GetRuntime(vm->cx);
    JS::SetModuleResolveHook(runtime, resolveModule);
    JS::SetModuleMetadataHook(runtime, fillImportMeta);
    JS::SetModuleDynamicImportHook(runtime, startImport);
}

bool vm_run_script(Vm *vm, const VmSource *source) {
    JS::RootedValue ignored(vm->cx);
    TopLevel running(vm);
    return !vm->stopped && evaluate(vm->cx, *source, &ignored);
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
