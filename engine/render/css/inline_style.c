/* element.style, as edits to the text of the `style` attribute. */
#include "engine/render/css/color.h"
#include "engine/render/css/shorthand.h"
#include "engine/render/css/syntax.h"
#include "engine/render/render.h"

#include <string.h>

#define ENTRY(entries, index) (&g_array_index(entries, CssEntry, index))

/* Numbers in their shortest form, and a space after each comma. */
static char *respelled(const char *value) {
    GString *out = g_string_new(NULL);
    for (const char *at = value; *at;) {
        bool starts_word = at == value || strchr(" (,/", at[-1]);
        const char *digits = at + (*at == '-' || *at == '+');
        if (starts_word && g_ascii_isdigit(digits[*digits == '.'])) {
            char *end, number[G_ASCII_DTOSTR_BUF_SIZE];
            g_string_append(out,
                            g_ascii_formatd(number, sizeof number, "%g", g_ascii_strtod(at, &end)));
            at = end;
        } else if (*at == ',') {
            g_string_append(out, ", ");
            at += 1 + strspn(at + 1, CSS_SPACES);
        } else {
            g_string_append_c(out, *at++);
        }
    }
    return g_string_free(out, FALSE);
}

/* A value as Chromium reads it back. */
static char *canonical_value(const char *name, const char *value) {
    if (css_is_custom_property(name))
        return g_strdup(value);
    int property = property_find(name);
    if (property >= 0 && property_is_length((Property)property) && g_str_equal(value, "0"))
        return g_strdup("0px");
    g_autofree char *lower = g_ascii_strdown(value, -1);
    Color color;
    if (!strpbrk(lower, "#(") || !color_parse(lower, &color)) {
        /* Names keep their case: those of fonts, variables and functions such as translateX. */
        bool has_names =
            !css_supports_property(name) || g_str_has_prefix(name, "font") || strchr(value, '(');
        return strpbrk(value, "\"'") || strstr(value, "url(")
                   ? g_strdup(value)
                   : respelled(has_names ? value : lower);
    }
    GString *out = g_string_new(NULL);
    color_append(out, color);
    return g_string_free(out, FALSE);
}

/* What no browser would take, as far as can be told without knowing all of CSS. */
static bool is_invalid(const char *name, const char *value) {
    if (css_is_custom_property(name))
        return false;
    if (!*value)
        return true;
    g_auto(Expansion) expansion = {0};
    if (!css_supports_property(name) || strstr(value, "var(") ||
        css_expand(name, value, &expansion))
        return false;
    int property = property_find(name);
    if (property >= 0 && property_is_color((Property)property) && !strchr(value, '('))
        return true;
    return quantity_parse(value, &(Units){0}, &(Quantity){0}) || strstr(value, "NaN") ||
           strstr(value, "undefined") || strstr(value, "Infinity");
}

static GArray *read_entries(const char *text) {
    g_autofree char *clean = css_without_comments(text ? text : "");
    GArray *entries = css_read_entries(clean, clean + strlen(clean));
    for (unsigned i = entries->len; i-- > 0;)
        if (!ENTRY(entries, i)->value)
            g_array_remove_index(entries, i);
    return entries;
}

