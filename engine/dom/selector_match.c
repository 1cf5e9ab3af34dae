/* Matches selectors from right to left. */
#include "engine/dom/selector_private.h"

#include "engine/dom/node_private.h"

#include <string.h>

typedef struct {
    const DomNode *scope;
    SelectorMemo *memo; /* or NULL */
} Context;

enum { UNKNOWN = -1 };
/* So few are passed faster than an answer is kept. */
enum { FEW_SIBLINGS = 16 };

SelectorMemo *selector_memo_new(void) {
    return g_new0(SelectorMemo, 1);
}

void selector_memo_clear(SelectorMemo *memo) {
    g_clear_pointer(&memo->parts, g_hash_table_unref);
}

void selector_memo_free(SelectorMemo *memo) {
    selector_memo_clear(memo);
    g_free(memo);
}

static int recall(Context context, const Part *part, const DomNode *element) {
    if (!context.memo || !context.memo->parts)
        return UNKNOWN;
    GHashTable *answers = g_hash_table_lookup(context.memo->parts, part);
    return answers ? GPOINTER_TO_INT(g_hash_table_lookup(answers, element)) - 1 : UNKNOWN;
}

/* Returns the answer. */
static int remember(Context context, const Part *part, const DomNode *element, int answer) {
    SelectorMemo *memo = context.memo;
    if (!memo)
        return answer;
    if (!memo->parts)
        memo->parts = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_hash_table_unref);
    GHashTable *answers = g_hash_table_lookup(memo->parts, part);
    if (!answers) {
        answers = g_hash_table_new(NULL, NULL);
        g_hash_table_insert(memo->parts, (void *)part, answers);
    }
    g_hash_table_insert(answers, (void *)element, GINT_TO_POINTER(answer + 1));
    return answer;
}

/* A failure says how far it reaches, so that combinators never try the same thing twice. */
typedef enum { MATCHED, FAILED_HERE, FAILED_FOR_SIBLINGS, FAILED_FOR_ANCESTORS } Outcome;

static bool compare_values(char operation, const char *value, const char *wanted) {
    size_t size = strlen(wanted);
    switch (operation) {
    case '=':
        return strcmp(value, wanted) == 0;
    case '~':
        return dom_list_contains(value, wanted);
    case '|':
        return g_str_has_prefix(value, wanted) && (!value[size] || value[size] == '-');
    case '^':
        return size && g_str_has_prefix(value, wanted);
    case '$':
        return size && g_str_has_suffix(value, wanted);
    default:
        return size && strstr(value, wanted);
    }
}

static bool matches_attribute(const Part *part, const DomNode *element) {
    const char *value = dom_attribute(element, part->name);
    if (!value || !part->operation)
        return value != NULL;
    if (!part->ignore_case)
        return compare_values(part->operation, value, part->value);
    g_autofree char *lower = g_ascii_strdown(value, -1);
    g_autofree char *wanted = g_ascii_strdown(part->value, -1);
    return compare_values(part->operation, lower, wanted);
}

/* From 1. Counting by type gives up once it has passed `enough`. */
static int position(const DomNode *element, bool from_end, bool of_type, int enough) {
    if (!element->parent)
        return 1;
    if (!of_type) {
        uint32_t index = dom_element_index(element);
        return (int)(from_end ? element->parent->element_count - index : index + 1);
    }
    int count = 0;
    for (const DomNode *node = element; node && count <= enough;
         node = from_end ? node->next : node->previous)
        count += node->name == element->name;
    return count;
}

static int position_for(const Part *part, const DomNode *element, Context context) {
    if (!part->of_type || !element->parent || !context.memo ||
        element->parent->element_count <= FEW_SIBLINGS)
        return position(element, part->from_end, part->of_type, part->a > 0 ? G_MAXINT : part->b);
    if (recall(context, part, element) == UNKNOWN) {
        int count = 0;
        for (const DomNode *node = part->from_end ? element->parent->last_child
                                                  : element->parent->first_child;
             node; node = part->from_end ? node->previous : node->next)
            if (node->name == element->name)
                remember(context, part, node, ++count);
    }
    return recall(context, part, element);
}

static bool matches_nth(const Part *part, const DomNode *element, Context context) {
    int offset = position_for(part, element, context) - part->b;
    return part->a == 0 ? offset == 0 : offset % part->a == 0 && offset / part->a >= 0;
}

