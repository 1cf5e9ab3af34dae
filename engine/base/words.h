/* The one way to write a count or a duration for a reader. */
#pragma once

#include "engine/base/nanos.h"

enum { COUNT_TEXT_SIZE = 32 };
/* "1,234,567". Returns `text`. */
const char *count_text(int64_t count, char text[COUNT_TEXT_SIZE]);
