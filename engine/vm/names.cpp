// What functions and promise jobs are called.
#include "engine/vm/bytecode.hpp"
#include "engine/vm/reaction.hpp"

#include <js/CallAndConstruct.h>
#include <js/ScriptPrivate.h>

namespace {

// Some built-ins are written in JavaScript, and queue inner functions whose names mean nothing to
// the user. Our embedded files go by the same file name, but have a path.
bool isBuiltIn(JSObject *function) {
    JSScript *script = scriptOf(function);
    return script && g_strcmp0(JS_GetScriptFilename(script), selfHostedName) == 0 &&
           JS::GetScriptPrivate(script).isUndefined();
}

// A private slot of the object that holds a call's captured variables.
enum { SlotCallee = 1 };

// The variables of the call that made `function`, if it is an inner function of a built-in.
JSObject *builtInCall(JSObject *function) {
    if (!isBuiltIn(function))
        return nullptr;
    JSObject *scope = capturedScope(function);
    while (scope && strcmp(JS::GetClass(scope)->name, "Call") != 0)
        scope = outerScope(scope);
    return scope;
}

// The function that the user knows `function` by, if that is another one: what was bound, the
// callback of `finally`, or else a built-in.
JSObject *betterKnown(JSContext *cx, JS::HandleObject function) {
    if (JSObject *target = version::boundTarget(function))
        return target;
    JS::RootedObject call(cx, builtInCall(function));
    if (!call)
        return nullptr;
    JS::RootedValue callback(cx);
    if (JS_GetProperty(cx, call, "onFinally", &callback) && callback.isObject())
        return &callback.toObject();
    while (JSObject *outer = builtInCall(objectIn(call, SlotCallee)))
        call = outer;
    return objectIn(call, SlotCallee);
}

} // namespace

JSObject *knownFunction(JSContext *cx, JS::HandleObject function) {
    JS::RootedObject known(cx, function);
    while (JSObject *better = betterKnown(cx, known))
        known = better;
    return known;
}

// SpiderMonkey infers names such as "outer/start.onclick" for functions that have none, and
// "outer/<" when it finds nothing to call them.
void copyName(std::string inferred, char name[JOB_NAME_SIZE]) {
    if (inferred.empty() || inferred.back() == '<' || inferred.back() == ']')
        inferred.clear();
    const char *last = inferred.c_str() + (inferred.find_last_of("/.") + 1);
    g_strlcpy(name, last, JOB_NAME_SIZE);
    const char *end = nullptr;
    g_utf8_validate(name, -1, &end);
    name[end - name] = '\0';
}

// A module is resumed through a function whose name is empty, where an anonymous one has none.
bool resumesModule(JSObject *job) {
    Reaction reaction(job);
    JSObject *target = reaction.kind() == JOB_AWAIT ? reaction.target() : nullptr;
    JSFunction *function = target ? JS_GetObjectFunction(target) : nullptr;
    JSString *name = function ? version::inferredName(function) : nullptr;
    return name && JS_GetStringLength(name) == 0;
}

void vm_name(Vm *vm, VmRef value, char name[JOB_NAME_SIZE]) {
    JSContext *cx = vm->cx;
    JS::RootedValue named(cx, vm->refs.get(value));
    JS::RootedObject object(cx, named.isObject() ? &named.toObject() : nullptr);
    if (named.isString()) {
        g_strlcpy(name, toUtf8(cx, named.toString()).c_str(), JOB_NAME_SIZE);
        return;
    }
    if (object && !JS::IsCallable(object))
        object =
            JS_GetElement(cx, object, 0, &named) && named.isObject() ? &named.toObject() : nullptr;
    if (object && resumesModule(object)) {
        g_strlcpy(name, topLevelName, JOB_NAME_SIZE);
        return;
    }
    if (JSObject *target = object ? Reaction(object).target() : nullptr)
        object = target;
    object = object ? knownFunction(cx, object) : nullptr;
    JSFunction *function = object ? JS_GetObjectFunction(object) : nullptr;
    copyName(function ? toUtf8(cx, version::inferredName(function)) : "", name);
    JSScript *script = scriptOf(object);
    const UserFile *file =
        script && vm->hasOthersCode ? findUserFile(vm, JS_GetScriptFilename(script)) : nullptr;
    if (file && file->map)
        copyName(file->originalName(file->offsetOfStart(textOf(script).start), name), name);
}
