/* What a server shows in the place of a page: its address, a way to ask it, and its requests. */
#include "app/views/panels/server.h"

#include "app/page/request_words.h"
#include "engine/base/language.h"

#include <string.h>

static const float ROW_HEIGHT = 23, STATUS_WIDTH = 74, TIME_WIDTH = 62, LEAST_FIELD_WIDTH = 110;
enum { MAX_ROWS = 48 };
/* Any request waits a moment for the loop. Only a longer wait is worth a remark. */
#define NOTICEABLE_WAIT (50 * MILLISECOND)

/* One request, or several alike that came in a row. */
typedef struct {
    const Request *first;
    RequestStage stage;
    int64_t count;
    Nanos wait, duration; /* the longest */
} Row;

static const RequestLog *log_of(const Ui *ui, int pane) {
    return trace_requests(ui->scene->panes[pane].trace);
}

const Server *pane_server(const Ui *ui, int pane) {
    const Server *server = request_log_server(log_of(ui, pane), ui->moments[pane].time);
    return server && (server->speaks_http || server->is_reachable) ? server : NULL;
}

const char *scene_request(const Scene *scene) {
    if (*scene->request)
        return scene->request;
    const GArray *script = scene->lesson ? scene->panes[0].variant->inputs : NULL;
    return script && has_requests(script) ? g_array_index(script, ScriptedInput, 0).event.text
                                          : "GET /";
}

bool scene_takes_requests(const Scene *scene, size_t pane, Nanos time) {
    const Server *server = request_log_server(trace_requests(scene->panes[pane].trace), time);
    return scene->mode == MODE_LIVE && scene->panes[pane].running && server_listens(server, time) &&
           server->speaks_http;
}

static Color request_color(const Theme *theme, const Request *request, RequestStage stage) {
    if (stage == STAGE_HANDLED)
        return theme->task;
    if (stage == STAGE_ANSWERED)
        return request->status < 400 ? theme->good : theme->warning;
    return theme->bad;
}

static const char *address_words(Ui *ui, const Server *server, Nanos time) {
    if (!server_listens(server, time))
        return time < server->opened ? _("not listening yet") : _("closed");
    if (!server->is_reachable)
        return ui_words(ui, _("port %u"), server->port);
    return ui_format(ui, "%s127.0.0.1:%u", server->speaks_http ? "http://" : "", server->port);
}

static void draw_controls(Ui *ui, Rect row, int pane) {
    const Scene *scene = ui->scene;
    Action writes = {ACTION_WRITE_REQUEST, .pane = pane};
    const Button buttons[] = {
        {_("Start"), {ACTION_PLAY_REQUESTS, .pane = pane}, .on_card = true, .dot = ui->theme->good},
        {"×" G_STRINGIFY(REQUEST_BURST),
         {ACTION_SEND_REQUEST, REQUEST_BURST, pane},
         .on_card = true},
        {_("Send"), {ACTION_SEND_REQUEST, 1, pane}, .on_card = true},
    };
    bool has_script = scene->lesson && has_requests(scene->panes[pane].variant->inputs);
    float buttons_width = 0;
    for (size_t i = !has_script; i < G_N_ELEMENTS(buttons); i++)
        buttons_width += button_width(ui, &buttons[i]) + BUTTON_GAP;
    Rect field = cut_left(&row, row.width - buttons_width);
    if (field.width >= LEAST_FIELD_WIDTH / 2) {
        bool has_keys = action_equal(scene->focus, writes);
        draw_field(ui, field, scene->request, scene_request(scene), has_keys);
        ui_add_hit(ui, (Hit){field, writes, .focusable = true});
    }
    cut_left(&row, BUTTON_GAP);
    for (size_t i = G_N_ELEMENTS(buttons); i-- > !has_script;)
        draw_button_left(ui, &row, &buttons[i]);
}

static bool joins_row(const Row *row, const Request *request, RequestStage stage) {
    return row->stage == stage && g_str_equal(row->first->text, request->text) &&
           (stage != STAGE_ANSWERED || row->first->status == request->status);
}

/* The newest first. Once they do not all fit, like ones share a row. */
static size_t list_rows(const RequestLog *log, Nanos time, Row *rows, size_t most) {
    size_t count = 0, total = request_log_count_at(log, time);
    for (size_t i = total; i-- > 0;) {
        const Request *request = request_log_nth(log, i);
        RequestStage stage = request_stage(request, time);
        if (!count || total <= most || !joins_row(&rows[count - 1], request, stage)) {
            if (count == most)
                break;
            rows[count++] = (Row){request, .stage = stage};
        }
        Row *row = &rows[count - 1];
        row->count++;
        row->wait = MAX(row->wait, request_wait(request, time));
        row->duration = MAX(row->duration, request_duration(request, time));
    }
    return count;
}

