/* The live view: where each card of one page, or of two, goes. */
#include "app/views/live/live.h"

#include "app/views/live/live_panels.h"

/* The lessons' pages are drawn for this height. */
static const float LESSON_PAGE_HEIGHT = 132;
static const float STATUS_HEIGHT = 33, UNPAINTED_HEIGHT = 36, PHASES_HEIGHT = 30;
static const float LEAST_CODE_HEIGHT = 130, STACK_CARD_HEIGHT = 124;

/* The first card, which holds the page. Its size depends on nothing that the page does. */
static Rect stage_of(const Scene *scene, Rect area, size_t column) {
    Rect stage = rect_column(area, column, 2, GAP);
    float width = stage.width - 2 * PADDING;
    stage.height = ceilf(LESSON_PAGE_HEIGHT * page_zoom(width)) + STATUS_HEIGHT + UNPAINTED_HEIGHT;
    if (!scene->lesson)
        stage.height =
            MAX(stage.height, roundf(area.height * (scene->pane_count > 1 ? 0.4F : 0.55F)));
    return stage;
}

Size live_page_size(const Scene *scene, Rect area) {
    Rect stage = stage_of(scene, area, 0);
    return (Size){MAX(stage.width - 2 * PADDING, 1),
                  stage.height - STATUS_HEIGHT - UNPAINTED_HEIGHT};
}

/* A page with no picture shows its loop there instead, which needs no more than a lesson does. */
static float stage_height(const Ui *ui, Rect area) {
    for (size_t pane = 0; pane < ui->scene->pane_count; pane++)
        if (page_is_visible(ui, (int)pane))
            return stage_of(ui->scene, area, 0).height;
    return roundf(CLAMP(area.height * 0.345F, 160, 260));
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
        loop_view(ui, rest, pane);
    }
}

static void timeline_card(Ui *ui, Rect card, int pane) {
    if (rect_is_empty(card))
        return;
    Rect rest = draw_card(ui, card);
    Rect row = cut_top(&rest, PHASES_HEIGHT);
    cut_bottom(&row, 4);
    cut_left(&row, phases_view(ui, row, pane) + GAP);
    remarks_view(ui, row, pane);
    timeline_view(ui, rest, pane);
}

static float timeline_card_height(const Ui *ui, Rect area) {
    float lanes = 0;
    for (size_t pane = 0; pane < ui->scene->pane_count; pane++)
        lanes = MAX(lanes, timeline_height(ui, (int)pane));
    return roundf(lanes * (area.height < 560 ? 0.72F : 1)) + PHASES_HEIGHT + 16;
}

/* The stack, what waits and the console, in a narrow column. */
static void side_cards(Ui *ui, Rect column, int pane) {
    bool has_waiting = page_is_visible(ui, pane);
    float least = has_waiting ? STACK_CARD_HEIGHT : STACK_CARD_HEIGHT / 2;
    float room = column.height - least - GAP;
    float wanted = has_waiting ? console_height(ui, column.width, pane) : room;
    if (room >= 50) {
        console_view(ui, cut_bottom(&column, MIN(wanted, room)), pane);
        cut_bottom(&column, GAP);
    } else if (ui->moments[pane].console_count && !frozen_for(&ui->moments[pane])) {
        console_view(ui, column, pane);
        return;
    }
    Rect rest = draw_card(ui, column);
    /* Whole rows of chips, so that neither list moves when the other changes. */
    float step = CHIP_HEIGHT + CHIP_GAP;
    float rows = CLAMP(floorf((rest.height - 2 * HEADING_HEIGHT + CHIP_GAP) / step / 2), 1, 6);
    stack_view(ui, has_waiting ? cut_top(&rest, HEADING_HEIGHT + rows * step) : rest, pane);
    if (has_waiting)
        waiting_view(ui, rest, pane);
}

static void one_of_two_pages(Ui *ui, Rect column, float stage, int pane) {
    Rect card = cut_top(&column, stage);
    stage_card(ui, card, pane);
    cut_top(&column, GAP);
    Rect side = cut_right(&column, roundf(column.width * 0.38F));
    cut_right(&column, GAP);
    code_view(ui, column, pane);
    side_cards(ui, side, pane);
    question_view(ui, card, pane);
}

static void only_page(Ui *ui, Rect area, float stage) {
    Rect left = rect_column(area, 0, 2, GAP);
    Rect card = cut_top(&left, stage);
    stage_card(ui, card, 0);
    cut_top(&left, GAP);
    console_view(ui, left, 0);

    Rect right = rect_column(area, 1, 2, GAP);
    Rect lists = cut_bottom(&right, 16 + HEADING_HEIGHT + 2 * (CHIP_HEIGHT + CHIP_GAP));
    cut_bottom(&right, GAP);
    code_view(ui, right, 0);
    size_t columns = page_is_visible(ui, 0) ? 2 : 1;
    stack_view(ui, draw_card(ui, rect_column(lists, 0, columns, GAP)), 0);
    if (columns > 1)
        waiting_view(ui, draw_card(ui, rect_column(lists, 1, columns, GAP)), 0);
    question_view(ui, card, 0);
}

void live_view(Ui *ui, Rect area) {
    const Scene *scene = ui->scene;
    float stage = stage_height(ui, area);
    float timeline = timeline_card_height(ui, area);
    if (scene->lesson && scene->show_notes) {
        notes_view(ui, &area);
        if (area.height - stage - timeline - 2 * GAP < LEAST_CODE_HEIGHT)
            timeline = 0;
    }
    Rect timelines = cut_bottom(&area, timeline);
    cut_bottom(&area, timeline > 0 ? GAP : 0);
    for (size_t pane = 0; pane < scene->pane_count; pane++) {
        if (scene->pane_count == 1)
            only_page(ui, area, stage);
        else
            one_of_two_pages(ui, rect_column(area, pane, 2, GAP), stage, (int)pane);
        timeline_card(ui, rect_column(timelines, pane, scene->pane_count, GAP), (int)pane);
    }
}
