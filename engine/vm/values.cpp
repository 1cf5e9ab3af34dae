// JavaScript values, as C holds and makes them.
#include "engine/vm/internal.hpp"

#include <js/Array.h>
#include <js/ArrayBuffer.h>
#include <js/CharacterEncoding.h>
#include <js/MemoryFunctions.h>
#include <js/Object.h>

VmRef RefTable::add(const JS::Value &value) {
    VmRef ref = 0;
    if (unused.empty()) {
        ref = static_cast<VmRef>(isWeak.size());
        isWeak.push_back(false);
        if (ref / chunkSize == chunks.size())
            chunks.push_back(std::make_unique<Chunk>());
    } else {
        ref = unused.back();
        unused.pop_back();
    }
    slot(ref) = value;
    return ref;
}

void RefTable::remove(VmRef ref) {
    slot(ref) = JS::UndefinedValue();
    isWeak[ref] = false;
    unused.push_back(ref);
    if (attachments.empty())
        return;
    if (auto entry = attachments.extract(ref))
        remove(entry.mapped());
}

void RefTable::attach(VmRef ref, const JS::Value &value) {
    attachments[ref] = add(value);
}

VmRef RefTable::attachment(VmRef ref) const {
    auto entry = attachments.find(ref);
    return entry == attachments.end() ? 0 : entry->second;
}

void RefTable::weaken(VmRef ref) {
    isWeak[ref] = get(ref).isObject();
}

void RefTable::trace(JSTracer *tracer) {
    for (VmRef ref = 1; ref < isWeak.size(); ref++)
        if (!isWeak[ref])
            JS::TraceEdge(tracer, &slot(ref), "VmRef");
}

void RefTable::sweep(JSTracer *tracer) {
    for (VmRef ref = 1; ref < isWeak.size(); ref++) {
        const JS::Value &value = slot(ref).unbarrieredGet();
        if (!isWeak[ref] || !value.isObject())
            continue;
        JSObject *object = &value.toObject();
        bool isAlive = JS_UpdateWeakPointerAfterGCUnbarriered(tracer, &object);
        slot(ref).unbarrieredSet(isAlive ? JS::ObjectValue(*object) : JS::UndefinedValue());
    }
}

// The slots stay, since finalizers release references while the context is destroyed.
void RefTable::forgetValues() {
    for (VmRef ref = 1; ref < isWeak.size(); ref++)
        slot(ref) = JS::UndefinedValue();
}

// How many bytes one U+FFFD replaces: as many as could have begun a character, and at least one.
// https://encoding.spec.whatwg.org/#utf-8-decoder
static size_t brokenLength(const char *text, size_t size) {
    auto lead = static_cast<uint8_t>(text[0]);
    uint8_t least = lead == 0xe0 ? 0xa0 : lead == 0xf0 ? 0x90 : 0x80;
    uint8_t most = lead == 0xed ? 0x9f : lead == 0xf4 ? 0x8f : 0xbf;
    size_t length = 1;
    for (; lead >= 0xe0 && lead <= 0xf4 && length < size; length++, least = 0x80, most = 0xbf)
        if (auto byte = static_cast<uint8_t>(text[length]); byte < least || byte > most)
            break;
    return length;
}

JSString *fromUtf8(JSContext *cx, const char *text, size_t size) {
    const char *end = text + size;
    if (std::all_of(text, end, [](char c) { return static_cast<uint8_t>(c) < 0x80; }))
        return JS_NewStringCopyN(cx, text, size);
    std::string repaired;
    for (const char *fault = nullptr; !g_utf8_validate_len(text, end - text, &fault);) {
        repaired.append(text, fault);
        if (*fault)
            repaired += "\uFFFD";
        else
            repaired += '\0'; // valid, though not to GLib
        text = fault + brokenLength(fault, end - fault);
    }
    if (repaired.empty())
        return JS_NewStringCopyUTF8N(cx, JS::UTF8Chars(text, size));
    repaired.append(text, end);
    return JS_NewStringCopyUTF8N(cx, JS::UTF8Chars(repaired.data(), repaired.size()));
}

std::string toUtf8(JSContext *cx, JSString *string) {
    JS::RootedString rooted(cx, string);
    JS::UniqueChars text = string ? JS_EncodeStringToUTF8(cx, rooted) : nullptr;
    return text ? text.get() : "";
}

