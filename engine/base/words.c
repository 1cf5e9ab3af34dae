#include "engine/base/words.h"

#include <inttypes.h>
#include <stdio.h>

const char *count_text(int64_t count, char text[COUNT_TEXT_SIZE]) {
    char digits[COUNT_TEXT_SIZE];
    int length = snprintf(digits, sizeof digits, "%" PRId64, count);
    char *next = text;
    for (int i = 0; i <= length; i++) {
        if (i > (count < 0) && i < length && (length - i) % 3 == 0)
            *next++ = ',';
        *next++ = digits[i];
    }
    return text;
}
