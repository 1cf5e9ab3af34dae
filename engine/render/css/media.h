/* Media queries, for a light screen with a mouse. */
#pragma once

#include <stdbool.h>

typedef enum { MEDIA_FAILS, MEDIA_MATCHES, MEDIA_UNSUPPORTED } MediaAnswer;

MediaAnswer media_query(const char *text, float width, float height);
