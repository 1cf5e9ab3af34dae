// Hands promise jobs to the host, with the line and the state at which they were registered.
#include "engine/vm/reaction.hpp"

#include <js/CallAndConstruct.h>

namespace {

// The engine asks for an object at `then`, and gives it back with the job. Before version 140 that
// must be a global, so a bare one serves as a token. Each costs 12 KB, so those without a job id
// are shared, and those with one are reused.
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

    JSObject *makeToken(JSContext *cx) override {
        if (std::exchange(vm->isAboutToAwaitBox, false))
            return vm->roots->global;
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
        bool runsNow = false;
        if (version::awaitsDelegatedValues && !mendDelegation(vm, function, &runsNow))
            return false;
        if (!runsNow)
            job.function = vm->refs.add(JS::ObjectValue(*function));
        if (token && JS::GetClass(token) == &tokenClass)
            readToken(token, job);
        // Such an await is carried out on its caller's line, which only line tracing corrects.
        if (!job.ticket.id && Reaction(function).resumesGenerator())
            job.ticket.site = {};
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

JobId ticketIn(JSObject *token) {
    return token && JS::GetClass(token) == &tokenClass ? readNumber(token, SlotJobId) : 0;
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

VmRef vm_enter_state(Vm *vm, VmRef function) {
    if (!vm->carriesState)
        return 0;
    VmRef outer = vm_state(vm);
    if (VmRef remembered = vm->refs.attachment(function))
        vm_set_state(vm, remembered);
    return outer;
}

void vm_leave_state(Vm *vm, VmRef outer) {
    if (!vm->carriesState)
        return;
    vm_set_state(vm, outer);
    vm_release(vm, outer);
}
