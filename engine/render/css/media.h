/* Media queries, for a light screen with a mouse. */
#pragma once

#include "engine/dom/css_tokens.h"

/* What is invalid or not supported matches nothing. */
typedef enum { MEDIA_FAILS, MEDIA_MATCHES, MEDIA_UNSUPPORTED } MediaAnswer;

MediaAnswer media_query(const char *text, float width, float height);
/* As MediaQueryList.media has it, for the caller to free. */
char *media_query_text(const char *text);
