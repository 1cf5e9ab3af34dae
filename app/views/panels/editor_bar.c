/* The editor's buttons, below the code. */
#include "app/views/panels/panels.h"

#include "engine/base/language.h"

static const char *edits_words(const Editing *editing) {
    if (!editing->revision->was_run)
        return _("Ctrl+Enter runs");
    if (editing->edits == EDITS_IN_NO_FILE)
        return _("Not in a file");
    return editing->edits == EDITS_NONE ? _("Esc leaves") : _("Edited");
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
                   &(Text){_("The file has changed on disk. These are your edits."),
                           .font = SANS(12.5F, 600), .align = ALIGN_START,
                           .color = theme->warning});
    bool has_file = edits == EDITS_OF_FILE || edits == EDITS_IN_CONFLICT;
    draw_button_end(ui, &row,
                    &(Button){_("Run"),
                              {ACTION_RUN_CODE, .pane = pane},
                              .on_card = true,
                              .dot = editing->revision->was_run ? 0 : theme->good});
    if (edits != EDITS_NONE)
        draw_button_end(ui, &row,
                        &(Button){has_file ? _("Save") : _("Save a copy"),
                                  {ACTION_SAVE_CODE, .pane = pane},
                                  .on_card = true});
    if (has_file || edits == EDITS_OF_LESSON)
        draw_button_end(ui, &row,
                        &(Button){edits == EDITS_IN_CONFLICT ? _("Load the file") : _("Revert"),
                                  {ACTION_REVERT_CODE, .pane = pane},
                                  .on_card = true});
    cut_start(&row, 7);
    draw_label(ui->out, row,
               &(Text){edits_words(editing), .font = SANS(12, 500), .align = ALIGN_START,
                       .color = theme->muted});
}
