#include "engine/render/css/longhand.h"

#include <string.h>

static CssTokens *initial_lists[LIST_PROPERTY_COUNT];

static bool is_list(Property property) {
    return longhands[property].syntax >= CONTENT;
}

static const Style *initial_style(void) {
    static Style initial = {.units = {16, 16, 0, 0}};
    static gsize ready;
    if (g_once_init_enter(&ready)) {
        for (int i = 0; i < PROP_COUNT; i++) {
            g_autoptr(CssTokens) tokens = css_tokenize(longhands[i].initial, -1);
            if (is_list((Property)i))
                initial_lists[i - PROP_FIRST_LIST] = g_steal_pointer(&tokens);
            else
                longhand_read(&longhands[i], css_span(tokens), &initial, &initial,
                              &initial.values[i]);
        }
        style_finish(&initial);
        g_once_init_leave(&ready, 1);
    }
    return &initial;
}

bool css_is_wide_keyword(CssSpan value) {
    return css_is_word(value, "inherit") || css_is_word(value, "initial") ||
           css_is_word(value, "unset");
}

static bool same_bytes(const void *a, const void *b, size_t size) {
    return a == b || (a && b && memcmp(a, b, size) == 0);
}

/* Takes over the reference. */
static void put_list(Style *style, Property property, CssTokens *tokens) {
    CssTokens **slot = &style->lists[(int)property - PROP_FIRST_LIST];
    css_tokens_unref(*slot);
    *slot = tokens;
}

CssSpan style_list(const Style *style, int property) {
    const CssTokens *own = style->lists[property - PROP_FIRST_LIST];
    return css_span(own ? own : initial_lists[property - PROP_FIRST_LIST]);
}

TransformList style_transform(const Style *style, int property) {
    const TransformList *list = style->functions[property - PROP_TRANSLATE];
    return list ? *list : (TransformList){0};
}

void style_set_transform(Style *style, int property, const TransformList *list) {
    int index = property - PROP_TRANSLATE;
    TransformList *copy = list->count ? g_rc_box_dup(sizeof *list, (TransformList *)list) : NULL;
    style->transforms[index] = copy ? transform_list_flatten(list) : (CssTransform){0};
    style->values[property] = (CssValue){.keyword = copy ? KW_NOT_A_KEYWORD : KW_NONE};
    g_clear_pointer(&style->functions[index], g_rc_box_release);
    style->functions[index] = copy;
}

void style_copy_property(Style *style, Property property, const Style *from) {
    style->values[property] = from->values[property];
    if (property >= PROP_TRANSLATE) {
        TransformList list = style_transform(from, (int)property);
        style_set_transform(style, (int)property, &list);
    } else if (is_list(property)) {
        put_list(style, property, css_tokens_ref(from->lists[(int)property - PROP_FIRST_LIST]));
    }
}

bool style_same(const Style *a, const Style *b, Property property) {
    int index = (int)property;
    if (index < PROP_FIRST_LIST)
        return same_bytes(&a->values[index], &b->values[index], sizeof(CssValue));
    if (index >= PROP_TRANSLATE)
        return same_bytes(a->functions[index - PROP_TRANSLATE],
                          b->functions[index - PROP_TRANSLATE], sizeof(TransformList));
    const CssTokens *first = a->lists[index - PROP_FIRST_LIST];
    const CssTokens *second = b->lists[index - PROP_FIRST_LIST];
    return first == second || (first && second && g_str_equal(first->source, second->source));
}

bool property_accepts(Property property, CssSpan value) {
    if (css_is_wide_keyword(value))
        return true;
    if (is_list(property))
        return list_value_is_valid(property, value);
    if (property >= PROP_TRANSLATE)
        return css_read_transform(property_name(property), value, NULL, &(TransformList){0});
    return longhand_read(&longhands[property], value, initial_style(), initial_style(),
                         &(CssValue){0});
}

bool style_set(Style *style, Property property, const CssTokens *value, const Style *parent) {
    CssSpan span = css_span(value);
    if (!parent)
        parent = initial_style();
    if (css_is_wide_keyword(span) ||
        (property == PROP_COLOR && css_is_word(span, "currentcolor"))) {
        bool by_default = property_is_inherited(property);
        bool inherit = css_is_word(span, "unset") ? by_default : !css_is_word(span, "initial");
        style->says_inherit |= inherit && !by_default;
        style_copy_property(style, property, inherit ? parent : initial_style());
    } else if (property >= PROP_TRANSLATE) {
        TransformList list;
        if (!css_read_transform(property_name(property), span, &style->units, &list))
            return false;
        style_set_transform(style, (int)property, &list);
    } else if (is_list(property)) {
        bool is_initial = g_ascii_strcasecmp(value->source, property_initial(property)) == 0;
        if (!is_initial && !list_value_is_valid(property, span))
            return false;
        put_list(style, property, is_initial ? NULL : css_in_pixels(value, &style->units));
    } else {
        CssValue read;
        if (!longhand_read(&longhands[property], span, style, parent, &read))
            return false;
        style->values[property] = read;
    }
    return true;
}

