// Hands promise jobs to the host, with the line and the state at which they were registered.
#include "engine/vm/internal.hpp"

#include <js/CallAndConstruct.h>
#include <js/Object.h>
#include <js/PropertyDescriptor.h>
#include <js/Proxy.h>

namespace {

// SpiderMonkey's private layout of a promise job. A job that does not match just has no name.
struct Reaction {
    enum { SlotOnFulfilled = 1, SlotOnRejected = 2, SlotFlags = 6, SlotGenerator = 7 };
    enum {
        FlagFulfilled = 0x2,
        FlagForwards = 0x4,
        FlagAsyncFunction = 0x8,
        FlagAsyncGenerator = 0x10
    };

    explicit Reaction(JSObject *job) {
        if (!js::IsFunctionObject(job) || !js::FunctionHasNativeReserved(job))
            return;
        const JS::Value &first = js::GetFunctionNativeReserved(job, 0);
        if (first.isObject() && isRecord(JS::GetClass(&first.toObject())))
            record = &first.toObject();
    }

    static bool isRecord(const JSClass *type) {
        static thread_local const JSClass *known = nullptr;
        if (!known && strcmp(type->name, "PromiseReactionRecord") == 0)
            known = type;
        return type == known;
    }

    static JSObject *objectIn(JSObject *object, size_t slot) {
        const JS::Value &value = JS::GetReservedSlot(object, slot);
        return value.isObject() ? &value.toObject() : nullptr;
    }

    int flags() const {
        const JS::Value &value = JS::GetReservedSlot(record, SlotFlags);
        return value.isInt32() ? value.toInt32() : 0;
    }

    JobKind kind() const {
        // Adopting a promise takes two jobs: one subscribes to it, and one passes its result on.
        if (!record || flags() & FlagForwards)
            return JOB_ADOPT;
        return flags() & (FlagAsyncFunction | FlagAsyncGenerator) ? JOB_AWAIT : JOB_THEN;
    }

    JSObject *target() const {
        if (kind() == JOB_THEN)
            return objectIn(record, flags() & FlagFulfilled ? SlotOnFulfilled : SlotOnRejected);
        JSObject *generator = record ? objectIn(record, SlotGenerator) : nullptr;
        return generator ? objectIn(generator, 0) : nullptr;
    }

    // The async generator that a fulfilled `await` resumes, if the job is of that kind.
    JSObject *resumedGenerator() const {
        constexpr int both = FlagAsyncGenerator | FlagFulfilled;
        return record && (flags() & both) == both ? objectIn(record, SlotGenerator) : nullptr;
    }

    // It takes the place of the handler that will not run.
    JS::Value fulfilledValue() const {
        return JS::GetReservedSlot(record, SlotOnRejected);
    }

