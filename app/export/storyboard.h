/* What a storyboard asks for. app/cli reads it from a file, and montage.h makes a film of it. */
#pragma once

#include "app/export/screencast.h"
#include "app/export/shot.h"

/* A change at one moment of a scene. With a hold, the run pauses, and the view, the caption and the
   spotlight last only for that pause. */
typedef struct {
    Nanos at;    /* from the scene's start, on the page's clock or along its explainer */
    size_t step; /* counts from 1, and takes the place of `at`; or 0 */
    Nanos hold;
    double speed;        /* 0 leaves it */
    const char *caption; /* NULL leaves it */
    bool sets_view, sets_spotlight;
    PanelSet view;
    Spotlight spotlight;
} Cue;

/* A title card, or a run. */
typedef struct {
    const char *title, *subtitle; /* of a card */
    Nanos hold;                   /* of a card, or of a run's last picture */

    Options options; /* of a run, as `record` would have them; a card has only the theme */
    char **words;    /* which they point into */
    size_t first_step, last_step; /* they count from 1; 0 is the whole run */
    GArray *cues;                 /* of Cue, as they were written */
    Screencast *cast;             /* once the run is planned */
} StoryScene;

typedef struct {
    PixelSize size; /* this and fps are 0 unless they were given */
    int fps;
    StoryScene *scenes;
    size_t scene_count;
} Storyboard;

static inline const Cue *story_cue(const StoryScene *scene, size_t index) {
    return &g_array_index(scene->cues, Cue, index);
}
