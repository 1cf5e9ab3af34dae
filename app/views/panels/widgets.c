#include "app/views/panels/widgets.h"

#include "app/gfx/direction.h"
#include "engine/base/language.h"
#include "engine/base/words.h"

#include <string.h>

static const float BUTTON_PADDING = 12, DOT_ROOM = 16, CHIP_PADDING = 8;

Rect draw_card(Ui *ui, Rect rect) {
    draw_box(ui->out, rect, CARD_RADIUS, ui->theme->card);
    return rect_inset(rect, PADDING, 8);
}

Text heading_text(Ui *ui, const char *text, Color color) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autofree char *capitals = g_utf8_strup(valid, -1);
    float size = language_is_rtl() ? 12 : 11; /* Such scripts have no capitals. */
    return (Text){.text = ui_format(ui, "%s", capitals),
                  .font = SANS(size, 600),
                  .color = color,
                  .spacing = 0.7F};
}

void draw_heading(Ui *ui, Rect *rest, const char *title, const char *note) {
    Rect row = cut_top(rest, HEADING_HEIGHT);
    Text text = heading_text(ui, title, ui->theme->muted);
    draw_words(ui, &row, &text, GAP);
    if (note)
        draw_label(ui->out, row,
                   &(Text){note, .font = SANS(11, 500), .color = ui->theme->muted,
                           .align = ALIGN_END, .tabular = true});
}

void draw_words(Ui *ui, Rect *rest, const Text *text, float gap) {
    Text at_start = *text;
    at_start.align = ALIGN_START;
    cut_start(rest, draw_label(ui->out, *rest, &at_start) + gap);
}

Rect paragraph_place(Rect box, const Text *text, float width) {
    if (text_in_language(text).right_to_left)
        box.x = rect_right(box) - width;
    box.width = width;
    return box;
}

bool add_control(Ui *ui, Rect rect, float radius, Action action) {
    if (!ui->covered && action_equal(ui->scene->focus, action))
        draw_border(ui->out, rect_inset(rect, -3, -3), radius + 3, 2, ui->theme->focus);
    return ui_add_hit(ui, (Hit){rect, action, .focusable = true});
}

static Text button_text(const Button *button, const Theme *theme) {
    return (Text){button->label, .font = SANS(14, 500), .align = ALIGN_CENTRE,
                  .color = button->disabled ? theme->faint : theme->text};
}

float button_width(Ui *ui, const Button *button) {
    Text text = button_text(button, ui->theme);
    return ceilf(measure_text(ui->out, &text)) + 2 * BUTTON_PADDING + (button->dot ? DOT_ROOM : 0);
}

void draw_button(Ui *ui, Rect rect, const Button *button) {
    const Theme *theme = ui->theme;
    Color fill = button->selected || button->on_card ? theme->raised : theme->card;
    if (!button->disabled && add_control(ui, rect, CONTROL_RADIUS, button->action))
        fill = color_mix(fill, theme->text, ui->scene->pressed ? 0.2F : 0.1F);
    draw_box(ui->out, rect, CONTROL_RADIUS, fill);
    if (button->selected)
        draw_box(ui->out, (Rect){rect.x + 8, rect_bottom(rect) - 2, rect.width - 16, 2}, 1,
                 theme->text);
    Rect inside = rect_inset(rect, BUTTON_PADDING - 1, 0);
    if (button->dot)
        draw_disc(ui->out, (Point){cut_left(&inside, DOT_ROOM).x + 6, rect_centre(rect).y}, 5,
                  button->dot);
    Text text = button_text(button, theme);
    draw_label(ui->out, inside, &text);
}

void draw_button_left(Ui *ui, Rect *rest, const Button *button) {
    Rect place = cut_left(rest, button_width(ui, button));
    draw_button(ui, rect_centred(place, place.width, BUTTON_HEIGHT), button);
    cut_left(rest, BUTTON_GAP);
}

void draw_button_right(Ui *ui, Rect *rest, const Button *button) {
    Rect place = cut_right(rest, button_width(ui, button));
    draw_button(ui, rect_centred(place, place.width, BUTTON_HEIGHT), button);
    cut_right(rest, BUTTON_GAP);
}

void draw_button_start(Ui *ui, Rect *rest, const Button *button) {
    (language_is_rtl() ? draw_button_right : draw_button_left)(ui, rest, button);
}

void draw_button_end(Ui *ui, Rect *rest, const Button *button) {
    (language_is_rtl() ? draw_button_left : draw_button_right)(ui, rest, button);
}

void set_printed_direction(Text *text, const char *line) {
    text->right_to_left = begins_right_to_left(line);
    text->align = text->right_to_left ? ALIGN_RIGHT : ALIGN_LEFT;
}

void draw_field(Ui *ui, Rect field, const char *typed, const char *hint, bool has_keys) {
    const Theme *theme = ui->theme;
    draw_box(ui->out, field, CONTROL_RADIUS, theme->ground);
    draw_border(ui->out, field, CONTROL_RADIUS, 1, has_keys ? theme->focus : theme->line);
    Rect inside = rect_inset(field, 8, 5);
    Text text = {typed, .font = SANS(14, 400), .color = theme->text};
    float width = measure_text(ui->out, &text);
    float x = inside.x + MIN(0, inside.width - width - 2);
    draw_push_clip(ui->out, rect_inset(field, 8, 0));
    if (!*typed)
        draw_label(ui->out, inside, &(Text){hint, .font = text.font, .color = theme->muted});
    draw_label(ui->out, (Rect){x, inside.y, width, inside.height}, &text);
    Rect caret = {x + width, inside.y, 1, inside.height};
    if (has_keys) {
        draw_box(ui->out, caret, 0, theme->text);
        ui_add_landmark(ui, LANDMARK_CARET, 0, caret);
    }
    draw_pop(ui->out);
}

