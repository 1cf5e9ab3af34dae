/* element.style, as edits to the text of the `style` attribute. */
#include "engine/render/css/plain_style.h"
#include "engine/render/css/shorthand.h"
#include "engine/render/css/spelling.h"
#include "engine/render/render.h"

#include <string.h>

/* One "name: value" as it was written. */
typedef struct {
    char *name, *value;
    bool important;
} Entry;

#define ENTRY(entries, index) (&g_array_index(entries, Entry, index))

static char *canonical_value(const char *name, const char *value) {
    g_autoptr(CssTokens) tokens = css_tokenize(value, -1);
    GString *out = g_string_new(NULL);
    if (!css_append_specified(out, name, css_span(tokens)))
        g_string_append(out, value);
    return g_string_free(out, FALSE);
}

/* What a script's failed sum or missing variable leaves in a string. */
static bool has_no_number(CssSpan value) {
    for (const CssToken *token = value.at; token != value.end; token++) {
        if (token->type == CSS_IDENT &&
            (strstr(token->text, "NaN") || strstr(token->text, "undefined") ||
             strstr(token->text, "Infinity")))
            return true;
    }
    return false;
}

/* What no browser would take, as far as can be told without knowing all of CSS. */
static bool is_invalid(const char *name, CssSpan span) {
    if (css_is_custom_property(name))
        return false;
    if (css_done(span))
        return true;
    int property = property_find(name);
    if (property >= 0 && property_accepts((Property)property, span))
        return false;
    g_auto(Expansion) expansion = {0};
    if (!css_supports_property(name) || css_calls(span, "var") ||
        css_expand(name, span, &expansion))
        return false;
    if (property >= 0 && property_is_color((Property)property) && span.at->type != CSS_FUNCTION)
        return true;
    return has_no_number(span) ||
           (css_take_quantity(&span, NULL, &(Quantity){0}) && css_done(span));
}

static bool entry_is_invalid(const Entry *entry) {
    g_autoptr(CssTokens) tokens = css_tokenize(entry->value, -1);
    return is_invalid(entry->name, css_span(tokens));
}

static void entry_clear(void *data) {
    Entry *entry = data;
    g_free(entry->name);
    g_free(entry->value);
}

/* As it was written, or with what it left open closed. */
static char *closed_text(CssSpan value) {
    GString *out = g_string_new(NULL);
    css_append_text(out, value);
    for (const CssToken *token = value.end; token != value.at;)
        if ((--token)->is_open)
            g_string_append_c(out, token->type == CSS_STRING ? *token->source
                                                             : css_closing_bracket(token));
    return g_string_free(out, FALSE);
}

static GArray *read_entries(const char *text) {
    GArray *entries = g_array_new(FALSE, FALSE, sizeof(Entry));
    g_array_set_clear_func(entries, entry_clear);
    g_autoptr(CssTokens) tokens = css_tokenize(text ? text : "", -1);
    CssEntry read;
    for (CssSpan block = css_span(tokens); css_take_entry(&block, false, &read);) {
        if (read.kind != ENTRY_DECLARATION || !css_is_whole_value(read.value))
            continue;
        Entry entry = {css_standard_name(read.first->text), closed_text(read.value),
                       read.important};
        g_array_append_val(entries, entry);
    }
    return entries;
}

static void begin_entry(GString *out, const char *name) {
    if (out->len)
        g_string_append_c(out, ' ');
    g_string_append_c(g_string_append_c(g_string_append(out, name), ':'), ' ');
}

static void end_entry(GString *out, bool important) {
    g_string_append_c(important ? g_string_append(out, " !important") : out, ';');
}

static char *write_entries(const GArray *entries) {
    GString *out = g_string_new(NULL);
    for (unsigned i = 0; i < entries->len; i++) {
        const Entry *entry = ENTRY(entries, i);
        begin_entry(out, entry->name);
        end_entry(g_string_append(out, entry->value), entry->important);
    }
    return g_string_free(out, FALSE);
}

static bool is_closed(CssSpan span) {
    while (!css_done(span) && !span.at->is_open)
        span.at++;
    return css_done(span);
}

