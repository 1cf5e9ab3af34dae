/* Everything that a picture of the app depends on. A Scene is a plain value: a copy that has been
   retained can be drawn again at any later time, with or without a window. Zero means the default.
 */
#pragma once

#include "app/page/lesson.h"
#include "app/scene/action.h"
#include "app/scene/arrangement.h"
#include "app/scene/board_state.h"
#include "app/scene/inspection.h"
#include "app/scene/panel_set.h"
#include "app/scene/prediction.h"
#include "app/scene/revision.h"
#include "app/scene/sheets.h"
#include "app/scene/step_cursor.h"
#include "engine/base/geometry.h"
#include "engine/trace/trace.h"

enum { NO_PANE = -1, MAX_PANES = 2, CAPTION_ROWS = 2, ANSWER_SIZE = 256 };

#define USUAL_TIMELINE_SPAN (3 * SECOND)
#define LONGEST_TIMELINE_SPAN (60 * SECOND)

typedef enum { MODE_LIVE, MODE_STEP, MODE_GALLERY, MODE_COUNT } SceneMode;
typedef enum {
    OVERLAY_NONE,
    OVERLAY_KEYS,
    OVERLAY_TERMS,
    OVERLAY_CHOOSER,
    OVERLAY_LESSON_FORM,
    OVERLAY_VARIANTS,
    OVERLAY_VIEWPORTS,
    OVERLAY_LANGUAGES,
    OVERLAY_OWN_CODE
} Overlay;

/* The pointer that a video draws for scripted clicks. */
typedef struct {
    Point at; /* in the page's CSS pixels */
    float opacity;
    float press;   /* from 0 to 1 while the button is down */
    char keys[96]; /* what has just been typed, pressed or scrolled */
} PagePointer;

/* What the toolbar says of Record. */
typedef struct {
    bool is_on, is_encoding;
    Nanos length;  /* of the take so far */
    float encoded; /* from 0 to 1 */
    bool is_sharing;
} Recording;

/* What an input method has not committed yet. */
typedef struct {
    const char *text;    /* interned; NULL if there is none */
    uint32_t start, end; /* the bytes that it is converting, or else its caret */
} Composing;

/* One page, and a cursor in its trace. */
typedef struct {
    Trace *trace;
    Nanos time;
    size_t records; /* if not 0, the cursor stands just after this many records instead */
    const LessonVariant *variant;
    PagePointer pointer;
    Size viewport; /* that a live page has been given, which its picture may not show yet */

    Inspection inspection; /* while there is one, the panels show its time instead */
    Nanos timeline_span;
    uint32_t code_file, code_top; /* by default both follow the running code */
    int console_back;             /* lines scrolled back from the newest */
    Editing editing;
    char wanted_root[PATH_MAX]; /* a folder that would give the page a file, or empty */
    char wanted_host[272];      /* one that it was refused, perhaps with a port, or empty */

    bool running; /* a process is behind it, which can be stopped and answered */
    bool unresponsive;
    char answer[ANSWER_SIZE]; /* what has been typed into its prompt() */
} Pane;

typedef struct {
    int width, height; /* in pixels */
    float zoom;        /* Ctrl +/-, on top of the scale that suits the size */
    bool light_theme;
    Arrangement arrangement;

    SceneMode mode;
    const Lesson *lesson; /* NULL for the user's own files */
    bool show_notes;      /* the lesson's text on what to look for */
    Pane panes[MAX_PANES];
    size_t pane_count;
    char request[sizeof(InputEvent){0}.text]; /* as it has been typed into a server's box */
    float gallery_scroll;
    GPtrArray *shelf; /* of ShelfItem, for the gallery; may be NULL, and is never changed */
    Chooser chooser;
    LessonForm lesson_form;
    StepCursor step; /* in MODE_STEP it takes the place of the panes' own cursors */
    BoardState board;
    Prediction prediction;

    /* For a video. */
    PanelSet view;                      /* these fill the frame, if the mode has any of them */
    const char *title;                  /* borrowed; NULL is the lesson's or the page's own */
    bool draws_pointer;                 /* the user's own, which the desktop draws in a window */
    int caption_lines[CAPTION_ROWS];    /* kept free at the bottom */
    const char *captions[CAPTION_ROWS]; /* borrowed; NULL leaves a row empty */

    bool has_controls; /* a user is there, so buttons are drawn */
    VsyncKind vsync;   /* with `hz`, for the toolbar; by default those of the first trace */
    double hz;
    bool has_own_rate;   /* the pages asked for a rate that the window does not have */
    bool offers_are_new; /* so a pane's wanted root or host cannot be granted just yet */
    Recording recording;
    Overlay overlay;
    int overlay_pane;
    GPtrArray *drafts; /* of Draft, for OVERLAY_OWN_CODE; never changed */
    unsigned drafts_page, terms_page;
    const char *toast; /* interned */

    Point pointer; /* in logical units */
    bool has_pointer, pressed;
    Action focus;
    Composing composing;
} Scene;

/* Pixels to one logical unit. Views lay out in logical units: about 1280 by 720 at any size. */
float scene_scale(const Scene *scene);
Rect scene_area(const Scene *scene);
bool mode_has_panel(SceneMode mode, PanelKind panel);
/* Those of `view` that the mode has. */
PanelSet scene_chosen_panels(const Scene *scene);
/* Live pages that are shown alone have no cards around them. */
static inline bool scene_shows_pages_only(const Scene *scene) {
    return scene->mode == MODE_LIVE && scene->view == panel_set_of(PANEL_PAGE);
}
/* Higher than wide, or nearly square. Its panels stand one above the other, in larger type. */
bool scene_is_tall(const Scene *scene);
/* The panel that has the window to itself, or PANEL_NONE. */
PanelKind scene_filling_panel(const Scene *scene);
/* Bundled lessons are drawn for a low strip. Any other page is given room as in a browser. */
static inline bool scene_has_strips(const Scene *scene) {
    return lesson_is_bundled(scene->lesson);
}
/* Whether there are notes, and the user wants them. */
static inline bool scene_shows_notes(const Scene *scene) {
    return scene->lesson && scene->show_notes &&
           (*scene->lesson->look_for || scene->lesson->hz > 0);
}
/* The pane whose page gets the keys that the window does not keep, or NO_PANE. */
int scene_page_with_keys(const Scene *scene);

/* Keep alive, and let go of, everything that the scene points to. */
void scene_retain(const Scene *scene);
void scene_release(const Scene *scene);
