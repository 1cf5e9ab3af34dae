/* Gives elements and style sheets the images that they show. */
#include "engine/dom/node_private.h"
#include "engine/render/image/image.h"
#include "engine/web/dom/bindings.h"

static Image *take_to_show(const WebDocument *document, const VmCall *call, size_t index) {
    Image *image = vm_arg_external(call, index);
    if (image)
        image->recorder = document->recorder;
    return image;
}

static void set_image(VmCall *call, void *context) {
    DomNode *element = arg_node(call, 0);
    element->image = take_to_show(context, call, 1);
    element->image_is_broken = vm_arg_bool(call, 2);
    dom_mark(element, DOM_DIRTY_CONTENT);
}

static void repaint(G_GNUC_UNUSED VmCall *call, void *context) {
    const WebDocument *document = context;
    render_request_paint(document->render);
    document->options.request_frame(document->options.context);
}

static void set_style_image(VmCall *call, void *context) {
    WebDocument *document = context;
    g_hash_table_insert(document->style_images, g_strdup(vm_arg_string(call, 0, NULL)),
                        take_to_show(document, call, 1));
    repaint(call, document);
}

static void forget_style_image(VmCall *call, void *context) {
    const WebDocument *document = context;
    g_hash_table_remove(document->style_images, vm_arg_string(call, 0, NULL));
}

/* The hook runs none of the page's code. It may have an answer at once, as for a data: URL. */
static Image *find_style_image(void *context, const char *url) {
    WebDocument *document = context;
    if (!g_hash_table_contains(document->style_images, url)) {
        g_hash_table_insert(document->style_images, g_strdup(url), NULL);
        host_call_hook(document->host, "loadStyleImage", (VmValue[]){vm_string(url)}, 1);
    }
    return g_hash_table_lookup(document->style_images, url);
}

void define_shown_image_natives(WebDocument *document) {
    static const VmFunction natives[] = {{"domSetImage", set_image},
                                         {"domSetStyleImage", set_style_image},
                                         {"domForgetStyleImage", forget_style_image},
                                         {"domRepaint", repaint}};
    document->style_images = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    document->dom->find_image = find_style_image;
    vm_define(document->vm, natives, G_N_ELEMENTS(natives), document);
}
