/* The panels that a picture is to show, as `record --view` names them. */
#pragma once

#include "app/scene/arrangement.h"

#include <glib.h>

/* A bit for each PanelKind. */
typedef unsigned PanelSet;

/* The whole window, with its toolbar and whichever panels suit the run. */
enum { PANELS_ALL = 0 };

static inline PanelSet panel_set_of(PanelKind panel) {
    return 1U << panel;
}

/* Whether the set names this panel. PANELS_ALL names none. */
static inline bool panel_set_has(PanelSet set, PanelKind panel) {
    return set & panel_set_of(panel);
}

/* As the user writes it: "code". */
const char *panel_name(PanelKind panel);
/* PANEL_NONE if no panel has this name. */
PanelKind panel_named(const char *name);
/* Reads "all", or names between commas, such as "page,timeline". The error lists the names. */
bool panel_set_parse(const char *text, PanelSet *set, GError **error);