static char *write_entries(const GArray *entries) {
    GString *out = g_string_new(NULL);
    for (unsigned i = 0; i < entries->len; i++) {
        const CssEntry *entry = ENTRY(entries, i);
        g_string_append_printf(out, "%s%s: %s%s;", i ? " " : "", entry->name, entry->value,
                               entry->important ? " !important" : "");
    }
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
    const CssEntry *entry = ENTRY(entries, index);
    bool important = entry->important;
    g_auto(Expansion) expansion = {0};
    if (!shorthand_longhands(entry->name) || !css_expand(entry->name, entry->value, &expansion))
        return;
    g_array_remove_index(entries, index);
    for (int i = expansion.count; i-- > 0;) {
        const char *name = property_name(expansion.parts[i].property);
        CssEntry part = {.name = g_strdup(name),
                         .value = canonical_value(name, expansion.parts[i].text),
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
    CssEntry entry = {
        .name = g_strdup(name), .value = canonical_value(name, value), .important = important};
    g_array_insert_val(entries, entries->len - (found ? following : 0), entry);
}

static const CssEntry *find(const GArray *entries, const char *name) {
    const CssEntry *winner = NULL;
    for (unsigned i = 0; i < entries->len; i++) {
        const CssEntry *entry = ENTRY(entries, i);
        if (g_str_equal(entry->name, name) && (!winner || entry->important >= winner->important))
            winner = entry;
    }
    return winner;
}

/* A shorthand whose longhands were set one by one; "" if any is missing. */
static char *join_longhands(GArray *entries, const char *name) {
    g_auto(Expansion) expansion = {0};
    css_expand(name, "initial", &expansion);
    for (unsigned i = entries->len; i-- > 0;)
        unfold(entries, i);
    char *texts[MAX_LONGHANDS];
    for (int i = 0; i < expansion.count; i++) {
        const CssEntry *entry = find(entries, property_name(expansion.parts[i].property));
        if (!entry)
            return g_strdup("");
        texts[i] = entry->value;
    }
    return shorthand_join(name, texts, expansion.count);
}

char *inline_style_get(const char *text, const char *name, bool *important) {
    g_autoptr(GArray) entries = read_entries(text);
    unfold_overlapping(entries, name);
    const CssEntry *entry = find(entries, name);
    const char *longhands = shorthand_longhands(name);
    if (!entry && longhands)
        entry = find(entries, longhands); /* finds one only if there is only one */
    for (unsigned i = 0; !entry && !longhands && i < entries->len; i++) {
        unfold(entries, i);
        entry = find(entries, name);
    }
    if (entry && is_invalid(entry->name, entry->value))
        entry = NULL;
    if (important)
        *important = entry && entry->important;
    if (!entry && longhands)
        return join_longhands(entries, name);
    return entry ? canonical_value(entry->name, entry->value) : g_strdup("");
}

char *inline_style_set(const char *text, const char *name, const char *value, bool important) {
    g_autofree char *clean = g_strstrip(css_without_comments(value));
    /* With a semicolon after it, a value that leaves a bracket or string open shows itself. */
    g_autofree char *ended = g_strconcat(clean, ";", NULL);
    const char *semicolon = ended + strlen(clean);
    if (!*name || strpbrk(name, CSS_SPACES ":;{}()[]\"'\\/") ||
        css_find(ended, semicolon + 1, ";!{") != semicolon || (*clean && is_invalid(name, clean)))
        return NULL;
    g_autoptr(GArray) entries = read_entries(text);
    put(entries, name, clean, important);
    return write_entries(entries);
}

static GArray *read_normalized(const char *text) {
    g_autoptr(GArray) written = read_entries(text);
    GArray *entries = read_entries(NULL);
    for (unsigned i = 0; i < written->len; i++) {
        const CssEntry *entry = ENTRY(written, i);
        const CssEntry *earlier = find(entries, entry->name);
        if (!is_invalid(entry->name, entry->value) &&
            (!earlier || entry->important >= earlier->important))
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
    static const char *const unsupported[] = {"animation",
                                              "animation-delay",
                                              "animation-duration",
                                              "animation-iteration-count",
                                              "animation-name",
                                              "animation-play-state",
                                              "animation-timing-function",
                                              "appearance",
                                              "aspect-ratio",
                                              "backdrop-filter",
                                              "background-image",
                                              "background-position",
                                              "background-repeat",
                                              "background-size",
                                              "border-collapse",
                                              "box-shadow",
                                              "clear",
                                              "clip-path",
                                              "color-scheme",
                                              "contain",
                                              "content",
                                              "cursor",
                                              "fill",
                                              "filter",
                                              "float",
                                              "font-variant",
                                              "font-variant-numeric",
                                              "grid",
                                              "grid-area",
                                              "grid-column",
                                              "grid-row",
                                              "grid-template-columns",
                                              "grid-template-rows",
                                              "justify-items",
                                              "letter-spacing",
                                              "mix-blend-mode",
                                              "object-fit",
                                              "perspective",
                                              "place-items",
                                              "resize",
                                              "scroll-behavior",
                                              "stroke",
                                              "text-indent",
                                              "text-overflow",
                                              "text-shadow",
                                              "touch-action",
                                              "transition",
                                              "transition-delay",
                                              "transition-duration",
                                              "transition-property",
                                              "transition-timing-function",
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
