#include "engine/render/css/syntax.h"

#include <string.h>

/* The end of the escape, string or single character at `at`. */
static const char *skip_token(const char *at, const char *end) {
    if (*at == '\\')
        return at + 1 < end ? at + 2 : end;
    if (*at != '"' && *at != '\'')
        return at + 1;
    char quote = *at++;
    while (at < end && *at != quote && *at != '\n')
        at += *at == '\\' && at + 1 < end ? 2 : 1;
    return at < end ? at + 1 : end;
}

char *css_without_comments(const char *text) {
    char *copy = g_strdup(text);
    const char *end = copy + strlen(copy);
    for (char *at = copy; at < end;) {
        if (at[0] != '/' || at[1] != '*') {
            at += skip_token(at, end) - at;
            continue;
        }
        const char *close = strstr(at + 2, "*/");
        for (const char *after = close ? close + 2 : end; at < after; at++)
            if (*at != '\n')
                *at = ' ';
    }
    return copy;
}

const char *css_find(const char *start, const char *end, const char *stops) {
    int depth = 0;
    for (const char *at = start; at < end; at = skip_token(at, end)) {
        if (g_ascii_isalnum(*at))
            continue;
        if (depth == 0 && strchr(stops, *at))
            return at;
        if (*at == '(' || *at == '[' || *at == '{')
            depth++;
        else if (depth > 0 && (*at == ')' || *at == ']' || *at == '}'))
            depth--;
    }
    return end;
}

char *css_trimmed(const char *start, const char *end) {
    return g_strstrip(g_strndup(start, (size_t)(end - start)));
}

char **css_split(const char *text, const char *separators) {
    GPtrArray *parts = g_ptr_array_new();
    const char *end = text + strlen(text);
    while (text < end) {
        const char *stop = css_find(text, end, separators);
        char *part = css_trimmed(text, stop);
        if (*part)
            g_ptr_array_add(parts, part);
        else
            g_free(part);
        text = stop + 1;
    }
    g_ptr_array_add(parts, NULL);
    return (char **)g_ptr_array_free(parts, FALSE);
}

char *css_function_arguments(const char *text, const char *name) {
    size_t size = strlen(name);
    if (strncmp(text, name, size) != 0 || text[size] != '(')
        return NULL;
    const char *start = text + size + 1;
    const char *end = start + strlen(start);
    const char *close = css_find(start, end, ")");
    return close + 1 >= end ? css_trimmed(start, close) : NULL;
}

static void entry_clear(void *data) {
    CssEntry *entry = data;
    g_free(entry->name);
    g_free(entry->value);
}

static CssEntry read_entry(const char *start, const char *end) {
    const char *colon = css_find(start, end, ":");
    CssEntry entry = {.name = css_trimmed(start, colon), .position = start};
    if (colon == end)
        return entry;
    if (!css_is_custom_property(entry.name))
        for (char *at = entry.name; *at; at++)
            *at = g_ascii_tolower(*at);
    const char *bang = css_find(colon + 1, end, "!");
    if (bang < end) {
        g_autofree char *word = css_trimmed(bang + 1, end);
        entry.important = g_ascii_strcasecmp(word, "important") == 0;
    }
    entry.value = css_trimmed(colon + 1, entry.important ? bang : end);
    return entry;
}

GArray *css_read_entries(const char *start, const char *end) {
    GArray *entries = g_array_new(FALSE, FALSE, sizeof(CssEntry));
    g_array_set_clear_func(entries, entry_clear);
    while (start < end) {
        if (g_ascii_isspace(*start) || *start == ';') {
            start++;
            continue;
        }
        const char *stop = css_find(start, end, css_is_custom_property(start) ? ";" : ";{");
        CssEntry entry;
        if (stop < end && *stop == '{') {
            entry = (CssEntry){.name = css_trimmed(start, stop + 1), .position = start};
            stop = css_find(stop + 1, end, "}");
        } else {
            entry = read_entry(start, stop);
        }
        g_array_append_val(entries, entry);
        start = stop + 1;
    }
    return entries;
}
