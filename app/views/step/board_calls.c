/* The call stack and the paused calls: a chip for each, above its variables. */
#include "app/views/step/board_rows.h"

#include "engine/base/language.h"

static const float SIDE_PADDING = 8, ITEM_GAP = 14;
static const char NOT_TRACED[] = N_("values not traced");

enum { MOST_FOLDED = 32 };

typedef struct {
    const StepJob *job;       /* whose callback is at the bottom of the stack, or NULL */
    const StepCall *returned; /* that has just left it, or NULL */
    uint64_t folded;          /* a bit for each row that has no room for its variables */
} Calls;

static Flow body_of(const Filler *filler, Rect chip) {
    return (Flow){{chip.x + SIDE_PADDING, rect_bottom(chip) + CALL_PADDING,
                   MAX(chip.width - 2 * SIDE_PADDING, 1), 0},
                  filler->type->line,
                  .gap = ITEM_GAP};
}

/* Draws a line round the chip and its body. Returns their height. */
static float close_card(Filler *filler, Rect chip, const Flow *body) {
    if (body->area.height == 0)
        return chip.height;
    chip.height += body->area.height + 2 * CALL_PADDING;
    add_box(filler, PIECE_BORDER, chip, filler->ui->theme->line);
    return chip.height;
}

static size_t count_unfolded(const StepCall *call) {
    size_t count = 0;
    for (size_t i = 0; i < call->variable_count; i++)
        count += !variable_is_folded(&call->variables[i]);
    return count;
}

/* Adds the chip, whose arrow opens all that the call does not show. Returns whether it is open. */
static bool add_head(Filler *filler, BoardEntry entry, Link link, size_t hidden) {
    int key = open_key(entry.key, "all variables");
    bool open = hidden && is_open(filler, key);
    if (hidden)
        entry.chip.opener = open ? "▾" : "▸";
    BoardControl *chip = add_linked_chip(filler, entry, link);
    if (!hidden)
        return false;
    BoardControl opener = {.action = {ACTION_OPEN_VALUE, key, 0}, .tray = chip->tray};
    if (!open)
        opener.hint = ui_words(
            filler->ui, P_("Show %zu more variable", "Show %zu more variables", (int64_t)hidden),
            hidden);
    if (chip->action.kind == ACTION_NONE) {
        chip->action = opener.action;
        chip->hint = opener.hint;
    } else {
        opener.rect = cut_left(&chip->rect, entry.rect.height);
        add_board_control(filler, opener);
    }
    return open;
}

static void flow_body(Filler *filler, Flow *body, const StepCall *call, bool is_all_open) {
    flow_variables(filler, body, call, false);
    flow_break(body);
    if (is_all_open)
        flow_variables(filler, body, call, true);
}

/* A trace with no values at all says so once, below the stack. */
static bool is_untraced(const Filler *filler, const StepCall *call) {
    return !call->has_values && steps_usage(filler->step->outline->steps).has_values;
}

static void flow_returned(Filler *filler, Flow *body, const StepCall *call) {
    Text word = {_("returns"), .font = SANS(filler->type->words.size, 600),
                 .color = filler->ui->theme->good};
    float room = text_room(filler, word) + SIDE_PADDING;
    Flow value = {body->area, .line = body->line};
    Rect place = cut_left(&value.area, room);
    place.height = body->line;
    add_text(filler, &place, word, TERM_NONE);
    flow_value(filler, &value, open_key(KEY_OF_CALL(call->id), word.text),
               step_values_returned(filler->step->values));
    body->area.height = value.area.height;
    flow_break(body);
}

static Color running_color(const Filler *filler) {
    return theme_phase_color(filler->ui->theme, filler->step->moment->main.phase);
}

static float add_returned_call(Filler *filler, const StepCall *call, Rect place) {
    BoardChip chip = chip_at(filler, call->label, (Site){0}, filler->ui->theme->good);
    chip.look = CHIP_HOLLOW;
    add_linked_chip(filler, (BoardEntry){KEY_OF_CALL(call->id), .rect = place, .chip = chip},
                    NO_LINK);
    Flow body = body_of(filler, place);
    flow_returned(filler, &body, call);
    return close_card(filler, place, &body);
}

