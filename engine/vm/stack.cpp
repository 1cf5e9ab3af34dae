// Where the user's code is.
#include "engine/vm/bytecode.hpp"

#include <js/Exception.h>
#include <js/SavedFrameAPI.h>
#include <js/Stack.h>

namespace {

// Enough to get past the embedded code, or the packages, that may lie on top of the user's.
constexpr uint32_t embeddedFramesAtMost = 16, othersFramesAtMost = 500;

// Walks the calls of a captured stack that lie in the page's files.
class UserCalls {
  public:
    UserCalls(Vm *vm, JSObject *stack, bool mayBeEntering = false)
        : vm(vm), cx(vm->cx), frame(cx), rest(cx, stack), mayBeEntering(mayBeEntering) {}

    static JSObject *capture(Vm *vm, uint32_t userCalls) {
        uint32_t most = userCalls + (vm->hasOthersCode ? othersFramesAtMost : embeddedFramesAtMost);
        JS::RootedObject stack(vm->cx);
        JS::CaptureCurrentStack(vm->cx, &stack, JS::StackCapture(JS::MaxFrames(most)));
        return stack;
    }

    // No more than the innermost call that is not embedded, which costs the less the deeper the
    // rest.
    static JSObject *captureFirst(Vm *vm) {
        JS::RootedObject stack(vm->cx);
        JS::CaptureCurrentStack(vm->cx, &stack, JS::StackCapture(JS::FirstSubsumedFrame(vm->cx)));
        return stack;
    }

    bool next() {
        JS::RootedString source(cx);
        mayBeEntering &= !file;
        for (file = nullptr; rest && !file;) {
            frame = rest;
            JS::GetSavedFrameParent(cx, nullptr, frame, &rest);
            JS::GetSavedFrameSource(cx, nullptr, frame, &source);
            file = findUserFile(vm, toUtf8(cx, source).c_str());
        }
        if (file) {
            JS::GetSavedFrameLine(cx, nullptr, frame, &line);
            column = version::frameColumn(cx, frame);
        }
        return file != nullptr;
    }

    bool isAt(JSObject *savedFrame) const {
        return frame == savedFrame;
    }

    // Whether `top` is a built-in such as forEach, which this call has made. Its loop answers the
    // interrupts for a callback that has none.
    bool loopsThrough(JS::HandleObject top) const {
        static const char *const loops[] = {
            "forEach", "map",       "flatMap",  "filter",        "reduce", "reduceRight", "some",
            "every",   "findIndex", "findLast", "findLastIndex", "find",   "from",        nullptr};
        if (vm->sampling.occasion == Occasion::CallEnds)
            return false; // a native under embedded code of such a name, as in Buffer.from
        JS::RootedObject caller(cx);
        JS::RootedString source(cx), function(cx);
        JS::GetSavedFrameParent(cx, nullptr, top, &caller);
        JS::GetSavedFrameSource(cx, nullptr, top, &source);
        JS::GetSavedFrameFunctionDisplayName(cx, nullptr, top, &function);
        return isAt(caller) && function && toUtf8(cx, source) == "self-hosted" &&
               g_strv_contains(loops, toUtf8(cx, function).c_str());
    }

    Origin origin() const {
        return file->originAt(line, column);
    }

    // As the tracer has it, which follows a call or not from its start to its end.
    Origin steppedOrigin() const {
        Origin home = file->homeAt(offset());
        return home.isUsers() && origin().isUsers() ? origin() : home;
    }

    void name(char out[JOB_NAME_SIZE]) const {
        JS::RootedString inferred(cx);
        JS::GetSavedFrameFunctionDisplayName(cx, nullptr, frame, &inferred);
        copyName(toUtf8(cx, inferred), out);
        if (file->map)
            copyName(file->originalName(offset(), out), out);
    }

    const UserFile *file = nullptr;
    uint32_t line = 0, column = 0; // in the code that runs

  private:
    uint32_t offset() const {
        return file->offsetOfCall(line, column, mayBeEntering);
    }

