/* The film that `record` makes of finished runs: which moment, pointer and captions each frame
   has. */
#pragma once

#include "app/export/film.h"
#include "app/page/options.h"

typedef struct Screencast Screencast;

/* Borrows `options`. It tries a lesson's pages, to learn whether to show their steps. */
Screencast *screencast_new(const Options *options, PixelSize size, int fps);
void screencast_free(Screencast *cast); /* Accepts NULL. */
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Screencast, screencast_free)

/* Keeps room for a caption that screencast_put_caption will bring. Call it before the runs. */
void screencast_expect_caption(Screencast *cast, const char *text);

/* How to run the target of this pane. */
PageOptions screencast_page(const Screencast *cast, size_t pane);
/* Takes a reference to the trace of each pane's run. The functions below need them. */
void screencast_set_traces(Screencast *cast, Trace *const traces[]);

/* How many steps an explainer skips, because they repeat. */
size_t screencast_steps_left_out(const Screencast *cast);
/* Fails if the film would be too long to make. */
bool screencast_check_length(const Screencast *cast, GError **error);
Film screencast_film(const Screencast *cast);
/* The picture at --at, or else the film's last. */
Scene screencast_still(const Screencast *cast);

/* For a storyboard. Times are the page's, or along the explainer at speed 1. */

Nanos screencast_length(const Screencast *cast);
Scene screencast_scene_at(const Screencast *cast, Nanos time);
/* Gives the scene of `time` a caption from `since`, unless one of --caption has come after that. */
void screencast_put_caption(const Screencast *cast, Scene *scene, const char *text, Nanos since,
                            Nanos time);
/* With those that are left out. It is 0 for a live view. */
size_t screencast_step_count(const Screencast *cast);
/* As explainer_time_of_step. */
Nanos screencast_time_of_step(const Screencast *cast, size_t index);

/* When the picture was painted that should open a film of this run. */
Nanos screencast_first_paint(const Trace *trace);
