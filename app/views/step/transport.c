/* The bar below the step view: its buttons, and a timeline with one segment for each step and a gap
   for each stretch that is skipped. Its work is bounded by its width, however long the run is. */
#include "app/views/step/step_panels.h"

#include "engine/base/language.h"

static const float NARROWEST_SEGMENT = 3, SEGMENT_HEIGHT = 12, CURSOR_HEIGHT = 22;
static const float LABEL_HEIGHT = 15, LEAST_LABEL_WIDTH = 26;

typedef struct {
    Rect area;
    Trail trail;
    StepRange shown; /* in places, as is all that is not called an index */
    size_t cursor;
    float pitch; /* from one place to the next */
    float middle;
} Strip;

static float strip_x(const Strip *strip, size_t place) {
    return strip->area.x + ((float)place - (float)strip->shown.first) * strip->pitch;
}

static size_t strip_end(const Strip *strip) {
    return strip->shown.first + strip->shown.count;
}

static bool strip_has(const Strip *strip, size_t place) {
    return place >= strip->shown.first && place < strip_end(strip);
}

static Rect segment(const Strip *strip, size_t first, size_t count, float height) {
    float gap = strip->pitch >= 12 ? 3 : strip->pitch >= 5 ? 1 : 0;
    return (Rect){strip_x(strip, first), strip->middle - height / 2,
                  (float)count * strip->pitch - gap, height};
}

static Color step_color(const Ui *ui, const Step *step) {
    return theme_phase_color(ui->theme, step->type == STEP_TYPE_PAINT ? PHASE_PAINT : step->phase);
}

static bool has_any(const GArray *list, size_t index, size_t count) {
    return outline_count_before(list, index + count) > outline_count_before(list, index);
}

/* A caret under a click or a key, which stands out among thousands of steps. */
static void draw_input_mark(Ui *ui, Point tip) {
    for (int side = -1; side <= 1; side += 2)
        draw_line(ui->out, tip, (Point){tip.x + 4 * (float)side, tip.y + 5}, 2, ui->theme->input);
}

static void draw_segment(Ui *ui, const Strip *strip, size_t first, size_t places) {
    const Theme *theme = ui->theme;
    const Outline *outline = strip->trail.outline;
    size_t index = trail_step(&strip->trail, first);
    size_t count =
        MIN(trail_step(&strip->trail, first + places - 1) + 1, outline->steps_read) - index;
    /* Not always the same one of them, which would beat against a repeating pattern. */
    const Step *step = steps_get(outline->steps, index + first / places % count);
    Color color = color_mix(theme->card, step_color(ui, step), first > strip->cursor ? 0.36F : 1);
    bool rests = step->phase == PHASE_IDLE && step->type != STEP_TYPE_PAINT &&
                 strip->pitch >= NARROWEST_SEGMENT;
    Rect rect = segment(strip, first, places, rests ? 4 : SEGMENT_HEIGHT);
    draw_box(ui->out, rect, strip->pitch >= 5 ? 3 : 0, color);
    if (has_any(outline->outputs, index, count))
        draw_disc(ui->out, (Point){rect_centre(rect).x, strip->middle + 15}, 1.75F, theme->muted);
    if (has_any(outline->inputs, index, count))
        draw_input_mark(ui, (Point){rect_centre(rect).x, strip->middle + 12});
}

/* It stands out while the cursor is in it, or has just come over it. */
static void draw_gap(Ui *ui, const Strip *strip, size_t first, size_t end, size_t steps) {
    const Theme *theme = ui->theme;
    bool is_near = strip->cursor >= first && strip->cursor <= end;
    Rect rect = segment(strip, first, end - first, SEGMENT_HEIGHT + 6);
    rect = rect_inset(rect, rect.width > 8 ? 1.5F : 0, 0);
    draw_border(ui->out, rect, MIN(rect.width / 2, 5), 1, is_near ? theme->text : theme->faint);
    const char *number = ui_number(ui, (int64_t)steps);
    const char *const words[] = {
        ui_words(ui, P_("%s step skipped", "%s steps skipped", (int64_t)steps), number),
        ui_words(ui, _("%s skipped"), number), number, "…"};
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++) {
        Text text = {words[i], .font = SANS(11, 500), .align = ALIGN_CENTRE,
                     .color = is_near ? theme->text : theme->muted};
        if (measure_text(ui->out, &text) + 4 <= rect.width) {
            draw_label(ui->out, rect, &text);
            return;
        }
    }
}

