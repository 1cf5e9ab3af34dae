/* What the DOM's natives share. js/dom/dom.d.ts lists them. */
#pragma once

#include "engine/dom/node.h"
#include "engine/render/render.h"
#include "engine/web/document.h"

struct WebDocument {
    WebDocumentOptions options;
    Host *host;
    Vm *vm;
    Recorder *recorder;
    DomDocument *dom;
    Render *render;
    VmRef make_wrapper;
    char *path, *main_text; /* of the main file */
    uint32_t frame;         /* the number of the next commit, from 1 */
    bool was_clicked;       /* since the last render step */
    Site dirtied_at;        /* the first write since the last layout */
    GByteArray *picture, *committed_picture;
    GHashTable *style_images; /* URL to a borrowed Image, or to NULL */
    GHashTable *watched;      /* sight.c's */
    int reveals;              /* that it has looked into since the last commit */
    GHashTable *selectors;    /* text to SelectorList */
};

static inline DomNode *arg_node(const VmCall *call, size_t index) {
    return vm_arg_external(call, index);
}

/* wrappers.c. A node's wrapper holds it, and is made when a script first meets the node. */

/* Null for NULL. The value lasts while a script can reach the node's tree. */
VmValue wrap_node(WebDocument *document, DomNode *node);

static inline void return_node(VmCall *call, WebDocument *document, DomNode *node) {
    vm_return(call, wrap_node(document, node));
}

/* Frees `text`. NULL becomes null. */
static inline void return_owned(VmCall *call, char *text) {
    vm_return(call, vm_string(text));
    g_free(text);
}

static inline void return_buffer(VmCall *call, GString *text) {
    vm_return(call, vm_text(text->str, text->len));
    g_string_free(text, true);
}

/* writes.c tells the trace what the DOM says. Each ignores nodes outside the document. */

/* Before `node`'s whole text becomes `text`. */
void note_write(WebDocument *document, DomNode *node, const char *text, size_t size);
/* Before `parent`'s children give way to `content`, which may be NULL. */
void note_replacement(WebDocument *document, DomNode *parent, const DomNode *content);
void note_inserted(WebDocument *document, DomNode *node);
void note_removing(WebDocument *document, DomNode *node);
/* Before a script gives a control this value. */
void note_value(WebDocument *document, DomNode *control, const char *text, size_t size);

/* sight.c tells it whether that can be seen. */

GHashTable *sight_watches_new(void);
void sight_watch(WebDocument *document, DomNode *node);
/* After a change to any attribute of an element in the document. */
void sight_note_attribute(WebDocument *document, DomNode *element, bool was_hidden_by_markup);
void sight_before_commit(WebDocument *document);

/* admit.c */

/* Looks over a subtree that has entered the document: it warns of what is not supported, loads
   style sheets and stops the page at the DOM's limits. */
void admit_tree(WebDocument *document, DomNode *root);
/* The same for one element, after a change to its attributes. */
void admit_element(WebDocument *document, DomNode *element);
void stop_at_depth_limit(WebDocument *document);

void define_tree_natives(WebDocument *document);
void define_element_natives(WebDocument *document);
void define_layout_natives(WebDocument *document);
void define_shown_image_natives(WebDocument *document);
void define_observer_natives(WebDocument *document);
