#include "app/export/handout/reel.h"

#include "app/export/clicks.h"
#include "app/export/handout/differences.h"
#include "app/export/handout/mosaic.h"
#include "app/export/handout/sources.h"
#include "app/export/keys.h"
#include "app/export/screencast.h"
#include "app/views/panels/panels.h"
#include "engine/base/language.h"

#define LONGEST_PLAYBACK (30 * SECOND)
enum { MOST_BYTES = 600 << 10 };

struct Reel {
    Studio studio;
    Scene scene;
    Ui *ui;
    Mosaic *mosaic; /* NULL if the page shows nothing */
    Differences *states;
    GArray *clicks, *keys;
    Nanos first_paint, whole_length, length;
    bool was_ended; /* by the bound on runs that nobody watches */
    int64_t frame;
    uint32_t file;
};

/* The compositor may go on after a lesson's page has nothing left to do. */
Nanos reel_length(const Trace *trace, const PageOptions *page) {
    const LessonVariant *variant = page->target->variant;
    if (variant && variant->duration)
        return page->run_for;
    Nanos limit = trace_info(trace)->run.time_limit;
    return limit > 0 ? MIN(limit, trace_now(trace)) : trace_now(trace);
}

Reel *reel_new(Studio studio, const PageOptions *page, GError **error) {
    Size size = painted_area(studio.trace).viewport;
    Mosaic *mosaic = NULL;
    if (size.width > 0 && !(mosaic = mosaic_new(&studio, size, error)))
        return NULL;
    Nanos length = MAX(reel_length(studio.trace, page), MILLISECOND);
    Reel *reel = g_new(Reel, 1);
    *reel = (Reel){studio,
                   .scene = {1280, 720, .panes[0].trace = studio.trace, .pane_count = 1},
                   .ui = ui_new(),
                   .mosaic = mosaic,
                   .states = differences_new(),
                   .clicks = clicks_in_trace(studio.trace, page),
                   .keys = keys_in_trace(studio.trace, page),
                   .first_paint = screencast_first_paint(studio.trace),
                   .whole_length = length,
                   .length = MIN(length, LONGEST_PLAYBACK),
                   .was_ended = trace_end(studio.trace)->reason == END_TIME &&
                                length >= UNATTENDED_RUN_LIMIT};
    return reel;
}

void reel_free(Reel *reel) {
    if (!reel)
        return;
    mosaic_free(reel->mosaic);
    differences_free(reel->states);
    ui_free(reel->ui);
    g_array_unref(reel->clicks);
    g_array_unref(reel->keys);
    g_free(reel);
}

static void put_input(json_t *state, const Reel *reel, Nanos time) {
    PagePointer pointer = clicks_pointer_at(reel->clicks, time);
    keys_describe_at(reel->keys, time, pointer.keys, sizeof pointer.keys);
    put_text(state, "keys", pointer.keys);
    if (pointer.opacity > 0)
        json_object_set_new(state, "pointer",
                            json_pack("{si si sf sb}", "x", (int)pointer.at.x, "y",
                                      (int)pointer.at.y, "opacity", (double)pointer.opacity,
                                      "pressed", pointer.press > 0));
}

bool reel_advance(Reel *reel) {
    Ui *ui = reel->ui;
    Nanos time = MIN(grid_time(reel->frame, FILM_FPS), reel->length);
    reel->frame++;
    reel->scene.panes[0].time = MAX(time, reel->first_paint);
    ui_begin(ui, &reel->scene);
    const Moment *moment = &ui->moments[0];

    json_t *state = json_object();
    Text status = status_text(ui, 0);
    bool is_frozen = frozen_for(moment) && !moment->end;
    put_text(state, "status", status.text);
    put_text(state, "tone", tone_of(status.color));
    put_flag(state, "frozen", is_frozen);
    /* A line that runs for less than a frame would only flicker. */
    sources_put_site(reel->studio.sources, reel->studio.trace,
                     is_frozen ? moment->main.line : (Site){0}, &reel->file, state);
    put_console(state, ui);
    if (reel->mosaic) {
        mosaic_put(reel->mosaic, moment, state);
        put_unpainted(state, ui);
        put_input(state, reel, time);
    }
    differences_add(reel->states, state);
    if (differences_size(reel->states) > MOST_BYTES)
        reel->length = MAX(time, MILLISECOND);
    return time < reel->length;
}

bool reel_lacks_pictures(const Reel *reel) {
    return mosaic_is_full(reel->mosaic);
}

static json_t *abridgements(const Reel *reel) {
    json_t *notes = json_array();
    g_autofree char *cut =
        language_format(C_("export", "The run is long, so only its first %s can be played."),
                        duration_words(reel->length).text);
    if (reel->length < reel->whole_length || reel->was_ended)
        json_array_append_new(notes, json_text(cut));
    if (reel_lacks_pictures(reel))
        json_array_append_new(
            notes, json_text(C_("export", "The page changes so much that its later pictures are "
                                          "left out.")));
    return notes;
}

json_t *reel_to_json(Reel *reel) {
    json_t *json = differences_to_json(reel->states);
    json_object_update_new(json, json_pack("{si sf so so}", "fps", FILM_FPS, "length",
                                           nanos_to_ms(reel->length), "lanes",
                                           lanes_to_json(reel->ui, reel->length), "abridged",
                                           abridgements(reel)));
    if (reel->mosaic)
        json_object_set_new(json, "mosaic", mosaic_finish(reel->mosaic));
    return json;
}
