// Calls from JavaScript to C, and from C to JavaScript.
#include "engine/vm/internal.hpp"

#include <js/Array.h>
#include <js/ArrayBuffer.h>
#include <js/CallAndConstruct.h>
#include <js/Conversions.h>
#include <js/Exception.h>
#include <js/experimental/TypedData.h>

namespace {

enum { SlotFunction, SlotContext };

bool callNative(JSContext *cx, unsigned argc, JS::Value *values) {
    VmCall call(vmOf(cx), JS::CallArgsFromVp(argc, values));
    JSObject *callee = &call.args.callee();
    const auto *native = static_cast<const VmFunction *>(
        js::GetFunctionNativeReserved(callee, SlotFunction).toPrivate());
    void *context = js::GetFunctionNativeReserved(callee, SlotContext).toPrivate();
    call.vm->wantedCaller = nullptr;
    if (takeDueSample(call.vm, Occasion::Interrupt) && !call.vm->stopped)
        native->function(&call, context);
    call.vm->sampling.followsDomCall = context && context == call.vm->sampling.domContext;
    bool succeeded = !call.vm->stopped && !JS_IsExceptionPending(cx);
    if (Site *caller = std::exchange(call.vm->wantedCaller, nullptr); caller && succeeded)
        *caller = vm_caller_site(call.vm);
    succeeded = succeeded && takeDueSample(call.vm, Occasion::CallEnds);
    call.args.rval().set(call.result);
    if (call.vm->stopped)
        JS_ClearPendingException(cx);
    return succeeded;
}

bool toJsArgs(Vm *vm, const VmValue *args, size_t count, JS::MutableHandleValueVector out) {
    if (!out.resize(count))
        return false;
    for (size_t i = 0; i < count; i++)
        if (!toJs(vm, args[i], out[i]))
            return false;
    return true;
}

// Nearly every string that crosses is ASCII, which is UTF-8 already.
const JS::Latin1Char *asciiOf(JSLinearString *string, const JS::AutoCheckCannotGC &noGc) {
    if (!JS::LinearStringHasLatin1Chars(string))
        return nullptr;
    const JS::Latin1Char *chars = JS::GetLatin1LinearStringChars(noGc, string);
    const JS::Latin1Char *end = chars + JS::GetLinearStringLength(string);
    return std::all_of(chars, end, [](JS::Latin1Char c) { return c < 0x80; }) ? chars : nullptr;
}

} // namespace

void vm_define(Vm *vm, const VmFunction *functions, size_t count, void *context) {
    for (size_t i = 0; i < count; i++) {
        JSFunction *function = js::DefineFunctionWithReserved(vm->cx, vm->roots->core,
                                                              functions[i].name, callNative, 0, 0);
        if (!function)
            return;
        JSObject *object = JS_GetFunctionObject(function);
        js::SetFunctionNativeReserved(object, SlotFunction,
                                      JS::PrivateValue(const_cast<VmFunction *>(&functions[i])));
        js::SetFunctionNativeReserved(object, SlotContext, JS::PrivateValue(context));
    }
}

void vm_find_caller_later(Vm *vm, Site *site) {
    vm->wantedCaller = site;
}

char *VmCall::allocate(size_t size) {
    if (size > sizeof small - used)
        return large.emplace_back(new char[size]).get();
    used += size;
    return small + used - size;
}

JSObject *objectArg(const VmCall *call, size_t index) {
    JS::HandleValue value = call->args.get(index);
    return value.isObject() ? &value.toObject() : nullptr;
}

bool vm_arg_is_nullish(const VmCall *call, size_t index) {
    return call->args.get(index).isNullOrUndefined();
}

bool vm_arg_bool(const VmCall *call, size_t index) {
    return JS::ToBoolean(call->args.get(index));
}

double vm_arg_number(const VmCall *call, size_t index) {
    JS::HandleValue value = call->args.get(index);
    return value.isNumber() ? value.toNumber() : 0;
}

const char *vm_arg_string(VmCall *call, size_t index, size_t *size) {
    JS::HandleValue value = call->args.get(index);
    JSLinearString *string =
        value.isString() ? JS_EnsureLinearString(call->vm->cx, value.toString()) : nullptr;
    JS::AutoCheckCannotGC noGc;
    const JS::Latin1Char *ascii = string ? asciiOf(string, noGc) : nullptr;
    size_t length = ascii    ? JS::GetLinearStringLength(string)
                    : string ? JS::GetDeflatedUTF8StringLength(string)
                             : 0;
    char *text = call->allocate(length + 1);
    if (ascii)
        memcpy(text, ascii, length);
    else if (string)
        JS::DeflateStringToUTF8Buffer(string, mozilla::Span<char>(text, length));
    text[length] = '\0';
    if (size)
        *size = length;
    return text;
}

