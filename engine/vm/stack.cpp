// Where the user's code is.
#include "engine/vm/bytecode.hpp"

#include <js/Exception.h>
#include <js/SavedFrameAPI.h>
#include <js/Stack.h>

namespace {

// Enough to get past the embedded code that may lie on top of the user's.
constexpr uint32_t embeddedFramesAtMost = 16;

// Walks the calls of a captured stack that lie in the user's files.
class UserCalls {
  public:
    UserCalls(Vm *vm, JSObject *stack) : vm(vm), cx(vm->cx), frame(cx), rest(cx, stack) {}

    static JSObject *capture(JSContext *cx, uint32_t userCalls) {
        JS::RootedObject stack(cx);
        JS::CaptureCurrentStack(cx, &stack,
                                JS::StackCapture(JS::MaxFrames(userCalls + embeddedFramesAtMost)));
        return stack;
    }

    bool next() {
        JS::RootedString source(cx);
        for (file = nullptr; rest && !file;) {
            frame = rest;
            JS::GetSavedFrameParent(cx, nullptr, frame, &rest);
            JS::GetSavedFrameSource(cx, nullptr, frame, &source);
            file = findUserFile(vm, toUtf8(cx, source).c_str());
        }
        return file != nullptr;
    }

    bool isAt(JSObject *savedFrame) const {
        return frame == savedFrame;
    }

    Site site() const {
        Site site{file->id, 0};
        JS::GetSavedFrameLine(cx, nullptr, frame, &site.line);
        return site;
    }

    unsigned column() const {
        return version::frameColumn(cx, frame);
    }

    void name(char out[JOB_NAME_SIZE]) const {
        JS::RootedString inferred(cx);
        JS::GetSavedFrameFunctionDisplayName(cx, nullptr, frame, &inferred);
        copyName(toUtf8(cx, inferred), out);
    }

    const UserFile *file = nullptr;

  private:
    Vm *vm;
    JSContext *cx;
    JS::RootedObject frame, rest;
};

bool isAtTopLevel(Vm *vm) {
    JS::Value job = vm->refs.get(vm->lastCalled);
    return vm->scriptsRunning || (job.isObject() && resumesModule(&job.toObject()));
}

// SpiderMonkey checks for interrupts at loop heads, and gives that of `for (;;)` the position of
// the code before it. That code may be running too, and only the instruction tells them apart.
SampledLine lookAtInstruction(Vm *vm, const UserCalls &top) {
    // Looking takes about a microsecond for each call, so a deep stack is looked at less often.
    constexpr size_t callsPerSample = 100;
    SampledLine seen{top.site().line, SIZE_MAX};
    std::optional<Instruction> running = runningInstruction(vm->cx, top.file->name);
    if (!running)
        return seen;
    for (const Bytecode::BareLoop &loop : Bytecode(running->script).bareLoops()) {
        if (loop.reportedLine == top.site().line)
            seen.samples = 1 + running->depth / callsPerSample;
        if (loop.head == running->offset)
            seen.line = loop.line;
    }
    return seen;
}

unsigned sampledLine(Vm *vm, const UserCalls &top) {
    SampledLine &known = vm->sampledLines[{top.file->id, top.site().line, top.column()}];
    if (!known.samples)
        known = lookAtInstruction(vm, top);
    known.samples--;
    return known.line;
}

void packStack(Vm *vm, GByteArray *stack, unsigned skip, bool isSample) {
    JS::RootedObject innermost(vm->cx, UserCalls::capture(vm->cx, STACK_MAX_CALLS));
    UserCalls calls(vm, innermost);
    bool hasCall = calls.next();
    for (unsigned count = 0; count < STACK_MAX_CALLS + skip && hasCall; count++) {
        Site site = calls.site();
        if (isSample && calls.isAt(innermost))
            site.line = sampledLine(vm, calls);
        char name[JOB_NAME_SIZE];
        calls.name(name);
        hasCall = calls.next();
        if (count < skip)
            continue;
        // A saved frame does not tell top-level code from a function with no name.
        if (!hasCall && !*name && isAtTopLevel(vm))
            g_strlcpy(name, topLevelName, sizeof name);
        g_byte_array_append(stack, reinterpret_cast<const guint8 *>(&site), sizeof site);
        g_byte_array_append(stack, reinterpret_cast<const guint8 *>(name), strlen(name) + 1);
    }
}

} // namespace

const UserFile *findUserFile(const Vm *vm, const char *reportedName) {
    auto found = reportedName ? vm->files.find(reportedName) : vm->files.end();
    return found == vm->files.end() ? nullptr : &found->second;
}

void vm_name_file(Vm *vm, const char *name, uint32_t file) {
    vm->files[name] = {name, file};
    // Before version 128, stack calls read the name as Latin-1.
    vm->files[toUtf8(vm->cx, JS_NewStringCopyZ(vm->cx, name))] = {name, file};
}

Site vm_caller_site(Vm *vm) {
    JS::AutoFilename name;
    unsigned line = 0;
    if (!version::describeCaller(vm->cx, &name, &line))
        return {};
    if (const UserFile *file = findUserFile(vm, name.get()))
        return {file->id, line};
    UserCalls calls(vm, UserCalls::capture(vm->cx, 1));
    return calls.next() ? calls.site() : Site{};
}

void vm_pack_stack(Vm *vm, GByteArray *stack, unsigned skip) {
    packStack(vm, stack, skip, false);
}

void vm_sample_stack(Vm *vm, GByteArray *stack) {
    packStack(vm, stack, 0, true);
}

Site vm_function_site(Vm *vm, VmRef function) {
    JS::Value value = vm->refs.get(function);
    JSScript *script = value.isObject() ? scriptOf(&value.toObject()) : nullptr;
    const UserFile *file = script ? findUserFile(vm, JS_GetScriptFilename(script)) : nullptr;
    return file ? Site{file->id, JS_GetScriptBaseLineNumber(vm->cx, script)} : Site{};
}

VmErrorOrigin vm_error_origin(Vm *vm, VmRef error) {
    JSContext *cx = vm->cx;
    JS::Value value = vm->refs.get(error);
    JS::RootedObject object(cx, value.isObject() ? &value.toObject() : nullptr);
    JS::RootedObject stack(cx, object ? JS::ExceptionStackOrNull(object) : nullptr);
    const JSErrorReport *report = object ? JS_ErrorFromException(cx, object) : nullptr;
    VmErrorOrigin origin{};
    // A syntax error's place is in no stack.
    if (const UserFile *file = report ? findUserFile(vm, version::errorFile(report)) : nullptr)
        origin = {{file->id, report->lineno}, version::errorColumn(report), nullptr};

    GString *text = g_string_new(nullptr);
    UserCalls calls(vm, report ? stack.get() : vm->roots->thrownStack.get());
    vm->roots->thrownStack = nullptr;
    for (unsigned count = 0; count < 10 && calls.next(); count++) {
        if (!origin.site.line)
            origin = {calls.site(), calls.column(), nullptr};
        char name[JOB_NAME_SIZE];
        calls.name(name);
        g_string_append_printf(text, "%s    at %s%s%s:%u:%u%s", count ? "\n" : "", name,
                               *name ? " (" : "", calls.file->name.c_str(), calls.site().line,
                               calls.column(), *name ? ")" : "");
    }
    origin.stack = g_string_free(text, FALSE);
    return origin;
}
