/* The film that `record` makes of finished runs: which moment, pointer and captions each frame
   has. */
#pragma once

#include "app/export/film.h"
#include "app/page/options.h"

typedef struct Screencast Screencast;

/* Borrows `options`. */
Screencast *screencast_new(const Options *options, PixelSize size, int fps);
void screencast_free(Screencast *cast); /* Accepts NULL. */
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Screencast, screencast_free)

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
