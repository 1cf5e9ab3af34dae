/* https://www.w3.org/TR/cssom-1/#resolved-values */
#include "engine/render/css/shorthand.h"
#include "engine/render/layout/generated.h"
#include "engine/render/layout/layout.h"
#include "engine/render/render_private.h"

static float used_inset(const Box *box, Side side) {
    const Box *origin = box->origin;
    if (!box->out_of_flow) {
        Rect container = box_content_rect(origin);
        Point offset = box_relative_offset(box, (Extent){container.width, container.height});
        float along = side == SIDE_LEFT || side == SIDE_RIGHT ? offset.x : offset.y;
        return side == SIDE_LEFT || side == SIDE_TOP ? along : 0 - along;
    }
    Rect around = box_padding_rect(origin), border_box = box->border_box;
    const float gaps[SIDE_COUNT] = {
        border_box.y - around.y, around.x + around.width - border_box.x - border_box.width,
        around.y + around.height - border_box.y - border_box.height, border_box.x - around.x};
    return gaps[side] - box->margin[side];
}

static bool is_side_of(int property, int first) {
    return property >= first && property < first + SIDE_COUNT;
}

/* The length that layout gave a property, or NAN if its computed value is the answer. */
static float used_length(const Box *box, int property) {
    if (is_side_of(property, PROP_BORDER_WIDTH))
        return style_border_width(box->style, property - PROP_BORDER_WIDTH);
    if (box->kind == BOX_NONE)
        return NAN;
    if (is_side_of(property, PROP_MARGIN))
        return box->margin[property - PROP_MARGIN];
    if (is_side_of(property, PROP_PADDING))
        return box->padding[property - PROP_PADDING];
    if (is_side_of(property, PROP_INSET) && box_is_positioned(box) &&
        style_keyword(box->style, PROP_POSITION) != KW_STICKY)
        return used_inset(box, (Side)(property - PROP_INSET));
    if (property == PROP_ORIGIN_X || property == PROP_ORIGIN_Y)
        return style_length(box->style, property,
                            property == PROP_ORIGIN_X ? box->border_box.width
                                                      : box->border_box.height);
    if ((property == PROP_MIN_WIDTH || property == PROP_MIN_HEIGHT) &&
        style_keyword(box->style, property) && box->parent->kind != BOX_FLEX &&
        box->parent->kind != BOX_GRID)
        return 0;
    if ((property != PROP_WIDTH && property != PROP_HEIGHT) || box->kind == BOX_INLINE)
        return NAN;
    Rect rect = style_keyword(box->style, PROP_BOX_SIZING) == KW_BORDER_BOX ? box->border_box
                                                                            : box_content_rect(box);
    return property == PROP_WIDTH ? rect.width : rect.height;
}

static char *longhand_text(const Box *box, int property) {
    GString *out = g_string_new(NULL);
    float used = used_length(box, property);
    if (!isnan(used))
        quantity_append(out, used, "px");
    else if (property == PROP_TRANSFORM && !style_keyword(box->style, property))
        css_append_matrix(out,
                          css_transform_resolve(&box->style->transforms[property - PROP_TRANSLATE],
                                                box->border_box.width, box->border_box.height));
    else
        style_append_value(out, box->style, (Property)property);
    return g_string_free(out, FALSE);
}

char *render_computed_style(Render *render, const DomNode *element, const char *name) {
    if (!css_is_custom_property(name) && !css_supports_property(name))
        return NULL;
    render_layout(render);
    const Box *box = element->render;
    if (!box)
        return g_strdup("");
    if (css_is_custom_property(name)) {
        const char *text =
            box->style->variables ? g_hash_table_lookup(box->style->variables, name) : NULL;
        return g_strdup(text ? text : "");
    }
    g_auto(Expansion) expansion = {0};
    css_list_longhands(name, &expansion);
    g_auto(GStrv) texts = g_new0(char *, expansion.count + 1);
    for (int i = 0; i < expansion.count; i++)
        texts[i] = longhand_text(box, style_is_rtl(box->style) ? expansion.parts[i].mirrored
                                                               : expansion.parts[i].property);
    return shorthand_join(name, texts, expansion.count);
}

char *render_computed_pseudo_style(Render *render, const DomNode *element, bool is_after,
                                   const char *name) {
    render_layout(render);
    const Box *box = element->render;
    const DomNode *node =
        box ? box->generated[is_after ? GENERATED_AFTER : GENERATED_BEFORE] : NULL;
    /* DEVIATION: one with no content has no other styles. */
    if (!node)
        return g_strdup(box && g_str_equal(name, "content") ? "none" : "");
    return render_computed_style(render, node, name);
}
