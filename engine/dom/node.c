/* Nodes, their lifetime and their places in the tree. Nothing here recurses: a tree outside the
   document may be of any depth. */
#include "engine/dom/node.h"

#include "engine/dom/controls.h"
#include "engine/dom/node_private.h"

#include <string.h>

/* The elements in the document that share an id. */
typedef struct {
    size_t count;
    DomNode *first; /* NULL until someone asks, after a change among several */
} IdEntry;

void dom_index_id(DomNode *element, const char *id) {
    if (!id || !*id)
        return;
    IdEntry *entry = g_hash_table_lookup(element->document->ids, id);
    if (!entry) {
        entry = g_new0(IdEntry, 1);
        g_hash_table_insert(element->document->ids, g_strdup(id), entry);
    }
    entry->first = entry->count++ == 0 ? element : NULL;
}

void dom_unindex_id(DomNode *element, const char *id) {
    IdEntry *entry = id ? g_hash_table_lookup(element->document->ids, id) : NULL;
    if (!entry)
        return;
    if (--entry->count == 0)
        g_hash_table_remove(element->document->ids, id);
    else if (entry->first == element)
        entry->first = NULL;
}

size_t dom_count_with_id(const DomDocument *document, const char *id) {
    const IdEntry *entry = g_hash_table_lookup(document->ids, id);
    return entry ? entry->count : 0;
}

DomNode *dom_element_by_id(DomDocument *document, const char *id) {
    IdEntry *entry = g_hash_table_lookup(document->ids, id);
    if (!entry)
        return NULL;
    for (DomNode *node = document->root; node && !entry->first;
         node = dom_following(node, document->root))
        if (g_strcmp0(dom_attribute(node, "id"), id) == 0)
            entry->first = node;
    return entry->first;
}

static bool holds_sheet(const DomNode *node) {
    return node && (node->tag == GUMBO_TAG_STYLE || node->tag == GUMBO_TAG_LINK);
}

void dom_mark(DomNode *node, DomDirty dirty) {
    if (!node->connected)
        return;
    DomDocument *document = node->document;
    if (document->first_change && !document->root->dirty)
        document->first_change(document->changed_context);
    node->dirty |= dirty;
    for (DomNode *above = node->parent; above && !(above->dirty & DOM_DIRTY_BELOW);
         above = above->parent)
        above->dirty |= DOM_DIRTY_BELOW;
    if (holds_sheet(node) || holds_sheet(node->parent))
        document->sheets_dirty = true;
    if (document->changed)
        document->changed(document->changed_context);
}

static DomNode *node_new(DomDocument *document, DomType type) {
    DomNode *node = g_new0(DomNode, 1);
    node->document = document;
    node->id = ++document->last_id;
    node->type = type;
    node->name = "";
    node->tag = GUMBO_TAG_UNKNOWN;
    document->live_count++;
    return node;
}

DomNode *dom_element_new(DomDocument *document, const char *name) {
    DomNode *element = node_new(document, DOM_ELEMENT);
    element->name = g_intern_string(name);
    element->tag = gumbo_tag_enum(name);
    element->state = dom_is_custom(element) ? DOM_UNDEFINED : 0;
    return element;
}

DomNode *dom_text_new(DomDocument *document, DomType type, const char *text, size_t size) {
    DomNode *node = node_new(document, type);
    dom_set_text(node, text, size);
    return node;
}

DomNode *dom_fragment_new(DomDocument *document) {
    return node_new(document, DOM_FRAGMENT);
}

static void drop_render(DomNode *node) {
    if (node->render && node->document->free_render)
        node->document->free_render(node, node->document->render_context);
    node->render = NULL;
}

static void free_one(DomNode *node) {
    drop_render(node);
    for (uint32_t i = 0; i < node->attribute_count; i++)
        g_free(node->attributes[i].value);
    g_free(node->attributes);
    g_free(node->text);
    g_free(node->joined_text);
    node->document->live_count--;
    g_free(node);
}

