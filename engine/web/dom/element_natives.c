/* Natives for attributes, inline style and the state of controls. */
#include "engine/web/dom/bindings.h"

#include "engine/dom/controls.h"
#include "engine/dom/space.h"

static const char *string_or_null(VmCall *call, size_t index) {
    return vm_arg_is_nullish(call, index) ? NULL : vm_arg_string(call, index, NULL);
}

static void attribute(VmCall *call, G_GNUC_UNUSED void *context) {
    vm_return(call, vm_string(dom_attribute(arg_node(call, 0), vm_arg_string(call, 1, NULL))));
}

static void write_attribute(WebDocument *document, DomNode *element, const char *name,
                            const char *text) {
    bool was_hidden = g_str_equal(name, "hidden") && dom_attribute(element, name);
    dom_set_attribute(element, name, text);
    if (!element->connected)
        return;
    admit_element(document, element);
    sight_note_attribute(document, element, was_hidden);
}

static void set_attribute(VmCall *call, void *context) {
    write_attribute(context, arg_node(call, 0), vm_arg_string(call, 1, NULL),
                    string_or_null(call, 2));
}

static void attribute_name(VmCall *call, G_GNUC_UNUSED void *context) {
    const DomNode *element = arg_node(call, 0);
    size_t index = (size_t)vm_arg_number(call, 1);
    vm_return(call,
              vm_string(index < element->attribute_count ? element->attributes[index].name : NULL));
}

static void has_class(VmCall *call, G_GNUC_UNUSED void *context) {
    vm_return(call, vm_bool(dom_has_class(arg_node(call, 0), vm_arg_string(call, 1, NULL))));
}

/* Adds to the list of `size` bytes those of `words` that neither it nor `unwanted` has. */
static size_t add_words(char *list, size_t size, const char *words, const char *unwanted) {
    while (*words) {
        /* It waits behind the list's final NUL. */
        char *word = list + size + 1, *end = word;
        while (*words && !dom_is_space(*words))
            *end++ = *words++;
        *end = '\0';
        words += *words != '\0';
        if (end == word || dom_list_contains(list, word) || dom_list_contains(unwanted, word))
            continue;
        list[size] = ' ';
        size = (size_t)(end - list);
    }
    return size;
}

/* JavaScript makes the change if some script must hear of it. */
static void set_or_return(VmCall *call, WebDocument *document, bool sets, const char *name,
                          const char *text) {
    if (sets && text)
        write_attribute(document, arg_node(call, 0), name, text);
    vm_return(call, vm_string(sets ? NULL : text));
}

static void edit_classes(VmCall *call, void *context) {
    const char *old = dom_attribute(arg_node(call, 0), "class");
    const char *added = vm_arg_string(call, 1, NULL);
    /* Each word has a space before it. */
    char *list = g_malloc((old ? strlen(old) : 0) + strlen(added) + sizeof "  ");
    *list = '\0';
    size_t size = add_words(list, 0, old ? old : "", vm_arg_string(call, 2, NULL));
    size = add_words(list, size, added, "");
    set_or_return(call, context, vm_arg_bool(call, 3), "class", size ? list + 1 : old ? "" : NULL);
    g_free(list);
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

static void edit_style(VmCall *call, void *context) {
    const char *old = style_arg(call);
    g_autofree char *text = inline_style_set(old, vm_arg_string(call, 1, NULL),
                                             vm_arg_string(call, 2, NULL), vm_arg_bool(call, 3));
    set_or_return(call, context, vm_arg_bool(call, 4), "style",
                  g_strcmp0(text, old ? old : "") == 0 ? NULL : text);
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

static void set_value(VmCall *call, void *context) {
    size_t size;
    const char *text = vm_arg_string(call, 1, &size);
    if (vm_arg_bool(call, 2))
        note_value(context, arg_node(call, 0), text, size);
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

static void set_selected(VmCall *call, G_GNUC_UNUSED void *context) {
    dom_set_state(arg_node(call, 0), DOM_CHECKED_SET, true);
    dom_select_option(arg_node(call, 0), vm_arg_bool(call, 1));
}

static void settle_select(VmCall *call, G_GNUC_UNUSED void *context) {
    dom_settle_select(arg_node(call, 0), NULL);
}

static void select_rows(VmCall *call, G_GNUC_UNUSED void *context) {
    vm_return(call, vm_number(dom_select_rows(arg_node(call, 0))));
}

static void set_open(VmCall *call, G_GNUC_UNUSED void *context) {
    dom_set_state(arg_node(call, 0), DOM_OPEN, vm_arg_bool(call, 1));
}

static void set_defined(VmCall *call, G_GNUC_UNUSED void *context) {
    dom_set_state(arg_node(call, 0), DOM_UNDEFINED, false);
}

static void set_target(VmCall *call, G_GNUC_UNUSED void *context) {
    dom_set_state(arg_node(call, 0), DOM_TARGET, vm_arg_bool(call, 1));
}

static void range(VmCall *call, G_GNUC_UNUSED void *context) {
    DomRange range = dom_range(arg_node(call, 0));
    VmValue numbers[] = {vm_number(range.value), vm_number(range.min), vm_number(range.max),
                         vm_number(range.step), vm_number(DOM_RANGE_THUMB)};
    vm_return(call, vm_list(numbers, G_N_ELEMENTS(numbers)));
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
        {"domHasClass", has_class},
        {"domEditClasses", edit_classes},
        {"domStyleValue", style_value},
        {"domStyleIsImportant", style_is_important},
        {"domEditStyle", edit_style},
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
        {"domSetSelected", set_selected},
        {"domSettleSelect", settle_select},
        {"domSelectRows", select_rows},
        {"domSetOpen", set_open},
        {"domSetDefined", set_defined},
        {"domSetTarget", set_target},
        {"domRange", range},
        {"domFocused", focused},
        {"domSetFocused", set_focused},
        {"domHovered", hovered},
        {"domSetHovered", set_hovered},
        {"domSetActive", set_active},
    };
    vm_define(document->vm, natives, G_N_ELEMENTS(natives), document);
}
