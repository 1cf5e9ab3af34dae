#include "app/page/chromium/console_text.h"

#include "app/page/chromium/devtools.h"

#include <string.h>

static void append_preview(GString *text, const json_t *preview);

static bool is(const json_t *object, const char *key, const char *value) {
    return g_str_equal(text_in(object, key), value);
}

/* A PropertyPreview has its text in "value", and an ObjectPreview in "description". */
static void append_inner(GString *text, const json_t *inner, const char *key) {
    const json_t *deeper = json_object_get(inner, "valuePreview");
    const char *words = text_in(inner, key);
    if (deeper)
        append_preview(text, deeper);
    else if (is(inner, "type", "string"))
        g_string_append_printf(text, "'%s'", words);
    else if (is(inner, "type", "function"))
        g_string_append(text, "[Function]");
    else if (is(inner, "type", "accessor"))
        g_string_append(text, "[Getter]");
    else if (is(inner, "type", "object") && !is(inner, "subtype", "null"))
        g_string_append_printf(text, "[%.*s]", (int)strcspn(words, "\n"), words);
    else
        g_string_append(text, words);
}

static void append_items(GString *text, const json_t *preview, bool is_array) {
    const json_t *entries = json_object_get(preview, "entries");
    size_t i = 0, start = text->len;
    const json_t *item = NULL;
    json_array_foreach(entries ? entries : json_object_get(preview, "properties"), i, item) {
        g_string_append(text, i ? ", " : " ");
        if (json_object_get(item, "key")) {
            append_inner(text, json_object_get(item, "key"), "description");
            g_string_append(text, " => ");
        } else if (!entries && !(is_array && g_ascii_isdigit(*text_in(item, "name")))) {
            g_string_append_printf(text, "%s: ", text_in(item, "name"));
        }
        append_inner(text, entries ? json_object_get(item, "value") : item,
                     entries ? "description" : "value");
    }
    if (json_is_true(json_object_get(preview, "overflow")))
        g_string_append(text, i ? ", …" : " …");
    if (text->len > start)
        g_string_append_c(text, ' ');
}

static void append_preview(GString *text, const json_t *preview) {
    const char *name = text_in(preview, "description");
    bool is_array = is(preview, "subtype", "array") || is(preview, "subtype", "typedarray");
    if (!g_str_equal(name, "Object") && !g_str_has_prefix(name, "Array("))
        g_string_append_printf(text, "%s ", name);
    g_string_append_c(text, is_array ? '[' : '{');
    append_items(text, preview, is_array);
    g_string_append_c(text, is_array ? ']' : '}');
}

static void append_value(GString *text, const json_t *object) {
    static const char *const described[] = {"error", "node", "regexp", "date", NULL};
    const json_t *value = json_object_get(object, "value");
    const json_t *preview = json_object_get(object, "preview");
    if (json_is_string(value))
        g_string_append(text, json_string_value(value));
    else if (json_is_boolean(value) || json_is_null(value))
        g_string_append(text, json_is_null(value)   ? "null"
                              : json_is_true(value) ? "true"
                                                    : "false");
    else if (preview && !g_strv_contains(described, text_in(object, "subtype")))
        append_preview(text, preview);
    else
        g_string_append(text,
                        text_in(object, is(object, "type", "undefined") ? "type" : "description"));
}

/* V8 has converted the values already. Returns how many arguments are used up.
   https://console.spec.whatwg.org/#formatter */
static size_t append_formatted(GString *text, const json_t *arguments) {
    size_t used = 1;
    for (const char *at = text_in(json_array_get(arguments, 0), "value"); *at; at++) {
        if (*at == '%' && at[1] && strchr("sdifoOc", at[1]) && used < json_array_size(arguments)) {
            const json_t *argument = json_array_get(arguments, used++);
            if (*++at != 'c')
                append_value(text, argument);
        } else {
            at += *at == '%' && at[1] == '%';
            g_string_append_c(text, *at);
        }
    }
    return used;
}

char *console_arguments_text(const json_t *arguments) {
    GString *text = g_string_new(NULL);
    size_t count = json_array_size(arguments);
    bool has_format = count > 1 && is(json_array_get(arguments, 0), "type", "string");
    for (size_t i = has_format ? append_formatted(text, arguments) : 0; i < count; i++) {
        g_string_append(text, i ? " " : "");
        append_value(text, json_array_get(arguments, i));
    }
    return g_string_free(text, FALSE);
}
