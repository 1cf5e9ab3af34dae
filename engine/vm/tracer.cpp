// Line tracing: runs the tracer's JavaScript in a global of its own, from where it can debug the
// page.
#include "engine/base/json_fields.h"
#include "engine/record/schema.h"
#include "engine/vm/internal.hpp"

#include <js/Array.h>
#include <js/CallAndConstruct.h>
#include <js/ContextOptions.h>
#include <js/Debug.h>
#include <js/Exception.h>
#include <js/Wrapper.h>

namespace {

const JSClass tracerClass = {
    "Tracer", JSCLASS_GLOBAL_FLAGS, &JS::DefaultGlobalClassOps, nullptr, nullptr, nullptr};

using Native = bool(Vm *vm, const JS::CallArgs &args);

template <Native native>
bool asNative(JSContext *cx, unsigned argc, JS::Value *values) {
    JS::CallArgs args = JS::CallArgsFromVp(argc, values);
    return native(vmOf(cx), args);
}

bool returnText(Vm *vm, const JS::CallArgs &args, const char *text) {
    JSString *string = fromUtf8(vm->cx, text, strlen(text));
    if (string)
        args.rval().setString(string);
    return string != nullptr;
}

const UserFile *fileArg(Vm *vm, const JS::CallArgs &args) {
    return findUserFile(vm, toUtf8(vm->cx, args[0].toString()).c_str());
}

bool tracedFile(Vm *vm, const JS::CallArgs &args) {
    const UserFile *file = fileArg(vm, args);
    args.rval().setNumber(file ? file->file.id : 0);
    return true;
}

bool fileName(Vm *vm, const JS::CallArgs &args) {
    return returnText(vm, args, fileArg(vm, args)->file.name);
}

bool fileText(Vm *vm, const JS::CallArgs &args) {
    const UserFile *file = fileArg(vm, args);
    for (const VmFile &original : file->originals)
        if (original.id == args[1].toNumber())
            return returnText(vm, args, original.text);
    return returnText(vm, args, file->file.text);
}

bool isMapped(Vm *vm, const JS::CallArgs &args) {
    const UserFile *file = vm->hasOthersCode ? fileArg(vm, args) : nullptr;
    args.rval().setBoolean(file && file->map);
    return true;
}

uint32_t numberArg(const JS::CallArgs &args, unsigned index) {
    return static_cast<uint32_t>(args[index].toNumber());
}

bool returnList(Vm *vm, const JS::CallArgs &args, const JS::HandleValueArray &items) {
    JSObject *list = JS::NewArrayObject(vm->cx, items);
    args.rval().setObjectOrNull(list);
    return list != nullptr;
}

bool homeOf(Vm *vm, const JS::CallArgs &args) {
    const UserFile *file = fileArg(vm, args);
    Origin home = args[1].isNumber() ? file->homeAt(file->offsetOfStart(numberArg(args, 1)))
                                     : file->homeOfTopLevel();
    JS::RootedValueArray<3> items(vm->cx);
    items[0].setNumber(home.site().file);
    items[1].setNumber(home.line);
    items[2].setBoolean(home.isUsers());
    return returnList(vm, args, items);
}

bool segmentAt(Vm *vm, const JS::CallArgs &args) {
    const UserFile *file = fileArg(vm, args);
    uint32_t offset = file->offsetAt(numberArg(args, 1), numberArg(args, 2), COLUMNS_UTF16);
    const MapSegment *segment = source_map_at(file->map, offset);
    Origin origin = file->originOf(*segment);
    args.rval().setNull();
    if (!origin.isUsers())
        return true;
    uint32_t unitsBefore = 0;
    for (const char *at = file->file.text + segment->offset; at < file->file.text + offset; at++)
        unitsBefore += ((*at & 0xC0) != 0x80) + ((*at & 0xF8) == 0xF0);
    JS::RootedValueArray<5> items(vm->cx);
    items[0].setNumber(origin.file->id);
    items[1].setNumber(origin.line);
    items[2].setNumber(origin.column);
    items[3].setNumber(unitsBefore);
    const void *name = segment->name == MAP_NONE ? "" : file->map->names->pdata[segment->name];
    if (!returnText(vm, args, static_cast<const char *>(name)))
        return false;
    items[4].set(args.rval());
    return returnList(vm, args, items);
}

bool originalName(Vm *vm, const JS::CallArgs &args) {
    const UserFile *file = fileArg(vm, args);
    std::string name = file->originalName(file->offsetOfStart(numberArg(args, 1)),
                                          toUtf8(vm->cx, args[2].toString()));
    return returnText(vm, args, name.c_str());
}

bool hasOthersCode(Vm *vm, const JS::CallArgs &args) {
    args.rval().setBoolean(vm->hasOthersCode);
    return true;
}

bool knownName(Vm *vm, const JS::CallArgs &args) {
    char name[JOB_NAME_SIZE];
    copyName(toUtf8(vm->cx, args[0].toString()), name);
    return returnText(vm, args, name);
}

bool stepKind(Vm *vm, const JS::CallArgs &args) {
    std::string name = toUtf8(vm->cx, args[0].toString());
    if (name == "same-line" || name == "late-await")
        args.rval().setInt32(name == "same-line" ? VM_STEP_SAME_LINE : VM_STEP_LATE_AWAIT);
    else if (name == "over")
        args.rval().setInt32(VM_STEP_OVER);
    else
        args.rval().setNumber(record_kind_named(RECORD_STEP, name.c_str()));
    return true;
}

bool traceStep(Vm *vm, const JS::CallArgs &args) {
    auto number = [&](unsigned index) { return numberArg(args, index); };
    VmStep step{number(0), {number(1), number(2)}, number(3), number(4), args[5].isTrue()};
    bool goesOn = vm->hooks.step(vm->hooks.context, &step);
    // The Debugger hears of new promises only while async stacks are captured. That must be off
    // when a job resumes a function, or its errors would list other calls than in an untraced run.
    JS::ContextOptionsRef(vm->cx).setAsyncStack(goesOn && args[6].isTrue());
    args.rval().setBoolean(goesOn);
    return true;
}

bool hasRecorded(Vm *vm, const JS::CallArgs &args) {
    args.rval().setBoolean(vm->hooks.has_recorded(vm->hooks.context));
    return true;
}

// Null for undefined.
json_t *scalarToJson(JSContext *cx, JS::HandleValue value) {
    if (value.isString())
        return json_text(toUtf8(cx, value.toString()).c_str());
    if (value.isNumber())
        return json_integer(static_cast<json_int_t>(value.toNumber()));
    return value.isBoolean() ? json_boolean(value.toBoolean()) : nullptr;
}

json_t *listToJson(JSContext *cx, JS::HandleObject list) {
    json_t *json = json_array();
    JS::RootedValue item(cx);
    for (uint32_t i = 0; JS_GetElement(cx, list, i, &item) && !item.isUndefined(); i++)
        json_array_append_new(json, scalarToJson(cx, item));
    return json;
}

bool record(Vm *vm, const JS::CallArgs &args) {
    JSContext *cx = vm->cx;
    JS::RootedObject fields(cx, &args[0].toObject());
    JS::RootedIdVector keys(cx);
    if (!js::GetPropertyKeys(cx, fields, JSITER_OWNONLY, &keys))
        return false;
    g_autoptr(json_t) json = json_object();
    JS::RootedValue value(cx);
    JS::RootedObject list(cx);
    for (size_t i = 0; i < keys.length() && JS_GetPropertyById(cx, fields, keys[i], &value); i++) {
        list = value.isObject() ? &value.toObject() : nullptr;
        if (json_t *field = list ? listToJson(cx, list) : scalarToJson(cx, value))
            json_object_set_new(json, toUtf8(cx, keys[i].toString()).c_str(), field);
    }
    args.rval().setUndefined();
    const char *wrong = vm->hooks.record(vm->hooks.context, json);
    if (wrong)
        JS_ReportErrorUTF8(cx, "a record has a wrong \"%s\"", wrong);
    return !wrong;
}

bool promiseIsHandled(Vm *vm, const JS::CallArgs &args) {
    JS::RootedObject promise(vm->cx, js::UncheckedUnwrap(&args[0].toObject()));
    args.rval().setBoolean(JS::GetPromiseIsHandled(promise));
    return true;
}

const JSFunctionSpec natives[] = {
    JS_FN("tracedFile", asNative<tracedFile>, 1, 0),
    JS_FN("fileName", asNative<fileName>, 1, 0),
    JS_FN("fileText", asNative<fileText>, 2, 0),
    JS_FN("hasOthersCode", asNative<hasOthersCode>, 0, 0),
    JS_FN("isMapped", asNative<isMapped>, 1, 0),
    JS_FN("homeOf", asNative<homeOf>, 2, 0),
    JS_FN("segmentAt", asNative<segmentAt>, 3, 0),
    JS_FN("originalName", asNative<originalName>, 3, 0),
    JS_FN("knownName", asNative<knownName>, 1, 0),
    JS_FN("stepKind", asNative<stepKind>, 1, 0),
    JS_FN("traceStep", asNative<traceStep>, 7, 0),
    JS_FN("hasRecorded", asNative<hasRecorded>, 0, 0),
    JS_FN("record", asNative<record>, 1, 0),
    JS_FN("promiseIsHandled", asNative<promiseIsHandled>, 1, 0),
    JS_FN("promiseBehind", asNative<findPromiseBehind>, 1, 0),
    JS_FN("findWaiters", asNative<findWaiters>, 3, 0),
    JS_FN("findScope", asNative<findScope>, 2, 0),
    JS_FN("readScope", asNative<readScope>, 3, 0),
    JS_FS_END,
};

bool createTracer(Vm *vm, const char *path) {
    JSContext *cx = vm->cx;
    Roots &roots = *vm->roots;
    // In another zone, each string that the tracer reads would be copied.
    JS::RealmOptions options;
    options.creationOptions().setNewCompartmentInExistingZone(roots.global);
    JS::RootedObject global(
        cx, JS_NewGlobalObject(cx, &tracerClass, nullptr, JS::DontFireOnNewGlobalHook, options));
    if (!global)
        return false;
    JSAutoRealm realm(cx, global);
    JS::RootedObject page(cx, roots.global);
    JS::RootedValue exports(cx);
    roots.tracerCore = JS_NewPlainObject(cx);
    if (!roots.tracerCore || !JS_DefineDebuggerObject(cx, global) ||
        !JS_InitReflectParse(cx, global) || !JS_WrapObject(cx, &page) ||
        !JS_DefineProperty(cx, roots.tracerCore, "tracedGlobal", page, 0) ||
        !JS_DefineProperty(cx, roots.tracerCore, "firstColumn", version::firstColumn, 0) ||
        !JS_DefineProperty(cx, roots.tracerCore, "valueDepth", int32_t{VALUE_DEPTH}, 0) ||
        !JS_DefineFunctions(cx, roots.tracerCore, natives) || !requireEmbedded(vm, path, &exports))
        return false;
    roots.tracer = &exports.toObject();
    return true;
}

} // namespace

// The page may be in the middle of a throw, or have no stack left, and must notice nothing.
void vm_tell_tracer(Vm *vm, const char *event, JobId job, VmRef subject) {
    JSContext *cx = vm->cx;
    if (vm->stopped || !vm->roots->tracer)
        return;
    JS::AutoSaveExceptionState pagesException(cx);
    JSAutoRealm realm(cx, vm->roots->tracer);
    JS::RootedValueArray<4> args(cx);
    JS::RootedValue ignored(cx);
    JSString *name = JS_AtomizeString(cx, event);
    args[0].set(name ? JS::StringValue(name) : JS::UndefinedValue());
    args[1].setNumber(static_cast<double>(job));
    args[2].set(vm->refs.get(subject));
    if (!name || !describePromiseJob(cx, args[2], args[3]) || !JS_WrapValue(cx, args[2]) ||
        !JS_CallFunctionName(cx, vm->roots->tracer, "tell", args, &ignored))
        JS_ClearPendingException(cx);
}

bool vm_trace_lines(Vm *vm, const char *embedded_path) {
    if (vm->stopped || (!vm->roots->tracer && !createTracer(vm, embedded_path)))
        return false;
    vm_tell_tracer(vm, "attach", 0, 0);
    return true;
}
