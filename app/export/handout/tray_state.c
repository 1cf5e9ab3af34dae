/* The rows of a step's trays. */
#include "app/export/handout/step_state.h"

#include "app/views/step/board_rows.h"
#include "engine/base/language.h"
#include "engine/record/names.h"

enum { MOST_ROWS = 64, ROWS_OF_A_FLOOD = 12, MOST_VARIABLES = 40, MOST_WAITERS = 8 };

const char *tray_key(TrayKind kind) {
    static const char *const keys[TRAY_COUNT] = {
        [TRAY_STACK] = "stack",           [TRAY_PAUSED] = "paused",
        [TRAY_TICKS] = "ticks",           [TRAY_MICROTASKS] = "microtasks",
        [TRAY_TASKS] = "tasks",           [TRAY_TIMERS_PHASE] = "timers",
        [TRAY_PENDING_PHASE] = "pending", [TRAY_POLL_PHASE] = "poll",
        [TRAY_CHECK_PHASE] = "check",     [TRAY_CLOSE_PHASE] = "close",
        [TRAY_FRAME] = "frame",           [TRAY_NOT_DUE] = "notDue",
        [TRAY_NOT_READY] = "notReady",    [TRAY_THREADS] = "threads",
        [TRAY_PROMISES] = "promises"};
    return keys[kind];
}

json_t *variable_to_json(const Variable *variable) {
    json_t *json = json_pack("{so}", "name", json_text(variable->name));
    put_text(json, "value", variable->value.text);
    put_flag(json, "changed", variable->is_changed);
    put_flag(json, "captured", variable->is_captured);
    return json;
}

static void add_note(json_t *rows, const char *words) {
    if (words)
        json_array_append_new(rows, json_pack("{so}", "remark", json_text(words)));
}

static void add_rest(json_t *rows, int64_t count) {
    g_autofree char *words = language_format(C_("export", "and %s more"), number_words(count).text);
    add_note(rows, count > 0 ? words : NULL);
}

/* `link` is a step, or NO_STEP. */
static json_t *chip_to_json(const BoardChip *chip, size_t link) {
    static const char *const looks[] = {
        [CHIP_SOLID] = NULL, [CHIP_TINTED] = "tinted", [CHIP_HOLLOW] = "hollow"};
    json_t *json = json_pack("{ss}", "tone", tone_of(chip->color));
    put_text(json, "look", looks[chip->look]);
    put_text(json, "word", chip->word);
    put_text(json, "label", chip->label);
    put_text(json, "verb", chip->verb);
    put_text(json, "object", chip->object);
    put_text(json, "file", chip->file);
    put_number(json, "line", chip->line);
    put_number(json, "link", link + 1);
    return json;
}

static json_t *job_to_json(const Filler *filler, const StepJob *job, ChipLook look) {
    BoardChip chip = chip_of_job(filler, job);
    chip.look = look;
    return chip_to_json(&chip, job->queued_at);
}

static json_t *with_variables(json_t *json, const StepCall *call) {
    json_t *list = json_array();
    int64_t count = 0;
    for (size_t i = 0; i < call->variable_count; i++)
        if (!variable_is_folded(&call->variables[i]) && count++ < MOST_VARIABLES)
            json_array_append_new(list, variable_to_json(&call->variables[i]));
    add_rest(list, count - MOST_VARIABLES);
    json_object_set_new(json, "variables", list);
    return json;
}

static void add_stack(json_t *rows, const Filler *filler) {
    const ShownStep *step = filler->step;
    const Theme *theme = filler->ui->theme;
    const StepJob *job = running_job(step);
    if (starts_without_call(step, job)) {
        json_array_append_new(rows, job_to_json(filler, job, CHIP_TINTED));
        add_note(rows, C_("export", "runs none of your code"));
        return;
    }
    const StepCall *returned = step_values_returning(step->values);
    if (returned) {
        BoardChip chip = {.label = returned->label, .color = theme->good, .look = CHIP_HOLLOW};
        json_t *json = chip_to_json(&chip, NO_STEP);
        put_text(json, "returns", step_values_returned(step->values).text);
        json_array_append_new(rows, json);
    }
    for (size_t depth = 0; depth < step->moment->main.stack_count; depth++) {
        const StepCall *call = step_values_call(step->values, depth);
        BoardChip chip = chip_at(filler, call->label, call->site,
                                 theme_phase_color(theme, step->moment->main.phase));
        chip.look = depth ? CHIP_TINTED : CHIP_SOLID;
        if (!call->has_values && steps_usage(step->outline->steps).has_values)
            chip.verb = C_("export", "values not traced");
        json_array_append_new(rows, with_variables(chip_to_json(&chip, NO_STEP), call));
    }
    add_note(rows, stack_remark(filler));
}

static size_t count_listed(size_t total) {
    return total <= MOST_ROWS ? total : ROWS_OF_A_FLOOD;
}

static void add_untraced_note(json_t *rows, const Filler *filler) {
    if (step_values_are_incomplete(filler->step->values))
        add_note(rows, C_("export", "without those of untraced code"));
}

static void add_paused(json_t *rows, const Filler *filler) {
    const Theme *theme = filler->ui->theme;
    size_t total = step_values_paused_count(filler->step->values);
    for (size_t i = 0; i < count_listed(total); i++) {
        const StepCall *call = step_values_paused(filler->step->values, i);
        BoardChip chip =
            chip_at(filler, call->label, call->site,
                    call->paused == PAUSED_AT_AWAIT ? theme->microtask : theme->worker);
        chip.look = CHIP_HOLLOW;
        say_why_paused(filler, call, &chip);
        json_array_append_new(rows, with_variables(chip_to_json(&chip, call->paused_at), call));
    }
    add_rest(rows, (int64_t)(total - count_listed(total)));
    add_untraced_note(rows, filler);
}

