#include "engine/dom/controls.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

DomNode *dom_select_of(const DomNode *node) {
    DomNode *parent = node->parent;
    if (parent && parent->tag == GUMBO_TAG_OPTGROUP)
        parent = parent->parent;
    return parent && parent->tag == GUMBO_TAG_SELECT ? parent : NULL;
}

DomNode *dom_next_option(const DomNode *select, const DomNode *option) {
    DomNode *node = option ? dom_following_sibling_or_up(option, select) : select->first_child;
    while (node && node->tag != GUMBO_TAG_OPTION)
        node = node->tag == GUMBO_TAG_OPTGROUP && node->parent == select
                   ? dom_following(node, select)
                   : dom_following_sibling_or_up(node, select);
    return node;
}

DomNode *dom_selected_option(const DomNode *select) {
    DomNode *option = dom_next_option(select, NULL);
    while (option && !(option->state & DOM_CHECKED))
        option = dom_next_option(select, option);
    return option;
}

unsigned dom_select_rows(const DomNode *select) {
    enum { DEFAULT_ROWS = 4 };
    const char *size = dom_attribute(select, "size");
    long rows = size ? CLAMP(strtol(size, NULL, 10), 0, DOM_MAX_NODES) : 0;
    if (dom_attribute(select, "multiple"))
        return rows ? (unsigned)rows : DEFAULT_ROWS;
    return rows > 1 ? (unsigned)rows : 0;
}

char *dom_option_label(const DomNode *option) {
    const char *label = dom_attribute(option, "label");
    if (label && *label)
        return g_strdup(label);
    g_autoptr(GString) text = g_string_new(NULL);
    dom_text_content(option, text);
    g_auto(GStrv) words = g_strsplit_set(text->str, DOM_SPACE, -1);
    GString *shown = g_string_new(NULL);
    for (char **word = words; *word; word++)
        if (**word)
            g_string_append(g_string_append(shown, shown->len ? " " : ""), *word);
    return g_string_free(shown, false);
}

static void select_only(const DomNode *select, const DomNode *chosen) {
    for (DomNode *each = NULL; (each = dom_next_option(select, each));)
        dom_set_state(each, DOM_CHECKED, each == chosen);
}

void dom_select_option(DomNode *option, bool selected) {
    const DomNode *select = dom_select_of(option);
    if (selected && select && !dom_attribute(select, "multiple"))
        select_only(select, option);
    else
        dom_set_state(option, DOM_CHECKED, selected);
}

static const DomNode *last_selected_in(const DomNode *root) {
    const DomNode *last = NULL;
    for (const DomNode *node = root; node; node = dom_following(node, root))
        if (node->tag == GUMBO_TAG_OPTION && node->state & DOM_CHECKED)
            last = node;
    return last;
}

/* https://html.spec.whatwg.org/multipage/form-elements.html#selectedness-setting-algorithm */
void dom_settle_select(DomNode *select, const DomNode *newcomer) {
    if (dom_attribute(select, "multiple"))
        return;
    const DomNode *chosen = last_selected_in(newcomer);
    if (chosen) {
        select_only(select, chosen);
    } else if (dom_select_rows(select) == 0 && !dom_selected_option(select)) {
        DomNode *first = dom_next_option(select, NULL);
        while (first && dom_is_disabled(first))
            first = dom_next_option(select, first);
        if (first)
            dom_set_state(first, DOM_CHECKED, true);
    }
}

/* https://html.spec.whatwg.org/multipage/common-microsyntaxes.html#valid-floating-point-number */
static double number_or(const char *text, double fallback) {
    if (!text || !*text || *text == '+' || text[strspn(text, "0123456789+-.eE")])
        return fallback;
    char *end;
    double number = g_ascii_strtod(text, &end);
    return *end || end[-1] == '.' || !isfinite(number) ? fallback : number;
}

/* Steps are decimal: three of 0.1 make 0.3. */
static double as_decimal(double number) {
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    return g_ascii_strtod(g_ascii_formatd(text, sizeof text, "%.15g", number), NULL);
}

static double on_step(DomRange range, double base) {
    double steps = floor(as_decimal((range.value - base) / range.step) + 0.5);
    double lowest = ceil(as_decimal((range.min - base) / range.step));
    double highest = floor(as_decimal((range.max - base) / range.step));
    double offset = CLAMP(steps, lowest, highest) * range.step;
    if (lowest > highest || !isfinite(offset))
        return range.value;
    /* What is left where the two nearly cancel has fewer digits that count. */
    double scale = pow(10, 14 - ceil(log10(fmax(fmax(fabs(base), fabs(offset)), range.step))));
    return as_decimal(isfinite(scale) ? round((base + offset) * scale) / scale : base + offset);
}

/* https://html.spec.whatwg.org/multipage/input.html#range-state-(type=range) */
DomRange dom_range(const DomNode *input) {
    const char *min = dom_attribute(input, "min"), *step = dom_attribute(input, "step");
    DomRange range = {.min = number_or(min, 0), .step = number_or(step, 1)};
    range.max = fmax(number_or(dom_attribute(input, "max"), 100), range.min);
    double value = number_or(dom_value(input), range.min / 2 + range.max / 2);
    range.value = CLAMP(value, range.min, range.max);
    if (range.step <= 0)
        range.step = 1;
    if (step && g_ascii_strcasecmp(step, "any") == 0)
        range.step = 0;
    else
        range.value = on_step(range, number_or(min, number_or(dom_attribute(input, "value"), 0)));
    return range;
}
