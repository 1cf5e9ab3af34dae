/* Natives for what watches the layout and the viewport. The render step has laid the page out by
   the time that they are called. */
#include "engine/render/css/media.h"
#include "engine/render/observed.h"
#include "engine/web/dom/bindings.h"

#define SIDES(rect)                                                                                \
    vm_number((rect).x), vm_number((rect).y), vm_number((rect).width), vm_number((rect).height)

static void observed_size(VmCall *call, G_GNUC_UNUSED void *context) {
    const DomNode *element = arg_node(call, 0);
    ObservedSize size = element->connected ? render_observed_size(element) : (ObservedSize){0};
    VmValue values[] = {SIDES(size.content), vm_number(size.width), vm_number(size.height)};
    vm_return(call, vm_list(values, G_N_ELEMENTS(values)));
}

static void observed_place(VmCall *call, void *context) {
    const DomNode *target = arg_node(call, 0);
    ObservedPlace place = {0};
    if (target->connected)
        place = render_observed_place(((WebDocument *)context)->render, target, arg_node(call, 1));
    VmValue rects[] = {SIDES(place.target), SIDES(place.root), SIDES(place.unclipped)};
    VmValue values[] = {vm_list(rects, 4), vm_list(rects + 4, 4), vm_list(rects + 8, 4)};
    vm_return(call, vm_list(values, !place.is_inside ? 0 : place.is_clipped_away ? 2 : 3));
}

static void media_matches(VmCall *call, void *context) {
    const WebDocument *document = context;
    const char *query = vm_arg_string(call, 0, NULL);
    MediaAnswer answer = media_query(query, document->options.width, document->options.height);
    if (answer == MEDIA_UNSUPPORTED)
        host_warn(document->host, "The media query %s is not supported, and never matches.", query);
    vm_return(call, vm_bool(answer == MEDIA_MATCHES));
}

static void media_text(VmCall *call, G_GNUC_UNUSED void *context) {
    return_owned(call, media_query_text(vm_arg_string(call, 0, NULL)));
}

void define_observer_natives(WebDocument *document) {
    static const VmFunction natives[] = {
        {"domObservedSize", observed_size},
        {"domObservedPlace", observed_place},
        {"domMediaMatches", media_matches},
        {"domMediaText", media_text},
    };
    vm_define(document->vm, natives, G_N_ELEMENTS(natives), document);
}
