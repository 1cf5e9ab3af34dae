#include "engine/render/css/shadow.h"

#include "engine/render/css/color.h"

bool css_read_shadow(CssSpan item, Color current, CssShadow *shadow) {
    *shadow = (CssShadow){.color = current};
    DisplayShadow *shape = &shadow->shape;
    float *const lengths[] = {&shape->offset.x, &shape->offset.y, &shape->blur, &shape->spread};
    size_t count = 0;
    for (bool has_color = false; !css_done(item);) {
        if (!shape->is_inset && css_take_word(&item, "inset")) {
            shape->is_inset = true;
        } else if (!has_color && css_take_color(&item, current, &shadow->color)) {
            has_color = true;
        } else {
            if (count > 0)
                return false;
            for (Quantity length;
                 count < G_N_ELEMENTS(lengths) && css_take_length(&item, NULL, &length);)
                *lengths[count++] = length.has_percent ? NAN : (float)length.amount;
            if (count < 2)
                return false;
        }
    }
    return count > 0 && shape->blur >= 0 &&
           !isnan(shape->offset.x + shape->offset.y + shape->spread);
}

void css_append_shadow(GString *out, const CssShadow *shadow, bool of_box) {
    const DisplayShadow *shape = &shadow->shape;
    const float lengths[] = {shape->offset.x, shape->offset.y, shape->blur, shape->spread};
    color_append(out, shadow->color);
    for (size_t i = 0; i < G_N_ELEMENTS(lengths) - !of_box; i++)
        quantity_append(g_string_append_c(out, ' '), lengths[i], "px");
    g_string_append(out, shape->is_inset ? " inset" : "");
}
