#include "engine/trace/file/motion_json.h"

#include "engine/record/motion.h"

static const char *const sources[] = {"transition", "keyframes", "script"};
static const char *const easing_kinds[] = {"linear", "cubic-bezier", "steps"};
static const char *const step_kinds[TRANSFORM_STEP_KIND_COUNT] = {
    "translate", "scale", "rotate", "rotateX", "rotateY", "skew", "matrix"};
static const JsonField easing_kind = {NAMED_BY(easing_kinds)};
static const JsonField step_kind = {NAMED_BY(step_kinds)};

static const JsonField motion_fields[] = {
    {"origin", FIELD_FLOATS, MEMBER(Motion, origin)},
    {"size", FIELD_FLOATS, MEMBER(Motion, size)},
    {"translate", FIELD_FLOATS, MEMBER(Motion, transforms[MOTION_TRANSLATE])},
    {"rotate", FIELD_FLOATS, MEMBER(Motion, transforms[MOTION_ROTATE])},
    {"scale", FIELD_FLOATS, MEMBER(Motion, transforms[MOTION_SCALE])},
    {"transform", FIELD_FLOATS, MEMBER(Motion, transforms[MOTION_TRANSFORM])},
    {"opacity", FIELD_FLOATS, MEMBER(Motion, opacity)},
    {0},
};

static const JsonField animation_fields[] = {
    {"source", FIELD_NAME, MEMBER(MotionAnimation, source), NAMED_BY(sources)},
    {"direction", FIELD_NAME, MEMBER(MotionAnimation, timing.direction),
     NAMED_BY(play_direction_names)},
    {"fill", FIELD_NAME, MEMBER(MotionAnimation, timing.fill), NAMED_BY(fill_mode_names)},
    {0},
};

/* Doubles, which JsonField lacks. One that is left out is not a number, and null is infinite. */
static const struct {
    const char *key;
    size_t offset;
} times[] = {
    {"start", offsetof(MotionAnimation, playback.start)},
    {"hold", offsetof(MotionAnimation, playback.hold)},
    {"rate", offsetof(MotionAnimation, playback.rate)},
    {"delay", offsetof(MotionAnimation, timing.delay)},
    {"end_delay", offsetof(MotionAnimation, timing.end_delay)},
    {"duration", offsetof(MotionAnimation, timing.duration)},
    {"iterations", offsetof(MotionAnimation, timing.iterations)},
    {"iteration_start", offsetof(MotionAnimation, timing.iteration_start)},
};

static json_t *finite_to_json(double number) {
    return json_real(isfinite(number) ? number : 0);
}

/* ["cubic-bezier", 0.25, 0.1, 0.25, 1] */
static json_t *function_to_json(const char *name, const float *numbers, size_t count) {
    json_t *json = json_pack("[s]", name);
    for (size_t i = 0; i < count; i++)
        json_array_append_new(json, finite_to_json(numbers[i]));
    return json;
}

static json_t *easing_to_json(const Easing *easing) {
    return function_to_json(easing_kinds[easing->kind], easing->numbers, easing->count);
}

static json_t *keyframe_to_json(const MotionKeyframe *keyframe, MotionProperty property) {
    json_t *value = property == MOTION_OPACITY ? finite_to_json(keyframe->opacity) : json_array();
    for (unsigned i = 0; i < keyframe->transform.count; i++) {
        const TransformStep *step = &keyframe->transform.steps[i];
        size_t count = TRANSFORM_STEP_NUMBERS;
        while (count > 1 && step->v[count - 1] == 0)
            count--;
        json_array_append_new(value, function_to_json(step_kinds[step->kind], step->v, count));
    }
    return json_pack("{so so so}", "offset", finite_to_json(keyframe->timing.offset), "value",
                     value, "easing", easing_to_json(&keyframe->timing.easing));
}

static json_t *animation_to_json(const MotionAnimation *animation) {
    json_t *json = json_pack("{ss ss so}", "name", animation->name, "tied_to", animation->tied_to,
                             "easing", easing_to_json(&animation->timing.easing));
    json_put_fields(json, animation_fields, animation);
    for (size_t i = 0; i < G_N_ELEMENTS(times); i++) {
        double time = G_STRUCT_MEMBER(const double, animation, times[i].offset);
        if (!isnan(time))
            json_object_set_new(json, times[i].key, isinf(time) ? json_null() : json_real(time));
    }
    for (MotionProperty property = 0; property < MOTION_PROPERTY_COUNT; property++) {
        const GArray *all = animation->keyframes[property];
        if (!all)
            continue;
        json_t *keyframes = json_array();
        for (unsigned i = 0; i < all->len; i++)
            json_array_append_new(
                keyframes, keyframe_to_json(&g_array_index(all, MotionKeyframe, i), property));
        json_object_set_new(json, motion_property_names[property], keyframes);
    }
    return json;
}

