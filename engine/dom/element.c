/* What only elements have: attributes, states and the values of controls. */
#include "engine/dom/controls.h"
#include "engine/dom/node_private.h"

#include <string.h>

static DomAttribute *find_attribute(const DomNode *node, const char *name) {
    for (uint32_t i = 0; i < node->attribute_count; i++)
        if (dom_same_name(node->attributes[i].name, name))
            return &node->attributes[i];
    return NULL;
}

const char *dom_attribute(const DomNode *node, const char *name) {
    const DomAttribute *attribute = find_attribute(node, name);
    return attribute ? attribute->value : NULL;
}

static DomAttribute *add_attribute(DomNode *element, const char *name) {
    element->attributes = g_renew(DomAttribute, element->attributes, element->attribute_count + 1);
    DomAttribute *attribute = &element->attributes[element->attribute_count++];
    *attribute = (DomAttribute){.name = g_intern_string(name)};
    return attribute;
}

static void remove_attribute(DomNode *element, DomAttribute *attribute) {
    const DomAttribute *last = &element->attributes[--element->attribute_count];
    memmove(attribute, attribute + 1, (size_t)(last - attribute) * sizeof *attribute);
}

/* The states that attributes decide. */
static void follow_attribute(DomNode *element, const char *name, bool is_present) {
    bool is_dirty = element->state & DOM_CHECKED_SET;
    if (element->tag == GUMBO_TAG_INPUT && strcmp(name, "checked") == 0 && !is_dirty) {
        dom_set_state(element, DOM_CHECKED, is_present);
    } else if (element->tag == GUMBO_TAG_DETAILS && strcmp(name, "open") == 0) {
        dom_set_state(element, DOM_OPEN, is_present);
    } else if (element->tag == GUMBO_TAG_OPTION && strcmp(name, "selected") == 0 && !is_dirty) {
        dom_set_state(element, DOM_CHECKED, is_present);
        if (dom_select_of(element))
            dom_settle_select(dom_select_of(element), element);
    } else if (element->tag == GUMBO_TAG_SELECT && dom_list_contains("multiple size", name)) {
        dom_settle_select(element, dom_selected_option(element));
    }
}

void dom_set_attribute(DomNode *element, const char *name, const char *value) {
    DomAttribute *attribute = find_attribute(element, name);
    char *old = attribute ? attribute->value : NULL;
    if (g_strcmp0(old, value) == 0)
        return;
    if (element->connected && dom_same_name(name, "id")) {
        dom_unindex_id(element, old);
        dom_index_id(element, value);
    }
    size_t size = value ? strlen(value) : 0;
    if (value && old && size == strlen(old))
        memcpy(g_steal_pointer(&old), value, size); /* as counters and coordinates mostly are */
    else if (value)
        (attribute ? attribute : add_attribute(element, name))->value = g_strdup(value);
    else if (attribute)
        remove_attribute(element, attribute);
    follow_attribute(element, name, value != NULL);
    g_free(old);
    dom_mark(element, dom_same_name(name, "style") ? DOM_DIRTY_STYLE : DOM_DIRTY_MATCH);
}

bool dom_has_class(const DomNode *element, const char *name) {
    const char *classes = dom_attribute(element, "class");
    return classes && dom_list_contains(classes, name);
}

/* Class names are too short for the C library's searches to pay. */
bool dom_list_contains(const char *list, const char *word) {
    while (*list) {
        const char *wanted = word;
        for (; *wanted && *list == *wanted && !dom_is_space(*list); list++)
            wanted++;
        if (wanted != word && !*wanted && (!*list || dom_is_space(*list)))
            return true;
        while (*list && !dom_is_space(*list++))
            continue;
    }
    return false;
}

char *dom_style_sheet_text(const DomNode *node) {
    if (node->tag == GUMBO_TAG_LINK)
        return g_strdup(node->text);
    if (node->tag != GUMBO_TAG_STYLE)
        return NULL;
    GString *text = g_string_new(NULL);
    dom_text_content(node, text);
    return g_string_free(text, false);
}

void dom_set_state(DomNode *element, DomState state, bool on) {
    uint16_t next = on ? element->state | state : element->state & ~state;
    if (next == element->state)
        return;
    element->state = next;
    dom_mark(element, DOM_DIRTY_MATCH);
    /* A drop-down shows the label of its selected option. */
    if (state & DOM_CHECKED && dom_select_of(element))
        dom_mark(dom_select_of(element), DOM_DIRTY_CONTENT);
}

/* Moves a state that ancestors share, leaving alone those that keep it. */
static void move_state(DomNode **holder, DomNode *element, DomState state) {
    DomNode *shared = element;
    for (; shared && shared->type == DOM_ELEMENT && !(shared->state & state);
         shared = shared->parent)
        dom_set_state(shared, state, true);
    for (DomNode *old = *holder; old && old != shared; old = old->parent)
        dom_set_state(old, state, false);
    *holder = element;
}

