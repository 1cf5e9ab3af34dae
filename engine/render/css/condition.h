/* `not`, `and`, `or` and brackets, as @media and @supports have them. */
#pragma once

#include "engine/dom/css_tokens.h"

/* In this order, `and` is the least and `or` the greatest. */
typedef enum { TRUTH_INVALID, TRUTH_NO, TRUTH_UNKNOWN, TRUTH_YES } Truth;

/* Answers for a function, or for brackets with no condition in them. */
typedef Truth ConditionTest(const CssToken *token, const void *context);

Truth condition_evaluate(CssSpan condition, ConditionTest *test, const void *context);

static inline Truth truth_of(bool is_true) {
    return is_true ? TRUTH_YES : TRUTH_NO;
}

static inline Truth truth_negated(Truth truth) {
    return truth == TRUTH_YES || truth == TRUTH_NO ? truth_of(truth == TRUTH_NO) : truth;
}

/* The condition of @supports, answered for what is supported here. */
Truth condition_supports(CssSpan condition);
