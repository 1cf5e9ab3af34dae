/* https://www.w3.org/TR/mediaqueries-4/ */
#include "engine/render/css/media.h"

#include "engine/base/geometry.h"
#include "engine/render/css/condition.h"
#include "engine/render/css/quantity.h"

#include <string.h>

static const char *word_of(const CssToken *feature, Size screen) {
    const char *const facts[][2] = {
        {"prefers-color-scheme", "light"},
        {"prefers-reduced-motion", "no-preference"},
        {"prefers-contrast", "no-preference"},
        {"forced-colors", "none"},
        {"hover", "hover"},
        {"any-hover", "hover"},
        {"pointer", "fine"},
        {"any-pointer", "fine"},
        {"display-mode", "browser"},
        {"orientation", screen.width > screen.height ? "landscape" : "portrait"}};
    for (size_t i = 0; i < G_N_ELEMENTS(facts); i++)
        if (css_is_named(feature, facts[i][0]))
            return facts[i][1];
    return NULL;
}

/* How far the feature is above `value`; NAN if either is not known. */
static double excess(const char *feature, CssSpan value, Size screen) {
    const CssToken *token = css_peek(value);
    double actual = NAN, wanted = NAN, divisor = 1;
    Quantity length;
    bool is_width = g_ascii_strcasecmp(feature, "width") == 0;
    if (is_width || g_ascii_strcasecmp(feature, "height") == 0) {
        actual = is_width ? screen.width : screen.height;
        if (css_take_length(&value, &(Units){16, 16, screen.width / 100, screen.height / 100},
                            &length) &&
            !length.has_percent)
            wanted = length.amount;
    } else if (g_ascii_strcasecmp(feature, "aspect-ratio") == 0) {
        actual = (double)screen.width / screen.height;
        if (css_take_number(&value, &wanted) && css_take_delim(&value, '/'))
            css_take_number(&value, &divisor);
    } else if (g_ascii_strcasecmp(feature, "resolution") == 0 && css_take(&value, CSS_DIMENSION)) {
        actual = css_is_named(token, "dpi") ? 96 : 1;
        wanted = token->number;
    }
    return css_done(value) ? actual - wanted / divisor : NAN;
}

enum { LESS = 1, EQUAL = 2, GREATER = 4 };

static Truth compare(double difference, unsigned accepted) {
    if (isnan(difference) || !accepted)
        return TRUTH_UNKNOWN;
    return truth_of(accepted & (difference < 0 ? LESS : difference > 0 ? GREATER : EQUAL));
}

static unsigned take_comparison(CssSpan *span) {
    unsigned accepted = css_take_delim(span, '<') ? LESS : css_take_delim(span, '>') ? GREATER : 0;
    return accepted | (css_take_delim(span, '=') ? EQUAL : 0);
}

/* Such as 400px <= width < 700px. */
static Truth test_range(CssSpan span, Size screen) {
    CssSpan before = {span.at, span.at};
    unsigned accepted = 0;
    while (css_peek(span)->type != CSS_IDENT && !css_done(span) &&
           !(accepted = take_comparison(&span)))
        before.end = css_next(&span).end;
    const CssToken *feature = css_take(&span, CSS_IDENT);
    if (!feature)
        return TRUTH_UNKNOWN;
    Truth truth =
        css_done(before) ? TRUTH_YES : compare(-excess(feature->text, before, screen), accepted);
    if (css_done(span) && !css_done(before))
        return truth;
    accepted = take_comparison(&span);
    Truth after = compare(excess(feature->text, span, screen), accepted);
    return MIN(truth, after);
}

static Truth test_feature(const CssToken *token, const void *context) {
    Size screen = *(const Size *)context;
    CssSpan span = css_inside(token);
    if (token->type == CSS_FUNCTION)
        return TRUTH_UNKNOWN;
    const CssToken *feature = css_take(&span, CSS_IDENT);
    const char *word = feature ? word_of(feature, screen) : NULL;
    if (word && css_done(span))
        return truth_of(!g_str_has_prefix(word, "no"));
    if (!feature || !css_take_delim(&span, ':'))
        return test_range(css_inside(token), screen);
    if (word)
        return truth_of(css_is_word(span, word));
    const char *name = feature->text;
    bool is_least = g_ascii_strncasecmp(name, "min-", 4) == 0;
    if (!is_least && g_ascii_strncasecmp(name, "max-", 4) != 0)
        return compare(excess(name, span, screen), EQUAL);
    return compare(excess(name + 4, span, screen), EQUAL | (is_least ? GREATER : LESS));
}

static Truth test_query(CssSpan query, Size screen) {
    Truth truth = condition_evaluate(query, test_feature, &screen);
    if (truth != TRUTH_INVALID)
        return truth;
    bool is_negated = !css_take_word(&query, "only") && css_take_word(&query, "not");
    const CssToken *type = css_take(&query, CSS_IDENT);
    if (!type || (!css_done(query) && !css_is_named(query.at, "and")))
        return TRUTH_INVALID;
    truth = truth_of(css_is_named(type, "all") || css_is_named(type, "screen"));
    if (css_take_word(&query, "and")) {
        Truth condition = condition_evaluate(query, test_feature, &screen);
        truth = MIN(truth, condition);
    }
    return is_negated ? truth_negated(truth) : truth;
}

MediaAnswer media_query(const char *text, float width, float height) {
    g_autoptr(CssTokens) tokens = css_tokenize(text, -1);
    CssSpan list = css_span(tokens);
    MediaAnswer answer = MEDIA_FAILS;
    do {
        Truth truth = test_query(css_take_until(&list, ','), (Size){width, height});
        if (truth == TRUTH_YES || !tokens->count)
            return MEDIA_MATCHES;
        answer = truth == TRUTH_NO ? answer : MEDIA_UNSUPPORTED;
    } while (css_take_delim(&list, ','));
    return answer;
}

/* A colon has a space after it, and a comparison one on each side. */
static bool spell_operator(GString *out, const CssToken *token, G_GNUC_UNUSED const void *context) {
    if (token->type != CSS_DELIM || !strchr(":<>=/", token->mark))
        return false;
    g_string_append_printf(out, " %c ", token->mark);
    return true;
}

char *media_query_text(const char *text) {
    static const char *const tidier[][2] = {{"  ", " "}, {" :", ":"}, {"< =", "<="}, {"> =", ">="}};
    g_autoptr(CssTokens) tokens = css_tokenize(text, -1);
    GString *out = g_string_new(NULL);
    for (CssSpan list = css_span(tokens); tokens->count; g_string_append(out, ", ")) {
        CssSpan query = css_take_until(&list, ','), rest = query;
        if (test_query(query, (Size){1, 1}) == TRUTH_INVALID)
            g_string_append(out, "not all");
        else if (css_take_word(&rest, "all") && css_take_word(&rest, "and"))
            css_append_tidy(out, rest, spell_operator, NULL);
        else
            css_append_tidy(out, query, spell_operator, NULL);
        if (!css_take_delim(&list, ','))
            break;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(tidier); i++)
        while (g_string_replace(out, tidier[i][0], tidier[i][1], 0))
            continue;
    return g_string_free(g_string_ascii_down(out), FALSE);
}
