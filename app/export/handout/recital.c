#include "app/export/handout/recital.h"

#include "app/export/handout/reel.h"
#include "app/export/handout/sources.h"
#include "app/export/handout/walk.h"
#include "app/page/brevity.h"
#include "app/page/network/network.h"
#include "app/page/options.h"
#include "app/terminal/echo.h"
#include "app/terminal/progress.h"

/* A run that is over sooner cannot be followed at its own speed. */
#define SHORTEST_PLAYBACK (250 * MILLISECOND)
#define NOTICEABLE_TURN (100 * MILLISECOND)
/* Phones have dense screens. A run whose pictures are too many at that scale gets the other. */
static const float SHARP_SCALE = 2, PLAIN_SCALE = 1;

typedef enum { STAGE_TRACING, STAGE_WALKING, STAGE_RUNNING, STAGE_FILMING, STAGE_DONE } Stage;

struct Recital {
    PageOptions page; /* owns what it points to */
    Target *target;
    char *allowed_hosts;
    Echo *echo;
    Surface **surface;

    Stage stage;
    float scale;
    PageProcess *process;
    Trace *traced, *timed;
    Outline *outline;
    Sources *sources;
    Walk *walk;
    Reel *reel;

    json_t *json;
    int status;
    bool is_worth_watching;
};

Recital *recital_new(const PageOptions *page, bool prints_problems, Surface **surface) {
    Recital *recital = g_new(Recital, 1);
    *recital = (Recital){.target = target_copy(page->target),
                         .allowed_hosts = g_strdup(page->allowed_hosts),
                         .echo = prints_problems ? echo_new(ECHO_PROBLEMS_ONLY) : NULL,
                         .surface = surface,
                         .sources = sources_new()};
    recital->page = (PageOptions){
        .target = recital->target,
        .run = page->run,
        .inputs = g_memdup2(page->inputs, page->input_count * sizeof *page->inputs),
        .input_count = page->input_count,
        .answers = g_memdup2(page->answers, page->answer_count * sizeof *page->answers),
        .answer_count = page->answer_count,
        .run_for = page->run_for,
        .width = page->width,
        .height = page->height,
        .max_memory_mb = page->max_memory_mb,
        /* The second run gets the first one's answers, so that nothing is sent twice. */
        .network =
            page->network ? network_ref(page->network) : network_new(page->allowed_hosts, true),
        .allowed_hosts = recital->allowed_hosts,
        .chromium = page->chromium};
    recital->json =
        json_pack("{so so}", "label", json_text(recital->target->label), "name",
                  json_text(recital->target->variant ? recital->target->variant->name : ""));
    return recital;
}

static void drop_workings(Recital *recital) {
    g_clear_pointer(&recital->process, page_process_free);
    g_clear_pointer(&recital->walk, walk_free);
    g_clear_pointer(&recital->reel, reel_free);
    g_clear_pointer(&recital->outline, outline_free);
    g_clear_pointer(&recital->sources, sources_free);
    g_clear_pointer(&recital->timed, trace_unref);
}

void recital_free(Recital *recital) {
    drop_workings(recital);
    trace_unref(recital->traced);
    json_decref(recital->json);
    network_unref(recital->page.network);
    g_free((void *)recital->page.inputs);
    g_free((void *)recital->page.answers);
    echo_free(recital->echo);
    g_free(recital->allowed_hosts);
    target_free(recital->target);
    g_free(recital);
}

static void echo_above_progress(void *echo, const Record *record, const void *data) {
    if (record->type == RECORD_PROBLEM || record->type == RECORD_EXIT)
        progress_hide();
    echo_sink(echo).write(echo, record, data);
}

static bool can_trace_lines(const Recital *recital) {
    return !recital->target->is_trace && recital->page.run.clock == CLOCK_KIND_VIRTUAL;
}

static RecitalProgress enter(Recital *recital, Stage stage) {
    recital->stage = stage;
    recital->scale = SHARP_SCALE;
    if (stage != STAGE_DONE)
        return RECITAL_WORKING;
    json_object_set_new(recital->json, "files", sources_to_json(recital->sources));
    drop_workings(recital);
    return RECITAL_DONE;
}

static bool start(Recital *recital, GError **error) {
    PageOptions page = recital->page;
    page.run.trace_lines = recital->stage == STAGE_TRACING && can_trace_lines(recital);
    if (recital->echo && recital->stage == STAGE_TRACING)
        page.observer = (RecordSink){echo_above_progress, recital->echo};
    recital->process = page_process_start(&page, error);
    return recital->process != NULL;
}

