/* The sheet behind Open: a path to type, and what that folder holds. */
#include "app/views/shell/parts.h"

#include "engine/base/language.h"

static const float ENTRY_HEIGHT = 34, LEAST_ENTRY_WIDTH = 250, PROBLEM_HEIGHT = 56;

static void draw_entry(Ui *ui, Rect row, const FolderEntry *entry, int index) {
    const Theme *theme = ui->theme;
    bool pointed_at = add_control(ui, row, CONTROL_RADIUS, (Action){ACTION_CHOOSE, index, 0});
    draw_box(ui->out, row, CONTROL_RADIUS,
             color_mix(theme->card, theme->raised, pointed_at ? 1 : 0.4F));
    row = rect_inset(row, 10, 0);
    bool is_folder = entry->kind == ENTRY_FOLDER;
    if (entry->kind != ENTRY_FILE) {
        Text kind = {is_folder ? _("folder") : _("lesson"), .font = SANS(12, 500),
                     .color = is_folder ? theme->muted : theme->good};
        draw_label(ui->out, cut_end(&row, ceilf(measure_text(ui->out, &kind))), &kind);
        cut_end(&row, BUTTON_GAP);
    }
    draw_label(ui->out, row,
               &(Text){entry->name, .align = ALIGN_START,
                       .font = SANS(13.5F, is_folder ? 400 : 600), .color = theme->text});
}

static void draw_entries(Ui *ui, Rect area, Rect buttons) {
    const Chooser *chooser = &ui->scene->chooser;
    guint count = chooser->entries->len;
    guint columns = MAX((guint)(area.width / LEAST_ENTRY_WIDTH), 1);
    guint rows = (guint)MAX(area.height / ENTRY_HEIGHT, 1), room = rows * columns;
    guint pages = MAX((count + room - 1) / room, 1), page = chooser->page % pages;
    if (pages > 1)
        draw_button_end(ui, &buttons,
                        &(Button){ui_words(ui, _("More (%u of %u)"), page + 1, pages),
                                  .action.kind = ACTION_MORE_CHOICES, .on_card = true});
    for (guint i = 0; i < room && page * room + i < count; i++) {
        Rect column = column_from_start(area, i / rows, columns, BUTTON_GAP);
        guint row = i % rows, index = page * room + i;
        draw_entry(
            ui,
            (Rect){column.x, area.y + (float)row * ENTRY_HEIGHT, column.width, ENTRY_HEIGHT - 5},
            g_ptr_array_index(chooser->entries, index), (int)index);
    }
    if (count == 0)
        draw_label(ui->out, cut_top(&area, ENTRY_HEIGHT),
                   &(Text){_("There is nothing here to open."), .align = ALIGN_START,
                           .font = SANS(14, 400), .color = ui->theme->muted});
}

void chooser_view(Ui *ui, Rect area) {
    static const char *const places[PLACE_COUNT] = {N_("Up a folder"), N_("Home folder"),
                                                    N_("Your lessons")};
    const Chooser *chooser = &ui->scene->chooser;
    Rect sheet = rect_centred(area, MIN(area.width - 24, 860), MIN(area.height - 24, 560));
    ui_add_hit(ui, (Hit){.rect = sheet}); /* so that a near miss does not close it */
    Rect rest = draw_titled_sheet(ui, sheet, _("Open a file or a lesson"), NULL);
    draw_field(ui, cut_top(&rest, 32), chooser->typed, _("Type or paste a path"), true);
    Rect buttons = cut_top(&rest, 50);
    for (int i = 0; i < PLACE_COUNT; i++)
        draw_button_start(ui, &buttons,
                          &(Button){_(places[i]), {ACTION_GO_TO_PLACE, i, 0}, .on_card = true});
    Text note = {chooser->problem, .align = ALIGN_START, .font = SANS(13, 500),
                 .color = ui->theme->bad};
    if (!chooser->problem)
        note = (Text){_("Type the start of a name, and press Enter."), .align = ALIGN_START,
                      .font = SANS(13, 400), .color = ui->theme->muted};
    Rect foot = cut_bottom(&rest, chooser->problem ? PROBLEM_HEIGHT : 20);
    draw_paragraph(ui->out, foot, &note);
    draw_entries(ui, rest, buttons);
}
