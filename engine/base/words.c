#include "engine/base/words.h"

#include "engine/base/language.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

enum { SEPARATOR_SIZE = 4 };

Words duration_words(Nanos duration) {
    Words words;
    double ms = nanos_to_ms(duration);
    if (ms < 999.5)
        snprintf(words.text, sizeof words.text, "%g ms",
                 ms < 100 ? round(ms * 10) / 10 : round(ms));
    else
        snprintf(words.text, sizeof words.text, "%.*f s", ms < 9995 ? 2 : 1, ms / 1000);
    return words;
}

Words number_words(int64_t number) {
    Words words;
    char digits[24];
    int length = snprintf(digits, sizeof digits, "%" PRId64, number);
    /* Translators: one character. A comma misleads where it marks a fraction. */
    const char *separator = C_("between thousands", ",");
    char *next = words.text;
    for (int i = 0; i <= length; i++) {
        if (i > (number < 0) && i < length && (length - i) % 3 == 0)
            next += snprintf(next, SEPARATOR_SIZE, "%.3s", separator);
        *next++ = digits[i];
    }
    return words;
}

Words count_words(int64_t count, const char *noun) {
    Words words;
    snprintf(words.text, sizeof words.text, "%.26s %s%s", number_words(count).text, noun,
             count == 1 ? "" : "s");
    return words;
}
