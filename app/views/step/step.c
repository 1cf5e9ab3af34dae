/* The step view: where each card goes. */
#include "app/views/step/step.h"

#include "app/page/lesson_translation.h"
#include "app/views/panels/dividers.h"
#include "app/views/panels/server.h"
#include "app/views/panels/stacking.h"
#include "app/views/step/board_plan.h"
#include "app/views/step/step_panels.h"
#include "engine/base/language.h"
#include "engine/trace/compositor.h"

static const float TRANSPORT_HEIGHT = 58, NAME_HEIGHT = 32, VERDICT_HEIGHT = 34;
static const float PAGE_MARGIN = 16, UNPAINTED_HEIGHT = 36;
static const float READABLE_CODE_SIZE = 13, LARGE_CODE_SIZE = 15, LEAST_LOOP_WIDTH = 580;
static const float COLUMNS_FOR_VALUES = 10, SERVER_HEIGHT = 108;

/* With two pages, the other's name switches to it. */
static void name_row(Ui *ui, Rect row, int shown) {
    const Scene *scene = ui->scene;
    if (scene->pane_count > 1 && scene->has_controls) {
        int other = 1 - shown;
        const char *label = trace_info(scene->panes[other].trace)->label;
        Text text = {ui_format(ui, "⇄ %s", lesson_current_text(scene->lesson, label)),
                     .font = SANS(12, 500), .color = ui->theme->muted};
        Rect place = cut_right(&row, MIN(measure_text(ui->out, &text) + 1, row.width / 2));
        Rect control = rect_inset(place, -6, 0);
        if (add_control(ui, control, CONTROL_RADIUS, (Action){.kind = ACTION_OTHER_PAGE}))
            draw_box(ui->out, control, CONTROL_RADIUS, ui->theme->raised);
        draw_label(ui->out, place, &text);
        cut_right(&row, 2 * GAP);
    }
    const RunInfo *run = &trace_info(scene->panes[shown].trace)->run;
    if (!run->trace_lines) {
        Text note = {run->host == HOST_CHROMIUM ? _("From Chromium: whole callbacks only")
                                                : _("Saved without lines: whole callbacks only"),
                     .font = SANS(12, 500), .color = ui->theme->muted};
        draw_label(ui->out, cut_right(&row, MIN(measure_text(ui->out, &note) + 1, row.width / 2)),
                   &note);
        cut_right(&row, GAP);
    }
    page_name_view(ui, row, shown);
}

static void code_card(Ui *ui, Rect card, int pane, const ShownStep *step) {
    Rect head = cut_top(&card, NAME_HEIGHT - 8);
    head.height += 2 * CARD_RADIUS;
    draw_card(ui, head);
    code_view(ui, card, pane, step);
    name_row(ui, (Rect){head.x + PADDING, head.y + 6, head.width - 2 * PADDING, 22}, pane);
    finish_panel(ui, rect_union(head, card), PANEL_CODE, 0);
}

static void page_card(Ui *ui, Rect card, int pane) {
    draw_card(ui, card);
    Rect rest = rect_inset(card, PADDING, 0);
    cut_top(&rest, GAP);
    unpainted_view(ui, cut_bottom(&rest, UNPAINTED_HEIGHT), pane);
    page_view(ui, rest, pane);
    finish_panel(ui, card, PANEL_PAGE, 0);
}

static void console_cards(Ui *ui, Rect whole, const ShownStep *step) {
    Rect area = push_magnified(ui, whole, 2);
    if (ui->scene->prediction.stage == PREDICTION_REVEALED) {
        verdict_view(ui, cut_top(&area, VERDICT_HEIGHT), step->outline);
        cut_top(&area, GAP);
        guess_view(ui, rect_column(area, 1, 2, GAP), step);
        area = rect_column(area, 0, 2, GAP);
    }
    step_console_view(ui, area, step);
    draw_pop(ui->out);
    finish_panel(ui, whole, PANEL_CONSOLE, 0);
}

static void sentence_card(Ui *ui, Rect card, const ShownStep *step) {
    sentence_view(ui, push_magnified(ui, card, 2.5F), step);
    draw_pop(ui->out);
    finish_panel(ui, card, PANEL_SENTENCE, 0);
}

