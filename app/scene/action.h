/* What a user can ask for. Views attach actions to places, keys.c attaches them to keys, and the
   window's parts carry them out. */
#pragma once

#include <stdbool.h>

typedef enum {
    ACTION_NONE,

    /* The window as a whole. */
    ACTION_DISMISS,
    ACTION_SHOW_KEYS,
    ACTION_SHOW_TERMS,
    ACTION_ZOOM, /* index: 1 for larger, -1 for smaller, 0 for the usual size */
    ACTION_FULL_SCREEN,
    ACTION_SWITCH_THEME,
    ACTION_LIST_LANGUAGES,
    ACTION_SET_LANGUAGE, /* index: its number, or language_count() to follow the environment */
    ACTION_QUIT,
    ACTION_MOVE_FOCUS,  /* index: 1 or -1 */
    ACTION_STEER_FOCUS, /* index: a Direction */
    ACTION_ACTIVATE,    /* whatever has the focus */

    /* Room for the panels. */
    ACTION_FILL_WINDOW, /* or shows all again; index: a PanelKind, or 0 for the one at hand */
    ACTION_FILL_WITH_NEXT,
    ACTION_LIST_VIEWPORTS,
    ACTION_SET_VIEWPORT, /* index: in viewport_choices */
    /* index: a Divider. Its share is 0 at the hit's `at`, and 1 at `at + limit`. */
    ACTION_DIVIDER,

    /* Recording. */
    ACTION_RECORD, /* starts or stops */
    ACTION_CANCEL_VIDEO,
    ACTION_SAVE_STILL,
    ACTION_SHARE, /* starts sharing, or cancels it */

    /* The user's own code. A pane of EVERY_PANE means the one that is being edited. */
    ACTION_OWN_CODE,
    ACTION_NEW_CODE,   /* index: a Starter */
    ACTION_OPEN_DRAFT, /* index: in the scene's drafts */
    ACTION_REMOVE_DRAFT,
    ACTION_MORE_DRAFTS,
    ACTION_PASTE,
    ACTION_EDIT_CODE,
    ACTION_RUN_CODE,
    ACTION_SAVE_CODE,
    ACTION_REVERT_CODE,

    /* Lessons. */
    ACTION_GALLERY,
    ACTION_OPEN_LESSON, /* index: in lessons_all */
    ACTION_ADVANCE,     /* a presenter's clicker; index: 1 or -1 */
    ACTION_SWITCH_NOTES,
    ACTION_LIST_VARIANTS,
    ACTION_OPEN_VARIANT, /* index: in the lesson's variants */

    /* The user's own lessons, and the sheets that open and save them. */
    ACTION_OPEN_SHELVED, /* index: in the scene's shelf */
    ACTION_OPEN_FILE,
    ACTION_CHOOSE,      /* index: in the chooser's entries */
    ACTION_GO_TO_PLACE, /* index: a ChooserPlace */
    ACTION_MORE_CHOICES,
    ACTION_NEW_LESSON,
    ACTION_WRITE_FIELD, /* index: a FormField, which has the keys while this has the focus */
    ACTION_SET_QUIZ,    /* index: 1 or 0 */
    ACTION_SET_FILES,   /* index: 1 for the whole folder */
    ACTION_SAVE_LESSON,

    /* Running pages. */
    ACTION_SET_MODE, /* index: a SceneMode */
    ACTION_RESTART,
    ACTION_STOP, /* pane: or EVERY_PANE */
    ACTION_WAIT,
    ACTION_ANSWER,     /* index: 1 for OK, 0 for Cancel */
    ACTION_ALLOW_HOST, /* index: 1 to allow it, 0 not to */
    ACTION_RUN_IN_NODE,
    ACTION_WIDEN_ROOT, /* to the pane's wanted_root */
    ACTION_BOTH_HOSTS,
    ACTION_WRITE_REQUEST, /* its field has the keys while this has the focus */
    ACTION_SEND_REQUEST,  /* index: how many */
    ACTION_PLAY_REQUESTS, /* the lesson's */
    ACTION_SHOW_FILE,     /* index: the file's id */
    /* Pauses the view on a stretch. It starts `index` ms and the hit's `at` ns into the run, and
       lasts for the hit's `limit` in ms. */
    ACTION_INSPECT,
    ACTION_RESUME,

    /* Step mode. An index is 1 for forwards or more, and -1 for backwards or less. */
    ACTION_SWITCH_MODE,
    ACTION_STEP, /* by the cursor's stride */
    ACTION_STEP_CALLBACK,
    ACTION_STEP_FRAME,
    ACTION_STEP_INPUT,
    ACTION_STEP_TO_END,
    ACTION_GO_TO_STEP, /* index: the step */
    ACTION_SWITCH_REPEATS,
    ACTION_SWITCH_PACKAGES,
    ACTION_SWITCH_STRIDE,
    ACTION_PLAY,
    ACTION_SPEED, /* index: or 0 for the next one round */
    ACTION_ZOOM_STEPS,
    ACTION_OTHER_PAGE,
    ACTION_PREDICT,
    ACTION_PICK_LINE, /* index: the card */
    ACTION_UNDO_PICK,
    ACTION_REVEAL,
    ACTION_OPEN_VALUE, /* or closes it; index: its key in the BoardState */
    ACTION_OPEN_TRAY,  /* gives it the room of all, or takes that back; index: a TrayKind */

    /* Areas, which take the pointer or the wheel. */
    ACTION_PAGE,
    ACTION_CODE,
    ACTION_CONSOLE,
    ACTION_TIMELINE,
    ACTION_FLAME_CHART,
    ACTION_STEP_TIMELINE,
    ACTION_TRAY, /* index: a TrayKind */
    /* Lies under a tray's picked control. index: its row. The hit's `at` is its number in that
       row, and `limit` that of the last. */
    ACTION_TRAY_PICK,
    ACTION_GALLERY_AREA,
} ActionKind;

enum { EVERY_PANE = -1 };
typedef enum { STARTER_SCRIPT, STARTER_PAGE, STARTER_NODE, STARTER_COUNT } Starter;
typedef enum { DIRECTION_LEFT, DIRECTION_RIGHT, DIRECTION_UP, DIRECTION_DOWN } Direction;

typedef struct {
    ActionKind kind;
    int index;
    int pane;
} Action;

static inline bool action_equal(Action a, Action b) {
    return a.kind == b.kind && a.index == b.index && a.pane == b.pane;
}
