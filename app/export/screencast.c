#include "app/export/screencast.h"

#include "app/export/clicks.h"
#include "app/views/canvas.h"

/* A run that ends by itself stays on screen for this long. */
#define FINAL_HOLD (1500 * MILLISECOND)
/* A first picture that comes this soon opens the film, which players show as its cover. */
#define PROMPT_FIRST_PAINT (100 * MILLISECOND)

struct Screencast {
    const Options *options;
    int fps;
    Scene scene;
    const GArray *captions[CAPTION_ROWS];
    GArray *clicks[MAX_PANES];
    Nanos first_paint, length; /* of page time */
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
    return scene->lesson && !scene->pages_only && cast->options->clicks->len == 0 &&
           scene->panes[0].variant == scene->lesson->main[0] &&
           scene->panes[1].variant == scene->lesson->main[1];
}

static void arrange(Screencast *cast) {
    find_lesson(cast);
    Scene *scene = &cast->scene;
    scene->caption_rows = 0;
    if (lesson_captions_apply(cast) && scene->lesson->captions->len > 0)
        cast->captions[scene->caption_rows++] = scene->lesson->captions;
    if (cast->options->captions->len > 0)
        cast->captions[scene->caption_rows++] = cast->options->captions;
}

Screencast *screencast_new(const Options *options, PixelSize size, int fps) {
    Screencast *cast = g_new0(Screencast, 1);
    cast->options = options;
    cast->fps = fps;
    cast->scene = (Scene){.width = size.width,
                          .height = size.height,
                          .pane_count = options->targets->len,
                          .pages_only = options->view == RECORD_VIEW_PAGE};
    arrange(cast);
    return cast;
}

void screencast_free(Screencast *cast) {
    if (!cast)
        return;
    scene_release(&cast->scene);
    for (size_t i = 0; i < MAX_PANES; i++)
        g_clear_pointer(&cast->clicks[i], g_array_unref);
    g_free(cast);
}

PageOptions screencast_page(const Screencast *cast, size_t pane) {
    const Options *options = cast->options;
    PageOptions page = options_page(options, options_target(options, pane));
    Size viewport = scene_page_viewport(&cast->scene);
    page.width = viewport.width;
    page.height = viewport.height;
    /* A still needs no more, even if it shows the pointer on its way to a click. */
    if (options->at >= 0 && !options->run_for)
        page.run_for = options->at + CLICK_APPROACH;
    return page;
}

static Nanos first_paint(const Trace *trace) {
    size_t end = trace_count_at(trace, PROMPT_FIRST_PAINT);
    for (size_t i = trace_first(trace); i < end; i++)
        if (trace_entry(trace, i)->record.type == RECORD_COMMIT)
            return trace_entry(trace, i)->record.time;
    return 0;
}

static Nanos last_caption_time(const GArray *captions) {
    Nanos last = 0;
    for (guint i = 0; i < captions->len; i++)
        last = MAX(last, g_array_index(captions, Caption, i).time);
    return last;
}

static Nanos length_of_pane(const Screencast *cast, size_t index) {
    const Options *options = cast->options;
    const Pane *pane = &cast->scene.panes[index];
    const Target *target = options_target(options, index);
    if (options->run_for)
        return options->run_for;
    if (target->variant && target->variant->duration)
        return target->variant->duration;
    if (trace_end(pane->trace)->reason == END_TIME)
        return trace_now(pane->trace);
    return MAX(trace_now(pane->trace), last_caption_time(options->captions)) +
           (Nanos)(FINAL_HOLD * options->speed);
}

void screencast_set_traces(Screencast *cast, Trace *const traces[]) {
    for (size_t i = 0; i < cast->scene.pane_count; i++) {
        PageOptions page = screencast_page(cast, i);
        cast->scene.panes[i].trace = trace_ref(traces[i]);
        cast->clicks[i] = clicks_in_trace(traces[i], &page);
        cast->first_paint = MAX(cast->first_paint, first_paint(traces[i]));
        cast->length = MAX(cast->length, length_of_pane(cast, i));
    }
    arrange(cast);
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

static Scene scene_at_time(const Screencast *cast, Nanos time) {
    Scene scene = cast->scene;
    for (size_t i = 0; i < scene.pane_count; i++) {
        scene.panes[i].time = MAX(time, cast->first_paint);
        scene.panes[i].pointer = clicks_pointer_at(cast->clicks[i], time);
    }
    for (size_t row = 0; row < scene.caption_rows; row++)
        scene.captions[row] = caption_at(cast->captions[row], time);
    return scene;
}

/* Frames to a second of page time. On the vsyncs' own grid, no rounding can lose or double one. */
static double frame_rate(const Screencast *cast) {
    return cast->fps / cast->options->speed;
}

static Scene scene_at_frame(const void *context, int64_t frame) {
    return scene_at_time(context, grid_time(frame, frame_rate(context)));
}

Film screencast_film(const Screencast *cast) {
    int64_t frame_count = llround((double)cast->length / SECOND * frame_rate(cast));
    return (Film){cast->scene.width,   cast->scene.height, cast->fps,
                  MAX(frame_count, 1), scene_at_frame,     cast};
}

Scene screencast_still(const Screencast *cast) {
    if (cast->options->at >= 0)
        return scene_at_time(cast, cast->options->at);
    return scene_at_frame(cast, screencast_film(cast).frame_count - 1);
}