static PanelNeed board_need(const Outline *outline) {
    float trays = 0;
    for (TrayKind kind = 0; kind < TRAY_PROMISES; kind++)
        trays += kind != TRAY_STACK && outline->demand.trays[kind].entries > 0;
    float promises = (float)MIN(outline->demand.trays[TRAY_PROMISES].entries, 4);
    float least = MAX(trays * 38, 100) + (promises > 0 ? 64 : 0);
    return (PanelNeed){least, MAX(trays * 70, 160) + (promises > 0 ? 44 + promises * 26 : 0), 2};
}

/* Returns whether it had room for Node's ring. */
static bool board_cards(Ui *ui, Rect area, const ShownStep *step) {
    /* The board sets its own type, up to a size that suits half of a window. */
    bool has_spare_room = scene_chosen_panels(ui->scene) && area.width > 2 * LEAST_LOOP_WIDTH &&
                          area.height > 1.5F * board_need(step->outline).wanted;
    bool has_ring = board_view(ui, push_magnified(ui, area, has_spare_room ? 1.5F : 1), step);
    draw_pop(ui->out);
    finish_panel(ui, area, PANEL_QUEUES, 0);
    return has_ring;
}

/* As much as the run's lines will need, so that the code keeps its place from step to step. It
   has less if the code needs the room, and more if the code leaves some. */
static float console_room(Ui *ui, Rect column, float width, const ShownStep *step) {
    const Outline *outline = step->outline;
    g_autofree Moment *last = g_new(Moment, 1);
    steps_moment(outline->steps, steps_count(outline->steps) - 1, last);
    float wanted = console_height(ui, width, step->pane, last) + 4;
    float spare = column.height - GAP - NAME_HEIGHT - code_height(ui, column.width, step->pane);
    float room = MIN(wanted, column.height * 0.19F);
    if (!outline->has_picture)
        room = MAX(room, MIN(spare, MIN(wanted + 19, column.height * 0.45F)));
    if (ui->scene->prediction.stage == PREDICTION_REVEALED)
        room = MAX(room, MIN(wanted, column.height * 0.3F)) + VERDICT_HEIGHT + GAP;
    return roundf(room);
}

static void program_column(Ui *ui, Rect column, const ShownStep *step, bool has_ring) {
    float height = column.height;
    /* Short of room, the sentence's card is left to name the phase. */
    has_ring &= height >= 2.5F * RING_SIZE.height;
    float room =
        console_room(ui, column, column.width - (has_ring ? RING_SIZE.width + GAP : 0), step);
    Rect below = cut_at_divider(ui, DIVIDER_STEP_CONSOLE, &column,
                                MAX(room, has_ring ? RING_SIZE.height : 0));
    if (has_ring) {
        ring_card(ui, cut_right(&below, RING_SIZE.width), step->pane);
        cut_right(&below, GAP);
    }
    console_cards(ui, below, step);
    if (step->outline->has_picture) {
        float page =
            (step->outline->picture_height + PAGE_MARGIN) * page_zoom(column.width - 2 * PADDING);
        page = MIN(ceilf(page) + GAP + UNPAINTED_HEIGHT, roundf(height * 0.33F));
        page_card(ui, cut_at_divider(ui, DIVIDER_STEP_PAGE, &column, page), step->pane);
    } else if (trace_requests(step->outline->trace)->requests->len && pane_server(ui, step->pane)) {
        Rect card = cut_at_divider(ui, DIVIDER_STEP_PAGE, &column, SERVER_HEIGHT);
        server_view(ui, draw_card(ui, card), step->pane);
    }
    code_card(ui, column, step->pane, step);
}

static void waiting_card(Ui *ui, Rect card) {
    const Pane *pane = &ui->scene->panes[ui->scene->step.pane];
    const char *words = _("Running the program…");
    if (pane->time >= SECOND)
        words = ui_words(ui, _("The program has run for %s. Stop ends it there."),
                         ui_duration(ui, pane->time));
    draw_label(ui->out, draw_card(ui, card),
               &(Text){words, .font = SANS(16, 400), .color = ui->theme->muted,
                       .align = ALIGN_CENTRE, .tabular = true});
}

