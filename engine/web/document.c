#include "engine/web/document.h"

#include "engine/dom/html.h"
#include "engine/dom/selector.h"
#include "engine/host/source_hint.h"
#include "engine/web/dom/bindings.h"

static void start(VmCall *call, void *context) {
    WebDocument *document = context;
    document->make_wrapper = vm_arg_retain(call, 0);
    return_node(call, document, document->dom->root);
}

static void parse_page(VmCall *call, void *context) {
    WebDocument *document = context;
    const char *text = vm_arg_bool(call, 0) ? document->main_text : "";
    unsigned line = 0;
    const char *hint = source_markup_hint(text, &line);
    if (hint)
        host_warn_at(document->host, line, "%s", hint);
    DomNode *fragment = dom_fragment_new(document->dom);
    if (!html_parse_document(fragment, text, strlen(text)))
        stop_at_depth_limit(document);
    return_node(call, document, fragment);
}

static void run_main(VmCall *call, void *context) {
    WebDocument *document = context;
    (vm_arg_bool(call, 0) ? host_run_module : host_run_script)(
        document->host, document->path, 1, document->main_text, strlen(document->main_text));
}

static void main_path(VmCall *call, void *context) {
    vm_return(call, vm_string(((WebDocument *)context)->path));
}

static void loaded(G_GNUC_UNUSED VmCall *call, void *context) {
    const WebDocument *document = context;
    document->options.loaded(document->options.context);
}

static void request_frame(void *context) {
    const WebDocument *document = context;
    document->options.request_frame(document->options.context);
}

static void note_first_change(void *context) {
    WebDocument *document = context;
    vm_find_caller_later(document->vm, &document->dirtied_at);
}

static void warn_about_css(void *context, const char *css, uint32_t line) {
    recorder_write_strings(((WebDocument *)context)->recorder,
                           (Record){.type = RECORD_PROBLEM,
                                    .kind = PROBLEM_WARNING,
                                    .flags = PROBLEM_IGNORED_CSS,
                                    .site = {.file = 1, .line = line}},
                           2, (const char *[]){css, ""});
}

static void free_selector(void *list) {
    selector_free(list);
}

WebDocument *web_document_new(const WebDocumentOptions *options) {
    static const VmFunction natives[] = {
        {"domStart", start},        {"domParsePage", parse_page}, {"domRunMain", run_main},
        {"domMainPath", main_path}, {"domLoaded", loaded},
    };
    WebDocument *document = g_new(WebDocument, 1);
    *document = (WebDocument){
        .options = *options,
        .host = options->host,
        .vm = host_vm(options->host),
        .recorder = host_recorder(options->host),
        .dom = dom_document_new(),
        .frame = 1,
        .watched = sight_watches_new(),
        .picture = g_byte_array_new(),
        .committed_picture = g_byte_array_new(),
        .selectors = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_selector),
    };
    document->dom->changed = request_frame;
    document->dom->first_change = note_first_change;
    document->dom->changed_context = document;
    vm_name_dom_context(document->vm, document);
    document->render = render_new(&(RenderOptions){.document = document->dom,
                                                   .width = options->width,
                                                   .height = options->height,
                                                   .warn = warn_about_css,
                                                   .context = document});
    vm_define(document->vm, natives, G_N_ELEMENTS(natives), document);
    define_tree_natives(document);
    define_element_natives(document);
    define_layout_natives(document);
    define_shown_image_natives(document);
    define_observer_natives(document);
    host_require(document->host, "engine/web/js/dom/index.js");
    return document;
}

void web_document_free(WebDocument *document) {
    if (!document)
        return;
    document->dom->changed = document->dom->first_change = NULL;
    g_hash_table_destroy(document->watched);
    render_free(document->render);
    dom_document_free(document->dom);
    g_hash_table_destroy(document->selectors);
    g_hash_table_destroy(document->style_images);
    g_byte_array_unref(document->picture);
    g_byte_array_unref(document->committed_picture);
    g_free(document->main_text);
    g_free(document->path);
    g_free(document);
}

const WebDocumentOptions *web_document_options(const WebDocument *document) {
    return &document->options;
}

void web_document_load(WebDocument *document, MainKind kind, const char *path, const char *text) {
    document->path = g_strdup(path);
    document->main_text = g_strdup(text);
    VmValue args[] = {vm_bool(kind == MAIN_HTML), vm_bool(kind == MAIN_MODULE)};
    host_call_hook(document->host, "loadDocument", args, G_N_ELEMENTS(args));
}

