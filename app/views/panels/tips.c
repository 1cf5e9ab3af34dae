#include "app/views/panels/tips.h"

#include "app/views/panels/widgets.h"

#include <string.h>

static const float PADDING_ACROSS = 12, PADDING_DOWN = 9, MARGIN = 6, TITLE_HEIGHT = 21;
static const float WIDTH_OF_WORDS = 380, WIDTH_OF_CODE = 560;
enum { COMFORTABLE_LINES = 12 };

static const char *kept(Ui *ui, const char *text) {
    return text ? ui_format(ui, "%s", text) : NULL;
}

bool add_tip(Ui *ui, Rect rect, Tip tip) {
    if (!ui_is_pointed_at(ui, rect))
        return false;
    ui->tip = (Tip){kept(ui, tip.text), kept(ui, tip.title), tip.is_code};
    ui->tip_anchor = draw_visible_part(ui->out, rect);
    return true;
}

bool add_definition(Ui *ui, Rect rect, const Definition *definition) {
    return add_tip(ui, rect, (Tip){_(definition->meaning), .title = _(definition->name)});
}

bool add_term(Ui *ui, Rect rect, Term term) {
    if (term == TERM_NONE)
        return false;
    ui_add_landmark(ui, LANDMARK_TERM, (int)term, rect);
    return add_definition(ui, rect, glossary_term(term));
}

float draw_label_with_tip(Ui *ui, Rect area, const Text *text) {
    if (ui_is_pointed_at(ui, area) && measure_text(ui->out, text) > area.width + 0.5F) {
        const char *whole = ui_format(ui, "%.*s", text->size ? (int)text->size : -1, text->text);
        add_tip(ui, area, (Tip){whole, .is_code = text->font.family == FONT_MONO});
    }
    return draw_label(ui->out, area, text);
}

/* Below the anchor, or else above it, or else wherever it stays in the window. */
static Rect place_beside(Rect anchor, Size size, Rect area) {
    Rect box = {anchor.x, rect_bottom(anchor) + MARGIN, size.width, size.height};
    if (rect_bottom(box) > rect_bottom(area))
        box.y = MAX(anchor.y - MARGIN - box.height, area.y);
    box.x = MAX(MIN(box.x, rect_right(area) - box.width), area.x);
    return box;
}

void tip_view(Ui *ui, Rect area) {
    const Theme *theme = ui->theme;
    const Tip *tip = &ui->tip;
    if (!tip->text)
        return;
    area = rect_inset(area, MARGIN, MARGIN);
    TextSpan code = {0, TEXT_MAX_BYTES, theme->text, .is_code = true};
    Text text = {tip->text, .font = tip->is_code ? MONO(14) : SANS(15, 400), .color = theme->text,
                 .spans = &code, .span_count = tip->is_code};
    Text title = {tip->title ? tip->title : "", .font = tip->is_code ? MONO(13) : SANS(13, 700),
                  .color = theme->muted};
    float above = tip->title ? TITLE_HEIGHT : 0;
    Rect room = rect_inset(area, PADDING_ACROSS, PADDING_DOWN);
    int lines = (int)((room.height - above) / text_line_height(&text));
    float width = MIN(tip->is_code ? WIDTH_OF_CODE : WIDTH_OF_WORDS, room.width);
    Size size = measure_paragraph(ui->out, &text, width, lines);
    if (size.height > COMFORTABLE_LINES * text_line_height(&text)) {
        width = room.width;
        size = measure_paragraph(ui->out, &text, width, lines);
    }
    size.width = CLAMP(measure_text(ui->out, &title), size.width, width) + 2 * PADDING_ACROSS;
    size.height += above + 2 * PADDING_DOWN;

    Rect box = place_beside(ui->tip_anchor, size, area);
    ui_add_landmark(ui, LANDMARK_TIP, 0, box);
    draw_box(ui->out, rect_inset(box, -3, -3), CONTROL_RADIUS + 5, 0x00000030);
    draw_box(ui->out, box, CONTROL_RADIUS + 2, color_mix(theme->card, theme->raised, 0.45F));
    draw_border(ui->out, box, CONTROL_RADIUS + 2, 1, theme->faint);
    Rect rest = rect_inset(box, PADDING_ACROSS, PADDING_DOWN);
    title.align = tip->is_code ? ALIGN_LEFT : ALIGN_START;
    draw_label(ui->out, cut_top(&rest, above), &title);
    rest = paragraph_place(rest, &text, width);
    draw_paragraph(ui->out, rest, &text);
}
