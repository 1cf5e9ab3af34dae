/* The loop's phases, as a row and as a ring. */
#include "app/views/panels/phases.h"

#include "app/views/panels/panels.h"
#include "app/views/panels/tips.h"
#include "engine/base/language.h"

static const float PILL_HEIGHT = 21, ARROW_ROOM = 20;
/* A phase that is over within a frame is seldom caught running, so it glows for a while. */
#define AFTERGLOW (120 * MILLISECOND)

static Text stop_text(const Stop *stop, const Theme *theme) {
    return (Text){stop->name, .font = SANS(12, 600), .align = ALIGN_CENTRE,
                  .color = stop->lit ? theme->on_accent : stop->color};
}

static float stop_width(Ui *ui, const Stop *stop) {
    Text text = stop_text(stop, ui->theme);
    return ceilf(measure_text(ui->out, &text)) + 19;
}

static void draw_stop(Ui *ui, Rect rect, const Stop *stop) {
    const Theme *theme = ui->theme;
    bool is_pointed_at = stop->term
                             ? add_term(ui, rect, stop->term)
                             : add_definition(ui, rect, glossary_node_phase(stop->node_phase));
    float share = stop->glows || is_pointed_at ? 0.2F : 0;
    draw_box(ui->out, rect, rect.height,
             color_mix(theme->card, stop->color, stop->lit ? 1 : share));
    if (!stop->lit)
        draw_border(ui->out, rect, rect.height, 1,
                    color_mix(theme->card, stop->color, 0.45F + 2 * share));
    Text text = stop_text(stop, theme);
    draw_label(ui->out, rect, &text);
}

static Stop phase_stop(const Ui *ui, int pane, const char *name, Phase phase, Track track) {
    const Moment *moment = &ui->moments[pane];
    Phase present = moment->main.phase == PHASE_LAYOUT ? PHASE_PAINT : moment->main.phase;
    TimeRange lately = {moment->time - AFTERGLOW, moment->time, AFTERGLOW};
    g_autoptr(GArray) spans = timeline_spans(ui->scene->panes[pane].trace, 0, track, lately);
    bool is_live = ui->scene->mode == MODE_LIVE && moment->active && !frozen_for(moment);
    return (Stop){name, theme_phase_color(ui->theme, phase), present == phase,
                  is_live && spans->len > 0, .term = term_of_phase(phase)};
}

bool pane_is_node(const Ui *ui, int pane) {
    return trace_info(ui->scene->panes[pane].trace)->run.host == HOST_NODE;
}

/* A page that does without a part of the render step has no stop for it. */
static bool has_part(const Ui *ui, int pane, Track track) {
    return timeline_has(ui->scene->panes[pane].trace, track, NEVER);
}

size_t turn_stops(const Ui *ui, int pane, Stop stops[MOST_STOPS]) {
    bool node = pane_is_node(ui, pane);
    size_t count = 0;
    stops[count++] =
        phase_stop(ui, pane, node ? _("Callback") : _("Task"), PHASE_TASK, TRACK_TASKS);
    if (node) {
        stops[0].term = TERM_CALLBACK;
        stops[count++] = phase_stop(ui, pane, "nextTick", PHASE_TICKS, TRACK_TICKS);
    }
    stops[count++] = phase_stop(ui, pane, _("Microtasks"), PHASE_MICROTASKS, TRACK_MICROTASKS);
    if (!node) {
        if (has_part(ui, pane, TRACK_FRAME_EVENTS))
            stops[count++] =
                phase_stop(ui, pane, _("Events"), PHASE_FRAME_EVENTS, TRACK_FRAME_EVENTS);
        stops[count++] = phase_stop(ui, pane, "rAF", PHASE_ANIMATION_FRAME, TRACK_RENDER);
        if (has_part(ui, pane, TRACK_OBSERVERS))
            stops[count++] = phase_stop(ui, pane, _("Observers"), PHASE_OBSERVERS, TRACK_OBSERVERS);
        stops[count++] = phase_stop(ui, pane, _("Paint"), PHASE_PAINT, TRACK_RENDER);
    }
    return count;
}

float phases_view(Ui *ui, Rect area, int pane) {
    Stop stops[MOST_STOPS];
    size_t count = turn_stops(ui, pane, stops);
    Rect rest = rect_centred(area, area.width, PILL_HEIGHT);
    for (size_t i = 0; i < count; i++) {
        if (i > 0)
            draw_label(ui->out, cut_left(&rest, ARROW_ROOM),
                       &(Text){"→", .font = SANS(13, 400), .color = ui->theme->muted,
                               .align = ALIGN_CENTRE});
        draw_stop(ui, cut_left(&rest, stop_width(ui, &stops[i])), &stops[i]);
    }
    return rest.x - area.x;
}

static void draw_arrowhead(Ui *ui, Point centre, float radius, float angle) {
    float cosine = cosf(angle);
    float sine = sinf(angle);
    draw_push_transform(ui->out, (Transform){cosine, sine, -sine, cosine, centre.x, centre.y});
    for (int side = -1; side <= 1; side += 2)
        draw_line(ui->out, (Point){-3, -radius + 4 * (float)side}, (Point){2, -radius}, 2,
                  ui->theme->faint);
    draw_pop(ui->out);
}

/* Clockwise from the top. */
static void draw_stops_in_ring(Ui *ui, Rect area, const Stop *stops, size_t count,
                               const char *middle) {
    Point centre = rect_centre(area);
    float radius = (area.height - PILL_HEIGHT) / 2 - 2;
    draw_ring(ui->out, centre, radius + 1, 2, ui->theme->line);
    add_term(ui, rect_centred(area, radius, radius), TERM_EVENT_LOOP);
    float step = 2 * (float)G_PI / (float)count;
    for (size_t i = 0; i < count; i++) {
        float angle = step * (float)i;
        draw_arrowhead(ui, centre, radius, angle + step / 2);
        Rect spot = {centre.x + radius * sinf(angle), centre.y - radius * cosf(angle), 0, 0};
        draw_stop(ui, rect_centred(spot, stop_width(ui, &stops[i]), PILL_HEIGHT), &stops[i]);
    }
    draw_label(
        ui->out, rect_centred(area, 2 * radius - 24, 20),
        &(Text){middle, .font = SANS(12, 400), .color = ui->theme->muted, .align = ALIGN_CENTRE});
}

size_t node_stops(const Ui *ui, int pane, Stop stops[MOST_STOPS], const char **middle) {
    static const char *const names[] = {"timers", "pending", "poll", "check", "close"};
    const Moment *moment = &ui->moments[pane];
    bool over = moment->end && moment->end->reason == END_DONE;
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        stops[i] = (Stop){names[i], ui->theme->task,
                          .lit = !over && moment->node_phase == NODE_PHASE_TIMERS + i,
                          .node_phase = NODE_PHASE_TIMERS + i};
    *middle = moment->main.phase == PHASE_IDLE ? C_("loop", "waiting") : "";
    if (over || moment->node_phase == NODE_PHASE_EXIT)
        *middle = _("exited");
    else if (moment->node_phase == NODE_PHASE_MAIN)
        *middle = _("main script");
    return G_N_ELEMENTS(names);
}

void ring_view(Ui *ui, Rect area, int pane) {
    Stop stops[MOST_STOPS];
    const char *middle = "";
    size_t count =
        pane_is_node(ui, pane) ? node_stops(ui, pane, stops, &middle) : turn_stops(ui, pane, stops);
    draw_stops_in_ring(ui, area, stops, count, middle);
}
