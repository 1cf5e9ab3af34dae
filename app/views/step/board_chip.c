#include "app/views/step/board_chip.h"

static const float CHIP_PADDING = 8, PART_GAP = 6;
enum { SHORTEST_LABEL = 8 };

typedef enum { PART_WORD, PART_LABEL, PART_VERB, PART_OBJECT, PART_PLACE, PART_COUNT } Part;

BoardType board_type(float size) {
    float chip = roundf(size * 1.8F);
    return (BoardType){MONO(size), SANS(size - 1, 500), size * CODE_COLUMN,
                       chip,       roundf(size * 1.5F), chip + 3};
}

float board_text_width(Ui *ui, const char *text, Font font) {
    size_t plain = 0;
    while (g_ascii_isprint(text[plain]))
        plain++;
    if (!text[plain] && (font.family == FONT_MONO || !plain))
        return ceilf((float)plain * font.size * CODE_COLUMN);
    TextSpan span;
    Text whole = in_code_order((Text){text, .font = font}, &span);
    return ceilf(measure_text(ui->out, &whole));
}

Text in_code_order(Text text, TextSpan *span) {
    *span = (TextSpan){0, TEXT_MAX_BYTES, text.color, .is_code = true};
    text.spans = span;
    text.span_count = text.font.family == FONT_MONO;
    return text;
}

static const char *place_text(Ui *ui, const BoardChip *chip, bool with_file) {
    if (!chip->line)
        return NULL;
    return ui_format(ui, "%s:%u", with_file && chip->file ? chip->file : "", chip->line);
}

static Color ink_of(const Theme *theme, const BoardChip *chip) {
    if (chip->look == CHIP_TINTED)
        return theme->text;
    return chip->look == CHIP_SOLID ? theme->on_accent : chip->color;
}

static void read_parts(Ui *ui, const BoardChip *chip, const BoardType *type, Text *parts) {
    Color ink = ink_of(ui->theme, chip);
    Color soft = color_fade(ink, 0.8F);
    Font bold = SANS(type->words.size, 600);
    parts[PART_WORD] = (Text){chip->word, .font = bold, .color = ink};
    parts[PART_LABEL] = (Text){chip->label, .font = type->code, .color = ink};
    parts[PART_VERB] = (Text){chip->verb, .font = type->words, .color = soft};
    parts[PART_OBJECT] = (Text){chip->object, .font = type->code, .color = ink};
    parts[PART_PLACE] = (Text){place_text(ui, chip, true), .font = type->code, .color = soft};
}

/* With the gap after it. */
static float part_width(Ui *ui, const Text *part) {
    return part->text && *part->text ? board_text_width(ui, part->text, part->font) + PART_GAP : 0;
}

static float opener_width(const BoardChip *chip, const BoardType *type) {
    return chip->opener ? ceilf(type->code.size) : 0;
}

float mark_width(Ui *ui, const char *mark, const BoardType *type) {
    return mark ? board_text_width(ui, mark, type->words) + MARK_GAP : 0;
}

float board_chip_width(Ui *ui, const BoardChip *chip, const BoardType *type) {
    Text parts[PART_COUNT];
    read_parts(ui, chip, type, parts);
    float width =
        2 * CHIP_PADDING - PART_GAP + opener_width(chip, type) + mark_width(ui, chip->mark, type);
    for (Part part = 0; part < PART_COUNT; part++)
        width += part_width(ui, &parts[part]);
    return width;
}

const char *board_chip_text(Ui *ui, const BoardChip *chip) {
    Text parts[PART_COUNT];
    BoardType type = board_type(1);
    read_parts(ui, chip, &type, parts);
    const char *text = "";
    for (Part part = 0; part < PART_COUNT; part++)
        if (parts[part].text && *parts[part].text)
            text = ui_format(ui, "%s%s%s", text, *text ? " " : "", parts[part].text);
    return text;
}

/* What matters least goes first: the file, the ends of the label and of the value, the line. */
static void fit_parts(Ui *ui, const BoardChip *chip, const BoardType *type, float room, Text *parts,
                      float *widths) {
    float excess = -room;
    for (Part part = 0; part < PART_COUNT; part++)
        excess += widths[part] = part_width(ui, &parts[part]);
    if (excess > 0.5F && chip->file) {
        parts[PART_PLACE].text = place_text(ui, chip, false);
        excess -= widths[PART_PLACE];
        excess += widths[PART_PLACE] = part_width(ui, &parts[PART_PLACE]);
    }
    float shortest = SHORTEST_LABEL * type->column + PART_GAP;
    float spare_label = MAX(widths[PART_LABEL] - shortest, 0);
    float spare_object = MAX(widths[PART_OBJECT] - shortest, 0);
    if (excess > 0.5F && spare_label + spare_object > 0) {
        float share = MIN(excess / (spare_label + spare_object), 1);
        widths[PART_LABEL] -= share * spare_label;
        widths[PART_OBJECT] -= share * spare_object;
        excess -= share * (spare_label + spare_object);
    }
    if (excess > 0.5F) {
        excess -= widths[PART_PLACE];
        widths[PART_PLACE] = 0;
    }
    if (excess > 0.5F) {
        excess -= widths[PART_VERB] + widths[PART_OBJECT];
        widths[PART_VERB] = widths[PART_OBJECT] = 0;
    }
    widths[PART_LABEL] = MAX(widths[PART_LABEL] - excess, 0);
    if (excess < 0 && widths[PART_VERB] > 0) {
        widths[PART_LABEL] += excess;
        widths[PART_OBJECT] -= excess;
    }
}

void draw_board_chip(Ui *ui, Rect rect, const BoardChip *chip, const BoardType *type) {
    const Theme *theme = ui->theme;
    const float strengths[] = {[CHIP_SOLID] = 1, [CHIP_TINTED] = 0.26F, [CHIP_HOLLOW] = 0};
    draw_box(ui->out, rect, CONTROL_RADIUS,
             color_mix(theme->card, chip->color, strengths[chip->look]));
    if (chip->look == CHIP_HOLLOW)
        draw_border(ui->out, rect, CONTROL_RADIUS, 1, chip->color);
    Rect rest = rect_inset(rect, CHIP_PADDING, 0);
    if (chip->opener)
        draw_label(ui->out, cut_left(&rest, opener_width(chip, type)),
                   &(Text){chip->opener, .font = type->code, .color = ink_of(theme, chip)});
    Text parts[PART_COUNT];
    read_parts(ui, chip, type, parts);
    if (chip->mark)
        draw_label(ui->out, cut_right(&rest, mark_width(ui, chip->mark, type)),
                   &(Text){chip->mark, .font = type->words, .color = parts[PART_PLACE].color,
                           .align = ALIGN_RIGHT});
    float widths[PART_COUNT];
    fit_parts(ui, chip, type, rest.width + PART_GAP, parts, widths);
    for (Part part = 0; part < PART_COUNT; part++) {
        if (widths[part] <= PART_GAP)
            continue;
        Rect place = cut_left(&rest, widths[part] - PART_GAP);
        TextSpan span;
        Text text = in_code_order(parts[part], &span);
        if (text.text)
            draw_label(ui->out, place, &text);
        cut_left(&rest, PART_GAP);
    }
}
