/* What a step lights up in the code: the running expression, and the name that is pointed at. */
#include "app/views/panels/code_parts.h"
#include "app/views/panels/tips.h"
#include "engine/base/language.h"

enum { MOST_BOXES_IN_A_ROW = 8 };

/* The bytes of the shown text that a stretch of the run's covers. Empty if it has been edited. */
static TextSpan bytes_of(const Code *code, Extent extent) {
    uint32_t first = code_shown_line(code, extent.line);
    uint32_t last = code_shown_line(code, extent.end_line);
    if (!first || !last)
        return (TextSpan){0};
    return (TextSpan){
        .start = wrapping_byte_at(code->wrapping, code->listing, first, extent.column),
        .end = wrapping_byte_at(code->wrapping, code->listing, last, extent.end_column)};
}

/* Where those bytes are in one row, without the blanks at either end. Returns how many boxes. */
static size_t boxes_in_row(Ui *ui, const Code *code, uint32_t number, TextSpan span, Rect *boxes) {
    const CodeRow *row = wrapping_row(code->wrapping, number);
    uint32_t start = MAX(span.start, row->start), end = MIN(span.end, row->end);
    while (start < end && g_ascii_isspace(code->listing->text[start]))
        start++;
    while (start < end && g_ascii_isspace(code->listing->text[end - 1]))
        end--;
    if (start >= end)
        return 0;
    TextSpan tokens[CODE_SPANS];
    Text text = code_grid_text(&code->grid, code->listing, row, ui->theme, tokens);
    Rect place = code_grid_place(&code->grid, code->wrapping, number);
    place = rect_centred(place, place.width, MIN(place.height, roundf(text.font.size * 1.55F)));
    return measure_span_in_line(ui->out, place, &text,
                                (TextSpan){start - row->start, .end = end - row->start}, boxes,
                                MOST_BOXES_IN_A_ROW);
}

bool code_mark_expression(Ui *ui, const Code *code) {
    const Step *step = steps_get(code->step->outline->steps, code->step->index);
    TextSpan span =
        step->site.file == code->grid.file ? bytes_of(code, step->extent) : (TextSpan){0};
    if (span.start >= span.end)
        return false;
    Color color = theme_phase_color(ui->theme, code->step->moment->main.phase);
    /* A frame around each row of a whole function would hide more than it shows. */
    bool is_framed = step->extent.line == step->extent.end_line;
    for (uint32_t number = code->grid.top; number < code_end_row(code); number++) {
        Rect boxes[MOST_BOXES_IN_A_ROW];
        size_t count = boxes_in_row(ui, code, number, span, boxes);
        for (size_t i = 0; i < count; i++) {
            Rect box = rect_inset(boxes[i], -1.5F, 0);
            draw_box(ui->out, box, 4, color_fade(color, 0.2F));
            if (is_framed)
                draw_border(ui->out, box, 4, 1.2F, color);
            ui_add_landmark(ui, LANDMARK_EXPRESSION, code->pane, boxes[i]);
        }
    }
    return true;
}

void code_mark_name(Ui *ui, const Code *code) {
    const CodeGrid *grid = &code->grid;
    Point pointer = ui->scene->pointer;
    if (!ui_is_pointed_at(ui, grid->area) || (code->editing && code->editing->has_caret))
        return;
    uint32_t number = code_grid_row_at(grid, pointer.y);
    if (number < grid->top || number >= code_end_row(code))
        return;
    const CodeRow *row = wrapping_row(code->wrapping, number);
    TextSpan tokens[CODE_SPANS];
    Text text = code_grid_text(grid, code->listing, row, ui->theme, tokens);
    float x = pointer.x - code_grid_place(grid, code->wrapping, number).x;
    size_t byte = text.size ? measure_glyph_at(ui->out, &text, x) : SIZE_MAX;
    Site site = {.file = grid->file, .line = code_run_line(code, row->line)};
    if (byte >= text.size || !site.line)
        return;

    Extent name = {0};
    uint32_t column = row->column + (uint32_t)g_utf8_strlen(text.text, (gssize)byte);
    const Variable *variable = step_values_named_at(code->step->values, site, column, &name);
    Rect boxes[MOST_BOXES_IN_A_ROW];
    size_t count = variable ? boxes_in_row(ui, code, number, bytes_of(code, name), boxes) : 0;
    for (size_t i = 0; i < count; i++) {
        const char *value = variable->value.text;
        draw_box(ui->out, rect_inset(boxes[i], -1.5F, 0), 4, color_fade(ui->theme->focus, 0.25F));
        add_tip(ui, rect_centred(boxes[i], boxes[i].width, grid->row_height),
                (Tip){value ? value : _("Not set yet"), variable->name, .is_code = value != NULL});
    }
}
