/* Lessons that are not bundled: those in the user's library, and those in any other folder. */
#pragma once

#include "app/page/target.h"

/* The library, $XDG_DATA_HOME/loopscope/lessons, which may not exist. The caller frees it. */
char *own_lessons_folder(void);

/* Whether it has anything called lesson.json. */
bool folder_is_lesson(const char *folder);

/* The folder of the lesson that a word names, for the caller to free, or else NULL. The word is a
   folder, its lesson.json, or the name of a lesson that is bundled or in the library. `variant`,
   unless NULL, gets the part of the word that names a variant, which may be empty. */
char *lesson_locate(const char *word, const char **variant);

/* Reads the folder anew, and checks its variants' files. The lesson lasts as long as the process,
   and is the same one for as long as its lesson.json is. Only the main thread may call. */
const Lesson *lesson_open(const char *folder, GError **error);

/* What a path opens as: a file, a variant, or as many of a lesson's main variants as there is room
   for. Returns how many, or 0 with an error. */
size_t targets_at(const char *path, Target *targets[], size_t room, GError **error);