/* Where steps are too many to tell apart, one segment stands for several, and for any gap among
   them that is as narrow. */
static void draw_segments(Ui *ui, const Strip *strip) {
    const Trail *trail = &strip->trail;
    size_t each = (size_t)ceilf(NARROWEST_SEGMENT / strip->pitch);
    for (size_t first = strip->shown.first, end = 0; first < strip_end(strip); first = end) {
        size_t gap = trail_find_gap(trail, first);
        size_t gap_place = gap < trail->gap_count ? trail_gap_place(trail, gap) : SIZE_MAX;
        if (first >= gap_place && (trail->gap_length >= each || gap + 1 == trail->gap_count)) {
            end = MIN(gap_place + trail->gap_length, strip_end(strip));
            draw_gap(ui, strip, first, end, repeats_get(trail->outline->repeats, gap).count);
        } else {
            end = MIN(first + each, strip_end(strip));
            end = trail->gap_length >= each ? MIN(end, gap_place) : end;
            draw_segment(ui, strip, first, end - first);
        }
    }
}

static void draw_cursor(Ui *ui, const Strip *strip, const ShownStep *shown) {
    if (!strip_has(strip, strip->cursor))
        return;
    Rect rect = segment(strip, strip->cursor, 1, CURSOR_HEIGHT);
    bool is_wide = strip->pitch >= 12;
    draw_box(ui->out, rect_centred(rect, MAX(rect.width, 3), rect.height), is_wide ? 3 : 1,
             is_wide ? step_color(ui, steps_get(shown->outline->steps, shown->index))
                     : ui->theme->text);
}

static const char *passage_words(Ui *ui, const Outline *outline, size_t first) {
    static const char *const words[STEP_TYPE_COUNT] = {[STEP_TYPE_PAINT] = NC_("step", "paint"),
                                                       [STEP_TYPE_WAIT] = NC_("step", "wait"),
                                                       [STEP_TYPE_HOST] = NC_("step", "host"),
                                                       [STEP_TYPE_END] = NC_("step", "end")};
    const char *word = words[steps_get(outline->steps, first)->type];
    if (word)
        return C_("step", word);
    const char *name = outline_passage_name(outline, first);
    return language_is_rtl() ? ui_format(ui, ISOLATE_LTR "%s" ISOLATE_END, name) : name;
}

/* Each callback's name, over the steps that it takes. One that is wide enough for a name lies under
   one of the places that are looked at. */
