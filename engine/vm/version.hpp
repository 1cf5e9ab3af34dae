// All that differs between SpiderMonkey 102 (Debian 12), 128 (Debian 13) and 140 (Debian 14).
#pragma once

#include "engine/base/code_index.h"

#include <js/Date.h>
#include <js/GCAPI.h>
#include <js/Modules.h>
#include <js/Object.h>
#include <js/Promise.h>
#include <js/SavedFrameAPI.h>
#include <js/TracingAPI.h>
#include <jsapi.h>
#include <jsfriendapi.h>

#include <utility>

namespace version {

// Microseconds since 1970, for Date.
using DateClock = double(JSContext *cx);

using CollectionWatcher = void(JSContext *cx, bool begins);

// A line and a column.
using Position = std::pair<unsigned, unsigned>;

constexpr unsigned firstColumn = MOZJS_MAJOR_VERSION >= 128;
constexpr ColumnUnit columnUnit = MOZJS_MAJOR_VERSION >= 128 ? COLUMNS_UTF16 : COLUMNS_CHARACTERS;

// Sees what a thing of the collector's points to.
struct EdgeVisitor : JS::CallbackTracer {
    explicit EdgeVisitor(JSContext *cx) : JS::CallbackTracer(cx) {}
    virtual void visit(JS::GCCellPtr cell) = 0;
#if MOZJS_MAJOR_VERSION >= 128
    void onChild(JS::GCCellPtr cell, const char * /*name*/) override {
        visit(cell);
    }
#else
    void onChild(JS::GCCellPtr cell) override {
        visit(cell);
    }
#endif
};

// Faults that delegation.cpp and modules.cpp mend.
constexpr bool awaitsDelegatedValues = MOZJS_MAJOR_VERSION < 128;
constexpr bool lacksCycleRoots = MOZJS_MAJOR_VERSION < 128;

#if MOZJS_MAJOR_VERSION >= 128

template <DateClock clock>
void setDateClock() {
    JS::SetReduceMicrosecondTimePrecisionCallback(
        [](double, JS::RTPCallerTypeToken, JSContext *cx) { return clock(cx); });
}

template <CollectionWatcher watcher>
bool watchNursery(JSContext *cx) {
    auto callback = [](JSContext *cx, JS::GCNurseryProgress progress, JS::GCReason, void *) {
        watcher(cx, progress == JS::GCNurseryProgress::GC_NURSERY_COLLECTION_START);
    };
    return JS::AddGCNurseryCollectionCallback(cx, callback, nullptr);
}

// The language's optional parts are preferences here, which the library does not export.
inline void configureRealm(JS::RealmOptions &options) {
    options.behaviors().setReduceTimerPrecisionCallerType({});
}

inline Position position(JSScript *script, jsbytecode *instruction) {
    JS::LimitedColumnNumberOneOrigin column;
    unsigned line = JS_PCToLineNumber(script, instruction, &column);
    return {line, column.oneOriginValue()};
}

inline JSObject *boundTarget(JSObject *function) {
    return JS_ObjectIsBoundFunction(function) ? JS_GetBoundFunctionTarget(function) : nullptr;
}

inline bool linkModule(JSContext *cx, JS::HandleObject module) {
    return JS::ModuleLink(cx, module);
}

inline JSString *inferredName(JSFunction *function) {
    return JS_GetMaybePartialFunctionDisplayId(function);
}

inline unsigned frameColumn(JSContext *cx, JS::HandleObject frame) {
    JS::TaggedColumnNumberOneOrigin column;
    JS::GetSavedFrameColumn(cx, nullptr, frame, &column);
    return column.oneOriginValue();
}

inline const char *errorFile(const JSErrorReport *report) {
    return report->filename.c_str();
}

inline unsigned errorColumn(const JSErrorReport *report) {
    return report->column.oneOriginValue();
}

#else

template <DateClock clock>
void setDateClock() {
    JS::SetReduceMicrosecondTimePrecisionCallback([](double, JSContext *cx) { return clock(cx); });
}

template <CollectionWatcher watcher>
bool watchNursery(JSContext *cx) {
    auto callback = [](JSContext *cx, JS::GCNurseryProgress progress, JS::GCReason) {
        watcher(cx, progress == JS::GCNurseryProgress::GC_NURSERY_COLLECTION_START);
    };
    JS::SetGCNurseryCollectionCallback(cx, callback);
    return true;
}

inline void configureRealm(JS::RealmOptions &options) {
    options.creationOptions()
        .setWeakRefsEnabled(JS::WeakRefSpecifier::EnabledWithoutCleanupSome)
        .setPropertyErrorMessageFixEnabled(true);
}

inline Position position(JSScript *script, jsbytecode *instruction) {
    unsigned column = 0;
    unsigned line = JS_PCToLineNumber(script, instruction, &column);
    return {line, column};
}

inline JSObject *boundTarget(JSObject *object) {
    JSFunction *function = JS_GetObjectFunction(object);
    return function && JS_IsFunctionBound(function) ? JS_GetBoundFunctionTarget(function) : nullptr;
}

inline bool linkModule(JSContext *cx, JS::HandleObject module) {
    return JS::ModuleInstantiate(cx, module);
}

inline JSString *inferredName(JSFunction *function) {
    return JS_GetFunctionDisplayId(function);
}

inline unsigned frameColumn(JSContext *cx, JS::HandleObject frame) {
    uint32_t column = 0;
    JS::GetSavedFrameColumn(cx, nullptr, frame, &column);
    return column;
}

inline const char *errorFile(const JSErrorReport *report) {
    return report->filename;
}

inline unsigned errorColumn(const JSErrorReport *report) {
    return report->column;
}

#endif

#if MOZJS_MAJOR_VERSION >= 140

struct JobQueueBase : JS::JobQueue {
    virtual JSObject *makeToken(JSContext *cx) = 0;
    bool getHostDefinedData(JSContext *cx, JS::MutableHandleObject data) const override {
        data.set(const_cast<JobQueueBase *>(this)->makeToken(cx));
        return true;
    }
    bool isDrainingStopped() const override {
        return false;
    }
};

// The column counts from 1.
inline bool describeCaller(JSContext *cx, JS::AutoFilename *name, Position *at) {
    JS::ColumnNumberOneOrigin column;
    bool isKnown = JS::DescribeScriptedCaller(name, cx, &at->first, &column);
    at->second = column.oneOriginValue();
    return isKnown;
}

// The private layout of a Map or Set iterator.
constexpr size_t iteratorKindSlot = 1;

inline uint32_t itemsTaken(JSObject *iterator) {
    enum { SlotTaken = 3 };
    return JS::GetReservedSlot(iterator, SlotTaken).toPrivateUint32();
}

#else

struct JobQueueBase : JS::JobQueue {
    virtual JSObject *makeToken(JSContext *cx) = 0;
    JSObject *getIncumbentGlobal(JSContext *cx) override {
        return makeToken(cx);
    }
#if MOZJS_MAJOR_VERSION >= 128
    bool isDrainingStopped() const override {
        return false;
    }
#endif
};

inline bool describeCaller(JSContext *cx, JS::AutoFilename *name, Position *at) {
#if MOZJS_MAJOR_VERSION >= 128
    JS::ColumnNumberOneOrigin column;
    bool isKnown = JS::DescribeScriptedCaller(cx, name, &at->first, &column);
    at->second = column.oneOriginValue();
#else
    bool isKnown = JS::DescribeScriptedCaller(cx, name, &at->first, &at->second);
    at->second++;
#endif
    return isKnown;
}

constexpr size_t iteratorKindSlot = 2;

inline uint32_t itemsTaken(JSObject *iterator) {
    enum { SlotRange = 1 };
    struct Range {
        void *table;
        uint32_t index, taken;
    };
    const auto *range = JS::GetMaybePtrFromReservedSlot<Range>(iterator, SlotRange);
    return range ? range->taken : UINT32_MAX;
}

#endif

} // namespace version
