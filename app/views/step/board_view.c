/* Draws the stack and the queues. Between two steps an entry travels from its place in one to its
   place in the other, so going back is the same film run backwards. */
#include "app/views/step/board.h"
#include "app/views/step/step_panels.h"

static const struct {
    const char *title, *short_title;
} NAMES[TRAY_COUNT] = {
    [TRAY_STACK] = {"Call stack", "Stack"},
    [TRAY_TICKS] = {"Next tick", "Next tick"},
    [TRAY_MICROTASKS] = {"Microtasks", "Microtasks"},
    [TRAY_TASKS] = {"Tasks", "Tasks"},
    [TRAY_TIMERS_PHASE] = {"Timers phase", "Timers"},
    [TRAY_POLL_PHASE] = {"Poll phase", "Poll"},
    [TRAY_CHECK_PHASE] = {"Check phase", "Check"},
    [TRAY_CLOSE_PHASE] = {"Close phase", "Close"},
    [TRAY_NOT_DUE] = {"Timers not due", "Not due"},
    [TRAY_NOT_READY] = {"Not ready yet", "Not ready"},
    [TRAY_FRAME] = {"Next frame", "Frame"},
    [TRAY_THREADS] = {"Other threads", "Threads"},
};

static void draw_tray_heading(Ui *ui, const Tray *tray, TrayKind kind, const char *note) {
    const Theme *theme = ui->theme;
    Rect row = {tray->inside.x, tray->inside.y - HEADING_HEIGHT, tray->inside.width,
                HEADING_HEIGHT - 2};
    if (tray->is_flat)
        row = (Rect){tray->card.x + TRAY_PADDING, tray->inside.y,
                     tray->inside.x - tray->card.x - TRAY_PADDING,
                     MIN(tray->inside.height, CHIP_HEIGHT)};
    Color color = tray->is_served ? theme->text : theme->muted;
    Text figure = {note, .font = SANS(11, 600), .color = color, .tabular = true};
    if (!tray->is_flat)
        draw_label(ui->out, cut_right(&row, measure_text(ui->out, &figure)), &figure);
    Text title = heading_text(ui, NAMES[kind].title, color);
    if (tray->is_flat || measure_text(ui->out, &title) + 6 > row.width)
        title = heading_text(ui, NAMES[kind].short_title, color);
    draw_label(ui->out, row, &title);
}

static const char *tray_note(Ui *ui, const Tray *tray, TrayKind kind, const Moment *moment) {
    const MomentQueue *timers = &moment->queues[QUEUE_TIMERS];
    if (kind == TRAY_NOT_DUE && timers->count && timers->jobs[0].due > moment->time)
        return ui_format(ui, "in %s", ui_duration(ui, timers->jobs[0].due - moment->time));
    bool is_cut = kind == TRAY_STACK && tray->total == STACK_MAX_CALLS;
    return ui_format(ui, "%s%s", ui_number(ui, tray->total), is_cut ? "+" : "");
}

static void draw_tray(Ui *ui, const Tray *tray, TrayKind kind, const Moment *moment) {
    const Theme *theme = ui->theme;
    draw_card(ui, tray->card);
    ui_add_landmark(ui, LANDMARK_TRAY, (int)kind, tray->card);
    if (tray->is_served)
        draw_border(ui->out, tray->card, CARD_RADIUS, 1.5F,
                    color_mix(theme->card, theme_phase_color(theme, moment->main.phase), 0.6F));
    draw_tray_heading(ui, tray, kind, tray_note(ui, tray, kind, moment));
    if (tray->left_out > 0)
        draw_label(ui->out, tray->remark,
                   &(Text){ui_format(ui, "+%s", ui_number(ui, tray->left_out)), .font = MONO(12),
                           .color = theme->text});
}

static void draw_empty(Ui *ui, const Tray *tray, TrayKind kind) {
    Rect rest = tray->inside;
    if (kind == TRAY_STACK)
        cut_top(&rest, rest.height - CHIP_HEIGHT - 8);
    draw_label(ui->out, cut_top(&rest, CHIP_HEIGHT),
               &(Text){"empty", .font = SANS(13, 400), .color = ui->theme->faint});
}

static Rect rect_between(Rect from, Rect to, float share) {
    return (Rect){from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share,
                  from.width + (to.width - from.width) * share,
                  from.height + (to.height - from.height) * share};
}