    JSObject *record = nullptr;
};

bool holdsValue(JSContext *cx, JS::HandleValue result, JS::HandleValue value) {
    JS::RootedObject object(cx, result.isObject() ? &result.toObject() : nullptr);
    JS::Rooted<mozilla::Maybe<JS::PropertyDescriptor>> field(cx);
    return object && !js::IsProxy(object) &&
           JS_GetOwnPropertyDescriptor(cx, object, "value", &field) && field.isSome() &&
           field->hasValue() && field->value() == value.get();
}

bool hasDelegation(JSContext *cx, JSObject *function) {
    JS::RootedFunction rooted(cx, JS_GetObjectFunction(function));
    std::string source = toUtf8(cx, JS_DecompileFunction(cx, rooted));
    return source.find("yield*") != std::string::npos ||
           source.find("yield *") != std::string::npos;
}

// In an async generator, SpiderMonkey 102's `yield*` awaits each result and then also its value, as
// the standard once said. The second await is known by that value, and by its distance from the
// first among the places where the generator can resume. Each job notes its place in a spare slot.
bool isSurplusAwait(Vm *vm, JS::HandleObject job) {
    enum { SlotPlaceOfGenerator = 4, SlotPlaceOfJob = 1 };
    enum { FromNext = 5, FromThrow = 4, FromReturn = 2 };
    Reaction reaction(job);
    JSObject *generator = reaction.resumedGenerator();
    if (!generator)
        return false;
    JS::Value place = JS::GetReservedSlot(generator, SlotPlaceOfGenerator);
    js::SetFunctionNativeReserved(job, SlotPlaceOfJob, place);

    JS::Value running = vm->refs.get(vm->lastCalled);
    if (!running.isObject() || Reaction(&running.toObject()).resumedGenerator() != generator)
        return false;
    JS::Value before = js::GetFunctionNativeReserved(&running.toObject(), SlotPlaceOfJob);
    JS::RootedValue result(vm->cx, Reaction(&running.toObject()).fulfilledValue());
    JS::RootedValue value(vm->cx, reaction.fulfilledValue());
    int distance = place.isInt32() && before.isInt32() ? place.toInt32() - before.toInt32() : 0;
    return (distance == FromNext || distance == FromThrow || distance == FromReturn) &&
           holdsValue(vm->cx, result, value) && hasDelegation(vm->cx, promiseJobTarget(job));
}

// What getIncumbentGlobal returns at `then` comes back with the job, so a bare global serves as a
// token. Each costs 12 KB, so those without a job id are shared, and those with one are reused.
enum { SlotSite, SlotJobId, SlotState };
constexpr size_t sharedTokensPerSite = 8;
const JSClass tokenClass = {
    "Token", JSCLASS_GLOBAL_FLAGS, &JS::DefaultGlobalClassOps, nullptr, nullptr, nullptr};

uint64_t packSite(Site site) {
    return uint64_t{site.file} << 32 | site.line;
}

uint64_t readNumber(JSObject *token, size_t slot) {
    return static_cast<uint64_t>(JS::GetReservedSlot(token, slot).toDouble());
}

class HostJobQueue final : public version::JobQueueBase {
  public:
    explicit HostJobQueue(Vm *vm) : vm(vm) {}

    JSObject *getIncumbentGlobal(JSContext *cx) override {
        VmTicket ticket = vm->hooks.promise_registered(vm->hooks.context);
        if (!ticket.site.line && vm->roots->state.isUndefined())
            return vm->roots->global;
        JSObject *token = ticket.id ? unusedToken(cx) : sharedToken(cx, ticket.site);
        if (!token)
            return vm->roots->global;
        JS::SetReservedSlot(token, SlotSite,
                            JS::DoubleValue(static_cast<double>(packSite(ticket.site))));
        JS::SetReservedSlot(token, SlotJobId, JS::DoubleValue(static_cast<double>(ticket.id)));
        JS::SetReservedSlot(token, SlotState, vm->roots->state);
        return token;
    }

    bool enqueuePromiseJob(JSContext *cx, JS::HandleObject /*promise*/, JS::HandleObject function,
                           JS::HandleObject /*allocationSite*/, JS::HandleObject token) override {
        VmPromiseJob job{Reaction(function).kind(), {}, 0, 0};
        bool runsNow =
            version::awaitsDelegatedValues && job.kind == JOB_AWAIT && isSurplusAwait(vm, function);
        if (!runsNow)
            job.function = vm->refs.add(JS::ObjectValue(*function));
        if (token && JS::GetClass(token) == &tokenClass)
            readToken(token, job);
        vm->hooks.promise_job(vm->hooks.context, &job);
        if (!runsNow)
            return true;
        JS::RootedValue ignored(cx);
        return JS::Call(cx, JS::UndefinedHandleValue, function, JS::HandleValueArray::empty(),
                        &ignored);
    }

    // Only the Debugger calls these, around its hooks, and ours make no promises.
    void runJobs(JSContext * /*cx*/) override {}
    bool empty() const override {
        return true;
    }

  private:
    js::UniquePtr<SavedJobQueue> saveJobQueue(JSContext * /*cx*/) override {
        return js::MakeUnique<SavedJobQueue>();
    }

