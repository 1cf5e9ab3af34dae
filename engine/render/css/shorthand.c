#include "engine/render/css/splitters.h"

#include <string.h>

typedef struct {
    const char *name;
    Splitter *split;
    const char *longhands;
} Shorthand;

#define SIDES(before, after)                                                                       \
    before "top" after " " before "right" after " " before "bottom" after " " before "left" after
#define LINE(name) name "-width " name "-style " name "-color"

/* A name with "-inline" in it lists its longhands for left-to-right text. */
static const Shorthand shorthands[] = {
    {"margin", split_repeating, SIDES("margin-", "")},
    {"padding", split_repeating, SIDES("padding-", "")},
    {"inset", split_repeating, SIDES("", "")},
    {"border-width", split_repeating, SIDES("border-", "-width")},
    {"border-style", split_repeating, SIDES("border-", "-style")},
    {"border-color", split_repeating, SIDES("border-", "-color")},
    {"border-radius", split_repeating,
     "border-top-left-radius border-top-right-radius border-bottom-right-radius "
     "border-bottom-left-radius"},
    {"border", split_borders,
     LINE("border-top") " " LINE("border-right") " " LINE("border-bottom") " " LINE("border-left")},
    {"border-top", split_any_order, LINE("border-top")},
    {"border-right", split_any_order, LINE("border-right")},
    {"border-bottom", split_any_order, LINE("border-bottom")},
    {"border-left", split_any_order, LINE("border-left")},
    {"border-inline-start", split_any_order, LINE("border-left")},
    {"border-inline-end", split_any_order, LINE("border-right")},
    {"outline", split_any_order, LINE("outline")},
    {"margin-block", split_repeating, "margin-top margin-bottom"},
    {"margin-block-start", split_repeating, "margin-top"},
    {"margin-block-end", split_repeating, "margin-bottom"},
    {"margin-inline", split_repeating, "margin-left margin-right"},
    {"margin-inline-start", split_repeating, "margin-left"},
    {"margin-inline-end", split_repeating, "margin-right"},
    {"padding-block", split_repeating, "padding-top padding-bottom"},
    {"padding-block-start", split_repeating, "padding-top"},
    {"padding-block-end", split_repeating, "padding-bottom"},
    {"padding-inline", split_repeating, "padding-left padding-right"},
    {"padding-inline-start", split_repeating, "padding-left"},
    {"padding-inline-end", split_repeating, "padding-right"},
    {"inset-inline-start", split_repeating, "left"},
    {"inset-inline-end", split_repeating, "right"},
    {"inset-block", split_repeating, "top bottom"},
    {"inset-block-start", split_repeating, "top"},
    {"inset-block-end", split_repeating, "bottom"},
    {"inset-inline", split_repeating, "left right"},
    {"border-block", split_borders, LINE("border-top") " " LINE("border-bottom")},
    {"border-inline", split_borders, LINE("border-left") " " LINE("border-right")},
    {"border-block-start", split_any_order, LINE("border-top")},
    {"border-block-end", split_any_order, LINE("border-bottom")},
    {"inline-size", split_repeating, "width"},
    {"block-size", split_repeating, "height"},
    {"min-inline-size", split_repeating, "min-width"},
    {"min-block-size", split_repeating, "min-height"},
    {"max-inline-size", split_repeating, "max-width"},
    {"max-block-size", split_repeating, "max-height"},
    {"border-spacing", split_repeating,
     "-webkit-border-horizontal-spacing -webkit-border-vertical-spacing"},
    {"background", split_background,
     "background-image background-position background-size background-repeat "
     "background-attachment background-origin background-clip background-color"},
    {"transition", split_items,
     "transition-property transition-duration transition-timing-function transition-delay"},
    {"animation", split_items,
     "animation-duration animation-timing-function animation-delay animation-iteration-count "
     "animation-direction animation-fill-mode animation-play-state animation-name"},
    {"grid-row", split_grid_lines, "grid-row-start grid-row-end"},
    {"grid-column", split_grid_lines, "grid-column-start grid-column-end"},
    {"grid-area", split_grid_lines,
     "grid-row-start grid-column-start grid-row-end grid-column-end"},
    {"grid-template", split_grid, "grid-template-rows grid-template-columns grid-template-areas"},
    {"grid", split_grid,
     "grid-template-rows grid-template-columns grid-template-areas grid-auto-rows "
     "grid-auto-columns grid-auto-flow"},
    {"grid-gap", split_repeating, "row-gap column-gap"},
    {"grid-row-gap", split_repeating, "row-gap"},
    {"grid-column-gap", split_repeating, "column-gap"},
    {"place-items", split_repeating, "align-items justify-items"},
    {"place-content", split_repeating, "align-content justify-content"},
    {"place-self", split_repeating, "align-self justify-self"},
    {"font", split_font, "font-style font-weight font-size line-height font-family"},
    {"flex", split_flex, "flex-grow flex-shrink flex-basis"},
    {"flex-flow", split_any_order, "flex-direction flex-wrap"},
    {"gap", split_repeating, "row-gap column-gap"},
    {"overflow", split_repeating, "overflow-x overflow-y"},
    {"list-style", split_any_order, "list-style-position list-style-type"},
    {"text-decoration", split_any_order, "text-decoration-line"},
    {"word-wrap", split_repeating, "overflow-wrap"},
    {"transform-origin", split_origin, "transform-origin-x transform-origin-y"},
};

