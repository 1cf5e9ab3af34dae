/* Shares room among panels by what they need. It lays out a tall scene, and chosen panels. */
#pragma once

#include "app/scene/scene.h"

/* In heights. A panel with no least is not shown. */
typedef struct {
    float least, wanted;
    float weight; /* its share of what is left when all have what they want */
} PanelNeed;

typedef struct {
    PanelNeed needs[PANEL_COUNT];
    Rect cards[PANEL_COUNT]; /* empty for those that are not shown */
} Stacking;

bool scene_is_stacked(const Scene *scene);
/* Leaves out the panels that are not in `set`. */
void stacking_keep(Stacking *stacking, PanelSet set);
/* Leaves out those whose least does not fit after the ones before them. The list ends with
   PANEL_NONE, and its first is always kept. */
void stacking_keep_fitting(Stacking *stacking, const PanelKind *by_importance, float height);
/* Places those of `set` that are shown, one above the other. */
void stacking_place(Stacking *stacking, PanelSet set, Rect area);
/* Whether the chosen code has a column of its own, beside the other chosen panels. */
bool code_has_a_column(const Scene *scene);
