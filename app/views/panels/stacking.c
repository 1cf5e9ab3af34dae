#include "app/views/panels/stacking.h"

#include "app/views/panels/theme.h"

static const PanelKind FROM_THE_TOP[] = {PANEL_SENTENCE, PANEL_PAGE,    PANEL_CODE,
                                         PANEL_QUEUES,   PANEL_CONSOLE, PANEL_TIMELINE};

bool scene_is_stacked(const Scene *scene) {
    return scene_is_tall(scene) || scene_chosen_panels(scene);
}

void stacking_keep(Stacking *stacking, PanelSet set) {
    for (PanelKind panel = 0; panel < PANEL_COUNT; panel++)
        if (!panel_set_has(set, panel))
            stacking->needs[panel].least = 0;
}

void stacking_keep_fitting(Stacking *stacking, const PanelKind *by_importance, float height) {
    PanelSet kept = 0;
    for (const PanelKind *panel = by_importance; *panel != PANEL_NONE; panel++) {
        float least = stacking->needs[*panel].least;
        if (least > 0 && (least <= height || !kept)) {
            kept |= panel_set_of(*panel);
            height -= least + GAP;
        }
    }
    stacking_keep(stacking, kept);
}

void stacking_place(Stacking *stacking, PanelSet set, Rect area) {
    PanelKind shown[PANEL_COUNT];
    size_t count = 0;
    float least = 0, more = 0, weight = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(FROM_THE_TOP); i++) {
        const PanelNeed *need = &stacking->needs[FROM_THE_TOP[i]];
        if (need->least <= 0 || !panel_set_has(set, FROM_THE_TOP[i]))
            continue;
        shown[count++] = FROM_THE_TOP[i];
        least += need->least;
        more += MAX(need->wanted - need->least, 0);
        weight += need->weight;
    }
    float room = MAX(area.height - GAP * ((float)count - 1), 0);
    for (size_t i = 0; i < count; i++) {
        const PanelNeed *need = &stacking->needs[shown[i]];
        float height =
            need->least * MIN(room / least, 1) +
            MAX(need->wanted - need->least, 0) * CLAMP((room - least) / MAX(more, 1), 0, 1) +
            MAX(room - least - more, 0) * need->weight / weight;
        stacking->cards[shown[i]] = cut_top(&area, i + 1 < count ? roundf(height) : area.height);
        cut_top(&area, GAP);
    }
}

bool code_has_a_column(const Scene *scene) {
    PanelSet chosen = scene_chosen_panels(scene);
    PanelSet bands = panel_set_of(PANEL_TIMELINE) | panel_set_of(PANEL_SENTENCE);
    return !scene_is_tall(scene) && panel_set_has(chosen, PANEL_CODE) &&
           (chosen & ~bands) != panel_set_of(PANEL_CODE) &&
           (scene->mode == MODE_STEP || scene->pane_count == 1);
}
