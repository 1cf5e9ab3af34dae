/* What the files behind render.h share. */
#pragma once

#include "engine/render/css/sheet.h"
#include "engine/render/layout/box.h"
#include "engine/render/render.h"

struct Render {
    DomDocument *document;
    CssWarnings warnings;
    RuleSet *rules; /* NULL when they must be read again */
    AnimationTimeline *timeline;
    Style *nameless;    /* of boxes without an element */
    Box *screen;        /* does not scroll */
    Box *viewport;      /* the screen's only child, and the parent of <html> */
    GArray *shown;      /* Shown */
    GByteArray *layers; /* that `shown` names */
    bool is_restyled;   /* since the last layout */
    bool shown_is_stale, needs_paint;
    GHashTable *selectors; /* DomNode -> what selector_describe said */
};

/* Brings styles and boxes up to date with the document, and marks the boxes that need layout. */
void restyle(Render *render);
