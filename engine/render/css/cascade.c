#include "engine/render/css/cascade.h"

#include "engine/render/css/shorthand.h"
#include "engine/render/css/variables.h"
#include "engine/render/hints.h"

#include <pango/pango.h>
#include <string.h>

struct Cascade {
    const RuleSet *rules;
    CssWarnings *warnings;
    SelectorMemo *memo;
    GArray *matches;    /* RuleMatch */
    GPtrArray *ordered; /* Declaration, weakest first */
    GString *hints;     /* the CSS that an element's attributes stand for */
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
        .hints = g_string_new(NULL),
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
    g_string_free(cascade->hints, TRUE);
    g_string_free(cascade->key, TRUE);
    g_hash_table_unref(cascade->shared);
    g_ptr_array_unref(cascade->parents);
    g_free(cascade);
}

static void add_block(GPtrArray *ordered, const GArray *block, bool important) {
    for (unsigned i = 0; i < block->len; i++)
        if (g_array_index(block, Declaration, i).important == important)
            g_ptr_array_add(ordered, &g_array_index(block, Declaration, i));
}

/* Among important declarations, the layers are in reverse. */
static void order_declarations(const GArray *matches, GPtrArray *ordered) {
    const RuleMatch *each = (const void *)matches->data;
    g_ptr_array_set_size(ordered, 0);
    for (unsigned i = 0; i < matches->len; i++)
        add_block(ordered, each[i].declarations, false);
    for (unsigned end = matches->len, start = end; end > 0; end = start) {
        while (start > 0 && rank_layer(each[start - 1].rank) == rank_layer(each[end - 1].rank))
            start--;
        for (unsigned i = start; i < end; i++)
            add_block(ordered, each[i].declarations, true);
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
        g_hash_table_insert(declared, declaration->name, declaration->value);
    }
    if (declared) {
        g_autoptr(GHashTable) inherited = style->variables;
        style->variables = variables_compute(inherited, declared);
    }
}

typedef struct {
    const CssTokens *value;
    bool important;
} Winner;

/* What has won each property so far, if the element turns out to be left-to-right or
   right-to-left. */
typedef struct {
    Winner of[2][PROP_COUNT];
    GPtrArray *owned; /* CssTokens, or NULL */
} Winners;

static void win_with_variables(const Declaration *declaration, const Style *style,
                               CssWarnings *warnings, Winners *winners) {
    g_autoptr(CssTokens) value =
        variables_substitute(style->variables, css_span(declaration->value));
    g_auto(Expansion) expansion = {0};
    if (!value || !css_expand(declaration->name, css_span(value), &expansion)) {
        if (value)
            css_warn_declaration(warnings, declaration->line, declaration->name, css_span(value));
        g_autoptr(CssTokens) unset = css_tokenize("unset", -1);
        css_expand(declaration->name, css_span(unset), &expansion);
    }
    if (!winners->owned)
        winners->owned = g_ptr_array_new_with_free_func((GDestroyNotify)css_tokens_unref);
    for (int i = 0; i < expansion.count; i++) {
        winners->of[0][expansion.parts[i].property] = winners->of[1][expansion.parts[i].mirrored] =
            (Winner){expansion.parts[i].value, declaration->important};
        g_ptr_array_add(winners->owned, g_steal_pointer(&expansion.parts[i].value));
    }
}

static void find_winners(const GPtrArray *ordered, Style *style, CssWarnings *warnings,
                         Winners *winners) {
    compute_variables(ordered, style);
    for (unsigned i = 0; i < ordered->len; i++) {
        const Declaration *declaration = ordered->pdata[i];
        if (!declaration->name)
            winners->of[0][declaration->property] = winners->of[1][declaration->mirrored] =
                (Winner){declaration->value, declaration->important};
        else if (!css_is_custom_property(declaration->name))
            win_with_variables(declaration, style, warnings, winners);
    }
}

static Keyword block_form(Keyword display) {
    switch (display) {
    case KW_INLINE_FLEX:
        return KW_FLEX;
    case KW_INLINE_GRID:
        return KW_GRID;
    case KW_INLINE_TABLE:
        return KW_TABLE;
    case KW_NONE:
    case KW_FLEX:
    case KW_GRID:
    case KW_TABLE:
    case KW_LIST_ITEM:
    case KW_FLOW_ROOT:
        return display;
    default:
        return KW_BLOCK;
    }
}

/* https://www.w3.org/TR/css-display-3/#transformations */
static void blockify(Style *style, const Style *parent) {
    Keyword outer = parent ? block_form(style_keyword(parent, PROP_DISPLAY)) : KW_FLEX;
    if (style_is_out_of_flow(style))
        style->values[PROP_FLOAT].keyword = KW_NONE;
    else if (outer != KW_FLEX && outer != KW_GRID && style_keyword(style, PROP_FLOAT) == KW_NONE)
        return;
    Keyword display = style_keyword(style, PROP_DISPLAY);
    style->was_inline = style_is_inline_level(style);
    style->values[PROP_DISPLAY].keyword = (uint16_t)block_form(display);
}

