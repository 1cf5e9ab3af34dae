#include "engine/web/render_step.h"

static void deliver_merged_input(void *context) {
    inputs_flush_merged(((RenderStep *)context)->inputs);
}

static void update_animations(void *context) {
    animations_update(&((RenderStep *)context)->animations);
}

static bool part_is_due(void *context, JobKind part) {
    return render_part_is_due(&((RenderStep *)context)->parts, part);
}

static void run_part(void *context, JobKind part) {
    render_part_run(&((RenderStep *)context)->parts, part);
}

static void update_style_and_layout(void *context) {
    web_document_update_layout(((RenderStep *)context)->document);
}

static void paint(void *context) {
    RenderStep *step = context;
    canvases_present(&step->canvases);
    animations_before_paint(&step->animations);
    web_document_paint(step->document);
    animations_after_paint(&step->animations);
}

static void long_task(void *context, Nanos start, Nanos duration) {
    VmValue args[] = {vm_number(nanos_to_ms(start)), vm_number(nanos_to_ms(duration))};
    host_call_hook(((RenderStep *)context)->scope->host, "longTask", args, G_N_ELEMENTS(args));
}

BrowserLoopOptions render_step_loop_options(RenderStep *step, bool vsyncs_are_offered) {
    return (BrowserLoopOptions){.vsyncs_are_offered = vsyncs_are_offered,
                                .deliver_merged_input = deliver_merged_input,
                                .update_animations = update_animations,
                                .part_is_due = part_is_due,
                                .run_part = run_part,
                                .update_style_and_layout = update_style_and_layout,
                                .paint = paint,
                                .long_task = long_task,
                                .context = step};
}

void render_step_start(RenderStep *step, Scope *scope, Inputs *inputs) {
    *step = (RenderStep){.scope = scope, .inputs = inputs};
    render_parts_start(&step->parts, scope);
    canvases_start(&step->canvases, scope);
}

void render_step_set_document(RenderStep *step, WebDocument *document) {
    step->document = document;
    animations_start(&step->animations, &step->parts, document);
}
