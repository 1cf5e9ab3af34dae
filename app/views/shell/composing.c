/* An input method's unfinished text. It lies over the caret in a box of the app's own, since it is
   not yet part of the code, the answer or the page. */
#include "app/views/shell/parts.h"
#include "app/views/shell/shell.h"

#include <string.h>

static const float LEAST_HEIGHT = 18, MARGIN = 3;

Rect composing_anchor(const Ui *ui, const Scene *scene) {
    Rect caret = ui_find_landmark(ui, LANDMARK_CARET, 0);
    /* With no caret the input method still swallows letters, and this shows where they went. */
    return rect_is_empty(caret) ? rect_centred(scene_area(scene), 1, 2 * LEAST_HEIGHT) : caret;
}

void composing_view(Ui *ui) {
    const Composing *composing = &ui->scene->composing;
    const Theme *theme = ui->theme;
    if (!composing->text)
        return;
    Rect anchor = composing_anchor(ui, ui->scene), area = scene_area(ui->scene);
    float height = MAX(anchor.height, LEAST_HEIGHT);
    Text text = {composing->text, .font = SANS(roundf(height * 0.72F), 400), .color = theme->text};
    Rect line = rect_centred(anchor, measure_text(ui->out, &text), height);
    /* Its end, which is where it grows, stays in the window. */
    line.x = MIN(rect_right(anchor) + MARGIN, rect_right(area) - line.width - 2 * MARGIN);

    Rect box = rect_inset(line, -MARGIN, -1);
    ui_add_landmark(ui, LANDMARK_COMPOSING, 0, box);
    draw_box(ui->out, box, MARGIN, theme->raised);
    if (composing->end > composing->start)
        draw_highlight(ui->out, line, &text,
                       (TextSpan){composing->start, composing->end,
                                  .color = color_mix(theme->raised, theme->focus, 0.4F)});
    else if (composing->start < strlen(composing->text))
        draw_box(
            ui->out,
            (Rect){line.x + measure_caret(ui->out, &text, composing->start), line.y, 1, height}, 0,
            theme->text);
    draw_label(ui->out, line, &text);
    draw_box(ui->out, cut_bottom(&box, 2), 0, theme->focus);
}
