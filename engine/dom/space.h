#pragma once

#include <stdbool.h>

/* One of DOM_SPACE. */
static inline bool dom_is_space(char c) {
    return (unsigned char)c <= ' ' &&
           (c == ' ' || c == '\t' || c == '\n' || c == '\f' || c == '\r');
}
