/* https://drafts.csswg.org/selectors/#grammar */
#include "engine/dom/selector_private.h"

#include "engine/base/error.h"

#include <string.h>

/* Matching recurses once for each part and each level of brackets. */
enum { MAX_NESTING = 16, MAX_PARTS = 256 };
enum { WEIGHT_TYPE = 1, WEIGHT_CLASS = 1 << 10, WEIGHT_ID = 1 << 20, WEIGHT_MAX = 1 << 30 };

typedef struct {
    int nesting;
    unsigned uses;
    Pseudo *pseudo;          /* NULL outside a style rule */
    const char *unsupported; /* the pseudo-class that stopped it */
} Parser;

static const struct {
    const char *name;
    Part part;
    unsigned uses;
} pseudo_classes[] = {
    {"hover", {.kind = PART_STATE, .a = DOM_HOVER}, SELECTOR_USES_POINTER},
    {"active", {.kind = PART_STATE, .a = DOM_ACTIVE}, SELECTOR_USES_POINTER},
    {"focus", {.kind = PART_STATE, .a = DOM_FOCUS}, 0},
    {"focus-within", {.kind = PART_STATE, .a = DOM_FOCUS_WITHIN}, 0},
    {"focus-visible", {.kind = PART_STATE, .a = DOM_FOCUS_VISIBLE}, 0},
    {"checked", {.kind = PART_STATE, .a = DOM_CHECKED}, 0},
    {"disabled", {.kind = PART_DISABLED}, 0},
    {"enabled", {.kind = PART_ENABLED}, 0},
    {"link", {.kind = PART_LINK}, 0},
    {"any-link", {.kind = PART_LINK}, 0},
    {"visited", {.kind = PART_NEVER}, 0},
    {"target", {.kind = PART_STATE, .a = DOM_TARGET}, 0},
    {"placeholder-shown", {.kind = PART_PLACEHOLDER_SHOWN}, 0},
    {"root", {.kind = PART_ROOT}, 0},
    {"scope", {.kind = PART_SCOPE}, 0},
    {"empty", {.kind = PART_EMPTY}, SELECTOR_USES_PLACE},
    {"first-child", {.kind = PART_NTH, .b = 1}, SELECTOR_USES_PLACE},
    {"last-child", {.kind = PART_NTH, .b = 1, .from_end = true}, SELECTOR_USES_PLACE},
    {"only-child", {.kind = PART_ONLY}, SELECTOR_USES_PLACE},
    {"first-of-type", {.kind = PART_NTH, .b = 1, .of_type = true}, SELECTOR_USES_PLACE},
    {"last-of-type",
     {.kind = PART_NTH, .b = 1, .from_end = true, .of_type = true},
     SELECTOR_USES_PLACE_FROM_END},
    {"only-of-type", {.kind = PART_ONLY, .of_type = true}, SELECTOR_USES_PLACE_FROM_END},
    {"host", {.kind = PART_NEVER}, 0},
    {"required", {.kind = PART_ATTRIBUTE}, 0}, /* that of its own name */
    {"open", {.kind = PART_STATE, .a = DOM_OPEN}, 0},
    {"defined", {.kind = PART_NOT_STATE, .a = DOM_UNDEFINED}, 0},
    {"nth-child(", {.kind = PART_NTH}, SELECTOR_USES_PLACE},
    {"nth-last-child(", {.kind = PART_NTH, .from_end = true}, SELECTOR_USES_PLACE_FROM_END},
    {"nth-of-type(", {.kind = PART_NTH, .of_type = true}, SELECTOR_USES_PLACE},
    {"nth-last-of-type(",
     {.kind = PART_NTH, .from_end = true, .of_type = true},
     SELECTOR_USES_PLACE_FROM_END},
    {"is(", {.kind = PART_IS}, 0},
    {"where(", {.kind = PART_WHERE}, 0},
    {"not(", {.kind = PART_NOT}, 0},
    {"has(", {.kind = PART_HAS}, SELECTOR_USES_HAS},
};

