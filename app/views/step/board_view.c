/* Draws the trays, and makes what is in them answer the pointer and the keyboard. */
#include "app/views/panels/tips.h"
#include "app/views/step/board_travel.h"
#include "app/views/step/step_panels.h"
#include "engine/base/language.h"

static const struct {
    const char *title, *short_title;
    Term term;
    NodePhase phase; /* that explains it, if no term does */
} NAMES[TRAY_COUNT] = {
    [TRAY_STACK] = {N_("Call stack"), NC_("short title", "Stack"), TERM_CALL_STACK},
    [TRAY_PAUSED] = {N_("Paused calls"), NC_("short title", "Paused"), TERM_AWAIT},
    [TRAY_TICKS] = {N_("Next tick"), NC_("short title", "Next tick"), TERM_TICK},
    [TRAY_MICROTASKS] = {N_("Microtasks"), NC_("short title", "Microtasks"), TERM_MICROTASK},
    [TRAY_TASKS] = {N_("Tasks"), NC_("short title", "Tasks"), TERM_TASK},
    [TRAY_TIMERS_PHASE] = {N_("Timers phase"), NC_("short title", "Timers"),
                           .phase = NODE_PHASE_TIMERS},
    [TRAY_PENDING_PHASE] = {N_("Pending phase"), NC_("short title", "Pending"),
                            .phase = NODE_PHASE_PENDING},
    [TRAY_POLL_PHASE] = {N_("Poll phase"), NC_("short title", "Poll"), .phase = NODE_PHASE_POLL},
    [TRAY_CHECK_PHASE] = {N_("Check phase"), NC_("short title", "Check"),
                          .phase = NODE_PHASE_CHECK},
    [TRAY_CLOSE_PHASE] = {N_("Close phase"), NC_("short title", "Close"),
                          .phase = NODE_PHASE_CLOSE},
    [TRAY_FRAME] = {N_("Next frame"), NC_("short title", "Frame"), TERM_ANIMATION_FRAME},
    [TRAY_NOT_DUE] = {N_("Timers not due"), NC_("short title", "Not due"), TERM_TIMER},
    [TRAY_NOT_READY] = {N_("Not ready yet"), NC_("short title", "Not ready"), TERM_CALLBACK},
    [TRAY_THREADS] = {N_("Other threads"), NC_("short title", "Threads")},
    [TRAY_PROMISES] = {N_("Promises"), NC_("short title", "Promises"), TERM_PROMISE},
};

const char *tray_title(TrayKind kind) {
    return _(NAMES[kind].title);
}

static Action action_of(TrayKind kind) {
    return (Action){ACTION_TRAY, (int)kind, 0};
}

static bool is_enlarged(const Ui *ui, TrayKind kind) {
    return ui->scene->board.is_enlarged && ui->scene->board.enlarged == kind;
}

static const char *count_words(Ui *ui, const Tray *tray, TrayKind kind) {
    if (tray->is_unknown)
        return "";
    bool is_cut = kind == TRAY_STACK && tray->total == STACK_MAX_CALLS;
    const char *total = ui_format(ui, "%s%s", ui_number(ui, tray->total), is_cut ? "+" : "");
    if (tray->in_view >= tray->total || tray->limit == 0)
        return tray->is_flat ? "" : total;
    if (tray->is_flat)
        return ui_format(ui, "+%s", ui_number(ui, tray->total - tray->in_view));
    return ui_words(ui, _("%s of %s"), ui_number(ui, tray->in_view), total);
}

