/* Going back is the same film run backwards. */
#include "app/views/step/board_travel.h"

#include "app/views/panels/tips.h"

static const float RISE = 12;

Rect tray_clip(const Tray *tray) {
    return rect_inset(tray->inside, -TRAY_PADDING / 2, 0);
}

static Rect rect_between(Rect from, Rect to, float share) {
    return (Rect){from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share,
                  from.width + (to.width - from.width) * share,
                  from.height + (to.height - from.height) * share};
}

static const BoardEntry *entry_at(const Board *board, guint number) {
    return &g_array_index(board->entries, BoardEntry, number);
}

/* Its code registers whatever is new. NULL if the stack is empty. */
static const BoardEntry *top_call(const Board *board) {
    bool has_one = board->entries->len && entry_at(board, 0)->tray == TRAY_STACK;
    return has_one ? entry_at(board, 0) : NULL;
}

/* The entry of `board` that this one becomes, or that was this one: a call, for its job. */
static const BoardEntry *heir_of(const Board *board, const BoardEntry *job) {
    for (guint i = 0; i < board->entries->len; i++)
        if (entry_at(board, i)->source == job->key && entry_at(board, i)->tray == TRAY_STACK)
            return entry_at(board, i);
    return NULL;
}

static Passage beside(const BoardEntry *entry, const BoardEntry *other) {
    Rect rect = entry->rect;
    if (!other || !entry->chip.label)
        return (Passage){
            .rect = {rect.x, rect.y - (entry->chip.label ? RISE : 0), rect.width, rect.height}};
    /* A job and its call are one chip, which changes its size on the way. */
    if (other->key == entry->source && other->chip.label)
        return (Passage){other->rect, 1, true};
    return (Passage){{other->rect.x, other->rect.y, rect.width, rect.height}, .flies = true};
}

/* Of an entry that only the later step has: where it comes from. */
static Passage origin_of(const BoardEntry *entry, const Board *earlier, const Board *later) {
    const BoardEntry *source = board_find(earlier, entry->source);
    if (entry->tray == TRAY_STACK)
        return beside(entry, source && source->tray != TRAY_STACK ? source : NULL);
    source = source ? source : board_find(later, entry->source);
    source = source ? source : top_call(later);
    return beside(entry, source ? source : top_call(earlier));
}

/* Of one that only the earlier step has: where it goes. */
static Passage goal_of(const BoardEntry *entry, const Board *later) {
    const BoardEntry *call = entry->tray == TRAY_STACK ? NULL : heir_of(later, entry);
    if (call)
        return (Passage){call->rect, 1, true};
    return beside(entry, board_find(later, entry->sink));
}

/* How much further down a list's rows were before it scrolled. */
static float scrolled_by(const Travel *travel, TrayKind kind) {
    const Tray *tray = &travel->to->trays[kind];
    float rows = tray->at - travel->from->trays[kind].at;
    if (rows == 0 || (kind != TRAY_PROMISES && kind != TRAY_PAUSED))
        return 0;
    for (guint i = 0; i < travel->to->entries->len; i++) {
        const BoardEntry *entry = entry_at(travel->to, i);
        const BoardEntry *before =
            entry->tray == kind ? board_find(travel->from, entry->key) : NULL;
        if (before && before->tray == kind)
            return before->rect.y - entry->rect.y;
    }
    return copysignf(tray->inside.height, rows);
}

Passage travel_passage(const Travel *travel, const BoardEntry *entry) {
    const BoardEntry *before = board_find(travel->from, entry->key);
    float shift = before ? 0 : scrolled_by(travel, entry->tray);
    Passage start = {entry->rect, .opacity = 1};
    start.rect.y += shift;
    if (before)
        start = (Passage){before->rect, 1, before->tray != entry->tray};
    else if (shift != 0 &&
             !rect_contains(travel->to->trays[entry->tray].inside, rect_centre(start.rect)))
        start.flies = false; /* it only scrolls into view */
    else if (travel->is_forwards)
        start = origin_of(entry, travel->from, travel->to);
    else
        start = goal_of(entry, travel->from);
    return (Passage){rect_between(start.rect, entry->rect, travel->share),
                     MIN(start.opacity + travel->share * (start.flies ? 5 : 2), 1),
                     start.flies && travel->share < 1};
}

