/* A page's picture, with the lines above and below it. */
#include "app/gfx/picture.h"
#include "app/page/lesson_translation.h"
#include "app/views/panels/movers.h"
#include "app/views/panels/panels.h"

#include "engine/base/language.h"
#include "engine/trace/compositor.h"
#include "engine/trace/pacing.h"

#include <string.h>

/* A smaller area shows the page smaller, and does not lay it out anew. */
static const float LEAST_PAGE_WIDTH = LESSON_PAGE_WIDTH, LEAST_OWN_PAGE_HEIGHT = 360;
static const Size LEAST_PAGE_IF_TALL = {390, 180};
#define NOTICEABLE_FREEZE (100 * MILLISECOND)
/* Any write waits for the next frame. Live, only a longer wait is worth a remark. */
#define NOTICEABLE_LAG (45 * MILLISECOND)
enum { QUOTED_CHARACTERS = 30 };

Nanos frozen_for(const Moment *moment) {
    return moment->main.busy_for >= NOTICEABLE_FREEZE ? moment->main.busy_for : 0;
}

bool page_is_visible(const Ui *ui, int pane) {
    const Trace *trace = ui->scene->panes[pane].trace;
    const TraceSource *source = trace_source(trace, 1);
    HostKind host = trace_info(trace)->run.host;
    return host == HOST_CHROMIUM ||
           (host == HOST_BROWSER && (!source || name_is_html(source->name) ||
                                     !picture_is_blank(moment_picture(&ui->moments[pane]))));
}

float page_zoom(float width) {
    return MIN(width / LEAST_PAGE_WIDTH, 1);
}

/* A strip grows with its panel. A user's page gets the room as a browser's would. */
static float following_zoom(const Scene *scene, Size panel) {
    Size least = {LEAST_PAGE_WIDTH,
                  scene_has_strips(scene) ? LESSON_PAGE_HEIGHT : LEAST_OWN_PAGE_HEIGHT};
    if (scene_is_tall(scene) && !scene_has_strips(scene))
        least = LEAST_PAGE_IF_TALL;
    float zoom = MIN(panel.width / least.width, panel.height / least.height);
    if (zoom < 1)
        return zoom;
    return scene_has_strips(scene) ? floorf(zoom * 8) / 8 : 1;
}

Size page_viewport_for(const Scene *scene, Size panel) {
    float zoom = following_zoom(scene, panel);
    return (Size){roundf(panel.width / zoom), roundf(panel.height / zoom)};
}

const char *viewport_words(Ui *ui, Size viewport) {
    return ui_format(ui, "%.0f × %.0f", viewport.width, viewport.height);
}

static Size viewport_of(const Ui *ui, int pane) {
    Size given = ui->scene->panes[pane].viewport;
    return given.width > 0 ? given : picture_viewport(moment_picture(&ui->moments[pane]));
}

/* Narrows `area` to the viewport at the zoom that it returns. */
static float fit_page(const Ui *ui, Rect *area, int pane) {
    const Scene *scene = ui->scene;
    Size viewport = viewport_of(ui, pane);
    Size panel = {MAX(area->width, 1), MAX(area->height, 1)};
    if (viewport.width <= 0 || viewport.height <= 0 ||
        size_equal(viewport, page_viewport_for(scene, panel)))
        return following_zoom(scene, panel);

    float zoom = MIN(panel.width / viewport.width, panel.height / viewport.height);
    /* Steps need their room, so there the blank foot of a page is left out. */
    if (scene->mode == MODE_STEP && scene_filling_panel(scene) == PANEL_NONE) {
        float content = picture_content(moment_picture(&ui->moments[pane])).height + 8;
        zoom = MAX(zoom, MIN(panel.height / content, panel.width / viewport.width));
        if (zoom >= 1 && !scene_chosen_panels(scene))
            return 1;
    }
    /* In steps, so that a drag does not draw every glyph again in each frame. */
    zoom = exp2f(floorf(log2f(zoom) * 16) / 16);
    *area = rect_snapped(
        rect_centred(*area, viewport.width * zoom, MIN(viewport.height * zoom, panel.height)));
    return zoom;
}

static void mark_caret(Ui *ui, Rect area, float zoom, int pane) {
    Rect caret;
    if (scene_page_with_keys(ui->scene) != pane ||
        !picture_find_caret(moment_picture(&ui->moments[pane]), &caret))
        return;
    caret = rect_intersect(transform_bounds(transform_place(area.x, area.y, zoom), caret), area);
    ui_add_landmark(ui, LANDMARK_CARET, 0, caret);
    ui_add_landmark(ui, LANDMARK_FIELD_CARET, 0, caret);
}