namespace {

JSObject *newBuffer(JSContext *cx, const VmValue &bytes) {
    JSObject *buffer = JS::NewArrayBuffer(cx, bytes.size);
    bool isShared = false;
    if (buffer && bytes.size)
        memcpy(JS::GetArrayBufferData(buffer, &isShared, JS::AutoCheckCannotGC()), bytes.text,
               bytes.size);
    return buffer;
}

JSObject *newList(Vm *vm, const VmValue &list) {
    JS::RootedValueVector items(vm->cx);
    if (!items.resize(list.size))
        return nullptr;
    for (size_t i = 0; i < list.size; i++)
        if (!toJs(vm, list.items[i], items[i]))
            return nullptr;
    return JS::NewArrayObject(vm->cx, items);
}

enum { SlotPointer, SlotFinalize, SlotBytes, ExternalSlots };

void finalizeExternal(JS::GCContext * /*gc*/, JSObject *object) {
    if (void *finalize = JS::GetReservedSlot(object, SlotFinalize).toPrivate())
        reinterpret_cast<void (*)(void *)>(finalize)(
            JS::GetReservedSlot(object, SlotPointer).toPrivate());
    if (auto bytes = static_cast<size_t>(JS::GetReservedSlot(object, SlotBytes).toNumber()))
        JS::RemoveAssociatedMemory(object, bytes, JS::MemoryUse::Embedding1);
}

const JSClassOps externalOps = {nullptr, nullptr,          nullptr, nullptr, nullptr,
                                nullptr, finalizeExternal, nullptr, nullptr, nullptr};
const JSClass externalClass = {
    "External",   JSCLASS_HAS_RESERVED_SLOTS(ExternalSlots) | JSCLASS_FOREGROUND_FINALIZE,
    &externalOps, nullptr,
    nullptr,      nullptr};

} // namespace

bool toJs(Vm *vm, const VmValue &value, JS::MutableHandleValue out) {
    switch (value.type) {
    case VM_UNDEFINED:
        out.setUndefined();
        return true;
    case VM_NULL:
        out.setNull();
        return true;
    case VM_BOOL:
        out.setBoolean(value.number != 0);
        return true;
    case VM_NUMBER:
        out.set(JS_NumberValue(value.number));
        return true;
    case VM_STRING: {
        JSString *string = fromUtf8(vm->cx, value.size ? value.text : "", value.size);
        out.set(string ? JS::StringValue(string) : JS::NullValue());
        break;
    }
    case VM_BYTES:
        out.setObjectOrNull(newBuffer(vm->cx, value));
        break;
    case VM_LIST:
        out.setObjectOrNull(newList(vm, value));
        break;
    case VM_REF:
        out.set(vm->refs.get(value.ref));
        return true;
    }
    return !out.isNull();
}

VmRef vm_retain(Vm *vm, VmValue value) {
    JS::RootedValue converted(vm->cx);
    return toJs(vm, value, &converted) ? vm->refs.add(converted) : 0;
}

void vm_release(Vm *vm, VmRef ref) {
    if (ref)
        vm->refs.remove(ref);
}

void vm_weaken(Vm *vm, VmRef ref) {
    vm->refs.weaken(ref);
}

bool vm_same_value(Vm *vm, VmRef a, VmRef b) {
    return vm->refs.get(a) == vm->refs.get(b);
}

VmRef vm_new_external(Vm *vm, void *pointer, void (*finalize)(void *pointer)) {
    return vm_new_heavy_external(vm, pointer, finalize, 0);
}

VmRef vm_new_heavy_external(Vm *vm, void *pointer, void (*finalize)(void *pointer), size_t bytes) {
    JSObject *object = JS_NewObjectWithGivenProto(vm->cx, &externalClass, nullptr);
    if (!object)
        return 0;
    JS::SetReservedSlot(object, SlotPointer, JS::PrivateValue(pointer));
    JS::SetReservedSlot(object, SlotFinalize, JS::PrivateValue(reinterpret_cast<void *>(finalize)));
    JS::SetReservedSlot(object, SlotBytes, JS::NumberValue(bytes));
    if (bytes)
        JS::AddAssociatedMemory(object, bytes, JS::MemoryUse::Embedding1);
    return vm->refs.add(JS::ObjectValue(*object));
}

void *vm_arg_external(const VmCall *call, size_t index) {
    JSObject *object = objectArg(call, index);
    if (!object || JS::GetClass(object) != &externalClass)
        return nullptr;
    return JS::GetReservedSlot(object, SlotPointer).toPrivate();
}
