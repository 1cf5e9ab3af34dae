/* Words the arguments of a console call, from the previews that the protocol gives of them. */
#pragma once

#include <jansson.h>

/* The caller frees it. */
char *console_arguments_text(const json_t *arguments);
