/* A document with a Render, without JavaScript. */
#pragma once

#include "engine/render/render.h"

enum { RENDERED_WIDTH = 800, RENDERED_HEIGHT = 600 };

typedef struct {
    DomDocument *document;
    Render *render;
    GString *warnings; /* "LINE: message", one a line */
} Rendered;

Rendered *rendered_new(const char *html);
void rendered_free(Rendered *page);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Rendered, rendered_free)