static uint64_t key_of_running(const Calls *stack, const StepCall *call, size_t height) {
    JobId job = stack->job ? stack->job->id : 0;
    if (call->id)
        return KEY_OF_CALL(call->id);
    if (height == 0 && job)
        return job;
    return KEY_OF_UNTRACED((job & 0xFFFF) << 40 | (uint64_t)height << 32 | g_str_hash(call->name));
}

static float add_running_call(Filler *filler, const Calls *stack, size_t row, Rect place) {
    const ShownStep *step = filler->step;
    size_t depth = row - (stack->returned != NULL);
    const StepCall *call = step_values_call(step->values, depth);
    size_t count = step->moment->main.stack_count;
    size_t height = count - 1 - depth;
    BoardEntry entry = {key_of_running(stack, call, height), .rect = place,
                        .chip = chip_at(filler, call->label, call->site, running_color(filler))};
    entry.chip.look = depth == 0 ? CHIP_SOLID : CHIP_TINTED;
    Link link = NO_LINK;
    if (height == 0 && count < STACK_MAX_CALLS && stack->job) {
        link = link_of_job(stack->job);
        entry.source = stack->job->id;
        entry.sink = stack->job->result ? KEY_OF_PROMISE(stack->job->result) : 0;
    }
    size_t shown = count_unfolded(call);
    bool is_folded = stack->folded >> row & 1;
    if (is_folded && shown)
        entry.chip.verb =
            ui_words(filler->ui, P_("%zu variable", "%zu variables", (int64_t)shown), shown);
    if (is_untraced(filler, call))
        entry.chip.verb = _(NOT_TRACED);
    bool open = add_head(filler, entry, link, call->variable_count - (is_folded ? 0 : shown));
    Flow body = body_of(filler, place);
    if (open || !is_folded)
        flow_body(filler, &body, call, open);
    return close_card(filler, place, &body);
}

const char *stack_remark(const Filler *filler) {
    size_t count = filler->step->moment->main.stack_count;
    if (count == STACK_MAX_CALLS)
        return ui_words(filler->ui,
                        P_("Only the top %d call is recorded", "Only the top %d calls are recorded",
                           STACK_MAX_CALLS),
                        STACK_MAX_CALLS);
    if (count && !steps_usage(filler->step->outline->steps).has_values)
        return _("This trace has no values");
    return NULL;
}

static float add_stack_row(Filler *filler, const Rows *rows, size_t number, Rect place) {
    const Calls *stack = rows->context;
    place.height = filler->type->chip;
    if (stack->returned && number == 0)
        return add_returned_call(filler, stack->returned, place);
    if (number == filler->step->moment->main.stack_count + (stack->returned != NULL))
        return add_remark(filler, place, stack_remark(filler));
    return add_running_call(filler, stack, number, place);
}

const StepJob *running_job(const ShownStep *step) {
    const ThreadMoment *thread = &step->moment->main;
    for (size_t i = thread->open_count; i-- > 0;)
        if (job_group(thread->open[i].kind) != GROUP_NESTED)
            return step_values_job(step->values, &thread->open[i]);
    return NULL;
}

/* Calls give up their variables so that more of them are in view, the oldest first. The `kept`
   newest never do, nor one in which the user has opened something. */
static uint64_t fold_to_fit(Filler *filler, const Rows *rows, size_t kept) {
    float chip = filler->type->chip;
    float room = filler->board->trays[filler->tray].inside.height + rows->gap -
                 (float)rows->count * (chip + rows->gap);
    uint64_t folded = 0;
    for (size_t i = 0; i < rows->count; i++) {
        size_t row = filler->tray == TRAY_STACK ? i : rows->count - 1 - i;
        size_t opened = filler->opened;
        if (room >= 0 || filler->state->open[0])
            room -= measure_row(filler, rows, row) - chip;
        if (room < 0 && i >= kept && filler->opened == opened)
            folded |= (uint64_t)1 << row;
    }
    return folded;
}

bool starts_without_call(const ShownStep *step, const StepJob *job) {
    return job && job->kind != JOB_SCRIPT && step->moment->main.stack_count == 0 &&
           steps_get(step->outline->steps, step->index)->type == STEP_TYPE_START;
}

/* It keeps the chip that it had in its queue. */
static float add_job_without_call(Filler *filler, const Rows *rows, G_GNUC_UNUSED size_t number,
                                  Rect place) {
    const StepJob *job = rows->context;
    place.height = filler->type->chip;
    BoardEntry entry = entry_of_job(filler, job);
    entry.rect = place;
    entry.chip.look = CHIP_TINTED;
    add_linked_chip(filler, entry, link_of_job(job));
    Flow body = body_of(filler, place);
    flow_text(filler, &body, aside(filler, _("runs none of your code")));
    return close_card(filler, place, &body);
}