/* About half of the width: less if the code's lines are short and promises want the room, and
   more if they are long and the board can spare it. */
static Rect cut_program_column(Ui *ui, Rect *rest, const Outline *outline) {
    if (scene_is_tall(ui->scene)) {
        Rect upper = rect_row(*rest, 0, 2, GAP);
        *rest = rect_row(*rest, 1, 2, GAP);
        return upper;
    }
    const Listing *listing = ui_listing(ui, outline->trace, trace_home_file(outline->trace));
    float columns = listing ? (float)listing->columns + 7 : 0;
    float half = rect_column(*rest, 0, 2, GAP).width;
    float width = columns * CODE_COLUMN * READABLE_CODE_SIZE;
    if (width > rest->width - LEAST_LOOP_WIDTH) /* its lines will wrap anyway */
        width = 0;
    float ample = (columns + COLUMNS_FOR_VALUES) * CODE_COLUMN * LARGE_CODE_SIZE;
    bool gives_way = !outline->has_picture && steps_usage(outline->steps).promises > 0;
    width = MAX(width, gives_way ? CLAMP(ample, rest->width * 0.42F, half) : half);
    return cut_at_divider(ui, DIVIDER_STEP_CODE, rest, roundf(width));
}

static void all_panels(Ui *ui, Rect area, const ShownStep *step) {
    Rect program = cut_program_column(ui, &area, step->outline);
    float sentence = roundf(CLAMP(area.height * 0.21F, 100, 124));
    sentence_card(ui, cut_at_divider(ui, DIVIDER_STEP_SENTENCE, &area, sentence), step);
    bool has_ring = board_cards(ui, area, step);
    program_column(ui, program, step, pane_is_node(ui, step->pane) && !has_ring);
}

/* By the whole run, so that no panel comes, goes or moves between steps. */
static Stacking step_needs(Ui *ui, float width, const ShownStep *step) {
    const Outline *outline = step->outline;
    g_autofree Moment *last = g_new(Moment, 1);
    steps_moment(outline->steps, steps_count(outline->steps) - 1, last);
    float console = console_height(ui, width, step->pane, last);
    float verdict = ui->scene->prediction.stage == PREDICTION_REVEALED ? VERDICT_HEIGHT + GAP : 0;
    bool has_console = last->console_total > 0 || scene_chosen_panels(ui->scene);
    float code = code_height(ui, width, step->pane) + NAME_HEIGHT;
    float page = (outline->picture_height + PAGE_MARGIN) * page_zoom(width - 2 * PADDING) + GAP +
                 UNPAINTED_HEIGHT;
    float sentence = width < LEAST_LOOP_WIDTH ? 148 : 124;
    return (Stacking){
        .needs = {
            [PANEL_SENTENCE] = {sentence - 12, sentence, scene_is_tall(ui->scene) ? 0.5F : 2},
            [PANEL_PAGE] = {outline->has_picture ? MIN(page, 130) : 0, page, 1},
            [PANEL_CODE] = {MIN(code, 140), MIN(code, 400), 2},
            [PANEL_QUEUES] = board_need(outline),
            [PANEL_CONSOLE] = {has_console ? MIN(console, 72) + verdict : 0, console + verdict, 1},
        }};
}

static void place_chosen(Stacking *stacking, const Scene *scene, Rect area) {
    PanelSet chosen = scene_chosen_panels(scene), code = panel_set_of(PANEL_CODE);
    /* Live, a page with no picture shows its loop. */
    if (panel_set_has(chosen, PANEL_PAGE) && stacking->needs[PANEL_PAGE].least <= 0)
        chosen |= panel_set_of(PANEL_QUEUES);
    if (code_has_a_column(scene)) {
        stacking_place(stacking, code, rect_column(area, 0, 2, GAP));
        stacking_place(stacking, chosen & ~code, rect_column(area, 1, 2, GAP));
    } else {
        stacking_place(stacking, chosen, area);
    }
}

