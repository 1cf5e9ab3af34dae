/* Natives that need a layout. A script's question calls domForceLayout first, which the trace
   shows; the layout that finding a click's target needs is no fault of the page's, and is not. */
#include "engine/web/dom/bindings.h"

static Render *render_of(void *context) {
    return ((WebDocument *)context)->render;
}

static float float_arg(const VmCall *call, size_t index) {
    return (float)vm_arg_number(call, index);
}

static void force_layout(VmCall *call, void *context) {
    WebDocument *document = context;
    render_catch_up(document->render);
    if (!render_needs_layout(document->render))
        return;
    recorder_begin(document->recorder, JOB_LAYOUT, vm_arg_string(call, 0, NULL));
    Clock *clock = host_clock(document->host);
    Nanos began = clock_cpu_time(clock);
    render_layout(document->render);
    Nanos time = clock_cpu_time(clock) - began;
    recorder_end(document->recorder);
    if (!host_run(document->host)->options.run.trace_lines)
        recorder_forced_layout(document->recorder, vm_caller_site(document->vm),
                               document->dirtied_at, time);
    document->dirtied_at = (Site){0};
}

static void geometry(VmCall *call, void *context) {
    RenderGeometry found;
    if (!render_geometry(render_of(context), arg_node(call, 0), &found)) {
        vm_return(call, VM_NULL_VALUE);
        return;
    }
    const Rect rects[] = {found.bounds, found.offset, found.client, found.scroll};
    Rect rect = rects[(size_t)vm_arg_number(call, 1) % G_N_ELEMENTS(rects)];
    VmValue sides[] = {vm_number(rect.x), vm_number(rect.y), vm_number(rect.width),
                       vm_number(rect.height)};
    vm_return(call, vm_list(sides, G_N_ELEMENTS(sides)));
}

static void offset_parent(VmCall *call, void *context) {
    RenderGeometry found;
    render_geometry(render_of(context), arg_node(call, 0), &found);
    return_node(call, context, found.offset_parent);
}

static void viewport(VmCall *call, void *context) {
    const WebDocument *document = context;
    VmValue size[] = {vm_number(document->options.width), vm_number(document->options.height)};
    vm_return(call, vm_list(size, G_N_ELEMENTS(size)));
}

static void computed_style(VmCall *call, void *context) {
    return_owned(call, render_computed_style(render_of(context), arg_node(call, 0),
                                             vm_arg_string(call, 1, NULL)));
}

static void computed_pseudo_style(VmCall *call, void *context) {
    return_owned(call,
                 render_computed_pseudo_style(render_of(context), arg_node(call, 0),
                                              vm_arg_bool(call, 1), vm_arg_string(call, 2, NULL)));
}

static void supports_css(VmCall *call, G_GNUC_UNUSED void *context) {
    vm_return(call, vm_bool(css_supports_condition(vm_arg_string(call, 0, NULL))));
}

static void inner_text(VmCall *call, void *context) {
    GString *text = g_string_new(NULL);
    render_inner_text(render_of(context), arg_node(call, 0), text);
    return_buffer(call, text);
}

static void hit_test(VmCall *call, void *context) {
    return_node(call, context,
                render_hit_test(render_of(context), float_arg(call, 0), float_arg(call, 1)));
}

static void place_caret(VmCall *call, void *context) {
    DomNode *control = arg_node(call, 0);
    dom_set_caret(control, render_caret_at(render_of(context), control, float_arg(call, 1),
                                           float_arg(call, 2)));
}

static void return_scrolled(VmCall *call, WebDocument *document, bool moved) {
    if (moved)
        document->options.request_frame(document->options.context);
    vm_return(call, vm_bool(moved));
}

static void scroll_to(VmCall *call, void *context) {
    return_scrolled(call, context,
                    render_scroll_to(render_of(context), arg_node(call, 0), float_arg(call, 1),
                                     float_arg(call, 2)));
}

static void scroll_wheel(VmCall *call, void *context) {
    return_scrolled(call, context,
                    render_scroll_wheel(render_of(context), float_arg(call, 0), float_arg(call, 1),
                                        float_arg(call, 2), float_arg(call, 3)));
}

static void scroll_into_view(VmCall *call, void *context) {
    ScrollAim aim = {(ScrollAlignment)vm_arg_number(call, 1),
                     (ScrollAlignment)vm_arg_number(call, 2)};
    return_scrolled(call, context,
                    render_scroll_into_view(render_of(context), arg_node(call, 0), aim));
}

static void viewport_scroll(VmCall *call, void *context) {
    Point scroll = render_viewport_scroll(render_of(context));
    VmValue position[] = {vm_number(scroll.x), vm_number(scroll.y)};
    vm_return(call, vm_list(position, G_N_ELEMENTS(position)));
}

void define_layout_natives(WebDocument *document) {
    static const VmFunction natives[] = {
        {"domForceLayout", force_layout},
        {"domGeometry", geometry},
        {"domOffsetParent", offset_parent},
        {"domViewport", viewport},
        {"domComputedStyle", computed_style},
        {"domComputedPseudoStyle", computed_pseudo_style},
        {"domSupportsCss", supports_css},
        {"domInnerText", inner_text},
        {"domHitTest", hit_test},
        {"domPlaceCaret", place_caret},
        {"domScrollTo", scroll_to},
        {"domScrollWheel", scroll_wheel},
        {"domScrollIntoView", scroll_into_view},
        {"domViewportScroll", viewport_scroll},
    };
    vm_define(document->vm, natives, G_N_ELEMENTS(natives), document);
}
