/* What lies over the whole window. */
#include "app/scene/keys.h"
#include "app/views/shell/parts.h"
#include "engine/base/language.h"

static void draw_sheet(Ui *ui, Rect sheet) {
    draw_box(ui->out, rect_inset(sheet, -5, -5), CARD_RADIUS + 5, 0x00000040);
    draw_box(ui->out, sheet, CARD_RADIUS, ui->theme->card);
    draw_border(ui->out, sheet, CARD_RADIUS, 1, ui->theme->line);
}

Rect draw_titled_sheet(Ui *ui, Rect sheet, const char *title, const Button *other) {
    draw_sheet(ui, sheet);
    Rect rest = rect_inset(sheet, SHEET_PADDING, 16);
    Rect head = cut_top(&rest, 36);
    draw_button_end(ui, &head, &(Button){_("Close"), {ACTION_DISMISS, 1, 0}, .on_card = true});
    if (other)
        draw_button_end(ui, &head, other);
    draw_label(
        ui->out, head,
        &(Text){title, .align = ALIGN_START, .font = SANS(17, 700), .color = ui->theme->text});
    cut_top(&rest, 8);
    return rest;
}

static bool is_listed(const Key *key, SceneMode mode) {
    return key->meaning && key->modes & IN_MODE(mode);
}

static void key_list(Ui *ui, Rect area) {
    const Theme *theme = ui->theme;
    size_t count = 0;
    for (const Key *key = keys; key->chords[0]; key++)
        count += is_listed(key, ui->scene->mode);
    size_t rows = MAX((count + 1) / 2, 1);
    Rect sheet =
        rect_centred(area, MIN(area.width - 24, 900), MIN(area.height - 24, (float)rows * 30 + 76));
    Button terms = {_("Terms"), {ACTION_SHOW_TERMS, 0, 0}, .on_card = true};
    Rect rest = draw_titled_sheet(ui, sheet, _("Keys"),
                                  IN_MODE(ui->scene->mode) & IN_PAGES ? &terms : NULL);

    size_t index = 0;
    for (const Key *key = keys; key->chords[0]; key++) {
        if (!is_listed(key, ui->scene->mode))
            continue;
        Rect row = rect_row(column_from_start(rest, index / rows, 2, 12), index % rows, rows, 0);
        draw_label(ui->out, cut_start(&row, 124),
                   &(Text){key->shown ? key->shown : key->chords[0], .font = MONO(13),
                           .align = ALIGN_START, .color = theme->keyword});
        draw_label(ui->out, row,
                   &(Text){_(key->meaning), .align = ALIGN_START, .font = SANS(13.5F, 400),
                           .color = theme->text});
        index++;
    }
}

/* Hangs from the control that opened it. `chosen` is an index, or -1. */
static void draw_menu(Ui *ui, Rect area, ActionKind opener, ActionKind choice,
                      const char *const labels[], size_t count, ptrdiff_t chosen) {
    int pane = ui->scene->overlay_pane;
    const Hit *anchor = ui_find_hit(ui, (Action){opener, .pane = pane});
    if (!anchor && opener != ACTION_LIST_LANGUAGES)
        return;
    /* A key can open it where there is no such control. */
    Rect from = anchor ? anchor->rect : (Rect){rect_centre(area).x - 80, area.y + 44, 0, 0};
    Text text = {.font = SANS(14, 400), .align = ALIGN_START, .color = ui->theme->text};
    Rect sheet = {from.x, rect_bottom(from) + 4, 0, (float)count * 30 + 12};
    for (size_t i = 0; i < count; i++) {
        text.text = labels[i];
        sheet.width = MAX(sheet.width, measure_text(ui->out, &text) + 56);
    }
    sheet.x = MIN(sheet.x, rect_right(area) - 8 - sheet.width);
    sheet = rect_intersect(sheet, rect_inset(area, 8, 8));
    draw_sheet(ui, sheet);
    for (size_t i = 0; i < count; i++) {
        Rect row = rect_row(rect_inset(sheet, 6, 6), i, count, 0);
        if (add_control(ui, rect_inset(row, 2, 2), CONTROL_RADIUS, (Action){choice, (int)i, pane}))
            draw_box(ui->out, rect_inset(row, 2, 2), CONTROL_RADIUS, ui->theme->raised);
        Point mark = rect_centre(cut_start(&row, 28));
        if ((ptrdiff_t)i == chosen)
            draw_disc(ui->out, mark, 3.5F, text.color);
        text.text = labels[i];
        draw_label(ui->out, row, &text);
    }
}

