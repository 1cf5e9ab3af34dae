/* A page's picture, with the lines above and below it. */
#include "app/gfx/picture.h"
#include "app/views/panels/panels.h"

#include "engine/trace/pacing.h"

#include <string.h>

/* A narrower area shows the page smaller, and does not lay it out anew. */
static const float LEAST_PAGE_WIDTH = 590;
#define NOTICEABLE_FREEZE (100 * MILLISECOND)
/* Any write waits for the next frame. Live, only a longer wait is worth a remark. */
#define NOTICEABLE_LAG (45 * MILLISECOND)
enum { QUOTED_CHARACTERS = 30 };

static Picture picture_of(const Moment *moment) {
    return (Picture){moment->picture, moment->picture_size};
}

Nanos frozen_for(const Moment *moment) {
    return moment->main.busy_for >= NOTICEABLE_FREEZE ? moment->main.busy_for : 0;
}

bool page_is_visible(const Ui *ui, int pane) {
    const Trace *trace = ui->scene->panes[pane].trace;
    const TraceSource *source = trace_source(trace, 1);
    return trace_info(trace)->run.host == HOST_BROWSER &&
           (!source || name_is_html(source->name) ||
            !picture_is_blank(picture_of(&ui->moments[pane])));
}

float page_zoom(float width) {
    return MIN(width / LEAST_PAGE_WIDTH, 1);
}

static void mark_caret(Ui *ui, Rect area, float zoom, int pane) {
    Rect caret;
    if (scene_page_with_keys(ui->scene) == pane &&
        picture_find_caret(picture_of(&ui->moments[pane]), &caret))
        ui_add_landmark(
            ui, LANDMARK_CARET, 0,
            rect_intersect(transform_bounds(transform_place(area.x, area.y, zoom), caret), area));
}

void page_view(Ui *ui, Rect area, int pane) {
    const Moment *moment = &ui->moments[pane];
    Picture picture = picture_of(moment);
    float zoom = page_zoom(area.width);
    /* A run that was saved with a taller viewport is shrunk until all of it shows. */
    if (picture_viewport(picture).height * zoom > area.height + 2)
        zoom = CLAMP(floorf(area.height / (picture_content(picture).height + 8) * 16) / 16,
                     zoom / 3, zoom);

    Action action = {ACTION_PAGE, .pane = pane};
    bool running = ui->scene->panes[pane].running;
    Color frame = frozen_for(moment) && !moment->end ? ui->theme->bad : 0;
    if (!frame && running && action_equal(ui->scene->focus, action))
        frame = ui->theme->focus;
    float hair = MAX(draw_pixel_size(ui->out), 1); /* or rounding would hide a side */
    if (frame)
        draw_border(ui->out, rect_inset(area, -2, -2), CONTROL_RADIUS + 2, 3, frame);
    else if (ui->scene->light_theme)
        draw_border(ui->out, rect_inset(area, -hair, -hair), CONTROL_RADIUS + hair, 2 * hair,
                    ui->theme->line);
    picture_draw(ui->out, picture, area, zoom, CONTROL_RADIUS);
    ui_add_hit(ui, (Hit){area, action, .focusable = running, .at = zoom});
    mark_caret(ui, area, zoom, pane);
}

static const char *end_words(Ui *ui, const TraceEnd *end) {
    static const char *const words[] = {
        [END_DONE] = "Finished",   [END_TIME] = "Time is up",
        [END_STOPPED] = "Stopped", [END_LIMIT] = "Stopped at a limit",
        [END_CRASHED] = "Crashed",
    };
    if (end->reason == END_DONE && end->status)
        return ui_format(ui, "Exit code %d", end->status);
    return words[end->reason];
}

static double frame_rate(const Trace *trace, const Moment *moment) {
    /* Read four times a second, so that the figure can be read. */
    Nanos to = moment->time - moment->time % (SECOND / 4);
    Nanos from = MAX(to - SECOND, MIN(trace_loaded(trace), to));
    if (to - from < SECOND / 4)
        return 0;
    int64_t frames =
        timeline_frame_totals(trace, to).presented - timeline_frame_totals(trace, from).presented;
    return MIN((double)frames * SECOND / (double)(to - from), trace_run_at(trace, to).hz);
}

