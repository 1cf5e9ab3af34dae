/* --help, and the words that it shares with the manual page. */
#pragma once

#include "app/cli/option_table.h"

extern const char help_summary[], help_targets[];
/* Indexed by status, and ending in NULL. */
extern const char *const help_exit_statuses[];

/* "-o, --output FILE". The caller frees it. */
char *help_option_usage(const OptionRow *row);

/* For one command, or for the whole program if it is NULL. */
void help_print(const Command *command);
