#include "engine/render/css/variables.h"

#include <string.h>

/* Each variable can double the one before it. */
enum { MAX_TEXT_BYTES = 1 << 16, MAX_DEPTH = 64 };

typedef struct {
    GHashTable *computed;
    GHashTable *pending; /* declared and not yet computed; or NULL */
    int depth;
} Scope;

// NOLINTBEGIN(misc-no-recursion): no deeper than MAX_DEPTH
static char *substitute(Scope *scope, CssSpan value);

static const char *look_up(Scope *scope, const char *name) {
    void *key, *tokens;
    if (scope->pending && g_hash_table_steal_extended(scope->pending, name, &key, &tokens) &&
        !css_is_word(css_span(tokens), "inherit") && !css_is_word(css_span(tokens), "unset")) {
        /* It is in neither table meanwhile, which ends a cycle. */
        g_hash_table_remove(scope->computed, name);
        CssSpan value = css_span(tokens);
        char *text = css_is_word(value, "initial") ? NULL : substitute(scope, value);
        if (text)
            g_hash_table_insert(scope->computed, g_strdup(name), text);
    }
    return scope->computed ? g_hash_table_lookup(scope->computed, name) : NULL;
}

static char *evaluate(Scope *scope, CssSpan arguments) {
    const CssToken *name = css_take(&arguments, CSS_IDENT);
    if (!name || scope->depth == MAX_DEPTH)
        return NULL;
    scope->depth++;
    char *text = g_strdup(look_up(scope, name->text));
    if (!text && css_take_delim(&arguments, ','))
        text = substitute(scope, arguments);
    scope->depth--;
    return text;
}

/* An empty comment keeps two tokens from becoming one: var(--count)px is no length. */
static void append_apart(GString *out, const char *text, gssize size) {
    static const char *const separators = " \t\r\n(),/*";
    if (out->len && size > 0 && !strchr(separators, out->str[out->len - 1]) &&
        !strchr(separators, *text))
        g_string_append(out, "/**/");
    g_string_append_len(out, text, size);
}

static char *substitute(Scope *scope, CssSpan value) {
    const char *copied = css_peek(value)->source, *end = copied + css_source_size(value);
    g_autoptr(GString) out = g_string_new(NULL);
    while (!css_done(value)) {
        const CssToken *token = value.at;
        CssSpan arguments;
        if (!css_take_function(&value, "var", &arguments)) {
            value.at++;
            continue;
        }
        g_autofree char *text = evaluate(scope, arguments);
        if (!text || out->len + strlen(text) > MAX_TEXT_BYTES)
            return NULL;
        append_apart(out, copied, token->source - copied);
        append_apart(out, text, (gssize)strlen(text));
        copied = token->source + token->source_size;
    }
    append_apart(out, copied, end - copied);
    return g_strdup(out->str);
}
// NOLINTEND(misc-no-recursion)

GHashTable *variables_compute(GHashTable *inherited, GHashTable *declared) {
    Scope scope = {g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free), declared, 0};
    if (inherited) {
        GHashTableIter entries;
        g_hash_table_iter_init(&entries, inherited);
        for (void *name, *text; g_hash_table_iter_next(&entries, &name, &text);)
            g_hash_table_insert(scope.computed, g_strdup(name), g_strdup(text));
    }
    g_autofree void **names = g_hash_table_get_keys_as_array(declared, NULL);
    for (void **name = names; *name; name++)
        look_up(&scope, *name);
    return scope.computed;
}

CssTokens *variables_substitute(GHashTable *variables, CssSpan value) {
    g_autofree char *text = substitute(&(Scope){.computed = variables}, value);
    return text ? css_tokenize(text, -1) : NULL;
}