static RecitalProgress trace_lines(Recital *recital, GError **error) {
    if (!recital->process && !start(recital, error))
        return RECITAL_FAILED;
    if (!recital->traced) {
        recital->traced = trace_ref(page_process_trace(recital->process));
        recital->outline = outline_new(recital->traced);
    }
    bool has_news = page_process_poll(recital->process);
    outline_update(recital->outline);
    /* The limit on steps only abridges a run. How it really ends is for the untraced one to tell.
     */
    if (!steps_hit_limit(recital->outline->steps) || !can_trace_lines(recital)) {
        if (!page_process_ended(recital->process))
            return has_news ? RECITAL_WORKING : RECITAL_WAITING;
        recital->status = page_process_exit_status(recital->process);
    }
    g_clear_pointer(&recital->process, page_process_free);
    return enter(recital, STAGE_WALKING);
}

static Studio studio_of(const Recital *recital, Trace *trace) {
    return (Studio){trace, recital->sources, recital->scale, recital->surface};
}

static bool starts_again_plainer(Recital *recital, bool lacks_pictures) {
    if (!lacks_pictures || recital->scale == PLAIN_SCALE)
        return false;
    recital->scale = PLAIN_SCALE;
    g_clear_pointer(&recital->walk, walk_free);
    g_clear_pointer(&recital->reel, reel_free);
    return true;
}

static RecitalProgress walk_on(Recital *recital, bool must_play, GError **error) {
    if (!recital->walk)
        recital->walk = walk_new(studio_of(recital, recital->traced), recital->outline, error);
    if (!recital->walk)
        return RECITAL_FAILED;
    bool has_more = walk_advance(recital->walk);
    if (starts_again_plainer(recital, walk_lacks_pictures(recital->walk)) || has_more)
        return RECITAL_WORKING;
    walk_put(recital->walk, recital->json);
    g_clear_pointer(&recital->walk, walk_free);
    put_text(recital->json, "label", trace_info(recital->traced)->label);
    bool is_brief = trace_end(recital->traced) && trace_is_brief(recital->traced);
    return enter(recital, must_play || !is_brief ? STAGE_RUNNING : STAGE_DONE);
}

static bool has_frozen(Trace *trace) {
    g_autofree Moment *moment = g_new(Moment, 1);
    moment_at(moment, trace, NEVER);
    return MAX(moment->main.longest_turn, moment->main.busy_for) >= NOTICEABLE_TURN;
}

static RecitalProgress run_untraced(Recital *recital, bool must_play, GError **error) {
    if (can_trace_lines(recital)) {
        if (!recital->process && !start(recital, error))
            return RECITAL_FAILED;
        bool has_news = page_process_poll(recital->process);
        if (!page_process_ended(recital->process))
            return has_news ? RECITAL_WORKING : RECITAL_WAITING;
        recital->status = MAX(recital->status, page_process_exit_status(recital->process));
    }
    recital->timed =
        trace_ref(recital->process ? page_process_trace(recital->process) : recital->traced);
    g_clear_pointer(&recital->process, page_process_free);
    recital->is_worth_watching = recital->outline->has_picture || has_frozen(recital->timed);
    bool plays = must_play || reel_length(recital->timed, &recital->page) >= SHORTEST_PLAYBACK;
    return enter(recital, plays ? STAGE_FILMING : STAGE_DONE);
}

static RecitalProgress film_on(Recital *recital, GError **error) {
    if (!recital->reel)
        recital->reel = reel_new(studio_of(recital, recital->timed), &recital->page, error);
    if (!recital->reel)
        return RECITAL_FAILED;
    bool has_more = reel_advance(recital->reel);
    if (starts_again_plainer(recital, reel_lacks_pictures(recital->reel)) || has_more)
        return RECITAL_WORKING;
    json_object_set_new(recital->json, "playback", reel_to_json(recital->reel));
    return enter(recital, STAGE_DONE);
}

RecitalProgress recital_advance(Recital *recital, bool must_play, GError **error) {
    switch (recital->stage) {
    case STAGE_TRACING:
        return trace_lines(recital, error);
    case STAGE_WALKING:
        return walk_on(recital, must_play, error);
    case STAGE_RUNNING:
        return run_untraced(recital, must_play, error);
    case STAGE_FILMING:
        return film_on(recital, error);
    case STAGE_DONE:
        break;
    }
    return RECITAL_DONE;
}

double recital_share_done(const Recital *recital) {
    double part = 0;
    if (recital->process && recital->page.run_for)
        part = MIN((double)page_process_now(recital->process) / (double)recital->page.run_for, 1);
    return ((double)recital->stage + part) / STAGE_DONE;
}

const Target *recital_target(const Recital *recital) {
    return recital->target;
}

json_t *recital_json(const Recital *recital) {
    return recital->json;
}

const Trace *recital_trace(const Recital *recital) {
    return recital->traced;
}

int recital_status(const Recital *recital) {
    return recital->status;
}

bool recital_is_worth_watching(const Recital *recital) {
    return recital->is_worth_watching;
}