    Vm *vm;
    JSContext *cx;
    JS::RootedObject frame, rest;
    bool mayBeEntering; // only the first can be
};

bool isAtTopLevel(Vm *vm) {
    JS::Value job = vm->refs.get(vm->lastCalled);
    return vm->scriptsRunning || (job.isObject() && resumesModule(&job.toObject()));
}

// A sample at a loop's head stands for the whole loop. That of `for (;;)` has the position of the
// code before it. That code may be running too, and only the instruction tells them apart.
SampledPlace placeOfInstruction(Vm *vm, const UserCalls &top, const Instruction &running) {
    auto [known, isNew] = vm->sampling.instructions.try_emplace(
        {top.file->file.id, top.line, top.column, running.offset},
        SampledPlace{top.line, top.column, false});
    if (!isNew)
        return known->second;
    Bytecode code(running.script);
    std::vector<uint32_t> heads = code.loopHeads();
    if (std::count(heads.begin(), heads.end(), running.offset)) {
        Bytecode::Loop loop = code.loopAt(running.offset);
        known->second = {loop.line ? loop.line : top.line, loop.line ? loop.column : top.column,
                         loop.hasSeveralLines};
    }
    return known->second;
}

SampledPlace lookAtInstruction(Vm *vm, const UserCalls &top) {
    // Looking takes about a microsecond for each call, so a deep stack is looked at less often.
    constexpr size_t callsPerSample = 100;
    std::optional<Instruction> running = runningInstruction(vm->cx, top.file->file.name);
    SampledPlace place{top.line, top.column, false};
    if (running && running->callsAbove == 0)
        place = placeOfInstruction(vm, top, *running);
    // A call that has only begun has taken none of the time.
    if (running && running->callsAbove <= 1)
        place.isRough |= running->topBegins || vm->sampling.occasion == Occasion::CallBegins;
    place.samples = running ? 1 + running->depth / callsPerSample : SIZE_MAX;
    return place;
}

SampledPlace sampledPlace(Vm *vm, const UserCalls &top) {
    if (vm->sampling.occasion == Occasion::CallEnds)
        return {top.line, top.column, false};
    SampledPlace &known = vm->sampling.places[{top.file->file.id, top.line, top.column}];
    if (!known.samples)
        known = lookAtInstruction(vm, top);
    known.samples--;
    bool hasGoneOn = vm->sampling.isLate && !vm->sampling.wasUrgent;
    return {known.line, known.column, known.isRough || hasGoneOn};
}

// Moves on to the next call, and says whether there is one.
bool packCall(Vm *vm, GByteArray *stack, Site site, UserCalls &calls) {
    char name[JOB_NAME_SIZE];
    calls.name(name);
    bool hasCaller = calls.next();
    // A saved frame does not tell top-level code from a function with no name.
    if (!hasCaller && !*name && isAtTopLevel(vm))
        g_strlcpy(name, topLevelName, sizeof name);
    g_byte_array_append(stack, reinterpret_cast<const guint8 *>(&site), sizeof site);
    g_byte_array_append(stack, reinterpret_cast<const guint8 *>(name), strlen(name) + 1);
    return hasCaller;
}

std::string frameText(const std::string &name, const Origin &origin) {
    std::string place = std::string(origin.file->name) + ":" + std::to_string(origin.line) + ":" +
                        std::to_string(origin.column);
    return name.empty() ? place : name + " (" + place + ")";
}

void originalFrame(VmCall *call, void * /*context*/) {
    const UserFile *file = findUserFile(call->vm, vm_arg_string(call, 1, nullptr));
    if (!file || !file->map)
        return;
    auto line = static_cast<unsigned>(vm_arg_number(call, 2));
    auto column = static_cast<unsigned>(vm_arg_number(call, 3));
    Origin origin = file->originAt(line, column);
    std::string name = file->originalName(file->offsetOfCall(line, column, false),
                                          vm_arg_string(call, 0, nullptr));
    std::string text = origin.file ? frameText(name, origin) : "";
    if (JSString *string = fromUtf8(call->vm->cx, text.data(), text.size()))
        call->result.setString(string);
}

} // namespace

void defineOriginalFrame(Vm *vm) {
    static const VmFunction function = {"originalFrame", originalFrame};
    vm_define(vm, &function, 1, nullptr);
}

Site vm_caller_site(Vm *vm) {
    JS::AutoFilename name;
    version::Position at;
    if (!version::describeCaller(vm->cx, &name, &at))
        return {};
    const UserFile *file = findUserFile(vm, name.get());
    if (Origin origin = file ? file->originAt(at.first, at.second) : Origin{}; origin.isUsers())
        return origin.site();
    if (!vm->hasOthersCode)
        if (UserCalls first(vm, UserCalls::captureFirst(vm));
            first.next() && first.origin().isUsers())
            return first.origin().site();
    for (UserCalls calls(vm, UserCalls::capture(vm, 1)); calls.next();)
        if (calls.origin().isUsers())
            return calls.origin().site();
    return {};
}

bool vm_is_stepping_over(Vm *vm) {
    JS::AutoFilename name;
    version::Position at;
    if (!vm->hasOthersCode || JS::CurrentGlobalOrNull(vm->cx) != vm->roots->global ||
        !version::describeCaller(vm->cx, &name, &at))
        return false;
    const UserFile *file = findUserFile(vm, name.get());
    return file && !file->originAt(at.first, at.second).isUsers();
}

