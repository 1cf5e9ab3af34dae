/* Failures of an app that a launcher started, where nobody sees stderr. */
#pragma once

void error_dialog_enable(void);
/* Waits until the user has read it. Does nothing unless enabled, or without a display. */
void error_dialog_show(const char *message);
