/* The mistakes of a storyboard that are not in the form of a key, but in what it asks of a run.
   Each function notes those that it finds. */
#pragma once

#include "app/cli/storyboard_file.h"
#include "app/export/montage.h"

/* Before the scene's run. */
void story_check_plan(StoryboardFile *file, int index);
/* Once its screencast has the traces. */
void story_check_run(StoryboardFile *file, int index);
/* Once all of those have passed. It lays pictures out, but draws none. */
void story_check_spotlights(StoryboardFile *file, const Montage *montage);
