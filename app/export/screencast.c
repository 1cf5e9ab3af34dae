#include "app/export/screencast.h"

#include "app/export/clicks.h"
#include "app/export/explainer.h"
#include "app/export/keys.h"
#include "app/page/brevity.h"
#include "app/views/shell/shell.h"
#include "engine/base/error.h"

/* A run that ends by itself stays on screen for this long. */
#define FINAL_HOLD (1500 * MILLISECOND)
/* A first picture that comes this soon opens the film, which players show as its cover. */
#define PROMPT_FIRST_PAINT (100 * MILLISECOND)
/* A film up to this long fits on the timeline, and ends with the whole run in view. */
#define LONGEST_TIMELINE (8 * SECOND)

/* More than a window's swaps usually wander. */
#define SWAP_JITTER MILLISECOND
enum { LESSON_ROW, USER_ROW };

struct Screencast {
    const Options *options;
    int fps;
    Scene scene;
    GArray *clicks[MAX_PANES], *keys[MAX_PANES];
    Nanos phases[MAX_PANES];
    Explainer *explainer; /* in MODE_STEP */
    int expected_caption_lines;
    Nanos first_paint;
    Nanos length; /* at the usual speed */
};

static const LessonVariant *variant_named(const char *name, const Lesson **lesson) {
    g_auto(GStrv) parts = g_strsplit(name, "/", 2);
    *lesson = g_strv_length(parts) == 2 ? lesson_find(parts[0]) : NULL;
    return *lesson ? lesson_find_variant(*lesson, parts[1]) : NULL;
}

/* The lesson of every pane, if they share one. A saved trace remembers what it was a run of. */
static void find_lesson(Screencast *cast) {
    Scene *scene = &cast->scene;
    for (size_t i = 0; i < scene->pane_count; i++) {
        const Target *target = options_target(cast->options, i);
        const Lesson *lesson = target->lesson;
        Pane *pane = &scene->panes[i];
        pane->variant = target->is_trace && pane->trace
                            ? variant_named(trace_info(pane->trace)->target, &lesson)
                            : target->variant;
        scene->lesson = pane->variant && (i == 0 || lesson == scene->lesson) ? lesson : NULL;
    }
}

/* A lesson's captions speak of its main pages, its own clicks and the inspector. */
static bool lesson_captions_apply(const Screencast *cast) {
    const Scene *scene = &cast->scene;
    return scene->lesson && !scene_shows_pages_only(scene) &&
           !cast->options->hides_lesson_captions && cast->options->inputs->len == 0 &&
           scene->panes[0].variant == scene->lesson->main[0] &&
           scene->panes[1].variant == scene->lesson->main[1];
}

static void arrange(Screencast *cast) {
    find_lesson(cast);
    Scene *scene = &cast->scene;
    scene->caption_lines[LESSON_ROW] =
        lesson_captions_apply(cast) ? scene_caption_lines(scene, scene->lesson->captions) : 0;
    scene->caption_lines[USER_ROW] =
        MAX(scene_caption_lines(scene, cast->options->captions), cast->expected_caption_lines);
}

static bool is_lessons_brief_script(const Screencast *cast, size_t index) {
    const Pane *pane = &cast->scene.panes[index];
    PageOptions page = options_page(cast->options, options_target(cast->options, index));
    if (!pane->variant || target_runs_in_chromium(page.target))
        return false;
    return page.target->is_trace ? trace_is_brief(pane->trace) : page_is_brief(&page);
}

/* The live view of such a lesson would be a still of empty queues. */
static void choose_mode(Screencast *cast) {
    Scene *scene = &cast->scene;
    bool is_brief = !scene_shows_pages_only(scene) && scene->mode != MODE_STEP &&
                    !panel_set_has(scene->view, PANEL_TIMELINE);
    for (size_t i = 0; i < scene->pane_count && is_brief; i++)
        is_brief = is_lessons_brief_script(cast, i);
    if (is_brief)
        scene->mode = MODE_STEP;
}

Screencast *screencast_new(const Options *options, PixelSize size, int fps) {
    Screencast *cast = g_new0(Screencast, 1);
    cast->options = options;
    cast->fps = fps;
    cast->scene = (Scene){.width = size.width,
                          .height = size.height,
                          .mode = options->steps ? MODE_STEP : MODE_LIVE,
                          .arrangement.viewport = options_viewport(options),
                          .pane_count = options->targets->len,
                          .light_theme = options->theme == THEME_LIGHT,
                          .title = options->title,
                          .view = options->view};
    arrange(cast);
    choose_mode(cast);
    return cast;
}

