/* Where the window's recordings go: new files in the user's Videos and Pictures folders, named
   after the time. Each function returns what it wrote, which the caller frees, or NULL with an
   error. */
#pragma once

#include "app/export/handout/handout.h"
#include "app/export/still.h"
#include "app/export/take.h"
#include "app/export/video.h"

/* Any thread may call it. */
char *album_add_still(const Still *still, GError **error);
char *album_add_video(const Video *video, GError **error);
/* This one goes to Documents, and is named after the file or lesson that it shows. */
char *album_add_handout(const Handout *handout, const char *name, GError **error);
/* For a take that gave no video. Returns the files' names as words. If Videos has no room they go
   to the temporary folder, which may be on another disk. */
char *album_add_traces(const Take *take, GError **error);
