#include "engine/render/css/cascade.h"

#include "engine/render/css/shorthand.h"
#include "engine/render/css/syntax.h"
#include "engine/render/css/variables.h"

#include <pango/pango.h>
#include <string.h>

struct Cascade {
    const RuleSet *rules;
    CssWarnings *warnings;
    SelectorMemo *memo;
    GArray *matches;    /* RuleMatch */
    GPtrArray *ordered; /* Declaration, weakest first */
    GString *key;       /* all that a style depends on */
    GHashTable *shared; /* key -> Style */
    GPtrArray *parents; /* Styles whose addresses are in keys, and so must not be used again */
};

static void free_key(void *key) {
    g_string_free(key, TRUE);
}

Cascade *cascade_new(const RuleSet *rules, CssWarnings *warnings) {
    Cascade *cascade = g_new(Cascade, 1);
    *cascade = (Cascade){
        .rules = rules,
        .warnings = warnings,
        .memo = selector_memo_new(),
        .matches = g_array_new(FALSE, FALSE, sizeof(RuleMatch)),
        .ordered = g_ptr_array_new(),
        .key = g_string_new(NULL),
        .shared = g_hash_table_new_full((GHashFunc)g_string_hash, (GEqualFunc)g_string_equal,
                                        free_key, (GDestroyNotify)style_unref),
        .parents = g_ptr_array_new_with_free_func((GDestroyNotify)style_unref),
    };
    return cascade;
}

void cascade_free(Cascade *cascade) {
    selector_memo_free(cascade->memo);
    g_array_unref(cascade->matches);
    g_ptr_array_unref(cascade->ordered);
    g_string_free(cascade->key, TRUE);
    g_hash_table_unref(cascade->shared);
    g_ptr_array_unref(cascade->parents);
    g_free(cascade);
}

static void order_declarations(Cascade *cascade) {
    g_ptr_array_set_size(cascade->ordered, 0);
    for (int important = 0; important < 2; important++) {
        for (unsigned i = 0; i < cascade->matches->len; i++) {
            const GArray *block = g_array_index(cascade->matches, RuleMatch, i).declarations;
            for (unsigned j = 0; j < block->len; j++)
                if (g_array_index(block, Declaration, j).important == important)
                    g_ptr_array_add(cascade->ordered, &g_array_index(block, Declaration, j));
        }
    }
}

static void compute_variables(const GPtrArray *ordered, Style *style) {
    g_autoptr(GHashTable) declared = NULL;
    for (unsigned i = 0; i < ordered->len; i++) {
        const Declaration *declaration = ordered->pdata[i];
        if (!declaration->name || !css_is_custom_property(declaration->name))
            continue;
        if (!declared)
            declared = g_hash_table_new(g_str_hash, g_str_equal);
        g_hash_table_insert(declared, declaration->name, declaration->text);
    }
    if (declared) {
        g_autoptr(GHashTable) inherited = style->variables;
        style->variables = variables_compute(inherited, declared);
    }
}

/* The text that has won each property so far, if the element turns out to be left-to-right or
   right-to-left. */
typedef struct {
    const char *texts[2][PROP_COUNT];
    GPtrArray *owned;
} Winners;

static void win_with_variables(Cascade *cascade, const Declaration *declaration, const Style *style,
                               Winners *winners) {
    g_autofree char *text = variables_substitute(style->variables, declaration->text);
    g_auto(Expansion) expansion = {0};
    if (!text || !css_expand(declaration->name, g_strstrip(text), &expansion)) {
        if (text)
            css_warn_declaration(cascade->warnings, declaration->line, declaration->name, text);
        css_expand(declaration->name, "unset", &expansion);
    }
    if (expansion.has_gradient)
        css_warn_gradient(cascade->warnings, declaration->line);
    for (int i = 0; i < expansion.count; i++) {
        winners->texts[0][expansion.parts[i].property] = expansion.parts[i].text;
        winners->texts[1][expansion.parts[i].mirrored] = expansion.parts[i].text;
        g_ptr_array_add(winners->owned, g_steal_pointer(&expansion.parts[i].text));
    }
}

static void find_winners(Cascade *cascade, const Style *style, Winners *winners) {
    for (unsigned i = 0; i < cascade->ordered->len; i++) {
        const Declaration *declaration = cascade->ordered->pdata[i];
        if (!declaration->name) {
            winners->texts[0][declaration->property] = declaration->text;
            winners->texts[1][declaration->mirrored] = declaration->text;
        } else if (!css_is_custom_property(declaration->name)) {
            win_with_variables(cascade, declaration, style, winners);
        }
    }
}

