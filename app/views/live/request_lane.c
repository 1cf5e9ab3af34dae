/* A bar for each request: waiting, then handled. A flood is drawn as how many are open. */
#include "app/views/live/ruler.h"

#include "engine/base/language.h"
#include "engine/trace/request_log.h"

enum { LEAST_ROWS = 4, MAX_ROWS = 32, MAX_BARS = 500 };
static const float THINNEST_ROW = 2, LEAST_TYPE = 10;

typedef struct {
    const Request *request;
    size_t row;
} Bar;

static Nanos end_of(const Ruler *ruler, const Request *request) {
    return MIN(request->ended, ruler->range.to);
}

/* Each takes the first row that is free. Returns how many rows, or SIZE_MAX for more than `most`.
 */
static size_t assign_rows(const Ruler *ruler, GArray *bars, size_t most) {
    Nanos free_from[MAX_ROWS] = {0};
    size_t rows = 0;
    for (guint i = 0; i < bars->len; i++) {
        Bar *bar = &g_array_index(bars, Bar, i);
        while (bar->row < most && free_from[bar->row] > bar->request->arrived)
            bar->row++;
        if (bar->row == most)
            return SIZE_MAX;
        free_from[bar->row] = end_of(ruler, bar->request) + ruler->range.resolution;
        rows = MAX(rows, bar->row + 1);
    }
    return rows;
}

static void label_part(const Ruler *ruler, Rect part, const char *text, bool waits, Nanos length) {
    Ui *ui = ruler->ui;
    if (part.width < LEAST_LABELLED || part.height <= LEAST_TYPE)
        return;
    const char *brief =
        ui_words(ui, waits ? _("waits %s") : _("handled %s"), ui_duration(ui, length));
    Text label = bar_text(ruler, ui_words(ui, "%s · %s", text, brief), ui->theme->on_accent, part);
    part = rect_inset(part, 6, 0);
    if (measure_text(ui->out, &label) > part.width)
        label.text = measure_text(ui->out, &(Text){brief, .font = label.font}) > part.width
                         ? ui_duration(ui, length)
                         : brief;
    draw_label(ui->out, part, &label);
}

static void draw_bar(const Ruler *ruler, Rect row, const Request *request) {
    Ui *ui = ruler->ui;
    Nanos now = ruler->range.to, end = end_of(ruler, request);
    Nanos started = request->arrived + request_wait(request, now);
    Rect whole = bar_of(ruler, row, request->arrived, end);
    whole.width = MAX(whole.width, STRIPE - 1);
    Rect handled = whole;
    /* A wait of less than a pixel is left out, so that red always means one. */
    float waited = floorf(place_of(ruler, started) - place_of(ruler, request->arrived));
    if (request->started <= now)
        waited = MIN(waited, whole.width - (STRIPE - 1));
    Rect waiting = cut_left(&handled, request->started <= now ? waited : whole.width);
    if (waiting.width > 0)
        draw_box(ui->out, waiting, 0, ui->theme->bad);
    if (handled.width > 0)
        draw_box(ui->out, handled, 0, ui->theme->task);
    label_part(ruler, waiting, request->text, true, started - request->arrived);
    label_part(ruler, handled, request->text, false, end - started);
}

/* For each stripe, how many requests waited through it, and how many others were open in it. */
static void draw_crowd(const Ruler *ruler, Rect lane, const GArray *bars) {
    Ui *ui = ruler->ui;
    size_t stripes = (size_t)(place_of(ruler, ruler->range.to) / STRIPE) + 1;
    int *open = g_new0(int, stripes + 1);
    int *waiting = g_new0(int, stripes + 1);
    for (guint i = 0; i < bars->len; i++) {
        const Request *request = g_array_index(bars, Bar, i).request;
        size_t first = (size_t)(place_of(ruler, request->arrived) / STRIPE);
        Nanos started = request->arrived + request_wait(request, ruler->range.to);
        size_t after_wait = (size_t)(place_of(ruler, started) / STRIPE) +
                            (request_stage(request, ruler->range.to) == STAGE_WAITING);
        open[first]++;
        open[(size_t)(place_of(ruler, end_of(ruler, request)) / STRIPE) + 1]--;
        if (after_wait > first + 1) {
            waiting[first]++;
            waiting[after_wait]--;
        }
    }
    int most = MAX(open[0], 1);
    for (size_t i = 1; i < stripes; i++) {
        waiting[i] += waiting[i - 1];
        open[i] += open[i - 1];
        most = MAX(most, open[i]);
    }
    Text label = bar_text(
        ruler, ui_words(ui, _("%s in view, too many for a bar each"), ui_number(ui, bars->len)),
        ui->theme->muted, lane);
    draw_label(ui->out, cut_top(&lane, label.font.size + 2), &label);
    for (size_t i = 0; i < stripes; i++) {
        Rect column = {lane.x + (float)i * STRIPE, lane.y, STRIPE, lane.height};
        float unit = lane.height / (float)most;
        if (waiting[i])
            draw_box(ui->out, cut_bottom(&column, (float)waiting[i] * unit), 0, ui->theme->bad);
        if (open[i] > waiting[i])
            draw_box(ui->out, cut_bottom(&column, (float)(open[i] - waiting[i]) * unit), 0,
                     ui->theme->task);
    }
    g_free(open);
    g_free(waiting);
}

void draw_requests(const Ruler *ruler, Rect lane) {
    const RequestLog *log = trace_requests(ruler->trace);
    g_autoptr(GArray) bars = g_array_new(FALSE, FALSE, sizeof(Bar));
    for (size_t i = 0, count = request_log_count_at(log, ruler->range.to); i < count; i++)
        if (request_log_nth(log, i)->ended >= ruler->range.from)
            g_array_append_vals(bars, &(Bar){request_log_nth(log, i), 0}, 1);
    size_t most = (size_t)CLAMP(lane.height / THINNEST_ROW, 1, MAX_ROWS);
    size_t rows = bars->len > MAX_BARS ? SIZE_MAX : assign_rows(ruler, bars, most);
    if (rows == SIZE_MAX) {
        draw_crowd(ruler, lane, bars);
        return;
    }
    rows = MAX(rows, LEAST_ROWS);
    for (guint i = 0; i < bars->len; i++) {
        const Bar *bar = &g_array_index(bars, Bar, i);
        draw_bar(ruler, rect_row(lane, bar->row, rows, 1), bar->request);
    }
}
