// Natives that show embedded JavaScript what the language hides.
#include "engine/vm/internal.hpp"

#include <js/Array.h>
#include <js/MapAndSet.h>
#include <js/Proxy.h>

namespace {

void returnPair(VmCall *call, JS::HandleValue first, JS::HandleValue second) {
    JS::RootedValueArray<2> pair(call->vm->cx);
    pair[0].set(first);
    pair[1].set(second);
    call->result.setObjectOrNull(JS::NewArrayObject(call->vm->cx, pair));
}

void returnText(VmCall *call, const char *text, size_t size) {
    if (JSString *string = fromUtf8(call->vm->cx, text, size))
        call->result.setString(string);
}

void promiseState(VmCall *call, void * /*context*/) {
    JSContext *cx = call->vm->cx;
    JS::RootedObject promise(cx, objectArg(call, 0));
    if (!promise || !JS::IsPromiseObject(promise))
        return;
    static const char *const names[] = {"pending", "fulfilled", "rejected"};
    JS::PromiseState state = JS::GetPromiseState(promise);
    JS::RootedValue result(cx, state == JS::PromiseState::Pending ? JS::UndefinedValue()
                                                                  : JS::GetPromiseResult(promise));
    const char *name = names[static_cast<int>(state)];
    returnText(call, name, strlen(name));
    returnPair(call, call->result, result);
}

void promiseIsHandled(VmCall *call, void * /*context*/) {
    JS::RootedObject promise(call->vm->cx, objectArg(call, 0));
    call->result.setBoolean(JS::GetPromiseIsHandled(promise));
}

void proxyDetails(VmCall *call, void * /*context*/) {
    JSObject *proxy = objectArg(call, 0);
    if (!proxy || !js::IsScriptedProxy(proxy))
        return;
    JS::RootedValue target(call->vm->cx, js::GetProxyPrivate(proxy));
    JS::RootedValue handler(call->vm->cx, js::GetProxyReservedSlot(proxy, 0));
    returnPair(call, target, handler);
}

// Nothing public looks at a Map or Set iterator without advancing it.
void iteratorDetails(VmCall *call, void * /*context*/) {
    static const char *const methods[] = {"keys", "values", "entries"};
    JSContext *cx = call->vm->cx;
    JSObject *iterator = objectArg(call, 0);
    bool isOfMap = g_str_has_prefix(JS::GetClass(iterator)->name, "Map");
    JS::Value kind = privateSlot(iterator, version::iteratorKindSlot);
    if (!kind.isInt32() || static_cast<size_t>(kind.toInt32()) >= std::size(methods))
        return;
    const char *method = methods[kind.toInt32()];
    JS::RootedValueArray<3> details(cx);
    details[0].set(privateSlot(iterator, 0));
    details[2].setNumber(version::itemsTaken(iterator));
    // One that has finished may have let go of its collection.
    if (!details[0].isObject())
        details[0].setObjectOrNull(isOfMap ? JS::NewMapObject(cx) : JS::NewSetObject(cx));
    returnText(call, method, strlen(method));
    details[1].set(call->result);
    call->result.setObjectOrNull(JS::NewArrayObject(cx, details));
}

void heapBytes(VmCall *call, void * /*context*/) {
    call->result.setNumber(JS_GetGCParameter(call->vm->cx, JSGC_BYTES));
}

void className(VmCall *call, void * /*context*/) {
    JSObject *object = objectArg(call, 0);
    const char *name = object ? JS::GetClass(object)->name : "";
    returnText(call, name, strlen(name));
}

void decodeUtf8(VmCall *call, void * /*context*/) {
    size_t size = 0;
    const void *bytes = vm_arg_bytes(call, 0, &size);
    returnText(call, static_cast<const char *>(bytes), size);
}

void encodeUtf8(VmCall *call, void * /*context*/) {
    VmValue bytes{VM_BYTES, 0, {}};
    bytes.text = vm_arg_string(call, 0, &bytes.size);
    vm_return(call, bytes);
}

void getState(VmCall *call, void * /*context*/) {
    call->result = call->vm->roots->state;
}

void setState(VmCall *call, void * /*context*/) {
    call->vm->roots->state = call->args.get(0);
}

void carryState(VmCall *call, void * /*context*/) {
    call->vm->carriesState = true;
}

const VmFunction functions[] = {
    {"promiseState", promiseState}, {"promiseIsHandled", promiseIsHandled},
    {"proxyDetails", proxyDetails}, {"iteratorDetails", iteratorDetails},
    {"heapBytes", heapBytes},       {"className", className},
    {"decodeUtf8", decodeUtf8},     {"encodeUtf8", encodeUtf8},
    {"getState", getState},         {"setState", setState},
    {"carryState", carryState},
};

} // namespace

void defineReflection(Vm *vm) {
    vm_define(vm, functions, std::size(functions), nullptr);
}
