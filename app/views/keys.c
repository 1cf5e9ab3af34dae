#include "app/views/keys.h"

#define IN_LIVE IN_MODE(MODE_LIVE)
#define DO(kind, index)                                                                            \
    { kind, index, 0 }

/* A presenter's clicker sends Page Down and Page Up, or the arrows, and F5. */
const Key keys[] = {
    {{"PageDown"},
     DO(ACTION_ADVANCE, 1),
     IN_LIVE | IN_MODE(MODE_GALLERY),
     "Next: click Start, then move on",
     "Page Down"},
    {{"PageUp"},
     DO(ACTION_ADVANCE, -1),
     IN_LIVE | IN_MODE(MODE_GALLERY),
     "Back: start again, or go back",
     "Page Up"},
    {{"F5", "Ctrl+R", "Shift+F5"}, DO(ACTION_RESTART, 0), IN_PAGES, "Restart", "F5"},
    {{"Ctrl+."}, {ACTION_STOP, 0, EVERY_PANE}, IN_PAGES, "Stop", "Ctrl+."},
    {{"Ctrl+1"},
     {ACTION_LIST_VARIANTS, 0, 0},
     IN_PAGES,
     "Variants of the left or right page",
     "Ctrl+1  Ctrl+2"},
    {{"Ctrl+2"}, {ACTION_LIST_VARIANTS, 0, 1}, IN_PAGES, NULL, NULL},
    {{"Ctrl+I"}, DO(ACTION_SWITCH_NOTES, 0), IN_PAGES, "Show or hide the lesson's notes", NULL},
    {{"Ctrl+B"}, DO(ACTION_BOTH_HOSTS, 0), IN_PAGES, "Run a script in both hosts", NULL},
    {{"Ctrl+L", "Alt+Left"}, DO(ACTION_GALLERY, 0), IN_PAGES, "All lessons", NULL},

    {{"Ctrl+N", "Ctrl+O"}, DO(ACTION_OWN_CODE, 0), IN_ANY_MODE, "Your own code, and drafts", NULL},
    {{"Ctrl+V", "Shift+Insert"},
     DO(ACTION_PASTE, 0),
     IN_ANY_MODE,
     "Run what you have copied",
     NULL},
    {{"Ctrl+E"}, {ACTION_EDIT_CODE, 0, EVERY_PANE}, IN_PAGES, "Edit the code", NULL},
    {{"Ctrl+Return", "Ctrl+Keypad Enter"},
     {ACTION_RUN_CODE, 0, EVERY_PANE},
     IN_PAGES,
     "Run the edited code",
     "Ctrl+Enter"},
    {{"Ctrl+S"}, {ACTION_SAVE_CODE, 0, EVERY_PANE}, IN_PAGES, "Save the file, or a copy", NULL},

    {{"Tab"}, DO(ACTION_MOVE_FOCUS, 1), IN_ANY_MODE, "Move between controls", NULL},
    {{"Shift+Tab"}, DO(ACTION_MOVE_FOCUS, -1), IN_ANY_MODE, NULL, NULL},
    {{"Left"}, DO(ACTION_STEER_FOCUS, DIRECTION_LEFT), IN_ANY_MODE, NULL, NULL},
    {{"Right"}, DO(ACTION_STEER_FOCUS, DIRECTION_RIGHT), IN_ANY_MODE, NULL, NULL},
    {{"Up"}, DO(ACTION_STEER_FOCUS, DIRECTION_UP), IN_ANY_MODE, NULL, NULL},
    {{"Down"}, DO(ACTION_STEER_FOCUS, DIRECTION_DOWN), IN_ANY_MODE, NULL, NULL},
    {{"Return", "Space", "Keypad Enter"},
     DO(ACTION_ACTIVATE, 0),
     IN_ANY_MODE,
     "Press the control, or the page's button",
     "Enter  Space"},
    {{"Escape"}, DO(ACTION_DISMISS, 0), IN_ANY_MODE, "Close a list, or leave the page", "Esc"},

    {{"Ctrl+=", "Ctrl++", "Ctrl+Keypad +"},
     DO(ACTION_ZOOM, 1),
     IN_ANY_MODE,
     "Larger, smaller, usual size",
     "Ctrl +  -  0"},
    {{"Ctrl+Shift+=", "Ctrl+Shift++"}, DO(ACTION_ZOOM, 1), IN_ANY_MODE, NULL, NULL},
    {{"Ctrl+-", "Ctrl+Keypad -"}, DO(ACTION_ZOOM, -1), IN_ANY_MODE, NULL, NULL},
    {{"Ctrl+0", "Ctrl+Keypad 0"}, DO(ACTION_ZOOM, 0), IN_ANY_MODE, NULL, NULL},
    {{"Ctrl+T"}, DO(ACTION_SWITCH_THEME, 0), IN_ANY_MODE, "Light or dark theme", NULL},
    {{"F11"}, DO(ACTION_FULL_SCREEN, 0), IN_ANY_MODE, "Full screen", NULL},
    {{"?", "F1"}, DO(ACTION_SHOW_KEYS, 0), IN_ANY_MODE, "This list", "?  F1"},
    {{"Ctrl+Q"}, DO(ACTION_QUIT, 0), IN_ANY_MODE, "Quit", NULL},
    {.meaning = NULL},
};

Action keys_find(const char *chord, SceneMode mode) {
    for (const Key *key = keys; key->chords[0]; key++)
        for (size_t i = 0; i < G_N_ELEMENTS(key->chords) && key->chords[i]; i++)
            if (key->modes & IN_MODE(mode) && g_str_equal(key->chords[i], chord))
                return key->action;
    return (Action){.kind = ACTION_NONE};
}
