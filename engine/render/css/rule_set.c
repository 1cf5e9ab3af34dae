#include "engine/render/css/rule_set.h"

#include "engine/base/embedded.h"

/* One selector of a rule's list. */
typedef struct {
    SelectorList *selector;
    GArray *declarations; /* NULL in a copy, which owns nothing */
    uint64_t rank;        /* without the specificity */
} Rule;

static void rule_clear(void *data) {
    Rule *rule = data;
    if (rule->declarations) {
        selector_free(rule->selector);
        g_array_unref(rule->declarations);
    }
}

static GHashTable *table_of_arrays(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref);
}

static void file_in(RuleIndex *index, Rule rule) {
    SelectorKey key = selector_key(rule.selector, 0);
    const char *name = key.kind == SELECTOR_KEY_NONE ? "" : key.name;
    if (!index->by_kind[key.kind])
        index->by_kind[key.kind] = table_of_arrays();
    GArray *filed = g_hash_table_lookup(index->by_kind[key.kind], name);
    if (!filed) {
        filed = g_array_new(FALSE, FALSE, sizeof(Rule));
        g_array_set_clear_func(filed, rule_clear);
        g_hash_table_insert(index->by_kind[key.kind], g_strdup(name), filed);
    }
    g_array_append_val(filed, rule);
}

static bool sets_content(const GArray *declarations) {
    for (unsigned i = 0; i < declarations->len; i++) {
        const Declaration *each = &g_array_index(declarations, Declaration, i);
        if (each->name ? g_str_equal(each->name, "content") : each->property == PROP_CONTENT)
            return true;
    }
    return false;
}

void rule_set_file(RuleSet *rules, SelectorList *selector, Pseudo pseudo, GArray *declarations,
                   unsigned layer) {
    rules->uses |= selector_uses(selector);
    rules->count = MIN(rules->count + 1, (1U << RANK_SPECIFICITY_SHIFT) - 1);
    file_in(&rules->indexes[pseudo], (Rule){selector, g_array_ref(declarations),
                                            (uint64_t)layer << RANK_LAYER_SHIFT | rules->count});
    if (pseudo && sets_content(declarations))
        file_in(&rules->generating[pseudo], (Rule){.selector = selector});
}

RuleSet *rule_set_new(float width, float height, CssWarnings *warnings) {
    RuleSet *rules = g_new(RuleSet, 1);
    *rules = (RuleSet){.keyframes = table_of_arrays(),
                       .layers = g_ptr_array_new_with_free_func(g_free),
                       .width = width,
                       .height = height,
                       .warnings = warnings};
    rule_set_read(rules, embedded_file("engine/render/css/user_agent.css"), 0, LAYER_USER_AGENT);
    return rules;
}

static void index_clear(RuleIndex *index) {
    for (size_t i = 0; i < G_N_ELEMENTS(index->by_kind); i++)
        g_clear_pointer(&index->by_kind[i], g_hash_table_unref);
}

void rule_set_free(RuleSet *rules) {
    if (!rules)
        return;
    for (int i = 0; i < PSEUDO_OTHER; i++) {
        index_clear(&rules->indexes[i]);
        index_clear(&rules->generating[i]);
    }
    g_hash_table_unref(rules->keyframes);
    g_ptr_array_unref(rules->layers);
    g_free(rules);
}

unsigned rule_set_uses(const RuleSet *rules) {
    return rules->uses;
}

GArray *rule_set_keyframes(const RuleSet *rules, const char *name) {
    return g_hash_table_lookup(rules->keyframes, name);
}

typedef struct {
    const DomNode *element;
    SelectorMemo *memo;
    GArray *matches; /* or NULL */
    bool found;
} Search;

static void search_filed(GHashTable *table, const char *name, Search *search) {
    const GArray *filed = table && name ? g_hash_table_lookup(table, name) : NULL;
    for (unsigned i = 0; filed && i < filed->len; i++) {
        const Rule *rule = &g_array_index(filed, Rule, i);
        int32_t specificity =
            selector_match_specificity(rule->selector, search->element, search->memo);
        if (specificity < 0)
            continue;
        RuleMatch match = {rule->declarations,
                           rule->rank | (uint64_t)specificity << RANK_SPECIFICITY_SHIFT};
        search->found = true;
        if (search->matches)
            g_array_append_val(search->matches, match);
    }
}

static bool search_index(const RuleIndex *index, Search search) {
    GHashTable *const *tables = index->by_kind;
    search_filed(tables[SELECTOR_KEY_NONE], "", &search);
    search_filed(tables[SELECTOR_KEY_TAG], search.element->name, &search);
    if (tables[SELECTOR_KEY_ID])
        search_filed(tables[SELECTOR_KEY_ID], dom_attribute(search.element, "id"), &search);
    const char *classes =
        tables[SELECTOR_KEY_CLASS] ? dom_attribute(search.element, "class") : NULL;
    if (classes) {
        g_auto(GStrv) names = g_strsplit_set(classes, DOM_SPACE, -1);
        for (char **name = names; *name; name++)
            search_filed(tables[SELECTOR_KEY_CLASS], *name, &search);
    }
    return search.found;
}

bool rule_set_generates(const RuleSet *rules, const DomNode *element, Pseudo pseudo,
                        SelectorMemo *memo) {
    return search_index(&rules->generating[pseudo], (Search){.element = element, .memo = memo});
}

static int by_rank(const void *a, const void *b) {
    uint64_t first = ((const RuleMatch *)a)->rank, second = ((const RuleMatch *)b)->rank;
    return (first > second) - (first < second);
}

void rule_set_match(const RuleSet *rules, const DomNode *element, Pseudo pseudo, SelectorMemo *memo,
                    GArray *matches) {
    g_array_set_size(matches, 0);
    search_index(&rules->indexes[pseudo], (Search){element, memo, matches, false});
    g_array_sort(matches, by_rank);
}