static void draw_callback_names(Ui *ui, const Strip *strip) {
    const Trail *trail = &strip->trail;
    size_t stride = MAX((size_t)(LEAST_LABEL_WIDTH / strip->pitch), 1);
    for (size_t place = strip->shown.first, end = 0; place < strip_end(strip);
         place = MAX(place + stride, end)) {
        size_t index = trail_step(trail, place);
        if (trail_place(trail, index) != place)
            continue;
        StepRange passage = outline_passage(trail->outline, index);
        size_t first = MAX(trail_place(trail, passage.first), strip->shown.first);
        end = MIN(place + passage.first + passage.count - index, strip_end(strip));
        Rect room = {strip_x(strip, first), strip->area.y, (float)(end - first) * strip->pitch - 3,
                     LABEL_HEIGHT};
        if (room.width < LEAST_LABEL_WIDTH)
            continue;
        Text text = {passage_words(ui, trail->outline, passage.first), .font = SANS(11, 500),
                     .color = ui->theme->muted};
        if (room.width > 2 * LEAST_LABEL_WIDTH || measure_text(ui->out, &text) <= room.width)
            draw_label(ui->out, room, &text);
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
    Trail trail = step_cursor_trail(&ui->scene->step, step->outline);
    StepRange shown = step_cursor_shown(&ui->scene->step, trail.length);
    Strip strip = {area,
                   trail,
                   shown,
                   trail_place(&trail, step->index),
                   area.width / (float)shown.count,
                   area.y + LABEL_HEIGHT + 12};
    if (area.width < NARROWEST_SEGMENT)
        return;
    ui_add_hit(ui, (Hit){area, .action.kind = ACTION_STEP_TIMELINE});
    draw_segments(ui, &strip);
    draw_cursor(ui, &strip, step);
    draw_callback_names(ui, &strip);
    draw_overview(ui, &strip, trail.length);
}

/* As wide as it would be with its `widest` label, so that nothing shifts when the label changes. */
static void steady_button(Ui *ui, Rect *rest, const char *widest, Button button) {
    Rect place = cut_left(rest, button_width(ui, &(Button){.label = widest}));
    button.on_card = true;
    draw_button(ui, rect_centred(place, place.width, BUTTON_HEIGHT), &button);
    cut_left(rest, BUTTON_GAP - 2);
}

static const char *wider(Ui *ui, const char *one, const char *other) {
    bool is_one =
        button_width(ui, &(Button){.label = one}) > button_width(ui, &(Button){.label = other});
    return is_one ? one : other;
}

static void draw_buttons(Ui *ui, Rect *rest, bool has_repeats) {
    static const char *const strides[] = {N_("By line"), N_("By callback"), N_("By frame")};
    const StepCursor *cursor = &ui->scene->step;
    steady_button(ui, rest, "←", (Button){"←", .action = {ACTION_STEP, -1, 0}});
    steady_button(ui, rest, wider(ui, _("Pause"), _("Play")),
                  (Button){cursor->playing ? _("Pause") : _("Play"), .action.kind = ACTION_PLAY});
    steady_button(ui, rest, "→", (Button){"→", .action = {ACTION_STEP, 1, 0}});
    cut_left(rest, 6);
    steady_button(ui, rest, wider(ui, _(strides[0]), wider(ui, _(strides[1]), _(strides[2]))),
                  (Button){_(strides[cursor->stride]), .action.kind = ACTION_SWITCH_STRIDE});
    steady_button(
        ui, rest, "0.5×",
        (Button){ui_format(ui, "%g×", step_cursor_speed(cursor)), .action.kind = ACTION_SPEED});
    if (has_repeats)
        steady_button(ui, rest, _("Repeats"),
                      (Button){_("Repeats"), .action.kind = ACTION_SWITCH_REPEATS,
                               .selected = cursor->shows_repeats});
    cut_left(rest, 12);
}

void transport_view(Ui *ui, Rect area, const ShownStep *step) {
    const Steps *steps = step->outline->steps;
    draw_card(ui, area);
    Rect rest = rect_inset(area, PADDING, 4);
    size_t repeating = repeats_total(step->outline->repeats);
    if (ui->scene->has_controls)
        draw_buttons(ui, &rest, repeating > 0);

    const char *total = ui_format(ui, "%s%s", ui_number(ui, (int64_t)steps_count(steps)),
                                  steps_complete(steps) ? "" : "+");
    Text text = {ui_words(ui, _("Step %s of %s"), total, total), .font = SANS(14, 400),
                 .color = ui->theme->muted, .align = ALIGN_RIGHT, .tabular = true};
    Rect place = cut_right(&rest, ceilf(measure_text(ui->out, &text)));
    text.text = ui_words(ui, _("Step %s of %s"), ui_number(ui, (int64_t)step->index + 1), total);
    if (repeating && !ui->scene->step.shows_repeats) {
        place = rect_centred(place, place.width, 36);
        draw_label(ui->out, cut_bottom(&place, 16),
                   &(Text){ui_words(ui, _("%s skipped"), ui_number(ui, (int64_t)repeating)),
                           .font = SANS(12, 400), .color = ui->theme->muted, .align = ALIGN_RIGHT});
    }
    draw_label(ui->out, place, &text);
    cut_right(&rest, PADDING);
    draw_strip(ui, rest, step);
}
