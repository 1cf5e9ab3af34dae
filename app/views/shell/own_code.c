/* The ways to the user's own code: its card in the gallery, and its sheet. */
#include "app/editor/drafts.h"
#include "app/views/shell/parts.h"
#include "engine/base/language.h"

#include <string.h>

static const float DRAFT_HEIGHT = 38;

void own_code_sketch(Ui *ui, Rect area) {
    const Theme *theme = ui->theme;
    const TextSpan spans[] = {{0, 5, .color = theme->keyword}, {12, 18, .color = theme->string}};
    Text text = {"await watch(\"this\")", .font = MONO(15), .color = theme->text, .spans = spans,
                 .span_count = G_N_ELEMENTS(spans)};
    Rect line = rect_centred(area, MIN(measure_text(ui->out, &text) + 4, area.width), 20);
    cut_left(&line, draw_label(ui->out, line, &text) + 2);
    draw_box(ui->out, cut_left(&line, 2), 0, theme->focus);
}

/* The start of the text, on one line. */
static const char *preview_of(Ui *ui, const char *text) {
    g_autoptr(GString) words = g_string_new(NULL);
    for (; *text && (words->len < 120 || (*text & 0xC0) == 0x80); text++)
        if (!g_ascii_isspace(*text))
            g_string_append_c(words, *text);
        else if (words->len && words->str[words->len - 1] != ' ')
            g_string_append_c(words, ' ');
    return ui_format(ui, "%s", words->str);
}

static void draft_row(Ui *ui, Rect row, const Draft *draft, int index) {
    const Theme *theme = ui->theme;
    Button remove = {_("Remove"), {ACTION_REMOVE_DRAFT, index, 0}, .on_card = false};
    Rect end = cut_end(&row, button_width(ui, &remove));
    cut_end(&row, BUTTON_GAP);
    bool pointed_at = add_control(ui, row, CONTROL_RADIUS, (Action){ACTION_OPEN_DRAFT, index, 0});
    draw_box(ui->out, row, CONTROL_RADIUS,
             color_mix(theme->card, theme->raised, pointed_at ? 1 : 0.4F));
    draw_button_end(ui, &end, &remove);

    row = rect_inset(row, 10, 0);
    g_autoptr(GDateTime) time = g_date_time_new_from_unix_local(draft->time / G_USEC_PER_SEC);
    /* Translators: as in strftime. Names of months are English, so use numbers.
     * xgettext:no-c-format */
    const char *format = _("%-d %b %R");
    g_autofree char *when = time ? g_date_time_format(time, format) : g_strdup("");
    Text note = {draft->set_aside ? ui_words(ui, _("set aside · %s"), when) : when,
                 .font = SANS(12, 400), .color = theme->muted};
    draw_label(ui->out, cut_end(&row, measure_text(ui->out, &note)), &note);
    g_autofree char *name = g_filename_display_basename(draft->path);
    draw_label(ui->out, cut_start(&row, 170),
               &(Text){draft->lesson ? draft->lesson : name, .font = SANS(13.5F, 600),
                       .align = ALIGN_START, .color = theme->text});
    draw_label(ui->out, rect_inset(row, GAP, 0),
               &(Text){preview_of(ui, draft->text), .font = MONO(12), .color = theme->muted});
}

static void draft_list(Ui *ui, Rect area, guint rows) {
    const GPtrArray *drafts = ui->scene->drafts;
    guint pages = (drafts->len + rows - 1) / rows;
    guint first = ui->scene->drafts_page % pages * rows;
    guint end = MIN(first + rows, drafts->len);
    Rect head = cut_top(&area, DRAFT_HEIGHT);
    if (pages > 1)
        draw_button_end(ui, &head,
                        &(Button){end < drafts->len ? _("Older ›") : _("‹ Newest"),
                                  .action.kind = ACTION_MORE_DRAFTS});
    Text title = heading_text(ui, _("Drafts"), ui->theme->muted);
    draw_words(ui, &head, &title, 0);
    for (guint i = first; i < end; i++)
        draft_row(ui, rect_inset(cut_top(&area, DRAFT_HEIGHT), 0, 3), g_ptr_array_index(drafts, i),
                  (int)i);
}

void own_code_view(Ui *ui, Rect area) {
    static const float FIXED_HEIGHT = 150;
    static const char *const starters[STARTER_COUNT] = {N_("New script"), N_("New page"),
                                                        N_("New Node script")};
    const Theme *theme = ui->theme;
    guint count = ui->scene->drafts->len;
    guint fit = (guint)CLAMP((area.height - 24 - FIXED_HEIGHT) / DRAFT_HEIGHT - 1, 1, 10);
    guint rows = MIN(count, fit);
    Rect sheet = rect_centred(area, MIN(area.width - 24, 820),
                              FIXED_HEIGHT + (float)(rows ? rows + 1 : 0) * DRAFT_HEIGHT);
    Rect rest = draw_titled_sheet(ui, sheet, _("Your own code"), NULL);
    draw_label(ui->out, cut_top(&rest, 26),
               &(Text){_("Press Ctrl+V to run what you have copied, drop a file on this window, or "
                         "start here:"),
                       .font = SANS(14, 400), .align = ALIGN_START, .color = theme->muted});
    Rect row = cut_top(&rest, 46);
    for (int i = 0; i < STARTER_COUNT; i++)
        draw_button_start(ui, &row,
                          &(Button){_(starters[i]), {ACTION_NEW_CODE, i, 0}, .on_card = true});
    draw_button_start(ui, &row,
                      &(Button){_("Paste"), .action.kind = ACTION_PASTE, .on_card = true});
    draw_button_start(ui, &row,
                      &(Button){_("Open…"), .action.kind = ACTION_OPEN_FILE, .on_card = true});
    if (rows)
        draft_list(ui, rest, rows);
}
