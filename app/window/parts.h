/* The window's parts. parts.c gives their order. */
#pragma once

#include "app/window/window.h"

extern const WindowPart appearance_part; /* size, scale, theme and pacing */
extern const WindowPart composing_part;  /* an input method's text and candidates */
extern const WindowPart places_part;     /* tells a test where things are */
extern const WindowPart dialogs_part;    /* alert, confirm, prompt and "Page unresponsive" */
extern const WindowPart requesting_part; /* a server's box */
extern const WindowPart own_code_part;   /* the editor, pasting, dropping, drafts and reloading */
extern const WindowPart page_input_part; /* the mouse and the keys, on their way to a page */
extern const WindowPart pages_part;      /* starts, follows and stops the pages */
extern const WindowPart offers_part;     /* offers a page the folder or the host that it wants */
extern const WindowPart predicting_part; /* a guess at the order of the console's lines */
extern const WindowPart stepping_part;   /* step mode and its cursor */
extern const WindowPart trays_part;      /* scrolls and opens the step view's panels */
extern const WindowPart lessons_part;    /* the gallery, variants and the presenter's clicker */
extern const WindowPart shelving_part;   /* the user's lessons and recent files */
extern const WindowPart choosing_part;   /* Open */
extern const WindowPart saving_lesson_part;
extern const WindowPart recording_part;  /* Record, and stills */
extern const WindowPart sharing_part;    /* Share */
extern const WindowPart arranging_part;  /* dividers, the panel that fills the window, viewports */
extern const WindowPart inspecting_part; /* pauses the view on a long task or a drop */
extern const WindowPart pointer_shape_part;
extern const WindowPart scrolling_part;
extern const WindowPart focus_part; /* the keyboard's way to every control, and overlays */

/* Does what a control does when the keyboard presses it. */
void focus_press(Window *window, Action action);
