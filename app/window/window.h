/* The window. Each frame it hands events to its parts, lets them bring the Scene up to date, draws
   the Scene and swaps. With nothing moving it sleeps. All of this is on the main thread. */
#pragma once

#include "app/gfx/surface.h"
#include "app/page/brevity.h"
#include "app/page/metronome.h"
#include "app/page/options.h"
#include "app/views/shell/shell.h"
#include "app/window/chord.h"
#include "app/window/pacer.h"
#include "app/window/replay.h"

#include <stdatomic.h>

typedef struct Echo Echo;

typedef enum { GOAL_FIRST_INPUT, GOAL_LAST_INPUT, GOAL_END, GOAL_NONE } StepGoal;

/* The page behind a pane. */
typedef struct {
    Target *target;
    PageProcess *process;
    Echo *echo;
    Network *network; /* a run that goes over another again shares its answers */
    /* While the mode is being chosen. */
    Trial *trial;
    RunSigns signs; /* of its own run */

    Metronome *metronome; /* NULL for a saved trace, or a page on the virtual clock */
    PagePace pace;        /* as its trace was last told */
    Nanos own_rate_until; /* on its own clock: the last time that the display had no say */
    bool is_pace_final;   /* its trace has been told of the swap in which it ended */
    bool has_news;        /* that its metronome found during a swap */

    Replay replay;        /* what the user has done to this run; in step mode, its script */
    Nanos replay_began;   /* of a saved trace: CLOCK_MONOTONIC at its time 0 */
    Nanos patient_until;  /* "Page unresponsive" is not offered before this time of the page's */
    Nanos settles_at;     /* a little after its latest news, on its own clock */
    Nanos dialog_seen;    /* tells one dialog from the next */
    size_t inputs_made;   /* of the lesson's script */
    StepCursor place;     /* in its steps, while the other page is shown */
    StepGoal goal;        /* where the cursor goes once the run has got there */
    Size viewport;        /* as the page was last told */
    bool is_active;       /* it runs, or waits for a frame */
    bool replaces_answer; /* nothing has been typed into its prompt() yet */

    Nanos keys_began; /* CLOCK_MONOTONIC at the script's time 0 while its keys play, or else 0 */

    size_t requests_to_play; /* the last of the lesson's script */
    Nanos script_began; /* CLOCK_MONOTONIC at that script's time 0, or NEVER if it has not begun */
    InputEvent owed_click; /* made while it was loading, unless its text is empty */
} OpenPage;

typedef struct {
    const Options *options;
    Surface *surface;
    Ui *ui;      /* its hits are those of the picture on screen */
    Scene scene; /* owns a reference to the trace of each pane */
    OpenPage pages[MAX_PANES];
    Pacer pacer;
    Moment *moment; /* for window_moment */

    Hit held;             /* where the mouse button went down, until it comes up */
    SDL_Keymod modifiers; /* at the event in hand; after a slow frame SDL's own are ahead of it */
    Chord chord;
    Nanos next_frame, toast_until;
    atomic_bool woken, asleep;
    bool has_swapped;   /* since the last `update` */
    bool is_attended;   /* an event has come since the last picture */
    bool is_mode_fixed; /* by the user, an option or a quiz, and so not by what the code does */
    bool is_choosing_mode;
    bool has_switched_packages; /* from what the options say about stepping into them */
    bool closing;
    void **states; /* of the parts */
} Window;

/* One concern of the window. Every member is optional; `state` is what `open` returned. */
typedef struct {
    void *(*open)(Window *window);
    void (*close)(Window *window, void *state);
    /* Parts are asked in the order of window_parts, until one returns true. Mouse events come with
       scene.pointer and `held` up to date. An event that none takes may become an action. */
    bool (*event)(Window *window, void *state, const SDL_Event *event);
    bool (*act)(Window *window, void *state, Action action);
    /* Before each picture, and whenever the window wakes. */
    void (*update)(Window *window, void *state);
    /* The scene has just been swapped to the screen. */
    void (*shown)(Window *window, void *state);
} WindowPart;

extern const WindowPart *const window_parts[]; /* parts.c; ends in NULL */

