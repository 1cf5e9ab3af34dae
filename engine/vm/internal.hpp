// What the files of the VM share.
#pragma once

#include "engine/vm/runtime.h"

// SpiderMonkey's stack roots link themselves into the context, which GCC takes for a mistake.
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic ignored "-Wdangling-pointer"
#endif

#include "engine/vm/version.hpp"

#include <js/Promise.h>
#include <jsapi.h>
#include <jsfriendapi.h>

#include <algorithm>
#include <array>
#include <memory>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

// The values that C holds.
class RefTable {
  public:
    VmRef add(const JS::Value &value);
    void remove(VmRef ref);
    void weaken(VmRef ref);
    JS::Value get(VmRef ref) {
        return ref ? slot(ref).get() : JS::UndefinedValue();
    }
    void trace(JSTracer *tracer);
    void sweep(JSTracer *tracer);
    void forgetValues();

  private:
    static constexpr size_t chunkSize = 1024; // in chunks, because a Heap must not move
    using Chunk = std::array<JS::Heap<JS::Value>, chunkSize>;
    JS::Heap<JS::Value> &slot(VmRef ref) {
        return (*chunks[ref / chunkSize])[ref % chunkSize];
    }

    std::vector<std::unique_ptr<Chunk>> chunks;
    std::vector<bool> isWeak{false}; // one for each ref so far; 0 is never given out
    std::vector<VmRef> unused;
};

// What the VM itself keeps alive.
struct Roots {
    explicit Roots(JSContext *cx)
        : global(cx), core(cx), hooks(cx), state(cx), thrownStack(cx), startTracing(cx) {}
    JS::PersistentRootedObject global, core, hooks;
    JS::PersistentRootedValue state;
    JS::PersistentRootedObject thrownStack, startTracing;
};

constexpr char topLevelName[] = TOP_LEVEL_NAME;

struct UserFile {
    std::string name;
    uint32_t id;
};

struct Vm {
    JSContext *cx = nullptr;
    VmHooks hooks{};
    bool stopped = false;
    unsigned scriptsRunning = 0; // at their top level
    VmRef lastCalled = 0;        // by vm_call_packed, which runs promise jobs
    RefTable refs;
    std::unique_ptr<Roots> roots;
    std::unique_ptr<JS::JobQueue> jobQueue;
    std::unordered_map<std::string, UserFile> files; // by the name that SpiderMonkey reports
    std::unordered_map<std::string, VmRef> modules, embedded;
};

struct VmCall {
    VmCall(Vm *vm, const JS::CallArgs &args) : vm(vm), args(args), result(vm->cx) {}
    char *allocate(size_t size);

    Vm *vm;
    JS::CallArgs args;
    JS::RootedValue result;
    size_t used = 0;
    std::vector<std::unique_ptr<char[]>> large;
    char small[256];
};

inline Vm *vmOf(JSContext *cx) {
    return static_cast<Vm *>(JS_GetContextPrivate(cx));
}

bool toJs(Vm *vm, const VmValue &value, JS::MutableHandleValue out);
std::string toUtf8(JSContext *cx, JSString *string);
JSString *fromUtf8(JSContext *cx, const char *text, size_t size);
JSObject *objectArg(const VmCall *call, size_t index);
bool callHook(Vm *vm, const char *name, const JS::HandleValueArray &args,
              JS::MutableHandleValue result);
const UserFile *findUserFile(const Vm *vm, const char *reportedName);

// Evaluates an embedded file as the body of a function, in the current realm.
bool compileEmbedded(Vm *vm, const char *path, const char *parameters,
                     JS::MutableHandleValue function);

// The handler or async function behind a promise job; null if `job` is none or has none.
JSObject *promiseJobTarget(JSObject *job);
bool resumesModule(JSObject *job);

void adoptV8Wording(); // before any thread runs a script
void installPromiseHooks(Vm *vm);
bool keepUnusedPromises(JSContext *cx);
void installModuleHooks(Vm *vm);
void defineReflection(Vm *vm);
void defineCloning(Vm *vm);
