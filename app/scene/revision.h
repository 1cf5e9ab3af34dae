/* What a Scene knows of the editor. */
#pragma once

#include "app/scene/listing.h"

/* The page's own file at one moment of editing. It never changes, so a Scene that holds one draws
   the same text however late it is drawn. */
typedef struct {
    char *text;
    Listing *listing;
    bool was_run; /* the page is running this very text */
    /* Of the text that was run: its widest line, its number of lines, and how many at its start
       and its end are still the same. */
    uint32_t run_columns, run_lines, same_head, same_tail;
} Revision;

/* `run` is the revision that the page was started with, or NULL if this is it. */
Revision *revision_new(const char *name, const char *text, const Revision *run);
/* Both accept NULL. */
Revision *revision_ref(Revision *revision);
void revision_unref(Revision *revision);

/* Where a line of the text that was run now stands; 0 if it has been edited. */
uint32_t revision_line(const Revision *revision, uint32_t run_line);
/* The reverse: the line that was run, for one of this text; 0 if it is new or edited. */
uint32_t revision_run_line(const Revision *revision, uint32_t line);

typedef enum {
    EDITS_NONE,
    EDITS_OF_FILE,
    EDITS_OF_LESSON,
    EDITS_IN_CONFLICT, /* the file has changed under them */
    EDITS_IN_NO_FILE,  /* pasted, piped or new */
} EditsKind;

typedef struct {
    Revision *revision; /* NULL shows the trace's text, which cannot be edited */
    EditsKind edits;
    bool has_caret;
    uint32_t anchor, caret; /* bytes */
    uint32_t left;          /* characters scrolled out of view */
} Editing;