/* A descendant that is held becomes the root of a tree of its own. */
static void free_tree(DomNode *node) {
    while (node) {
        DomNode *child = node->first_child;
        if (!child) {
            DomNode *parent = node->parent;
            free_one(node);
            node = parent;
            continue;
        }
        node->first_child = child->next;
        if (child->holds)
            child->parent = child->previous = child->next = NULL;
        else
            node = child;
    }
}

void dom_hold(DomNode *node) {
    node->holds++;
}

void dom_release(DomNode *node) {
    if (--node->holds == 0 && !node->parent)
        free_tree(node);
}

DomDocument *dom_document_new(void) {
    DomDocument *document = g_new0(DomDocument, 1);
    document->ids = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    document->root = node_new(document, DOM_DOCUMENT);
    document->root->connected = true;
    dom_hold(document->root);
    return document;
}

void dom_document_free(DomDocument *document) {
    dom_release(document->root);
    g_hash_table_destroy(document->ids);
    g_free(document);
}

DomNode *dom_document_element(const DomDocument *document) {
    DomNode *child = document->root->first_child;
    while (child && child->type != DOM_ELEMENT)
        child = child->next;
    return child;
}

DomNode *dom_body(const DomDocument *document) {
    DomNode *html = dom_document_element(document);
    DomNode *child = html ? html->first_child : NULL;
    while (child && child->tag != GUMBO_TAG_BODY)
        child = child->next;
    return child;
}

DomNode *dom_following_sibling_or_up(const DomNode *node, const DomNode *root) {
    for (; node && node != root; node = node->parent)
        if (node->next)
            return node->next;
    return NULL;
}

DomNode *dom_following(const DomNode *node, const DomNode *root) {
    return node->first_child ? node->first_child : dom_following_sibling_or_up(node, root);
}

bool dom_contains(const DomNode *ancestor, const DomNode *node) {
    if (!ancestor->first_child)
        return ancestor == node;
    while (node && node != ancestor)
        node = node->parent;
    return node != NULL;
}

uint32_t dom_element_index(const DomNode *element) {
    DomNode *parent = element->parent;
    if (!parent)
        return 0;
    if (parent->indexes_stale) {
        uint32_t index = 0;
        for (DomNode *child = parent->first_child; child; child = child->next)
            if (child->type == DOM_ELEMENT)
                child->element_index = index++;
        parent->indexes_stale = false;
    }
    return element->element_index;
}

static void enter_document(DomNode *node) {
    node->connected = true;
    node->dirty = DOM_DIRTY_ALL;
    node->document->node_count++;
    node->document->sheets_dirty |= holds_sheet(node);
    dom_index_id(node, dom_attribute(node, "id"));
}

static void connect_tree(DomNode *root) {
    size_t depth = 0;
    for (const DomNode *above = root->parent; above; above = above->parent)
        depth++;
    for (DomNode *node = root;;) {
        enter_document(node);
        if (depth > DOM_MAX_DEPTH && node->type == DOM_ELEMENT)
            node->document->too_deep = true;
        if (node->first_child) {
            node = node->first_child;
            depth++;
            continue;
        }
        for (; node != root && !node->next; node = node->parent)
            depth--;
        if (node == root)
            return;
        node = node->next;
    }
}

static void disconnect_tree(DomNode *root) {
    DomDocument *document = root->document;
    DomNode *heir = root->parent->type == DOM_ELEMENT ? root->parent : NULL;
    if (root->state & DOM_HOVER)
        dom_set_hovered(document, heir);
    if (root->state & DOM_ACTIVE)
        dom_set_active(document, heir);
    if (root->state & DOM_FOCUS_WITHIN)
        dom_set_focused(document, NULL, false);
    for (DomNode *node = root; node; node = dom_following(node, root)) {
        drop_render(node);
        node->connected = false;
        document->node_count--;
        document->sheets_dirty |= holds_sheet(node);
        dom_unindex_id(node, dom_attribute(node, "id"));
    }
}

