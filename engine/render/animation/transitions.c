/* https://www.w3.org/TR/css-transitions-1/#starting */
#include "engine/render/animation/interpolate.h"
#include "engine/render/animation/timeline_private.h"

enum { NOT_LISTED = -1 };

/* For each property, the last item of transition-property that covers it. */
static void find_items(const Style *style, int items[PROP_COUNT]) {
    for (int property = 0; property < PROP_COUNT; property++)
        items[property] = NOT_LISTED;
    g_autoptr(CssTokens) initial = css_tokenize("initial", -1);
    CssSpan list = style_list(style, PROP_TRANSITION_PROPERTY);
    for (unsigned index = 0, count = css_item_count(list); index < count; index++) {
        g_autofree char *name = g_ascii_strdown(css_peek(css_item(list, index))->text, -1);
        if (g_str_equal(name, "all")) {
            for (int property = 0; property < PROP_COUNT; property++)
                items[property] = (int)index;
            continue;
        }
        g_autoptr(GArray) longhands = declarations_new();
        declarations_add(longhands, name, css_span(initial), false, 0);
        for (unsigned i = 0; i < longhands->len; i++) {
            const Declaration *each = &g_array_index(longhands, Declaration, i);
            if (!each->name)
                items[style_is_rtl(style) ? each->mirrored : each->property] = (int)index;
        }
    }
}

static Animation *running_transition(const Animated *animated, Property property) {
    for (unsigned i = 0; i < animated->animations->len; i++) {
        Animation *animation = animation_at(animated->animations, i);
        if (animation->source == SOURCE_TRANSITION && animation->is_owned &&
            tracks_find(animation->tracks, property) && animation_is_relevant(animation))
            return animation;
    }
    return NULL;
}

static Style *end_of(const Animation *transition) {
    return track_stop(&g_array_index(transition->tracks, Track, 0), 1)->style;
}

/* As in Chromium, a property that keyframes have hold of gets no transition. */
static bool is_held_by_keyframes(const Animated *animated, Property property) {
    for (unsigned i = 0; i < animated->animations->len; i++) {
        const Animation *animation = animation_at(animated->animations, i);
        if (animation->source != SOURCE_TRANSITION && tracks_find(animation->tracks, property) &&
            !isnan(animation_sample(animation).progress))
            return true;
    }
    return false;
}

/* The style with the property's after-change value, which leaves out ancestors' animations. As in
   Chromium, a value that equals the parent's counts as inherited. */
static Style *find_goal(const StyleChange *change, Property property) {
    Style *goal = change->after;
    DomNode *node = change->target.pseudo ? change->target.element : change->target.element->parent;
    for (; property_is_inherited(property) && box_of(node) &&
           style_same(box_of(node)->style, goal, property);
         node = node->parent) {
        const Animated *above = animated_find(change->timeline, target_of(node));
        goal = above ? above->base : goal;
    }
    return goal;
}

static bool can_mix(const Style *from, const Style *to, Property property) {
    Style *scratch = style_copy(from);
    bool mixes = style_mix(scratch, property, from, to, 0.5);
    style_unref(scratch);
    return mixes;
}

/* `reversed` is the transition that this one turns back, or NULL. */
static void start(const StyleChange *change, Property property, Timing timing, Style *from,
                  Style *to, const Animation *reversed) {
    Animation *transition =
        animation_new(change->timeline, SOURCE_TRANSITION, property_name(property), change->target);
    double shortening = 1;
    if (reversed) {
        double before = reversed->transition.shortening;
        shortening = fmin(fabs(animation_sample(reversed).progress * before + 1 - before), 1);
    }
    timing.duration *= shortening;
    timing.delay *= timing.delay < 0 ? shortening : 1;
    transition->timing = timing;
    transition->tracks = tracks_between(property, from, to);
    transition->transition.reversing_start = style_ref(reversed ? end_of(reversed) : from);
    transition->transition.shortening = shortening;
    animation_play(transition, true);
    animation_unref(transition);
}

static void update_property(const StyleChange *change, const Animated *animated, Property property,
                            int item) {
    Animation *running = running_transition(animated, property);
    if (item == NOT_LISTED) {
        if (running)
            animation_disown(running);
        return;
    }
    Style *goal = find_goal(change, property);
    if ((running && running->keyframes) || is_held_by_keyframes(animated, property) ||
        style_same(running ? end_of(running) : change->before, goal, property))
        return;

    const Style *after = change->after;
    Timing timing = {
        .delay = style_milliseconds(after, PROP_TRANSITION_DELAY, (unsigned)item),
        .duration = fmax(style_milliseconds(after, PROP_TRANSITION_DURATION, (unsigned)item), 0),
        .iterations = 1,
        .fill = FILL_BACKWARDS,
        .easing = style_easing(after, PROP_TRANSITION_TIMING_FUNCTION, (unsigned)item)};
    Style *current = style_copy(change->before);
    if (running)
        animation_apply(running, current);
    if (timing.delay + timing.duration > 0 && !style_same(current, goal, property) &&
        can_mix(current, goal, property)) {
        bool reverses = running && style_same(running->transition.reversing_start, goal, property);
        start(change, property, timing, current, goal, reverses ? running : NULL);
    }
    if (running)
        animation_disown(running);
    style_unref(current);
}

static int by_name(const void *a, const void *b) {
    return strcmp(property_name(*(const Property *)a), property_name(*(const Property *)b));
}

void update_transitions(const StyleChange *change) {
    const Animated *animated = animated_find(change->timeline, change->target);
    if (!change->before)
        return;
    Property concerned[PROP_COUNT];
    size_t count = 0;
    for (Property property = 0; property < PROP_COUNT; property++)
        if (property_is_animatable(property) &&
            (!style_same(change->before, change->after, property) ||
             running_transition(animated, property)))
            concerned[count++] = property;
    if (!count)
        return;
    /* Transitions that start together are in the order of their names. */
    qsort(concerned, count, sizeof *concerned, by_name);
    int items[PROP_COUNT];
    find_items(change->after, items);
    for (size_t i = 0; i < count; i++)
        update_property(change, animated, concerned[i], items[concerned[i]]);
}
