/* One element's animations, as a commit carries them. Those of transform and opacity come with
   their keyframes, so the app can run them with no help from the page. The others come with a name
   and the property that ties them to the page's thread, so it can say why they stand still. */
#pragma once

#include "engine/base/nanos.h"
#include "engine/base/timing.h"
#include "engine/base/transform_list.h"

/* The first four in the order in which they multiply. */
typedef enum {
    MOTION_TRANSLATE,
    MOTION_ROTATE,
    MOTION_SCALE,
    MOTION_TRANSFORM,
    MOTION_OPACITY,
    MOTION_PROPERTY_COUNT
} MotionProperty;
extern const char *const motion_property_names[MOTION_PROPERTY_COUNT];

typedef enum { SOURCE_TRANSITION, SOURCE_KEYFRAMES, SOURCE_SCRIPT } AnimationSource;

typedef struct {
    KeyframeTiming timing;
    float opacity; /* a keyframe uses either this or `transform` */
    TransformList transform;
} MotionKeyframe;

typedef struct {
    AnimationSource source;
    /* That of its @keyframes, a transition's property, or the `id` that a script gave, or "". */
    char *name;
    /* "" if the compositor runs it. Otherwise the property that needs the page's thread: "left".
       One that the compositor has is here if it refuses the animation: another one changes it
       too, it is !important, the element is inline, or there is an end delay. */
    char *tied_to;
    Playback playback;
    Timing timing;
    GArray *keyframes[MOTION_PROPERTY_COUNT]; /* MotionKeyframe; NULL for what it leaves alone */
} MotionAnimation;

typedef struct {
    char *element; /* as a selector: "div.spinner", "#menu::after" */
    Point origin;  /* transform-origin, in the coordinates that the box is drawn in */
    Size size;     /* of the border box */
    /* The values while no animation here has an effect on them. */
    Transform transforms[MOTION_OPACITY];
    float opacity;
    GArray *animations; /* MotionAnimation; a later one overrides an earlier one */
} Motion;

/* With no animations, no transform and full opacity. */
Motion *motion_new(const char *element);
/* Accepts NULL. */
void motion_free(Motion *motion);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Motion, motion_free)

/* Each result is zeroed, for the caller to fill in before the next call. */
MotionAnimation *motion_add_animation(Motion *motion, const char *name, const char *tied_to);
MotionKeyframe *motion_add_keyframe(MotionAnimation *animation, MotionProperty property);

static inline const MotionAnimation *motion_animation(const Motion *motion, unsigned index) {
    return &g_array_index(motion->animations, MotionAnimation, index);
}

/* Of an element's animations, and of an animation's keyframes. Each takes a few bytes in a commit,
   and over a kilobyte once it is read. */
enum { MOTION_MAX_PARTS = 4096 };
/* Of all its keyframes. Each animation that the compositor runs has a property to itself. */
enum { MOTION_MAX_KEYFRAMES = MOTION_PROPERTY_COUNT * MOTION_MAX_PARTS };

/* Appends the bytes that a display list carries. Equal motions give equal bytes. */
void motion_encode(const Motion *motion, GByteArray *out);
/* NULL if the data is damaged. Its texts are valid UTF-8. */
Motion *motion_decode(const void *data, size_t size);

/* In place of the element's own transform and opacity. Always finite. */
typedef struct {
    Transform transform; /* about the origin already */
    float opacity;
} Pose;

/* `time` is on the page's clock. As in Chromium, an animation that has ended keeps its last
   values, whatever its fill, until the page commits what comes next. */
Pose motion_pose(const Motion *motion, Nanos time);
/* Whether it is playing, past its delay and not yet over. If it is tied, it ought to move. */
bool motion_animation_runs(const MotionAnimation *animation, Nanos time);
/* Whether an animation that the compositor has runs at `time`. */
bool motion_moves(const Motion *motion, Nanos time);
/* When it runs: from `start` up to `end`, which may be NEVER. False if it never does. */
bool motion_animation_span(const MotionAnimation *animation, Nanos *start, Nanos *end);
