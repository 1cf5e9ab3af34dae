/* The bar below the step view: its buttons, and a timeline with one segment for each step. */
#include "app/views/step/step_panels.h"

static const float NARROWEST_SEGMENT = 3, SEGMENT_HEIGHT = 12, CURSOR_HEIGHT = 22;
static const float LABEL_HEIGHT = 15, LEAST_LABEL_WIDTH = 26;

typedef struct {
    Rect area;
    StepRange shown;
    float pitch; /* from one step to the next */
    float middle;
} Strip;

static float strip_x(const Strip *strip, size_t index) {
    return strip->area.x + ((float)index - (float)strip->shown.first) * strip->pitch;
}

static size_t strip_end(const Strip *strip) {
    return strip->shown.first + strip->shown.count;
}

static bool strip_has(const Strip *strip, size_t index) {
    return index >= strip->shown.first && index < strip_end(strip);
}

static Rect segment(const Strip *strip, size_t first, size_t count, float height) {
    float gap = strip->pitch >= 12 ? 3 : strip->pitch >= 5 ? 1 : 0;
    return (Rect){strip_x(strip, first), strip->middle - height / 2,
                  (float)count * strip->pitch - gap, height};
}

static Color step_color(const Ui *ui, const Step *step) {
    return theme_phase_color(ui->theme, step->type == STEP_TYPE_PAINT ? PHASE_PAINT : step->phase);
}

/* Where steps are too many to tell apart, one segment stands for several. */
static void draw_segments(Ui *ui, const Strip *strip, const ShownStep *shown) {
    const Theme *theme = ui->theme;
    const Steps *steps = shown->outline->steps;
    size_t each = (size_t)ceilf(NARROWEST_SEGMENT / strip->pitch);
    for (size_t first = strip->shown.first; first < strip_end(strip); first += each) {
        size_t count = MIN(each, strip_end(strip) - first);
        /* Not always the same one of them, which would beat against a repeating pattern. */
        const Step *step = steps_get(steps, first + first / each % count);
        bool prints = false;
        for (size_t i = first; i < first + count && !prints; i++)
            prints = steps_get(steps, i)->output > 0;
        Color color =
            color_mix(theme->card, step_color(ui, step), first > shown->index ? 0.36F : 1);
        bool rests = step->phase == PHASE_IDLE && step->type != STEP_TYPE_PAINT && each == 1;
        Rect rect = segment(strip, first, count, rests ? 4 : SEGMENT_HEIGHT);
        draw_box(ui->out, rect, strip->pitch >= 5 ? 3 : 0, color);
        if (prints)
            draw_disc(ui->out, (Point){rect_centre(rect).x, strip->middle + 15}, 1.75F,
                      theme->muted);
    }
}

static void draw_cursor(Ui *ui, const Strip *strip, const ShownStep *shown) {
    if (!strip_has(strip, shown->index))
        return;
    Rect rect = segment(strip, shown->index, 1, CURSOR_HEIGHT);
    bool is_wide = strip->pitch >= 12;
    draw_box(ui->out, rect_centred(rect, MAX(rect.width, 3), rect.height), is_wide ? 3 : 1,
             is_wide ? step_color(ui, steps_get(shown->outline->steps, shown->index))
                     : ui->theme->text);
}

static const char *callback_name(Ui *ui, const Steps *steps, size_t index, Moment *moment) {
    StepType type = steps_get(steps, index)->type;
    if (type != STEP_TYPE_START)
        return step_type_name(type);
    steps_moment(steps, index, moment);
    const ThreadMoment *thread = &moment->main;
    if (thread->stack_count && *thread->stack[0].name)
        return thread->stack[0].name;
    return thread->open_count ? job_words(ui, thread->open[thread->open_count - 1].kind, "") : "";
}

static bool opens_group(const Step *step) {
    return step->type == STEP_TYPE_START || step->type == STEP_TYPE_PAINT ||
           step->type == STEP_TYPE_WAIT || step->type == STEP_TYPE_END;
}

static Rect label_room(const Strip *strip, size_t first, float right) {
    float left = strip_x(strip, first);
    return (Rect){left, strip->area.y, right - left - 3, LABEL_HEIGHT};
}

/* Each callback's name, over the steps that it takes. */
static void draw_callback_names(Ui *ui, const Strip *strip, const Steps *steps) {
    Moment moment;
    float right = rect_right(strip->area) + 3;
    for (size_t index = strip_end(strip); index-- > strip->shown.first;) {
        if (!opens_group(steps_get(steps, index)))
            continue;
        Rect room = label_room(strip, index, right);
        right = room.x;
        if (room.width < LEAST_LABEL_WIDTH)
            continue;
        Text text = {callback_name(ui, steps, index, &moment), .font = SANS(11, 500),
                     .color = ui->theme->muted};
        if (room.width > 2 * LEAST_LABEL_WIDTH || measure_text(ui->out, &text) <= room.width)
            draw_label(ui->out, room, &text);
    }
}

