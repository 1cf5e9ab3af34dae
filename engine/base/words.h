/* The one way to write a count or a duration for a reader. */
#pragma once

#include "engine/base/nanos.h"

/* The text lasts as long as the value: printf("%s", duration_words(time).text). */
typedef struct {
    char text[64];
} Words;

/* "0.4 ms", "5 ms", "16.7 ms", "983 ms", "2.05 s", "12.5 s". */
Words duration_words(Nanos duration);
/* "1,200". */
Words number_words(int64_t number);
/* "1 frame", "1,200 frames". */
Words count_words(int64_t count, const char *noun);
