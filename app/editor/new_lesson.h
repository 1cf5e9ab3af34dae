/* "Save as a lesson": writes a new folder in the user's library. */
#pragma once

#include "app/editor/lesson_files.h"

typedef struct {
    const char *title, *summary, *look_for;
    bool quiz, whole_folder;
} NewLesson;

/* The lesson that all the pages are of, or NULL. A new one is then a copy, with all its variants.
 */
const Lesson *lesson_pages_lesson(const LessonPages *pages);

/* Returns the folder, which is named after the title and replaces nothing. On failure nothing is
   left. */
char *new_lesson_save(const NewLesson *lesson, const LessonPages *pages, GError **error);