static void draw_entry(Ui *ui, const BoardEntry *entry, Rect rect, float opacity) {
    draw_push_opacity(ui->out, opacity);
    if (entry->chip.hollow)
        draw_box(ui->out, rect, CONTROL_RADIUS, ui->theme->card);
    draw_chip(ui, rect, &entry->chip);
    draw_pop(ui->out);
}

/* The top of the stack, whose code registers whatever is new. NULL if the stack is empty. */
static const BoardEntry *top_call(const Board *board) {
    int64_t depth = board->trays[TRAY_STACK].total;
    return depth ? &g_array_index(board->entries, BoardEntry, depth - 1) : NULL;
}

static Rect raised(Rect rect) {
    rect.y -= CHIP_HEIGHT / 2;
    return rect;
}

/* Where an entry that only the later step has comes from. */
static Rect origin_of(const BoardEntry *entry, const Board *earlier, const Board *later) {
    const BoardEntry *maker = top_call(later) ? top_call(later) : top_call(earlier);
    if (entry->tray == TRAY_STACK || !maker)
        return raised(entry->rect);
    return (Rect){maker->rect.x, maker->rect.y, entry->rect.width, entry->rect.height};
}

/* Those that stay in their tray, or else those that fly over them. */
static void draw_arrivals(Ui *ui, const Board *earlier, const Board *later, float share,
                          bool flying) {
    for (guint i = 0; i < later->entries->len; i++) {
        const BoardEntry *entry = &g_array_index(later->entries, BoardEntry, i);
        const BoardEntry *before = board_find(earlier, entry->key);
        if (rect_is_empty(entry->rect) || flying == (before && before->tray == entry->tray))
            continue;
        Rect from = before ? before->rect : origin_of(entry, earlier, later);
        /* Its words change as it lands in the wider place, so that they always fit. */
        const BoardEntry *look = entry;
        if (before && share < 1 && (share <= 0 || before->rect.width < entry->rect.width))
            look = before;
        draw_entry(ui, look, rect_between(from, entry->rect, share),
                   before ? 1 : MIN(share * 5, 1));
    }
}

static void draw_departures(Ui *ui, const Board *earlier, const Board *later, float share) {
    for (guint i = 0; i < earlier->entries->len && share < 1; i++) {
        const BoardEntry *entry = &g_array_index(earlier->entries, BoardEntry, i);
        if (!rect_is_empty(entry->rect) && !board_find(later, entry->key))
            draw_entry(ui, entry, rect_between(entry->rect, raised(entry->rect), share),
                       MAX(1 - 1.5F * share, 0));
    }
}

static void draw_entries(Ui *ui, const Board *earlier, const Board *later, float share) {
    draw_departures(ui, earlier, later, share);
    draw_arrivals(ui, earlier, later, share, false);
    draw_arrivals(ui, earlier, later, share, true);
}

static float ease(float share) {
    return share * share * (3 - 2 * share);
}

void board_view(Ui *ui, Rect area, const ShownStep *step) {
    const StepCursor *cursor = &ui->scene->step;
    const Steps *steps = step->outline->steps;
    g_auto(Board) board = {0};
    g_auto(Board) left = {0};
    board_lay_out(&board, ui, area, step->outline, step->moment);
    bool travels = cursor->travel > 0 && cursor->from < steps_count(steps);
    if (travels) {
        g_autofree Moment *moment = g_new(Moment, 1);
        steps_moment(steps, cursor->from, moment);
        board_lay_out(&left, ui, area, step->outline, moment);
    }

    for (TrayKind kind = 0; kind < TRAY_COUNT; kind++) {
        const Tray *tray = &board.trays[kind];
        if (rect_is_empty(tray->card))
            continue;
        draw_tray(ui, tray, kind, step->moment);
        if (tray->total == 0 && (left.trays[kind].total == 0 || cursor->travel < 0.4F))
            draw_empty(ui, tray, kind);
    }
    float share = ease(1 - MIN(cursor->travel, 1));
    if (!travels)
        draw_entries(ui, &board, &board, 1);
    else if (cursor->from <= step->index)
        draw_entries(ui, &left, &board, share);
    else
        draw_entries(ui, &board, &left, 1 - share);
}
