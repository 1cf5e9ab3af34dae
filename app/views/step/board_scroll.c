/* Finds the rows that a tray shows. It measures only those near the view and the end, so ten
   thousand rows cost no more than ten. */
#include "app/views/step/board_rows.h"

typedef struct {
    size_t row;
    float offset; /* down from its top */
} Position;

/* How long the board's lists are. */
typedef struct {
    guint entries, pieces, controls;
} Lengths;

static Lengths lengths_of(const Board *board) {
    return (Lengths){board->entries->len, board->pieces->len, board->controls->len};
}

static void take_back(Board *board, Lengths lengths) {
    g_array_set_size(board->entries, lengths.entries);
    g_array_set_size(board->pieces, lengths.pieces);
    g_array_set_size(board->controls, lengths.controls);
}

static Tray *tray_of(const Filler *filler) {
    return &filler->board->trays[filler->tray];
}

/* With its top at 0. */
static float try_row(Filler *filler, const Rows *rows, size_t number) {
    return rows->add(filler, rows, number, (Rect){0, 0, tray_of(filler)->inside.width, 0});
}

float measure_row(Filler *filler, const Rows *rows, size_t number) {
    Lengths before = lengths_of(filler->board);
    float height = try_row(filler, rows, number);
    take_back(filler->board, before);
    return height;
}

static float pitch(Filler *filler, const Rows *rows, size_t number) {
    return MAX(measure_row(filler, rows, number) + rows->gap, 1);
}

/* The same place, with an offset that is inside its row. */
static Position settled(Filler *filler, const Rows *rows, Position at) {
    while (at.offset < -0.5F && at.row > 0)
        at.offset += pitch(filler, rows, --at.row);
    at.offset = at.offset < 0.5F ? 0 : at.offset;
    while (at.offset > 0 && at.row + 1 < rows->count) {
        float height = pitch(filler, rows, at.row);
        if (at.offset < height - 0.5F)
            break;
        at = (Position){at.row + 1, MAX(at.offset - height, 0)};
    }
    return at;
}

static bool is_before(Position a, Position b) {
    return a.row < b.row || (a.row == b.row && a.offset < b.offset);
}

/* The least scrolling that shows this far down a row, and leaves no sliver at the top. */
static Position showing(Filler *filler, const Rows *rows, size_t row, float bottom) {
    Position at = settled(filler, rows, (Position){row, bottom - tray_of(filler)->inside.height});
    if (at.offset > 0 && at.row < row &&
        pitch(filler, rows, at.row) - at.offset < 2 * filler->type->row)
        return (Position){at.row + 1, 0};
    return at;
}

static Position revealing(Filler *filler, const Rows *rows, Position at, size_t row, float top,
                          float bottom) {
    Position least = showing(filler, rows, row, bottom);
    Position most = {row, top};
    at = is_before(at, least) ? least : at;
    return is_before(most, at) ? most : at;
}

/* All of the row if that fits; else its top, or what has changed further down. */
static Position revealing_news(Filler *filler, const Rows *rows, Position at) {
    size_t row = MIN(rows->news, rows->count) - 1;
    filler->change_bottom = 0;
    float height = measure_row(filler, rows, row);
    float top = MAX(filler->change_bottom - tray_of(filler)->inside.height, 0);
    return revealing(filler, rows, at, row, top, height);
}

static Position revealing_pick(Filler *filler, const Rows *rows, Position at) {
    Board *board = filler->board;
    TrayPick pick = filler->state->pick;
    if ((size_t)pick.row >= rows->count)
        pick = (TrayPick){true, (int)rows->count - 1, G_MAXINT};
    Lengths before = lengths_of(board);
    try_row(filler, rows, (size_t)pick.row);
    board->pick.last = (int)(board->controls->len - before.controls) - 1;
    pick.control = MIN(pick.control, board->pick.last);
    board->pick.place = pick;
    Rect rect = g_array_index(board->controls, BoardControl, before.controls + pick.control).rect;
    take_back(board, before);
    return revealing(filler, rows, at, (size_t)pick.row, pick.control ? rect.y : 0,
                     rect_bottom(rect));
}

static float in_rows(Filler *filler, const Rows *rows, Position at) {
    return (float)at.row + (at.offset > 0 ? at.offset / pitch(filler, rows, at.row) : 0);
}

static Position scroll(Filler *filler, const Rows *rows, bool has_pick) {
    const TrayScroll *wish = &filler->state->scrolls[filler->tray];
    size_t last = rows->count - 1;
    Position at = {MIN((size_t)wish->at, last), wish->nudge};
    if (wish->at > (float)at.row)
        at.offset += roundf(MIN(wish->at - (float)at.row, 1) * pitch(filler, rows, at.row));
    at = settled(filler, rows, at);
    if (has_pick)
        at = revealing_pick(filler, rows, at);
    else if (rows->news && !wish->is_held)
        at = revealing_news(filler, rows, at);
    Position end = showing(filler, rows, last, measure_row(filler, rows, last));
    at = is_before(end, at) ? end : at;
    tray_of(filler)->at = in_rows(filler, rows, at);
    tray_of(filler)->limit = in_rows(filler, rows, end);
    return at;
}

void fill_with_rows(Filler *filler, const Rows *rows) {
    Board *board = filler->board;
    Tray *tray = tray_of(filler);
    if (rows->count == 0 || rect_is_empty(tray->inside))
        return;
    bool has_pick =
        filler->state->pick.is_made &&
        action_equal(filler->ui->scene->focus, (Action){ACTION_TRAY, (int)filler->tray, 0});
    Position at = scroll(filler, rows, has_pick);
    Rect place = {tray->inside.x, tray->inside.y - at.offset, tray->inside.width, 0};
    for (size_t row = at.row; row < rows->count && place.y < rect_bottom(tray->inside); row++) {
        if (has_pick && row == (size_t)board->pick.place.row)
            board->pick.control = board->controls->len + (guint)board->pick.place.control;
        place.y += rows->add(filler, rows, row, place) + rows->gap;
        tray->rows_in_view++;
    }
}
