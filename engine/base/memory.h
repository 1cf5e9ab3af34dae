/* How much memory this process uses. */
#pragma once

#include <stdint.h>

/* What is resident now, or 0 if that cannot be read. The first call opens a file of /proc, so a
   page makes it before it is confined. Any thread may call. */
int64_t resident_bytes(void);
