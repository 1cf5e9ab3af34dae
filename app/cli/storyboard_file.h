/* Reads FILM.story.json, and names its mistakes by their line, scene and key. */
#pragma once

#include "app/export/storyboard.h"
#include "app/page/json_file.h"

typedef struct {
    Storyboard board;
    const Options *command_line;
    char *folder; /* which the file's own paths start from */
    JsonFile *json;
    char *audio_file;    /* or NULL */
    GPtrArray *mistakes; /* a line of text each */
} StoryboardFile;

/* Reads options->storyboard_file. What `options` gives takes the place of what the file says. Fails
   only if the file is not JSON; ask storyboard_is_sound about the rest. */
StoryboardFile *storyboard_read(const Options *options, GError **error);
void storyboard_free(StoryboardFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(StoryboardFile, storyboard_free)

/* The error lists every mistake that has been noted. */
bool storyboard_is_sound(const StoryboardFile *file, GError **error);

enum { WHOLE = -1 };

/* Scenes and cues count from 0. A key of the film has WHOLE for both, and one of a scene for its
 * cue.
 */
typedef struct {
    StoryboardFile *file;
    int scene, cue;
} StorySpot;

/* Notes a mistake. `key` may be NULL. */
void story_mistake(StorySpot spot, const char *key, const char *format, ...) G_GNUC_PRINTF(3, 4);
/* Notes an error of `record`, with its options named as keys. It is blamed on the first of these
   that the spot has, or else on `key`. */
void story_option_mistake(StorySpot spot, const char *key, const GError *error);
