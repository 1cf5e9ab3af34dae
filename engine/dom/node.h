/* The document's tree. It knows no JavaScript and no CSS. Anyone may read a node's fields; only
   these functions change them, apart from `dirty`, `render` and the bindings' own. */
#pragma once

#include <glib.h>
#include <gumbo.h>
#include <stdbool.h>
#include <stdint.h>

/* Of what is in the document. The tree only counts: whoever inserts stops the page. */
enum { DOM_MAX_NODES = 200000, DOM_MAX_DEPTH = 512 };

/* The values of Node.nodeType. */
typedef enum {
    DOM_ELEMENT = 1,
    DOM_TEXT = 3,
    DOM_COMMENT = 8,
    DOM_DOCUMENT = 9,
    DOM_FRAGMENT = 11,
} DomType;

typedef enum {
    DOM_HOVER = 1 << 0,  /* also on the ancestors */
    DOM_ACTIVE = 1 << 1, /* also on the ancestors */
    DOM_FOCUS = 1 << 2,
    DOM_FOCUS_WITHIN = 1 << 3,
    DOM_FOCUS_VISIBLE = 1 << 4,
    DOM_CHECKED = 1 << 5,
    DOM_CHECKED_SET = 1 << 6, /* `checked` or `selected` no longer decides DOM_CHECKED */
    DOM_OPEN = 1 << 7,        /* a <select> whose list is down, or a <details open> */
    DOM_UNDEFINED = 1 << 8,   /* a custom element that has not been upgraded */
    DOM_TARGET = 1 << 9,      /* what the address's fragment names */
} DomState;

/* What has happened to a node in the document since rendering last cleared its `dirty`. A node
   that enters the document, and each node inside it, has them all. */
typedef enum {
    DOM_DIRTY_MATCH = 1 << 0,    /* its state, or an attribute other than `style` */
    DOM_DIRTY_STYLE = 1 << 1,    /* its `style` attribute */
    DOM_DIRTY_CONTENT = 1 << 2,  /* its text, or a control's value or caret */
    DOM_DIRTY_CHILDREN = 1 << 3, /* a child came or went */
    DOM_DIRTY_BELOW = 1 << 4,    /* a descendant is dirty: clear this from the whole path */
    DOM_DIRTY_ALL = (1 << 5) - 1,
} DomDirty;

typedef struct {
    const char *name; /* interned */
    char *value;
} DomAttribute;

typedef struct DomDocument DomDocument;
typedef struct DomNode DomNode;

struct DomNode {
    /* First, in one cache line's worth, what a search reads of each node. */
    DomNode *parent, *first_child, *next;
    const char *name; /* an element's, in lower case and interned; otherwise "" */
    DomAttribute *attributes;
    uint32_t attribute_count;
    uint32_t element_count; /* of its children */
    uint32_t wrapper;       /* the bindings': the script's object for it */
    GumboTag tag;           /* GUMBO_TAG_UNKNOWN if it is not an element that Gumbo knows */
    uint16_t state;         /* DomState */
    uint8_t type;           /* DomType */
    uint8_t dirty;          /* DomDirty */
    bool connected;         /* it is in the document */

    DomNode *last_child, *previous;
    DomDocument *document;
    uint64_t id;   /* from 1, and never used again */
    uint32_t line; /* in the page's file, or 0. For <script> and <style>: of their text */

    uint32_t caret; /* in a focused text control: a byte offset into dom_value */

    /* UTF-8 with a final NUL. An element's is NULL, or what dom_set_text gave it: a control's
       edited value, the style sheet that a <link> has loaded, or the markup in a <template>. */
    char *text;
    size_t text_size, text_capacity;
    char *joined_text; /* dom_value's, of a <textarea> with several children */

    uint32_t child_count;
    uint32_t element_index; /* see dom_element_index */
    bool indexes_stale;     /* its children's */

    struct Image *image; /* the bindings': what an <img> or a <canvas> shows */
    void *render;        /* see DomDocument.free_render */
    uint32_t handles;    /* the bindings': how many of the holds are a script's */
    uint32_t written;    /* the bindings': the frame before which text was last written to it */
    uint32_t holds;
    bool image_is_broken;
    bool blocks_wheel; /* rendering's: it has a wheel listener that is not passive */
};

