// Describes promise jobs, and the reactions that wait for a promise, to the tracer.
#include "engine/vm/bytecode.hpp"
#include "engine/vm/reaction.hpp"

#include <js/Array.h>
#include <js/Wrapper.h>

namespace {

// Private slots.
enum { PromiseSlotReactions = 1, CombinatorSlotPromise = 0, FunctionSlots = 2 };

bool isOfClass(JSObject *object, const char *name) {
    return object && strcmp(JS::GetClass(object)->name, name) == 0;
}

JSObject *heldBy(JSObject *function, size_t slot) {
    if (!function || !js::IsFunctionObject(function) || scriptOf(function) ||
        !js::FunctionHasNativeReserved(function))
        return nullptr;
    const JS::Value &value = js::GetFunctionNativeReserved(function, slot);
    return value.isObject() ? &value.toObject() : nullptr;
}

// The promise that a resolving function settles, or that a handler of Promise.all and its family
// collects results for. Null for any other function, and once it has been called.
JSObject *promiseBehind(JSObject *function) {
    for (size_t slot = 0; slot < FunctionSlots; slot++) {
        JSObject *held = heldBy(function, slot);
        if (isOfClass(held, "PromiseCombinatorDataHolder"))
            return objectIn(held, CombinatorSlotPromise);
        if (isOfClass(held, "Promise"))
            return held;
    }
    return nullptr;
}

// Builds a plain object in the current realm, and remembers whether that has failed.
class Description {
  public:
    explicit Description(JSContext *cx) : cx(cx), object(cx, JS_NewPlainObject(cx)) {}

    void set(const char *key, const JS::Value &given) {
        JS::RootedValue value(cx, given);
        if (object && !(JS_WrapValue(cx, &value) &&
                        JS_DefineProperty(cx, object, key, value, JSPROP_ENUMERATE)))
            object = nullptr;
    }

    void set(const char *key, JSObject *given) {
        if (given)
            set(key, JS::ObjectValue(*given));
    }

    void set(const char *key, const char *text) {
        JSString *string = JS_AtomizeString(cx, text);
        set(key, string ? JS::StringValue(string) : JS::UndefinedValue());
    }

    bool finish(JS::MutableHandleValue result) {
        result.setObjectOrNull(object);
        return object != nullptr;
    }

  private:
    JSContext *cx;
    JS::RootedObject object;
};

void describeHandler(JSContext *cx, Description &out, const char *key, JSObject *given) {
    JS::RootedObject handler(cx, given);
    if (!handler)
        return;
    out.set("resolves", promiseBehind(handler));
    JSObject *known = nullptr;
    {
        JSAutoRealm realm(cx, handler);
        known = knownFunction(cx, handler);
    }
    out.set(key, known);
}

// The keys are those of `Reaction` in the tracer's tracer.d.ts.
bool describeRecord(JSContext *cx, JS::HandleObject record, JS::MutableHandleValue result) {
    auto reaction = [&] { return Reaction::ofRecord(record); };
    Description out(cx);
    JobKind kind = reaction().kind();
    out.set("kind", kind == JOB_ADOPT ? "forward" : kind == JOB_AWAIT ? "await" : "then");
    out.set("result", reaction().result());
    out.set("resumesGenerator", JS::BooleanValue(reaction().resumesGenerator()));
    if (reaction().isSettled()) {
        out.set("state", reaction().isFulfilled() ? "fulfilled" : "rejected");
        out.set("value", reaction().value());
    }
    describeHandler(cx, out, "onFulfilled",
                    kind == JOB_AWAIT ? reaction().target() : reaction().handler(true));
    describeHandler(cx, out, "onRejected", reaction().handler(false));
    return out.finish(result);
}

// The job that subscribes to a thenable holds the promise and the thenable, in its slots or in a
// list.
bool describeAdoption(JSContext *cx, JS::HandleObject job, JS::MutableHandleValue result) {
    JS::RootedValue promise(cx, JS::ObjectOrNullValue(heldBy(job, 0)));
    JS::RootedValue thenable(cx, JS::ObjectOrNullValue(heldBy(job, 1)));
    if (!isOfClass(promise.toObjectOrNull(), "Promise")) {
        JS::RootedObject list(cx, thenable.toObjectOrNull());
        if (!isOfClass(list, "Array"))
            return true;
        JSAutoRealm realm(cx, list);
        if (!JS_GetElement(cx, list, 0, &promise) || !JS_GetElement(cx, list, 1, &thenable))
            return false;
    }
    Description out(cx);
    out.set("kind", "adopt");
    out.set("result", promise);
    out.set("thenable", thenable);
    return out.finish(result);
}

// The engine adds to a list of reactions without keeping its length.
uint32_t countItems(JSContext *cx, JS::HandleObject list) {
    uint32_t count = 0;
    for (uint32_t more = 1U << 30; more > 0; more /= 2) {
        bool has = false;
        if (JS_AlreadyHasOwnElement(cx, list, count + more - 1, &has) && has)
            count += more;
    }
    return count;
}

// Appends the reactions of a pending promise that belong to `oldest` or a later job.
bool addNewReactions(JSContext *cx, JSObject *promise, JobId oldest,
                     JS::MutableHandleObjectVector records) {
    JSObject *held = objectIn(promise, PromiseSlotReactions);
    auto isNew = [&](JSObject *record) {
        JobId job = ticketIn(Reaction::ofRecord(record).token());
        return !job || job >= oldest;
    };
    if (!isOfClass(held, "Array"))
        return !held || !isNew(held) || records.append(held);
    JS::RootedObject list(cx, held);
    JSAutoRealm realm(cx, list);
    JS::RootedValue item(cx);
    uint32_t count = countItems(cx, list);
    while (count > 0 && JS_GetElement(cx, list, --count, &item) && isNew(&item.toObject()))
        if (!records.append(&item.toObject()))
            return false;
    return true;
}

} // namespace