static bool find_centre(WebDocument *document, const DomNode *element, InputEvent *input) {
    RenderGeometry geometry;
    if (!render_geometry(document->render, element, &geometry))
        return false;
    input->x = geometry.bounds.x + geometry.bounds.width / 2;
    input->y = geometry.bounds.y + geometry.bounds.height / 2;
    return true;
}

static bool aim_at(WebDocument *document, const DomNode *element, InputEvent *input) {
    if (!find_centre(document, element, input))
        return false;
    if (!dom_contains(element, render_hit_test(document->render, input->x, input->y)) &&
        render_scroll_into_view(document->render, element, AIM_NEAREST))
        request_frame(document);
    return find_centre(document, element, input);
}

bool web_document_aim(WebDocument *document, InputEvent *input) {
    if (input->type != INPUT_CLICK)
        return true;
    g_autoptr(GError) error = NULL;
    SelectorList *list = selector_parse(input->text, &error);
    if (!list) {
        host_warn(document->host, "Cannot click: %s", error->message);
        return false;
    }
    const DomNode *element = selector_next(list, document->dom->root, document->dom->root);
    selector_free(list);
    if (element && aim_at(document, element, input))
        return true;
    host_warn(document->host, "Cannot click %s: %s.", input->text,
              element ? "it is not displayed" : "no element matches it");
    return false;
}

void web_document_dispatch(WebDocument *document, const InputEvent *input) {
    static const char *const hooks[INPUT_TYPE_COUNT] = {
        [INPUT_MOUSE_MOVE] = "mouseMove", [INPUT_WHEEL] = "wheel",      [INPUT_RESIZE] = "resize",
        [INPUT_MOUSE_DOWN] = "mouseDown", [INPUT_MOUSE_UP] = "mouseUp", [INPUT_CLICK] = "click",
        [INPUT_KEY_DOWN] = "keyDown",     [INPUT_KEY_UP] = "keyUp",     [INPUT_TEXT] = "text",
    };
    if (!hooks[input->type])
        return;
    if (input->type == INPUT_RESIZE) {
        if (input->x == document->options.width && input->y == document->options.height)
            return;
        document->options.width = input->x;
        document->options.height = input->y;
        render_set_viewport(document->render, input->x, input->y);
        request_frame(document);
    }
    VmValue args[] = {
        vm_string(input->wheel.is_passive ? "passiveWheel" : hooks[input->type]),
        vm_number(input->x),
        vm_number(input->y),
        vm_number(input->delta_x),
        vm_number(input->delta_y),
        vm_number(input->button),
        vm_number(input->modifiers),
        vm_bool(input->repeat),
        vm_text(input->code, strnlen(input->code, sizeof input->code)),
        vm_text(input->text, strnlen(input->text, sizeof input->text)),
    };
    document->was_clicked |= input->type == INPUT_MOUSE_DOWN || input->type == INPUT_MOUSE_UP ||
                             input->type == INPUT_CLICK;
    host_call_hook(document->host, "dispatchInput", args, G_N_ELEMENTS(args));
}

/* Returns whether the new picture, now `committed_picture`, differs from the last. */
static bool paint(WebDocument *document) {
    recorder_begin(document->recorder, JOB_PAINT, "paint");
    GByteArray *fresh = document->picture, *last = document->committed_picture;
    render_paint(document->render, fresh);
    document->committed_picture = fresh;
    document->picture = last;
    recorder_end(document->recorder);
    return fresh->len != last->len || memcmp(fresh->data, last->data, fresh->len) != 0;
}

void web_document_update_layout(WebDocument *document) {
    if (render_needs_layout(document->render)) {
        recorder_begin(document->recorder, JOB_LAYOUT, "layout");
        render_layout(document->render);
        recorder_end(document->recorder);
    }
    document->dirtied_at = (Site){0};
}

void web_document_paint(WebDocument *document) {
    bool changed = render_needs_paint(document->render) && paint(document);
    const GByteArray *picture = document->committed_picture;
    sight_before_commit(document);
    recorder_write(document->recorder,
                   (Record){.type = RECORD_COMMIT, .size = changed ? picture->len : 0},
                   changed ? picture->data : NULL);
    document->frame++;
}