struct DomDocument {
    DomNode *root; /* the DOM_DOCUMENT; its `dirty` says whether anything has changed */
    /* A <style> or <link> came, went or changed. Rendering clears it. */
    bool sheets_dirty;
    /* Called for a node with a `render` when it leaves the document, or that is freed. */
    void (*free_render)(DomNode *node, void *context);
    void *render_context;
    /* Called after every change to what is in the document. */
    void (*changed)(void *context);
    /* Called before the first change since rendering cleared the marks. */
    void (*first_change)(void *context);
    void *changed_context;
    /* See document_image. It is given `changed_context`. */
    struct Image *(*find_image)(void *context, const char *url);

    /* The innermost nodes with these states, or NULL. A node that leaves loses them. */
    DomNode *hovered, *active, *focused;

    size_t node_count;       /* in the document */
    bool too_deep;           /* a node has entered it below DOM_MAX_DEPTH */
    bool has_wheel_blockers; /* or has had: see DomNode.blocks_wheel */
    size_t live_count;       /* allocated, in the document or not */
    uint64_t last_id;
    GHashTable *ids;
};

DomDocument *dom_document_new(void);
/* Every hold must have been released. */
void dom_document_free(DomDocument *document);
/* <html> and <body>, or NULL. */
DomNode *dom_document_element(const DomDocument *document);
DomNode *dom_body(const DomDocument *document);
DomNode *dom_element_by_id(DomDocument *document, const char *id);

/* A node lives while it has a parent or a hold. A new one has neither: insert it or hold it. */
DomNode *dom_element_new(DomDocument *document, const char *name);
/* `type` is DOM_TEXT or DOM_COMMENT. */
DomNode *dom_text_new(DomDocument *document, DomType type, const char *text, size_t size);
DomNode *dom_fragment_new(DomDocument *document);
DomNode *dom_clone(const DomNode *node, bool deep);
void dom_hold(DomNode *node);
void dom_release(DomNode *node);

/* Moves `node` before `before`, or to the end if that is NULL. The caller has checked that the
   result is a tree, and unpacks fragments. */
void dom_insert(DomNode *parent, DomNode *node, DomNode *before);
/* These free what nothing holds. */
void dom_remove(DomNode *node);
void dom_remove_children(DomNode *parent);

/* The node after `node` in tree order, inside `root`; NULL at the end. */
DomNode *dom_following(const DomNode *node, const DomNode *root);
/* The same, without entering `node`. */
DomNode *dom_following_sibling_or_up(const DomNode *node, const DomNode *root);
/* Its place among its parent's elements, from 0. */
uint32_t dom_element_index(const DomNode *element);
/* True also if they are the same. */
bool dom_contains(const DomNode *ancestor, const DomNode *node);

/* NULL if it has no such attribute. The inline style is the text of "style". */
const char *dom_attribute(const DomNode *node, const char *name);
/* A NULL `value` removes it. */
void dom_set_attribute(DomNode *element, const char *name, const char *value);
bool dom_has_class(const DomNode *element, const char *name);
#define DOM_SPACE " \t\n\f\r"
/* Whether `word` is among the words of `list`, which DOM_SPACE separates. */
bool dom_list_contains(const char *list, const char *word);

void dom_set_text(DomNode *node, const char *text, size_t size);
/* Appends Node.textContent to `out`. */
void dom_text_content(const DomNode *node, GString *out);
/* The CSS of a <style>, or of a <link> that has loaded, which the caller frees; otherwise NULL. */
char *dom_style_sheet_text(const DomNode *node);

void dom_set_state(DomNode *element, DomState state, bool on);
/* Each takes the state from the element that had it. `element` may be NULL. */
void dom_set_hovered(DomDocument *document, DomNode *element);
void dom_set_active(DomDocument *document, DomNode *element);
void dom_set_focused(DomDocument *document, DomNode *element, bool visible);

/* Whether a page may define an element of its name. */
bool dom_is_custom(const DomNode *node);
/* An <input>'s type in lower case, "text" by default. "" for other nodes. */
const char *dom_input_type(const DomNode *node);
/* A <textarea>, or an <input> that is typed into. */
bool dom_is_text_control(const DomNode *node);
/* The value that an <input> or <textarea> shows, valid until the tree changes. */
const char *dom_value(const DomNode *element);
/* Forgets what was typed or ticked, so that the markup decides again. */
void dom_reset_control(DomNode *element);
void dom_set_caret(DomNode *element, size_t offset);
bool dom_can_be_disabled(const DomNode *node);
bool dom_is_disabled(const DomNode *node);
