/* A document's animations, and their part in a render step: animation_timeline_advance before the
   rAF callbacks, animation_timeline_commit before paint, and animation_timeline_rest after it. */
#pragma once

#include "engine/render/animation/animation.h"

/* Those of transitions come first. */
typedef enum {
    TRANSITION_RUN,
    TRANSITION_START,
    TRANSITION_END,
    TRANSITION_CANCEL,
    ANIMATION_START,
    ANIMATION_END,
    ANIMATION_CANCEL,
    ANIMATION_ITERATION,
    ANIMATION_EVENT_TYPE_COUNT
} AnimationEventType;
extern const char *const animation_event_names[ANIMATION_EVENT_TYPE_COUNT];

typedef struct {
    AnimationEventType type;
    Animation *animation; /* a reference */
    double elapsed;
} AnimationEvent;

typedef struct {
    double (*now)(void *context);
    /* For an animation that is no longer listed. Not called when the timeline is freed. */
    void (*release_watcher)(void *context, uint32_t watcher);
    void *context;
} TimelineHost;

/* Its time is 0 until it has a host. */
AnimationTimeline *animation_timeline_new(void);
void animation_timeline_free(AnimationTimeline *timeline);
void animation_timeline_set_host(AnimationTimeline *timeline, TimelineHost host);
double animation_timeline_time(const AnimationTimeline *timeline);

/* Starts what the compositor has started, queues events, and marks the styles that time has
   changed, apart from those that the compositor looks after. */
void animation_timeline_advance(AnimationTimeline *timeline);
/* Marks those as well, for a question about style or geometry. */
void animation_timeline_catch_up(AnimationTimeline *timeline);
/* Gives pending animations their times. `vsync` is the latest, at which the compositor starts.
   True if there were any. */
bool animation_timeline_commit(AnimationTimeline *timeline, double vsync);

/* When the next render step is needed: now or earlier, at some later time, or at INFINITY. */
typedef struct {
    double for_scripts; /* to end an animation, or for an event */
    double for_pixels;  /* only to keep an endless animation moving */
} NextFrame;
/* Lets go of the animations that are over. */
NextFrame animation_timeline_rest(AnimationTimeline *timeline);

/* As in Chromium, an event is queued only if the document has had a listener of its type.
   True if the next render step may now be needed sooner. */
bool animation_timeline_listen(AnimationTimeline *timeline, AnimationEventType type);
/* AnimationEvent, oldest first. The caller empties it. */
GArray *animation_timeline_events(AnimationTimeline *timeline);

/* The watched animations whose news differ from what was told, in composite order. Each of these
   two gives an array that has references. */
GPtrArray *animation_timeline_news(AnimationTimeline *timeline);
/* The relevant animations of an element, or of all inside a node, in composite order. */
GPtrArray *animation_timeline_find(AnimationTimeline *timeline, const DomNode *node, bool is_deep);

/* The declarations, one to a line, that would keep what this animation and those
   beneath it now show. NULL if its target is not displayed. Styles must be up to date. */
char *animation_current_declarations(Animation *animation);