/* How many it holds. Where some are out of view, that is a button. */
static void draw_count(Ui *ui, Rect *row, const Tray *tray, TrayKind kind, Color color) {
    bool opens =
        ui->scene->has_controls && ((tray->limit > 0 && tray->can_grow) || is_enlarged(ui, kind));
    Text count = {count_words(ui, tray, kind), .font = SANS(11, 600), .color = color,
                  .tabular = true};
    if (opens) {
        count.text = ui_words(ui,
                              is_enlarged(ui, kind) ? _("%s · back ▴")
                              : tray->is_flat       ? "%s ▾"
                                                    : _("%s · all ▾"),
                              count.text);
        count.color = ui->theme->focus;
    }
    /* A flat tray has its heading beside its chips. */
    Rect place = (tray->is_flat ? cut_right : cut_end)(row, ceilf(measure_text(ui->out, &count)));
    Rect button = rect_inset(place, -6, 2);
    if (opens && ui_add_hit(ui, (Hit){button, .action = {ACTION_OPEN_TRAY, (int)kind, 0}}))
        draw_box(ui->out, button, CONTROL_RADIUS, ui->theme->raised);
    draw_label(ui->out, place, &count);
}

static void draw_tray_heading(Ui *ui, const Tray *tray, TrayKind kind) {
    Color color = tray->is_served ? ui->theme->text : ui->theme->muted;
    Rect row = tray->heading;
    draw_count(ui, &row, tray, kind, color);
    Text title = heading_text(ui, _(NAMES[kind].title), color);
    if (tray->is_flat || measure_text(ui->out, &title) + 6 > row.width)
        title = heading_text(ui, C_("short title", NAMES[kind].short_title), color);
    Rect rest = row;
    row = (tray->is_flat ? cut_left : cut_start)(&rest, ceilf(measure_text(ui->out, &title)));
    draw_label(ui->out, row, &title);
    cut_start(&rest, GAP);
    if (tray->may_lack_some)
        draw_label_with_tip(ui, rest,
                            &(Text){_("without those of untraced code"), .font = SANS(11, 400),
                                    .align = ALIGN_START, .color = ui->theme->warning});
    if (NAMES[kind].phase)
        add_definition(ui, row, glossary_node_phase(NAMES[kind].phase));
    add_term(ui, row, NAMES[kind].term);
}

/* Tab stops once at each tray, and the arrows go through what is in it. */
static void draw_tray(Ui *ui, const Tray *tray, TrayKind kind, Phase phase) {
    const Theme *theme = ui->theme;
    draw_card(ui, tray->card);
    ui_add_landmark(ui, LANDMARK_TRAY, (int)kind, tray->card);
    bool has_focus = action_equal(ui->scene->focus, action_of(kind));
    ui_add_hit(ui, (Hit){tray->card, action_of(kind), .focusable = tray->rows_in_view || has_focus,
                         .at = tray->at, .limit = tray->limit});
    if (has_focus)
        draw_border(ui->out, tray->card, CARD_RADIUS, 2, theme->focus);
    else if (tray->is_served)
        draw_border(ui->out, tray->card, CARD_RADIUS, 1.5F,
                    color_mix(theme->card, theme_phase_color(theme, phase), 0.6F));
    draw_tray_heading(ui, tray, kind);
    Rect track = {tray->card.x, tray->inside.y, tray->card.width - 3, tray->inside.height};
    float shown = (float)tray->rows_in_view;
    if (!tray->is_flat)
        draw_scroll_bar(ui, track, tray->at, shown, shown + tray->limit, action_of(kind));
}

static void draw_empty(Ui *ui, const Tray *tray, TrayKind kind, const BoardType *type) {
    Rect rest = tray->inside;
    const char *words = kind == TRAY_PROMISES ? _("none yet")
                        : kind == TRAY_PAUSED ? _("none")
                                              : _("empty");
    draw_label(ui->out, cut_top(&rest, type->chip),
               &(Text){words, .align = tray->is_flat ? ALIGN_LEFT : ALIGN_START,
                       .font = SANS(type->code.size, 400), .color = ui->theme->faint});
}

static Tip tip_of(const BoardControl *control) {
    if (control->in_full)
        return (Tip){control->in_full, control->hint, .is_code = true};
    return (Tip){.text = control->hint};
}

