/* Holds back Ctrl+C, SIGTERM and a hang-up while there is something to save or clean up. */
#pragma once

/* A signal then stops the page of page_run_to_end; other loops ask interrupt_pending. */
void interrupt_hold(void);
/* The signal that has come since, or 0. */
int interrupt_pending(void);
/* Ends the program by that signal, if one has come. */
void interrupt_release(void);
