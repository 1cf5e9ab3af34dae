/* Reads and checks the command line. */
#pragma once

#include "app/page/options.h"

/* Before any option has been read. It needs options_clear too. */
Options options_by_default(void);
/* Strings point into `argv`. Call options_clear whatever the result. With --help or --version no
   target is read. */
bool options_parse(Options *options, int argc, char **argv, GError **error);
void options_clear(Options *options);
