#include "engine/render/animation/timeline_private.h"
#include "engine/render/layout/generated.h"

AnimationTarget target_of(DomNode *node) {
    if (!node_is_generated(node))
        return (AnimationTarget){node, PSEUDO_NONE};
    return (AnimationTarget){node->parent,
                             g_str_equal(node->name, "::before") ? PSEUDO_BEFORE : PSEUDO_AFTER};
}

Box *target_box(AnimationTarget target) {
    Box *box = target.element ? target.element->render : NULL;
    if (!box || target.pseudo == PSEUDO_NONE)
        return box;
    const DomNode *node =
        box->generated[target.pseudo == PSEUDO_BEFORE ? GENERATED_BEFORE : GENERATED_AFTER];
    return node ? node->render : NULL;
}

/* An address inside the element. */
static void *key_of(AnimationTarget target) {
    return (char *)target.element + target.pseudo;
}

Animated *animated_find(const AnimationTimeline *timeline, AnimationTarget target) {
    if (!target.element || !g_hash_table_size(timeline->animated))
        return NULL;
    return g_hash_table_lookup(timeline->animated, key_of(target));
}

Animated *animated_ensure(AnimationTimeline *timeline, AnimationTarget target) {
    Animated *animated = animated_find(timeline, target);
    if (animated)
        return animated;
    const Box *box = target_box(target);
    animated = g_new(Animated, 1);
    *animated = (Animated){target, g_ptr_array_new(), box ? style_ref(box->style) : NULL, false};
    dom_hold(target.element);
    g_hash_table_insert(timeline->animated, key_of(target), animated);
    return animated;
}

void animated_free(void *pointer) {
    Animated *animated = pointer;
    g_ptr_array_unref(animated->animations);
    style_unref(animated->base);
    dom_release(animated->target.element);
    g_free(animated);
}

/* This is no change to the document: it asks for no frame, and no selector need be matched. */
void animated_mark(Animated *animated) {
    const Box *box = target_box(animated->target);
    if (animated->is_stale || !box || !box->node->connected)
        return;
    animated->is_stale = true;
    for (DomNode *node = box->node; node; node = node->parent)
        node->dirty |= DOM_DIRTY_BELOW;
}

bool animated_style_is_stale(const AnimationTimeline *timeline, DomNode *node) {
    const Animated *animated = animated_find(timeline, target_of(node));
    return animated && animated->is_stale;
}

bool animation_is_overridden(const Animation *animation, const Style *style, Property property) {
    return animation->source != SOURCE_TRANSITION && style->is_important[property];
}

void animation_apply(const Animation *animation, Style *style) {
    TimingSample sample = animation_sample(animation);
    if (!animation->tracks || isnan(sample.progress))
        return;
    for (unsigned i = 0; i < animation->tracks->len; i++) {
        const Track *track = &g_array_index(animation->tracks, Track, i);
        if (!animation_is_overridden(animation, style, track->property))
            track_apply(track, &sample, style);
    }
}

void animation_disown(Animation *animation) {
    animation_cancel(animation);
    animation->is_owned = false;
}

static int by_age(const void *a, const void *b) {
    return (*(Animation *const *)a)->id < (*(Animation *const *)b)->id ? -1 : 1;
}

/* The oldest first, as in Chromium. That is also their composite order from now on. */
static void disown_all(const Animated *animated) {
    g_ptr_array_sort(animated->animations, by_age);
    for (unsigned i = 0; i < animated->animations->len; i++)
        if (animation_at(animated->animations, i)->is_owned)
            animation_disown(animation_at(animated->animations, i));
}

void animated_style_forget(AnimationTimeline *timeline, AnimationTarget target) {
    Animated *animated = animated_find(timeline, target);
    if (!animated)
        return;
    animated->is_stale = true;
    disown_all(animated);
    g_clear_pointer(&animated->base, style_unref);
    animated->is_stale = false;
}

