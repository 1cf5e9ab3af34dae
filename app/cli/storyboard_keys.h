/* The keys of a storyboard that stand for options of `record`. They come from the option table:
   --no-lesson-captions is "no_lesson_captions", --for MS is "for_ms", and the repeatable --click is
   the list "clicks". */
#pragma once

#include "app/cli/option_table.h"
#include "engine/base/json_fields.h"

static inline bool name_is_storyboard(const char *name) {
    return g_str_has_suffix(name, ".story.json");
}

/* Whether the option may stand beside a storyboard on the command line. */
bool story_takes_option(const OptionRow *row);

/* NULL if a scene has no such option. */
const OptionRow *story_scene_option(const char *key);
/* The keys of all that it has, in an array that frees them. */
GPtrArray *story_scene_keys(void);
/* For an option that a scene does not have: where to give it. Otherwise NULL. */
const char *story_home_of_key(const char *key);

/* Stores the value in `options`, whose texts then last as long as the process. If it is good, it is
   also added to `words`, unless that is NULL. */
bool story_store_option(const char *key, const json_t *value, const char *folder, Options *options,
                        GStrvBuilder *words, GError **error);
/* The message, with its options named as keys. `*blamed` gets the first of them that `object` has.
   The caller frees both. */
char *story_reword(const char *message, const json_t *object, char **blamed);

/* A path in a storyboard starts from its folder. The caller frees these. */
char *story_path(const char *folder, const char *path);
/* The same, but a URL or the name of a lesson stays as it is. */
char *story_target(const char *folder, const char *word);