static char *with_entry(const char *text, PlainEntry old, const char *name, CssSpan value,
                        bool important) {
    enum { USUAL_SIZE = 120 };
    GString *out = g_string_sized_new(USUAL_SIZE);
    g_string_append_len(out, text, old.before);
    if (!css_done(value)) {
        begin_entry(out, name);
        if (!css_append_specified(out, name, value))
            css_append_text(out, value);
        end_entry(out, important);
    }
    if (*old.after)
        g_string_append(out->len ? g_string_append_c(out, ' ') : out, old.after);
    return g_string_free(out, FALSE);
}

static char *value_of(PlainEntry entry, const char *name) {
    g_autoptr(CssTokens) tokens = css_tokenize(entry.value, entry.value_size);
    CssSpan value = css_span(tokens);
    GString *out = g_string_new(NULL);
    if (!is_invalid(name, value) && !css_append_specified(out, name, value))
        css_append_text(out, value);
    return g_string_free(out, FALSE);
}

static char **longhands_of(const char *name) {
    const char *longhands = shorthand_longhands(name);
    return g_strsplit(longhands ? longhands : name, " ", -1);
}

typedef enum { COVERS_NOTHING, COVERS_PART, COVERS_ALL } Cover;

/* How much of what `other` sets is also set by `name`. */
static Cover cover(const char *name, const char *other) {
    if (g_str_equal(name, other))
        return COVERS_ALL;
    if (!shorthand_longhands(name) && !shorthand_longhands(other))
        return COVERS_NOTHING;
    g_auto(GStrv) own = longhands_of(name);
    g_auto(GStrv) others = longhands_of(other);
    unsigned count = 0;
    for (char **longhand = others; *longhand; longhand++)
        count += (unsigned)g_strv_contains((const char *const *)own, *longhand);
    if (count == 0)
        return COVERS_NOTHING;
    return count == g_strv_length(others) ? COVERS_ALL : COVERS_PART;
}

/* Replaces a shorthand with its longhands. */
static void unfold(GArray *entries, unsigned index) {
    const Entry *entry = ENTRY(entries, index);
    bool important = entry->important;
    g_auto(Expansion) expansion = {0};
    g_autoptr(CssTokens) value =
        shorthand_longhands(entry->name) ? css_tokenize(entry->value, -1) : NULL;
    if (!value || !css_expand(entry->name, css_span(value), &expansion))
        return;
    g_array_remove_index(entries, index);
    for (int i = expansion.count; i-- > 0;) {
        const char *name = property_name(expansion.parts[i].property);
        Entry part = {.name = g_strdup(name),
                      .value = canonical_value(name, expansion.parts[i].value->source),
                      .important = important};
        g_array_insert_val(entries, index, part);
    }
}

static void unfold_overlapping(GArray *entries, const char *name) {
    for (unsigned i = entries->len; i-- > 0;)
        if (cover(name, ENTRY(entries, i)->name) == COVERS_PART)
            unfold(entries, i);
}

/* It takes the place of the last entry that it replaces or overrides. */
static void put(GArray *entries, const char *name, const char *value, bool important) {
    unfold_overlapping(entries, name);
    unsigned following = 0;
    bool found = false;
    for (unsigned i = entries->len; i-- > 0;) {
        Cover covered = cover(name, ENTRY(entries, i)->name);
        found |= covered != COVERS_NOTHING;
        following += !found;
        if (covered == COVERS_ALL)
            g_array_remove_index(entries, i);
    }
    if (!*value)
        return;
    Entry entry = {
        .name = g_strdup(name), .value = canonical_value(name, value), .important = important};
    g_array_insert_val(entries, entries->len - (found ? following : 0), entry);
}

static const Entry *find(const GArray *entries, const char *name) {
    const Entry *winner = NULL;
    for (unsigned i = 0; i < entries->len; i++) {
        const Entry *entry = ENTRY(entries, i);
        if (g_str_equal(entry->name, name) && (!winner || entry->important >= winner->important))
            winner = entry;
    }
    return winner;
}