static const char *outcome_words(Ui *ui, const Row *row) {
    const char *body = row->stage == STAGE_ANSWERED ? row->first->body : "";
    body = *body ? quoted_words(ui, body, 80) : "";
    if (row->stage == STAGE_WAITING || row->wait < NOTICEABLE_WAIT)
        return body;
    const char *wait = ui_words(ui, row->count > 1 ? _("waited up to %s") : _("waited %s"),
                                ui_duration(ui, row->wait));
    return ui_words(ui, "%s  %s", wait, body);
}

static void draw_row(Ui *ui, Rect rect, const Row *row) {
    static const char *const stages[REQUEST_STAGE_COUNT] = {
        [STAGE_WAITING] = NC_("request", "waiting"),
        [STAGE_HANDLED] = NC_("request", "handling"),
        [STAGE_DROPPED] = NC_("request", "dropped")};
    const Theme *theme = ui->theme;
    Color color = request_color(theme, row->first, row->stage);
    bool is_open = row->stage == STAGE_WAITING || row->stage == STAGE_HANDLED;
    Rect badge = rect_inset(cut_left(&rect, STATUS_WIDTH), 0, 2);
    if (is_open)
        draw_box(ui->out, badge, CONTROL_RADIUS, color);
    else
        draw_border(ui->out, badge, CONTROL_RADIUS, 1, color);
    draw_label(ui->out, badge,
               &(Text){stages[row->stage] ? C_("request", stages[row->stage])
                                          : ui_format(ui, "%u", row->first->status),
                       .font = SANS(12, 600), .color = is_open ? theme->on_accent : color,
                       .align = ALIGN_CENTRE});
    cut_left(&rect, GAP);
    Rect name = cut_left(&rect, MAX(roundf(rect.width * 0.33F), MIN(rect.width - TIME_WIDTH, 140)));
    Text times = {row->count > 1 ? ui_format(ui, " ×%s", ui_number(ui, row->count)) : "",
                  .font = MONO(13), .color = theme->text};
    Text text = {row->first->text, .font = MONO(13), .color = theme->text};
    Rect room = {name.x, name.y, name.width - measure_text(ui->out, &times), name.height};
    cut_left(&name, draw_label(ui->out, room, &text));
    draw_label(ui->out, name, &times);
    draw_label(ui->out, cut_left(&rect, TIME_WIDTH),
               &(Text){ui_duration(ui, row->duration), .font = SANS(13, 600), .align = ALIGN_RIGHT,
                       .color = row->wait >= NOTICEABLE_WAIT ? theme->bad : theme->text,
                       .tabular = true});
    cut_left(&rect, 1.5F * GAP);
    draw_label(ui->out, rect,
               &(Text){outcome_words(ui, row), .font = SANS(12, 400), .color = theme->muted});
}

static const char *tally_words(Ui *ui, const RequestLog *log, Nanos time) {
    int64_t stages[REQUEST_STAGE_COUNT] = {0};
    size_t count = request_log_count_at(log, time);
    for (size_t i = 0; i < count; i++)
        stages[request_stage(request_log_nth(log, i), time)]++;
    int64_t total = (int64_t)count + log->forgotten + log->ignored;
    /* When those that have gone had arrived is no longer known. */
    if (log->forgotten && count == 0)
        return _("these requests are no longer kept");
    const char *all = ui_words(ui, P_("%s request", "%s requests", total), ui_number(ui, total));
    if (!stages[STAGE_WAITING])
        return all;
    return ui_words(ui, _("%s waiting · %s"), ui_number(ui, stages[STAGE_WAITING]), all);
}

void server_view(Ui *ui, Rect area, int pane) {
    const Scene *scene = ui->scene;
    const Server *server = pane_server(ui, pane);
    const RequestLog *log = log_of(ui, pane);
    Nanos time = ui->moments[pane].time;
    if (scene->has_controls && scene_takes_requests(scene, (size_t)pane, time)) {
        draw_controls(ui, cut_top(&area, BUTTON_HEIGHT), pane);
        cut_top(&area, 4);
    }
    Rect head = cut_top(&area, HEADING_HEIGHT);
    Text title = heading_text(ui, _("Server"), ui->theme->muted);
    draw_words(ui, &head, &title, GAP);
    draw_words(ui, &head,
               &(Text){address_words(ui, server, time), .font = MONO(13), .color = ui->theme->text},
               GAP);
    if (!server->speaks_http)
        return;
    draw_label(ui->out, head,
               &(Text){tally_words(ui, log, time), .font = SANS(12, 500), .color = ui->theme->muted,
                       .align = ALIGN_END, .tabular = true});
    Row rows[MAX_ROWS];
    size_t count = list_rows(log, time, rows, (size_t)CLAMP(area.height / ROW_HEIGHT, 0, MAX_ROWS));
    while (count > 0)
        draw_row(ui, cut_top(&area, ROW_HEIGHT), &rows[--count]);
}
