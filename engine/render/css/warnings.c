#include "engine/render/css/warnings.h"

#include "engine/render/css/shorthand.h"

enum { MAX_QUOTED_CHARACTERS = 60, MAX_WARNINGS = 200 };

void css_warn(CssWarnings *warnings, uint32_t line, const char *css) {
    if (!warnings || g_hash_table_size(warnings->said) == MAX_WARNINGS)
        return;
    g_autofree char *valid = g_utf8_make_valid(css, -1);
    bool is_long = g_utf8_strlen(valid, -1) > MAX_QUOTED_CHARACTERS;
    if (is_long)
        *g_utf8_offset_to_pointer(valid, MAX_QUOTED_CHARACTERS) = '\0';

    /* Without its numbers, so that a value which changes in every frame warns only once. */
    GString *key = g_string_new(NULL);
    for (const char *at = valid; *at; at++)
        if (!g_ascii_isdigit(*at) && *at != '.' && *at != '-')
            g_string_append_c(key, *at);
    if (!g_hash_table_add(warnings->said, g_string_free(key, FALSE)) || !warnings->warn)
        return;
    g_autofree char *quoted =
        g_strconcat(g_strdelimit(valid, "\r\n", ' '), is_long ? "…" : "", NULL);
    warnings->warn(warnings->context, quoted, line);
}

void css_warn_text(CssWarnings *warnings, uint32_t line, const char *before, CssSpan text) {
    /* What is meant for one browser has a standard form beside it. */
    for (const CssToken *token = text.at; token != text.end; token++)
        if ((token->type == CSS_IDENT || token->type == CSS_FUNCTION) &&
            css_is_prefixed(token->text))
            return;
    g_autoptr(GString) css = g_string_new(before);
    css_append_tidy(css, text, NULL, NULL);
    css_warn(warnings, line, css->str);
}

/* About what no page can do here, such as be selected, touched, printed or resized. */
static bool changes_nothing(const char *name) {
    static const char *const names[] = {
        "touch-action",       "text-rendering",  "text-size-adjust",
        "font-synthesis",     "resize",          "overscroll-behavior",
        "print-color-adjust", "break-inside",    "page-break-inside",
        "scrollbar-gutter",   "transform-style", NULL};
    return css_is_prefixed(name) || g_strv_contains(names, name);
}

void css_warn_declaration(CssWarnings *warnings, uint32_t line, const char *name, CssSpan value) {
    if (changes_nothing(name))
        return;
    if (!css_supports_property(name)) {
        css_warn(warnings, line, name);
        return;
    }
    g_autofree char *before = g_strconcat(name, ": ", NULL);
    css_warn_text(warnings, line, before, value);
}
