/* What a user can ask for. Views attach actions to places, keys.c attaches them to keys, and the
   window's parts carry them out. */
#pragma once

#include <stdbool.h>

typedef enum {
    ACTION_NONE,

    /* The window as a whole. */
    ACTION_DISMISS,
    ACTION_SHOW_KEYS,
    ACTION_ZOOM, /* index: 1 for larger, -1 for smaller, 0 for the usual size */
    ACTION_FULL_SCREEN,
    ACTION_SWITCH_THEME,
    ACTION_QUIT,
    ACTION_MOVE_FOCUS,  /* index: 1 or -1 */
    ACTION_STEER_FOCUS, /* index: a Direction */
    ACTION_ACTIVATE,    /* whatever has the focus */

    /* Recording. */
    ACTION_RECORD, /* starts or stops */
    ACTION_CANCEL_VIDEO,
    ACTION_SAVE_STILL,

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

    /* Running pages. */
    ACTION_SET_MODE, /* index: a SceneMode */
    ACTION_RESTART,
    ACTION_STOP, /* pane: or EVERY_PANE */
    ACTION_WAIT,
    ACTION_ANSWER, /* index: 1 for OK, 0 for Cancel */
    ACTION_RUN_IN_NODE,
    ACTION_BOTH_HOSTS,
    ACTION_SHOW_FILE, /* index: the file's id */

    /* Step mode. An index is 1 for forwards or more, and -1 for backwards or less. */
    ACTION_SWITCH_MODE,
    ACTION_STEP, /* by the cursor's stride */
    ACTION_STEP_CALLBACK,
    ACTION_STEP_FRAME,
    ACTION_STEP_INPUT,
    ACTION_STEP_TO_END,
    ACTION_SWITCH_STRIDE,
    ACTION_PLAY,
    ACTION_SPEED, /* index: or 0 for the next one round */
    ACTION_ZOOM_STEPS,
    ACTION_OTHER_PAGE,
    ACTION_PREDICT,
    ACTION_PICK_LINE, /* index: the card */
    ACTION_UNDO_PICK,
    ACTION_REVEAL,

    /* Areas, which take the pointer or the wheel. */
    ACTION_PAGE,
    ACTION_CODE,
    ACTION_CONSOLE,
    ACTION_TIMELINE,
    ACTION_STEP_TIMELINE,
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