    JSObject *newToken(JSContext *cx) {
        JS::RealmOptions options;
        options.creationOptions().setExistingCompartment(vm->roots->global);
        return JS_NewGlobalObject(cx, &tokenClass, nullptr, JS::DontFireOnNewGlobalHook, options);
    }

    JSObject *unusedToken(JSContext *cx) {
        if (unused.empty())
            return newToken(cx);
        JSObject *token = &vm->refs.get(unused.back()).toObject();
        vm->refs.remove(unused.back());
        unused.pop_back();
        return token;
    }

    JSObject *sharedToken(JSContext *cx, Site site) {
        std::vector<VmRef> &tokens = shared[packSite(site)];
        for (VmRef ref : tokens) {
            JSObject *token = &vm->refs.get(ref).toObject();
            if (JS::GetReservedSlot(token, SlotState) == vm->roots->state)
                return token;
        }
        if (tokens.size() == sharedTokensPerSite) {
            vm->refs.remove(tokens.front());
            tokens.erase(tokens.begin());
        }
        JSObject *token = newToken(cx);
        if (token)
            tokens.push_back(vm->refs.add(JS::ObjectValue(*token)));
        return token;
    }

    void readToken(JSObject *token, VmPromiseJob &job) {
        uint64_t site = readNumber(token, SlotSite);
        job.ticket = {{static_cast<uint32_t>(site >> 32), static_cast<uint32_t>(site)},
                      readNumber(token, SlotJobId)};
        const JS::Value &state = JS::GetReservedSlot(token, SlotState);
        job.state = state.isUndefined() ? 0 : vm->refs.add(state);
        if (job.ticket.id)
            unused.push_back(vm->refs.add(JS::ObjectValue(*token)));
    }

    Vm *vm;
    std::unordered_map<uint64_t, std::vector<VmRef>> shared;
    std::vector<VmRef> unused;
};

void trackRejection(JSContext *cx, bool /*muted*/, JS::HandleObject promise,
                    JS::PromiseRejectionHandlingState state, void * /*data*/) {
    Vm *vm = vmOf(cx);
    vm->hooks.rejection(vm->hooks.context, vm->refs.add(JS::ObjectValue(*promise)),
                        state == JS::PromiseRejectionHandlingState::Handled);
}

} // namespace

JSObject *promiseJobTarget(JSObject *job) {
    return Reaction(job).target();
}

// A module is resumed through a function whose name is empty, where an anonymous one has none.
bool resumesModule(JSObject *job) {
    Reaction reaction(job);
    JSObject *target = reaction.kind() == JOB_AWAIT ? reaction.target() : nullptr;
    JSFunction *function = target ? JS_GetObjectFunction(target) : nullptr;
    JSString *name = function ? version::inferredName(function) : nullptr;
    return name && JS_GetStringLength(name) == 0;
}

void installPromiseHooks(Vm *vm) {
    vm->jobQueue = std::make_unique<HostJobQueue>(vm);
    JS::SetJobQueue(vm->cx, vm->jobQueue.get());
    JS::SetPromiseRejectionTrackerCallback(vm->cx, trackRejection);
}

// Where the result of `then` or `catch` is not used, SpiderMonkey calls a variant that makes no
// promise, and so never adopts what the handler returns. It finds that variant in the JIT info.
bool keepUnusedPromises(JSContext *cx) {
    JS::RootedObject prototype(cx, JS::GetPromisePrototype(cx));
    JS::RootedValue method(cx);
    for (const char *name : {"then", "catch"}) {
        if (!prototype || !JS_GetProperty(cx, prototype, name, &method))
            return false;
        SET_JITINFO(JS_GetObjectFunction(&method.toObject()), nullptr);
    }
    return true;
}

VmRef vm_state(Vm *vm) {
    return vm->roots->state.isUndefined() ? 0 : vm->refs.add(vm->roots->state);
}

void vm_set_state(Vm *vm, VmRef state) {
    vm->roots->state = vm->refs.get(state);
}
