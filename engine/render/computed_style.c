/* https://www.w3.org/TR/cssom-1/#resolved-values */
#include "engine/render/css/shorthand.h"
#include "engine/render/css/syntax.h"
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
    if (is_side_of(property, PROP_INSET) && box_is_positioned(box))
        return used_inset(box, (Side)(property - PROP_INSET));
    if (property == PROP_ORIGIN_X || property == PROP_ORIGIN_Y)
        return style_length(box->style, property,
                            property == PROP_ORIGIN_X ? box->border_box.width
                                                      : box->border_box.height);
    if ((property == PROP_MIN_WIDTH || property == PROP_MIN_HEIGHT) &&
        style_keyword(box->style, property) && box->parent->kind != BOX_FLEX)
        return 0;
    if ((property != PROP_WIDTH && property != PROP_HEIGHT) || box->kind == BOX_INLINE)
        return NAN;
    Rect rect = style_keyword(box->style, PROP_BOX_SIZING) == KW_BORDER_BOX ? box->border_box
                                                                            : box_content_rect(box);
    return property == PROP_WIDTH ? rect.width : rect.height;
}

static void append_transform(GString *out, const Box *box, int property) {
    Transform t = css_transform_resolve(&box->style->transforms[property - PROP_TRANSLATE],
                                        box->border_box.width, box->border_box.height);
    if (property == PROP_ROTATE) {
        quantity_append(out, atan2f(t.b, t.a) * 180 / G_PI, "deg");
    } else if (property == PROP_TRANSFORM) {
        const float numbers[] = {t.a, t.b, t.c, t.d, t.e, t.f};
        g_string_append(out, "matrix(");
        for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++)
            quantity_append(out, fabsf(numbers[i]) < 1e-6F ? 0 : numbers[i],
                            i + 1 < G_N_ELEMENTS(numbers) ? ", " : ")");
    } else {
        bool scales = property == PROP_SCALE;
        quantity_append(out, scales ? t.a : t.e, scales ? "" : "px");
        if (scales ? t.d != t.a : t.f != 0)
            quantity_append(g_string_append_c(out, ' '), scales ? t.d : t.f, scales ? "" : "px");
    }
}

static char *longhand_text(const Box *box, int property) {
    GString *out = g_string_new(NULL);
    float used = used_length(box, property);
    if (!isnan(used))
        quantity_append(out, used, "px");
    else if (property >= PROP_TRANSLATE && !style_keyword(box->style, property))
        append_transform(out, box, property);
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
    css_expand(name, "initial", &expansion);
    g_auto(GStrv) texts = g_new0(char *, expansion.count + 1);
    for (int i = 0; i < expansion.count; i++)
        texts[i] = longhand_text(box, style_is_rtl(box->style) ? expansion.parts[i].mirrored
                                                               : expansion.parts[i].property);
    return shorthand_join(name, texts, expansion.count);
}
