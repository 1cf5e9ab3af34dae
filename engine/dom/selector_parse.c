/* https://drafts.csswg.org/selectors/#grammar */
#include "engine/dom/selector_private.h"

#include "engine/base/error.h"

#include <stdlib.h>
#include <string.h>

/* Matching recurses once for each part and each level of brackets. */
enum { MAX_NESTING = 16, MAX_PARTS = 256 };
enum { WEIGHT_TYPE = 1, WEIGHT_CLASS = 1 << 10, WEIGHT_ID = 1 << 20, WEIGHT_MAX = 1 << 30 };

typedef struct {
    const char *at;
    int nesting;
    unsigned uses;
    char *unsupported; /* the pseudo-class that stopped it */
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
    {"target", {.kind = PART_NEVER}, 0},
    {"placeholder-shown", {.kind = PART_PLACEHOLDER_SHOWN}, 0},
    {"root", {.kind = PART_ROOT}, 0},
    {"scope", {.kind = PART_SCOPE}, 0},
    {"empty", {.kind = PART_EMPTY}, SELECTOR_USES_SIBLINGS},
    {"first-child", {.kind = PART_NTH, .b = 1}, SELECTOR_USES_SIBLINGS},
    {"last-child", {.kind = PART_NTH, .b = 1, .from_end = true}, SELECTOR_USES_SIBLINGS},
    {"only-child", {.kind = PART_ONLY}, SELECTOR_USES_SIBLINGS},
    {"first-of-type", {.kind = PART_NTH, .b = 1, .of_type = true}, SELECTOR_USES_SIBLINGS},
    {"last-of-type",
     {.kind = PART_NTH, .b = 1, .from_end = true, .of_type = true},
     SELECTOR_USES_SIBLINGS},
    {"only-of-type", {.kind = PART_ONLY, .of_type = true}, SELECTOR_USES_SIBLINGS},
    {"before", {.kind = PART_NEVER}, SELECTOR_USES_PSEUDO_ELEMENT},
    {"after", {.kind = PART_NEVER}, SELECTOR_USES_PSEUDO_ELEMENT},
    {"nth-child(", {.kind = PART_NTH}, SELECTOR_USES_SIBLINGS},
    {"nth-last-child(", {.kind = PART_NTH, .from_end = true}, SELECTOR_USES_SIBLINGS},
    {"nth-of-type(", {.kind = PART_NTH, .of_type = true}, SELECTOR_USES_SIBLINGS},
    {"nth-last-of-type(",
     {.kind = PART_NTH, .from_end = true, .of_type = true},
     SELECTOR_USES_SIBLINGS},
    {"is(", {.kind = PART_IS}, 0},
    {"where(", {.kind = PART_WHERE}, 0},
    {"not(", {.kind = PART_NOT}, 0},
    {"has(", {.kind = PART_HAS}, SELECTOR_USES_HAS},
};

static bool skip_space(Parser *parser) {
    size_t length = strspn(parser->at, DOM_SPACE);
    parser->at += length;
    return length > 0;
}

static bool take(Parser *parser, char wanted) {
    if (*parser->at != wanted)
        return false;
    parser->at++;
    return true;
}

static bool take_word(Parser *parser, const char *word) {
    if (g_ascii_strncasecmp(parser->at, word, strlen(word)) != 0)
        return false;
    parser->at += strlen(word);
    return true;
}

/* Reads one byte, or one escape. */
static void take_character(Parser *parser, GString *out) {
    if (parser->at[0] != '\\' || !parser->at[1] || (parser->at++, !g_ascii_isxdigit(*parser->at))) {
        g_string_append_c(out, *parser->at++);
        return;
    }
    gunichar code = 0;
    for (int digits = 0; digits < 6 && g_ascii_isxdigit(*parser->at); digits++)
        code = code * 16 + (gunichar)g_ascii_xdigit_value(*parser->at++);
    take(parser, ' ');
    g_string_append_unichar(out, code && g_unichar_validate(code) ? code : 0xFFFD);
}

static bool is_name_character(char c) {
    return g_ascii_isalnum(c) || c == '-' || c == '_' || c == '\\' || (unsigned char)c >= 0x80;
}

static char *take_name(Parser *parser) {
    const char *first = parser->at + (*parser->at == '-');
    if (!is_name_character(*first) || g_ascii_isdigit(*first))
        return NULL;
    GString *name = g_string_new(NULL);
    while (is_name_character(*parser->at))
        take_character(parser, name);
    return g_string_free(name, false);
}

static char *take_lower_name(Parser *parser) {
    char *name = take_name(parser);
    for (char *c = name; c && *c; c++)
        *c = g_ascii_tolower(*c);
    return name;
}

static char *take_value(Parser *parser) {
    char quote = *parser->at;
    if (!take(parser, '"') && !take(parser, '\''))
        return take_name(parser);
    GString *value = g_string_new(NULL);
    while (*parser->at && !take(parser, quote))
        take_character(parser, value);
    return g_string_free(value, false);
}

/* The end of the text closes whatever is open. */
static bool take_closer(Parser *parser, char closer) {
    skip_space(parser);
    return take(parser, closer) || !*parser->at;
}

static bool parse_attribute(Parser *parser, Part *part) {
    skip_space(parser);
    if (!(part->name = take_lower_name(parser)))
        return false;
    if (take_closer(parser, ']'))
        return true;
    part->operation = *parser->at;
    if (strchr("~|^$*", part->operation))
        parser->at++;
    if (!take(parser, '='))
        return false;
    skip_space(parser);
    if (!(part->value = take_value(parser)))
        return false;
    skip_space(parser);
    part->ignore_case =
        take_word(parser, "i") || (!take_word(parser, "s") && strcmp(part->name, "type") == 0);
    return take_closer(parser, ']');
}

