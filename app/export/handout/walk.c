#include "app/export/handout/walk.h"

#include "app/export/handout/differences.h"
#include "app/export/handout/mosaic.h"
#include "app/export/handout/sources.h"
#include "app/export/handout/step_state.h"
#include "app/views/panels/phases.h"
#include "app/views/step/step_panels.h"
#include "engine/base/language.h"

enum { STEPS_WITH_REPEATS = 1000, MOST_STEPS = 2000, MOST_BYTES = 800 << 10 };
static const float LEAST_PAGE_HEIGHT = 132, PAGE_MARGIN = 16;
/* The same run always gets the same cards, so that a class can speak of them by their letters. */
enum { CARD_SEED = 1 };

struct Walk {
    Studio studio;
    const Outline *outline;
    Scene scene;
    Ui *ui;
    Mosaic *mosaic; /* NULL if the page shows nothing */
    Differences *states;
    uint32_t file;
    size_t next, kept, last_kept;
    size_t repeated, cut; /* how many steps were left out, for each reason */
    bool uses_tray[TRAY_COUNT];
};

/* Steps need their room, so the blank foot of a page is left out. */
static Size size_of_pictures(const Trace *trace) {
    PaintedArea area = painted_area(trace);
    if (area.content_height > 0 && trace_info(trace)->run.host != HOST_CHROMIUM)
        area.viewport.height = MIN(
            area.viewport.height, MAX(ceilf(area.content_height) + PAGE_MARGIN, LEAST_PAGE_HEIGHT));
    return area.viewport;
}

Walk *walk_new(Studio studio, const Outline *outline, GError **error) {
    Size size = size_of_pictures(studio.trace);
    Mosaic *mosaic = NULL;
    if (size.width > 0 && !(mosaic = mosaic_new(&studio, size, error)))
        return NULL;
    Walk *walk = g_new(Walk, 1);
    *walk = (Walk){
        studio,
        outline,
        .scene = {1280, 720, .mode = MODE_STEP, .panes[0].trace = studio.trace, .pane_count = 1},
        .ui = ui_new(),
        .mosaic = mosaic,
        .states = differences_new()};
    ui_begin(walk->ui, &walk->scene);
    return walk;
}

void walk_free(Walk *walk) {
    if (!walk)
        return;
    mosaic_free(walk->mosaic);
    differences_free(walk->states);
    ui_free(walk->ui);
    g_free(walk);
}

static void keep(Walk *walk, size_t index) {
    const Steps *steps = walk->outline->steps;
    Ui *ui = walk->ui;
    ui_begin(ui, &walk->scene);
    Moment *moment = &ui->moments[0];
    steps_moment(steps, index, moment);
    g_autoptr(StepValues) values = step_values_new(steps, index, moment);
    const Step *step = steps_get(steps, index);
    /* The picture is committed once the render step's painting is over. */
    if (step->type == STEP_TYPE_PAINT)
        moment->main.phase = PHASE_PAINT;

    json_t *state = json_object();
    sources_put_site(walk->studio.sources, walk->studio.trace, step->site, &walk->file, state);
    step_state_put(state, ui, &(ShownStep){walk->outline, index, moment, values, 0}, walk->file,
                   walk->uses_tray);
    size_t skipped = walk->kept ? index - walk->last_kept - 1 : index;
    if (skipped) {
        g_autofree char *words =
            language_format(P_("%s step before this one is left out.",
                               "%s steps before this one are left out.", (int64_t)skipped),
                            ui_number(ui, (int64_t)skipped));
        put_text(state, "skipped", words);
    }
    put_console(state, ui);
    if (walk->mosaic) {
        mosaic_put(walk->mosaic, moment, state);
        put_unpainted(state, ui);
    }
    differences_add(walk->states, state);
    walk->kept++;
    walk->last_kept = index;
}

