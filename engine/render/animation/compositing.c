#include "engine/render/animation/compositing.h"

#include "engine/render/animation/timeline_private.h"
#include "engine/render/render_private.h"

/* -1 for a property that the compositor does not have. */
static int motion_property(Property property) {
    if (property == PROP_OPACITY)
        return MOTION_OPACITY;
    return property >= PROP_TRANSLATE ? (int)(property - PROP_TRANSLATE) : -1;
}

/* The compositor cannot combine two that play, nor keep one beneath a value that stands still. */
static bool is_contested(const Animated *animated, const Animation *animation, Property property) {
    bool is_above = false;
    for (unsigned i = 0; i < animated->animations->len; i++) {
        const Animation *other = animation_at(animated->animations, i);
        if (other == animation)
            is_above = true;
        else if (tracks_find(other->tracks, property) &&
                 (animation_is_playing(other) || (is_above && animation_is_relevant(other))))
            return true;
    }
    return false;
}

/* The name of a custom property in its keyframes, or NULL. */
static const char *find_custom_property(const Animation *animation) {
    for (unsigned i = 0; animation->keyframes && i < animation->keyframes->len; i++) {
        const GArray *all = g_array_index(animation->keyframes, KeyframeRule, i).declarations;
        for (unsigned j = 0; j < all->len; j++) {
            const char *name = g_array_index(all, Declaration, j).name;
            if (name && g_str_has_prefix(name, "--"))
                return name;
        }
    }
    return NULL;
}

static bool fits_in_a_commit(const Animation *animation) {
    size_t keyframes = 0;
    for (unsigned i = 0; i < animation->tracks->len; i++) {
        const Track *track = &g_array_index(animation->tracks, Track, i);
        keyframes += motion_property(track->property) >= 0 ? track->stops->len : 0;
    }
    return keyframes <= MOTION_MAX_PARTS;
}

/* Where it runs, by Chromium's rules, and if on the page, the property that is to blame. */
static Runner find_runner(const Animation *animation, const char **tie) {
    const Animated *animated = animated_find(animation->timeline, animation->target);
    const Box *box = target_box(animation->target);
    *tie = NULL;
    if (!animated || !animated->base || !box || box->kind == BOX_NONE || !animation->tracks)
        return RUNS_UNSEEN;
    bool is_seen = false;
    const char *refused = find_custom_property(animation);
    for (unsigned i = 0; i < animation->tracks->len; i++) {
        const Track *track = &g_array_index(animation->tracks, Track, i);
        Property property = track->property;
        if (track_is_constant(track))
            continue;
        bool is_void = animation_is_overridden(animation, animated->base, property) ||
                       (property >= PROP_TRANSLATE && box->kind == BOX_INLINE);
        is_seen |= !is_void;
        if (motion_property(property) < 0)
            *tie = *tie ? *tie : property_name(property);
        else if (!refused &&
                 (is_void || animation->timing.end_delay > 0 || !fits_in_a_commit(animation) ||
                  is_contested(animated, animation, property)))
            refused = property_name(property);
    }
    *tie = *tie ? *tie : refused;
    return !is_seen ? RUNS_UNSEEN : *tie ? RUNS_ON_PAGE : RUNS_ON_COMPOSITOR;
}

Runner animation_runner(const Animation *animation) {
    const char *tie;
    return find_runner(animation, &tie);
}

static const Animated *animated_of(const Box *box) {
    if (!box->node)
        return NULL;
    const Render *render = box->node->document->render_context;
    return animated_find(render->timeline, target_of(box->node));
}

bool box_animation_stacks(const Box *box) {
    const Animated *animated = animated_of(box);
    for (unsigned i = 0; animated && i < animated->animations->len; i++) {
        const Animation *animation = animation_at(animated->animations, i);
        if (tracks_find(animation->tracks, PROP_OPACITY) && animation_is_relevant(animation))
            return true;
    }
    return animated && box->style->has_transform && box->kind != BOX_INLINE;
}