void screencast_free(Screencast *cast) {
    if (!cast)
        return;
    scene_release(&cast->scene);
    explainer_free(cast->explainer);
    for (size_t i = 0; i < MAX_PANES; i++) {
        g_clear_pointer(&cast->clicks[i], g_array_unref);
        g_clear_pointer(&cast->keys[i], g_array_unref);
    }
    g_free(cast);
}

void screencast_expect_caption(Screencast *cast, const char *text) {
    g_autoptr(GArray) captions = captions_new();
    g_array_append_vals(captions, &(Caption){0, g_strdup(text)}, 1);
    cast->expected_caption_lines =
        MAX(cast->expected_caption_lines, *text ? scene_caption_lines(&cast->scene, captions) : 0);
    arrange(cast);
}

PageOptions screencast_page(const Screencast *cast, size_t pane) {
    const Options *options = cast->options;
    PageOptions page = options_page(options, options_target(options, pane));
    Size viewport = scene_page_viewport(&cast->scene);
    page.width = viewport.width;
    page.height = viewport.height;
    bool has_steps = cast->scene.mode == MODE_STEP;
    page.run.trace_lines = has_steps && page.run.clock == CLOCK_KIND_VIRTUAL;
    /* A still needs no more, even if it shows the pointer on its way to a click. */
    if (options->at >= 0 && !options->run_for && !has_steps)
        page.run_for = options->at + CLICK_APPROACH;
    return page;
}

/* Of two commits before one vsync, the screen shows only the second. */
Nanos screencast_first_paint(const Trace *trace) {
    double hz = trace_info(trace)->run.hz;
    Nanos paint = 0, until = PROMPT_FIRST_PAINT;
    for (size_t i = trace_first(trace); i < trace_count(trace); i++) {
        const Record *record = &trace_entry(trace, i)->record;
        if (record->time > until)
            break;
        if (record->type == RECORD_COMMIT) {
            paint = record->time;
            until = grid_time(grid_number(paint - 1, hz) + 1, hz);
        }
    }
    return paint;
}

/* How far from the film's grid to look, so as to look just before each of a window's swaps. A look
   at about the time of the commits would lose one frame and double the next. */
static Nanos swap_phase(const Trace *trace) {
    double radians_a_nano = 2 * G_PI * trace_info(trace)->run.hz / SECOND, x = 0, y = 0;
    for (size_t i = trace_first(trace); i < trace_count(trace); i++) {
        const Record *record = &trace_entry(trace, i)->record;
        if (record->type == RECORD_VSYNC) {
            x += cos((double)(record->swap_time - SWAP_JITTER) * radians_a_nano);
            y += sin((double)(record->swap_time - SWAP_JITTER) * radians_a_nano);
        }
    }
    return (Nanos)(atan2(y, x) / radians_a_nano);
}

static Nanos last_caption_time(const GArray *captions) {
    Nanos last = 0;
    for (guint i = 0; i < captions->len; i++)
        last = MAX(last, g_array_index(captions, Caption, i).time);
    return last;
}

/* Of a run that reached its time limit. */
static Nanos time_given(const Trace *trace) {
    Nanos limit = trace_info(trace)->run.time_limit;
    return limit > 0 ? MIN(limit, trace_now(trace)) : trace_now(trace);
}

/* 0 if nothing but the page's own end limits it. */
static Nanos planned_length(const Screencast *cast, size_t index) {
    const Trace *trace = cast->scene.panes[index].trace;
    const Target *target = options_target(cast->options, index);
    if (cast->options->run_for)
        return cast->options->run_for;
    if (target->is_trace)
        return trace_end(trace)->reason == END_TIME ? time_given(trace) : 0;
    return target->variant ? target->variant->duration : 0;
}

static Nanos natural_length(const Screencast *cast, const Trace *trace) {
    if (trace_end(trace)->reason == END_TIME)
        return time_given(trace);
    return MAX(trace_now(trace), last_caption_time(cast->options->captions)) +
           (Nanos)(FINAL_HOLD * cast->options->speed);
}

