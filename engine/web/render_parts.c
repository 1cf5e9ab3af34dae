#include "engine/web/render_parts.h"

#include "engine/record/schema.h"

static JobKind arg_part(VmCall *call) {
    return record_kind_named(RECORD_BEGIN, vm_arg_string(call, 0, NULL));
}

static void watch(VmCall *call, void *context) {
    ((RenderParts *)context)->is_watched[arg_part(call)] = vm_arg_bool(call, 1);
}

/* Outside a render step, and before its first part, no part has been passed. */
static void request_frame_for(const RenderParts *parts, JobKind part) {
    (part < parts->reached ? browser_loop_request_next_frame
                           : browser_loop_request_frame)(parts->scope->loop);
}

static void make_due(VmCall *call, void *context) {
    RenderParts *parts = context;
    JobKind part = arg_part(call);
    parts->is_due[part] = true;
    if (part < parts->reached)
        request_frame_for(parts, part);
}

static void request_frame(VmCall *call, void *context) {
    request_frame_for(context, vm_arg_is_nullish(call, 0) ? JOB_PAINT : arg_part(call));
}

void render_parts_start(RenderParts *parts, Scope *scope) {
    static const VmFunction natives[] = {{"watchRenderPart", watch},
                                         {"makeRenderPartDue", make_due},
                                         {"requestFrame", request_frame}};
    *parts = (RenderParts){.scope = scope};
    vm_define(host_vm(scope->host), natives, G_N_ELEMENTS(natives), parts);
}

static void call_hook(const RenderParts *parts, const char *hook, JobKind part) {
    VmValue args[] = {
        vm_string(job_kinds[part].name),
        vm_number(nanos_to_ms(browser_loop_frame_time(parts->scope->loop) - parts->scope->origin))};
    host_call_hook(parts->scope->host, hook, args, G_N_ELEMENTS(args));
}

bool render_part_is_due(RenderParts *parts, JobKind part) {
    parts->reached = 0;
    if (parts->is_watched[part])
        call_hook(parts, "checkRenderPart", part);
    /* The resize observers alone are asked again, and no script runs after the last part. */
    parts->reached = part == JOB_INTERSECTIONS ? 0 : part + (part != JOB_RESIZE_OBSERVERS);
    return parts->is_due[part];
}

void render_part_run(RenderParts *parts, JobKind part) {
    parts->is_due[part] = false;
    call_hook(parts, "runRenderPart", part);
}
