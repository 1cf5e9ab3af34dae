/* Natives for attributes, inline style and the state of controls. */
#include "engine/web/dom/bindings.h"

static const char *string_or_null(VmCall *call, size_t index) {
    return vm_arg_is_nullish(call, index) ? NULL : vm_arg_string(call, index, NULL);
}

static void attribute(VmCall *call, G_GNUC_UNUSED void *context) {
    vm_return(call, vm_string(dom_attribute(arg_node(call, 0), vm_arg_string(call, 1, NULL))));
}

static void set_attribute(VmCall *call, void *context) {
    DomNode *element = arg_node(call, 0);
    dom_set_attribute(element, vm_arg_string(call, 1, NULL), string_or_null(call, 2));
    if (element->connected)
        admit_element(context, element);
}

static void attribute_name(VmCall *call, G_GNUC_UNUSED void *context) {
    const DomNode *element = arg_node(call, 0);
    size_t index = (size_t)vm_arg_number(call, 1);
    vm_return(call,
              vm_string(index < element->attribute_count ? element->attributes[index].name : NULL));
}

static const char *style_arg(VmCall *call) {
    return dom_attribute(arg_node(call, 0), "style");
}

static void style_value(VmCall *call, G_GNUC_UNUSED void *context) {
    return_owned(call, inline_style_get(style_arg(call), vm_arg_string(call, 1, NULL), NULL));
}

static void style_is_important(VmCall *call, G_GNUC_UNUSED void *context) {
    bool important = false;
    g_free(inline_style_get(style_arg(call), vm_arg_string(call, 1, NULL), &important));
    vm_return(call, vm_bool(important));
}

static void style_with(VmCall *call, G_GNUC_UNUSED void *context) {
    const char *old = style_arg(call);
    g_autofree char *text = inline_style_set(old, vm_arg_string(call, 1, NULL),
                                             vm_arg_string(call, 2, NULL), vm_arg_bool(call, 3));
    vm_return(call, vm_string(g_strcmp0(text, old ? old : "") == 0 ? NULL : text));
}

static void style_names(VmCall *call, G_GNUC_UNUSED void *context) {
    g_auto(GStrv) names = inline_style_names(style_arg(call));
    return_owned(call, g_strjoinv(" ", names));
}

static void normalize_style(VmCall *call, G_GNUC_UNUSED void *context) {
    return_owned(call, inline_style_normalize(vm_arg_string(call, 0, NULL)));
}

static void property_name(VmCall *call, G_GNUC_UNUSED void *context) {
    vm_return(call, vm_string(css_property_name((size_t)vm_arg_number(call, 0))));
}

static void value(VmCall *call, G_GNUC_UNUSED void *context) {
    vm_return(call, vm_string(dom_value(arg_node(call, 0))));
}

static void set_value(VmCall *call, G_GNUC_UNUSED void *context) {
    size_t size;
    const char *text = vm_arg_string(call, 1, &size);
    dom_set_text(arg_node(call, 0), text, size);
}

static void reset(VmCall *call, G_GNUC_UNUSED void *context) {
    dom_reset_control(arg_node(call, 0));
}

/* The caret crosses as the text before it, since the two sides count in different units. */
static void before_caret(VmCall *call, G_GNUC_UNUSED void *context) {
    const DomNode *control = arg_node(call, 0);
    return_owned(call, g_utf8_make_valid(dom_value(control),
                                         (gssize)MIN(control->caret, strlen(dom_value(control)))));
}

static void set_caret_after(VmCall *call, G_GNUC_UNUSED void *context) {
    dom_set_caret(arg_node(call, 0), strlen(vm_arg_string(call, 1, NULL)));
}

static void input_type(VmCall *call, G_GNUC_UNUSED void *context) {
    vm_return(call, vm_string(dom_input_type(arg_node(call, 0))));
}

static void is_text_control(VmCall *call, G_GNUC_UNUSED void *context) {
    vm_return(call, vm_bool(dom_is_text_control(arg_node(call, 0))));
}

static void is_disabled(VmCall *call, G_GNUC_UNUSED void *context) {
    vm_return(call, vm_bool(dom_is_disabled(arg_node(call, 0))));
}

static void is_checked(VmCall *call, G_GNUC_UNUSED void *context) {
    vm_return(call, vm_bool(arg_node(call, 0)->state & DOM_CHECKED));
}

static void set_checked(VmCall *call, G_GNUC_UNUSED void *context) {
    dom_set_state(arg_node(call, 0), DOM_CHECKED_SET, true);
    dom_set_state(arg_node(call, 0), DOM_CHECKED, vm_arg_bool(call, 1));
}

static void focused(VmCall *call, void *context) {
    WebDocument *document = context;
    return_node(call, document, document->dom->focused);
}

static void set_focused(VmCall *call, void *context) {
    dom_set_focused(((WebDocument *)context)->dom, arg_node(call, 0), vm_arg_bool(call, 1));
}

static void hovered(VmCall *call, void *context) {
    WebDocument *document = context;
    return_node(call, document, document->dom->hovered);
}

static void set_hovered(VmCall *call, void *context) {
    dom_set_hovered(((WebDocument *)context)->dom, arg_node(call, 0));
}

static void set_active(VmCall *call, void *context) {
    dom_set_active(((WebDocument *)context)->dom, arg_node(call, 0));
}

void define_element_natives(WebDocument *document) {
    static const VmFunction natives[] = {
        {"domAttribute", attribute},
        {"domSetAttribute", set_attribute},
        {"domAttributeName", attribute_name},
        {"domStyleValue", style_value},
        {"domStyleIsImportant", style_is_important},
        {"domStyleWith", style_with},
        {"domStyleNames", style_names},
        {"domNormalizeStyle", normalize_style},
        {"domPropertyName", property_name},
        {"domValue", value},
        {"domSetValue", set_value},
        {"domReset", reset},
        {"domBeforeCaret", before_caret},
        {"domSetCaretAfter", set_caret_after},
        {"domInputType", input_type},
        {"domIsTextControl", is_text_control},
        {"domIsDisabled", is_disabled},
        {"domIsChecked", is_checked},
        {"domSetChecked", set_checked},
        {"domFocused", focused},
        {"domSetFocused", set_focused},
        {"domHovered", hovered},
        {"domSetHovered", set_hovered},
        {"domSetActive", set_active},
    };
    vm_define(document->vm, natives, G_N_ELEMENTS(natives), document);
}
