/* The editor's buttons, below the code. */
#include "app/views/panels/panels.h"

static const char *edits_words(const Editing *editing) {
    if (!editing->revision->was_run)
        return "Ctrl+Enter runs";
    if (editing->edits == EDITS_IN_NO_FILE)
        return "Not in a file";
    return editing->edits == EDITS_NONE ? "Esc leaves" : "Edited";
}

void editor_bar_view(Ui *ui, Rect *rest, int pane) {
    const Theme *theme = ui->theme;
    const Editing *editing = &ui->scene->panes[pane].editing;
    EditsKind edits = editing->edits;
    if (!editing->revision || (!editing->has_caret && edits == EDITS_NONE))
        return;
    Rect row = rect_inset(cut_bottom(rest, BUTTON_HEIGHT), 3, 0);
    cut_bottom(rest, 4);
    if (edits == EDITS_IN_CONFLICT)
        draw_label(ui->out, rect_inset(cut_bottom(rest, 22), 10, 0),
                   &(Text){"The file has changed on disk. These are your edits.",
                           .font = SANS(12.5F, 600), .color = theme->warning});
    bool has_file = edits == EDITS_OF_FILE || edits == EDITS_IN_CONFLICT;
    draw_button_right(ui, &row,
                      &(Button){"Run",
                                {ACTION_RUN_CODE, .pane = pane},
                                .on_card = true,
                                .dot = editing->revision->was_run ? 0 : theme->good});
    if (edits != EDITS_NONE)
        draw_button_right(ui, &row,
                          &(Button){has_file ? "Save" : "Save a copy",
                                    {ACTION_SAVE_CODE, .pane = pane},
                                    .on_card = true});
    if (has_file || edits == EDITS_OF_LESSON)
        draw_button_right(ui, &row,
                          &(Button){edits == EDITS_IN_CONFLICT ? "Load the file" : "Revert",
                                    {ACTION_REVERT_CODE, .pane = pane},
                                    .on_card = true});
    cut_left(&row, 7);
    draw_label(ui->out, row,
               &(Text){edits_words(editing), .font = SANS(12, 500), .color = theme->muted});
}
