/* Names an element for the inspector, and for a click that is mirrored to another page. */
#include "engine/dom/selector.h"

#include "engine/dom/node_private.h"

#include <string.h>

/* Beyond these, looking for a prettier name would make each name cost as much as the page. */
enum { FEW_SIBLINGS = 32, FEW_NODES = 500 };

static bool needs_no_escape(const char *name) {
    if (!name || !*name || *name == '-' || g_ascii_isdigit(*name))
        return false;
    for (; *name; name++)
        if (!g_ascii_isalnum(*name) && *name != '-' && *name != '_' && (unsigned char)*name < 0x80)
            return false;
    return true;
}

/* Whether no other element of its name, and of the class if there is one, is among its siblings
   or, with `anywhere`, in the document. */
static bool is_alone(const DomNode *element, const char *class_name, bool anywhere) {
    const DomNode *root = element->document->root;
    if (anywhere ? element->document->node_count > FEW_NODES
                 : element->parent->element_count > FEW_SIBLINGS)
        return false;
    for (const DomNode *other = anywhere ? root : element->parent->first_child; other;
         other = anywhere ? dom_following(other, root) : other->next)
        if (other != element && other->name == element->name &&
            (!class_name || dom_has_class(other, class_name)))
            return false;
    return true;
}

static char *name_if_alone(const DomNode *element, bool anywhere) {
    if (!needs_no_escape(element->name))
        return NULL;
    if (is_alone(element, NULL, anywhere))
        return g_strdup(element->name);
    const char *classes = dom_attribute(element, "class");
    g_autofree char *first = classes ? g_strndup(classes, strcspn(classes, DOM_SPACE)) : NULL;
    if (needs_no_escape(first) && is_alone(element, first, anywhere))
        return g_strconcat(element->name, ".", first, NULL);
    return NULL;
}

/* A name that needs no ancestors, or NULL. */
static char *own_name(const DomNode *element) {
    const char *id = dom_attribute(element, "id");
    DomDocument *document = element->document;
    if (needs_no_escape(id) &&
        (document->node_count <= FEW_NODES || dom_count_with_id(document, id) == 1) &&
        dom_element_by_id(document, id) == element)
        return g_strconcat("#", id, NULL);
    if (!element->parent || element->parent->type != DOM_ELEMENT ||
        element == dom_body(element->document))
        return g_strdup(element->name);
    return name_if_alone(element, true);
}

char *selector_describe(const DomNode *node) {
    const DomNode *element = node->type == DOM_ELEMENT ? node : node->parent;
    if (!element || element->type != DOM_ELEMENT)
        return g_strdup(":root");
    GString *path = g_string_new(NULL);
    char *name;
    for (; !(name = own_name(element)); element = element->parent) {
        g_autofree char *step = name_if_alone(element, false);
        if (!step)
            step = g_strdup_printf("%s:nth-child(%u)",
                                   needs_no_escape(element->name) ? element->name : "",
                                   dom_element_index(element) + 1);
        g_string_prepend(g_string_prepend(path, step), " > ");
    }
    g_string_prepend(path, name);
    g_free(name);
    return g_string_free(path, false);
}