/* A shorthand whose longhands were set one by one; "" if any is missing. */
static char *join_longhands(GArray *entries, const char *name) {
    g_auto(Expansion) expansion = {0};
    css_list_longhands(name, &expansion);
    for (unsigned i = entries->len; i-- > 0;)
        unfold(entries, i);
    char *texts[MAX_LONGHANDS];
    for (int i = 0; i < expansion.count; i++) {
        const Entry *entry = find(entries, property_name(expansion.parts[i].property));
        if (!entry)
            return g_strdup("");
        texts[i] = entry->value;
    }
    return shorthand_join(name, texts, expansion.count);
}

char *inline_style_get(const char *text, const char *name, bool *important) {
    PlainEntry own;
    if (!important && plain_style_find(text ? text : "", name, &own))
        return value_of(own, name);
    g_autoptr(GArray) entries = read_entries(text);
    unfold_overlapping(entries, name);
    const Entry *entry = find(entries, name);
    const char *longhands = shorthand_longhands(name);
    if (!entry && longhands)
        entry = find(entries, longhands); /* finds one only if there is only one */
    for (unsigned i = 0; !entry && !longhands && i < entries->len; i++) {
        unfold(entries, i);
        entry = find(entries, name);
    }
    if (entry && entry_is_invalid(entry))
        entry = NULL;
    if (important)
        *important = entry && entry->important;
    if (!entry && longhands)
        return join_longhands(entries, name);
    return entry ? canonical_value(entry->name, entry->value) : g_strdup("");
}

/* Whether it would read back as one declaration. */
static bool is_one_value(const char *name, CssSpan value) {
    for (CssSpan rest = value; !css_done(rest) && !css_is_custom_property(name);)
        if (css_next(&rest).at->mark == '{')
            return false;
    return css_is_whole_value(value);
}

char *inline_style_set(const char *text, const char *name, const char *value, bool important) {
    g_autoptr(CssTokens) name_tokens = css_supports_property(name) ? NULL : css_tokenize(name, -1);
    g_autoptr(CssTokens) tokens = css_tokenize(value, -1);
    CssSpan span = css_span(tokens);
    if ((name_tokens && !css_is_word(css_span(name_tokens), name)) || !is_one_value(name, span) ||
        (!css_done(span) && is_invalid(name, span)))
        return NULL;
    text = text ? text : "";
    PlainEntry own;
    if (is_closed(span) && plain_style_find(text, name, &own))
        return with_entry(text, own, name, span, important);
    g_autofree char *clean = closed_text(span);
    g_autoptr(GArray) entries = read_entries(text);
    put(entries, name, clean, important);
    return write_entries(entries);
}

static GArray *read_normalized(const char *text) {
    g_autoptr(GArray) written = read_entries(text);
    GArray *entries = read_entries(NULL);
    for (unsigned i = 0; i < written->len; i++) {
        const Entry *entry = ENTRY(written, i);
        const Entry *earlier = find(entries, entry->name);
        if (!entry_is_invalid(entry) && (!earlier || entry->important >= earlier->important))
            put(entries, entry->name, entry->value, entry->important);
    }
    return entries;
}

char **inline_style_names(const char *text) {
    g_autoptr(GArray) entries = read_normalized(text);
    for (unsigned i = entries->len; i-- > 0;)
        unfold(entries, i);
    char **names = g_new0(char *, entries->len + 1);
    for (unsigned i = 0; i < entries->len; i++)
        names[i] = g_strdup(ENTRY(entries, i)->name);
    return names;
}

char *inline_style_normalize(const char *text) {
    g_autoptr(GArray) entries = read_normalized(text);
    return write_entries(entries);
}

const char *css_property_name(size_t index) {
    static const char *const unsupported[] = {"backdrop-filter",
                                              "backface-visibility",
                                              "clip-path",
                                              "color-scheme",
                                              "contain",
                                              "fill",
                                              "filter",
                                              "font-variant",
                                              "font-variant-numeric",
                                              "letter-spacing",
                                              "mix-blend-mode",
                                              "perspective",
                                              "resize",
                                              "scroll-behavior",
                                              "stroke",
                                              "touch-action",
                                              "word-spacing",
                                              "zoom"};
    if (index < PROP_COUNT)
        return property_name((Property)index);
    index -= PROP_COUNT;
    if (index < shorthand_count())
        return shorthand_name(index);
    index -= shorthand_count();
    return index < G_N_ELEMENTS(unsupported) ? unsupported[index] : NULL;
}
