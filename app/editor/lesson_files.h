/* Which files go into a new lesson. It is meant to be handed on, so it gets none that the page
   could not read, and no hidden one but code that the page has run. */
#pragma once

#include "app/page/target.h"

#include <jansson.h>

/* The one or two pages that are open. It owns all this, and a target's text is the editor's. */
typedef struct {
    Target *targets[2];
    Trace *traces[2];
    GStrv files_read[2]; /* as the page says */
    json_t *clicks[2];   /* as lesson.json has them, or NULL */
    size_t count;
} LessonPages;

void lesson_pages_clear(LessonPages *pages);
/* The name of a page's file in the lesson. The caller frees it. */
char *lesson_pages_file(const LessonPages *pages, size_t index);
/* Whether the folder belongs to the pages, where a file in Downloads only lies in its own. */
bool lesson_pages_are_project(const LessonPages *pages);

typedef enum { PIECE_TEXT, PIECE_COPY, PIECE_LINK } PieceKind;

typedef struct {
    PieceKind kind;
    char *name;    /* from the lesson's folder */
    char *content; /* the text, the path to copy, or where the link leads */
} LessonPiece;

/* Of LessonPiece: the pages' own files, what they have loaded or read, and if asked, the rest of
   their folder. Of node_modules it is never more than they have loaded. NULL if that is too much.
 */
GPtrArray *lesson_files_gather(const LessonPages *pages, bool whole_folder, GError **error);