static void add_keyframes(MotionAnimation *to, const Track *track, const Style *beneath) {
    for (unsigned i = 0; i < track->stops->len; i++) {
        const Stop *stop = track_stop(track, i);
        const Style *style = stop->style ? stop->style : beneath;
        MotionKeyframe *keyframe =
            motion_add_keyframe(to, (MotionProperty)motion_property(track->property));
        keyframe->timing = stop->timing;
        if (track->property == PROP_OPACITY)
            keyframe->opacity = style_amount(style, PROP_OPACITY);
        else
            keyframe->transform = style_transform(style, track->property);
    }
}

/* `beneath` gains the values that the compositor is not to change. */
static void add_animation(Motion *motion, const Animation *animation, Style *beneath) {
    const char *tie = NULL;
    Runner runner = animation_is_playing(animation) ? find_runner(animation, &tie) : RUNS_UNSEEN;
    if (runner != RUNS_ON_COMPOSITOR)
        animation_apply(animation, beneath);
    if (runner == RUNS_UNSEEN || motion->animations->len == MOTION_MAX_PARTS)
        return;
    MotionAnimation *added = motion_add_animation(motion, animation->name, tie ? tie : "");
    added->source = animation->source;
    added->timing = animation->timing;
    added->playback = isnan(animation->ready_time)
                          ? animation->playback
                          : animation_playback_from(animation, animation->ready_time);
    for (unsigned i = 0; runner == RUNS_ON_COMPOSITOR && i < animation->tracks->len; i++) {
        const Track *track = &g_array_index(animation->tracks, Track, i);
        if (motion_property(track->property) >= 0 &&
            !animation_is_overridden(animation, beneath, track->property))
            add_keyframes(added, track, beneath);
    }
}

/* Short, for a person: "#menu::after", "div.spinner". */
static char *describe(AnimationTarget target, const Box *box) {
    const char *id = dom_attribute(target.element, "id");
    const char *classes = dom_attribute(target.element, "class");
    const char *pseudo = target.pseudo ? box->node->name : "";
    if (id && *id)
        return g_strconcat("#", id, pseudo, NULL);
    classes = classes ? classes + strspn(classes, DOM_SPACE) : "";
    return g_strdup_printf("%s%s%.*s%s", target.element->name, *classes ? "." : "",
                           (int)strcspn(classes, DOM_SPACE), classes, pseudo);
}

Motion *box_motion(const Box *box) {
    const Animated *animated = animated_of(box);
    if (!animated || !animated->base)
        return NULL;
    g_autofree char *element = describe(animated->target, box);
    g_autoptr(Motion) motion = motion_new(element);
    Style *beneath = style_copy(animated->base);
    for (unsigned i = 0; i < animated->animations->len; i++)
        add_animation(motion, animation_at(animated->animations, i), beneath);

    Size size = motion->size = (Size){box->border_box.width, box->border_box.height};
    motion->origin = (Point){style_length(box->style, PROP_ORIGIN_X, size.width),
                             style_length(box->style, PROP_ORIGIN_Y, size.height)};
    motion->opacity = style_amount(beneath, PROP_OPACITY);
    for (int i = 0; i < MOTION_OPACITY && box->kind != BOX_INLINE; i++) {
        TransformList list = style_transform(beneath, PROP_TRANSLATE + i);
        motion->transforms[i] = sized_transform_resolve(transform_list_flatten(&list), size);
    }
    style_unref(beneath);
    return motion->animations->len ? g_steal_pointer(&motion) : NULL;
}

void find_moving_boxes(const DomDocument *document, GHashTable *boxes) {
    const GPtrArray *listed = ((const Render *)document->render_context)->timeline->listed;
    for (unsigned i = 0; i < listed->len; i++) {
        const Animation *animation = animation_at(listed, i);
        Box *box = target_box(animation->target);
        if (!box || !box->style->has_transform || !animation_is_playing(animation) ||
            animation_runner(animation) != RUNS_ON_COMPOSITOR)
            continue;
        while (box && g_hash_table_add(boxes, box))
            box = box->parent;
    }
}
