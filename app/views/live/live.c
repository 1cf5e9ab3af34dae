/* The live view: where each card of one page, or of two, goes. */
#include "app/views/live/live.h"

#include "app/views/live/live_panels.h"
#include "app/views/panels/dividers.h"
#include "app/views/panels/server.h"
#include "app/views/panels/stacking.h"

static const float STATUS_HEIGHT = 33, UNPAINTED_HEIGHT = 36, PHASES_HEIGHT = 30;
static const float LEAST_CODE_HEIGHT = 130, STACK_CARD_HEIGHT = 124, STACK_CARD_WIDTH = 240;
static const float LISTS_HEIGHT = 16 + HEADING_HEIGHT + 2 * (CHIP_HEIGHT + CHIP_GAP);
/* Under a page of the user's own this much is kept, so that a new lane does not move it. */
static const float OWN_TIMELINE_SHARE = 0.23F;
static const float LEAST_STACK_HEIGHT = 310, NAME_HEIGHT = 26;

static float half_width(Rect area) {
    return rect_column(area, 0, 2, GAP).width;
}

/* The card of a page that has other cards below it. */
static float usual_stage_height(const Scene *scene, Rect area) {
    float strip = ceilf(LESSON_PAGE_HEIGHT * page_zoom(half_width(area) - 2 * PADDING));
    float height = strip + STATUS_HEIGHT + UNPAINTED_HEIGHT;
    return scene_has_strips(scene) ? height : MAX(height, roundf(area.height * 0.46F));
}

static bool page_has_a_column(const Scene *scene) {
    return !scene->lesson && scene->pane_count == 1;
}

/* Where a stacked view puts one pane. Like the page's viewport, it depends on no trace. */
typedef struct {
    Rect page, code; /* the code's is empty unless it has a column */
    Rect rest;
} PaneRoom;

static float stacked_page_height(const Scene *scene, Rect area) {
    PanelSet chosen = scene_chosen_panels(scene);
    bool has_one_other = __builtin_popcount(chosen) == 2 || (!chosen && scene->pane_count > 1);
    if (!scene_has_strips(scene))
        return roundf(area.height * (has_one_other ? 0.6F : 0.4F));
    float zoom = (area.width - 2 * PADDING) / LESSON_PAGE_WIDTH;
    zoom = zoom < 1 ? zoom : floorf(zoom * 8) / 8;
    return MIN(ceilf(LESSON_PAGE_HEIGHT * zoom) + STATUS_HEIGHT + UNPAINTED_HEIGHT,
               roundf(area.height * 0.6F));
}

/* The notes' height is taken from the other panels, so that no page is laid out anew for them. */
static PaneRoom pane_room(const Scene *scene, Rect view, float notes, size_t pane) {
    PanelSet chosen = scene_chosen_panels(scene);
    size_t count = scene->pane_count;
    bool has_page = !chosen || panel_set_has(chosen, PANEL_PAGE);
    Rect share = (scene_is_tall(scene) ? rect_row : rect_column)(view, pane, count, GAP);
    Rect rest = {view.x, view.y, view.width, view.height - notes};
    PaneRoom room = {.rest =
                         (scene_is_tall(scene) ? rect_row : rect_column)(rest, pane, count, GAP)};
    if (code_has_a_column(scene)) {
        room.code = rect_column(view, 1, 2, GAP);
        room.rest = rect_column(view, 0, 2, GAP);
        chosen &= ~panel_set_of(PANEL_CODE);
    }
    if (!has_page)
        return room;
    /* A square is too low for two stacks, so its pages lie above two columns. */
    if (count > 1 && scene_is_tall(scene) && share.height < LEAST_STACK_HEIGHT) {
        Rect pages = cut_top(&rest, roundf(view.height * 0.68F));
        cut_top(&rest, GAP);
        return (PaneRoom){rect_row(pages, pane, count, GAP),
                          .rest = rect_column(rest, pane, count, GAP)};
    }
    bool is_alone = chosen == panel_set_of(PANEL_PAGE);
    share.width = room.rest.width;
    room.page = cut_top(&room.rest, is_alone ? share.height : stacked_page_height(scene, share));
    cut_top(&room.rest, GAP);
    return room;
}

