/* The program's promises: a row for each, with its name, its state, and its value or waiters. */
#include "app/views/step/board_rows.h"

#include "engine/base/language.h"

enum { WAITERS_UNFOLDED = 2, NAME_TRIMMINGS = 7 };
static const float WORD_GAP = 8, SIGN_ROOM = 16;

static const struct {
    const char *sign, *word;
    Term term;
} STATES[] = {
    [PROMISE_PENDING] = {"○", NC_("promise", "pending"), TERM_PENDING},
    [PROMISE_FULFILLED] = {"✓", NC_("promise", "fulfilled"), TERM_FULFILLED},
    [PROMISE_REJECTED] = {"✗", NC_("promise", "rejected"), TERM_REJECTED},
};

static Color state_color(const Theme *theme, PromiseState state) {
    if (state == PROMISE_PENDING)
        return theme->muted;
    return state == PROMISE_FULFILLED ? theme->good : theme->bad;
}

static Text bold(const Filler *filler, const char *text, Color color) {
    return (Text){text, .font = SANS(filler->type->words.size, 600), .color = color};
}

static const char *never_settles(const Filler *filler) {
    return steps_complete(filler->step->outline->steps) ? _("never settles in this run")
                                                        : _("has not settled so far");
}

static void add_name(Filler *filler, Rect place, const StepPromise *promise) {
    Ui *ui = filler->ui;
    const BoardType *type = filler->type;
    Link link = {promise->settled_at, LINK_SETTLES};
    BoardControl control = link_control(filler, rect_inset(place, -3, 1), link);
    if (link.step == NO_STEP)
        control.hint = steps_complete(filler->step->outline->steps)
                           ? _("It never settles in this run")
                           : _("It has not settled so far");
    BoardChip whole = chip_at(filler, promise->name, promise->site, 0);
    Text name = {promise->name, .font = type->code, .color = ui->theme->text};
    Text line = {whole.line ? ui_format(ui, " :%u", whole.line) : "", .font = type->code,
                 .color = ui->theme->muted};
    const char *mark = link_mark(filler, link);
    float after = text_room(filler, line) + mark_width(ui, mark, type);
    if (*promise->origin) {
        whole.verb = _("from");
        whole.object = promise->origin;
    }
    if (whole.file || whole.verb || text_room(filler, name) + after > place.width)
        control.in_full = board_chip_text(ui, &whole);
    add_board_control(filler, control);

    Rect name_place = cut_left(&place, MIN(text_room(filler, name), place.width - after));
    add_text(filler, &name_place, name, TERM_NONE);
    add_text(filler, &place, line, TERM_NONE);
    cut_left(&place, MARK_GAP);
    if (mark)
        add_text(filler, &place, (Text){mark, .font = type->words, .color = ui->theme->focus},
                 TERM_NONE);
}

static void flow_followed(Filler *filler, Flow *flow, const StepPromise *promise) {
    const StepPromise *followed = step_values_promise(filler->step->values, promise->follows);
    flow_text(filler, flow, aside(filler, followed ? _("follows") : _("follows another promise")));
    if (followed)
        flow_value(filler, flow, open_key(KEY_OF_PROMISE(promise->id), "follows"),
                   (Value){.text = followed->name});
}

static float waiter_width(Filler *filler, const StepJob *job) {
    BoardChip chip = chip_of_job(filler, job);
    return board_chip_width(filler->ui, &chip, filler->type);
}

static void flow_waiter(Filler *filler, Flow *flow, const StepJob *job) {
    guint row = filler->entry;
    BoardChip chip = chip_of_job(filler, job);
    chip.look = CHIP_HOLLOW;
    float width = waiter_width(filler, job);
    /* It is cut short sooner than given a line, so that rows keep their height. */
    if (flow->area.height > 0 && flow->rest.width >= flow->area.width / 2)
        width = MIN(width, flow->rest.width);
    Rect place = flow_take(flow, width);
    add_linked_chip(filler,
                    (BoardEntry){job->id,
                                 .rect = rect_centred(place, place.width, filler->type->chip),
                                 .chip = chip},
                    link_of_job(job));
    filler->entry = row;
}