static const Shorthand *find_shorthand(const char *name) {
    if (css_is_custom_property(name) || property_find(name) >= 0)
        return NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(shorthands); i++)
        if (g_str_equal(shorthands[i].name, name))
            return &shorthands[i];
    return NULL;
}

const char *shorthand_longhands(const char *name) {
    const Shorthand *shorthand = find_shorthand(name);
    return shorthand ? shorthand->longhands : NULL;
}

size_t shorthand_count(void) {
    return G_N_ELEMENTS(shorthands);
}

const char *shorthand_name(size_t index) {
    return shorthands[index].name;
}

static void append_word(GString *out, const char *between, const char *word) {
    if (out->len && out->str[out->len - 1] != ' ')
        g_string_append(out, between);
    g_string_append(out, word);
}

/* Item by item. A background has all of its parts, and the others those that say something. */
static char *join_items(const Shorthand *shorthand, char *const texts[], int count) {
    static const int layer_order[] = {0,         3, 4, LAYER_POSITION, LAYER_SIZE, LAYER_ORIGIN,
                                      LAYER_CLIP};
    g_auto(Expansion) lists = {0};
    css_list_longhands(shorthand->name, &lists);
    bool is_background = shorthand->split == split_background;
    for (int i = 0; i < count; i++)
        lists.parts[i].value = css_tokenize(texts[i], -1);
    bool is_animation = lists.parts[count - 1].property == PROP_ANIMATION_NAME;
    unsigned items = css_item_count(css_span(lists.parts[is_animation ? count - 1 : 0].value));
    GString *out = g_string_new(NULL);
    for (unsigned item = 0; item < items; item++) {
        size_t start = g_string_append(out, item ? ", " : "")->len;
        if (is_background && item + 1 == items)
            g_string_append(out, texts[LAYER_COLOR]);
        for (int place = 0; place < count - is_background; place++) {
            int i = is_background ? layer_order[place] : place;
            g_autofree char *text = css_text(css_item(css_span(lists.parts[i].value), item));
            bool has_delay = g_str_has_suffix(property_name(lists.parts[i].property), "duration") &&
                             !g_str_equal(texts[i + 2], "0s");
            if (is_background || has_delay ||
                !g_str_equal(text, property_initial(lists.parts[i].property)))
                append_word(out, is_background && i == LAYER_SIZE ? " / " : " ", text);
        }
        if (out->len == start)
            g_string_append(out, is_animation ? "none" : "all");
    }
    return g_string_free(out, FALSE);
}