void dom_set_hovered(DomDocument *document, DomNode *element) {
    move_state(&document->hovered, element, DOM_HOVER);
}

void dom_set_active(DomDocument *document, DomNode *element) {
    move_state(&document->active, element, DOM_ACTIVE);
}

void dom_set_focused(DomDocument *document, DomNode *element, bool visible) {
    if (document->focused && document->focused != element)
        dom_set_state(document->focused, DOM_FOCUS | DOM_FOCUS_VISIBLE, false);
    move_state(&document->focused, element, DOM_FOCUS_WITHIN);
    if (!element)
        return;
    dom_set_state(element, DOM_FOCUS, true);
    dom_set_state(element, DOM_FOCUS_VISIBLE, visible);
}

bool dom_is_custom(const DomNode *node) {
    return node->tag == GUMBO_TAG_UNKNOWN && strchr(node->name, '-');
}

/* Those that are typed into come first. */
static const char *const input_types[] = {
    "text",  "password", "search", "email", "url",    "tel",           "number", "checkbox",
    "radio", "button",   "submit", "reset", "hidden", "range",         "color",  "file",
    "image", "date",     "time",   "month", "week",   "datetime-local"};
enum { TYPED_INPUT_TYPES = 7 };

static size_t input_type_index(const DomNode *input) {
    const char *type = dom_attribute(input, "type");
    for (size_t i = 0; type && i < G_N_ELEMENTS(input_types); i++)
        if (g_ascii_strcasecmp(type, input_types[i]) == 0)
            return i;
    return 0;
}

const char *dom_input_type(const DomNode *node) {
    return node->tag == GUMBO_TAG_INPUT ? input_types[input_type_index(node)] : "";
}

bool dom_is_text_control(const DomNode *node) {
    return node->tag == GUMBO_TAG_TEXTAREA ||
           (node->tag == GUMBO_TAG_INPUT && input_type_index(node) < TYPED_INPUT_TYPES);
}

/* The copy is kept for as long as it is right, since a caller may still hold it. */
static const char *joined_text(DomNode *element) {
    g_autoptr(GString) text = g_string_new(NULL);
    dom_text_content(element, text);
    if (g_strcmp0(element->joined_text, text->str) != 0) {
        g_free(element->joined_text);
        element->joined_text = g_strdup(text->str);
    }
    return element->joined_text;
}

const char *dom_value(const DomNode *element) {
    if (element->text)
        return element->text;
    if (element->tag == GUMBO_TAG_TEXTAREA) {
        const DomNode *child = element->first_child;
        if (child && child->next)
            return joined_text(child->parent);
        return child && child->type == DOM_TEXT ? child->text : "";
    }
    const char *value = dom_attribute(element, "value");
    return value ? value : "";
}

static void reset_select(DomNode *select) {
    for (DomNode *option = NULL; (option = dom_next_option(select, option));) {
        dom_set_state(option, DOM_CHECKED_SET, false);
        dom_set_state(option, DOM_CHECKED, dom_attribute(option, "selected") != NULL);
    }
    dom_settle_select(select, select);
}

void dom_reset_control(DomNode *element) {
    if (element->tag == GUMBO_TAG_SELECT) {
        reset_select(element);
        return;
    }
    g_clear_pointer(&element->text, g_free);
    element->text_size = element->text_capacity = 0;
    dom_set_caret(element, 0);
    dom_set_state(element, DOM_CHECKED_SET, false);
    dom_set_state(element, DOM_CHECKED, dom_attribute(element, "checked") != NULL);
}

void dom_set_caret(DomNode *element, size_t offset) {
    element->caret = MIN(offset, strlen(dom_value(element)));
    dom_mark(element, DOM_DIRTY_CONTENT);
}

bool dom_can_be_disabled(const DomNode *node) {
    return node->tag == GUMBO_TAG_BUTTON || node->tag == GUMBO_TAG_INPUT ||
           node->tag == GUMBO_TAG_TEXTAREA || node->tag == GUMBO_TAG_SELECT ||
           node->tag == GUMBO_TAG_FIELDSET || node->tag == GUMBO_TAG_OPTION ||
           node->tag == GUMBO_TAG_OPTGROUP;
}

bool dom_is_disabled(const DomNode *node) {
    if (!dom_can_be_disabled(node))
        return false;
    GumboTag group = node->tag == GUMBO_TAG_OPTION ? GUMBO_TAG_OPTGROUP : GUMBO_TAG_FIELDSET;
    for (const DomNode *each = node; each; each = each->parent)
        if ((each == node || each->tag == group) && dom_attribute(each, "disabled"))
            return true;
    return false;
}