static Style *compute(Cascade *cascade, const Style *parent, Units units) {
    Style *style = style_new(parent);
    style->units = units;
    order_declarations(cascade->matches, cascade->ordered);
    Winners winners = {0};
    find_winners(cascade->ordered, style, cascade->warnings, &winners);

    /* The font size and the direction come before all that depends on them. */
    for (int property = 0; property < PROP_COUNT; property++) {
        Winner winner = winners.of[style_is_rtl(style)][property];
        if (winner.value)
            style_set(style, (Property)property, winner.value, parent);
        style->is_important[property] = winner.important;
        if (property == PROP_FONT_FAMILY) {
            style_fit_font_size(style, parent);
            style->units.rem = parent ? units.rem : style->units.em;
        }
    }
    g_clear_pointer(&winners.owned, g_ptr_array_unref);
    blockify(style, parent);
    style_finish(style);
    return style;
}

Style *cascade_overlay(const Style *base, const GArray *declarations, const Style *parent,
                       CssWarnings *warnings, bool declared[PROP_COUNT]) {
    Style *style = style_copy(base);
    g_autoptr(GPtrArray) ordered = g_ptr_array_new();
    add_block(ordered, declarations, false);
    Winners winners = {0};
    find_winners(ordered, style, warnings, &winners);
    for (int property = 0; property < PROP_COUNT; property++) {
        const CssTokens *value = winners.of[style_is_rtl(style)][property].value;
        if (value && style_set(style, (Property)property, value, parent) && declared)
            declared[property] = true;
        if (property == PROP_FONT_FAMILY && winners.of[0][PROP_FONT_SIZE].value)
            style_fit_font_size(style, parent);
    }
    g_clear_pointer(&winners.owned, g_ptr_array_unref);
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

static void add_match(GArray *matches, const GArray *declarations, uint64_t rank) {
    unsigned place = matches->len;
    while (place > 0 && g_array_index(matches, RuleMatch, place - 1).rank > rank)
        place--;
    g_array_insert_vals(matches, place, &(RuleMatch){declarations, rank}, 1);
}

/* From the matches and the hints. */
static Style *shared_style(Cascade *cascade, const char *inline_text, uint32_t line, Style *parent,
                           Units units) {
    const uintptr_t header[] = {(uintptr_t)parent, cascade->matches->len, cascade->hints->len};
    GString *key = g_string_truncate(cascade->key, 0);
    g_string_append_len(key, (const char *)header, sizeof header);
    g_string_append_len(key, cascade->matches->data,
                        (gssize)(cascade->matches->len * sizeof(RuleMatch)));
    g_string_append(g_string_append(key, cascade->hints->str), inline_text ? inline_text : "");
    Style *style = g_hash_table_lookup(cascade->shared, key);
    if (style)
        return style_ref(style);

    g_autoptr(GArray) hints =
        cascade->hints->len ? declarations_parse(cascade->hints->str, 0, NULL) : NULL;
    g_autoptr(GArray) own =
        inline_text ? declarations_parse(inline_text, line, cascade->warnings) : NULL;
    if (hints)
        add_match(cascade->matches, hints, RANK_HINTS);
    if (own)
        add_match(cascade->matches, own, RANK_INLINE);
    style = compute(cascade, parent, units);
    g_hash_table_insert(cascade->shared, g_string_new_len(key->str, (gssize)key->len), style);
    if (parent)
        g_ptr_array_add(cascade->parents, style_ref(parent));
    return style_ref(style);
}

Style *cascade_style(Cascade *cascade, const DomNode *element, Style *parent, Units units) {
    rule_set_match(cascade->rules, element, PSEUDO_NONE, cascade->memo, cascade->matches);
    presentational_hints(element, g_string_truncate(cascade->hints, 0));
    const char *direction = attribute_direction(element);
    if (direction)
        g_string_append_printf(cascade->hints, "direction:%s;", direction);
    return shared_style(cascade, dom_attribute(element, "style"), element->line, parent, units);
}

Style *cascade_pseudo_style(Cascade *cascade, const DomNode *element, Pseudo pseudo,
                            Style *parent) {
    if (!rule_set_generates(cascade->rules, element, pseudo, cascade->memo))
        return NULL;
    rule_set_match(cascade->rules, element, pseudo, cascade->memo, cascade->matches);
    g_string_truncate(cascade->hints, 0);
    Style *style = shared_style(cascade, NULL, 0, parent, parent->units);
    if (!style_has_list(style, PROP_CONTENT) ||
        css_is_word(style_list(style, PROP_CONTENT), "none"))
        g_clear_pointer(&style, style_unref);
    return style;
}