char *shorthand_join(const char *name, char *const texts[], int count) {
    const Shorthand *shorthand = find_shorthand(name);
    Splitter *split = shorthand ? shorthand->split : NULL;
    if (split == split_items || split == split_background)
        return join_items(shorthand, texts, count);
    bool has_slashes = split == split_grid_lines || split == split_grid;
    while (has_slashes && count > 1 &&
           g_str_equal(texts[count - 1], split == split_grid ? "none" : "auto"))
        count--;
    while (split == split_repeating && count > 1 &&
           g_str_equal(texts[count - 1], texts[MAX(count - 3, 0)]))
        count--;
    for (; split == split_borders && count > 3; count--)
        if (!g_str_equal(texts[count - 1], texts[count - 4]))
            return g_strdup("");
    GString *out = g_string_new(NULL);
    for (int i = 0; i < count; i++) {
        if (split == split_font && g_str_equal(texts[i], i == FONT_PART_WEIGHT ? "400" : "normal"))
            continue;
        if (out->len)
            g_string_append(out, has_slashes || (split == split_font && i == FONT_PART_LINE_HEIGHT)
                                     ? " / "
                                     : " ");
        g_string_append(out, texts[i]);
    }
    return g_string_free(out, FALSE);
}

bool css_supports_property(const char *name) {
    return property_find(name) >= 0 || find_shorthand(name);
}

static void add_part(Expansion *out, Property property, bool follows_direction) {
    int mirrored = (int)property;
    if (follows_direction)
        mirrored += (mirrored - PROP_INSET) % SIDE_COUNT == SIDE_LEFT ? SIDE_RIGHT - SIDE_LEFT
                                                                      : SIDE_LEFT - SIDE_RIGHT;
    out->parts[out->count].property = property;
    out->parts[out->count].mirrored = (Property)mirrored;
    out->parts[out->count++].value = NULL;
}

bool css_list_longhands(const char *name, Expansion *expansion) {
    expansion->count = 0;
    int property = property_find(name);
    if (property >= 0) {
        add_part(expansion, (Property)property, false);
        return true;
    }
    const char *names = shorthand_longhands(name);
    bool follows_direction = strstr(name, "-inline") && !g_str_has_suffix(name, "-size");
    while (names && *names) {
        size_t size = strcspn(names, " ");
        g_autofree char *longhand = g_strndup(names, size);
        add_part(expansion, (Property)property_find(longhand), follows_direction);
        names += size + (names[size] == ' ');
    }
    return names != NULL;
}

bool css_expand(const char *name, CssSpan value, Expansion *expansion) {
    if (!css_list_longhands(name, expansion))
        return false;
    bool ok = !css_done(value);
    if (property_find(name) >= 0)
        expansion->parts[0].value = css_copy(value);
    else if (ok)
        ok = (css_is_wide_keyword(value) ? split_repeating
                                         : find_shorthand(name)->split)(value, expansion);
    g_autoptr(CssTokens) initial = NULL;
    for (int i = 0; ok && i < expansion->count; i++) {
        if (expansion->parts[i].value) {
            ok =
                property_accepts(expansion->parts[i].property, css_span(expansion->parts[i].value));
        } else {
            initial = initial ? initial : css_tokenize("initial", -1);
            expansion->parts[i].value = css_tokens_ref(initial);
        }
    }
    if (!ok)
        expansion_clear(expansion);
    return ok;
}

void expansion_clear(Expansion *expansion) {
    for (int i = 0; i < expansion->count; i++)
        css_tokens_unref(expansion->parts[i].value);
    expansion->count = 0;
}

char *css_standard_name(const char *name) {
    static const char prefix[] = "-webkit-";
    if (css_is_custom_property(name))
        return g_strdup(name);
    char *lower = g_ascii_strdown(name, -1);
    if (g_str_has_prefix(lower, prefix) && css_supports_property(lower + strlen(prefix)))
        memmove(lower, lower + strlen(prefix), strlen(lower) - strlen(prefix) + 1);
    return lower;
}