void fill_stack(Filler *filler) {
    const ShownStep *step = filler->step;
    Calls stack = {running_job(step), .returned = step_values_returning(step->values)};
    if (starts_without_call(step, stack.job)) {
        fill_with_rows(filler, &(Rows){1, CHIP_GAP, add_job_without_call, .context = stack.job});
        return;
    }
    size_t above = stack.returned != NULL;
    Rows rows = {above + step->moment->main.stack_count + (stack_remark(filler) != NULL), CHIP_GAP,
                 add_stack_row, &stack, .news = 1};
    stack.folded = fold_to_fit(filler, &rows, above + 1);
    fill_with_rows(filler, &rows);
}

static bool is_queued(const Filler *filler, JobId id) {
    for (size_t i = 0; id && i < filler->contents->job_count; i++)
        if (filler->contents->jobs[i].job->id == id)
            return filler->contents->jobs[i].tray == TRAY_MICROTASKS;
    return false;
}

void say_why_paused(const Filler *filler, const StepCall *call, BoardChip *chip) {
    const StepPromise *awaited = step_values_promise(filler->step->values, call->awaited);
    if (call->paused != PAUSED_AT_AWAIT) {
        chip->verb = call->paused == PAUSED_AT_YIELD ? _("at yield") : _("not started");
    } else if (is_queued(filler, call->job) || (awaited && awaited->state != PROMISE_PENDING)) {
        chip->verb = _("ready to resume");
    } else {
        /* Without a promise to name, it may be ready, past the listed part of its queue. */
        chip->verb = awaited ? _("awaits") : _("at await");
        chip->object = awaited ? awaited->name : NULL;
    }
}

static float add_paused_row(Filler *filler, const Rows *rows, size_t number, Rect place) {
    const Theme *theme = filler->ui->theme;
    const StepCall *call = step_values_paused(filler->step->values, number);
    Link link = {call->paused_at, call->paused == PAUSED_BEFORE_START ? LINK_MADE : LINK_PAUSED};
    place.height = filler->type->chip;
    BoardChip chip = chip_at(filler, call->label, call->site,
                             call->paused == PAUSED_AT_AWAIT ? theme->microtask : theme->worker);
    chip.look = CHIP_HOLLOW;
    chip.mark = link_mark(filler, link);
    bool is_folded = number < MOST_FOLDED && ((const Calls *)rows->context)->folded >> number & 1;
    size_t hidden = call->variable_count - (is_folded ? 0 : count_unfolded(call));
    chip.opener = hidden ? "▸" : NULL;
    BoardChip why = chip;
    say_why_paused(filler, call, &why);
    bool fits = is_folded || board_chip_width(filler->ui, &why, filler->type) <= place.width;
    bool open = add_head(
        filler, (BoardEntry){KEY_OF_CALL(call->id), .rect = place, .chip = fits ? why : chip}, link,
        hidden);

    if (is_folded && !open)
        return place.height;
    Flow body = body_of(filler, place);
    if (!fits) {
        body.gap = SIDE_PADDING;
        flow_text(filler, &body, aside(filler, why.verb));
        body.gap = ITEM_GAP;
        if (why.object)
            flow_value(filler, &body, open_key(KEY_OF_CALL(call->id), why.verb),
                       (Value){.text = why.object});
        flow_break(&body);
    }
    if (is_untraced(filler, call))
        flow_text(filler, &body, aside(filler, _(NOT_TRACED)));
    flow_body(filler, &body, call, open);
    return close_card(filler, place, &body);
}

void fill_paused(Filler *filler) {
    StepValues *values = filler->step->values;
    Calls paused = {0};
    Rows rows = {step_values_paused_count(values), CHIP_GAP, add_paused_row, .context = &paused};
    /* A long list has to be scrolled anyway. */
    if (rows.count <= MOST_FOLDED)
        paused.folded = fold_to_fit(filler, &rows, 0);
    if (rows.count && step_values_paused(values, rows.count - 1)->paused_at == filler->step->index)
        rows.news = rows.count;
    fill_with_rows(filler, &rows);
}
