#include "app/cli/storyboard_checks.h"

#include "engine/explain/steps.h"

static double ms_of(Nanos time) {
    return (double)time / MILLISECOND;
}

void story_check_plan(StoryboardFile *file, int index) {
    const StoryScene *scene = &file->board.scenes[index];
    const Options *options = &scene->options;
    size_t pages = options->targets->len;
    StorySpot spot = {file, index, WHOLE};
    if (scene->first_step && pages > 1)
        story_mistake(spot, "steps", "a range is of one page's steps, and this scene has two");
    for (spot.cue = 0; spot.cue < (int)scene->cues->len; spot.cue++) {
        const Cue *cue = story_cue(scene, spot.cue);
        if (cue->step && (!options->steps || pages > 1))
            story_mistake(spot, "at_step", "it needs a scene with \"steps\" and one target");
        else if (cue->step && scene->first_step &&
                 (cue->step < scene->first_step || cue->step > scene->last_step))
            story_mistake(spot, "at_step", "the scene shows steps %zu to %zu", scene->first_step,
                          scene->last_step);
        if (!options->steps && options->run_for && cue->at > options->run_for)
            story_mistake(spot, "at_ms", "the scene ends at %.0f ms", ms_of(options->run_for));
        if (cue->spotlight.pane >= (int)pages)
            story_mistake(spot, "target", "the scene has only %zu", pages);
    }
}

static size_t count_lines(const Trace *trace) {
    const TraceSource *source = trace_source(trace, trace_home_file(trace));
    size_t count = 0;
    for (const char *at = source ? source->text : ""; *at; at++)
        count += *at == '\n' || !at[1];
    return count;
}

static void check_cue(StorySpot spot, const StoryScene *scene, const Scene *shown) {
    const Cue *cue = story_cue(scene, spot.cue);
    size_t steps = screencast_step_count(scene->cast);
    Nanos length = story_scene_end(scene) - story_scene_start(scene);
    if (cue->step > steps)
        story_mistake(spot, "at_step", "the run has %zu steps", steps);
    else if (cue->at > length)
        story_mistake(spot, "at_ms", "the scene ends at %.0f ms", floor(ms_of(length)));
    size_t lines = count_lines(shown->panes[cue->spotlight.pane].trace);
    if (cue->spotlight.line > lines)
        story_mistake(spot, "spotlight", "%s ends at line %zu",
                      options_target(&scene->options, cue->spotlight.pane)->name, lines);
    for (PanelKind panel = PANEL_PAGE; panel < PANEL_COUNT; panel++)
        if (panel_set_has(cue->view, panel) && !mode_has_panel(shown->mode, panel))
            story_mistake(spot, "view", "this scene is shown %s, so it has no %s",
                          shown->mode == MODE_STEP ? "in steps" : "live", panel_name(panel));
    for (size_t i = 0; i < shown->pane_count && cue->view == panel_set_of(PANEL_PAGE); i++) {
        if (trace_info(shown->panes[i].trace)->run.host == HOST_NODE) {
            story_mistake(spot, "view", "a script in Node has no page to show");
            break;
        }
    }
}

/* The page's first warning that a click found nothing to land on, or NULL. */
static const char *missed_click(const Trace *trace) {
    for (size_t i = trace_first(trace); i < trace_count(trace); i++) {
        const TraceEntry *entry = trace_entry(trace, i);
        if (entry->record.type != RECORD_PROBLEM || entry->record.kind != PROBLEM_WARNING)
            continue;
        const char *message = record_string(&entry->record, entry->data, 0);
        if (g_str_has_prefix(message, "Cannot click"))
            return message;
    }
    return NULL;
}

/* Of two pages, a click may be meant for only one. */
static void check_clicks(StorySpot spot, const Options *options, const Scene *shown) {
    const char *missed = NULL;
    for (size_t i = 0; i < shown->pane_count && options->inputs->len; i++) {
        const Target *target = options_target(options, i);
        if (target->is_trace || target->host != HOST_BROWSER)
            continue;
        missed = missed_click(shown->panes[i].trace);
        if (!missed)
            return;
    }
    if (missed)
        story_mistake(spot, "clicks", "%s", missed);
}

void story_check_run(StoryboardFile *file, int index) {
    const StoryScene *scene = &file->board.scenes[index];
    StorySpot spot = {file, index, WHOLE};
    g_autoptr(GError) error = NULL;
    size_t steps = screencast_step_count(scene->cast);
    if (scene->last_step > steps)
        story_mistake(spot, "steps", "the run has %zu steps", steps);
    else if (scene->last_step && story_scene_end(scene) == story_scene_start(scene))
        story_mistake(spot, "steps", "the run is long, and these repeats are left out of it");
    else if (!scene->last_step && !screencast_check_length(scene->cast, &error))
        story_option_mistake(spot, "steps", error);
    Scene shown = screencast_scene_at(scene->cast, 0);
    check_clicks(spot, &scene->options, &shown);
    for (spot.cue = 0; spot.cue < (int)scene->cues->len; spot.cue++)
        check_cue(spot, scene, &shown);
}

static void check_spotlight(StorySpot spot, Shot shot, Ui *ui) {
    PanelKind panel = shot.spotlight.line ? PANEL_CODE : shot.spotlight.panel;
    if (!panel)
        return;
    shot_draw(ui, &shot);
    for (int pane = 0; pane < (int)shot.scene.pane_count; pane++)
        if (ui_panel_rect(ui, panel, pane).width > 0)
            return;
    story_mistake(spot, "spotlight", "the view has no %s at that moment", panel_name(panel));
}

void story_check_spotlights(StoryboardFile *file, const Montage *montage) {
    Ui *ui = ui_new();
    for (StorySpot spot = {.file = file}; spot.scene < (int)file->board.scene_count; spot.scene++) {
        const StoryScene *scene = &file->board.scenes[spot.scene];
        for (spot.cue = 0; spot.cue < (int)scene->cues->len; spot.cue++)
            if (story_cue(scene, spot.cue)->sets_spotlight)
                check_spotlight(spot, montage_shot_of_cue(montage, story_cue(scene, spot.cue)), ui);
    }
    ui_free(ui);
}
