// All that differs between SpiderMonkey 102 (Debian 12) and 128 (Debian 13).
#pragma once

#include <js/Date.h>
#include <js/Modules.h>
#include <js/Promise.h>
#include <js/SavedFrameAPI.h>
#include <jsapi.h>

namespace version {

// Microseconds since 1970, for Date.
using DateClock = double(JSContext *cx);

// Whether `yield*` in an async generator takes a tick more for each value than it does in V8.
constexpr bool awaitsDelegatedValues = MOZJS_MAJOR_VERSION < 128;

#if MOZJS_MAJOR_VERSION >= 128

template <DateClock clock>
void setDateClock() {
    JS::SetReduceMicrosecondTimePrecisionCallback(
        [](double, JS::RTPCallerTypeToken, JSContext *cx) { return clock(cx); });
}

// The language's optional parts are preferences here, which the library does not export.
inline void configureRealm(JS::RealmOptions &options) {
    options.behaviors().setReduceTimerPrecisionCallerType({});
}

struct JobQueueBase : JS::JobQueue {
    bool isDrainingStopped() const override {
        return false;
    }
};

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

inline void configureRealm(JS::RealmOptions &options) {
    options.creationOptions()
        .setWeakRefsEnabled(JS::WeakRefSpecifier::EnabledWithoutCleanupSome)
        .setPropertyErrorMessageFixEnabled(true);
}

using JobQueueBase = JS::JobQueue;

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

} // namespace version
