/* The sheet behind "Save as a lesson". */
#include "app/views/shell/parts.h"

#include "engine/base/language.h"

static const float ROW_HEIGHT = 40, FILES_HEIGHT = 60, FULL_HEIGHT = 376, LABEL_WIDTH = 160;

static Rect labelled_row(Ui *ui, Rect *rest, const char *label) {
    Rect row = cut_top(rest, ROW_HEIGHT);
    draw_label(
        ui->out, cut_start(&row, LABEL_WIDTH),
        &(Text){label, .align = ALIGN_START, .font = SANS(13.5F, 600), .color = ui->theme->text});
    cut_start(&row, GAP);
    return row;
}

static void draw_fields(Ui *ui, Rect *rest) {
    static const char *const labels[FORM_FIELDS] = {N_("Title"), N_("In one line"),
                                                    N_("What to look for")};
    const LessonForm *form = &ui->scene->lesson_form;
    for (int i = 0; i < FORM_FIELDS; i++) {
        Rect field = rect_inset(labelled_row(ui, rest, _(labels[i])), 0, 4);
        Action write = {ACTION_WRITE_FIELD, i, 0};
        add_control(ui, field, CONTROL_RADIUS, write);
        draw_field(ui, field, form->typed[i], form->otherwise[i],
                   action_equal(ui->scene->focus, write));
    }
}

static void draw_choice(Ui *ui, Rect *row, const char *label, Action action, bool is_chosen) {
    draw_button_start(ui, row, &(Button){label, action, .selected = is_chosen, .on_card = true});
}

static void draw_files(Ui *ui, Rect *rest) {
    const LessonForm *form = &ui->scene->lesson_form;
    Rect row = labelled_row(ui, rest, _("Files to copy"));
    if (!form->is_copy)
        draw_choice(ui, &row, _("What it has read so far"), (Action){ACTION_SET_FILES, 0, 0},
                    !form->whole_folder);
    draw_choice(ui, &row, _("Its whole folder"), (Action){ACTION_SET_FILES, 1, 0},
                form->whole_folder);
    Rect names = cut_top(rest, MIN(FILES_HEIGHT, rest->height));
    cut_start(&names, LABEL_WIDTH + GAP);
    Text text = {form->problem, .align = ALIGN_START, .font = SANS(13, 500),
                 .color = ui->theme->bad};
    if (!form->problem)
        text = (Text){ui_words(ui, P_("%u file: %s", "%u files: %s", form->file_count),
                               form->file_count, form->file_names),
                      .align = ALIGN_START, .font = SANS(13, 400), .color = ui->theme->muted};
    draw_paragraph(ui->out, rect_inset(names, 0, 2), &text);
}

void lesson_form_view(Ui *ui, Rect area) {
    const LessonForm *form = &ui->scene->lesson_form;
    Rect sheet = rect_centred(area, MIN(area.width - 24, 820), MIN(area.height - 8, FULL_HEIGHT));
    ui_add_hit(ui, (Hit){.rect = sheet}); /* so that a near miss does not lose what is typed */
    Rect rest = draw_titled_sheet(ui, sheet, _("Save as a lesson"), NULL);
    Rect foot = cut_bottom(&rest, ROW_HEIGHT);
    draw_fields(ui, &rest);
    Rect row = labelled_row(ui, &rest, _("It begins with"));
    draw_choice(ui, &row, _("The run"), (Action){ACTION_SET_QUIZ, 0, 0}, !form->quiz);
    draw_choice(ui, &row, _("A prediction"), (Action){ACTION_SET_QUIZ, 1, 0}, form->quiz);
    draw_files(ui, &rest);
    draw_button_end(ui, &foot,
                    &(Button){_("Save the lesson"), .action.kind = ACTION_SAVE_LESSON,
                              .on_card = true, .dot = ui->theme->good});
    draw_label(ui->out, foot,
               &(Text){ui_words(ui, _("It gets a new folder in %s"), form->library),
                       .align = ALIGN_START, .font = SANS(13, 400), .color = ui->theme->muted});
}
