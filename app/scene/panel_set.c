#include "app/scene/panel_set.h"

#include "engine/base/error.h"

static const char *const names[PANEL_COUNT + 1] = {
    [PANEL_NONE] = "",
    [PANEL_PAGE] = "page",
    [PANEL_CODE] = "code",
    [PANEL_CONSOLE] = "console",
    [PANEL_QUEUES] = "queues",
    [PANEL_TIMELINE] = "timeline",
    [PANEL_SENTENCE] = "sentence",
};

const char *panel_name(PanelKind panel) {
    return names[panel];
}

PanelKind panel_named(const char *name) {
    for (PanelKind panel = PANEL_PAGE; panel < PANEL_COUNT; panel++)
        if (g_str_equal(name, names[panel]))
            return panel;
    return PANEL_NONE;
}

bool panel_set_parse(const char *text, PanelSet *set, GError **error) {
    g_auto(GStrv) words = g_strsplit(text, ",", -1);
    PanelSet named = PANELS_ALL;
    for (char **word = words; *word; word++)
        named |= panel_set_of(panel_named(g_strstrip(*word)));
    bool is_all = g_str_equal(text, "all");
    if (is_all || (named && !panel_set_has(named, PANEL_NONE))) {
        *set = is_all ? PANELS_ALL : named;
        return true;
    }
    g_autofree char *list = g_strjoinv(", ", (char **)names + PANEL_PAGE);
    error_set(error, "expected all, or panels between commas (%s), not '%s'", list, text);
    return false;
}