static bool lacks_screenshot(const Moment *moment) {
    return trace_info(moment->trace)->run.host == HOST_CHROMIUM && moment->picture &&
           picture_is_blank(moment_picture(moment));
}

static void draw_missing_screenshot(Ui *ui, Rect area) {
    Text text = {_("No screenshot is available for this time."), .font = SANS(14, 400),
                 .color = ui->theme->muted};
    draw_box(ui->out, area, CONTROL_RADIUS, ui->theme->raised);
    draw_label(ui->out,
               rect_centred(area, MIN(measure_text(ui->out, &text), area.width), area.height),
               &text);
}

void page_view(Ui *ui, Rect area, int pane) {
    const Moment *moment = &ui->moments[pane];
    Picture picture = moment_picture(moment);
    float zoom = fit_page(ui, &area, pane);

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
    if (lacks_screenshot(moment))
        draw_missing_screenshot(ui, area);
    else
        picture_draw(ui->out, picture, area, zoom, CONTROL_RADIUS);
    ui_add_hit(ui, (Hit){area, action, .focusable = running, .at = zoom});
    mark_caret(ui, area, zoom, pane);
}

static const char *end_words(Ui *ui, const Trace *trace, const TraceEnd *end) {
    static const char *const words[] = {
        [END_DONE] = N_("Finished"),   [END_TIME] = N_("Time is up"),
        [END_STOPPED] = N_("Stopped"), [END_LIMIT] = N_("Stopped at a limit"),
        [END_CRASHED] = N_("Crashed"),
    };
    if (end->reason == END_DONE && end->status)
        return ui_words(ui, _("Exit code %d"), end->status);
    return trace_info(trace)->run.is_profile ? _("End of the profile") : _(words[end->reason]);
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

/* The longest freeze so far, if the drops do not tell of it: a page that wants no frame drops none.
 */
static Nanos untold_freeze(const Trace *trace, const Moment *moment) {
    Nanos longest = moment->main.longest_turn;
    double vsyncs = (double)longest / SECOND * trace_run_at(trace, moment->time).hz;
    return longest >= NOTICEABLE_FREEZE && (double)moment->frames.dropped < vsyncs / 2 ? longest
                                                                                       : 0;
}

Text status_text(Ui *ui, int pane) {
    const Theme *theme = ui->theme;
    const Trace *trace = ui->scene->panes[pane].trace;
    const Moment *moment = &ui->moments[pane];
    Nanos frozen = frozen_for(moment);
    int64_t dropped = moment->frames.dropped;
    const char *state = moment->active ? _("Running") : _("Idle");
    Nanos untold = frozen || !page_is_visible(ui, pane) ? 0 : untold_freeze(trace, moment);
    Color color = dropped || untold ? theme->warning : theme->good;
    double rate = moment->active ? frame_rate(trace, moment) : 0;
    if (moment->end) {
        state = end_words(ui, trace, moment->end);
        color = moment->end->status ? theme->bad : theme->muted;
    } else if (frozen) {
        bool blocked = moment->dialog.open || !page_is_visible(ui, pane);
        state = ui_words(ui, blocked ? _("Blocked %s") : _("Frozen %s"), ui_duration(ui, frozen));
        color = theme->bad;
    } else if (rate > 0) {
        state = ui_words(ui, _("%.0f fps"), rate);
    }
    if (untold)
        state = ui_words(ui, _("%s · froze for %s"), state, ui_duration(ui, untold));
    /* Beside a freeze, "0 dropped" would read as if no harm were done. */
    if (dropped || (page_is_visible(ui, pane) && !frozen && !untold))
        state = ui_words(ui, "%s · %s", state,
                         ui_words(ui,
                                  frozen && dropped > 1
                                      ? P_("%s frame dropped", "%s frames dropped", dropped)
                                      : _("%s dropped"),
                                  ui_number(ui, dropped)));
    Text text = heading_text(ui, state, color);
    text.tabular = true;
    return text;
}

/* Words with an arrowhead after them, which open a list. */
static float draw_list_opener(Ui *ui, Rect area, const Text *text, Action action) {
    float width = area.width = MIN(area.width, measure_text(ui->out, text) + 16);
    Rect control = rect_inset(area, -6, 0);
    if (add_control(ui, control, CONTROL_RADIUS, action))
        draw_box(ui->out, control, CONTROL_RADIUS, ui->theme->raised);
    Point tip = rect_centre(cut_right(&area, 10));
    for (int side = -1; side <= 1; side += 2)
        draw_line(ui->out, (Point){tip.x + 3.5F * (float)side, tip.y - 1.5F},
                  (Point){tip.x, tip.y + 2}, 1.6F, text->color);
    draw_label(ui->out, area, text);
    return width;
}

float page_name_view(Ui *ui, Rect area, int pane) {
    const Scene *scene = ui->scene;
    const char *label =
        lesson_current_text(scene->lesson, trace_info(scene->panes[pane].trace)->label);
    Text name = {label, .font = SANS(14, 600), .color = ui->theme->text};
    if (!scene->has_controls || !scene->lesson || scene->lesson->variant_count < 2)
        return draw_label(ui->out, area, &name);
    return draw_list_opener(ui, area, &name, (Action){ACTION_LIST_VARIANTS, .pane = pane});
}

static void viewport_opener(Ui *ui, Rect area, int pane) {
    const Scene *scene = ui->scene;
    Size viewport = viewport_of(ui, pane);
    bool is_wanted = !scene_has_strips(scene) || scene->arrangement.viewport.width > 0;
    if (!scene->has_controls || !is_wanted || !scene->panes[pane].running || viewport.width <= 0 ||
        !page_is_visible(ui, pane))
        return;
    Text text = {viewport_words(ui, viewport), .font = SANS(12, 500), .color = ui->theme->muted,
                 .tabular = true};
    if (measure_text(ui->out, &text) < area.width)
        draw_list_opener(ui, area, &text, (Action){ACTION_LIST_VIEWPORTS, .pane = pane});
}

void status_view(Ui *ui, Rect area, int pane) {
    Text status = status_text(ui, pane);
    draw_label(ui->out, cut_right(&area, measure_text(ui->out, &status)), &status);
    cut_right(&area, GAP);
    cut_left(&area, page_name_view(ui, area, pane) + 2 * GAP);
    viewport_opener(ui, area, pane);
}

static TextSpan span_of(const char *text, const char *found, const char *part, Color color) {
    uint32_t start = found ? (uint32_t)(found - text) : 0;
    return (TextSpan){start, found ? start + (uint32_t)strlen(part) : 0, .color = color};
}

const UnpaintedText *noticeably_unpainted(const Ui *ui, int pane) {
    const Moment *moment = &ui->moments[pane];
    for (size_t i = 0; i < moment->unpainted_count; i++)
        if (moment->time - moment->unpainted[i].since >= NOTICEABLE_LAG ||
            ui->scene->mode == MODE_STEP)
            return &moment->unpainted[i];
    return NULL;
}

void unpainted_view(Ui *ui, Rect area, int pane) {
    const Theme *theme = ui->theme;
    const Moment *moment = &ui->moments[pane];
    Text plain = {_("The screen keeps up with the DOM."), .font = SANS(13, 400),
                  .align = ALIGN_START, .color = theme->muted};
    const UnpaintedText *text = noticeably_unpainted(ui, pane);
    bool is_behind = text != NULL;
    if (movers_view(ui, &area, pane, is_behind) && !is_behind)
        return;
    if (!is_behind) {
        if (frozen_for(moment))
            plain.text = _("The page paints nothing until its loop turns again.");
        else if (ui->scene->mode == MODE_STEP) /* a change of style may be waiting */
            plain.text = moment->picture ? _("The last frame that was painted.")
                                         : _("Nothing has been painted yet.");
        else if (!run_tells_writes(&trace_info(moment->trace)->run))
            plain.text = _("Text that was never painted: not available from Chromium.");
        draw_label(ui->out, area, &plain);
        return;
    }
    Text verdict = {_("not painted"), .font = SANS(13, 600), .color = theme->bad};
    if (area.width > 480)
        draw_label(ui->out, cut_end(&area, measure_text(ui->out, &verdict)), &verdict);

    long characters = CLAMP((long)(area.width - 150) / 11, 6, QUOTED_CHARACTERS);
    const char *dom = quoted_words(ui, text->dom, characters);
    const char *screen = quoted_words(ui, text->screen, characters);
    plain.text = ui_words(ui, _("DOM says %s · screen shows %s"), dom, screen);
    const TextSpan spans[] = {
        span_of(plain.text, strstr(plain.text, dom), dom, theme->text),
        span_of(plain.text, g_strrstr(plain.text, screen), screen, theme->text)};
    plain.spans = spans;
    plain.span_count = G_N_ELEMENTS(spans);
    cut_end(&area, GAP);
    draw_label(ui->out, area, &plain);
}
