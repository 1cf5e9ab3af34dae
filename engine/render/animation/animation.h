/* An animation together with its effect, whether CSS or a script made it, and the procedures of
   https://www.w3.org/TR/web-animations-1/ that play it. Times are as in base/timing.h. */
#pragma once

#include "engine/dom/selector.h"
#include "engine/record/motion.h"
#include "engine/render/animation/keyframes.h"

typedef struct AnimationTimeline AnimationTimeline;
typedef struct Animation Animation;

typedef struct {
    DomNode *element; /* or NULL */
    Pseudo pseudo;
} AnimationTarget;

typedef enum { STATE_IDLE, STATE_RUNNING, STATE_PAUSED, STATE_FINISHED } PlayState;
typedef enum { PENDING_NOTHING, PENDING_PLAY, PENDING_PAUSE } PendingTask;
typedef enum { REPLACE_ACTIVE, REPLACE_REMOVED, REPLACE_PERSISTED } ReplaceState;

/* All that an animation's promises and its own events follow from. */
typedef struct {
    uint8_t play_state, is_pending, replace_state, cancellations;
} AnimationNews;

/* Counted. */
struct Animation {
    AnimationTimeline *timeline;
    uint32_t id; /* later ones have greater ones */
    AnimationSource source;
    char *name;             /* as in MotionAnimation */
    AnimationTarget target; /* holds its element */
    Timing timing;
    GArray *keyframes; /* KeyframeRule; NULL for a transition */
    GArray *tracks;    /* Track; NULL until the keyframes have met the target's style */

    Playback playback;
    double next_rate; /* the rate once nothing is pending */
    double previous_time;
    PendingTask pending;
    double ready_time; /* of a pending play that is committed; otherwise NAN */
    ReplaceState replace_state;
    uint8_t cancellations; /* goes round */
    bool is_listed;        /* in its timeline */

    /* What the target's style was last computed from. */
    AnimationPhase shown_phase;
    double shown_progress;

    bool is_owned; /* the target's style still asks for it */
    AnimationPhase event_phase;
    double event_iteration;
    struct {
        unsigned position; /* in animation-name */
        bool is_paused;    /* as animation-play-state last said */
        /* What a script has set, CSS no longer does. */
        bool script_has_timing, script_has_keyframes, script_has_play_state;
    } css;
    struct {
        Style *reversing_start; /* going back to this value counts as reversing */
        double shortening;
    } transition;

    uint32_t watcher; /* the bindings': the script's object for it, while it is listed */
    AnimationNews told;
};

/* Idle, with one iteration of no length. */
Animation *animation_new(AnimationTimeline *timeline, AnimationSource source, const char *name,
                         AnimationTarget target);
Animation *animation_ref(Animation *animation);
void animation_unref(Animation *animation);

double animation_time(const Animation *animation);
PlayState animation_state(const Animation *animation);
TimingSample animation_sample(const Animation *animation);
/* Whether it has an effect now, or is on its way to having one. */
bool animation_is_relevant(const Animation *animation);
/* Its time passes, or will as soon as it is ready. */
bool animation_is_playing(const Animation *animation);
AnimationNews animation_news(const Animation *animation);

/* Those that return false would have had to seek to an end that it does not have. */
bool animation_play(Animation *animation, bool rewinds);
bool animation_pause(Animation *animation);
bool animation_finish(Animation *animation);
bool animation_reverse(Animation *animation);
void animation_cancel(Animation *animation);
void animation_persist(Animation *animation);
void animation_set_time(Animation *animation, double time);
void animation_set_start(Animation *animation, double start);
void animation_set_rate(Animation *animation, double rate);
/* Changes the rate when it is next ready, with no jump. */
void animation_update_rate(Animation *animation, double rate);
void animation_set_timing(Animation *animation, const Timing *timing);
/* Takes a reference. */
void animation_set_keyframes(Animation *animation, GArray *keyframes);

/* Notices that time has passed. */
void animation_advance(Animation *animation);
/* What its playback will be if the pending task, if any, runs at `ready_time`. */
Playback animation_playback_from(const Animation *animation, double ready_time);
void animation_become_ready(Animation *animation, double ready_time);
