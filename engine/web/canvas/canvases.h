/* The canvases and images of a window or a worker. js/canvas/canvas.d.ts lists the natives. */
#pragma once

#include "engine/render/canvas/canvas.h"
#include "engine/web/scope.h"

typedef struct {
    Scope *scope;
    bool any_has_changed;
} Canvases;

void canvases_start(Canvases *canvases, Scope *scope);
/* At the paint of a render step: hands over what has been drawn since the last. */
void canvases_present(Canvases *canvases);

/* What the natives share. Each `return_` takes over its object. */
void return_external(VmCall *call, Vm *vm, void *pointer, void (*finalize)(void *pointer),
                     size_t bytes);
void return_image(VmCall *call, Vm *vm, Image *image);
void define_drawing_natives(Scope *scope);
void define_text_natives(Scope *scope);
void define_image_natives(Scope *scope);
void define_placeholder_natives(Scope *scope);

/* `style` is a colour or a pattern. */
static inline Shape shape_in_style(const VmCall *call, size_t mode, size_t style) {
    return (Shape){(DrawMode)vm_arg_number(call, mode), .pattern = vm_arg_external(call, style),
                   .color = (Color)vm_arg_number(call, style)};
}