static void unlink_node(DomNode *node) {
    DomNode *parent = node->parent, *select = dom_select_of(node);
    if (node->connected)
        disconnect_tree(node);
    parent->child_count--;
    if (node->type == DOM_ELEMENT) {
        parent->element_count--;
        parent->indexes_stale |= node->element_index != parent->element_count;
    }
    *(node->previous ? &node->previous->next : &parent->first_child) = node->next;
    *(node->next ? &node->next->previous : &parent->last_child) = node->previous;
    node->parent = node->previous = node->next = NULL;
    dom_mark(parent, DOM_DIRTY_CHILDREN);
    if (select && node->type == DOM_ELEMENT)
        dom_settle_select(select, NULL);
}

void dom_insert(DomNode *parent, DomNode *node, DomNode *before) {
    if (before && before == node)
        before = node->next;
    if (node->parent)
        unlink_node(node);
    node->parent = parent;
    node->next = before;
    node->previous = before ? before->previous : parent->last_child;
    *(node->previous ? &node->previous->next : &parent->first_child) = node;
    *(before ? &before->previous : &parent->last_child) = node;
    parent->child_count++;
    if (node->type == DOM_ELEMENT) {
        node->element_index = parent->element_count++;
        parent->indexes_stale |= before != NULL;
    }
    if (parent->connected) {
        connect_tree(node);
        dom_mark(parent, DOM_DIRTY_CHILDREN | DOM_DIRTY_BELOW);
    }
    if (node->type == DOM_ELEMENT && dom_select_of(node))
        dom_settle_select(dom_select_of(node), node);
}

void dom_remove(DomNode *node) {
    if (node->parent)
        unlink_node(node);
    if (!node->holds)
        free_tree(node);
}

void dom_remove_children(DomNode *parent) {
    for (DomNode *child = parent->last_child, *previous; child; child = previous) {
        previous = child->previous;
        dom_remove(child);
    }
}

static DomNode *clone_one(const DomNode *node) {
    DomNode *copy = node_new(node->document, node->type);
    copy->name = node->name;
    copy->tag = node->tag;
    copy->line = node->line;
    for (uint32_t i = 0; i < node->attribute_count; i++)
        dom_set_attribute(copy, node->attributes[i].name, node->attributes[i].value);
    if (node->text)
        dom_set_text(copy, node->text, node->text_size);
    if (node->tag == GUMBO_TAG_INPUT)
        copy->state = node->state & (DOM_CHECKED | DOM_CHECKED_SET);
    else if (dom_is_custom(node))
        copy->state = DOM_UNDEFINED;
    return copy;
}

DomNode *dom_clone(const DomNode *node, bool deep) {
    DomNode *root_copy = clone_one(node);
    DomNode *last_copy = root_copy;
    const DomNode *last = node;
    for (const DomNode *from = deep ? node->first_child : NULL; from;
         from = dom_following(from, node)) {
        for (; last != from->parent; last = last->parent) {
            last_copy = last_copy->parent;
            g_assert(last_copy); /* the copy is as deep as what it copies */
        }
        DomNode *copy = clone_one(from);
        dom_insert(last_copy, copy, NULL);
        last = from;
        last_copy = copy;
    }
    return root_copy;
}

void dom_set_text(DomNode *node, const char *text, size_t size) {
    /* A buffer is kept for the next write, unless most of it would lie idle. */
    if (size >= node->text_capacity || node->text_capacity > 4 * size + 64) {
        char *old = node->text;
        node->text_capacity = size + 8;
        node->text = memcpy(g_malloc(node->text_capacity), text, size);
        g_free(old);
    } else {
        memmove(node->text, text, size);
    }
    node->text[size] = '\0';
    node->text_size = size;
    if (node->type == DOM_ELEMENT)
        node->caret = size;
    dom_mark(node, DOM_DIRTY_CONTENT);
}

void dom_text_content(const DomNode *node, GString *out) {
    for (const DomNode *each = node; each; each = dom_following(each, node))
        if (each->type == DOM_TEXT || (each == node && each->type == DOM_COMMENT))
            g_string_append_len(out, each->text, (gssize)each->text_size);
}