static int take_sign(Parser *parser) {
    return take(parser, '-') ? -1 : (take(parser, '+'), 1);
}

/* -1 if there are no digits. */
static int take_digits(Parser *parser) {
    if (!g_ascii_isdigit(*parser->at))
        return -1;
    char *end;
    long number = strtol(parser->at, &end, 10);
    parser->at = end;
    return (int)MIN(number, G_MAXINT / 2);
}

static bool parse_nth(Parser *parser, Part *part) {
    skip_space(parser);
    bool odd = take_word(parser, "odd");
    if (odd || take_word(parser, "even")) {
        part->a = 2;
        part->b = odd;
        return true;
    }
    int sign = take_sign(parser);
    int number = take_digits(parser);
    if (take_word(parser, "n")) {
        part->a = sign * (number < 0 ? 1 : number);
        skip_space(parser);
        if (*parser->at != '+' && *parser->at != '-')
            return true;
        sign = take_sign(parser);
        skip_space(parser);
        number = take_digits(parser);
    }
    part->b = sign * number;
    return number >= 0;
}

// NOLINTBEGIN(misc-no-recursion): no deeper than MAX_NESTING
static SelectorList *parse_list(Parser *parser, bool relative);

static bool parse_pseudo(Parser *parser, Part *part) {
    bool is_element = take(parser, ':');
    g_autofree char *name = take_lower_name(parser);
    if (!name)
        return false;
    if (is_element) {
        part->kind = PART_NEVER;
        parser->uses |= SELECTOR_USES_PSEUDO_ELEMENT;
        return true;
    }
    bool is_function = take(parser, '(');
    g_autofree char *key = g_strconcat(name, is_function ? "(" : "", NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(pseudo_classes); i++) {
        if (strcmp(key, pseudo_classes[i].name) != 0)
            continue;
        *part = pseudo_classes[i].part;
        parser->uses |= pseudo_classes[i].uses;
        if (!is_function)
            return true;
        if (part->kind == PART_NTH)
            return parse_nth(parser, part) && take_closer(parser, ')');
        part->list = parse_list(parser, part->kind == PART_HAS);
        return part->list && take_closer(parser, ')');
    }
    parser->unsupported = g_steal_pointer(&name);
    return false;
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

static bool parse_compound(Parser *parser, Selector *selector) {
    guint start = selector->parts->len;
    char *tag = take_lower_name(parser);
    if (tag || take(parser, '*'))
        add_part(selector, (Part){.kind = tag ? PART_TAG : PART_ANY, .name = tag});
    while (*parser->at && strchr("#.[:", *parser->at)) {
        char mark = *parser->at++;
        Part part = {.kind = mark == '#' ? PART_ID : mark == '.' ? PART_CLASS : PART_ATTRIBUTE};
        bool valid = mark == '['   ? parse_attribute(parser, &part)
                     : mark == ':' ? parse_pseudo(parser, &part)
                                   : (part.name = take_name(parser)) != NULL;
        add_part(selector, part);
        if (!valid)
            return false;
    }
    return selector->parts->len > start && selector->parts->len <= MAX_PARTS;
}

static PartKind take_combinator(Parser *parser) {
    PartKind kind = take(parser, '>')   ? PART_CHILD
                    : take(parser, '+') ? PART_NEXT_SIBLING
                    : take(parser, '~') ? PART_LATER_SIBLING
                                        : PART_DESCENDANT;
    if (kind >= PART_NEXT_SIBLING)
        parser->uses |= SELECTOR_USES_SIBLINGS;
    skip_space(parser);
    return kind;
}

static bool parse_complex(Parser *parser, Selector *selector, bool relative) {
    skip_space(parser);
    if (relative) {
        add_part(selector, (Part){.kind = PART_ANCHOR});
        add_part(selector, (Part){.kind = take_combinator(parser)});
    }
    while (parse_compound(parser, selector)) {
        bool spaced = skip_space(parser);
        if (!*parser->at || *parser->at == ',' || *parser->at == ')')
            return true;
        PartKind combinator = take_combinator(parser);
        if (combinator == PART_DESCENDANT && !spaced)
            return false;
        add_part(selector, (Part){.kind = combinator});
    }
    return false;
}

static SelectorList *parse_list(Parser *parser, bool relative) {
    if (++parser->nesting > MAX_NESTING)
        return NULL;
    SelectorList *list = g_new0(SelectorList, 1);
    list->selectors = g_array_new(false, false, sizeof(Selector));
    do {
        Selector selector = {.parts = g_array_new(false, false, sizeof(Part))};
        bool valid = parse_complex(parser, &selector, relative);
        g_array_append_val(list->selectors, selector);
        if (!valid) {
            selector_free(list);
            return NULL;
        }
    } while (take(parser, ','));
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
    Parser parser = {.at = text};
    SelectorList *list = parse_list(&parser, false);
    if (list && !*parser.at)
        return list;
    if (parser.unsupported)
        error_set(error, "'%s' uses :%s, which loopscope does not support.", text,
                  parser.unsupported);
    else
        error_set(error, "'%s' is not a valid selector.", text);
    g_free(parser.unsupported);
    selector_free(list);
    return NULL;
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