static void resolve_keyframes(Animation *animation, const Style *base, const Style *parent) {
    bool is_css = animation->source == SOURCE_KEYFRAMES && !animation->css.script_has_keyframes;
    Easing easing =
        is_css ? style_easing(base, PROP_ANIMATION_TIMING_FUNCTION, animation->css.position)
               : (Easing){0};
    g_clear_pointer(&animation->tracks, g_array_unref);
    animation->tracks = tracks_from_keyframes(animation->keyframes,
                                              &(KeyframeContext){base, parent, &easing, is_css});
}

static bool moves_box(const Animation *animation) {
    for (Property property = PROP_TRANSLATE; property <= PROP_TRANSFORM; property++)
        if (tracks_find(animation->tracks, property))
            return animation_is_relevant(animation);
    return false;
}

static Style *apply_all(Animated *animated, const Restyled *restyled) {
    Style *style = style_copy(animated->base);
    bool has_transform = false;
    for (unsigned i = 0; i < animated->animations->len; i++) {
        Animation *animation = animation_at(animated->animations, i);
        if (animation->keyframes && (restyled->style || !animation->tracks))
            resolve_keyframes(animation, animated->base, restyled->parent);
        animation_apply(animation, style);
        TimingSample sample = animation_sample(animation);
        animation->shown_phase = sample.phase;
        animation->shown_progress = sample.progress;
        has_transform |= moves_box(animation);
    }
    style_finish(style);
    /* https://www.w3.org/TR/web-animations-1/#side-effects-section */
    style->has_transform |= has_transform;
    return style;
}

static bool asks_for_animations(const Style *style) {
    return style_has_list(style, PROP_ANIMATION_NAME) ||
           style_has_list(style, PROP_TRANSITION_DURATION) ||
           style_has_list(style, PROP_TRANSITION_DELAY);
}

static void change_base(Animated *animated, AnimationTimeline *timeline, const Restyled *restyled) {
    StyleChange change = {timeline, animated->target,
                          box_of(restyled->node) ? animated->base : NULL, restyled->style,
                          restyled->rules};
    if (restyled->is_displayed) {
        update_css_animations(&change);
        update_transitions(&change);
        sort_in_composite_order(animated->animations);
    } else {
        disown_all(animated);
    }
    style_ref(restyled->style);
    style_unref(animated->base);
    animated->base = restyled->style;
}

Style *animated_style(AnimationTimeline *timeline, const Restyled *restyled) {
    AnimationTarget target = target_of(restyled->node);
    if (!animated_find(timeline, target) && !asks_for_animations(restyled->style))
        return style_ref(restyled->style);
    Animated *animated = animated_ensure(timeline, target);
    animated->is_stale = true; /* so that nothing marks a tree that is being cleaned */
    if (restyled->style)
        change_base(animated, timeline, restyled);
    animated->is_stale = false;
    if (animated->animations->len)
        return apply_all(animated, restyled);
    Style *style = style_ref(animated->base);
    g_hash_table_remove(timeline->animated, key_of(target));
    return style;
}

char *animation_current_declarations(Animation *animation) {
    const Box *box = target_box(animation->target);
    if (!box || box->kind == BOX_NONE)
        return NULL;
    const Animated *animated = animated_find(animation->timeline, animation->target);
    Style *style = style_copy(animated ? animated->base : box->style);
    for (unsigned i = 0; animated && i < animated->animations->len; i++) {
        if (animation_at(animated->animations, i) == animation)
            break;
        animation_apply(animation_at(animated->animations, i), style);
    }
    if (!animation->tracks && animation->keyframes)
        resolve_keyframes(animation, style, NULL);
    /* One that is over, or has been replaced, still commits its last values. */
    Animation ended = *animation;
    ended.replace_state = REPLACE_ACTIVE;
    if (animation_state(animation) == STATE_FINISHED)
        ended.timing.fill = FILL_BOTH;
    animation_apply(&ended, style);

    GString *out = g_string_new(NULL);
    for (unsigned i = 0; animation->tracks && i < animation->tracks->len; i++) {
        Property property = g_array_index(animation->tracks, Track, i).property;
        g_string_append_printf(out, "%s: ", property_name(property));
        style_append_value(out, style, property);
        g_string_append_c(out, '\n');
    }
    style_unref(style);
    return g_string_free(out, false);
}