/* It depends on nothing that the page does. */
Size live_page_size(const Scene *scene, Rect area) {
    const Arrangement *arrangement = &scene->arrangement;
    Rect stage = area;
    bool fills = scene->mode == MODE_LIVE && scene_filling_panel(scene) == PANEL_PAGE;
    if (!fills && scene_is_stacked(scene)) {
        /* A page that is not in view still runs, at the size that it usually has. */
        Scene shown = *scene;
        shown.view = panel_set_has(scene->view, PANEL_PAGE) ? scene->view : PANELS_ALL;
        if (!scene_is_stacked(&shown))
            return live_page_size(&shown, area);
        stage = pane_room(&shown, area, 0, 0).page;
    } else if (!fills) {
        float usual = usual_stage_height(scene, area);
        if (page_has_a_column(scene)) {
            arrangement_cut(arrangement, DIVIDER_TIMELINE, &stage,
                            roundf(area.height * OWN_TIMELINE_SHARE));
            cut_bottom(&stage, GAP);
        } else {
            Rect rest = area;
            stage = arrangement_cut(arrangement, DIVIDER_PAGE_HEIGHT, &rest, usual);
        }
        stage.width =
            scene->pane_count > 1
                ? half_width(area)
                : arrangement_cut(arrangement, DIVIDER_PAGE_WIDTH, &area, half_width(area)).width;
    }
    return (Size){MAX(stage.width - 2 * PADDING, 1),
                  MAX(stage.height - STATUS_HEIGHT - UNPAINTED_HEIGHT, 1)};
}

static bool shows_a_picture(const Ui *ui) {
    for (size_t pane = 0; pane < ui->scene->pane_count; pane++)
        if (page_is_visible(ui, (int)pane))
            return true;
    return false;
}

/* If not, it shows a page or a server, and what waits has a list of its own. */
static bool stage_has_queues(const Ui *ui, int pane) {
    return !page_is_visible(ui, pane) && !pane_server(ui, pane);
}

/* A page with no picture shows its loop there instead, which needs no more than a lesson does. */
static float stage_height(const Ui *ui, Rect area) {
    if (ui->scene->pane_count == 1 && pane_server(ui, 0))
        return roundf(area.height * 0.5F);
    return shows_a_picture(ui) ? usual_stage_height(ui->scene, area)
                               : roundf(CLAMP(area.height * 0.345F, 160, 260));
}

static void stage_card(Ui *ui, Rect card, int pane) {
    draw_card(ui, card);
    Rect rest = rect_inset(card, PADDING, 0);
    status_view(ui, rect_inset(cut_top(&rest, STATUS_HEIGHT + 3), 0, 6), pane);
    if (page_is_visible(ui, pane)) {
        rest = (Rect){rest.x, rest.y - 3, rest.width, rest.height + 3};
        unpainted_view(ui, cut_bottom(&rest, UNPAINTED_HEIGHT), pane);
        page_view(ui, rest, pane);
    } else {
        cut_bottom(&rest, 8);
        (stage_has_queues(ui, pane) ? loop_view : server_view)(ui, rest, pane);
    }
}

static void timeline_card(Ui *ui, Rect card, int pane) {
    Rect rest = draw_card(ui, card);
    if (ui->scene->panes[pane].inspection.to) {
        flame_view(ui, rest, pane);
        return;
    }
    Rect row = cut_top(&rest, PHASES_HEIGHT);
    cut_bottom(&row, 4);
    cut_left(&row, phases_view(ui, row, pane) + GAP);
    remarks_view(ui, row, pane);
    timeline_view(ui, rest, pane);
}

static float timeline_card_height(const Ui *ui, bool is_tight) {
    float lanes = 0;
    for (size_t pane = 0; pane < ui->scene->pane_count; pane++)
        lanes = MAX(lanes, timeline_height(ui, (int)pane));
    return roundf(lanes * (is_tight ? 0.72F : 1)) + PHASES_HEIGHT + 16;
}

/* The stack and what waits: side by side, or where they fit better, one above the other. */
static void lists_card(Ui *ui, Rect area, int pane) {
    PanelSet chosen = scene_chosen_panels(ui->scene);
    bool has_waiting =
        !stage_has_queues(ui, pane) || (chosen && !panel_set_has(chosen, PANEL_PAGE));
    if (has_waiting &&
        (area.height < STACK_CARD_HEIGHT - GAP || area.width > 2 * STACK_CARD_WIDTH)) {
        stack_view(ui, draw_card(ui, rect_column(area, 0, 2, GAP)), pane);
        waiting_view(ui, draw_card(ui, rect_column(area, 1, 2, GAP)), pane);
        return;
    }
    Rect rest = draw_card(ui, area);
    /* Whole rows of chips, so that neither list moves when the other changes. */
    float step = CHIP_HEIGHT + CHIP_GAP;
    float rows = CLAMP(floorf((rest.height - 2 * HEADING_HEIGHT + CHIP_GAP) / step / 2), 1, 6);
    stack_view(ui, has_waiting ? cut_top(&rest, HEADING_HEIGHT + rows * step) : rest, pane);
    if (has_waiting)
        waiting_view(ui, rest, pane);
}

