#include "engine/render/css/media.h"

#include "engine/render/css/quantity.h"
#include "engine/render/css/syntax.h"

#include <string.h>

static MediaAnswer answer(bool matches) {
    return matches ? MEDIA_MATCHES : MEDIA_FAILS;
}

/* "name: value" */
static MediaAnswer test_feature(const char *text, float width, float height) {
    g_auto(GStrv) parts = css_split(text, ":");
    if (g_strv_length(parts) != 2)
        return MEDIA_UNSUPPORTED;
    const char *const facts[][2] = {{"prefers-color-scheme", "light"},
                                    {"prefers-reduced-motion", "no-preference"},
                                    {"hover", "hover"},
                                    {"pointer", "fine"},
                                    {"orientation", width > height ? "landscape" : "portrait"}};
    for (size_t i = 0; i < G_N_ELEMENTS(facts); i++)
        if (g_str_equal(parts[0], facts[i][0]))
            return answer(g_str_equal(parts[1], facts[i][1]));

    Quantity limit;
    bool least = g_str_has_prefix(parts[0], "min-");
    if (!(least || g_str_has_prefix(parts[0], "max-")) ||
        !quantity_parse_length(parts[1], &(Units){16, 16, width / 100, height / 100}, &limit))
        return MEDIA_UNSUPPORTED;
    const char *axis = parts[0] + strlen("min-");
    if (!g_str_equal(axis, "width") && !g_str_equal(axis, "height"))
        return MEDIA_UNSUPPORTED;
    float size = *axis == 'w' ? width : height;
    return answer(least ? size >= limit.amount : size <= limit.amount);
}

static MediaAnswer test_word(const char *word, float width, float height) {
    static const char *const always[] = {"and", "only", "all", "screen", NULL};
    g_autofree char *feature = css_function_arguments(word, "");
    if (feature)
        return test_feature(feature, width, height);
    if (g_strv_contains(always, word))
        return MEDIA_MATCHES;
    return g_str_equal(word, "print") ? MEDIA_FAILS : MEDIA_UNSUPPORTED;
}

static MediaAnswer test_query(const char *query, float width, float height) {
    g_auto(GStrv) words = css_split(query, CSS_SPACES);
    bool negated = words[0] && g_str_equal(words[0], "not");
    bool matches = true;
    for (char **word = words + negated; *word; word++) {
        MediaAnswer result = test_word(*word, width, height);
        if (result == MEDIA_UNSUPPORTED)
            return result;
        matches &= result == MEDIA_MATCHES;
    }
    return answer(matches != negated);
}

MediaAnswer media_query(const char *text, float width, float height) {
    g_autofree char *lower = g_ascii_strdown(text, -1);
    g_auto(GStrv) queries = css_split(lower, ",");
    MediaAnswer result = answer(!queries[0]);
    for (char **query = queries; *query; query++) {
        MediaAnswer one = test_query(*query, width, height);
        if (one == MEDIA_MATCHES)
            return one;
        result = MAX(result, one);
    }
    return result;
}
