/* The window's parts. parts.c gives their order. */
#pragma once

#include "app/window/window.h"

extern const WindowPart appearance_part; /* size, scale, theme and pacing */
extern const WindowPart composing_part;  /* an input method's text and candidates */
extern const WindowPart places_part;     /* tells a test where things are */
extern const WindowPart dialogs_part;    /* alert, confirm, prompt and "Page unresponsive" */
extern const WindowPart own_code_part;   /* the editor, pasting, dropping, drafts and reloading */
extern const WindowPart page_input_part; /* the mouse and the keys, on their way to a page */
extern const WindowPart pages_part;      /* starts, follows and stops the pages */
extern const WindowPart predicting_part; /* a guess at the order of the console's lines */
extern const WindowPart stepping_part;   /* step mode and its cursor */
extern const WindowPart lessons_part;    /* the gallery, variants and the presenter's clicker */
extern const WindowPart recording_part;  /* Record, and stills */
extern const WindowPart scrolling_part;
extern const WindowPart focus_part; /* the keyboard's way to every control, and overlays */