static void code_card(Ui *ui, Rect card, int pane) {
    code_view(ui, card, pane, NULL);
}

/* Code and a page's picture grow with their room by themselves. */
static float magnification(const Ui *ui, PanelKind panel, int pane) {
    if (panel == PANEL_CODE || (panel == PANEL_PAGE && page_is_visible(ui, pane)))
        return 1;
    return panel == PANEL_TIMELINE ? 1.5F : 2;
}

static void draw_panel(Ui *ui, PanelKind panel, Rect card, int pane) {
    static void (*const cards[PANEL_COUNT])(Ui *, Rect, int) = {
        [PANEL_PAGE] = stage_card,        [PANEL_CODE] = code_card,
        [PANEL_CONSOLE] = console_view,   [PANEL_QUEUES] = lists_card,
        [PANEL_TIMELINE] = timeline_card,
    };
    if (rect_is_empty(card))
        return;
    cards[panel](ui, push_magnified(ui, card, magnification(ui, panel, pane)), pane);
    draw_pop(ui->out);
    finish_panel(ui, card, panel, pane);
}

/* The stack, what waits and the console, in a narrow column. */
static void side_cards(Ui *ui, Rect column, int pane) {
    bool has_waiting = !stage_has_queues(ui, pane);
    float least = has_waiting ? STACK_CARD_HEIGHT : STACK_CARD_HEIGHT / 2;
    float room = column.height - least - GAP;
    float wanted = has_waiting ? console_height(ui, column.width, pane, &ui->moments[pane]) : room;
    if (room >= 50) {
        Rect console = cut_at_divider(ui, DIVIDER_SIDE_CONSOLE, &column, MIN(wanted, room));
        draw_panel(ui, PANEL_CONSOLE, console, pane);
    } else if (ui->moments[pane].console_count && !frozen_for(&ui->moments[pane])) {
        draw_panel(ui, PANEL_CONSOLE, column, pane);
        return;
    }
    draw_panel(ui, PANEL_QUEUES, column, pane);
}

/* Its share is of the whole view's height, like live_page_size's. */
static Rect cut_stage(Ui *ui, Rect *column, Rect view) {
    const Arrangement *arrangement = &ui->scene->arrangement;
    Rect tall = {column->x, column->y, column->width, view.height}, rest = tall;
    float height =
        arrangement_cut(arrangement, DIVIDER_PAGE_HEIGHT, &rest, stage_height(ui, view)).height;
    if (arrangement->shares[DIVIDER_PAGE_HEIGHT] > 0 || arrangement->shares[DIVIDER_TIMELINE] > 0)
        height = MIN(height, MAX(column->height - LEAST_PANEL_HEIGHT, column->height / 2));
    Rect stage = cut_top(column, height);
    cut_divider(ui, DIVIDER_PAGE_HEIGHT, column, tall);
    return stage;
}

/* These return the card that a question of the page's lies over. */

static Rect one_of_two_pages(Ui *ui, Rect column, Rect view, int pane) {
    Rect stage = cut_stage(ui, &column, view);
    draw_panel(ui, PANEL_PAGE, stage, pane);
    Rect side = cut_at_divider(ui, DIVIDER_SIDE_WIDTH, &column, roundf(column.width * 0.38F));
    draw_panel(ui, PANEL_CODE, column, pane);
    side_cards(ui, side, pane);
    return stage;
}

static Rect only_page(Ui *ui, Rect area, Rect view) {
    Rect left = cut_at_divider(ui, DIVIDER_PAGE_WIDTH, &area, half_width(area));
    Rect lists = cut_at_divider(ui, DIVIDER_QUEUES, &area, LISTS_HEIGHT);
    bool is_whole_column = page_has_a_column(ui->scene) && shows_a_picture(ui);
    Rect stage = is_whole_column ? left : cut_stage(ui, &left, view);
    Rect console = is_whole_column
                       ? cut_at_divider(ui, DIVIDER_CONSOLE, &area, roundf(area.height * 0.3F))
                       : left;
    draw_panel(ui, PANEL_PAGE, stage, 0);
    draw_panel(ui, PANEL_CONSOLE, console, 0);
    draw_panel(ui, PANEL_CODE, area, 0);
    draw_panel(ui, PANEL_QUEUES, lists, 0);
    return stage;
}

static Rect cut_timelines(Ui *ui, Rect *rest, Rect view) {
    const Scene *scene = ui->scene;
    bool keeps_its_share = page_has_a_column(scene) && shows_a_picture(ui);
    float height = timeline_card_height(ui, keeps_its_share || view.height < 560);
    if (keeps_its_share)
        height = MAX(height, roundf(view.height * OWN_TIMELINE_SHARE));
    bool yields_to_notes =
        scene_shows_notes(scene) &&
        rest->height - stage_height(ui, view) - height - 2 * GAP < LEAST_CODE_HEIGHT;
    return yields_to_notes ? (Rect){0} : cut_at_divider(ui, DIVIDER_TIMELINE, rest, height);
}