bool walk_advance(Walk *walk) {
    size_t count = steps_count(walk->outline->steps);
    if (walk->next >= count)
        return false;
    size_t index = walk->next;
    if (walk->kept + 1 >= MOST_STEPS || differences_size(walk->states) > MOST_BYTES) {
        walk->cut = count - 1 - index;
        index = count - 1;
    } else if (count > STEPS_WITH_REPEATS) {
        Stretch stretch = repeats_around(walk->outline->repeats, index);
        index = stretch.count ? MIN(stretch.first + stretch.count, count - 1) : index;
        walk->repeated += index - walk->next;
    }
    keep(walk, index);
    walk->next = index + 1;
    return walk->next < count;
}

bool walk_lacks_pictures(const Walk *walk) {
    return mosaic_is_full(walk->mosaic);
}

static json_t *abridgements(const Walk *walk) {
    json_t *notes = json_array();
    int64_t repeated = (int64_t)walk->repeated, cut = (int64_t)walk->cut;
    g_autofree char *of_repeats =
        language_format(P_("The run is long, so %s step that repeats is left out.",
                           "The run is long, so %s steps that repeat are left out.", repeated),
                        number_words(repeated).text);
    g_autofree char *of_end =
        language_format(P_("The run is long, so %s step before the last is left out.",
                           "The run is long, so %s steps before the last are left out.", cut),
                        number_words(cut).text);
    if (repeated)
        json_array_append_new(notes, json_text(of_repeats));
    if (cut)
        json_array_append_new(notes, json_text(of_end));
    if (steps_hit_limit(walk->outline->steps))
        json_array_append_new(
            notes, json_text(C_("export", "The run is long, so its steps end before it does.")));
    if (walk_lacks_pictures(walk))
        json_array_append_new(
            notes, json_text(C_("export", "The page changes so much that its later pictures are "
                                          "left out.")));
    return notes;
}

static json_t *stops_to_json(const Ui *ui) {
    Stop stops[MOST_STOPS];
    size_t count = turn_stops(ui, 0, stops);
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(list,
                              json_pack("{so ss si}", "name", json_text(stops[i].name), "tone",
                                        tone_of(stops[i].color), "term", stops[i].term));
    return list;
}

static json_t *trays_to_json(const Walk *walk) {
    bool is_node = trace_info(walk->studio.trace)->run.host == HOST_NODE;
    json_t *list = json_array();
    for (TrayKind kind = 0; kind < TRAY_COUNT; kind++)
        if (walk->uses_tray[kind] || kind == TRAY_STACK || kind == TRAY_MICROTASKS ||
            (kind == TRAY_TASKS && !is_node))
            json_array_append_new(list, json_pack("{ss so}", "key", tray_key(kind), "title",
                                                  json_text(tray_title(kind))));
    return list;
}

static void put_prediction(json_t *run, const Outline *outline) {
    Prediction prediction;
    if (!prediction_deal(&prediction, outline, CARD_SEED))
        return;
    json_t *lines = json_array(), *cards = json_array();
    for (size_t i = 0; i < prediction.count; i++) {
        json_array_append_new(lines, json_pack("{so sI}", "text", json_text(outline->lines[i].text),
                                               "step", (json_int_t)outline->lines[i].step + 1));
        json_array_append_new(cards, json_text(prediction_card_text(&prediction, outline, (int)i)));
    }
    json_object_set_new(run, "prediction",
                        json_pack("{so so sb}", "lines", lines, "cards", cards, "hasMore",
                                  outline->printed > prediction.count));
}

void walk_put(Walk *walk, json_t *run) {
    json_t *steps = differences_to_json(walk->states);
    put_number(steps, "total", steps_count(walk->outline->steps));
    json_object_set_new(steps, "stops", stops_to_json(walk->ui));
    json_object_set_new(steps, "trays", trays_to_json(walk));
    json_object_set_new(steps, "abridged", abridgements(walk));
    if (!trace_info(walk->studio.trace)->run.trace_lines)
        put_text(
            steps, "remark",
            C_("export", "This run’s lines were not traced, so its steps are whole callbacks."));
    if (walk->mosaic)
        json_object_set_new(steps, "mosaic", mosaic_finish(walk->mosaic));
    json_object_set_new(run, "steps", steps);
    put_prediction(run, walk->outline);
}
