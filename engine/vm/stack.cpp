// Where the user's code is, and what its functions are called.
#include "engine/vm/internal.hpp"

#include <js/CallAndConstruct.h>
#include <js/Exception.h>
#include <js/SavedFrameAPI.h>
#include <js/Stack.h>

namespace {

// Enough to get past the embedded code that may lie on top of the user's.
constexpr uint32_t embeddedFramesAtMost = 16;

// SpiderMonkey infers names such as "outer/start.onclick" for functions that have none, and
// "outer/<" when it finds nothing to call them.
void copyName(std::string inferred, char name[JOB_NAME_SIZE]) {
    if (inferred.empty() || inferred.back() == '<' || inferred.back() == ']')
        inferred.clear();
    const char *last = inferred.c_str() + (inferred.find_last_of("/.") + 1);
    g_strlcpy(name, last, JOB_NAME_SIZE);
    const char *end = nullptr;
    g_utf8_validate(name, -1, &end);
    name[end - name] = '\0';
}

// Walks the frames of a captured stack that lie in the user's files.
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

std::string functionName(JSContext *cx, JSObject *object) {
    JSFunction *function = JS_GetObjectFunction(object);
    return function ? toUtf8(cx, version::inferredName(function)) : "";
}

} // namespace

const UserFile *findUserFile(const Vm *vm, const char *reportedName) {
    auto found = reportedName ? vm->files.find(reportedName) : vm->files.end();
    return found == vm->files.end() ? nullptr : &found->second;
}

void vm_name_file(Vm *vm, const char *name, uint32_t file) {
    vm->files[name] = {name, file};
    // Before version 128, stack frames read the name as Latin-1.
    vm->files[toUtf8(vm->cx, JS_NewStringCopyZ(vm->cx, name))] = {name, file};
}

Site vm_caller_site(Vm *vm) {
    JS::AutoFilename name;
    unsigned line = 0;
    if (!JS::DescribeScriptedCaller(vm->cx, &name, &line))
        return {};
    if (const UserFile *file = findUserFile(vm, name.get()))
        return {file->id, line};
    UserCalls frames(vm, UserCalls::capture(vm->cx, 1));
    return frames.next() ? frames.site() : Site{};
}

void vm_pack_stack(Vm *vm, GByteArray *stack, unsigned skip) {
    UserCalls frames(vm, UserCalls::capture(vm->cx, STACK_MAX_CALLS));
    bool hasFrame = frames.next();
    for (unsigned count = 0; count < STACK_MAX_CALLS + skip && hasFrame; count++) {
        Site site = frames.site();
        char name[JOB_NAME_SIZE];
        frames.name(name);
        hasFrame = frames.next();
        if (count < skip)
            continue;
        // A saved frame does not tell top-level code from a function with no name.
        if (!hasFrame && !*name && isAtTopLevel(vm))
            g_strlcpy(name, topLevelName, sizeof name);
        g_byte_array_append(stack, reinterpret_cast<const guint8 *>(&site), sizeof site);
        g_byte_array_append(stack, reinterpret_cast<const guint8 *>(name), strlen(name) + 1);
    }
}

void vm_name(Vm *vm, VmRef value, char name[JOB_NAME_SIZE]) {
    JSContext *cx = vm->cx;
    JS::RootedValue named(cx, vm->refs.get(value));
    JS::RootedObject object(cx, named.isObject() ? &named.toObject() : nullptr);
    if (named.isString()) {
        g_strlcpy(name, toUtf8(cx, named.toString()).c_str(), JOB_NAME_SIZE);
        return;
    }
    if (object && !JS::IsCallable(object))
        object =
            JS_GetElement(cx, object, 0, &named) && named.isObject() ? &named.toObject() : nullptr;
    if (object && resumesModule(object)) {
        g_strlcpy(name, topLevelName, JOB_NAME_SIZE);
        return;
    }
    if (JSObject *target = object ? promiseJobTarget(object) : nullptr)
        object = target;
    copyName(object ? functionName(cx, object) : "", name);
}

Site vm_function_site(Vm *vm, VmRef function) {
    JS::Value value = vm->refs.get(function);
    JS::RootedFunction callee(vm->cx,
                              value.isObject() ? JS_GetObjectFunction(&value.toObject()) : nullptr);
    JSScript *script = callee ? JS_GetFunctionScript(vm->cx, callee) : nullptr;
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
    UserCalls frames(vm, report ? stack.get() : vm->roots->thrownStack.get());
    vm->roots->thrownStack = nullptr;
    for (unsigned count = 0; count < 10 && frames.next(); count++) {
        if (!origin.site.line)
            origin = {frames.site(), frames.column(), nullptr};
        char name[JOB_NAME_SIZE];
        frames.name(name);
        g_string_append_printf(text, "%s    at %s%s%s:%u:%u%s", count ? "\n" : "", name,
                               *name ? " (" : "", frames.file->name.c_str(), frames.site().line,
                               frames.column(), *name ? ")" : "");
    }
    origin.stack = g_string_free(text, FALSE);
    return origin;
}
