/* The ways to the user's own code: its card in the gallery, its sheet, and the editor's bar. */
#include "app/editor/drafts.h"
#include "app/views/panels/panels.h"

#include <string.h>

static const float DRAFT_HEIGHT = 38;

static const char *edits_words(const Editing *editing) {
    if (!editing->revision->was_run)
        return "Ctrl+Enter runs";
    if (editing->edits == EDITS_IN_NO_FILE)
        return "Not in a file";
    return editing->edits == EDITS_NONE ? "Esc leaves" : "Edited";
}

void editor_bar_view(Canvas *canvas, Rect *rest, int pane) {
    const Theme *theme = canvas->theme;
    const Editing *editing = &canvas->scene->panes[pane].editing;
    EditsKind edits = editing->edits;
    if (!editing->revision || (!editing->has_caret && edits == EDITS_NONE))
        return;
    Rect row = rect_inset(cut_bottom(rest, BUTTON_HEIGHT), 3, 0);
    cut_bottom(rest, 4);
    if (edits == EDITS_IN_CONFLICT)
        draw_label(canvas->out, rect_inset(cut_bottom(rest, 22), 10, 0),
                   &(Text){"The file has changed on disk. These are your edits.",
                           .font = SANS(12.5F, 600), .color = theme->warning});
    bool has_file = edits == EDITS_OF_FILE || edits == EDITS_IN_CONFLICT;
    draw_button_right(canvas, &row,
                      &(Button){"Run",
                                {ACTION_RUN_CODE, .pane = pane},
                                .on_card = true,
                                .dot = editing->revision->was_run ? 0 : theme->good});
    if (edits != EDITS_NONE)
        draw_button_right(canvas, &row,
                          &(Button){has_file ? "Save" : "Save a copy",
                                    {ACTION_SAVE_CODE, .pane = pane},
                                    .on_card = true});
    if (has_file || edits == EDITS_OF_LESSON)
        draw_button_right(canvas, &row,
                          &(Button){edits == EDITS_IN_CONFLICT ? "Load the file" : "Revert",
                                    {ACTION_REVERT_CODE, .pane = pane},
                                    .on_card = true});
    cut_left(&row, 7);
    draw_label(canvas->out, row,
               &(Text){edits_words(editing), .font = SANS(12, 500), .color = theme->muted});
}

void own_code_sketch(Canvas *canvas, Rect area) {
    const Theme *theme = canvas->theme;
    const TextSpan spans[] = {{0, 5, theme->keyword, false}, {12, 18, theme->string, false}};
    Text text = {"await watch(\"this\")", .font = MONO(15), .color = theme->text, .spans = spans,
                 .span_count = G_N_ELEMENTS(spans)};
    Rect line = rect_centred(area, MIN(measure_text(canvas->out, &text) + 4, area.width), 20);
    draw_words(canvas, &line, &text, 2);
    draw_box(canvas->out, cut_left(&line, 2), 0, theme->focus);
}

/* The start of the text, on one line. */
static const char *preview_of(Canvas *canvas, const char *text) {
    g_autoptr(GString) words = g_string_new(NULL);
    for (; *text && (words->len < 120 || (*text & 0xC0) == 0x80); text++)
        if (!g_ascii_isspace(*text))
            g_string_append_c(words, *text);
        else if (words->len && words->str[words->len - 1] != ' ')
            g_string_append_c(words, ' ');
    return canvas_format(canvas, "%s", words->str);
}

static void draft_row(Canvas *canvas, Rect row, const Draft *draft, int index) {
    const Theme *theme = canvas->theme;
    Button remove = {"Remove", {ACTION_REMOVE_DRAFT, index, 0}, .on_card = false};
    Rect end = cut_right(&row, button_width(canvas, &remove));
    cut_right(&row, BUTTON_GAP);
    bool pointed_at =
        add_control(canvas, row, CONTROL_RADIUS, (Action){ACTION_OPEN_DRAFT, index, 0});
    draw_box(canvas->out, row, CONTROL_RADIUS,
             color_mix(theme->card, theme->raised, pointed_at ? 1 : 0.4F));
    draw_button_right(canvas, &end, &remove);

    row = rect_inset(row, 10, 0);
    g_autoptr(GDateTime) time = g_date_time_new_from_unix_local(draft->time / G_USEC_PER_SEC);
    g_autofree char *when = time ? g_date_time_format(time, "%-d %b %R") : NULL;
    Text note = {
        canvas_format(canvas, "%s%s", draft->set_aside ? "set aside · " : "", when ? when : ""),
        .font = SANS(12, 400), .color = theme->muted};
    draw_label(canvas->out, cut_right(&row, measure_text(canvas->out, &note)), &note);
    g_autofree char *name = g_filename_display_basename(draft->path);
    draw_label(canvas->out, cut_left(&row, 170),
               &(Text){draft->lesson ? draft->lesson : name, .font = SANS(13.5F, 600),
                       .color = theme->text});
    draw_label(canvas->out, rect_inset(row, GAP, 0),
               &(Text){preview_of(canvas, draft->text), .font = MONO(12), .color = theme->muted});
}

static void draft_list(Canvas *canvas, Rect area, guint rows) {
    const GPtrArray *drafts = canvas->scene->drafts;
    guint pages = (drafts->len + rows - 1) / rows;
    guint first = canvas->scene->drafts_page % pages * rows;
    guint end = MIN(first + rows, drafts->len);
    Rect head = cut_top(&area, DRAFT_HEIGHT);
    if (pages > 1)
        draw_button_right(canvas, &head,
                          &(Button){end < drafts->len ? "Older ›" : "‹ Newest",
                                    .action.kind = ACTION_MORE_DRAFTS});
    Text title = heading_text(canvas, "Drafts", canvas->theme->muted);
    draw_label(canvas->out, head, &title);
    for (guint i = first; i < end; i++)
        draft_row(canvas, rect_inset(cut_top(&area, DRAFT_HEIGHT), 0, 3),
                  g_ptr_array_index(drafts, i), (int)i);
}

void own_code_view(Canvas *canvas, Rect area) {
    static const float FIXED_HEIGHT = 150;
    static const char *const starters[STARTER_COUNT] = {"New script", "New page",
                                                        "New Node script"};
    const Theme *theme = canvas->theme;
    guint count = canvas->scene->drafts->len;
    guint fit = (guint)CLAMP((area.height - 24 - FIXED_HEIGHT) / DRAFT_HEIGHT - 1, 1, 10);
    guint rows = MIN(count, fit);
    Rect sheet = rect_centred(area, MIN(area.width - 24, 820),
                              FIXED_HEIGHT + (float)(rows ? rows + 1 : 0) * DRAFT_HEIGHT);
    Rect rest = draw_titled_sheet(canvas, sheet, "Your own code");
    draw_label(canvas->out, cut_top(&rest, 26),
               &(Text){"Press Ctrl+V to run what you have copied, drop a file on this window, or "
                       "start here:",
                       .font = SANS(14, 400), .color = theme->muted});
    Rect row = cut_top(&rest, 46);
    for (int i = 0; i < STARTER_COUNT; i++)
        draw_button_left(canvas, &row,
                         &(Button){starters[i], {ACTION_NEW_CODE, i, 0}, .on_card = true});
    draw_button_left(canvas, &row,
                     &(Button){"Paste", .action.kind = ACTION_PASTE, .on_card = true});
    if (rows)
        draft_list(canvas, rest, rows);
}
