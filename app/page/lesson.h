/* A lesson is a folder, described by its lesson.json (docs/lessons.md). This also holds the bundled
   ones, and own_lessons.h has the others. */
#pragma once

#include "engine/engine.h"

#include <glib.h>

#define LESSON_FILE "lesson.json"

typedef struct {
    Nanos time;
    char *text;
} Caption;

typedef struct {
    char *name;         /* "blocking" */
    char *label;        /* a heading for its page */
    char *path;         /* absolute */
    unsigned path_line; /* in lesson.json */
    HostKind host;
    int node_version; /* 0 if any will do */
    GArray *inputs;   /* of ScriptedInput, for runs with no window: its own, or else the lesson's */
    Nanos duration;   /* likewise; 0 runs until nothing is pending */
} LessonVariant;

typedef struct {
    char *name;              /* that of its folder */
    char *folder;            /* with its links resolved; the root of its pages */
    char *shown_file, *text; /* its lesson.json: the name for a message, and what it holds */
    char *title;
    char *summary;             /* one line */
    char *look_for;            /* a few sentences */
    char **picture;            /* rows of the gallery's sketch; never NULL */
    char *group;               /* its heading in the gallery; never empty */
    const char *written_group; /* the same untranslated, which it is sorted by */
    bool has_group;
    int order; /* in that group */
    double hz; /* the rate that it is written for, or 0 if any will do */
    bool quiz; /* opens in step mode, and asks for a prediction first */
    LessonVariant *variants;
    size_t variant_count;
    const LessonVariant *main[2]; /* the second is NULL if the lesson opens with one page */
    GArray *captions;             /* of Caption, in the file's order */
} Lesson;

/* Every bundled Lesson, in gallery order. They are read at the first call and last as long as
   the process. One that cannot be read is left out, with a warning on stderr. */
const GPtrArray *lessons_all(void);
/* The same for the lessons in any folder, for the caller to free. */
GPtrArray *lessons_read(const char *root);
/* NULL if there is none of that name. */
const Lesson *lesson_find(const char *name);
bool lesson_is_bundled(const Lesson *lesson); /* accepts NULL */
/* Below 0 if `a` comes first in the gallery. */
int lesson_compare(const Lesson *a, const Lesson *b);
const LessonVariant *lesson_find_variant(const Lesson *lesson, const char *name);

/* A sentence on the rate that it asks for, to go with a run at `hz`; NULL if it asks for none. The
   caller frees it. */
char *lesson_rate_note(const Lesson *lesson, double hz);

/* Reads one folder, for the caller to free. Errors name the file and the line. */
Lesson *lesson_read(const char *folder, GError **error);
void lesson_free(Lesson *lesson);

/* An empty array of Caption that frees their texts. */
GArray *captions_new(void);