static char *lower_text(const CssToken *token) {
    return token ? g_ascii_strdown(token->text, -1) : NULL;
}

/* A name with no space before it. */
static const CssToken *take_joined_name(CssSpan *span) {
    return css_peek(*span)->is_spaced ? NULL : css_take(span, CSS_IDENT);
}

static bool parse_attribute(CssSpan inside, Part *part) {
    part->kind = PART_ATTRIBUTE;
    part->name = lower_text(css_take(&inside, CSS_IDENT));
    if (!part->name || css_done(inside))
        return part->name != NULL;
    const CssToken *operation = css_take(&inside, CSS_DELIM);
    if (!operation || !strchr("=~|^$*", operation->mark) ||
        (operation->mark != '=' && (css_peek(inside)->is_spaced || !css_take_delim(&inside, '='))))
        return false;
    part->operation = operation->mark;
    const CssToken *value = css_peek(inside);
    if (!css_take(&inside, CSS_IDENT) && !css_take(&inside, CSS_STRING))
        return false;
    part->value = g_strdup(value->text);
    part->ignore_case = css_take_word(&inside, "i") ||
                        (!css_take_word(&inside, "s") && strcmp(part->name, "type") == 0);
    return css_done(inside);
}

static int bounded(double number) {
    return (int)CLAMP(number, -(G_MAXINT >> 1), G_MAXINT >> 1);
}

/* The B of An+B. `tail` is what followed the n in its own token. */
static bool parse_offset(CssSpan rest, const char *tail, Part *part) {
    if (tail[0] == '-' && tail[1]) {
        part->b = bounded(g_ascii_strtod(tail, NULL));
        return !tail[1 + strspn(tail + 1, "0123456789")] && css_done(rest);
    }
    if (*tail != '-' && (*tail || css_done(rest)))
        return !*tail;
    bool is_negative = *tail || css_take_delim(&rest, '-');
    bool has_sign = is_negative || css_take_delim(&rest, '+');
    const CssToken *number = css_take(&rest, CSS_NUMBER);
    if (!number || !number->is_integer || has_sign != g_ascii_isdigit(*number->source))
        return false;
    part->b = bounded(is_negative ? -number->number : number->number);
    return css_done(rest);
}

/* https://www.w3.org/TR/css-syntax-3/#anb-microsyntax */
static bool parse_nth(CssSpan span, Part *part) {
    if (css_is_word(span, "odd") || css_is_word(span, "even")) {
        part->a = 2;
        part->b = css_is_word(span, "odd");
        return true;
    }
    bool has_plus = css_take_delim(&span, '+');
    const CssToken *first = has_plus ? take_joined_name(&span) : css_peek(span);
    if (!first || (first->type != CSS_IDENT && !first->is_integer))
        return false;
    if (!has_plus)
        css_next(&span);
    if (first->type == CSS_NUMBER) {
        part->b = bounded(first->number);
        return css_done(span);
    }
    bool has_minus = first->type == CSS_IDENT && !has_plus && first->text[0] == '-';
    part->a = first->type == CSS_IDENT ? 1 - 2 * has_minus : bounded(first->number);
    const char *unit = first->text + has_minus;
    return g_ascii_tolower(*unit) == 'n' && parse_offset(span, unit + 1, part);
}

static Pseudo pseudo_element_named(const CssToken *name) {
    if (css_is_named(name, "before"))
        return PSEUDO_BEFORE;
    return css_is_named(name, "after") ? PSEUDO_AFTER : PSEUDO_OTHER;
}

// NOLINTBEGIN(misc-no-recursion): no deeper than MAX_NESTING
static SelectorList *parse_list(Parser *parser, CssSpan span, bool relative);

