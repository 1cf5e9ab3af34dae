// What the files of the VM share.
#pragma once

#include "engine/vm/runtime.h"

// SpiderMonkey's stack roots link themselves into the context, which GCC takes for a mistake.
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic ignored "-Wdangling-pointer"
#endif

#include "engine/vm/origins.hpp"
#include "engine/vm/sampling.hpp"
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
    // A second value, which goes when the reference does.
    void attach(VmRef ref, const JS::Value &value);
    VmRef attachment(VmRef ref) const;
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
    std::unordered_map<VmRef, VmRef> attachments;
};

// What the VM itself keeps alive.
struct Roots {
    explicit Roots(JSContext *cx)
        : global(cx), core(cx), hooks(cx), state(cx), thrownStack(cx), tracer(cx), tracerCore(cx) {}
    JS::PersistentRootedObject global, core, hooks;
    JS::PersistentRootedValue state;
    JS::PersistentRootedObject thrownStack;
    JS::PersistentRootedObject tracer, tracerCore; // its exports and its natives, in its own global
};

constexpr char topLevelName[] = TOP_LEVEL_NAME;
// SpiderMonkey leaves the calls of any file with this name out of stacks.
constexpr char selfHostedName[] = "self-hosted";

struct Refusal {
    std::string message;
    unsigned line;
};

struct Vm {
    JSContext *cx = nullptr;
    VmHooks hooks{};
    bool stopped = false;
    bool carriesState = false;      // see vm_enter_state
    unsigned scriptsRunning = 0;    // at their top level
    bool isAboutToAwaitBox = false; // which is no await of the user's: see delegation.cpp
    VmRef lastCalled = 0;           // by vm_call_packed, which runs promise jobs
    bool hasOthersCode = false;     // a package's, or a translator's
    RefTable refs;
    std::unique_ptr<Roots> roots;
    std::unique_ptr<JS::JobQueue> jobQueue;
    std::unordered_map<std::string, std::shared_ptr<UserFile>> files; // by SpiderMonkey's name
    std::unordered_map<std::string, VmRef> modules, embedded;
    std::unordered_map<std::string, Refusal> refusals; // by path
    std::vector<std::string> newModules; // the paths that linking has just added to `modules`
    Sampling sampling;
    Site *wantedCaller = nullptr; // see vm_find_caller_later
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

// Both return false if the VM is to stop.
bool takeSample(Vm *vm, Occasion occasion);
inline bool takeDueSample(Vm *vm, Occasion occasion) {
    return !vm->sampling.beatsWaiting.load(std::memory_order_relaxed) || takeSample(vm, occasion);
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
UserFile *findUserFile(const Vm *vm, const char *reportedName);
// `script` is null if the source did not parse.
void noteCompiled(Vm *vm, const VmSource &source, JSScript *script, uint32_t headerSize = 0);

// Runs it once in the current realm, which is the page's or the tracer's.
bool requireEmbedded(Vm *vm, const std::string &path, JS::MutableHandleValue exports);

// False, with an exception, for a file of vm_refuse_file.
bool mayCompile(JSContext *cx, const VmSource &source);

struct Compilation {
    Compilation(JSContext *cx, const VmSource &source) : options(cx), path(cx) {
        options.setFileAndLine(source.name, source.line);
        path = fromUtf8(cx, source.path, strlen(source.path));
        isReady = path && mayCompile(cx, source) &&
                  text.init(cx, source.text, source.size, JS::SourceOwnership::Borrowed);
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
// What was bound, the callback of `finally`, or the built-in that an inner function belongs to.
JSObject *knownFunction(JSContext *cx, JS::HandleObject function);
// The job of a token that was given out at `then` or `await`, or 0.
JobId ticketIn(JSObject *token);
// For the tracer. The first leaves `result` alone if `job` is no promise job.
bool describePromiseJob(JSContext *cx, JS::HandleValue job, JS::MutableHandleValue result);
bool findPromiseBehind(Vm *vm, const JS::CallArgs &args);
bool findWaiters(Vm *vm, const JS::CallArgs &args);
// For the tracer too. The first takes a function and a name, and gives the captured scope that has
// that variable, or null. The second takes that scope, the name, and what to give if it is not
// initialised.
bool findScope(Vm *vm, const JS::CallArgs &args);
bool readScope(Vm *vm, const JS::CallArgs &args);
// The engine's own objects for the scopes that a function of JavaScript's has captured, innermost
// first.
JSObject *capturedScope(JSObject *function);
JSObject *outerScope(JSObject *scope);
bool resumesModule(JSObject *job);
// Sees each promise job before it is queued, and says if it should run at once instead.
bool mendDelegation(Vm *vm, JS::HandleObject job, bool *runsAtOnce);
bool mendCycleRoot(JSObject *module);

void adoptV8Wording(); // before any thread runs a script
void installPromiseHooks(Vm *vm);
bool keepUnusedPromises(JSContext *cx);
bool installSampling(Vm *vm);
void installModuleHooks(Vm *vm);
void defineReflection(Vm *vm);
void defineOriginalFrame(Vm *vm);
void defineCloning(Vm *vm);
void defineModuleParsing(Vm *vm);
