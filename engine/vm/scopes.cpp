// Reads the variables that a function has captured, for the tracer. The Debugger can too, but past
// a scope that captures nothing it gives those of the first closure that it met there.
#include "engine/vm/bytecode.hpp"

#include <js/Wrapper.h>
#include <js/shadow/Function.h>

namespace {

// A private slot of the objects that hold captured variables.
enum { SlotOuterScope };

bool nameArg(JSContext *cx, const JS::CallArgs &args, JS::MutableHandleId name) {
    return JS_ValueToId(cx, args[1], name);
}

// Asking that of a `with` statement's object could run the page's code.
bool holdsVariables(JSObject *scope) {
    const char *name = JS::GetClass(scope)->name;
    return strcmp(name, "With") != 0 && strcmp(name, "WithEnvironment") != 0;
}

} // namespace

JSObject *capturedScope(JSObject *function) {
    return objectIn(function, JS::shadow::Function::NativeFuncOrInterpretedEnvSlot);
}

JSObject *outerScope(JSObject *scope) {
    return JS_IsGlobalObject(scope) ? nullptr : objectIn(scope, SlotOuterScope);
}

bool findScope(Vm *vm, const JS::CallArgs &args) {
    JSContext *cx = vm->cx;
    JS::RootedId name(cx);
    JS::RootedObject scope(cx, js::UncheckedUnwrap(&args[0].toObject()));
    if (!nameArg(cx, args, &name))
        return false;
    {
        JSAutoRealm realm(cx, scope);
        bool has = false;
        scope = scriptOf(scope) ? capturedScope(scope) : nullptr;
        for (; scope && !JS_IsGlobalObject(scope); scope = outerScope(scope))
            if (holdsVariables(scope) && JS_HasPropertyById(cx, scope, name, &has) && has)
                break;
        scope = has ? scope.get() : nullptr;
    }
    args.rval().setObjectOrNull(scope);
    return JS_WrapValue(cx, args.rval());
}

bool readScope(Vm *vm, const JS::CallArgs &args) {
    JSContext *cx = vm->cx;
    JS::RootedId name(cx);
    JS::RootedObject scope(cx, js::UncheckedUnwrap(&args[0].toObject()));
    JS::RootedValue value(cx);
    if (!nameArg(cx, args, &name))
        return false;
    {
        JSAutoRealm realm(cx, scope);
        if (!JS_GetPropertyById(cx, scope, name, &value))
            return false;
    }
    args.rval().set(value.isMagic() ? args[2].get() : value.get());
    return JS_WrapValue(cx, args.rval());
}