/* https://www.w3.org/TR/css-display-3/#transformations */
static void blockify(Style *style, const Style *parent) {
    Keyword position = style_keyword(style, PROP_POSITION);
    Keyword outer = parent ? style_keyword(parent, PROP_DISPLAY) : KW_FLEX;
    if (position != KW_ABSOLUTE && position != KW_FIXED && outer != KW_FLEX &&
        outer != KW_INLINE_FLEX)
        return;
    CssValue *display = &style->values[PROP_DISPLAY];
    style->was_inline = display->keyword == KW_INLINE || display->keyword == KW_INLINE_BLOCK ||
                        display->keyword == KW_INLINE_FLEX;
    if (display->keyword == KW_INLINE || display->keyword == KW_INLINE_BLOCK)
        display->keyword = KW_BLOCK;
    else if (display->keyword == KW_INLINE_FLEX)
        display->keyword = KW_FLEX;
}

static Style *compute(Cascade *cascade, const Style *parent, const char *direction, Units units) {
    Style *style = style_new(parent);
    order_declarations(cascade);
    compute_variables(cascade->ordered, style);
    g_autoptr(GPtrArray) owned = g_ptr_array_new_with_free_func(g_free);
    Winners winners = {.owned = owned};
    winners.texts[0][PROP_DIRECTION] = winners.texts[1][PROP_DIRECTION] = direction;
    find_winners(cascade, style, &winners);

    /* The font size and the direction come before all that depends on them. */
    for (int property = 0; property < PROP_COUNT; property++) {
        const char *text = winners.texts[style_is_rtl(style)][property];
        units.em = style_amount(style, PROP_FONT_SIZE);
        if (!parent)
            units.rem = units.em;
        if (text)
            style_set(style, (Property)property, text, parent, &units);
        if (property == PROP_FONT_FAMILY)
            style_fit_font_size(style, parent);
    }
    blockify(style, parent);
    style_finish(style);
    return style;
}

/* What the `dir` attribute says, or NULL. */
static const char *attribute_direction(const DomNode *element) {
    const char *dir = dom_attribute(element, "dir");
    if (dir && g_ascii_strcasecmp(dir, "rtl") == 0)
        return "rtl";
    if (dir && g_ascii_strcasecmp(dir, "ltr") == 0)
        return "ltr";
    if (!cascade_direction_is_automatic(element))
        return NULL;
    g_autoptr(GString) text = g_string_new(NULL);
    if (dom_is_text_control(element))
        g_string_assign(text, dom_value(element));
    else
        dom_text_content(element, text);
    PangoDirection direction = PANGO_DIRECTION_WEAK_LTR;
    g_free(pango_log2vis_get_embedding_levels(text->str, -1, &direction));
    return direction == PANGO_DIRECTION_RTL ? "rtl" : "ltr";
}

bool cascade_direction_is_automatic(const DomNode *element) {
    const char *dir = dom_attribute(element, "dir");
    return dir ? g_ascii_strcasecmp(dir, "auto") == 0 : element->tag == GUMBO_TAG_BDI;
}

Style *cascade_style(Cascade *cascade, const DomNode *element, Style *parent, Units units) {
    rule_set_match(cascade->rules, element, cascade->memo, cascade->matches);
    const char *inline_text = dom_attribute(element, "style");
    const char *direction = attribute_direction(element);

    const uintptr_t header[] = {(uintptr_t)parent, (uintptr_t)direction, cascade->matches->len};
    GString *key = g_string_truncate(cascade->key, 0);
    g_string_append_len(key, (const char *)header, sizeof header);
    g_string_append_len(key, cascade->matches->data,
                        (gssize)(cascade->matches->len * sizeof(RuleMatch)));
    g_string_append(key, inline_text ? inline_text : "");
    Style *style = g_hash_table_lookup(cascade->shared, key);
    if (style)
        return style_ref(style);

    g_autoptr(GArray) own = NULL;
    if (inline_text) {
        own = declarations_parse(inline_text, element->line, cascade->warnings);
        g_array_append_vals(cascade->matches, &(RuleMatch){.declarations = own}, 1);
    }
    style = compute(cascade, parent, direction, units);
    g_hash_table_insert(cascade->shared, g_string_new_len(key->str, (gssize)key->len), style);
    if (parent)
        g_ptr_array_add(cascade->parents, style_ref(parent));
    return style_ref(style);
}