const char *job_words(Ui *ui, JobKind kind, const char *name) {
    const char *label = C_("job", job_kinds[kind].label);
    if (!*name || g_str_equal(name, job_kinds[kind].label))
        return label;
    if (kind == JOB_INPUT)
        return name;
    if (kind == JOB_AWAIT)
        return ui_words(ui, _("%s after await"), name);
    return ui_words(ui, "%s · %s", label, name);
}

const char *ui_duration(Ui *ui, Nanos duration) {
    return ui_format(ui, "%s", duration_words(duration).text);
}

const char *ui_number(Ui *ui, int64_t number) {
    return ui_format(ui, "%s", number_words(number).text);
}

/* Directional isolates keep right-to-left text from reordering the sentence around it. */
const char *quoted_words(Ui *ui, const char *text, long characters) {
    g_autofree char *valid = g_utf8_make_valid(text, (gssize)strnlen(text, 512));
    bool is_long = g_utf8_strlen(g_strstrip(g_strdelimit(valid, "\r\n\t", ' ')), -1) > characters;
    if (is_long)
        *g_utf8_offset_to_pointer(valid, characters - 1) = '\0';
    return ui_format(ui, _("“%s”"),
                     ui_format(ui, ISOLATE_START "%s%s" ISOLATE_END, valid, is_long ? "…" : ""));
}

Chip job_chip(Ui *ui, const MomentJob *job) {
    return (Chip){.name = job_words(ui, job->kind, job->name),
                  .line = job->site.line,
                  .color = theme_job_color(ui->theme, job->kind)};
}

static Text chip_text(const char *text, Color color) {
    return (Text){text, .font = MONO(12), .color = color};
}

/* The part that stays when a long name has to be cut. */
static const char *chip_suffix(Ui *ui, const Chip *chip) {
    return ui_format(ui, "%s%s%s", chip->line ? ui_format(ui, " :%u", chip->line) : "",
                     chip->count > 1 ? " ×" : "",
                     chip->count > 1 ? ui_number(ui, chip->count) : "");
}

float chip_width(Ui *ui, const Chip *chip) {
    Text name = chip_text(chip->name, 0);
    Text suffix = chip_text(chip_suffix(ui, chip), 0);
    return ceilf(measure_text(ui->out, &name) + measure_text(ui->out, &suffix)) + 2 * CHIP_PADDING;
}

void draw_chip(Ui *ui, Rect rect, const Chip *chip) {
    const Theme *theme = ui->theme;
    Color ink = chip->hollow ? chip->color : theme->on_accent;
    if (chip->hollow)
        draw_border(ui->out, rect, CONTROL_RADIUS, 1, chip->color);
    else
        draw_box(ui->out, rect, CONTROL_RADIUS, chip->color);
    Rect inside = rect_inset(rect, CHIP_PADDING, 0);
    Text name = chip_text(chip->name, ink);
    Text suffix = chip_text(chip_suffix(ui, chip), color_fade(ink, chip->line ? 0.75F : 1));
    draw_label(ui->out, cut_right(&inside, measure_text(ui->out, &suffix)), &suffix);
    draw_label(ui->out, inside, &name);
}

static Text more_text(Ui *ui, int64_t count) {
    return chip_text(ui_format(ui, "+%s", ui_number(ui, count)), ui->theme->text);
}

float draw_chips(Ui *ui, Rect area, const Chip *chips, size_t count, int64_t more) {
    float height = MIN(CHIP_HEIGHT, area.height);
    int64_t left_out = more;
    for (size_t i = 0; i < count; i++)
        left_out += MAX(chips[i].count, 1);
    if (height < 14 || left_out == 0)
        return 0;
    Text longest_more = more_text(ui, left_out);
    float more_width = measure_text(ui->out, &longest_more) + CHIP_GAP;

    Rect row = {area.x, area.y, area.width, height};
    for (size_t i = 0; i < count; i++) {
        int64_t after = left_out - MAX(chips[i].count, 1);
        float width = chip_width(ui, &chips[i]);
        if (width > row.width && row.x > area.x &&
            rect_bottom(row) + CHIP_GAP + height <= rect_bottom(area))
            row = (Rect){area.x, rect_bottom(row) + CHIP_GAP, area.width, height};
        bool is_last_row = rect_bottom(row) + CHIP_GAP + height > rect_bottom(area);
        float room = row.width - (after > 0 && (is_last_row || i + 1 == count) ? more_width : 0);
        if (width > room && row.x > area.x)
            break;
        draw_chip(ui, cut_left(&row, MIN(width, room)), &chips[i]);
        cut_left(&row, CHIP_GAP);
        left_out = after;
    }
    if (left_out > 0) {
        Text text = more_text(ui, left_out);
        draw_label(ui->out, row, &text);
    }
    return rect_bottom(row) - area.y;
}

void draw_scroll_bar(Ui *ui, Rect area, float at, float shown, float whole, Action action) {
    if (shown >= whole)
        return;
    bool has_focus = action_equal(ui->scene->focus, action);
    Rect bar = cut_right(&area, has_focus ? 5 : 3);
    bar.height = MAX(area.height * shown / whole, MIN(16, area.height));
    bar.y += (area.height - bar.height) * CLAMP(at / (whole - shown), 0, 1);
    draw_box(ui->out, bar, 2, has_focus ? ui->theme->focus : ui->theme->line);
}
