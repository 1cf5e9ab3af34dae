#include "engine/record/motion.h"

const char *const motion_property_names[] = {"translate", "rotate", "scale", "transform",
                                             "opacity"};

static void clear_animation(void *data) {
    MotionAnimation *animation = data;
    g_free(animation->name);
    g_free(animation->tied_to);
    for (int i = 0; i < MOTION_PROPERTY_COUNT; i++)
        g_clear_pointer(&animation->keyframes[i], g_array_unref);
}

Motion *motion_new(const char *element) {
    Motion *motion = g_new0(Motion, 1);
    motion->element = g_utf8_make_valid(element, -1);
    for (int i = 0; i < MOTION_OPACITY; i++)
        motion->transforms[i] = TRANSFORM_IDENTITY;
    motion->opacity = 1;
    motion->animations = g_array_new(false, true, sizeof(MotionAnimation));
    g_array_set_clear_func(motion->animations, clear_animation);
    return motion;
}

void motion_free(Motion *motion) {
    if (!motion)
        return;
    g_free(motion->element);
    g_array_unref(motion->animations);
    g_free(motion);
}

MotionAnimation *motion_add_animation(Motion *motion, const char *name, const char *tied_to) {
    GArray *all = g_array_set_size(motion->animations, motion->animations->len + 1);
    MotionAnimation *animation = &g_array_index(all, MotionAnimation, all->len - 1);
    animation->name = g_utf8_make_valid(name, -1);
    animation->tied_to = g_utf8_make_valid(tied_to, -1);
    return animation;
}

MotionKeyframe *motion_add_keyframe(MotionAnimation *animation, MotionProperty property) {
    GArray **all = &animation->keyframes[property];
    if (!*all)
        *all = g_array_new(false, true, sizeof(MotionKeyframe));
    g_array_set_size(*all, (*all)->len + 1);
    return &g_array_index(*all, MotionKeyframe, (*all)->len - 1);
}

static TimingSample sample_holding_the_end(const MotionAnimation *animation, Nanos time) {
    Timing timing = animation->timing;
    double rate = animation->playback.rate;
    timing.fill |= rate < 0 ? FILL_BACKWARDS : FILL_FORWARDS;
    return timing_sample(&timing, playback_time(&animation->playback, nanos_to_ms(time)), rate);
}

static bool is_finite(Transform t) {
    return isfinite(t.a + t.b + t.c + t.d + t.e + t.f);
}

Pose motion_pose(const Motion *motion, Nanos time) {
    Motion now = *motion;
    for (unsigned i = 0; i < motion->animations->len; i++) {
        const MotionAnimation *animation = motion_animation(motion, i);
        TimingSample sample = sample_holding_the_end(animation, time);
        for (int property = 0; property < MOTION_PROPERTY_COUNT; property++) {
            const GArray *all = animation->keyframes[property];
            if (!all || isnan(sample.progress))
                continue;
            const MotionKeyframe *first = &g_array_index(all, MotionKeyframe, 0);
            KeyframePair pair = keyframes_around(&first->timing, all->len, sizeof *first, &sample);
            const MotionKeyframe *from = first + pair.from, *to = first + pair.to;
            if (property == MOTION_OPACITY) {
                now.opacity = (float)(from->opacity + (to->opacity - from->opacity) * pair.share);
                continue;
            }
            TransformList mixed = transform_list_mix(&from->transform, &to->transform, pair.share);
            now.transforms[property] =
                sized_transform_resolve(transform_list_flatten(&mixed), motion->size);
        }
    }
    Transform whole = transform_translation(now.origin.x, now.origin.y);
    for (int i = 0; i < MOTION_OPACITY; i++)
        whole = transform_compose(whole, now.transforms[i]);
    whole = transform_compose(whole, transform_translation(-now.origin.x, -now.origin.y));
    return (Pose){is_finite(whole) ? whole : TRANSFORM_IDENTITY, fminf(fmaxf(now.opacity, 0), 1)};
}

bool motion_animation_span(const MotionAnimation *animation, Nanos *start, Nanos *end) {
    const Playback *playback = &animation->playback;
    const Timing *timing = &animation->timing;
    double opens = fmax(timing->delay, 0);
    double closes = fmin(timing->delay + timing_active_duration(timing), timing_end(timing));
    if (!isnan(playback->hold) || playback->rate == 0 || !(opens < closes))
        return false;
    double one = playback->start + opens / playback->rate;
    double other = playback->start + closes / playback->rate;
    if (isnan(one) || isnan(other))
        return false;
    *start = timing_to_nanos(fmin(one, other));
    *end = timing_to_nanos(fmax(one, other));
    return *start < *end;
}

bool motion_animation_runs(const MotionAnimation *animation, Nanos time) {
    Nanos start, end;
    return motion_animation_span(animation, &start, &end) && time >= start && time < end;
}

bool motion_moves(const Motion *motion, Nanos time) {
    for (unsigned i = 0; i < motion->animations->len; i++) {
        const MotionAnimation *animation = motion_animation(motion, i);
        if (!*animation->tied_to && motion_animation_runs(animation, time))
            return true;
    }
    return false;
}