static Text status_text(Ui *ui, int pane) {
    const Theme *theme = ui->theme;
    const Trace *trace = ui->scene->panes[pane].trace;
    const Moment *moment = &ui->moments[pane];
    Nanos frozen = frozen_for(moment);
    int64_t dropped = moment->frames.dropped;
    const char *state = moment->active ? "Running" : "Idle";
    Color color = dropped ? theme->warning : theme->good;
    double rate = moment->active ? frame_rate(trace, moment) : 0;
    if (moment->end) {
        state = end_words(ui, moment->end);
        color = moment->end->status ? theme->bad : theme->muted;
    } else if (frozen) {
        bool blocked = moment->dialog.open || !page_is_visible(ui, pane);
        state = ui_format(ui, "%s %s", blocked ? "Blocked" : "Frozen", ui_duration(ui, frozen));
        color = theme->bad;
    } else if (rate > 0) {
        state = ui_format(ui, "%.0f fps", rate);
    }
    if (dropped || page_is_visible(ui, pane))
        state = ui_format(ui, "%s · %s%s dropped", state, ui_number(ui, dropped),
                          frozen && dropped > 1 ? " frames" : "");
    Text text = heading_text(ui, state, color);
    text.tabular = true;
    return text;
}

void page_name_view(Ui *ui, Rect area, int pane) {
    const Scene *scene = ui->scene;
    const char *label = trace_info(scene->panes[pane].trace)->label;
    Text name = {label, .font = SANS(14, 600), .color = ui->theme->text};
    if (!scene->has_controls || !scene->lesson || scene->lesson->variant_count < 2) {
        draw_label(ui->out, area, &name);
        return;
    }
    area.width = MIN(area.width, measure_text(ui->out, &name) + 16);
    Rect control = rect_inset(area, -6, 0);
    if (add_control(ui, control, CONTROL_RADIUS, (Action){ACTION_LIST_VARIANTS, .pane = pane}))
        draw_box(ui->out, control, CONTROL_RADIUS, ui->theme->raised);
    Point tip = rect_centre(cut_right(&area, 10));
    for (int side = -1; side <= 1; side += 2)
        draw_line(ui->out, (Point){tip.x + 3.5F * (float)side, tip.y - 1.5F},
                  (Point){tip.x, tip.y + 2}, 1.6F, name.color);
    draw_label(ui->out, area, &name);
}

void status_view(Ui *ui, Rect area, int pane) {
    Text status = status_text(ui, pane);
    draw_label(ui->out, cut_right(&area, measure_text(ui->out, &status)), &status);
    cut_right(&area, GAP);
    page_name_view(ui, area, pane);
}

void unpainted_view(Ui *ui, Rect area, int pane) {
    const Theme *theme = ui->theme;
    const Moment *moment = &ui->moments[pane];
    Text plain = {"The screen keeps up with the DOM.", .font = SANS(13, 400),
                  .color = theme->muted};
    const UnpaintedText *text = moment->unpainted;
    while (text < moment->unpainted + moment->unpainted_count &&
           moment->time - text->since < NOTICEABLE_LAG && ui->scene->mode != MODE_STEP)
        text++;
    if (text == moment->unpainted + moment->unpainted_count) {
        if (frozen_for(moment))
            plain.text = "Nothing is painted until the loop turns again.";
        else if (ui->scene->mode == MODE_STEP) /* a change of style may be waiting */
            plain.text = moment->picture ? "The last frame that was painted."
                                         : "Nothing has been painted yet.";
        draw_label(ui->out, area, &plain);
        return;
    }
    Text verdict = {"not painted", .font = SANS(13, 600), .color = theme->bad};
    if (area.width > 480)
        draw_label(ui->out, cut_right(&area, measure_text(ui->out, &verdict)), &verdict);

    long characters = CLAMP((long)(area.width - 150) / 11, 6, QUOTED_CHARACTERS);
    const char *dom = quoted_words(ui, text->dom, characters);
    const char *screen = quoted_words(ui, text->screen, characters);
    plain.text = ui_format(ui, "DOM says %s · screen shows %s", dom, screen);
    uint32_t start = strlen("DOM says ");
    uint32_t end = strlen(plain.text);
    const TextSpan spans[] = {{start, start + strlen(dom), theme->text, false},
                              {end - strlen(screen), end, theme->text, false}};
    plain.spans = spans;
    plain.span_count = G_N_ELEMENTS(spans);
    cut_right(&area, GAP);
    draw_label(ui->out, area, &plain);
}