static void draw_piece(Ui *ui, const Piece *piece) {
    TextSpan span;
    Text text = in_code_order(piece->text, &span);
    switch (piece->kind) {
    case PIECE_LABEL:
        if (*text.text)
            draw_label(ui->out, piece->rect, &text);
        add_term(ui, piece->rect, piece->term);
        break;
    case PIECE_PARAGRAPH:
        draw_paragraph(ui->out, piece->rect, &text);
        break;
    case PIECE_BOX:
        draw_box(ui->out, piece->rect, CONTROL_RADIUS - 1, text.color);
        break;
    case PIECE_BORDER:
        draw_border(ui->out, piece->rect, CONTROL_RADIUS, 1, text.color);
        break;
    }
}

/* Pieces keep to their tray. Those of a chip that flies wait for it to land. */
static void draw_pieces(Ui *ui, const Board *board, guint number, Point shift, float opacity) {
    Rect clip = tray_clip(&board->trays[entry_at(board, number)->tray]);
    draw_push_clip(ui->out, clip);
    draw_push_opacity(ui->out, opacity);
    for (guint i = 0; i < board->pieces->len && opacity > 0; i++) {
        Piece piece = g_array_index(board->pieces, Piece, i);
        piece.rect.x += shift.x;
        piece.rect.y += shift.y;
        if (piece.entry == number && rect_overlaps(piece.rect, clip))
            draw_piece(ui, &piece);
    }
    draw_pop(ui->out);
    draw_pop(ui->out);
}

static void draw_entry(Ui *ui, const Board *board, guint number, Passage passage, float landed) {
    const BoardEntry *entry = entry_at(board, number);
    Point shift = {passage.rect.x - entry->rect.x, passage.rect.y - entry->rect.y};
    draw_pieces(ui, board, number, passage.flies ? (Point){0} : shift,
                passage.flies ? landed : passage.opacity);
    Rect clip = passage.flies ? scene_area(ui->scene) : tray_clip(&board->trays[entry->tray]);
    if (!entry->chip.label || !rect_overlaps(passage.rect, clip))
        return;
    draw_push_clip(ui->out, clip);
    draw_push_opacity(ui->out, passage.opacity);
    draw_board_chip(ui, passage.rect, &entry->chip, &board->plan.type);
    draw_pop(ui->out);
    draw_pop(ui->out);
}

static void draw_departures(Ui *ui, const Travel *travel) {
    Travel reverse = {travel->to, travel->from, 1 - travel->share, !travel->is_forwards};
    for (guint i = 0; i < travel->from->entries->len; i++) {
        const BoardEntry *entry = entry_at(travel->from, i);
        if (board_find(travel->to, entry->key))
            continue;
        Passage passage = travel_passage(&reverse, entry);
        /* One that goes on as another entry is drawn as that. */
        Travel end = {reverse.from, reverse.to, 0, reverse.is_forwards};
        Passage goal = travel_passage(&end, entry);
        if (goal.opacity == 1 && goal.flies)
            continue;
        if (goal.opacity < 1 && !goal.flies)
            passage.opacity = MAX(1 - 2.5F * travel->share, 0);
        draw_entry(ui, travel->from, i, passage, MAX(1 - 4 * travel->share, 0));
    }
}

static void draw_arrivals(Ui *ui, const Travel *travel, bool flying) {
    for (guint i = 0; i < travel->to->entries->len; i++) {
        Passage passage = travel_passage(travel, entry_at(travel->to, i));
        if (passage.flies == flying)
            draw_entry(ui, travel->to, i, passage, MAX(4 * travel->share - 3, 0));
    }
}

void draw_travel(Ui *ui, const Travel *travel) {
    draw_arrivals(ui, travel, false);
    if (travel->share < 1)
        draw_departures(ui, travel);
    draw_arrivals(ui, travel, true);
}
