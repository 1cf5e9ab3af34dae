#include "engine/render/css/variables.h"

#include "engine/render/css/syntax.h"

#include <string.h>

/* Each variable can double the one before it. */
enum { MAX_TEXT_BYTES = 1 << 16, MAX_DEPTH = 64 };

typedef struct {
    GHashTable *computed;
    GHashTable *pending; /* declared and not yet computed; or NULL */
    int depth;
} Scope;

static char *substitute(Scope *scope, const char *text);

static const char *look_up(Scope *scope, const char *name) {
    void *key, *raw;
    if (scope->pending && g_hash_table_steal_extended(scope->pending, name, &key, &raw)) {
        /* It is in neither table meanwhile, which ends a cycle. */
        g_hash_table_remove(scope->computed, name);
        char *text = g_str_equal(raw, "initial") ? NULL : substitute(scope, raw);
        if (text)
            g_hash_table_insert(scope->computed, g_strdup(name), text);
    }
    return scope->computed ? g_hash_table_lookup(scope->computed, name) : NULL;
}

/* The value of the var() whose arguments are start..end. */
static char *evaluate(Scope *scope, const char *start, const char *end) {
    const char *comma = css_find(start, end, ",");
    g_autofree char *name = css_trimmed(start, comma);
    const char *value = look_up(scope, name);
    if (value || comma == end)
        return g_strdup(value);
    g_autofree char *fallback = css_trimmed(comma + 1, end);
    return substitute(scope, fallback);
}

static char *substitute(Scope *scope, const char *text) {
    if (scope->depth == MAX_DEPTH)
        return NULL;
    g_autoptr(GString) out = g_string_new(NULL);
    const char *end = text + strlen(text);
    for (const char *call; (call = strstr(text, "var("));) {
        const char *arguments = call + strlen("var(");
        const char *close = css_find(arguments, end, ")");
        scope->depth++;
        g_autofree char *value = evaluate(scope, arguments, close);
        scope->depth--;
        if (!value || out->len + strlen(value) > MAX_TEXT_BYTES)
            return NULL;
        g_string_append_len(out, text, call - text);
        g_string_append(out, value);
        text = MIN(close + 1, end);
    }
    return g_strconcat(out->str, text, NULL);
}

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

char *variables_substitute(GHashTable *variables, const char *text) {
    return substitute(&(Scope){.computed = variables}, text);
}