/* The console's is by the whole run so far, so that in a video it does not come and go. */
static Stacking pane_needs(Ui *ui, float width, int pane) {
    Trace *trace = ui->scene->panes[pane].trace;
    g_autofree Moment *last = g_new(Moment, 1);
    moment_at(last, trace, trace_now(trace));
    float console = console_height(ui, width, pane, last), code = code_height(ui, width, pane);
    bool has_console = last->console_total > 0 || scene_chosen_panels(ui->scene);
    float timeline = timeline_card_height(ui, false);
    return (Stacking){.needs = {
                          [PANEL_CODE] = {MIN(code, LEAST_CODE_HEIGHT), MIN(code, 400), 3},
                          [PANEL_QUEUES] = {LISTS_HEIGHT - CHIP_HEIGHT, LISTS_HEIGHT, 1},
                          [PANEL_CONSOLE] = {has_console ? MIN(console, 72) : 0, console, 1},
                          [PANEL_TIMELINE] = {timeline_card_height(ui, true), timeline, 1},
                      }};
}

static void stacked_pane(Ui *ui, Rect view, float notes, int pane) {
    static const PanelKind for_page[] = {PANEL_TIMELINE, PANEL_CODE, PANEL_CONSOLE, PANEL_QUEUES,
                                         PANEL_NONE};
    static const PanelKind for_script[] = {PANEL_CONSOLE, PANEL_CODE, PANEL_TIMELINE, PANEL_QUEUES,
                                           PANEL_NONE};
    const Scene *scene = ui->scene;
    PanelSet chosen = scene_chosen_panels(scene);
    PaneRoom room = pane_room(scene, view, notes, (size_t)pane);
    Rect asked = rect_is_empty(room.page) ? room.rest : room.page;
    /* Away from their page, two panes' panels would look alike. */
    if (scene->pane_count > 1 && room.page.width != room.rest.width) {
        Rect row = rect_inset(cut_top(&room.rest, NAME_HEIGHT), 4, 2);
        if (rect_is_empty(room.page))
            status_view(ui, row, pane);
        else
            page_name_view(ui, row, pane);
    }

    Stacking stacking = pane_needs(ui, room.rest.width, pane);
    /* Two scripts are compared by what they print, and their loops show their queues. */
    if (!chosen && scene->pane_count > 1 && stage_has_queues(ui, pane))
        stacking_keep(&stacking, ~panel_set_of(PANEL_QUEUES));
    if (chosen)
        stacking_keep(&stacking, chosen);
    else
        stacking_keep_fitting(&stacking, page_is_visible(ui, pane) ? for_page : for_script,
                              room.rest.height);
    stacking.cards[PANEL_PAGE] = room.page;
    stacking.cards[PANEL_CODE] = room.code;
    stacking_place(&stacking, code_has_a_column(scene) ? ~panel_set_of(PANEL_CODE) : ~0U,
                   room.rest);
    for (PanelKind panel = PANEL_PAGE; panel <= PANEL_TIMELINE; panel++)
        draw_panel(ui, panel, stacking.cards[panel], pane);
    question_view(ui, asked, pane);
}

void live_view(Ui *ui, Rect view) {
    const Scene *scene = ui->scene;
    size_t count = scene->pane_count;
    PanelKind filling = scene_filling_panel(scene);
    if (filling != PANEL_NONE) {
        draw_panel(ui, filling, view, scene->arrangement.filling_pane);
        for (size_t pane = 0; pane < count; pane++)
            question_view(ui, rect_column(view, pane, count, GAP), (int)pane);
        return;
    }
    Rect rest = view;
    if (scene_shows_notes(scene))
        notes_view(ui, &rest);
    if (scene_is_stacked(scene)) {
        for (size_t pane = 0; pane < count; pane++)
            stacked_pane(ui, view, view.height - rest.height, (int)pane);
        return;
    }
    Rect timelines = cut_timelines(ui, &rest, view);
    for (size_t pane = 0; pane < count; pane++) {
        Rect stage = count == 1
                         ? only_page(ui, rest, view)
                         : one_of_two_pages(ui, rect_column(rest, pane, 2, GAP), view, (int)pane);
        question_view(ui, stage, (int)pane);
        draw_panel(ui, PANEL_TIMELINE, rect_column(timelines, pane, count, GAP), (int)pane);
    }
}