bool vm_pack_stack(Vm *vm, GByteArray *stack, bool skips_call, bool is_entering) {
    UserCalls calls(vm, UserCalls::capture(vm, STACK_MAX_CALLS), is_entering);
    bool hasCall = calls.next() && (!skips_call || calls.next()), hasPackagesCall = false;
    for (unsigned count = 0; count < STACK_MAX_CALLS && hasCall;) {
        Origin origin = calls.steppedOrigin();
        bool isKept = origin.isUsers();
        hasPackagesCall |= origin.file && !isKept;
        count += isKept;
        hasCall = isKept ? packCall(vm, stack, origin.site(), calls) : calls.next();
    }
    return hasPackagesCall;
}

Record vm_sample_stack(Vm *vm, GByteArray *stack, bool shows_packages) {
    // However deep a package goes, there is room for the user's calls below it.
    const unsigned roomForPackages = shows_packages ? STACK_MAX_CALLS / 2 : 0;
    JS::RootedObject innermost(vm->cx, UserCalls::capture(vm, STACK_MAX_CALLS));
    UserCalls calls(vm, innermost, true);
    bool hasCall = calls.next(), hasUsersCall = false, isRough = false, isFirst = true;
    bool isInEmbedded = !calls.isAt(innermost);
    Record sample{};
    for (unsigned count = 0; count < STACK_MAX_CALLS && hasCall;) {
        bool isTop = calls.isAt(innermost);
        SampledPlace place = std::exchange(isFirst, false)
                                 ? sampledPlace(vm, calls)
                                 : SampledPlace{calls.line, calls.column, false};
        // The code that makes a CommonJS file's function stands below the file's end.
        Origin origin = isTop && calls.line > calls.file->lineCount
                            ? Origin{}
                            : calls.file->originAt(place.line, place.column);
        // A package that nothing of the user's has called goes by its outermost call. Spread over
        // its lines, its time would lose to any line of the user's in the same task.
        if (origin.file && !hasUsersCall) {
            sample.site = count > 0 ? origin.site() : Site{};
            sample.sample.column = origin.column;
            isRough = place.isRough || calls.loopsThrough(innermost);
        }
        hasUsersCall |= origin.isUsers();
        bool isKept = origin.isUsers() || (origin.file && count < roomForPackages);
        count += isKept;
        hasCall = isKept ? packCall(vm, stack, origin.site(), calls) : calls.next();
    }
    bool isInDom = std::exchange(vm->sampling.followsDomCall, false) && isInEmbedded && !isRough;
    sample.flags = (isRough ? SAMPLE_ROUGH : 0) | (isInDom ? SAMPLE_IN_DOM : 0) |
                   (vm->sampling.isLate && !isRough ? SAMPLE_LONG_CALL : 0);
    sample.sample.collecting = std::exchange(vm->sampling.collected, 0);
    return sample;
}

Site vm_function_site(Vm *vm, VmRef function) {
    JS::Value value = vm->refs.get(function);
    JSScript *script = value.isObject() ? scriptOf(&value.toObject()) : nullptr;
    const UserFile *file = script ? findUserFile(vm, JS_GetScriptFilename(script)) : nullptr;
    if (!file)
        return {};
    Origin origin = file->map ? file->homeAt(file->offsetOfStart(textOf(script).start))
                              : file->originAt(JS_GetScriptBaseLineNumber(vm->cx, script), 1);
    return origin.isUsers() ? origin.site() : Site{};
}

VmErrorOrigin vm_error_origin(Vm *vm, VmRef error) {
    JSContext *cx = vm->cx;
    JS::Value value = vm->refs.get(error);
    JS::RootedObject object(cx, value.isObject() ? &value.toObject() : nullptr);
    JS::RootedObject stack(cx, object ? JS::ExceptionStackOrNull(object) : nullptr);
    const JSErrorReport *report = object ? JS_ErrorFromException(cx, object) : nullptr;
    Origin first;
    // A syntax error's place is in no stack.
    if (const UserFile *file = report ? findUserFile(vm, version::errorFile(report)) : nullptr)
        first = file->originAt(report->lineno, version::errorColumn(report));

    std::string text;
    UserCalls calls(vm, report ? stack.get() : vm->roots->thrownStack.get());
    vm->roots->thrownStack = nullptr;
    for (unsigned count = 0; count < 10 && calls.next();) {
        Origin origin = calls.origin();
        if (!origin.file)
            continue;
        first = first.line ? first : origin;
        char name[JOB_NAME_SIZE];
        calls.name(name);
        text.append(count++ ? "\n    at " : "    at ").append(frameText(name, origin));
    }
    return {first.site(), first.column, g_strdup(text.c_str())};
}
