#include "engine/render/css/warnings.h"

#include "engine/render/css/shorthand.h"

enum { MAX_QUOTED_CHARACTERS = 80 };

void css_warn(CssWarnings *warnings, uint32_t line, const char *kind, const char *name,
              const char *detail) {
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    bool is_long = g_utf8_strlen(valid, -1) > MAX_QUOTED_CHARACTERS;
    if (is_long)
        *g_utf8_offset_to_pointer(valid, MAX_QUOTED_CHARACTERS) = '\0';
    g_strdelimit(valid, "\r\n", ' ');

    /* Without its numbers, so that a value which changes in every frame warns only once. */
    GString *key = g_string_new(kind);
    for (const char *at = valid; *at; at++)
        if (!g_ascii_isdigit(*at) && *at != '.' && *at != '-')
            g_string_append_c(key, *at);
    if (!g_hash_table_add(warnings->said, g_string_free(key, FALSE)) || !warnings->warn)
        return;
    g_autofree char *message =
        g_strdup_printf("The CSS %s \"%s%s\" is not supported, and is ignored%s%s", kind, valid,
                        is_long ? "…" : "", detail ? ": " : ".", detail ? detail : "");
    warnings->warn(warnings->context, message, line);
}

void css_warn_gradient(CssWarnings *warnings, uint32_t line) {
    if (g_hash_table_add(warnings->said, g_strdup("gradient")) && warnings->warn)
        warnings->warn(warnings->context,
                       "CSS gradients are not supported: each is drawn as the mean of its colours.",
                       line);
}

void css_warn_declaration(CssWarnings *warnings, uint32_t line, const char *name,
                          const char *value) {
    if (!css_supports_property(name)) {
        css_warn(warnings, line, "property", name, NULL);
        return;
    }
    g_autofree char *both = g_strconcat(name, ": ", value, NULL);
    css_warn(warnings, line, "value in", both, NULL);
}
