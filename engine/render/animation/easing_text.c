#include "engine/render/animation/easing_text.h"

#include "engine/render/css/motion_values.h"
#include "engine/render/css/quantity.h"

#include <string.h>

bool easing_parse(const char *text, Easing *easing) {
    g_autoptr(CssTokens) tokens = css_tokenize(text, -1);
    CssSpan span = css_span(tokens);
    return css_take_easing(&span, easing) && css_done(span);
}

static const char *name_of(const Easing *easing) {
    static const char *const names[] = {"linear", "ease", "ease-in", "ease-out", "ease-in-out"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        Easing named = {0};
        if (easing_parse(names[i], &named) && named.kind == easing->kind &&
            named.count == easing->count &&
            memcmp(named.numbers, easing->numbers, named.count * sizeof *named.numbers) == 0)
            return names[i];
    }
    return NULL;
}

void easing_append(GString *out, const Easing *easing) {
    static const char *const jumps[2][2] = {{", jump-none)", ")"}, {", start)", ", jump-both)"}};
    const float *numbers = easing->numbers;
    const char *name = name_of(easing);
    if (name) {
        g_string_append(out, name);
    } else if (easing->kind == EASING_STEPS) {
        quantity_append(g_string_append(out, "steps("), numbers[0],
                        jumps[numbers[1] != 0][numbers[2] != 0]);
    } else if (easing->kind == EASING_BEZIER) {
        g_string_append(out, "cubic-bezier(");
        for (unsigned i = 0; i < easing->count; i++)
            quantity_append(out, numbers[i], i + 1 < easing->count ? ", " : ")");
    } else {
        g_string_append(out, "linear(");
        for (unsigned i = 0; i + 1 < easing->count; i += 2) {
            quantity_append(out, numbers[i + 1], " ");
            quantity_append(out, numbers[i] * 100, i + 2 < easing->count ? "%, " : "%)");
        }
    }
}