bool selector_is_empty(const DomNode *element) {
    for (const DomNode *child = element->first_child; child; child = child->next)
        if (child->type == DOM_ELEMENT || (child->type == DOM_TEXT && child->text_size))
            return false;
    return true;
}

static bool is_root(const DomNode *element) {
    return element->parent && element->parent->type == DOM_DOCUMENT;
}

static const DomNode *previous_element(const DomNode *node) {
    do
        node = node->previous;
    while (node && node->type != DOM_ELEMENT);
    return node;
}

static const DomNode *element_from(const DomNode *node) {
    while (node && node->type != DOM_ELEMENT)
        node = node->next;
    return node;
}

static const DomNode *parent_element(const DomNode *node) {
    return node->parent && node->parent->type == DOM_ELEMENT ? node->parent : NULL;
}

// NOLINTBEGIN(misc-no-recursion): the parser bounds a selector's length and nesting
static bool matches_list(const SelectorList *list, const DomNode *element, Context context);

static bool matches_part(const Part *part, const DomNode *element, Context context);

/* Inside :has, matching goes from left to right, so that it visits only what a combinator leads to.
   `part` is a combinator, and `end` is that of its selector. */
static bool leads_to_match(const Part *part, const Part *end, const DomNode *from, Context context);

/* Whether the element, which may be NULL, matches what follows the combinator. */
static bool matches_after(const Part *part, const Part *end, const DomNode *element,
                          Context context) {
    if (!element || element->type != DOM_ELEMENT)
        return false;
    for (part++; part < end && part->kind < PART_DESCENDANT; part++)
        if (!matches_part(part, element, context))
            return false;
    return part == end || leads_to_match(part, end, element, context);
}

/* The answer is also that of each sibling on the way. */
static bool search_later(const Part *part, const Part *end, const DomNode *from, Context context) {
    const DomNode *last = from;
    int answer = UNKNOWN;
    while (answer == UNKNOWN && (last = element_from(last->next)))
        answer = matches_after(part, end, last, context) ? true : recall(context, part, last);
    for (; from != last; from = element_from(from->next))
        remember(context, part, from, answer == true);
    return answer == true;
}

static bool search_inside(const Part *part, const Part *end, const DomNode *from, Context context) {
    const DomNode *node = from->first_child;
    size_t passed = 0;
    for (; node && !matches_after(part, end, node, context); passed++)
        node = part->kind == PART_CHILD ? node->next : dom_following(node, from);
    /* A lone tag, id or class starts no search of its own, so `passed` is the whole cost. */
    bool is_lone_name = part + 2 == end && part[1].kind <= PART_CLASS;
    bool was_short = is_lone_name && passed < FEW_SIBLINGS;
    return was_short ? node != NULL : remember(context, part, from, node != NULL);
}

static bool leads_to_match(const Part *part, const Part *end, const DomNode *from,
                           Context context) {
    if (part->kind == PART_NEXT_SIBLING)
        return matches_after(part, end, element_from(from->next), context);
    int known = recall(context, part, from);
    if (known != UNKNOWN)
        return known;
    if (part->kind == PART_LATER_SIBLING)
        return search_later(part, end, from, context);
    return from->element_count && search_inside(part, end, from, context);
}

static bool matches_has(const Part *part, const DomNode *element, Context context) {
    SelectorMemo own = {0};
    context.memo = context.memo ? context.memo : &own;
    bool found = false;
    for (guint i = 0; i < part->list->selectors->len && !found; i++) {
        const GArray *parts = g_array_index(part->list->selectors, Selector, i).parts;
        const Part *anchor = &g_array_index(parts, Part, 0);
        found = leads_to_match(anchor + 1, anchor + parts->len, element, context);
    }
    selector_memo_clear(&own);
    return found;
}

