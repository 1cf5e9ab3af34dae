#include "app/views/shell/parts.h"
#include "engine/base/language.h"

#include "app/gfx/direction.h"
#include "app/views/panels/tips.h"
#include "engine/record/names.h"
#include "engine/trace/pacing.h"

enum { MAX_BUTTONS = 12 };

static bool shows_only_node(const Ui *ui) {
    const Scene *scene = ui->scene;
    for (int pane = 0; pane < (int)scene->pane_count; pane++)
        if (!pane_is_node(ui, pane))
            return false;
    return scene->mode != MODE_GALLERY && scene->pane_count > 0;
}

static const char *vsync_words(Ui *ui) {
    const Scene *scene = ui->scene;
    if (shows_only_node(ui))
        return trace_info(scene->panes[0].trace)->run.clock == CLOCK_KIND_VIRTUAL
                   ? _("virtual clock, no vsync")
                   : _("real clock, no vsync");
    RunInfo run = {.vsync = scene->vsync, .hz = scene->hz};
    if ((scene->hz == 0 || scene->mode == MODE_STEP) && scene->pane_count)
        run = trace_run_at(scene->panes[0].trace, scene->panes[0].time);
    if (run.hz == 0)
        return "";
    if (run.vsync == VSYNC_DISPLAY)
        return ui_words(ui, _("%g Hz vsync"), run.hz);
    if (scene->has_own_rate)
        return ui_format(ui,
                         scene->lesson && scene->lesson->hz == run.hz
                             ? _("%g Hz timer, for this lesson")
                             : _("%g Hz timer, as asked"),
                         run.hz);
    return ui_format(
        ui, run.clock == CLOCK_KIND_VIRTUAL ? _("%g Hz virtual clock") : _("%g Hz timer, no vsync"),
        run.hz);
}

static bool is_any_running(const Scene *scene) {
    for (size_t i = 0; i < scene->pane_count; i++)
        if (scene->panes[i].running)
            return true;
    return false;
}

static bool is_one_script(const Scene *scene) {
    const TraceSource *source =
        scene->pane_count == 1 ? trace_source(scene->panes[0].trace, 1) : NULL;
    return source && !name_is_html(source->name);
}

/* From the start of the row. Returns how many. */
static size_t list_buttons(const Ui *ui, Button buttons[MAX_BUTTONS]) {
    const Scene *scene = ui->scene;
    size_t count = 0;
    if (scene->mode == MODE_GALLERY)
        buttons[count++] = (Button){_("Open…"), .action.kind = ACTION_OPEN_FILE};
    if (scene->mode == MODE_STEP)
        buttons[count++] = (Button){_("Predict"),
                                    {.kind = ACTION_PREDICT},
                                    .selected = prediction_hides_run(&scene->prediction)};
    if (scene->mode != MODE_GALLERY) {
        buttons[count++] = (Button){
            _("Live"), {ACTION_SET_MODE, MODE_LIVE, 0}, .selected = scene->mode == MODE_LIVE};
        buttons[count++] = (Button){
            _("Step"), {ACTION_SET_MODE, MODE_STEP, 0}, .selected = scene->mode == MODE_STEP};
        if (scene->lesson)
            buttons[count++] =
                (Button){_("Notes"), {.kind = ACTION_SWITCH_NOTES}, .selected = scene->show_notes};
        else if (is_one_script(scene))
            buttons[count++] = (Button){_("Both hosts"), .action.kind = ACTION_BOTH_HOSTS};
        buttons[count++] = (Button){_("Restart"), .action.kind = ACTION_RESTART};
        buttons[count++] = (Button){
            _("Stop"), {ACTION_STOP, .pane = EVERY_PANE}, .disabled = !is_any_running(scene)};
        buttons[count++] = (Button){C_("export", "Share"), .action.kind = ACTION_SHARE,
                                    .selected = scene->recording.is_sharing};
    }
    if (scene->mode == MODE_GALLERY)
        buttons[count++] = (Button){language_name_at(language_index(language_code())),
                                    .action.kind = ACTION_LIST_LANGUAGES};
    buttons[count++] =
        (Button){_("Record"), .action.kind = ACTION_RECORD, .selected = scene->recording.is_on,
                 .dot = scene->recording.is_on ? ui->theme->bad : ui->theme->faint};
    buttons[count++] = (Button){"?", .action.kind = ACTION_SHOW_KEYS};
    return count;
}

/* It takes room only from the title, so that a video, which leaves it out, has the buttons where
   the user pressed them. */
