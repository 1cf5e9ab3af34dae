// In an async generator, SpiderMonkey 102's `yield*` awaits each result and then also its value, as
// the standard once said. This takes the second await back: it gets a box that no `then` can delay,
// and its job runs at once, with the value.
// DEVIATION: that job is one more than the standard has, though it takes no turn in the queue.
// https://tc39.es/ecma262/#sec-generator-function-definitions-runtime-semantics-evaluation
#include "engine/vm/bytecode.hpp"
#include "engine/vm/reaction.hpp"

#include <js/CallAndConstruct.h>

namespace {

// The engine compiles every `yield*` to these resume points, in this order.
enum { AwaitNext, AwaitThrow, AwaitClose, AwaitReturn, AwaitWithNoReturn, AwaitValue, Yield };

bool announceBox(JSContext *cx, unsigned argc, JS::Value *values) {
    vmOf(cx)->isAboutToAwaitBox = true;
    JS::CallArgsFromVp(argc, values).rval().setUndefined();
    return true;
}

} // namespace

bool mendDelegation(Vm *vm, JS::HandleObject job, bool *runsAtOnce) {
    JSContext *cx = vm->cx;
    int32_t point = Reaction(job).generatorResumePoint();
    if (point < 0)
        return true;
    Bytecode bytecode(scriptOf(Reaction(job).target()));
    auto isAt = [&](int place) { return bytecode.resumesDelegation(point + Yield - place); };
    *runsAtOnce = isAt(AwaitValue);
    bool isResult = isAt(AwaitNext) || isAt(AwaitThrow) || isAt(AwaitReturn);

    JS::RootedValue value(cx, Reaction(job).value());
    // The engine is about to throw at a result that is no object.
    if (!(*runsAtOnce || isResult) || !value.isObject())
        return true;
    JS::RootedValue exports(cx);
    if (!requireEmbedded(vm, "engine/vm/js/delegation.js", &exports))
        return false;
    JS::RootedObject helpers(cx, &exports.toObject());
    JSFunction *announce = JS_NewFunction(cx, announceBox, 0, 0, "announceBox");
    if (!announce)
        return false;
    JS::RootedValueArray<2> args(cx);
    args[0].set(value);
    args[1].setObject(*JS_GetFunctionObject(announce));
    if (!JS_CallFunctionName(cx, helpers, isResult ? "boxing" : "unbox", args, &value))
        return false;
    Reaction(job).setFulfilledValue(value);
    return true;
}