static void flow_waiters(Filler *filler, Flow *flow, const StepPromise *promise) {
    Ui *ui = filler->ui;
    size_t shown = promise->waiter_count;
    if (promise->waiter_total > WAITERS_UNFOLDED + 1)
        shown = MIN(shown, WAITERS_UNFOLDED);
    if (shown && flow->rest.width < flow->area.width / 2 + SIGN_ROOM + WORD_GAP &&
        flow->rest.width < waiter_width(filler, promise->waiters) + SIGN_ROOM + WORD_GAP)
        flow_break(flow); /* the arrow stays with its chip */
    if (shown)
        flow_text(filler, flow, aside(filler, "→"));
    for (size_t i = 0; i < shown; i++)
        flow_waiter(filler, flow, &promise->waiters[i]);
    if (shown == promise->waiter_total ||
        !flow_opener(
            filler, flow, open_key(KEY_OF_PROMISE(promise->id), "waiters"),
            ui_words(ui, _("%s more"), ui_number(ui, (int64_t)(promise->waiter_total - shown)))))
        return;
    for (size_t i = shown; i < promise->waiter_count; i++)
        flow_waiter(filler, flow, &promise->waiters[i]);
    if (promise->waiter_total > promise->waiter_count)
        flow_text(filler, flow,
                  aside(filler, ui_words(ui,
                                         P_("Only the first %d is listed",
                                            "Only the first %d are listed", WAITERS_LISTED),
                                         WAITERS_LISTED)));
}

/* At the right end of the first line. */
static void add_unhandled_mark(Filler *filler, Flow *flow) {
    const Theme *theme = filler->ui->theme;
    Text text = bold(filler, _("no handler"), theme->on_accent);
    Rect place = cut_right(&flow->area, text_room(filler, text) + 2 * WORD_GAP);
    cut_right(&flow->area, WORD_GAP);
    place.height = flow->line;
    add_box(filler, PIECE_BOX, rect_inset(place, 0, 4), theme->bad);
    cut_left(&place, WORD_GAP);
    add_text(filler, &place, text, TERM_NONE);
}

static void flow_details(Filler *filler, Flow *flow, const StepPromise *promise) {
    Ui *ui = filler->ui;
    bool is_pending = promise->state == PROMISE_PENDING;
    if (promise->is_unhandled)
        add_unhandled_mark(filler, flow);
    if (promise->total && is_pending)
        flow_text(filler, flow,
                  bold(filler,
                       ui_words(ui, _("%s of %s"), ui_number(ui, promise->done),
                                ui_number(ui, promise->total)),
                       ui->theme->text));
    if (promise->is_following && is_pending)
        flow_followed(filler, flow, promise);
    if (promise->value.text)
        flow_value(filler, flow, open_key(KEY_OF_PROMISE(promise->id), ""), promise->value);
    flow_waiters(filler, flow, promise);
    Text never = aside(filler, never_settles(filler));
    if (is_pending && promise->settled_at == NO_STEP &&
        (flow->area.height == 0 || text_room(filler, never) <= flow->rest.width))
        flow_text(filler, flow, never);
}

static float state_width(Filler *filler) {
    float width = ceilf(filler->type->words.size * 4.3F);
    for (size_t i = 0; i < G_N_ELEMENTS(STATES); i++)
        width = MAX(width, text_room(filler, bold(filler, C_("promise", STATES[i].word), 0)));
    return width;
}

static float add_promise_row(Filler *filler, G_GNUC_UNUSED const Rows *rows, size_t number,
                             Rect place) {
    const Theme *theme = filler->ui->theme;
    const BoardType *type = filler->type;
    const StepPromise *promise = step_values_nth_promise(filler->step->values, number + 1);
    Color color = state_color(theme, promise->state);
    place.height = type->row;
    add_entry(filler, (BoardEntry){KEY_OF_PROMISE(promise->id), .rect = place});
    Color tint = color_mix(theme->card, color, promise->is_changed ? 0.18F : 0);
    guint highlight = add_box(filler, PIECE_BOX, rect_inset(place, -6, 0), tint);

    Rect rest = place;
    size_t longest = filler->step->outline->demand.trays[TRAY_PROMISES].label + NAME_TRIMMINGS;
    float widest = rest.width * (filler->board->plan.is_roomy ? 0.44F : 0.34F);
    add_name(filler, cut_left(&rest, ceilf(MIN((float)longest * type->column, widest))), promise);
    cut_left(&rest, 2 * WORD_GAP);
    Rect sign = cut_left(&rest, SIGN_ROOM * type->code.size / 13);
    add_text(filler, &sign, bold(filler, STATES[promise->state].sign, color), TERM_NONE);
    Rect word = cut_left(&rest, state_width(filler) + WORD_GAP);
    add_text(filler, &word, bold(filler, C_("promise", STATES[promise->state].word), color),
             STATES[promise->state].term);

    Flow flow = {{rest.x, rest.y, rest.width, 0}, type->row, .gap = WORD_GAP};
    flow_details(filler, &flow, promise);
    float height = MAX(flow.area.height, type->row);
    piece_at(filler, highlight)->rect.height = promise->is_changed ? height : 0;
    return height;
}

void fill_promises(Filler *filler) {
    StepValues *values = filler->step->values;
    fill_with_rows(filler, &(Rows){step_values_promise_count(values), 0, add_promise_row,
                                   .news = step_values_latest_promise(values)});
}
