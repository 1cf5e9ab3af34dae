/* The bundled lessons: one folder each, described by its lesson.json (docs/lessons.md). */
#pragma once

#include "engine/engine.h"

#include <glib.h>

typedef struct {
    Nanos time;
    char *text;
} Caption;

typedef struct {
    char *name;  /* "blocking" */
    char *label; /* a heading for its page */
    char *path;  /* absolute */
    HostKind host;
    GArray *clicks; /* of ScriptedInput, for runs with no window: its own, or else the lesson's */
    Nanos duration; /* likewise; 0 runs until nothing is pending */
} LessonVariant;

typedef struct {
    char *name; /* that of its folder */
    char *folder;
    char *title;
    char *summary;  /* one line */
    char *look_for; /* a few sentences */
    char **picture; /* rows of the gallery's sketch; never NULL */
    int order;
    double hz; /* the rate that it is written for, or 0 if any will do */
    bool quiz; /* opens in step mode, and asks for a prediction first */
    LessonVariant *variants;
    size_t variant_count;
    const LessonVariant *main[2]; /* the second is NULL if the lesson opens with one page */
    GArray *captions;             /* of Caption, in the file's order */
} Lesson;

/* Every Lesson, in gallery order. They are read at the first call and last as long as the process.
   One that cannot be read is left out, with a warning on stderr. */
const GPtrArray *lessons_all(void);
/* NULL if there is none of that name. */
const Lesson *lesson_find(const char *name);
const LessonVariant *lesson_find_variant(const Lesson *lesson, const char *name);

/* A sentence on the rate that it asks for, to go with a run at `hz`; NULL if it asks for none. The
   caller frees it. */
char *lesson_rate_note(const Lesson *lesson, double hz);

/* Reads one folder, for the caller to free. Errors name the file and the key. */
Lesson *lesson_read(const char *folder, GError **error);
void lesson_free(Lesson *lesson);

/* An empty array of Caption that frees their texts. */
GArray *captions_new(void);
/* Appends a click to an array of ScriptedInput. Fails if the selector is empty or too long. */
bool clicks_add(GArray *clicks, const char *selector, Nanos time, GError **error);
