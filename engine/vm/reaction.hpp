// SpiderMonkey's private layout of a promise job: self_check.cpp makes sure of it.
#pragma once

#include "engine/vm/internal.hpp"

#include <js/Object.h>

// Nothing may collect garbage while one of these is in use.
class Reaction {
  public:
    explicit Reaction(JSObject *job) {
        if (!js::IsFunctionObject(job) || !js::FunctionHasNativeReserved(job))
            return;
        const JS::Value &first = js::GetFunctionNativeReserved(job, 0);
        if (first.isObject() && isRecord(JS::GetClass(&first.toObject())))
            record = &first.toObject();
    }

    // For one that has no job yet.
    static Reaction ofRecord(JSObject *record) {
        Reaction reaction;
        reaction.record = isRecord(JS::GetClass(record)) ? record : nullptr;
        return reaction;
    }

    JobKind kind() const {
        // Adopting a promise takes two jobs: one subscribes to it, and one passes its result on.
        if (!record || flags() & FlagForwards)
            return JOB_ADOPT;
        return flags() & (FlagAsyncFunction | FlagAsyncGenerator) ? JOB_AWAIT : JOB_THEN;
    }

    bool resumesGenerator() const {
        return record && flags() & FlagAsyncGenerator;
    }

    bool isSettled() const {
        return flags() & FlagSettled;
    }

    bool isFulfilled() const {
        return flags() & FlagFulfilled;
    }

    // Null if there is none, or the promise has settled the other way.
    JSObject *handler(bool onFulfilled) const {
        bool mayRun = kind() == JOB_THEN && (!isSettled() || isFulfilled() == onFulfilled);
        return mayRun ? objectIn(record, onFulfilled ? SlotOnFulfilled : SlotOnRejected) : nullptr;
    }

    // The handler, or the function that an `await` resumes. Null if there is neither.
    JSObject *target() const {
        JobKind of = kind();
        if (of == JOB_THEN)
            return handler(isFulfilled());
        JSObject *generator = of == JOB_AWAIT ? objectIn(record, SlotGenerator) : nullptr;
        return generator ? objectIn(generator, GeneratorSlotFunction) : nullptr;
    }

    // The promise that its outcome goes to, if there is one.
    JSObject *result() const {
        size_t slot = flags() & FlagForwards ? SlotForwardsTo : SlotResult;
        return record ? objectIn(record, slot) : nullptr;
    }

    // The global that the engine was given when this was registered: see promises.cpp. Some
    // versions keep an object of its realm in its place.
    JSObject *token() const {
        JSObject *kept = record ? objectIn(record, SlotToken) : nullptr;
        return kept ? JS::GetNonCCWObjectGlobal(kept) : nullptr;
    }

    // Where a fulfilled `await` resumes an async generator. Negative for any other job.
    int32_t generatorResumePoint() const {
        bool isAwait = resumesGenerator() && flags() & FlagFulfilled;
        JSObject *generator = isAwait ? objectIn(record, SlotGenerator) : nullptr;
        JS::Value point =
            generator ? privateSlot(generator, GeneratorSlotResumePoint) : JS::Value();
        return point.isInt32() ? point.toInt32() : -1;
    }

    // The value takes the place of the handler that will not run.
    JS::Value value() const {
        return privateSlot(record, isFulfilled() ? SlotOnRejected : SlotOnFulfilled);
    }
    void setFulfilledValue(const JS::Value &value) const {
        JS::SetReservedSlot(record, SlotOnRejected, value);
    }

  private:
    Reaction() = default;

    enum {
        SlotResult,
        SlotOnFulfilled,
        SlotOnRejected,
        SlotToken = 5,
        SlotFlags,
        SlotGenerator,
        SlotForwardsTo = SlotGenerator
    };
    enum { GeneratorSlotFunction = 0, GeneratorSlotResumePoint = 4 };
    enum {
        FlagSettled = 0x1,
        FlagFulfilled = 0x2,
        FlagForwards = 0x4,
        FlagAsyncFunction = 0x8,
        FlagAsyncGenerator = 0x10
    };

    static bool isRecord(const JSClass *type) {
        static thread_local const JSClass *known = nullptr;
        if (!known && strcmp(type->name, "PromiseReactionRecord") == 0)
            known = type;
        return type == known;
    }

    int flags() const {
        JS::Value value = record ? privateSlot(record, SlotFlags) : JS::UndefinedValue();
        return value.isInt32() ? value.toInt32() : 0;
    }

    JSObject *record = nullptr;
};