json_t *motion_to_json(const void *data, size_t size) {
    g_autoptr(Motion) motion = motion_decode(data, size);
    if (!motion)
        return json_null();
    json_t *animations = json_array();
    for (unsigned i = 0; i < motion->animations->len; i++)
        json_array_append_new(animations, animation_to_json(motion_animation(motion, i)));
    json_t *json = json_pack("{ss so}", "element", motion->element, "animations", animations);
    return json_put_fields(json, motion_fields, motion);
}

/* The kind, or -1. */
static int function_from_json(const json_t *json, const JsonField *kinds, float *numbers,
                              size_t most) {
    if (json_array_size(json) > most + 1)
        return -1;
    for (size_t i = 1; i < json_array_size(json); i++)
        numbers[i - 1] = (float)json_number_value(json_array_get(json, i));
    return field_find_name(kinds, json_string_value(json_array_get(json, 0)));
}

static bool easing_from_json(const json_t *owner, Easing *easing) {
    const json_t *json = json_object_get(owner, "easing");
    int kind = function_from_json(json, &easing_kind, easing->numbers, EASING_MAX_NUMBERS);
    if (kind < 0)
        return false;
    easing->kind = (uint16_t)kind;
    easing->count = (uint16_t)(json_array_size(json) - 1);
    return true;
}

static bool keyframe_from_json(const json_t *json, MotionKeyframe *keyframe) {
    const json_t *value = json_object_get(json, "value");
    keyframe->timing.offset = json_number_value(json_object_get(json, "offset"));
    keyframe->opacity = (float)json_number_value(value);
    for (size_t i = 0; i < json_array_size(value); i++) {
        TransformStep step = {0};
        int kind =
            function_from_json(json_array_get(value, i), &step_kind, step.v, G_N_ELEMENTS(step.v));
        if (kind < 0)
            return false;
        step.kind = (uint32_t)kind;
        transform_list_append(&keyframe->transform, step);
    }
    return easing_from_json(json, &keyframe->timing.easing);
}

static const char *text_of(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

static const char *animation_from_json(const json_t *json, Motion *motion,
                                       size_t *keyframes_allowed) {
    MotionAnimation *animation =
        motion_add_animation(motion, text_of(json, "name"), text_of(json, "tied_to"));
    for (size_t i = 0; i < G_N_ELEMENTS(times); i++) {
        const json_t *time = json_object_get(json, times[i].key);
        G_STRUCT_MEMBER(double, animation, times[i].offset) = json_is_number(time)
                                                                  ? json_number_value(time)
                                                              : time ? INFINITY
                                                                     : NAN;
    }
    for (MotionProperty property = 0; property < MOTION_PROPERTY_COUNT; property++) {
        const json_t *keyframes = json_object_get(json, motion_property_names[property]);
        if (json_array_size(keyframes) > *keyframes_allowed)
            return motion_property_names[property];
        *keyframes_allowed -= json_array_size(keyframes);
        for (size_t i = 0; i < json_array_size(keyframes); i++)
            if (!keyframe_from_json(json_array_get(keyframes, i),
                                    motion_add_keyframe(animation, property)))
                return motion_property_names[property];
    }
    if (!easing_from_json(json, &animation->timing.easing))
        return "easing";
    return json_get_fields(json, animation_fields, animation);
}

const char *motion_from_json(const json_t *json, GByteArray *out) {
    if (json_is_null(json))
        return NULL;
    g_autoptr(Motion) motion = motion_new(text_of(json, "element"));
    /* What is zero was left out. */
    *motion = (Motion){.element = motion->element, .animations = motion->animations};
    const json_t *animations = json_object_get(json, "animations");
    if (!json_is_array(animations) || json_array_size(animations) > MOTION_MAX_PARTS)
        return "animations";
    const char *wrong = json_get_fields(json, motion_fields, motion);
    size_t keyframes_allowed = MOTION_MAX_KEYFRAMES;
    for (size_t i = 0; !wrong && i < json_array_size(animations); i++)
        wrong = animation_from_json(json_array_get(animations, i), motion, &keyframes_allowed);
    if (!wrong)
        motion_encode(motion, out);
    return wrong;
}
