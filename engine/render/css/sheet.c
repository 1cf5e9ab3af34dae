#include "engine/render/css/sheet.h"

#include "engine/base/embedded.h"
#include "engine/render/css/media.h"
#include "engine/render/css/shorthand.h"
#include "engine/render/css/syntax.h"

#include <string.h>

enum { MAX_MEDIA_NESTING = 16 };

/* One selector of a rule's list. */
typedef struct {
    SelectorList *selector;
    GArray *declarations;
    uint64_t rank; /* without the specificity */
} Rule;

#define RANK_AUTHOR (UINT64_C(1) << 63)
#define RANK_SPECIFICITY_SHIFT 32

enum { INDEX_COUNT = SELECTOR_KEY_ID + 1 };

struct RuleSet {
    GHashTable *indexes[INDEX_COUNT]; /* by the kind of SelectorKey: its name, or "" -> Rules */
    uint64_t next_rank;
    unsigned uses;
    float width, height;
    CssWarnings *warnings;
};

/* Finds the lines of positions that only move forwards. */
typedef struct {
    const char *position;
    uint32_t line; /* 0, for ever, if it is not known */
} LineCounter;

static uint32_t line_at(LineCounter *lines, const char *position) {
    for (; lines->line && lines->position < position; lines->position++)
        lines->line += *lines->position == '\n';
    return lines->line;
}

static void declaration_clear(void *data) {
    Declaration *declaration = data;
    g_free(declaration->name);
    g_free(declaration->text);
}

static bool add_declarations(GArray *declarations, CssEntry *entry, uint32_t line,
                             CssWarnings *warnings) {
    Declaration declaration = {.line = line, .important = entry->important};
    if (css_is_custom_property(entry->name) ||
        (strstr(entry->value, "var(") && css_supports_property(entry->name))) {
        declaration.name = g_steal_pointer(&entry->name);
        declaration.text = g_steal_pointer(&entry->value);
        g_array_append_val(declarations, declaration);
        return true;
    }
    g_auto(Expansion) expansion = {0};
    if (!css_expand(entry->name, entry->value, &expansion))
        return false;
    if (expansion.has_gradient)
        css_warn_gradient(warnings, line);
    for (int i = 0; i < expansion.count; i++) {
        declaration.property = expansion.parts[i].property;
        declaration.mirrored = expansion.parts[i].mirrored;
        declaration.text = g_steal_pointer(&expansion.parts[i].text);
        g_array_append_val(declarations, declaration);
    }
    return true;
}

static GArray *read_block(const char *start, const char *end, LineCounter *lines,
                          CssWarnings *warnings) {
    GArray *declarations = g_array_new(FALSE, FALSE, sizeof(Declaration));
    g_array_set_clear_func(declarations, declaration_clear);
    g_autoptr(GArray) entries = css_read_entries(start, end);
    for (unsigned i = 0; i < entries->len; i++) {
        CssEntry *entry = &g_array_index(entries, CssEntry, i);
        uint32_t line = line_at(lines, entry->position);
        if (!entry->value)
            css_warn(warnings, line, g_str_has_suffix(entry->name, "{") ? "nested rule" : "text",
                     entry->name, NULL);
        else if (!add_declarations(declarations, entry, line, warnings))
            css_warn_declaration(warnings, line, entry->name, entry->value);
    }
    return declarations;
}

GArray *declarations_parse(const char *text, uint32_t line, CssWarnings *warnings) {
    g_autofree char *clean = css_without_comments(text);
    return read_block(clean, clean + strlen(clean), &(LineCounter){clean, line}, warnings);
}

static char *copy_name(const char *start) {
    const char *end = start;
    while (g_ascii_isalnum(*end) || *end == '-' || *end == '_' || *end & 0x80)
        end++;
    return g_strndup(start, (size_t)(end - start));
}

static void rule_clear(void *data) {
    Rule *rule = data;
    selector_free(rule->selector);
    g_array_unref(rule->declarations);
}

static void file_rule(RuleSet *rules, const char *selector, GArray *declarations, uint32_t line) {
    g_autoptr(GError) error = NULL;
    SelectorList *parsed = selector_parse(selector, &error);
    if (!parsed || selector_uses(parsed) & SELECTOR_USES_PSEUDO_ELEMENT) {
        css_warn(rules->warnings, line, parsed ? "pseudo-element in" : "selector", selector,
                 error ? error->message : NULL);
        selector_free(parsed);
        return;
    }
    rules->uses |= selector_uses(parsed);
    SelectorKey key = selector_key(parsed, 0);
    const char *name = key.kind == SELECTOR_KEY_NONE ? "" : key.name;
    GArray *filed = g_hash_table_lookup(rules->indexes[key.kind], name);
    if (!filed) {
        filed = g_array_new(FALSE, FALSE, sizeof(Rule));
        g_array_set_clear_func(filed, rule_clear);
        g_hash_table_insert(rules->indexes[key.kind], g_strdup(name), filed);
    }
    Rule rule = {parsed, g_array_ref(declarations), rules->next_rank++};
    g_array_append_val(filed, rule);
}

