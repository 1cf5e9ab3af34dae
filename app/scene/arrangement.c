#include "app/scene/arrangement.h"

#include <glib.h>

const DividerRow dividers[DIVIDER_COUNT] = {
    [DIVIDER_TIMELINE] = {"timeline", EDGE_BOTTOM, .more_panels = 2},
    [DIVIDER_PAGE_WIDTH] = {"page-width", EDGE_LEFT},
    [DIVIDER_PAGE_HEIGHT] = {"page-height", EDGE_TOP, .more_panels = 2},
    [DIVIDER_CONSOLE] = {"console", EDGE_BOTTOM},
    [DIVIDER_QUEUES] = {"queues", EDGE_BOTTOM, .more_panels = 1},
    [DIVIDER_SIDE_WIDTH] = {"side-width", EDGE_RIGHT},
    [DIVIDER_SIDE_CONSOLE] = {"side-console", EDGE_BOTTOM},
    [DIVIDER_STEP_CODE] = {"step-code", EDGE_LEFT, .more_panels = 1},
    [DIVIDER_STEP_PAGE] = {"step-page", EDGE_BOTTOM},
    [DIVIDER_STEP_CONSOLE] = {"step-console", EDGE_BOTTOM, .more_panels = 1},
    [DIVIDER_STEP_SENTENCE] = {"step-sentence", EDGE_TOP, .more_panels = 2},
};

const Size viewport_choices[VIEWPORT_CHOICES] = {{0, 0},      {390, 844},  {800, 600},
                                                 {1024, 768}, {1280, 720}, {1920, 1080}};

Rect divider_cut(Divider divider, Rect *rest, float size) {
    static Rect (*const cuts[])(Rect *, float) = {[EDGE_LEFT] = cut_left,
                                                  [EDGE_RIGHT] = cut_right,
                                                  [EDGE_TOP] = cut_top,
                                                  [EDGE_BOTTOM] = cut_bottom};
    return cuts[dividers[divider].edge](rest, size);
}

Rect arrangement_cut(const Arrangement *arrangement, Divider divider, Rect *rest, float usual) {
    bool is_upright = divider_is_upright(divider);
    float whole = is_upright ? rest->width : rest->height;
    float least = MIN(is_upright ? LEAST_PANEL_WIDTH : LEAST_PANEL_HEIGHT, whole / 2);
    float most = MAX(whole - least * (float)(1 + dividers[divider].more_panels), least);
    float share = arrangement->shares[divider];
    return divider_cut(divider, rest,
                       share > 0 ? roundf(CLAMP(share * whole, least, most)) : usual);
}