static json_t *promise_to_json(const Filler *filler, const StepPromise *promise) {
    json_t *json = json_pack("{so ss}", "name", json_text(promise->name), "state",
                             promise_state_names[promise->state]);
    put_number(json, "line", promise->site.line);
    put_number(json, "link", promise->settled_at + 1);
    put_text(json, "value", promise->value.text);
    put_flag(json, "changed", promise->is_changed);
    put_flag(json, "unhandled", promise->is_unhandled);
    if (promise->state == PROMISE_PENDING) {
        const StepPromise *followed = step_values_promise(filler->step->values, promise->follows);
        g_autofree char *progress =
            language_format(C_("export", "%s of %s"), number_words(promise->done).text,
                            number_words(promise->total).text);
        put_text(json, "progress", promise->total ? progress : NULL);
        if (promise->is_following)
            json_object_set_new(json, "follows", json_text(followed ? followed->name : ""));
    }
    json_t *waiters = json_array();
    size_t listed = MIN(promise->waiter_count, MOST_WAITERS);
    for (size_t i = 0; i < listed; i++)
        json_array_append_new(waiters, job_to_json(filler, &promise->waiters[i], CHIP_HOLLOW));
    add_rest(waiters, (int64_t)(promise->waiter_total - listed));
    json_object_set_new(json, "waiters", waiters);
    return json;
}

/* If there are too many, those around the one that has changed last. */
static void add_promises(json_t *rows, const Filler *filler) {
    StepValues *values = filler->step->values;
    size_t total = step_values_promise_count(values), count = count_listed(total);
    size_t last = CLAMP(step_values_latest_promise(values) + count / 2, count, total);
    for (size_t number = last - count + 1; number <= last; number++)
        json_array_append_new(rows,
                              promise_to_json(filler, step_values_nth_promise(values, number)));
    add_rest(rows, (int64_t)(total - count));
    add_untraced_note(rows, filler);
}

static void add_threads(json_t *rows, const Filler *filler) {
    const Moment *moment = filler->step->moment;
    Color color = filler->ui->theme->worker;
    for (size_t i = 0; i < moment->pool_count; i++) {
        BoardChip chip = {.label = moment->pool[i].name,
                          .color = color,
                          .look =
                              moment->pool[i].state == WORK_SUBMITTED ? CHIP_HOLLOW : CHIP_SOLID};
        json_array_append_new(rows, chip_to_json(&chip, NO_STEP));
    }
    for (size_t i = 0; i < moment->worker_count; i++) {
        const ThreadMoment *worker = &moment->workers[i];
        bool is_idle = worker->phase == PHASE_IDLE;
        BoardChip chip = {is_idle ? C_("export", "idle") : C_("export", "busy"), worker->name,
                          .color = color, .look = is_idle ? CHIP_HOLLOW : CHIP_SOLID};
        if (worker->phase != PHASE_ENDED)
            json_array_append_new(rows, chip_to_json(&chip, NO_STEP));
    }
}

static void add_queue(json_t *rows, const Filler *filler) {
    const TrayContents *contents = filler->contents;
    Nanos now = filler->step->moment->time;
    bool is_early = filler->tray == TRAY_NOT_DUE || filler->tray == TRAY_NOT_READY;
    for (const WaitingJob *waiting = contents->jobs; waiting < contents->jobs + contents->job_count;
         waiting++) {
        if (waiting->tray != filler->tray)
            continue;
        json_t *json = job_to_json(filler, waiting->job, is_early ? CHIP_HOLLOW : CHIP_SOLID);
        if (filler->tray == TRAY_NOT_DUE && waiting->due > now) {
            g_autofree char *note =
                language_format(C_("export", "in %s"), duration_words(waiting->due - now).text);
            put_text(json, "note", note);
        }
        json_array_append_new(rows, json);
    }
    add_rest(rows, contents->unlisted[filler->tray]);
}

void tray_state_put(json_t *state, Ui *ui, const ShownStep *step, bool uses_tray[TRAY_COUNT]) {
    static void (*const add_list[TRAY_COUNT])(json_t *,
                                              const Filler *) = {[TRAY_STACK] = add_stack,
                                                                 [TRAY_PAUSED] = add_paused,
                                                                 [TRAY_THREADS] = add_threads,
                                                                 [TRAY_PROMISES] = add_promises};
    const RunInfo *run = &trace_info(step->outline->trace)->run;
    TrayContents contents;
    tray_contents_read(&contents, step->moment, step->values, run->host);
    json_t *totals = json_object();
    for (TrayKind kind = 0; kind < TRAY_COUNT; kind++) {
        Filler filler = {.ui = ui, .step = step, .contents = &contents, .tray = kind};
        json_t *rows = json_array();
        bool is_unknown = !add_list[kind] && !run_tells_queues(run);
        if (is_unknown)
            add_note(rows, C_("export", "not available from Chromium"));
        else
            (add_list[kind] ? add_list[kind] : add_queue)(rows, &filler);
        json_object_set_new(state, tray_key(kind), rows);
        put_number(totals, tray_key(kind), is_unknown ? 0 : (uint64_t)contents.totals[kind]);
        uses_tray[kind] |= contents.totals[kind] > 0;
    }
    json_object_set_new(state, "totals", totals);
    TrayKind served = tray_being_served(step->moment, run->host);
    put_text(state, "served", served < TRAY_COUNT ? tray_key(served) : NULL);
}