static void add_controls(Ui *ui, const Board *board) {
    for (guint i = 0; i < board->controls->len; i++) {
        const BoardControl *control = &g_array_index(board->controls, BoardControl, i);
        Rect rect = rect_intersect(control->rect, tray_clip(&board->trays[control->tray]));
        bool is_picked = board->pick.place.is_made && board->pick.control == i && !ui->covered;
        Tip tip = tip_of(control);
        if (is_picked) {
            ui_add_hit(ui, (Hit){rect,
                                 {ACTION_TRAY_PICK, board->pick.place.row, 0},
                                 .at = (float)board->pick.place.control,
                                 .limit = (float)board->pick.last});
            draw_border(ui->out, rect_inset(rect, -2, -2), CONTROL_RADIUS + 2, 2, ui->theme->focus);
            ui->tip = tip;
            ui->tip_anchor = rect;
        }
        bool acts = control->action.kind != ACTION_NONE && !rect_is_empty(rect);
        if ((acts || is_picked) && ui_add_hit(ui, (Hit){rect, .action = control->action}) && acts)
            draw_box(ui->out, rect, CONTROL_RADIUS, color_fade(ui->theme->text, 0.14F));
        if (tip.text)
            add_tip(ui, rect, tip);
    }
}

static void draw_board(Ui *ui, const Travel *travel, Phase phase) {
    const Board *board = travel->to;
    for (TrayKind kind = 0; kind < TRAY_COUNT; kind++) {
        const Tray *tray = &board->trays[kind];
        if (rect_is_empty(tray->card))
            continue;
        draw_tray(ui, tray, kind, phase);
        if (!tray->rows_in_view &&
            (!travel->from->trays[kind].rows_in_view || travel->share > 0.6F))
            draw_empty(ui, tray, kind, &board->plan.type);
    }
    draw_travel(ui, travel);
    add_controls(ui, board);
}

static float ease(float share) {
    return share * share * (3 - 2 * share);
}

static void draw_on_the_way(Ui *ui, Rect area, const Board *board, const ShownStep *step) {
    const StepCursor *cursor = &ui->scene->step;
    const Steps *steps = step->outline->steps;
    g_autofree Moment *moment = g_new(Moment, 1);
    steps_moment(steps, cursor->from, moment);
    g_autoptr(StepValues) values = step_values_new(steps, cursor->from, moment);
    BoardState state = ui->scene->board;
    state.pick = (TrayPick){0};
    for (TrayKind kind = 0; kind < TRAY_COUNT; kind++)
        state.scrolls[kind] = (TrayScroll){.at = state.scrolls[kind].before};
    g_auto(Board) left = {0};
    board_lay_out(&left, ui, area,
                  &(ShownStep){step->outline, cursor->from, moment, values, step->pane}, &state);
    Travel travel = {&left, board, ease(1 - MIN(cursor->travel, 1)), cursor->from <= step->index};
    draw_board(ui, &travel, step->moment->main.phase);
}

void ring_card(Ui *ui, Rect card, int pane) {
    Rect inside = draw_card(ui, card);
    float size = MIN(MIN(inside.height + 6, inside.width - 48), 200);
    ring_view(ui, rect_centred(inside, size, size), pane);
}

bool board_view(Ui *ui, Rect area, const ShownStep *step) {
    const StepCursor *cursor = &ui->scene->step;
    g_auto(Board) board = {0};
    board_lay_out(&board, ui, area, step, &ui->scene->board);
    if (!rect_is_empty(board.plan.ring))
        ring_card(ui, board.plan.ring, step->pane);
    if (cursor->travel > 0 && cursor->from < steps_count(step->outline->steps))
        draw_on_the_way(ui, area, &board, step);
    else
        draw_board(ui, &(Travel){&board, &board, 1, true}, step->moment->main.phase);
    return board.plan.has_ring;
}
