// Tries all that relies on SpiderMonkey's private parts, on js/self_check.js. A library that
// differs from the ones we know then gives a clear message, and not a wrong picture.
#include "engine/vm/bytecode.hpp"

#include <js/CallAndConstruct.h>
#include <js/Modules.h>

#include <deque>

namespace {

constexpr Site ticketSite = {1, 2};

// Stands in for the host while it lives.
class Checker {
  public:
    explicit Checker(Vm *vm) : vm(vm), cx(vm->cx), hostHooks(vm->hooks), probes(cx) {
        VmHooks &hooks = vm->hooks;
        hooks.context = this;
        hooks.promise_registered = [](void *) { return VmTicket{ticketSite, 0}; };
        hooks.promise_job = [](void *self, const VmPromiseJob *job) {
            if (job->function)
                static_cast<Checker *>(self)->queue.push_back(*job);
        };
        hooks.rejection = [](void *self, VmRef promise, bool) {
            vm_release(static_cast<Checker *>(self)->vm, promise);
        };
        hooks.cpu_time = [](void *) { return Nanos{0}; };
        hooks.interrupted = [](void *) { return true; };
        hooks.out_of_memory = hooks.begin_embedded = hooks.end_embedded = [](void *) {};
    }

    ~Checker() {
        JS_ClearPendingException(cx);
        vm->hooks = hostHooks;
    }

    // What is not as expected, if anything is.
    const char *findFault() {
        JS::RootedValue exports(cx);
        if (!requireEmbedded(vm, "engine/vm/js/self_check.js", &exports))
            return "its way of running scripts";
        probes = &exports.toObject();
        if (!holds("hasOurWording"))
            return "its table of error messages";
        if (!findsBareLoop())
            return "its bytecode";
        if (!queues("reactions", {{JOB_THEN, "fulfilled"},
                                  {JOB_THEN, "rejected"},
                                  {JOB_AWAIT, "awaiting"},
                                  {JOB_ADOPT, ""},
                                  {JOB_ADOPT, ""},
                                  {JOB_THEN, "idle"}}))
            return "the layout of its promise jobs";
        if (!queues("finalCallback",
                    {{JOB_THEN, "last"}, {JOB_THEN, "finally"}, {JOB_ADOPT, ""}, {JOB_ADOPT, ""}}))
            return "its Promise.prototype.finally";
        if (!queues("unusedPromise", {{JOB_THEN, "first"}, {JOB_ADOPT, ""}, {JOB_ADOPT, ""}}))
            return "its Promise.prototype.then";
        if (!queues("delegation", {{JOB_AWAIT, "outer"}, {JOB_THEN, "got"}}))
            return "its yield*";
        if (!describesPromises())
            return "the layout of its promises";
        if (!readsScopes())
            return "the layout of its scopes";
        if (!holds("readsIterators"))
            return "the layout of its Map iterators";
        if (!holds("readsProxies"))
            return "the layout of its proxies";
        return mendsModules() ? nullptr : "the layout of its modules";
    }

  private:
    bool call(const char *probe, JS::MutableHandleValue result) {
        return JS_CallFunctionName(cx, probes, probe, JS::HandleValueArray::empty(), result);
    }

    bool holds(const char *probe) {
        JS::RootedValue result(cx);
        return call(probe, &result) && result.isTrue();
    }

    using Jobs = std::vector<std::pair<JobKind, std::string>>;

    bool queues(const char *probe, const Jobs &expected) {
        JS::RootedValue ignored(cx);
        bool ran = call(probe, &ignored);
        Jobs seen;
        for (; !queue.empty(); queue.pop_front()) {
            VmPromiseJob job = queue.front();
            char name[JOB_NAME_SIZE];
            vm_name(vm, job.function, name);
            seen.emplace_back(job.kind, name);
            ran = ran && (job.kind != JOB_THEN || site_equal(job.ticket.site, ticketSite));
            ran = ran && vm_call(vm, job.function, {}, nullptr, 0, nullptr);
            vm_release(vm, job.function);
        }
        return ran && seen == expected;
    }

    static bool describe(JSContext *cx, unsigned argc, JS::Value *values) {
        JS::CallArgs args = JS::CallArgsFromVp(argc, values);
        auto *checker = static_cast<Checker *>(vmOf(cx)->hooks.context);
        JS::RootedValue job(cx, checker->vm->refs.get(checker->queue.back().function));
        return describePromiseJob(cx, job, args.rval());
    }

