// Whether a text compiles.
#include "engine/vm/internal.hpp"

#include <js/CallAndConstruct.h>
#include <js/CompilationAndEvaluation.h>

void vm_refuse_file(Vm *vm, const char *path, const char *message, unsigned line) {
    vm->refusals[path] = {message, line};
}

bool mayCompile(JSContext *cx, const VmSource &source) {
    Vm *vm = vmOf(cx);
    auto found = vm->refusals.find(source.path);
    if (found == vm->refusals.end())
        return true;
    const auto &[message, line] = found->second;
    JS::RootedString text(cx, fromUtf8(cx, message.data(), message.size()));
    JS::RootedString name(cx, text ? fromUtf8(cx, source.name, strlen(source.name)) : nullptr);
    JS::RootedObject type(cx);
    if (!name || !JS_GetClassObject(cx, line ? JSProto_SyntaxError : JSProto_Error, &type))
        return false;
    // SpiderMonkey's error constructors take a file and a line after the message.
    JS::RootedValueArray<3> args(cx);
    args[0].setString(text);
    args[1].setString(name);
    args[2].setNumber(std::max(line, 1U));
    JS::RootedValue value(cx, JS::ObjectValue(*type));
    JS::RootedObject error(cx);
    if (JS::Construct(cx, value, args, &error)) {
        value.setObject(*error);
        JS_SetPendingException(cx, value);
    }
    return false;
}

bool vm_parses_as_script(Vm *vm, const char *text) {
    Compilation unit(vm->cx, {"", selfHostedName, 1, text, strlen(text)});
    bool parses = unit.isReady && JS::Compile(vm->cx, unit.options, unit.text) != nullptr;
    JS_ClearPendingException(vm->cx);
    return parses;
}
