/* The step view: where each card goes, and the sentence. */
#include "app/views/step/step.h"

#include "app/views/step/step_panels.h"
#include "engine/record/names.h"

static const float TRANSPORT_HEIGHT = 58, NAME_HEIGHT = 32, PHASES_HEIGHT = 28, VERDICT_HEIGHT = 34;
static const float PAGE_MARGIN = 16, UNPAINTED_HEIGHT = 30;
static const float READABLE_CODE_SIZE = 13, LEAST_LOOP_WIDTH = 510;

/* With two pages, the other's name switches to it. */
static void name_row(Ui *ui, Rect row, int shown) {
    const Scene *scene = ui->scene;
    if (scene->pane_count > 1 && scene->has_controls) {
        int other = 1 - shown;
        Text text = {ui_format(ui, "⇄ %s", trace_info(scene->panes[other].trace)->label),
                     .font = SANS(12, 500), .color = ui->theme->muted};
        Rect place = cut_right(&row, MIN(measure_text(ui->out, &text) + 1, row.width / 2));
        Rect control = rect_inset(place, -6, 0);
        if (add_control(ui, control, CONTROL_RADIUS, (Action){.kind = ACTION_OTHER_PAGE}))
            draw_box(ui->out, control, CONTROL_RADIUS, ui->theme->raised);
        draw_label(ui->out, place, &text);
        cut_right(&row, 2 * GAP);
    }
    if (!trace_info(scene->panes[shown].trace)->run.trace_lines) {
        Text note = {"Saved without lines: whole callbacks only", .font = SANS(12, 500),
                     .color = ui->theme->muted};
        draw_label(ui->out, cut_right(&row, MIN(measure_text(ui->out, &note) + 1, row.width / 2)),
                   &note);
        cut_right(&row, GAP);
    }
    page_name_view(ui, row, shown);
}

static void code_card(Ui *ui, Rect card, int pane) {
    Rect head = cut_top(&card, NAME_HEIGHT - 8);
    head.height += 2 * CARD_RADIUS;
    draw_card(ui, head);
    code_view(ui, card, pane);
    name_row(ui, (Rect){head.x + PADDING, head.y + 6, head.width - 2 * PADDING, 22}, pane);
}

static void page_card(Ui *ui, Rect card, int pane) {
    draw_card(ui, card);
    Rect rest = rect_inset(card, PADDING, 0);
    cut_top(&rest, GAP);
    unpainted_view(ui, cut_bottom(&rest, UNPAINTED_HEIGHT), pane);
    page_view(ui, rest, pane);
}

static void console_cards(Ui *ui, Rect area, const ShownStep *step) {
    if (ui->scene->prediction.stage == PREDICTION_REVEALED) {
        verdict_view(ui, cut_top(&area, VERDICT_HEIGHT), step->outline);
        cut_top(&area, GAP);
        guess_view(ui, rect_column(area, 1, 2, GAP), step);
        area = rect_column(area, 0, 2, GAP);
    }
    console_view(ui, area, step->pane);
}

/* As much as the run's lines will need, so that the code keeps its place from step to step. */
static float console_room(const Ui *ui, Rect column, const Outline *outline) {
    float wanted = HEADING_HEIGHT + 12 + 19 * (float)MAX(outline->printed, 1);
    float least = outline->has_picture ? 0 : column.height * 0.25F;
    float room = CLAMP(wanted, least, column.height * (outline->has_picture ? 0.19F : 0.34F));
    if (ui->scene->prediction.stage == PREDICTION_REVEALED)
        room += VERDICT_HEIGHT + GAP;
    return roundf(room);
}

static void program_column(Ui *ui, Rect column, const ShownStep *step) {
    float height = column.height;
    console_cards(ui, cut_bottom(&column, console_room(ui, column, step->outline)), step);
    cut_bottom(&column, GAP);
    if (step->outline->has_picture) {
        float page =
            (step->outline->picture_height + PAGE_MARGIN) * page_zoom(column.width - 2 * PADDING);
        page = MIN(ceilf(page) + GAP + UNPAINTED_HEIGHT, roundf(height * 0.33F));
        page_card(ui, cut_bottom(&column, page), step->pane);
        cut_bottom(&column, GAP);
    }
    code_card(ui, column, step->pane);
}

static const char *clock_words(Ui *ui, const ShownStep *step) {
    const Moment *moment = step->moment;
    const char *time = ui_format(ui, "at %.1f ms", nanos_to_ms(moment->time));
    if (trace_info(step->outline->trace)->run.host != HOST_NODE ||
        moment->node_phase == NODE_PHASE_EXIT || moment->end)
        return time;
    if (moment->node_phase == NODE_PHASE_MAIN)
        return ui_format(ui, "before the loop · %s", time);
    return ui_format(ui, "%s phase · %s", node_phase_names[moment->node_phase], time);
}