static bool media_applies(RuleSet *rules, const char *query, uint32_t line) {
    MediaAnswer answer = media_query(query, rules->width, rules->height);
    if (answer == MEDIA_UNSUPPORTED)
        css_warn(rules->warnings, line, "media query", query, NULL);
    return answer == MEDIA_MATCHES;
}

/* Whether its block holds rules that apply. */
static bool enter_at_rule(RuleSet *rules, const char *prelude, uint32_t line, int depth) {
    g_autofree char *name = copy_name(prelude + 1);
    if (g_ascii_strcasecmp(name, "media") == 0 && depth < MAX_MEDIA_NESTING)
        return media_applies(rules, prelude + strlen("@media"), line);
    g_autofree char *at_name = g_strconcat("@", name, NULL);
    if (g_ascii_strcasecmp(name, "charset") != 0)
        css_warn(rules->warnings, line, "at-rule", at_name, NULL);
    return false;
}

static void read_rules(RuleSet *rules, const char *at, const char *end, LineCounter *lines,
                       int depth) {
    while (at < end) {
        if (g_ascii_isspace(*at)) {
            at++;
            continue;
        }
        uint32_t line = line_at(lines, at);
        const char *open = css_find(at, end, *at == '@' ? "{;" : "{");
        bool has_block = open < end && *open == '{';
        const char *close = has_block ? css_find(open + 1, end, "}") : open;
        g_autofree char *prelude = css_trimmed(at, open);
        if (*at == '@') {
            if (enter_at_rule(rules, prelude, line, depth) && has_block)
                read_rules(rules, open + 1, close, lines, depth + 1);
        } else if (has_block) {
            g_autoptr(GArray) declarations = read_block(open + 1, close, lines, rules->warnings);
            g_auto(GStrv) selectors = css_split(prelude, ",");
            for (char **selector = selectors; *selector; selector++)
                file_rule(rules, *selector, declarations, line);
        } else {
            css_warn(rules->warnings, line, "text", prelude, NULL);
        }
        at = close + 1;
    }
}

void rule_set_add_sheet(RuleSet *rules, const char *text, uint32_t line, const char *media) {
    if (media && !media_applies(rules, media, line))
        return;
    g_autofree char *clean = css_without_comments(text);
    read_rules(rules, clean, clean + strlen(clean), &(LineCounter){clean, line}, 0);
}

RuleSet *rule_set_new(float width, float height, CssWarnings *warnings) {
    RuleSet *rules = g_new(RuleSet, 1);
    *rules = (RuleSet){.width = width, .height = height, .warnings = warnings};
    for (int i = 0; i < INDEX_COUNT; i++)
        rules->indexes[i] =
            g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref);
    rule_set_add_sheet(rules, embedded_file("engine/render/css/user_agent.css"), 0, NULL);
    rules->next_rank = RANK_AUTHOR;
    return rules;
}

void rule_set_free(RuleSet *rules) {
    if (!rules)
        return;
    for (int i = 0; i < INDEX_COUNT; i++)
        g_hash_table_unref(rules->indexes[i]);
    g_free(rules);
}

unsigned rule_set_uses(const RuleSet *rules) {
    return rules->uses;
}

static void match_filed(GHashTable *index, const char *name, const DomNode *element,
                        SelectorMemo *memo, GArray *matches) {
    const GArray *filed = name ? g_hash_table_lookup(index, name) : NULL;
    for (unsigned i = 0; filed && i < filed->len; i++) {
        const Rule *rule = &g_array_index(filed, Rule, i);
        int32_t specificity = selector_match_specificity(rule->selector, element, memo);
        if (specificity < 0)
            continue;
        RuleMatch match = {rule->declarations,
                           rule->rank | (uint64_t)specificity << RANK_SPECIFICITY_SHIFT};
        g_array_append_val(matches, match);
    }
}

static int by_rank(const void *a, const void *b) {
    uint64_t first = ((const RuleMatch *)a)->rank, second = ((const RuleMatch *)b)->rank;
    return (first > second) - (first < second);
}

void rule_set_match(const RuleSet *rules, const DomNode *element, SelectorMemo *memo,
                    GArray *matches) {
    g_array_set_size(matches, 0);
    match_filed(rules->indexes[SELECTOR_KEY_NONE], "", element, memo, matches);
    match_filed(rules->indexes[SELECTOR_KEY_TAG], element->name, element, memo, matches);
    match_filed(rules->indexes[SELECTOR_KEY_ID], dom_attribute(element, "id"), element, memo,
                matches);
    const char *classes = dom_attribute(element, "class");
    if (classes) {
        g_auto(GStrv) names = g_strsplit_set(classes, CSS_SPACES, -1);
        for (char **name = names; *name; name++)
            match_filed(rules->indexes[SELECTOR_KEY_CLASS], *name, element, memo, matches);
    }
    g_array_sort(matches, by_rank);
}