void style_fit_font_size(Style *style, const Style *parent) {
    CssValue *size = &style->values[PROP_FONT_SIZE];
    if (size->is_relative)
        size->amount *= value_family_scale(style) / (parent ? value_family_scale(parent) : 1);
    style->units.em = size->amount;
}

Style *style_new(const Style *parent) {
    Style *style = g_rc_box_dup(sizeof(Style), (Style *)initial_style());
    if (!parent)
        return style;
    for (int i = 0; i < PROP_COUNT; i++)
        if (longhands[i].flags & INHERITED)
            style_copy_property(style, (Property)i, parent);
    style->font = parent->font;
    style->units = parent->units;
    style->variables = parent->variables ? g_hash_table_ref(parent->variables) : NULL;
    return style;
}

Style *style_copy(const Style *style) {
    for (int i = 0; i < LIST_PROPERTY_COUNT; i++)
        css_tokens_ref(style->lists[i]);
    for (int i = 0; i < TRANSFORM_PROPERTY_COUNT; i++)
        if (style->functions[i])
            g_rc_box_acquire(style->functions[i]);
    if (style->variables)
        g_hash_table_ref(style->variables);
    return g_rc_box_dup(sizeof(Style), (Style *)style);
}

Style *style_ref(Style *style) {
    return g_rc_box_acquire(style);
}

static void style_clear(void *data) {
    Style *style = data;
    for (int i = 0; i < LIST_PROPERTY_COUNT; i++)
        css_tokens_unref(style->lists[i]);
    for (int i = 0; i < TRANSFORM_PROPERTY_COUNT; i++)
        g_clear_pointer(&style->functions[i], g_rc_box_release);
    g_clear_pointer(&style->variables, g_hash_table_unref);
}

void style_unref(Style *style) {
    if (style)
        g_rc_box_release_full(style, style_clear);
}

void style_finish(Style *style) {
    Keyword family = style_keyword(style, PROP_FONT_FAMILY);
    style->font = (Font){.size = style_amount(style, PROP_FONT_SIZE),
                         .weight = (uint16_t)style_amount(style, PROP_FONT_WEIGHT),
                         .family = family == KW_SERIF ? FONT_SERIF : FONT_SANS,
                         .italic = style_keyword(style, PROP_FONT_STYLE) != KW_NORMAL};
    if (family == KW_MONOSPACE)
        style->font.family = FONT_MONO;
    style->has_transform = false;
    for (int i = PROP_TRANSLATE; i < PROP_COUNT; i++)
        style->has_transform |= style_keyword(style, i) != KW_NONE;

    /* What scrolls on one axis cannot spill over on the other. */
    for (int axis = 0; axis < 2; axis++) {
        Keyword other = style_keyword(style, PROP_OVERFLOW_Y - axis);
        CssValue *own = &style->values[PROP_OVERFLOW_X + axis];
        if (own->keyword == KW_VISIBLE && other != KW_VISIBLE)
            own->keyword = other == KW_CLIP ? KW_CLIP : KW_AUTO;
    }
}

static bool same_variables(GHashTable *a, GHashTable *b) {
    if (a == b)
        return true;
    if (!a || !b || g_hash_table_size(a) != g_hash_table_size(b))
        return false;
    GHashTableIter entries;
    g_hash_table_iter_init(&entries, a);
    for (void *name, *text; g_hash_table_iter_next(&entries, &name, &text);)
        if (g_strcmp0(text, g_hash_table_lookup(b, name)) != 0)
            return false;
    return true;
}

unsigned style_compare(const Style *before, const Style *after) {
    if (before == after)
        return 0;
    unsigned changes = 0;
    for (int i = 0; i < PROP_COUNT; i++) {
        if (style_same(before, after, (Property)i))
            continue;
        changes |= STYLE_CHANGES_PAINT;
        changes |= longhands[i].flags & PAINT_ONLY ? 0 : STYLE_CHANGES_LAYOUT;
        changes |= longhands[i].flags & INHERITED ? STYLE_CHANGES_INHERITED : 0;
    }
    if (!same_variables(before->variables, after->variables))
        changes |= STYLE_CHANGES_INHERITED;
    return changes;
}
