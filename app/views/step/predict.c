/* Predict, then reveal: the shuffled lines, and afterwards the guess beside the console. */
#include "app/views/step/step_panels.h"

#include "engine/base/language.h"

#include <string.h>

static const float TALLEST_ROW = 44;
enum { QUOTED_CHARACTERS = 22 };

static const char *card_words(const Ui *ui, const Outline *outline, int card) {
    const char *text = prediction_card_text(&ui->scene->prediction, outline, card);
    return *text ? text : _("(an empty line)");
}

static void draw_card_row(Ui *ui, Rect row, const Outline *outline, int card) {
    const Theme *theme = ui->theme;
    int place = prediction_place_of(&ui->scene->prediction, card);
    float size = floorf(CLAMP(row.height * 0.55F, 9, 16));
    Rect number = cut_start(&row, 2 * size);
    cut_start(&row, GAP);
    if (place >= 0)
        draw_label(ui->out, number,
                   &(Text){ui_format(ui, "%d.", place + 1), .right_to_left = language_is_rtl(),
                           .font = SANS(size, 600), .color = theme->text, .align = ALIGN_END,
                           .tabular = true});

    Color fill = place >= 0 ? theme->raised : theme->card;
    if (add_control(ui, row, CONTROL_RADIUS, (Action){ACTION_PICK_LINE, card, 0}))
        fill = color_mix(fill, theme->text, 0.1F);
    draw_box(ui->out, row, CONTROL_RADIUS, fill);
    if (place < 0)
        draw_border(ui->out, row, CONTROL_RADIUS, 1, theme->line);
    draw_label(ui->out, cut_start(&row, 2.4F * size),
               &(Text){ui_format(ui, "%c", 'A' + card), .font = SANS(size - 2, 700),
                       .color = theme->keyword, .align = ALIGN_CENTRE});
    cut_end(&row, GAP);
    Text line = {card_words(ui, outline, card), .font = MONO(size), .color = theme->text};
    set_printed_direction(&line, line.text);
    line.align = ALIGN_START; /* beside its letter */
    draw_label(ui->out, row, &line);
}

/* The guess so far, and under it the lines that are left. */
static void draw_cards(Ui *ui, Rect area, const Outline *outline) {
    const Prediction *prediction = &ui->scene->prediction;
    float parting = MIN(PADDING, area.height / 30);
    float pitch = floorf(MIN((area.height - parting) / (float)prediction->count, TALLEST_ROW));
    float gap = floorf(pitch / 14);
    for (int place = 0; place < prediction->placed; place++)
        draw_card_row(ui, rect_inset(cut_top(&area, pitch), 0, gap), outline,
                      prediction->guess[place]);
    cut_top(&area, prediction->placed ? parting : 0);
    for (int card = 0; card < prediction->count; card++)
        if (prediction_place_of(prediction, card) < 0)
            draw_card_row(ui, rect_inset(cut_top(&area, pitch), 0, gap), outline, card);
}

void predict_view(Ui *ui, Rect area, const Outline *outline) {
    const Theme *theme = ui->theme;
    const Prediction *prediction = &ui->scene->prediction;
    Rect rest = rect_inset(draw_card(ui, area), 4, 4);
    const char *question = _("In what order does it print these?");
    if (outline->printed > prediction->count)
        question = ui_words(ui,
                            P_("In what order does its first %d line print?",
                               "In what order do its first %d lines print?", prediction->count),
                            prediction->count);
    draw_label(
        ui->out, cut_top(&rest, 28),
        &(Text){question, .font = SANS(18, 600), .align = ALIGN_START, .color = theme->text});
    draw_label(ui->out, cut_top(&rest, 22),
               &(Text){_("Click the lines in turn, or type their letters."), .font = SANS(13, 400),
                       .align = ALIGN_START, .color = theme->muted});
    cut_top(&rest, 8);

    Rect foot = cut_bottom(&rest, BUTTON_HEIGHT);
    cut_bottom(&rest, 6);
    draw_cards(ui, rest, outline);
    draw_button_end(ui, &foot,
                    &(Button){prediction->placed ? _("Reveal") : _("Just step through"),
                              .action.kind = ACTION_REVEAL, .on_card = true});
    draw_button_end(ui, &foot,
                    &(Button){_("Undo"), .action.kind = ACTION_UNDO_PICK, .on_card = true,
                              .disabled = !prediction->placed});
    draw_label(ui->out, foot,
               &(Text){ui_words(ui, _("%d of %d placed"), prediction->placed, prediction->count),
                       .font = SANS(13, 400), .align = ALIGN_START, .color = theme->muted,
                       .tabular = true});
}

void verdict_view(Ui *ui, Rect area, const Outline *outline) {
    const Theme *theme = ui->theme;
    const Prediction *prediction = &ui->scene->prediction;
    int mistake = prediction_first_mistake(prediction, outline);
    const char *lead = mistake < 0 ? _("✓ Right.") : _("✗ Not quite.");
    const char *words = _("That is the order.");
    if (mistake >= 0)
        words = ui_words(
            ui, _("Number %d is %s, not %s."), mistake + 1,
            quoted_words(ui, outline->lines[mistake].text, QUOTED_CHARACTERS),
            quoted_words(ui, prediction_card_text(prediction, outline, prediction->guess[mistake]),
                         QUOTED_CHARACTERS));
    else if (prediction->placed < prediction->count)
        words = ui_words(ui,
                         P_("So far: you placed %d of the %d line.",
                            "So far: you placed %d of the %d lines.", prediction->count),
                         prediction->placed, prediction->count);
    Color color = mistake < 0 ? theme->good : theme->bad;
    draw_box(ui->out, area, CARD_RADIUS, color_mix(theme->card, color, 0.14F));
    Text text = {ui_format(ui, "%s %s", lead, words),
                 .font = SANS(15, 400),
                 .align = ALIGN_START,
                 .color = theme->text,
                 .spans = &(TextSpan){0, strlen(lead), color, .bold = true},
                 .span_count = 1};
    Rect inside = rect_inset(area, PADDING, 0);
    while (text.font.size > 11 && measure_text(ui->out, &text) > inside.width)
        text.font.size--;
    draw_label(ui->out, inside, &text);
}

void guess_view(Ui *ui, Rect area, const ShownStep *step) {
    const Theme *theme = ui->theme;
    const Prediction *prediction = &ui->scene->prediction;
    draw_card(ui, area);
    Rect rest = rect_inset(area, PADDING, 6);
    draw_heading(ui, &rest, _("Your guess"), NULL);
    int printed = 0;
    while (printed < prediction->placed && step->outline->lines[printed].step <= step->index)
        printed++;
    /* Like the console beside it, it scrolls to keep the newest line in view. */
    Text text = console_text("", 0, rest.width);
    int rows = (int)((rest.height + 0.5F) / text.line_height);
    int first = MAX(printed - rows, 0);
    for (int place = first; place < MIN(first + rows, prediction->placed); place++) {
        Rect row = cut_top(&rest, text.line_height);
        bool is_right = prediction_is_right_at(prediction, step->outline, place);
        Rect mark = cut_left(&row, 20);
        if (place < printed)
            draw_label(ui->out, mark,
                       &(Text){is_right ? "✓" : "✗", .font = SANS(13, 700),
                               .color = is_right ? theme->good : theme->bad});
        text.text = card_words(ui, step->outline, prediction->guess[place]);
        set_printed_direction(&text, text.text);
        text.color = place < printed ? theme->text : theme->faint;
        draw_label(ui->out, row, &text);
    }
}
