/* How the user has shared the window out among the panels. Zero leaves it to the views. */
#pragma once

#include "engine/base/geometry.h"

typedef enum {
    PANEL_NONE,
    PANEL_PAGE,
    PANEL_CODE,
    PANEL_CONSOLE,
    PANEL_QUEUES, /* live, the stack and what waits; in step mode, the board */
    PANEL_TIMELINE,
    PANEL_SENTENCE,
    PANEL_COUNT
} PanelKind;

/* Each is named after the panel whose size it sets. */
typedef enum {
    DIVIDER_TIMELINE,
    DIVIDER_PAGE_WIDTH,
    DIVIDER_PAGE_HEIGHT,
    DIVIDER_CONSOLE,
    DIVIDER_QUEUES,
    DIVIDER_SIDE_WIDTH,
    DIVIDER_SIDE_CONSOLE,
    DIVIDER_STEP_CODE,
    DIVIDER_STEP_PAGE,
    DIVIDER_STEP_CONSOLE,
    DIVIDER_STEP_SENTENCE,
    DIVIDER_COUNT
} Divider;

/* What a divider leaves to each panel, with its gap, so that none is lost. */
#define LEAST_PANEL_WIDTH 236.0F
#define LEAST_PANEL_HEIGHT 100.0F

typedef enum { EDGE_LEFT, EDGE_RIGHT, EDGE_TOP, EDGE_BOTTOM } Edge;

typedef struct {
    const char *key; /* in settings.ini */
    Edge edge;       /* of the divided area, at which its panel lies */
    int more_panels; /* in a line on its other side, beyond the first */
} DividerRow;

extern const DividerRow dividers[DIVIDER_COUNT];

static inline bool divider_is_upright(Divider divider) {
    return dividers[divider].edge == EDGE_LEFT || dividers[divider].edge == EDGE_RIGHT;
}

enum { VIEWPORT_CHOICES = 6 };
/* Those that the window offers. The first is zero. */
extern const Size viewport_choices[VIEWPORT_CHOICES];

typedef struct {
    float shares[DIVIDER_COUNT]; /* of the divided area, from 0 to 1 */
    PanelKind filling;           /* the panel that has the window to itself */
    int filling_pane;
    Size viewport; /* in CSS pixels; zero follows the page's panel */
} Arrangement;

/* Cuts a divider's panel off `rest`: its share, or `usual` if the divider was never moved. */
Rect arrangement_cut(const Arrangement *arrangement, Divider divider, Rect *rest, float usual);
/* Cuts this much off the edge at which the divider's panel lies. */
Rect divider_cut(Divider divider, Rect *rest, float size);