static void variant_list(Ui *ui, Rect area) {
    const Scene *scene = ui->scene;
    const Lesson *lesson = scene->lesson;
    g_autoptr(GPtrArray) labels = g_ptr_array_new();
    for (size_t i = 0; i < lesson->variant_count; i++)
        g_ptr_array_add(labels, lesson->variants[i].label);
    draw_menu(ui, area, ACTION_LIST_VARIANTS, ACTION_OPEN_VARIANT, (const char **)labels->pdata,
              labels->len, scene->panes[scene->overlay_pane].variant - lesson->variants);
}

static void viewport_list(Ui *ui, Rect area) {
    const char *labels[VIEWPORT_CHOICES];
    int chosen = -1;
    for (int i = 0; i < VIEWPORT_CHOICES; i++) {
        labels[i] = i ? viewport_words(ui, viewport_choices[i]) : _("Follow the panel");
        if (size_equal(viewport_choices[i], ui->scene->arrangement.viewport))
            chosen = i;
    }
    draw_menu(ui, area, ACTION_LIST_VIEWPORTS, ACTION_SET_VIEWPORT, labels, VIEWPORT_CHOICES,
              chosen);
}

static void language_list(Ui *ui, Rect area) {
    g_autoptr(GPtrArray) labels = g_ptr_array_new();
    for (int i = 0; i < language_count(); i++)
        g_ptr_array_add(labels, (char *)language_name_at(i));
    g_ptr_array_add(labels, (char *)_("As the desktop"));
    draw_menu(ui, area, ACTION_LIST_LANGUAGES, ACTION_SET_LANGUAGE, (const char **)labels->pdata,
              labels->len, language_index(language_code()));
}

static void toast(Ui *ui, Rect area) {
    const Theme *theme = ui->theme;
    Text text = {ui->scene->toast, .font = SANS(14, 500), .color = theme->ground};
    float widest = MIN(area.width - 80, 900);
    Size size = measure_paragraph(ui->out, &text, widest, 4);
    cut_bottom(&area, ui->scene->mode == MODE_STEP ? 84 : 24); /* clear of its timeline */
    Rect box = rect_centred(cut_bottom(&area, size.height + 20), size.width + 32, size.height + 20);
    ui_add_landmark(ui, LANDMARK_TOAST, 0, box);
    draw_box(ui->out, box, CARD_RADIUS, theme->text);
    draw_paragraph(ui->out, paragraph_place(rect_inset(box, 16, 10), &text, widest), &text);
}

void overlays_view(Ui *ui, Rect area) {
    Overlay overlay = ui->scene->overlay;
    if (overlay != OVERLAY_NONE)
        ui_add_hit(ui, (Hit){area, .action.kind = ACTION_DISMISS});
    if (overlay == OVERLAY_KEYS)
        key_list(ui, area);
    if (overlay == OVERLAY_TERMS)
        terms_view(ui, area);
    if (overlay == OVERLAY_CHOOSER)
        chooser_view(ui, area);
    if (overlay == OVERLAY_LESSON_FORM)
        lesson_form_view(ui, area);
    if (overlay == OVERLAY_VARIANTS)
        variant_list(ui, area);
    if (overlay == OVERLAY_VIEWPORTS)
        viewport_list(ui, area);
    if (overlay == OVERLAY_LANGUAGES)
        language_list(ui, area);
    if (overlay == OVERLAY_OWN_CODE)
        own_code_view(ui, area);
    if (ui->scene->toast)
        toast(ui, area);
}