const void *vm_arg_bytes(VmCall *call, size_t index, size_t *size) {
    JSObject *object = objectArg(call, index);
    uint8_t *bytes = nullptr;
    bool isShared = false;
    *size = 0;
    if (object && !JS_GetObjectAsArrayBufferView(object, size, &isShared, &bytes))
        JS::GetObjectAsArrayBuffer(object, size, &bytes);
    // A collection may move the bytes of a small array.
    char *copy = call->allocate(*size);
    return *size ? memcpy(copy, bytes, *size) : copy;
}

VmRef vm_arg_retain(VmCall *call, size_t index) {
    Vm *vm = call->vm;
    VmRef ref = vm->refs.add(call->args.get(index));
    if (vm->carriesState && !vm->roots->state.isUndefined())
        vm->refs.attach(ref, vm->roots->state);
    return ref;
}

void vm_return(VmCall *call, VmValue value) {
    toJs(call->vm, value, &call->result);
}

void vm_throw(VmCall *call, const char *type, const char *format, ...) {
    va_list args;
    va_start(args, format);
    g_autofree char *text = g_strdup_vprintf(format, args);
    va_end(args);

    JSContext *cx = call->vm->cx;
    JS::RootedString string(cx, fromUtf8(cx, text, strlen(text)));
    if (!string)
        return;
    JS::RootedValue message(cx, JS::StringValue(string));
    JS::RootedValue error(cx);
    if (JS_CallFunctionName(cx, call->vm->roots->global, type, JS::HandleValueArray(message),
                            &error))
        JS_SetPendingException(cx, error);
}

bool vm_call(Vm *vm, VmRef function, VmValue self, const VmValue *args, size_t count,
             VmRef *result) {
    JSContext *cx = vm->cx;
    JS::RootedValueVector values(cx);
    JS::RootedValue callee(cx, vm->refs.get(function));
    JS::RootedValue receiver(cx);
    JS::RootedValue returned(cx);
    if (vm->stopped || !toJs(vm, self, &receiver) || !toJsArgs(vm, args, count, &values) ||
        !JS::Call(cx, receiver, callee, values, &returned))
        return false;
    if (result)
        *result = vm->refs.add(returned);
    return true;
}

bool vm_call_packed(Vm *vm, VmRef function_or_array) {
    JSContext *cx = vm->cx;
    JS::RootedValue callee(cx, vm->refs.get(function_or_array));
    JS::RootedValue ignored(cx);
    if (vm->stopped)
        return false;
    vm->lastCalled = function_or_array;
    if (JS::IsCallable(&callee.toObject()))
        return JS::Call(cx, JS::UndefinedHandleValue, callee, JS::HandleValueArray::empty(),
                        &ignored);

    JS::RootedObject array(cx, &callee.toObject());
    JS::RootedValueVector items(cx);
    uint32_t length = 0;
    if (!JS::GetArrayLength(cx, array, &length) || !items.resize(length))
        return false;
    for (uint32_t i = 0; i < length; i++)
        if (!JS_GetElement(cx, array, i, items[i]))
            return false;
    return JS::Call(cx, items[1], items[0], JS::HandleValueArray::subarray(items, 2, length - 2),
                    &ignored);
}

bool vm_forward_call(VmCall *call, size_t function, size_t self, size_t first) {
    const JS::CallArgs &args = call->args;
    size_t start = std::min<size_t>(first, args.length());
    auto rest = JS::HandleValueArray::subarray(args, start, args.length() - start);
    return JS::Call(call->vm->cx, args.get(self), args.get(function), rest, &call->result);
}

bool callHook(Vm *vm, const char *name, const JS::HandleValueArray &args,
              JS::MutableHandleValue result) {
    return !vm->stopped && JS_CallFunctionName(vm->cx, vm->roots->hooks, name, args, result);
}

bool vm_call_hook(Vm *vm, const char *name, const VmValue *args, size_t count) {
    JS::RootedValueVector values(vm->cx);
    JS::RootedValue ignored(vm->cx);
    return toJsArgs(vm, args, count, &values) && callHook(vm, name, values, &ignored);
}

VmRef vm_take_exception(Vm *vm) {
    JS::ExceptionStack thrown(vm->cx);
    if (!JS_IsExceptionPending(vm->cx) || !JS::StealPendingExceptionStack(vm->cx, &thrown) ||
        vm->stopped)
        return 0;
    vm->roots->thrownStack = thrown.stack();
    return vm->refs.add(thrown.exception());
}