static bool parse_pseudo_class(Parser *parser, const CssToken *token, Part *part) {
    g_autofree char *key = g_strconcat(token->text, token->type == CSS_FUNCTION ? "(" : "", NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(pseudo_classes); i++) {
        if (g_ascii_strcasecmp(key, pseudo_classes[i].name) != 0)
            continue;
        *part = pseudo_classes[i].part;
        parser->uses |= pseudo_classes[i].uses;
        if (part->kind == PART_ATTRIBUTE)
            part->name = lower_text(token);
        if (token->type == CSS_IDENT)
            return true;
        if (part->kind == PART_NTH)
            return parse_nth(css_inside(token), part);
        part->list = parse_list(parser, css_inside(token), part->kind == PART_HAS);
        return part->list != NULL;
    }
    parser->unsupported = token->text;
    return false;
}

/* After the first colon. */
static bool parse_pseudo(Parser *parser, CssSpan *span, Part *part) {
    bool has_two = !css_peek(*span)->is_spaced && css_take_delim(span, ':');
    const CssToken *name = css_peek(*span);
    if (name->is_spaced || (!css_take(span, CSS_IDENT) && !css_take(span, CSS_FUNCTION)))
        return false;
    Pseudo pseudo = pseudo_element_named(name);
    if (!has_two && pseudo == PSEUDO_OTHER)
        return parse_pseudo_class(parser, name, part);
    bool is_subject = parser->pseudo && parser->nesting == 1;
    part->kind = is_subject ? PART_ANY : PART_NEVER;
    if (is_subject)
        *parser->pseudo = css_done(*span) && !*parser->pseudo ? pseudo : PSEUDO_OTHER;
    return true;
}

static int32_t weight(const Part *part) {
    if (part->list) {
        int32_t highest = 0;
        for (guint i = 0; part->kind != PART_WHERE && i < part->list->selectors->len; i++)
            highest = MAX(highest, g_array_index(part->list->selectors, Selector, i).specificity);
        return highest;
    }
    if (part->kind == PART_ID)
        return WEIGHT_ID;
    if (part->kind == PART_TAG)
        return WEIGHT_TYPE;
    return part->kind == PART_ANY || part->kind >= PART_ANCHOR ? 0 : WEIGHT_CLASS;
}

static void add_part(Selector *selector, Part part) {
    g_array_append_val(selector->parts, part);
    int64_t total = (int64_t)selector->specificity + weight(&part);
    selector->specificity = (int32_t)MIN(total, WEIGHT_MAX);
}

static bool parse_simple(Parser *parser, CssSpan *span, Part *part) {
    CssSpan inside;
    if (css_take_block(span, '[', &inside))
        return parse_attribute(inside, part);
    if (css_take_delim(span, ':'))
        return parse_pseudo(parser, span, part);
    bool is_class = css_take_delim(span, '.');
    const CssToken *name = is_class ? take_joined_name(span) : css_take(span, CSS_HASH);
    *part = (Part){.kind = is_class ? PART_CLASS : PART_ID};
    part->name = name && (is_class || name->is_name) ? g_strdup(name->text) : NULL;
    return part->name != NULL;
}

static bool parse_compound(Parser *parser, CssSpan *span, Selector *selector) {
    guint start = selector->parts->len;
    char *tag = lower_text(css_take(span, CSS_IDENT));
    if (tag || css_take_delim(span, '*'))
        add_part(selector, (Part){.kind = tag ? PART_TAG : PART_ANY, .name = tag});
    while (!css_done(*span) && (selector->parts->len == start || !span->at->is_spaced) &&
           !(span->at->mark && strchr(">+~", span->at->mark))) {
        Part part = {0};
        bool valid = parse_simple(parser, span, &part);
        add_part(selector, part);
        if (!valid)
            return false;
    }
    return selector->parts->len > start && selector->parts->len <= MAX_PARTS;
}