/* A caret under each click or key, which stands out among thousands of steps. */
static void draw_inputs(Ui *ui, const Strip *strip, const GArray *inputs) {
    for (guint i = 0; i < inputs->len; i++) {
        size_t index = g_array_index(inputs, size_t, i);
        if (!strip_has(strip, index))
            continue;
        Point tip = {rect_centre(segment(strip, index, 1, 0)).x, strip->middle + 12};
        for (int side = -1; side <= 1; side += 2)
            draw_line(ui->out, tip, (Point){tip.x + 4 * (float)side, tip.y + 5}, 2,
                      ui->theme->input);
    }
}

static void draw_overview(Ui *ui, const Strip *strip, size_t total) {
    if (strip->shown.count == total)
        return;
    Rect track = {strip->area.x, rect_bottom(strip->area) - 2, strip->area.width, 2};
    Rect thumb = track;
    thumb.width = MAX(track.width * (float)strip->shown.count / (float)total, 8);
    thumb.x += (track.width - thumb.width) * (float)strip->shown.first /
               (float)(total - strip->shown.count);
    draw_box(ui->out, track, 1, ui->theme->raised);
    draw_box(ui->out, thumb, 1, ui->theme->muted);
}

static void draw_strip(Ui *ui, Rect area, const ShownStep *step) {
    const Steps *steps = step->outline->steps;
    StepRange shown = step_cursor_shown(&ui->scene->step, steps_count(steps));
    Strip strip = {area, shown, area.width / (float)shown.count, area.y + LABEL_HEIGHT + 12};
    if (area.width < NARROWEST_SEGMENT)
        return;
    ui_add_hit(ui, (Hit){area, .action.kind = ACTION_STEP_TIMELINE});
    draw_segments(ui, &strip, step);
    draw_inputs(ui, &strip, step->outline->inputs);
    draw_cursor(ui, &strip, step);
    draw_callback_names(ui, &strip, steps);
    draw_overview(ui, &strip, steps_count(steps));
}

/* As wide as it would be with its `widest` label, so that nothing shifts when the label changes. */
static void steady_button(Ui *ui, Rect *rest, const char *widest, Button button) {
    Rect place = cut_left(rest, button_width(ui, &(Button){.label = widest}));
    button.on_card = true;
    draw_button(ui, rect_centred(place, place.width, BUTTON_HEIGHT), &button);
    cut_left(rest, BUTTON_GAP - 2);
}

static void draw_buttons(Ui *ui, Rect *rest) {
    static const char *const strides[] = {"By line", "By callback", "By frame"};
    const StepCursor *cursor = &ui->scene->step;
    steady_button(ui, rest, "←", (Button){"←", .action = {ACTION_STEP, -1, 0}});
    steady_button(ui, rest, "Pause",
                  (Button){cursor->playing ? "Pause" : "Play", .action.kind = ACTION_PLAY});
    steady_button(ui, rest, "→", (Button){"→", .action = {ACTION_STEP, 1, 0}});
    cut_left(rest, 6);
    steady_button(ui, rest, strides[STRIDE_CALLBACK],
                  (Button){strides[cursor->stride], .action.kind = ACTION_SWITCH_STRIDE});
    steady_button(
        ui, rest, "0.5×",
        (Button){ui_format(ui, "%g×", step_cursor_speed(cursor)), .action.kind = ACTION_SPEED});
    cut_left(rest, 12);
}

void transport_view(Ui *ui, Rect area, const ShownStep *step) {
    const Steps *steps = step->outline->steps;
    draw_card(ui, area);
    Rect rest = rect_inset(area, PADDING, 4);
    if (ui->scene->has_controls)
        draw_buttons(ui, &rest);

    const char *total = ui_format(ui, "%s%s", ui_number(ui, (int64_t)steps_count(steps)),
                                  steps_complete(steps) ? "" : "+");
    Text text = {ui_format(ui, "Step %s of %s", total, total), .font = SANS(14, 400),
                 .color = ui->theme->muted, .align = ALIGN_RIGHT, .tabular = true};
    Rect place = cut_right(&rest, ceilf(measure_text(ui->out, &text)));
    text.text = ui_format(ui, "Step %s of %s", ui_number(ui, (int64_t)step->index + 1), total);
    draw_label(ui->out, place, &text);
    cut_right(&rest, PADDING);
    draw_strip(ui, rest, step);
}