bool describePromiseJob(JSContext *cx, JS::HandleValue job, JS::MutableHandleValue result) {
    JS::RootedObject function(cx, job.isObject() ? &job.toObject() : nullptr);
    JS::RootedObject record(cx, heldBy(function, 0));
    if (isOfClass(record, "PromiseReactionRecord"))
        return describeRecord(cx, record, result);
    // A resolving function holds a promise too, but takes an argument.
    bool isAdoption = record && JS_GetFunctionArity(JS_GetObjectFunction(function)) == 0;
    return !isAdoption || describeAdoption(cx, function, result);
}

bool findPromiseBehind(Vm *vm, const JS::CallArgs &args) {
    args.rval().setObjectOrNull(promiseBehind(js::UncheckedUnwrap(&args[0].toObject())));
    return JS_WrapValue(vm->cx, args.rval());
}

// Nothing says which promise a reaction is added to, so the pending ones are searched, newest
// first.
bool findWaiters(Vm *vm, const JS::CallArgs &args) {
    JSContext *cx = vm->cx;
    JS::RootedObject promises(cx, &args[0].toObject());
    auto oldest = static_cast<JobId>(args[1].toNumber());
    auto wanted = static_cast<size_t>(args[2].toNumber());
    JS::RootedValueVector found(cx);
    JS::RootedObjectVector records(cx);
    JS::RootedValue item(cx);
    JS::RootedObject promise(cx);
    uint32_t index = 0;
    if (!JS::GetArrayLength(cx, promises, &index))
        return false;
    while (index-- > 0 && found.length() < wanted) {
        if (!JS_GetElement(cx, promises, index, &item))
            return false;
        promise = js::UncheckedUnwrap(&item.toObject());
        records.clear();
        if (JS::GetPromiseState(promise) == JS::PromiseState::Pending &&
            !addNewReactions(cx, promise, oldest, &records))
            return false;
        for (size_t i = 0; i < records.length(); i++) {
            JobId job = ticketIn(Reaction::ofRecord(records[i]).token());
            if (!job)
                continue;
            Description out(cx);
            out.set("index", JS::NumberValue(index));
            out.set("job", JS::NumberValue(static_cast<double>(job)));
            if (!describeRecord(cx, records[i], &item))
                return false;
            out.set("reaction", item);
            if (!out.finish(&item) || !found.append(item))
                return false;
        }
    }
    args.rval().setObjectOrNull(JS::NewArrayObject(cx, found));
    return args.rval().isObject();
}
