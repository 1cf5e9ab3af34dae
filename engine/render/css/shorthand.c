#include "engine/render/css/shorthand.h"

#include "engine/render/css/color.h"
#include "engine/render/css/syntax.h"

#include <string.h>

/* Gives texts, which it need not check, to the longhands, which all start without one. Those that
   get none are reset. */
typedef bool Splitter(char **words, Expansion *out);

typedef struct {
    const char *name;
    Splitter *split;
    const char *longhands;
} Shorthand;

static void set(Expansion *out, int index, const char *text) {
    g_free(out->parts[index].text);
    out->parts[index].text = g_strdup(text);
}

/* One to four values for the sides, or one or two for a pair. */
static bool split_repeating(char **words, Expansion *out) {
    int count = (int)g_strv_length(words);
    for (int i = 0; i < out->count; i++)
        set(out, i, i < count ? words[i] : out->parts[MAX(i - 2, 0)].text);
    return count <= out->count;
}

/* Gives `word` to the first of `count` longhands that takes it and has none yet. */
static bool offer(const char *word, int count, Expansion *out) {
    for (int i = 0; i < count; i++) {
        if (!out->parts[i].text && property_accepts(out->parts[i].property, word)) {
            set(out, i, word);
            return true;
        }
    }
    return false;
}

static bool split_any_order(char **words, Expansion *out) {
    for (; *words; words++)
        if (!offer(*words, out->count, out))
            return false;
    return true;
}

static bool split_borders(char **words, Expansion *out) {
    for (; *words; words++)
        if (!offer(*words, 3, out))
            return false;
    for (int i = 3; i < out->count; i++)
        set(out, i, out->parts[i - 3].text);
    return true;
}

/* DEVIATION: a gradient is one colour. Without any, a bar or the text on it could not be seen. */
static bool split_background(char **words, Expansion *out) {
    for (; *words; words++) {
        Color mean;
        if (color_parse_gradient(*words, &mean)) {
            g_autofree char *hex = g_strdup_printf("#%08x", mean);
            set(out, 0, hex);
            out->has_gradient = true;
        } else if (!g_str_equal(*words, "none") && !offer(*words, 1, out)) {
            return false;
        }
    }
    return true;
}

static bool split_flex(char **words, Expansion *out) {
    if (g_str_equal(words[0], "none")) {
        set(out, 1, "0");
        return !words[1];
    }
    if (!split_any_order(words, out))
        return false;
    if (!out->parts[0].text)
        set(out, 0, "1");
    if (!out->parts[2].text)
        set(out, 2, "0%");
    return true;
}

enum { FONT_PART_WEIGHT = 1, FONT_PART_SIZE, FONT_PART_LINE_HEIGHT, FONT_PART_FAMILY };

static bool split_font(char **words, Expansion *out) {
    while (*words && (g_str_equal(*words, "normal") || offer(*words, FONT_PART_SIZE, out)))
        words++;
    if (!*words)
        return false;
    set(out, FONT_PART_SIZE, *words++);
    if (*words && g_str_equal(*words, "/") && words[1]) {
        set(out, FONT_PART_LINE_HEIGHT, words[1]);
        words += 2;
    }
    out->parts[FONT_PART_FAMILY].text = g_strjoinv(" ", words);
    return true;
}

static bool split_origin(char **words, Expansion *out) {
    static const char *const names[] = {"left", "right", "top", "bottom", "center"};
    static const char *const places[] = {"0%", "100%", "0%", "100%", "50%"};
    const char *texts[2] = {words[0], words[1] ? words[1] : "center"};
    bool swapped = false;
    for (int i = 0; i < 2; i++) {
        for (int name = 0; name < (int)G_N_ELEMENTS(names); name++) {
            if (g_str_equal(texts[i], names[name])) {
                texts[i] = places[name];
                swapped |= name / 2 == 1 - i;
            }
        }
    }
    set(out, swapped, texts[0]);
    set(out, !swapped, texts[1]);
    return g_strv_length(words) <= 2;
}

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
    {"background", split_background, "background-color"},
    {"font", split_font, "font-style font-weight font-size line-height font-family"},
    {"flex", split_flex, "flex-grow flex-shrink flex-basis"},
    {"flex-flow", split_any_order, "flex-direction flex-wrap"},
    {"gap", split_repeating, "row-gap column-gap"},
    {"overflow", split_repeating, "overflow-x overflow-y"},
    {"list-style", split_any_order, "list-style-type"},
    {"text-decoration", split_any_order, "text-decoration-line"},
    {"word-wrap", split_repeating, "overflow-wrap"},
    {"transform-origin", split_origin, "transform-origin-x transform-origin-y"},
};

static const Shorthand *find_shorthand(const char *name) {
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

char *shorthand_join(const char *name, char *const texts[], int count) {
    const Shorthand *shorthand = find_shorthand(name);
    Splitter *split = shorthand ? shorthand->split : NULL;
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
            g_string_append(out, split == split_font && i == FONT_PART_LINE_HEIGHT ? " / " : " ");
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
    out->parts[out->count++].text = NULL;
}

/* A slash is a word of its own. */
static char **split_words(const char *text) {
    g_autoptr(GString) spaced = g_string_new(text);
    const char *slash = css_find(text, text + spaced->len, "/");
    if (*slash) {
        g_string_insert_c(spaced, slash - text + 1, ' ');
        g_string_insert_c(spaced, slash - text, ' ');
    }
    return css_split(spaced->str, CSS_SPACES);
}

static bool expand_shorthand(const Shorthand *shorthand, const char *text, Expansion *out) {
    g_auto(GStrv) names = g_strsplit(shorthand->longhands, " ", -1);
    for (char **name = names; *name; name++)
        add_part(out, (Property)property_find(*name), strstr(shorthand->name, "-inline"));
    g_auto(GStrv) words = split_words(text);
    Splitter *split = css_is_wide_keyword(text) ? split_repeating : shorthand->split;
    if (!words[0] || !split(words, out))
        return false;
    for (int i = 0; i < out->count; i++)
        if (!out->parts[i].text)
            set(out, i, "initial");
    return true;
}

bool css_expand(const char *name, const char *value, Expansion *expansion) {
    g_autofree char *text = g_ascii_strdown(value, -1);
    expansion->count = 0;
    int property = property_find(name);
    bool ok = true;
    if (property >= 0) {
        add_part(expansion, (Property)property, false);
        expansion->parts[0].text = g_steal_pointer(&text);
    } else {
        const Shorthand *shorthand = find_shorthand(name);
        ok = shorthand && expand_shorthand(shorthand, text, expansion);
    }
    for (int i = 0; ok && i < expansion->count; i++)
        ok = property_accepts(expansion->parts[i].property, expansion->parts[i].text);
    if (!ok)
        expansion_clear(expansion);
    return ok;
}

void expansion_clear(Expansion *expansion) {
    for (int i = 0; i < expansion->count; i++)
        g_free(expansion->parts[i].text);
    expansion->count = 0;
}
