#include "engine/web/canvas/canvases.h"

void return_external(VmCall *call, Vm *vm, void *pointer, void (*finalize)(void *pointer),
                     size_t bytes) {
    VmRef handle = vm_new_heavy_external(vm, pointer, finalize, bytes);
    if (!handle)
        finalize(pointer);
    vm_return(call, vm_value(handle));
    vm_release(vm, handle);
}

static void want_frame(G_GNUC_UNUSED VmCall *call, void *context) {
    Canvases *canvases = context;
    canvases->any_has_changed = true;
    browser_loop_request_frame(canvases->scope->loop);
}

void canvases_start(Canvases *canvases, Scope *scope) {
    static const VmFunction natives[] = {{"canvasWantFrame", want_frame}};
    canvases->scope = scope;
    vm_define(host_vm(scope->host), natives, G_N_ELEMENTS(natives), canvases);
    define_drawing_natives(scope);
    define_text_natives(scope);
    define_image_natives(scope);
    define_placeholder_natives(scope);
}

void canvases_present(Canvases *canvases) {
    if (!canvases->any_has_changed)
        return;
    canvases->any_has_changed = false;
    host_call_hook(canvases->scope->host, "presentCanvases", NULL, 0);
}
