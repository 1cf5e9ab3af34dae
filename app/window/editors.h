/* The editors behind the code panels. Two panes that run the same text share one. */
#pragma once

#include "app/editor/document.h"
#include "app/editor/watch.h"
#include "app/window/window.h"

typedef struct {
    Document *document;
    Revision *run;   /* what its pages were started with */
    Revision *shown; /* the buffer at `shown_version`; the scene borrows it */
    uint64_t shown_version;
    EditsKind edits;
    Nanos next_keep; /* its draft is not written again before this */
    bool cannot_keep, is_watched;
    bool awaits_error; /* the first error of this run is still to be scrolled to */
} Editor;

typedef struct {
    Editor *of_pane[MAX_PANES]; /* NULL for a saved trace */
    int caret_pane;             /* or NO_PANE */
    Watch *watch;
    size_t watched[MAX_PANES]; /* how many of each page's files */
} Editors;

void editors_init(Editors *editors, Window *window);
/* Keeps the edits of each as a draft. */
void editors_clear(Editors *editors, Window *window);

/* Gives an editor to each page that is new. */
void editors_follow_pages(Editors *editors, Window *window);
/* Does that, and brings the scene up to date with their text. */
void editors_show(Editors *editors, Window *window);
/* Only where the caret is, which decides who gets the very next key. */
void editors_show_caret(const Editors *editors, Scene *scene);
/* Writes drafts, and answers changes on disk. */
void editors_update(Editors *editors, Window *window);

/* Replaces the pages with these targets, which it takes over. The first starts from the text of
   `chosen`, if that is given. Returns false if the old pages stay. */
bool editors_open(Editors *editors, Window *window, Target *const targets[], size_t count,
                  const Draft *chosen);
/* Starts the editor's pages again, with its text. */
void editors_run(Editors *editors, Window *window, Editor *editor);
/* Whether keys go to the editor of `caret_pane`. A list or a dialog borrows them. */
bool editors_have_caret(const Editors *editors, const Scene *scene);
