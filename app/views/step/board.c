#include "app/views/step/board_rows.h"

static const float FLAT_HEADING_WIDTH = 90, LOWEST_HEADING = 18;

static bool is_list(TrayKind kind) {
    return kind == TRAY_STACK || kind == TRAY_PAUSED || kind == TRAY_PROMISES;
}

static BoardPlan plan_for(Rect area, const Outline *outline, const TrayContents *contents) {
    StepsUsage usage = steps_usage(outline->steps);
    const size_t most[TRAY_COUNT] = {
        [TRAY_STACK] = usage.calls, [TRAY_PAUSED] = usage.paused, [TRAY_PROMISES] = usage.promises};
    TrayDemand demand[TRAY_COUNT];
    for (TrayKind kind = 0; kind < TRAY_COUNT; kind++) {
        demand[kind] = outline->demand.trays[kind];
        /* The samples may have missed a tray that this step uses. */
        size_t least = MAX(most[kind], (size_t)(contents->totals[kind] > 0));
        demand[kind].entries = MAX(demand[kind].entries, least);
    }
    const RunInfo *run = &trace_info(outline->trace)->run;
    /* Without their trays, these queues would seem to have stayed empty. */
    if (!run_tells_queues(run))
        demand[TRAY_MICROTASKS] = demand[TRAY_TASKS] = (TrayDemand){1, .label = 20};
    return board_plan(area, demand, run->host == HOST_NODE);
}

static void enlarge(BoardPlan *plan, Rect area, TrayKind kind) {
    if (rect_is_empty(plan->cards[kind]))
        return;
    *plan = (BoardPlan){.type = plan->type, .is_roomy = plan->is_roomy, .has_ring = plan->has_ring};
    plan->cards[kind] = area;
}

static void divide_card(Tray *tray, TrayKind kind, const BoardType *type) {
    Rect rest = rect_inset(tray->card, TRAY_PADDING, 0);
    tray->is_flat = !is_list(kind) && rest.height < LOWEST_HEADING + type->row;
    if (tray->is_flat) {
        tray->heading = rect_centred(rest, rest.width, MIN(type->chip, rest.height - 2));
        tray->inside = tray->heading;
        cut_left(&tray->inside, FLAT_HEADING_WIDTH);
        return;
    }
    /* Where room is short, the margins go first. */
    float spare = rest.height - type->row - TRAY_HEADING;
    tray->heading = cut_top(&rest, TRAY_HEADING + CLAMP(spare, LOWEST_HEADING - TRAY_HEADING, 0));
    cut_top(&tray->heading, spare < 0 ? 0 : 3);
    cut_bottom(&rest, CLAMP(spare, 0, TRAY_FOOT));
    tray->inside = rest;
    float pitch = type->chip + CHIP_GAP;
    if (!is_list(kind))
        tray->inside.height =
            MAX(floorf((rest.height + CHIP_GAP + 3) / pitch), 1) * pitch - CHIP_GAP;
}

static void count_in_view(Board *board) {
    for (guint i = 0; i < board->entries->len; i++) {
        const BoardEntry *entry = &g_array_index(board->entries, BoardEntry, i);
        Tray *tray = &board->trays[entry->tray];
        bool counts = entry->tray == TRAY_PROMISES ? !entry->chip.label : entry->chip.label != NULL;
        if (counts && rect_contains(tray->inside, rect_centre(entry->rect)))
            tray->in_view = MIN(tray->in_view + 1, tray->total);
    }
}

void board_lay_out(Board *board, Ui *ui, Rect area, const ShownStep *step,
                   const BoardState *state) {
    static void (*const fill_list[TRAY_COUNT])(Filler *) = {
        [TRAY_STACK] = fill_stack, [TRAY_PAUSED] = fill_paused, [TRAY_PROMISES] = fill_promises};
    HostKind host = trace_info(step->outline->trace)->run.host;
    TrayContents contents;
    tray_contents_read(&contents, step->moment, step->values, host);
    *board = (Board){plan_for(area, step->outline, &contents),
                     .entries = g_array_new(FALSE, FALSE, sizeof(BoardEntry)),
                     .pieces = g_array_new(FALSE, FALSE, sizeof(Piece)),
                     .controls = g_array_new(FALSE, FALSE, sizeof(BoardControl))};
    if (state->is_enlarged)
        enlarge(&board->plan, area, state->enlarged);
    for (TrayKind kind = 0; kind < TRAY_COUNT; kind++) {
        Tray *tray = &board->trays[kind];
        *tray = (Tray){board->plan.cards[kind], .total = contents.totals[kind],
                       .is_served = kind == tray_being_served(step->moment, host)};
        if (rect_is_empty(tray->card))
            continue;
        tray->can_grow = tray->card.width < area.width || tray->card.height < area.height;
        tray->may_lack_some = (kind == TRAY_PAUSED || kind == TRAY_PROMISES) &&
                              step_values_are_incomplete(step->values);
        divide_card(tray, kind, &board->plan.type);
        Filler filler = {board, ui, step, state, &contents, &board->plan.type, .tray = kind};
        (is_list(kind) ? fill_list[kind] : fill_queue)(&filler);
    }
    count_in_view(board);
}

void board_clear(Board *board) {
    g_clear_pointer(&board->entries, g_array_unref);
    g_clear_pointer(&board->pieces, g_array_unref);
    g_clear_pointer(&board->controls, g_array_unref);
}

const BoardEntry *board_find(const Board *board, uint64_t key) {
    for (guint i = 0; key && i < board->entries->len; i++)
        if (g_array_index(board->entries, BoardEntry, i).key == key)
            return &g_array_index(board->entries, BoardEntry, i);
    return NULL;
}
