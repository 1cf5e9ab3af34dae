#include "engine/render/css/condition.h"

#include "engine/dom/selector.h"
#include "engine/render/css/declarations.h"
#include "engine/render/render.h"

// NOLINTBEGIN(misc-no-recursion): the tokenizer bounds the depth
static Truth take_operand(CssSpan *span, ConditionTest *test, const void *context) {
    const CssToken *token = css_peek(*span);
    CssSpan inside;
    if (!css_take_block(span, '(', &inside))
        return css_take(span, CSS_FUNCTION) ? test(token, context) : TRUTH_INVALID;
    Truth truth = condition_evaluate(inside, test, context);
    return truth == TRUTH_INVALID ? test(token, context) : truth;
}

Truth condition_evaluate(CssSpan condition, ConditionTest *test, const void *context) {
    bool is_negated = css_take_word(&condition, "not");
    Truth truth = take_operand(&condition, test, context);
    bool needs_all = css_is_named(css_peek(condition), "and");
    while (truth && !is_negated && css_take_word(&condition, needs_all ? "and" : "or")) {
        Truth next = take_operand(&condition, test, context);
        truth = needs_all || !next ? MIN(truth, next) : MAX(truth, next);
    }
    if (!css_done(condition))
        return TRUTH_INVALID;
    return is_negated ? truth_negated(truth) : truth;
}
// NOLINTEND(misc-no-recursion)

static Truth test_support(const CssToken *token, G_GNUC_UNUSED const void *context) {
    CssSpan inside = css_inside(token);
    if (css_is_named(token, "selector")) {
        Pseudo pseudo;
        SelectorList *selector = selector_parse_rule(inside, &pseudo);
        Truth truth = truth_of(selector && pseudo != PSEUDO_OTHER);
        selector_free(selector);
        return truth;
    }
    g_autoptr(GArray) declarations = declarations_new();
    CssEntry entry;
    return truth_of(token->type == CSS_BLOCK && css_take_entry(&inside, false, &entry) &&
                    entry.kind == ENTRY_DECLARATION && css_done(inside) &&
                    declarations_add(declarations, entry.first->text, entry.value, false, 0));
}

Truth condition_supports(CssSpan condition) {
    return condition_evaluate(condition, test_support, NULL);
}

bool css_supports_condition(const char *text) {
    g_autofree char *bracketed = g_strconcat("(", text, ")", NULL);
    g_autoptr(CssTokens) tokens = css_tokenize(bracketed, -1);
    return condition_supports(css_span(tokens)) == TRUTH_YES;
}
