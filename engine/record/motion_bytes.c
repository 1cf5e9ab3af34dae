/* A motion as bytes. Of an easing or a transform list, only the part in use is written. */
#include "engine/record/motion.h"

#include <string.h>

static void put(GByteArray *out, const void *data, size_t size) {
    g_byte_array_append(out, data, (guint)size);
}

static void put_count(GByteArray *out, uint32_t count) {
    put(out, &count, sizeof count);
}

static void put_text(GByteArray *out, const char *text) {
    put(out, text, strlen(text) + 1);
}

static void put_easing(GByteArray *out, const Easing *easing) {
    put(out, easing, offsetof(Easing, numbers) + easing->count * sizeof *easing->numbers);
}

static void put_keyframe(GByteArray *out, const MotionKeyframe *keyframe) {
    const TransformList *list = &keyframe->transform;
    put(out, &keyframe->timing.offset, sizeof keyframe->timing.offset);
    put_easing(out, &keyframe->timing.easing);
    put(out, &keyframe->opacity, sizeof keyframe->opacity);
    put_count(out, list->count);
    put(out, list->steps, list->count * sizeof *list->steps);
}

static void put_animation(GByteArray *out, const MotionAnimation *animation) {
    put_text(out, animation->name);
    put_text(out, animation->tied_to);
    put_count(out, animation->source);
    put(out, &animation->playback, sizeof animation->playback);
    put(out, &animation->timing, offsetof(Timing, easing));
    put_easing(out, &animation->timing.easing);
    for (int property = 0; property < MOTION_PROPERTY_COUNT; property++) {
        const GArray *keyframes = animation->keyframes[property];
        put_count(out, keyframes ? keyframes->len : 0);
        for (unsigned i = 0; keyframes && i < keyframes->len; i++)
            put_keyframe(out, &g_array_index(keyframes, MotionKeyframe, i));
    }
}

void motion_encode(const Motion *motion, GByteArray *out) {
    put_text(out, motion->element);
    put(out, &motion->origin, sizeof motion->origin);
    put(out, &motion->size, sizeof motion->size);
    put(out, motion->transforms, sizeof motion->transforms);
    put(out, &motion->opacity, sizeof motion->opacity);
    put_count(out, motion->animations->len);
    for (unsigned i = 0; i < motion->animations->len; i++)
        put_animation(out, motion_animation(motion, i));
}

/* Once it has failed, it reads nothing, and every count is 0. */
typedef struct {
    const char *next;
    size_t left;
    uint32_t keyframes_allowed;
    bool has_failed;
} Reader;

static void take(Reader *reader, void *to, size_t size) {
    reader->has_failed |= size > reader->left;
    if (reader->has_failed)
        return;
    memcpy(to, reader->next, size);
    reader->next += size;
    reader->left -= size;
}

static uint32_t at_most(Reader *reader, uint32_t number, uint32_t most) {
    reader->has_failed |= number > most;
    return reader->has_failed ? 0 : number;
}

static uint32_t take_count(Reader *reader, uint32_t most) {
    uint32_t count = 0;
    take(reader, &count, sizeof count);
    return at_most(reader, count, most);
}

static const char *take_text(Reader *reader) {
    const char *text = reader->next, *end = reader->left ? memchr(text, 0, reader->left) : NULL;
    reader->has_failed |= !end;
    if (reader->has_failed)
        return "";
    reader->left -= (size_t)(end + 1 - text);
    reader->next = end + 1;
    return text;
}

static void take_easing(Reader *reader, Easing *easing) {
    take(reader, easing, offsetof(Easing, numbers));
    at_most(reader, easing->kind, EASING_STEPS);
    take(reader, easing->numbers,
         at_most(reader, easing->count, EASING_MAX_NUMBERS) * sizeof *easing->numbers);
}

static void take_keyframe(Reader *reader, MotionKeyframe *keyframe) {
    TransformList *list = &keyframe->transform;
    take(reader, &keyframe->timing.offset, sizeof keyframe->timing.offset);
    take_easing(reader, &keyframe->timing.easing);
    take(reader, &keyframe->opacity, sizeof keyframe->opacity);
    list->count = take_count(reader, TRANSFORM_MAX_STEPS);
    take(reader, list->steps, list->count * sizeof *list->steps);
    for (unsigned i = 0; i < list->count; i++)
        at_most(reader, list->steps[i].kind, TRANSFORM_STEP_KIND_COUNT - 1);
}

static void take_animation(Reader *reader, Motion *motion) {
    const char *name = take_text(reader);
    MotionAnimation *animation = motion_add_animation(motion, name, take_text(reader));
    animation->source = (AnimationSource)take_count(reader, SOURCE_SCRIPT);
    take(reader, &animation->playback, sizeof animation->playback);
    take(reader, &animation->timing, offsetof(Timing, easing));
    at_most(reader, animation->timing.direction, PLAY_ALTERNATE_REVERSE);
    at_most(reader, animation->timing.fill, FILL_BOTH);
    take_easing(reader, &animation->timing.easing);
    for (MotionProperty property = 0; property < MOTION_PROPERTY_COUNT; property++) {
        uint32_t count = take_count(reader, reader->keyframes_allowed);
        reader->keyframes_allowed -= count;
        for (; count && !reader->has_failed; count--)
            take_keyframe(reader, motion_add_keyframe(animation, property));
    }
}

Motion *motion_decode(const void *data, size_t size) {
    Reader reader = {.next = data, .left = size, .keyframes_allowed = MOTION_MAX_KEYFRAMES};
    g_autoptr(Motion) motion = motion_new(take_text(&reader));
    take(&reader, &motion->origin, sizeof motion->origin);
    take(&reader, &motion->size, sizeof motion->size);
    take(&reader, motion->transforms, sizeof motion->transforms);
    take(&reader, &motion->opacity, sizeof motion->opacity);
    for (uint32_t left = take_count(&reader, MOTION_MAX_PARTS); left && !reader.has_failed; left--)
        take_animation(&reader, motion);
    return reader.has_failed || reader.left ? NULL : g_steal_pointer(&motion);
}