    static bool waiters(JSContext *cx, unsigned argc, JS::Value *values) {
        return findWaiters(vmOf(cx), JS::CallArgsFromVp(argc, values));
    }

    static bool capturedValue(JSContext *cx, unsigned argc, JS::Value *values) {
        JS::CallArgs args = JS::CallArgsFromVp(argc, values);
        if (!findScope(vmOf(cx), args) || !args.rval().isObject())
            return false;
        args[0].set(args.rval());
        return readScope(vmOf(cx), args);
    }

    bool readsScopes() {
        JS::RootedValue value(cx, JS::ObjectOrNullValue(JS_GetFunctionObject(
                                      JS_NewFunction(cx, capturedValue, 3, 0, "capturedValue"))));
        return JS_CallFunctionName(cx, probes, "readsScopes", JS::HandleValueArray(value),
                                   &value) &&
               value.isTrue();
    }

    bool describesPromises() {
        JS::RootedValueArray<2> natives(cx);
        JS::RootedValue result(cx);
        natives[0].setObjectOrNull(
            JS_GetFunctionObject(JS_NewFunction(cx, describe, 0, 0, "describe")));
        natives[1].setObjectOrNull(
            JS_GetFunctionObject(JS_NewFunction(cx, waiters, 3, 0, "waiters")));
        vm->hooks.promise_registered = [](void *) { return VmTicket{ticketSite, 1}; };
        bool holds = JS_CallFunctionName(cx, probes, "describesPromises", natives, &result) &&
                     result.isTrue();
        for (; !queue.empty(); queue.pop_front())
            vm_release(vm, queue.front().function);
        return holds;
    }

    // Its caller has a bare loop on the next line.
    static bool look(JSContext *cx, unsigned argc, JS::Value *values) {
        JS::CallArgs args = JS::CallArgsFromVp(argc, values);
        args.rval().setUndefined();
        const auto *checker = static_cast<Checker *>(vmOf(cx)->hooks.context);
        JS::RootedFunction caller(cx, checker->bareLoopProbe());
        JSScript *script = JS_GetFunctionScript(cx, caller);
        if (scriptOf(JS_GetFunctionObject(caller)) != script || !Bytecode::isReadable(cx, script))
            return false;
        std::optional<Instruction> running = runningInstruction(cx, JS_GetScriptFilename(script));
        std::vector<uint32_t> heads = Bytecode(script).loopHeads();
        unsigned line = JS_GetScriptBaseLineNumber(cx, script) + 1;
        TextRange text = textOf(script);
        return text.heading < text.start && text.start < text.end && running &&
               running->script == script && running->callsAbove == 0 && heads.size() == 1 &&
               running->offset < heads[0] && Bytecode(script).loopAt(heads[0]).line == line + 1;
    }

    JSFunction *bareLoopProbe() const {
        JS::RootedValue probe(cx);
        JS_GetProperty(cx, probes, "bareLoop", &probe);
        return JS_GetObjectFunction(&probe.toObject());
    }

    bool findsBareLoop() {
        JSFunction *native = JS_NewFunction(cx, look, 0, 0, "look");
        JS::RootedValue value(cx, JS::ObjectOrNullValue(JS_GetFunctionObject(native)));
        return JS_CallFunctionName(cx, probes, "bareLoop", JS::HandleValueArray(value), &value);
    }

    bool mendsModules() {
        Compilation unit(cx, {"", selfHostedName, 1, "", 0});
        JSObject *module = unit.isReady ? JS::CompileModule(cx, unit.options, unit.text) : nullptr;
        return module && mendCycleRoot(module);
    }

    Vm *vm;
    JSContext *cx;
    VmHooks hostHooks;
    JS::RootedObject probes;
    std::deque<VmPromiseJob> queue;
};

} // namespace

char *vm_check_itself(Vm *vm) {
    const char *fault = Checker(vm).findFault();
    return fault ? g_strdup_printf("This SpiderMonkey (%s) is not as loopscope expects in %s, so "
                                   "the page was not run. Build loopscope again, or with another "
                                   "SpiderMonkey.",
                                   JS_GetImplementationVersion(), fault)
                 : nullptr;
}