/* With the gallery showing. NULL, with an error, if there is no display to open it on. */
Window *window_new(const Options *options, GError **error);
/* Returns once `closing` is set. */
void window_loop(Window *window);
/* One turn of that loop: events, then a frame or a rest. */
void window_turn(Window *window);
void window_handle_event(Window *window, const SDL_Event *event);
void window_free(Window *window);

void window_act(Window *window, Action action);
/* Asks for a picture now, or within `delay`. Whatever moves asks again in each `update`. */
void window_redraw(Window *window);
void window_redraw_in(Window *window, Nanos delay);
/* How long other work may take after a picture: little while someone may be watching a page move.
 */
Nanos window_work_slice(const Window *window, Nanos if_idle);
/* Has `update` called soon. Any thread may call it. */
void window_wake(Window *window);
/* From logical units to those of SDL's window, which on a dense display are not pixels. */
float window_units_per_logical(const Window *window);
/* What the pointer holds, or else what it is over. NULL if neither. */
const Hit *window_hit_with_pointer(const Window *window);
/* Shows a message for a few seconds. */
void window_toast(Window *window, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* pages.c */

/* Replaces the pages with these targets, which it takes over, and shows them. */
void window_open_targets(Window *window, Target *const targets[], size_t count);
/* The same, but a failure is returned, where the other shows it. Either way the old pages stay. */
bool window_try_targets(Window *window, Target *const targets[], size_t count, GError **error);
/* Starts pages[pane].target again, as it now is. Since it has changed, so may the mode. */
void window_restart(Window *window, int pane);
/* The same, in the mode that is on. */
void window_rerun(Window *window, int pane);
/* The same, but what it has already asked of the network is not sent again. */
void window_repeat_run(Window *window, int pane);
/* How the page would run live. */
PageOptions window_page_options(Window *window, const OpenPage *page);
/* Stops it, and prints what it has yet to print. Returns its exit status. */
int window_finish_page(OpenPage *page);
void window_close_pages(Window *window);
void window_update_title(Window *window);
/* What the pane's page is doing at its cursor. It lasts until the next call, `update` or action. */
const Moment *window_moment(Window *window, int pane);
/* Sends input to a page, and notes it in `replay`. */
void window_send_input(Window *window, int pane, const InputEvent *event);

/* opening.c */

/* The mode that these targets start in, while theirs is being chosen. */
SceneMode opening_guess(const Window *window, Target *const targets[], size_t count);
/* Once the panes are up to date. */
void opening_update(Window *window);
/* Ends any choosing, and starts the pages again if they are in the other mode. */
void opening_settle(Window *window, SceneMode mode);
/* Before the window closes. Choosing makes a script start late, which must not cost its lines. */
void opening_await_scripts(Window *window);

/* vsyncs.c */

/* What gives the pages their vsyncs now. */
PagePace window_page_pace(const Window *window);
/* Sees to the page's next vsync, if it `wants` one, and tells its trace what paces it. */
void window_pace_page(Window *window, OpenPage *page, bool wants);
/* Swaps, and has the pages looked after for as long as that stalls. */
void window_swap(Window *window);

/* lessons.c */

/* The second variant may be NULL. */
void window_open_variants(Window *window, const Lesson *lesson,
                          const LessonVariant *const variants[MAX_PANES]);
/* Clicks this control in each page but `except_pane`, which may be -1. */
void window_click_in_pages(Window *window, const char *selector, int except_pane);

/* shelving.c */

/* Opens a file or a lesson. If that fails, the old pages stay. */
bool window_open_path(Window *window, const char *path, GError **error);
/* Adds what is open to the recent files. */
void window_note_recent(const Window *window);
void window_read_shelf(Window *window);

/* stepping.c */

/* The steps of the page that step mode shows, up to date. */
const Outline *window_outline(Window *window);
/* The way through them that the user has chosen. */
Trail window_trail(Window *window);
/* Puts the cursor where it was left in that page, and asks for a prediction if one is due. */
void window_show_steps_of(Window *window, int pane);

/* focus.c */

/* Shows an overlay, or with OVERLAY_NONE takes it away. Nothing then has the focus. */
void window_show_overlay(Window *window, Overlay overlay);
