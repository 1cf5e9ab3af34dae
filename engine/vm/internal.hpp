// What the files of the VM share.
#pragma once

#include "engine/vm/runtime.h"

// SpiderMonkey's stack roots link themselves into the context, which GCC takes for a mistake.
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic ignored "-Wdangling-pointer"
#endif

#include "engine/vm/version.hpp"

#include <js/Object.h>
#include <js/Promise.h>
#include <js/SourceText.h>
#include <jsapi.h>
#include <jsfriendapi.h>

#include <algorithm>
#include <array>
#include <map>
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
// SpiderMonkey leaves the calls of any file with this name out of stacks.
constexpr char selfHostedName[] = "self-hosted";

struct UserFile {
    std::string name;
    uint32_t id;
};

struct SampledLine {
    unsigned line;
    size_t samples; // how many more at the same position it holds for
};

struct Vm {
    JSContext *cx = nullptr;
    VmHooks hooks{};
    bool stopped = false;
    unsigned scriptsRunning = 0;    // at their top level
    bool isAboutToAwaitBox = false; // which is no await of the user's: see delegation.cpp
    VmRef lastCalled = 0;           // by vm_call_packed, which runs promise jobs
    RefTable refs;
    std::unique_ptr<Roots> roots;
    std::unique_ptr<JS::JobQueue> jobQueue;
    std::unordered_map<std::string, UserFile> files; // by the name that SpiderMonkey reports
    std::unordered_map<std::string, VmRef> modules, embedded;
    std::vector<std::string> newModules; // the paths that linking has just added to `modules`
    std::map<std::array<uint32_t, 3>, SampledLine> sampledLines; // by file, line and column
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

// For SpiderMonkey's own objects. A slot that is not there reads as undefined.
inline JS::Value privateSlot(JSObject *object, size_t slot) {
    return slot < JSCLASS_RESERVED_SLOTS(JS::GetClass(object)) ? JS::GetReservedSlot(object, slot)
                                                               : JS::UndefinedValue();
}

inline JSObject *objectIn(JSObject *object, size_t slot) {
    JS::Value value = privateSlot(object, slot);
    return value.isObject() ? &value.toObject() : nullptr;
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
bool requireEmbedded(Vm *vm, const std::string &path, JS::MutableHandleValue exports);

struct Compilation {
    Compilation(JSContext *cx, const VmSource &source) : options(cx), path(cx) {
        options.setFileAndLine(source.name, source.line);
        path = fromUtf8(cx, source.path, strlen(source.path));
        isReady = path && text.init(cx, source.text, source.size, JS::SourceOwnership::Borrowed);
    }
    JS::CompileOptions options;
    JS::SourceText<mozilla::Utf8Unit> text;
    JS::RootedString path;
    bool isReady;
};

struct TopLevel {
    explicit TopLevel(Vm *vm) : vm(vm) {
        vm->scriptsRunning++;
    }
    ~TopLevel() {
        vm->scriptsRunning--;
    }
    Vm *vm;
};

void copyName(std::string inferred, char name[JOB_NAME_SIZE]);
bool resumesModule(JSObject *job);
// Sees each promise job before it is queued, and says if it should run at once instead.
bool mendDelegation(Vm *vm, JS::HandleObject job, bool *runsAtOnce);
bool mendCycleRoot(JSObject *module);

void adoptV8Wording(); // before any thread runs a script
void installPromiseHooks(Vm *vm);
bool keepUnusedPromises(JSContext *cx);
void installModuleHooks(Vm *vm);
void defineReflection(Vm *vm);
void defineCloning(Vm *vm);
void defineModuleParsing(Vm *vm);
