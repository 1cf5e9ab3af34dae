/* Any text is refused with a reason, or is a selector on which searching and matching agree. */
#include "engine/dom/selector.h"
#include "engine/tests/fuzz/fuzz.h"

static void match_every_element(const SelectorList *list, const DomNode *root) {
    SelectorMemo *memo = selector_memo_new();
    const DomNode *found = selector_next(list, root, root);
    for (const DomNode *node = root; node; node = dom_following(node, root)) {
        if (node->type != DOM_ELEMENT)
            continue;
        bool matches = selector_matches(list, node, NULL);
        g_assert(matches == (node == found));
        g_assert(matches == (selector_match_specificity(list, node, memo) >= 0));
        if (matches)
            found = selector_next(list, root, node);
    }
    selector_memo_free(memo);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static DomDocument *document;
    if (!document)
        document = fuzz_document();

    g_autofree char *text = fuzz_text(data, size);
    g_autoptr(GError) error = NULL;
    SelectorList *list = selector_parse(text, &error);
    g_assert((list == NULL) == (error != NULL));
    if (list) {
        for (size_t i = 0; i < selector_count(list); i++) {
            SelectorKey key = selector_key(list, i);
            g_assert(key.kind == SELECTOR_KEY_NONE || key.name);
        }
        match_every_element(list, document->root);
    }
    selector_free(list);
    return 0;
}
