/* A lesson's words in the chosen language, from LANGUAGE.po beside its lesson.json. The lesson's
   own fields point at them, so whatever shows a lesson need know nothing of this. Main thread only.
 */
#pragma once

#include "app/page/lesson.h"

/* For a lesson that has just been read. A catalogue with a mistake is named on stderr, and unused.
 */
void lesson_translation_start(Lesson *lesson);
/* Gives its fields back what lesson.json says. */
void lesson_translation_end(Lesson *lesson);

/* After a change of language. A text that was shown before lasts as long as its lesson. */
void lessons_follow_language(void);
/* What has become of a text that was copied from it earlier, such as a trace's label. Any other
   text, or a NULL lesson, gives `text`. */
const char *lesson_current_text(const Lesson *lesson, const char *text);
/* Two readings of one lesson.json differ in this if its .po file was edited between them. */
bool lessons_show_same_words(const Lesson *a, const Lesson *b);
