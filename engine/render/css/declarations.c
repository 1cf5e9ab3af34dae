#include "engine/render/css/declarations.h"

#include "engine/render/css/shorthand.h"

static void declaration_clear(void *data) {
    Declaration *declaration = data;
    g_free(declaration->name);
    css_tokens_unref(declaration->value);
}

GArray *declarations_new(void) {
    GArray *declarations = g_array_new(FALSE, FALSE, sizeof(Declaration));
    g_array_set_clear_func(declarations, declaration_clear);
    return declarations;
}

static void add_all(GArray *declarations, Declaration each, CssSpan value) {
    g_autoptr(CssTokens) word = css_copy(value);
    for (int property = 0; property < PROP_COUNT; property++) {
        if (property == PROP_DIRECTION)
            continue;
        each.property = each.mirrored = (Property)property;
        each.value = css_tokens_ref(word);
        g_array_append_val(declarations, each);
    }
}

bool declarations_add(GArray *declarations, const char *name, CssSpan value, bool important,
                      uint32_t line) {
    g_autofree char *standard = css_standard_name(name);
    Declaration declaration = {.line = line, .important = important};
    if (!css_is_whole_value(value))
        return false;
    if (css_is_custom_property(standard) ||
        (css_calls(value, "var") && css_supports_property(standard))) {
        declaration.name = g_steal_pointer(&standard);
        declaration.value = css_copy(value);
        g_array_append_val(declarations, declaration);
        return true;
    }
    if (g_str_equal(standard, "all") && css_is_wide_keyword(value)) {
        add_all(declarations, declaration, value);
        return true;
    }
    g_auto(Expansion) expansion = {0};
    if (!css_expand(standard, value, &expansion))
        return false;
    for (int i = 0; i < expansion.count; i++) {
        declaration.property = expansion.parts[i].property;
        declaration.mirrored = expansion.parts[i].mirrored;
        declaration.value = g_steal_pointer(&expansion.parts[i].value);
        g_array_append_val(declarations, declaration);
    }
    return true;
}

void declarations_add_entry(GArray *declarations, const CssEntry *entry, uint32_t line,
                            CssWarnings *warnings) {
    if (entry->kind != ENTRY_DECLARATION) {
        css_warn_text(warnings, line, "", (CssSpan){entry->first, entry->value.end});
    } else if (!declarations_add(declarations, entry->first->text, entry->value, entry->important,
                                 line)) {
        g_autofree char *name = g_ascii_strdown(entry->first->text, -1);
        css_warn_declaration(warnings, line, name, entry->value);
    }
}

GArray *declarations_parse(const char *text, uint32_t line, CssWarnings *warnings) {
    g_autoptr(CssTokens) tokens = css_tokenize(text, -1);
    GArray *declarations = declarations_new();
    LineCounter lines = {tokens->source, line};
    CssEntry entry;
    for (CssSpan block = css_span(tokens); css_take_entry(&block, false, &entry);)
        declarations_add_entry(declarations, &entry, css_line_of(&lines, entry.first), warnings);
    return declarations;
}
