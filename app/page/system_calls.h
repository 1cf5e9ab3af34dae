/* The half of the sandbox that seccomp enforces: which system calls a page's process can make. */
#pragma once

#include <stdbool.h>

bool system_calls_can_be_limited(void);
/* For all threads, and for good. Returns 0 or an errno. */
int system_calls_limit(void);