static void stacked_panels(Ui *ui, Rect area, const ShownStep *step) {
    static const PanelKind by_importance[] = {PANEL_SENTENCE, PANEL_CODE, PANEL_QUEUES,
                                              PANEL_CONSOLE,  PANEL_PAGE, PANEL_NONE};
    const Scene *scene = ui->scene;
    Stacking stacking = step_needs(ui, area.width / (code_has_a_column(scene) ? 2 : 1), step);
    if (scene_chosen_panels(scene)) {
        place_chosen(&stacking, scene, area);
    } else {
        stacking_keep_fitting(&stacking, by_importance, area.height);
        stacking_place(&stacking, ~0U, area);
    }
    const Rect *cards = stacking.cards;
    if (!rect_is_empty(cards[PANEL_SENTENCE]))
        sentence_card(ui, cards[PANEL_SENTENCE], step);
    if (!rect_is_empty(cards[PANEL_PAGE]))
        page_card(ui, cards[PANEL_PAGE], step->pane);
    if (!rect_is_empty(cards[PANEL_CODE]))
        code_card(ui, cards[PANEL_CODE], step->pane, step);
    if (!rect_is_empty(cards[PANEL_CONSOLE]))
        console_cards(ui, cards[PANEL_CONSOLE], step);
    if (!rect_is_empty(cards[PANEL_QUEUES]))
        board_cards(ui, cards[PANEL_QUEUES], step);
}

static void panels(Ui *ui, Rect area, const ShownStep *step) {
    PanelKind filling = scene_filling_panel(ui->scene);
    if (filling == PANEL_PAGE && step->outline->has_picture)
        page_card(ui, area, step->pane);
    else if (filling == PANEL_CODE)
        code_card(ui, area, step->pane, step);
    else if (filling == PANEL_CONSOLE)
        console_cards(ui, area, step);
    else if (filling == PANEL_QUEUES || filling == PANEL_PAGE) /* live, that showed the loop */
        board_cards(ui, area, step);
    else if (filling == PANEL_SENTENCE)
        sentence_card(ui, area, step);
    else if (scene_is_stacked(ui->scene))
        stacked_panels(ui, area, step);
    else
        all_panels(ui, area, step);
}

void step_view(Ui *ui, Rect area) {
    const Scene *scene = ui->scene;
    int pane = scene->step.pane;
    const Outline *outline = ui_outline(ui, scene->panes[pane].trace);
    Moment *moment = &ui->moments[pane];
    size_t total = steps_count(outline->steps);
    bool shows_run = total > 0 && !prediction_hides_run(&scene->prediction);
    bool has_transport = shows_run && !scene_chosen_panels(scene);
    Rect transport = cut_bottom(&area, has_transport ? TRANSPORT_HEIGHT : 0);
    cut_bottom(&area, has_transport ? GAP : 0);
    if (scene_shows_notes(scene) && scene_filling_panel(scene) == PANEL_NONE)
        notes_view(ui, &area);

    if (!shows_run) {
        moment_after(moment, outline->trace, 0);
        code_card(ui, cut_program_column(ui, &area, outline), pane, NULL);
        if (scene->prediction.stage == PREDICTION_GUESSING)
            predict_view(ui, area, outline);
        else
            waiting_card(ui, area);
        return;
    }

    size_t index = MIN(scene->step.index, total - 1);
    steps_moment(outline->steps, index, moment);
    /* A freeze is one step, so what the compositor did meanwhile plays on the way to it. */
    if (scene->step.from < index)
        moment_hold_picture_back(moment, steps_get(outline->steps, scene->step.from)->time,
                                 scene->step.travel);
    g_autoptr(StepValues) values = step_values_new(outline->steps, index, moment);
    ShownStep step = {outline, index, moment, values, pane};
    /* The picture is committed once the render step's painting is over. */
    if (steps_get(outline->steps, step.index)->type == STEP_TYPE_PAINT)
        moment->main.phase = PHASE_PAINT;
    panels(ui, area, &step);
    if (has_transport)
        transport_view(ui, transport, &step);
}
