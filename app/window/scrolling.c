/* The wheel and the arrows, in the code, the console, the timeline and the gallery. */
#include "app/window/parts.h"

enum { ROWS_PER_NOTCH = 3, GALLERY_ROW = 24, FOCUS_MARGIN = 4 };
#define SHORTEST_SPAN (20 * MILLISECOND)

/* The state is the focus that the gallery has been scrolled to. */
static void *open_part(G_GNUC_UNUSED Window *window) {
    return g_new0(Action, 1);
}

static void close_part(G_GNUC_UNUSED Window *window, void *state) {
    g_free(state);
}

/* Downwards. The hit moves too, so that several events in one frame add up. */
static bool scroll(Window *window, const Hit *area, int rows) {
    Scene *scene = &window->scene;
    Hit *hit = (Hit *)area;
    switch (hit ? hit->action.kind : ACTION_NONE) {
    case ACTION_CODE:
        hit->at = CLAMP(hit->at + (float)rows, 1, hit->limit);
        scene->panes[hit->action.pane].code_top = (uint32_t)hit->at;
        return true;
    case ACTION_CONSOLE:
        hit->at = CLAMP(hit->at - (float)rows, 0, hit->limit);
        scene->panes[hit->action.pane].console_back = (int)hit->at;
        return true;
    case ACTION_TIMELINE:
        hit->at *= powf(1.1F, (float)rows);
        for (size_t i = 0; i < scene->pane_count; i++)
            scene->panes[i].timeline_span =
                CLAMP(nanos_from_ms(hit->at), SHORTEST_SPAN, LONGEST_TIMELINE_SPAN);
        return true;
    case ACTION_GALLERY_AREA:
        hit->at = CLAMP(hit->at + (float)rows * GALLERY_ROW, 0, hit->limit);
        scene->gallery_scroll = hit->at;
        return true;
    default:
        return false;
    }
}

static const Hit *gallery_area(const Window *window) {
    return window->scene.overlay == OVERLAY_NONE
               ? ui_find_hit(window->ui, (Action){.kind = ACTION_GALLERY_AREA})
               : NULL;
}

/* The topmost, unless that is a link which lies on an area. */
static const Hit *area_under_pointer(const Window *window) {
    for (guint i = window->ui->hits->len; i-- > 0;) {
        const Hit *hit = &g_array_index(window->ui->hits, Hit, i);
        if (hit->action.kind != ACTION_GO_TO_STEP && hit->action.kind != ACTION_INSPECT &&
            rect_contains(hit->rect, window->scene.pointer))
            return hit;
    }
    return NULL;
}

static bool handle_event(Window *window, G_GNUC_UNUSED void *state, const SDL_Event *event) {
    if (event->type != SDL_MOUSEWHEEL || event->wheel.y == 0)
        return false;
    if (window->modifiers & KMOD_CTRL) {
        window_act(window, (Action){ACTION_ZOOM, event->wheel.y > 0 ? 1 : -1, 0});
        return true;
    }
    const Hit *gallery = gallery_area(window);
    return scroll(window, gallery ? gallery : area_under_pointer(window),
                  -event->wheel.y * ROWS_PER_NOTCH);
}

static bool act(Window *window, G_GNUC_UNUSED void *state, Action action) {
    if (action.kind == ACTION_SHOW_FILE) {
        Pane *pane = &window->scene.panes[action.pane];
        pane->code_file = (uint32_t)action.index;
        pane->code_top = 0;
        return true;
    }
    return action.kind == ACTION_STEER_FOCUS &&
           (action.index == DIRECTION_UP || action.index == DIRECTION_DOWN) &&
           scroll(window, ui_find_hit(window->ui, window->scene.focus),
                  action.index == DIRECTION_UP ? -1 : 1);
}

static void bring_focus_into_view(Window *window, void *state) {
    Action *seen = state;
    Scene *scene = &window->scene;
    const Hit *gallery = gallery_area(window);
    const Hit *card = gallery ? ui_find_hit(window->ui, scene->focus) : NULL;
    if (action_equal(*seen, scene->focus))
        return;
    *seen = scene->focus;
    if (!card || card <= gallery) /* the toolbar comes before it */
        return;
    Rect wanted = rect_inset(card->whole, 0, -FOCUS_MARGIN);
    float by = MIN(wanted.y - gallery->rect.y, 0) +
               MAX(rect_bottom(wanted) - rect_bottom(gallery->rect), 0);
    scene->gallery_scroll = CLAMP(gallery->at + by, 0, gallery->limit);
    window_redraw(window);
}

const WindowPart scrolling_part = {.open = open_part,
                                   .close = close_part,
                                   .event = handle_event,
                                   .act = act,
                                   .shown = bring_focus_into_view};
