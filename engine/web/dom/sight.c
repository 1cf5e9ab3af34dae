/* Follows new text until a frame must have shown it, and tells the trace while a style hides it. */
#include "engine/web/dom/bindings.h"

#include "engine/dom/selector.h"
#include "engine/render/sight.h"

enum {
    MAX_WATCHED = 2048, /* any further text is taken to be in sight */
    REVEALS_IN_A_FRAME = 32,
    /* A late frame and the one that catches up. So a vsync has passed before a third. */
    COMMITS_BETWEEN_VSYNCS = 2,
};

typedef struct {
    DomNode *node;
    bool is_hidden;
    int commits; /* that have shown it, in a row */
} Watch;

static void free_watch(void *watch) {
    dom_release(((Watch *)watch)->node);
    g_free(watch);
}

GHashTable *sight_watches_new(void) {
    return g_hash_table_new_full(NULL, NULL, NULL, free_watch);
}

void sight_watch(WebDocument *document, DomNode *node) {
    Watch *watch = g_hash_table_lookup(document->watched, node);
    if (!watch && g_hash_table_size(document->watched) == MAX_WATCHED)
        return;
    if (!watch) {
        dom_hold(node);
        g_hash_table_insert(document->watched, node, watch = g_new(Watch, 1));
    }
    *watch = (Watch){.node = node};
}

static void write_sight(const WebDocument *document, const DomNode *node, SightKind kind) {
    recorder_write_strings(document->recorder,
                           (Record){.type = RECORD_SIGHT, .id = node->id, .kind = kind}, 2,
                           (const char *[]){"", ""});
}

/* Returns whether the watch is over. */
static gboolean look(G_GNUC_UNUSED void *key, void *value, void *document) {
    Watch *watch = value;
    if (!watch->node->connected) {
        if (watch->node->written)
            write_sight(document, watch->node, SIGHT_GONE);
        return true;
    }
    bool is_hidden = !render_shows_text(watch->node);
    if (is_hidden != watch->is_hidden)
        write_sight(document, watch->node, is_hidden ? SIGHT_HIDDEN : SIGHT_SHOWN);
    watch->is_hidden = is_hidden;
    watch->commits = is_hidden ? 0 : watch->commits + 1;
    return !watch->node->written || watch->commits == COMMITS_BETWEEN_VSYNCS;
}

void sight_before_commit(WebDocument *document) {
    document->reveals = 0;
    g_hash_table_foreach_remove(document->watched, look, document);
}

void sight_note_attribute(WebDocument *document, DomNode *element, bool was_hidden_by_markup) {
    /* Before the first frame nothing has a style yet. */
    bool is_plain = !element->render && was_hidden_by_markup && !dom_attribute(element, "hidden");
    if ((!is_plain && !render_hid(element)) || document->reveals == REVEALS_IN_A_FRAME ||
        g_hash_table_contains(document->watched, element))
        return;
    document->reveals++;
    if (!is_plain && !render_would_reveal(document->render, element))
        return;
    g_autoptr(GString) text = g_string_new(NULL);
    dom_text_content(element, text);
    if (!*g_strstrip(text->str))
        return;
    g_autofree char *selector = selector_describe(element);
    element->written = UINT32_MAX; /* It has text to follow, though no frame's write. */
    sight_watch(document, element);
    recorder_text_revealed(document->recorder, element->id, selector, text->str);
}