static void sentence_card(Ui *ui, Rect card, const ShownStep *step) {
    const Theme *theme = ui->theme;
    Rect rest = draw_card(ui, card);
    Rect row = cut_top(&rest, PHASES_HEIGHT);
    cut_bottom(&row, 3);
    cut_left(&row, phases_view(ui, row, step->pane) + GAP);
    Text clock = {clock_words(ui, step), .font = SANS(12, 500), .color = theme->muted,
                  .align = ALIGN_RIGHT, .tabular = true};
    const Steps *steps = step->outline->steps;
    if (!steps_complete(steps) && step->index + 1 == steps_count(steps)) {
        Nanos reached = ui->scene->panes[step->pane].time;
        clock.text = ui_format(ui, "still running, at %s", ui_duration(ui, reached));
        clock.color = theme->warning;
    }
    if (measure_text(ui->out, &clock) <= row.width)
        draw_label(ui->out, row, &clock);

    ui_add_landmark(ui, LANDMARK_SENTENCE, 0, rest);
    Sentence sentence = steps_sentence(steps, step->index);
    Phase phase = step->moment->main.phase;
    TextSpan name = {sentence.name_start, sentence.name_start + sentence.name_size,
                     phase == PHASE_IDLE ? theme->text : theme_phase_color(theme, phase), true};
    Text text = {sentence.text, .font = SANS(18, 400), .color = theme->text, .spans = &name,
                 .span_count = sentence.name_size > 0};
    while (text.font.size > 11 &&
           measure_paragraph(ui->out, &text, rest.width, 12).height > rest.height)
        text.font.size--;
    draw_paragraph(ui->out, rest, &text);
    g_free(sentence.text);
}

static void waiting_card(Ui *ui, Rect card) {
    const Pane *pane = &ui->scene->panes[ui->scene->step.pane];
    const char *words = "Running the program…";
    if (pane->time >= SECOND)
        words = ui_format(ui, "The program has run for %s. Stop ends it there.",
                          ui_duration(ui, pane->time));
    draw_label(ui->out, draw_card(ui, card),
               &(Text){words, .font = SANS(16, 400), .color = ui->theme->muted,
                       .align = ALIGN_CENTRE, .tabular = true});
}

/* Half of the width, or some more if the code's lines are long and the queues can spare it. */
static Rect cut_program_column(Ui *ui, Rect *rest, Trace *trace) {
    const Listing *listing = ui_listing(ui, trace, 1);
    float wanted = listing ? ((float)listing->columns + 7) * CODE_COLUMN * READABLE_CODE_SIZE : 0;
    float half = rect_column(*rest, 0, 2, GAP).width;
    Rect column = cut_left(rest, MAX(half, roundf(MIN(wanted, rest->width - LEAST_LOOP_WIDTH))));
    cut_left(rest, GAP);
    return column;
}

void step_view(Ui *ui, Rect area) {
    const Scene *scene = ui->scene;
    int pane = scene->step.pane;
    const Outline *outline = ui_outline(ui, scene->panes[pane].trace);
    Moment *moment = &ui->moments[pane];
    size_t total = steps_count(outline->steps);
    bool shows_run = total > 0 && !prediction_hides_run(&scene->prediction);
    Rect transport = cut_bottom(&area, shows_run ? TRANSPORT_HEIGHT : 0);
    cut_bottom(&area, shows_run ? GAP : 0);
    if (scene->lesson && scene->show_notes)
        notes_view(ui, &area);

    if (!shows_run) {
        moment_after(moment, outline->trace, 0);
        code_card(ui, cut_program_column(ui, &area, outline->trace), pane);
        if (scene->prediction.stage == PREDICTION_GUESSING)
            predict_view(ui, area, outline);
        else
            waiting_card(ui, area);
        return;
    }

    ShownStep step = {outline, MIN(scene->step.index, total - 1), moment, pane};
    steps_moment(outline->steps, step.index, moment);
    /* The picture is committed once the render step's painting is over. */
    if (steps_get(outline->steps, step.index)->type == STEP_TYPE_PAINT)
        moment->main.phase = PHASE_PAINT;
    Rect loop = area;
    program_column(ui, cut_program_column(ui, &loop, outline->trace), &step);
    sentence_card(ui, cut_top(&loop, roundf(CLAMP(loop.height * 0.21F, 100, 122))), &step);
    cut_top(&loop, GAP);
    board_view(ui, loop, &step);
    transport_view(ui, transport, &step);
}