static bool matches_part(const Part *part, const DomNode *element, Context context) {
    switch (part->kind) {
    case PART_ANY:
        return true;
    case PART_TAG:
        return dom_same_name(element->name, part->name);
    case PART_ID:
        return g_strcmp0(dom_attribute(element, "id"), part->name) == 0;
    case PART_CLASS:
        return dom_has_class(element, part->name);
    case PART_ATTRIBUTE:
        return matches_attribute(part, element);
    case PART_STATE:
        return element->state & part->a;
    case PART_NOT_STATE:
        return !(element->state & part->a);
    case PART_DISABLED:
        return dom_is_disabled(element);
    case PART_ENABLED:
        return dom_can_be_disabled(element) && !dom_is_disabled(element);
    case PART_LINK:
        return element->tag == GUMBO_TAG_A && dom_attribute(element, "href");
    case PART_PLACEHOLDER_SHOWN:
        return dom_is_text_control(element) && dom_attribute(element, "placeholder") &&
               !*dom_value(element);
    case PART_ROOT:
        return is_root(element);
    case PART_SCOPE:
        return context.scope ? element == context.scope : is_root(element);
    case PART_EMPTY:
        return selector_is_empty(element);
    case PART_NTH:
        return matches_nth(part, element, context);
    case PART_ONLY:
        return position(element, false, part->of_type, 1) == 1 &&
               position(element, true, part->of_type, 1) == 1;
    case PART_IS:
    case PART_WHERE:
        return matches_list(part->list, element, context);
    case PART_NOT:
        return !matches_list(part->list, element, context);
    case PART_HAS:
        return matches_has(part, element, context);
    default:
        return false;
    }
}

static Outcome match(const Part *parts, guint count, const DomNode *element, Context context);

/* `parts[count]` is the `~` before the element's compound. */
static Outcome match_earlier(const Part *parts, guint count, const DomNode *element,
                             Context context) {
    while ((element = previous_element(element))) {
        Outcome outcome = match(parts, count, element, context);
        if (outcome != FAILED_HERE)
            return outcome;
        int known = recall(context, &parts[count], element);
        if (known != UNKNOWN)
            return (Outcome)known;
    }
    return FAILED_FOR_SIBLINGS;
}

/* Matches the first `count` parts, which end with a whole compound. */
static Outcome match(const Part *parts, guint count, const DomNode *element, Context context) {
    for (; count > 0 && parts[count - 1].kind < PART_DESCENDANT; count--)
        if (!matches_part(&parts[count - 1], element, context))
            return FAILED_HERE;
    if (count == 0)
        return MATCHED;
    PartKind combinator = parts[--count].kind;
    if (combinator == PART_LATER_SIBLING)
        return (Outcome)remember(context, &parts[count], element,
                                 match_earlier(parts, count, element, context));
    if (combinator == PART_NEXT_SIBLING) {
        element = previous_element(element);
        return element ? match(parts, count, element, context) : FAILED_FOR_SIBLINGS;
    }
    while ((element = parent_element(element))) {
        Outcome outcome = match(parts, count, element, context);
        if (outcome == MATCHED || outcome == FAILED_FOR_ANCESTORS)
            return outcome;
        if (combinator == PART_CHILD)
            return FAILED_FOR_SIBLINGS;
    }
    return FAILED_FOR_ANCESTORS;
}

static bool matches_selector(const Selector *selector, const DomNode *element, Context context) {
    const GArray *parts = selector->parts;
    return element->type == DOM_ELEMENT &&
           match(&g_array_index(parts, Part, 0), parts->len, element, context) == MATCHED;
}

static bool matches_list(const SelectorList *list, const DomNode *element, Context context) {
    for (guint i = 0; i < list->selectors->len; i++)
        if (matches_selector(&g_array_index(list->selectors, Selector, i), element, context))
            return true;
    return false;
}
// NOLINTEND(misc-no-recursion)

bool selector_matches(const SelectorList *list, const DomNode *element, const DomNode *scope) {
    return matches_list(list, element, (Context){.scope = scope});
}

int32_t selector_match_specificity(const SelectorList *list, const DomNode *element,
                                   SelectorMemo *memo) {
    int32_t highest = -1;
    for (guint i = 0; i < list->selectors->len; i++) {
        const Selector *selector = &g_array_index(list->selectors, Selector, i);
        if (selector->specificity > highest &&
            matches_selector(selector, element, (Context){.memo = memo}))
            highest = selector->specificity;
    }
    return highest;
}

bool selector_matches_with(const SelectorList *list, const DomNode *element, const DomNode *scope,
                           SelectorMemo *memo) {
    return matches_list(list, element, (Context){scope, memo});
}