static void draw_recording(Ui *ui, Rect *rest) {
    const Recording *recording = &ui->scene->recording;
    const Theme *theme = ui->theme;
    Text text = {.font = SANS(13, 600), .color = theme->text, .tabular = true};
    if (recording->is_on) {
        int seconds = (int)(recording->length / SECOND);
        text.text = ui_words(ui, _("Recording %d:%02d · F9 stops"), seconds / 60, seconds % 60);
        text.color = theme->bad;
    } else if (recording->is_encoding || recording->is_sharing) {
        Action cancel = recording->is_encoding ? (Action){.kind = ACTION_CANCEL_VIDEO}
                                               : (Action){ACTION_SHARE, -1, 0};
        draw_button_end(ui, rest, &(Button){_("Cancel"), .action = cancel});
        Rect bar = rect_centred(cut_end(rest, 90), 90, 8);
        draw_box(ui->out, bar, 4, theme->line);
        bar.width = MAX(bar.width * recording->encoded, bar.height);
        draw_box(ui->out, bar, 4, theme->good);
        cut_end(rest, BUTTON_GAP);
        text.text = recording->is_encoding ? _("Encoding") : C_("export", "Exporting");
    } else {
        return;
    }
    draw_label(ui->out, cut_end(rest, ceilf(measure_text(ui->out, &text))), &text);
    cut_end(rest, GAP);
}

/* For the user's own code. Where it would crowd out the title, its key still works. */
static void draw_new_lesson(Ui *ui, Rect *rest) {
    static const float ROOM_FOR_TITLE = 140;
    const Scene *scene = ui->scene;
    Button button = {_("Save as a lesson"), .action.kind = ACTION_NEW_LESSON};
    if (scene->lesson || !scene->panes[0].editing.revision ||
        rest->width < button_width(ui, &button) + ROOM_FOR_TITLE)
        return;
    draw_button_end(ui, rest, &button);
}

static const char *title_of_run(const Scene *scene) {
    return scene->lesson ? scene->lesson->title : trace_info(scene->panes[0].trace)->title;
}

static void draw_title(Ui *ui, Rect rest) {
    const Scene *scene = ui->scene;
    const char *title = "loopscope";
    const char *summary = _("Pick a lesson, or bring your own code: paste it or drop a file here");
    if (scene->mode != MODE_GALLERY && scene->pane_count) {
        title = title_of_run(scene);
        summary = scene->lesson ? scene->lesson->summary : "";
    }
    draw_words(ui, &rest, &(Text){title, .font = SANS(17, 700), .color = ui->theme->text}, GAP);
    Text text = {summary, .align = ALIGN_START, .font = SANS(14, 400), .color = ui->theme->muted};
    if (measure_text(ui->out, &text) <= rest.width)
        draw_label(ui->out, rest, &text);
}

/* It has the row to itself, in the largest type that fits. */
static void draw_headline(Ui *ui, Rect row) {
    const Scene *scene = ui->scene;
    g_autofree char *title = with_calls_whole(scene->title ? scene->title : title_of_run(scene));
    Text text = {title, .font = SANS(25, 700), .color = ui->theme->text, .align = ALIGN_CENTRE,
                 .right_to_left = begins_right_to_left(title)};
    while (text.font.size > 15 && measure_text(ui->out, &text) > row.width)
        text.font.size -= 2;
    draw_label(ui->out, row, &text);
}

void toolbar_view(Ui *ui, Rect area) {
    const Scene *scene = ui->scene;
    ui_add_landmark(ui, LANDMARK_TOOLBAR, 0, area);
    if (scene->title || (scene_is_tall(scene) && !scene->has_controls && scene->pane_count)) {
        draw_headline(ui, area);
        return;
    }
    if (scene->has_controls && scene->mode != MODE_GALLERY) {
        draw_button_start(ui, &area, &(Button){_("‹ Lessons"), .action.kind = ACTION_GALLERY});
        cut_start(&area, 6);
    }
    Button buttons[MAX_BUTTONS];
    size_t count = scene->has_controls ? list_buttons(ui, buttons) : 0;
    float width = -BUTTON_GAP;
    for (size_t i = 0; i < count; i++)
        width += button_width(ui, &buttons[i]) + BUTTON_GAP;

    /* The buttons come first where room is short. */
    Text vsync = {vsync_words(ui), .font = SANS(13, 400), .color = ui->theme->muted};
    float room = MIN(measure_text(ui->out, &vsync), floorf(area.width - width - GAP));
    draw_label_with_tip(ui, cut_end(&area, room), &vsync);
    cut_end(&area, GAP);
    if (scene->has_controls) {
        Rect row = cut_end(&area, width);
        for (size_t i = 0; i < count; i++)
            draw_button_start(ui, &row, &buttons[i]);
        cut_end(&area, GAP);
        draw_new_lesson(ui, &area);
        draw_recording(ui, &area);
    }
    draw_title(ui, area);
}