void screencast_set_traces(Screencast *cast, Trace *const traces[]) {
    Scene *scene = &cast->scene;
    Nanos longest_plan = 0;
    for (size_t i = 0; i < scene->pane_count; i++) {
        PageOptions page = screencast_page(cast, i);
        scene->panes[i].trace = trace_ref(traces[i]);
        cast->clicks[i] = clicks_in_trace(traces[i], &page);
        cast->keys[i] = keys_in_trace(traces[i], &page);
        cast->phases[i] = swap_phase(traces[i]);
        cast->first_paint = MAX(cast->first_paint, screencast_first_paint(traces[i]));
        Nanos planned = planned_length(cast, i);
        longest_plan = MAX(longest_plan, planned);
        cast->length = MAX(cast->length, planned ? planned : natural_length(cast, traces[i]));
    }
    for (size_t i = 0; i < scene->pane_count && longest_plan <= LONGEST_TIMELINE; i++)
        scene->panes[i].timeline_span = longest_plan;
    arrange(cast);
    /* Only now is it known what a saved trace is a run of. */
    if (options_target(cast->options, 0)->is_trace)
        choose_mode(cast);
    if (scene->mode != MODE_STEP)
        return;
    cast->explainer = cast->options->steps
                          ? explainer_new(traces, scene->pane_count)
                          : explainer_new_tour(traces, scene->pane_count, cast->options->run_for);
    cast->length = explainer_length(cast->explainer);
}

size_t screencast_steps_left_out(const Screencast *cast) {
    return cast->options->steps ? explainer_steps_left_out(cast->explainer) : 0;
}

bool screencast_check_length(const Screencast *cast, GError **error) {
    double minutes = (double)cast->length / cast->options->speed / (60 * SECOND);
    if (!cast->options->steps || minutes <= LONGEST_EXPLAINER_MINUTES)
        return true;
    error_set(error,
              "%zu steps would take %.0f minutes, and an explainer's limit is %d. End the run "
              "sooner with --for MS, or raise --speed.",
              explainer_step_count(cast->explainer), ceil(minutes), LONGEST_EXPLAINER_MINUTES);
    return false;
}

static const char *caption_at(const GArray *captions, Nanos time) {
    const Caption *shown = NULL;
    for (guint i = 0; i < captions->len; i++) {
        const Caption *caption = &g_array_index(captions, Caption, i);
        if (caption->time <= time && (!shown || caption->time >= shown->time))
            shown = caption;
    }
    return shown ? shown->text : NULL;
}

Scene screencast_scene_at(const Screencast *cast, Nanos time) {
    Scene scene = cast->scene;
    Nanos page_time = time;
    if (cast->explainer)
        scene.step = explainer_cursor_at(cast->explainer, time, &page_time);
    for (size_t i = 0; i < scene.pane_count; i++) {
        Pane *pane = &scene.panes[i];
        if (cast->explainer) {
            /* A step's console is compared with all that the other page prints. */
            pane->time = trace_now(pane->trace);
        } else {
            pane->time = MAX(time + cast->phases[i], cast->first_paint);
            pane->pointer = clicks_pointer_at(cast->clicks[i], time);
            keys_describe_at(cast->keys[i], time, pane->pointer.keys, sizeof pane->pointer.keys);
        }
    }
    if (lesson_captions_apply(cast))
        scene.captions[LESSON_ROW] = caption_at(scene.lesson->captions, page_time);
    scene.captions[USER_ROW] = caption_at(cast->options->captions, time);
    return scene;
}

void screencast_put_caption(const Screencast *cast, Scene *scene, const char *text, Nanos since,
                            Nanos time) {
    if (caption_at(cast->options->captions, since) == caption_at(cast->options->captions, time))
        scene->captions[USER_ROW] = text;
}

Nanos screencast_length(const Screencast *cast) {
    return cast->length;
}

size_t screencast_step_count(const Screencast *cast) {
    const Explainer *explainer = cast->explainer;
    return explainer ? explainer_step_count(explainer) + explainer_steps_left_out(explainer) : 0;
}

Nanos screencast_time_of_step(const Screencast *cast, size_t index) {
    return explainer_time_of_step(cast->explainer, index);
}

/* Frames to a second of page time. On the vsyncs' own grid, no rounding can lose or double one. */
static double frame_rate(const Screencast *cast) {
    return cast->fps / cast->options->speed;
}

static Scene scene_at_frame(const void *context, int64_t frame) {
    return screencast_scene_at(context, grid_time(frame, frame_rate(context)));
}

Film screencast_film(const Screencast *cast) {
    int64_t frame_count = llround((double)cast->length / SECOND * frame_rate(cast));
    return (Film){cast->scene.width,   cast->scene.height, cast->fps,
                  MAX(frame_count, 1), scene_at_frame,     .context = cast};
}

Scene screencast_still(const Screencast *cast) {
    if (cast->options->at >= 0)
        return screencast_scene_at(cast, cast->options->at);
    return scene_at_frame(cast, screencast_film(cast).frame_count - 1);
}
