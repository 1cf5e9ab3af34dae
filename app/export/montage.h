/* The film of a storyboard: which moment of which scene each frame shows, and how it looks. */
#pragma once

#include "app/export/film.h"
#include "app/export/storyboard.h"

typedef struct Montage Montage;

/* Borrows the storyboard, whose screencasts must have their traces. */
Montage *montage_new(const Storyboard *board, PixelSize size, int fps);
void montage_free(Montage *montage); /* Accepts NULL. */
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Montage, montage_free)

Film montage_film(const Montage *montage);

/* These are times of the scene's screencast. */

Nanos story_scene_start(const StoryScene *scene);
Nanos story_scene_end(const StoryScene *scene);
Nanos story_cue_time(const StoryScene *scene, const Cue *cue);
/* What the film shows as a cue takes effect. Call it only for a cue that is within its scene. */
Shot montage_shot_of_cue(const Montage *montage, const Cue *cue);