static PartKind take_combinator(Parser *parser, CssSpan *span) {
    PartKind kind = css_take_delim(span, '>')   ? PART_CHILD
                    : css_take_delim(span, '+') ? PART_NEXT_SIBLING
                    : css_take_delim(span, '~') ? PART_LATER_SIBLING
                                                : PART_DESCENDANT;
    if (kind == PART_NEXT_SIBLING && !(parser->uses & SELECTOR_USES_PREVIOUS_SIBLING))
        parser->uses |= SELECTOR_USES_PREVIOUS_SIBLING;
    else if (kind >= PART_NEXT_SIBLING)
        parser->uses |= SELECTOR_USES_EARLIER_SIBLINGS;
    return kind;
}

static bool parse_complex(Parser *parser, CssSpan span, Selector *selector, bool relative) {
    if (relative) {
        add_part(selector, (Part){.kind = PART_ANCHOR});
        add_part(selector, (Part){.kind = take_combinator(parser, &span)});
    }
    while (parse_compound(parser, &span, selector)) {
        if (css_done(span))
            return true;
        add_part(selector, (Part){.kind = take_combinator(parser, &span)});
    }
    return false;
}

static SelectorList *parse_list(Parser *parser, CssSpan span, bool relative) {
    if (++parser->nesting > MAX_NESTING)
        return NULL;
    SelectorList *list = g_new0(SelectorList, 1);
    list->selectors = g_array_new(false, false, sizeof(Selector));
    do {
        Selector selector = {.parts = g_array_new(false, false, sizeof(Part))};
        bool valid = parse_complex(parser, css_take_until(&span, ','), &selector, relative);
        g_array_append_val(list->selectors, selector);
        if (!valid) {
            selector_free(list);
            return NULL;
        }
    } while (css_take_delim(&span, ','));
    parser->nesting--;
    list->uses = parser->uses;
    return list;
}

void selector_free(SelectorList *list) {
    if (!list)
        return;
    for (guint i = 0; i < list->selectors->len; i++) {
        GArray *parts = g_array_index(list->selectors, Selector, i).parts;
        for (guint j = 0; j < parts->len; j++) {
            Part *part = &g_array_index(parts, Part, j);
            g_free(part->name);
            g_free(part->value);
            selector_free(part->list);
        }
        g_array_free(parts, true);
    }
    g_array_free(list->selectors, true);
    g_free(list);
}
// NOLINTEND(misc-no-recursion)

SelectorList *selector_parse(const char *text, GError **error) {
    g_autoptr(CssTokens) tokens = css_tokenize(text, -1);
    Parser parser = {0};
    SelectorList *list = parse_list(&parser, css_span(tokens), false);
    if (!list && parser.unsupported)
        error_set(error, "'%s' uses :%s, which loopscope does not support.", text,
                  parser.unsupported);
    else if (!list)
        error_set(error, "'%s' is not a valid selector.", text);
    return list;
}

SelectorList *selector_parse_rule(CssSpan selector, Pseudo *pseudo) {
    *pseudo = PSEUDO_NONE;
    return parse_list(&(Parser){.pseudo = pseudo}, selector, false);
}

unsigned selector_uses(const SelectorList *list) {
    return list->uses;
}

size_t selector_count(const SelectorList *list) {
    return list->selectors->len;
}

SelectorKey selector_key(const SelectorList *list, size_t index) {
    const GArray *parts = g_array_index(list->selectors, Selector, index).parts;
    SelectorKey key = {SELECTOR_KEY_NONE, NULL};
    for (guint i = parts->len; i > 0; i--) {
        const Part *part = &g_array_index(parts, Part, i - 1);
        if (part->kind >= PART_DESCENDANT)
            break;
        if (part->kind == PART_ID)
            return (SelectorKey){SELECTOR_KEY_ID, part->name};
        if (part->kind == PART_CLASS)
            key = (SelectorKey){SELECTOR_KEY_CLASS, part->name};
        else if (part->kind == PART_TAG && !key.name)
            key = (SelectorKey){SELECTOR_KEY_TAG, part->name};
    }
    return key;
}
