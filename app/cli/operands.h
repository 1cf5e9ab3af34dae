/* The words of a command line that name targets. */
#pragma once

#include "app/cli/commands.h"

/* Reads each of `words` into options->targets, and checks that the command takes that many. */
bool operands_read(Options *options, const GPtrArray *words, GError **error);

/* Whether `word` is neither a lesson nor a file, and does not look like a file's name either. */
bool operand_is_unknown(const char *word);
/* The error for such a word, which may have been meant as a command. */
void operand_complain(const char *word, bool may_be_command, GError **error);
