#include "app/views/shell/parts.h"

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
        return ui_format(ui, "%s clock, no vsync",
                         clock_names[trace_info(scene->panes[0].trace)->run.clock]);
    RunInfo run = {.vsync = scene->vsync, .hz = scene->hz};
    if ((scene->hz == 0 || scene->mode == MODE_STEP) && scene->pane_count)
        run = trace_run_at(scene->panes[0].trace, scene->panes[0].time);
    if (run.hz == 0)
        return "";
    if (run.vsync == VSYNC_DISPLAY)
        return ui_format(ui, "%g Hz vsync", run.hz);
    if (scene->has_own_rate)
        return ui_format(ui, "%g Hz timer, %s", run.hz,
                         scene->lesson && scene->lesson->hz == run.hz ? "for this lesson"
                                                                      : "as asked");
    return ui_format(ui, "%g Hz %s", run.hz,
                     run.clock == CLOCK_KIND_VIRTUAL ? "virtual clock" : "timer, no vsync");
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

/* From left to right. Returns how many. */
static size_t list_buttons(const Ui *ui, Button buttons[MAX_BUTTONS]) {
    const Scene *scene = ui->scene;
    size_t count = 0;
    if (scene->mode == MODE_STEP)
        buttons[count++] = (Button){"Predict",
                                    {.kind = ACTION_PREDICT},
                                    .selected = prediction_hides_run(&scene->prediction)};
    if (scene->mode != MODE_GALLERY) {
        buttons[count++] =
            (Button){"Live", {ACTION_SET_MODE, MODE_LIVE, 0}, .selected = scene->mode == MODE_LIVE};
        buttons[count++] =
            (Button){"Step", {ACTION_SET_MODE, MODE_STEP, 0}, .selected = scene->mode == MODE_STEP};
        if (scene->lesson)
            buttons[count++] =
                (Button){"Notes", {.kind = ACTION_SWITCH_NOTES}, .selected = scene->show_notes};
        else if (is_one_script(scene))
            buttons[count++] = (Button){"Both hosts", .action.kind = ACTION_BOTH_HOSTS};
        buttons[count++] = (Button){"Restart", .action.kind = ACTION_RESTART};
        buttons[count++] =
            (Button){"Stop", {ACTION_STOP, .pane = EVERY_PANE}, .disabled = !is_any_running(scene)};
    }
    buttons[count++] =
        (Button){"Record", .action.kind = ACTION_RECORD, .selected = scene->recording.is_on,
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
        text.text = ui_format(ui, "Recording %d:%02d · F9 stops", seconds / 60, seconds % 60);
        text.color = theme->bad;
    } else if (recording->is_encoding) {
        draw_button_right(ui, rest, &(Button){"Cancel", .action.kind = ACTION_CANCEL_VIDEO});
        Rect bar = rect_centred(cut_right(rest, 90), 90, 8);
        draw_box(ui->out, bar, 4, theme->line);
        bar.width = MAX(bar.width * recording->encoded, bar.height);
        draw_box(ui->out, bar, 4, theme->good);
        cut_right(rest, BUTTON_GAP);
        text.text = "Encoding";
    } else {
        return;
    }
    draw_label(ui->out, cut_right(rest, ceilf(measure_text(ui->out, &text))), &text);
    cut_right(rest, GAP);
}

static void draw_title(Ui *ui, Rect rest) {
    const Scene *scene = ui->scene;
    const char *title = "loopscope";
    const char *summary = "Pick a lesson, or bring your own code: paste it or drop a file here";
    if (scene->mode != MODE_GALLERY && scene->pane_count) {
        title = scene->lesson ? scene->lesson->title : trace_info(scene->panes[0].trace)->title;
        summary = scene->lesson ? scene->lesson->summary : "";
    }
    draw_words(ui, &rest, &(Text){title, .font = SANS(17, 700), .color = ui->theme->text}, GAP);
    Text text = {summary, .font = SANS(14, 400), .color = ui->theme->muted};
    if (measure_text(ui->out, &text) <= rest.width)
        draw_label(ui->out, rest, &text);
}

void toolbar_view(Ui *ui, Rect area) {
    const Scene *scene = ui->scene;
    ui_add_landmark(ui, LANDMARK_TOOLBAR, 0, area);
    Text vsync = {vsync_words(ui), .font = SANS(13, 400), .color = ui->theme->muted};
    draw_label(ui->out, cut_right(&area, measure_text(ui->out, &vsync)), &vsync);
    cut_right(&area, GAP);
    if (scene->has_controls) {
        if (scene->mode != MODE_GALLERY) {
            draw_button_left(ui, &area, &(Button){"‹ Lessons", .action.kind = ACTION_GALLERY});
            cut_left(&area, 6);
        }
        Button buttons[MAX_BUTTONS];
        size_t count = list_buttons(ui, buttons);
        float width = 0;
        for (size_t i = 0; i < count; i++)
            width += button_width(ui, &buttons[i]) + BUTTON_GAP;
        Rect row = cut_right(&area, width - BUTTON_GAP);
        for (size_t i = 0; i < count; i++)
            draw_button_left(ui, &row, &buttons[i]);
        cut_right(&area, GAP);
        draw_recording(ui, &area);
    }
    draw_title(ui, area);
}
