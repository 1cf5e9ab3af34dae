/* https://www.w3.org/TR/css-animations-2/#animations */
#include "engine/render/animation/timeline_private.h"
#include "engine/render/css/motion_values.h"

static CssSpan style_item(const Style *style, Property property, unsigned index) {
    return css_item(style_list(style, property), index);
}

double style_milliseconds(const Style *style, Property property, unsigned index) {
    CssSpan item = style_item(style, property, index);
    double milliseconds = 0;
    css_take_milliseconds(&item, &milliseconds);
    return milliseconds;
}

Easing style_easing(const Style *style, Property property, unsigned index) {
    CssSpan item = style_item(style, property, index);
    Easing easing = {0};
    css_take_easing(&item, &easing);
    return easing;
}

static Timing timing_in(const Style *style, unsigned index) {
    CssSpan count = style_item(style, PROP_ANIMATION_ITERATION_COUNT, index);
    CssSpan directions = style_item(style, PROP_ANIMATION_DIRECTION, index);
    CssSpan fills = style_item(style, PROP_ANIMATION_FILL_MODE, index);
    double iterations = 1;
    PlayDirection direction = PLAY_NORMAL;
    FillMode fill = FILL_NONE;
    css_take_iterations(&count, &iterations);
    css_take_play_direction(&directions, &direction);
    css_take_fill_mode(&fills, &fill);
    return (Timing){.delay = style_milliseconds(style, PROP_ANIMATION_DELAY, index),
                    .duration = fmax(style_milliseconds(style, PROP_ANIMATION_DURATION, index), 0),
                    .iterations = iterations,
                    .direction = direction,
                    .fill = fill};
}

static void follow_style(Animation *animation, const Style *style, unsigned index, bool is_new) {
    CssSpan state = style_item(style, PROP_ANIMATION_PLAY_STATE, index);
    bool is_paused = false;
    css_take_play_state(&state, &is_paused);
    animation->css.position = index;
    if (!animation->css.script_has_timing) {
        animation->timing = timing_in(style, index);
        animation_advance(animation);
    }
    bool changes = is_paused != animation->css.is_paused && !animation->css.script_has_play_state &&
                   animation_state(animation) != STATE_IDLE;
    animation->css.is_paused = is_paused;
    if ((is_new || changes) && is_paused)
        animation_pause(animation);
    else if (is_new || changes)
        animation_play(animation, is_new);
}

/* The last one with that name, which leaves `unmatched`; or NULL. */
static Animation *take_named(GPtrArray *unmatched, const char *name) {
    for (unsigned i = unmatched->len; i-- > 0;)
        if (g_str_equal(animation_at(unmatched, i)->name, name))
            return g_ptr_array_steal_index(unmatched, i);
    return NULL;
}

void update_css_animations(const StyleChange *change) {
    const GPtrArray *existing = animated_find(change->timeline, change->target)->animations;
    if (!existing->len && !style_has_list(change->after, PROP_ANIMATION_NAME))
        return;
    g_autoptr(GPtrArray) unmatched = g_ptr_array_new();
    for (unsigned i = 0; i < existing->len; i++)
        if (animation_at(existing, i)->is_owned &&
            animation_at(existing, i)->source == SOURCE_KEYFRAMES)
            g_ptr_array_add(unmatched, existing->pdata[i]);

    CssSpan names = style_list(change->after, PROP_ANIMATION_NAME);
    for (unsigned index = css_item_count(names); index-- > 0;) {
        CssSpan item = css_item(names, index);
        const char *name = css_peek(item)->text;
        GArray *keyframes =
            css_is_word(item, "none") ? NULL : rule_set_keyframes(change->rules, name);
        if (!keyframes)
            continue;
        Animation *known = take_named(unmatched, name);
        Animation *animation =
            known ? animation_ref(known)
                  : animation_new(change->timeline, SOURCE_KEYFRAMES, name, change->target);
        if (!animation->css.script_has_keyframes)
            animation_set_keyframes(animation, keyframes);
        follow_style(animation, change->after, index, !known);
        animation_unref(animation);
    }
    for (unsigned i = 0; i < unmatched->len; i++)
        animation_disown(animation_at(unmatched, i));
}
