#include "app/export/handout/step_state.h"

#include "app/views/panels/glossary.h"
#include "app/views/panels/phases.h"
#include "app/views/step/step_panels.h"
#include "engine/base/language.h"

#include <string.h>

enum { MOST_TAGS = 6, MOST_PAUSES_READ = 64 };

static json_t *text_between(const char *text, size_t start, size_t end) {
    g_autofree char *piece = g_strndup(text + start, end - start);
    return json_text(piece);
}

static json_t *sentence_to_json(const ShownStep *step) {
    Sentence sentence = steps_sentence(step->outline->steps, step->index);
    json_t *pieces = json_array();
    size_t at = 0;
    for (size_t i = 0; i < sentence.span_count; i++) {
        const SentenceSpan *span = &sentence.spans[i];
        if (span->start > at)
            json_array_append_new(pieces, text_between(sentence.text, at, span->start));
        json_t *piece =
            json_pack("{so}", "text", text_between(sentence.text, span->start, span->end));
        put_number(piece, "term", span->term);
        json_array_append_new(pieces, piece);
        at = span->end;
    }
    if (sentence.text[at])
        json_array_append_new(pieces, json_text(sentence.text + at));
    g_free(sentence.text);
    return pieces;
}

static void put_origin(json_t *state, Ui *ui, const ShownStep *shown) {
    const Step *step = steps_get(shown->outline->steps, shown->index);
    if (step->queued_at == NO_STEP || step->queued_at == shown->index)
        return;
    put_text(state, "origin",
             origin_words(ui, job_of(shown->moment, step->job),
                          ui_number(ui, (int64_t)step->queued_at + 1)));
    put_number(state, "originStep", step->queued_at + 1);
}

static void put_ring(json_t *state, const Ui *ui) {
    Stop stops[MOST_STOPS];
    const char *middle = "";
    size_t count = node_stops(ui, 0, stops, &middle);
    json_t *ring = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(
            ring, json_pack("{ss sb so}", "name", stops[i].name, "lit", stops[i].lit, "meaning",
                            json_text(_(glossary_node_phase(stops[i].node_phase)->meaning))));
    json_object_set_new(state, "ring", ring);
    put_text(state, "middle", middle);
}

static void put_phase(json_t *state, Ui *ui, const ShownStep *shown) {
    const Step *step = steps_get(shown->outline->steps, shown->index);
    Stop stops[MOST_STOPS];
    size_t count = turn_stops(ui, 0, stops);
    for (size_t i = 0; i < count; i++)
        if (stops[i].lit)
            put_number(state, "stop", i + 1);
    put_text(state, "tone", tone_of(theme_phase_color(ui->theme, step->phase)));
    put_text(state, "clock", clock_words(ui, shown));
}

/* The values beside the running line. */
static json_t *tags_to_json(const ShownStep *shown, bool has_expression) {
    json_t *tags = json_array();
    const char *returned = step_values_returned(shown->values).text;
    if (returned && has_expression)
        json_array_append_new(tags, json_pack("{so}", "value", json_text(returned)));
    const Variable *variables = NULL;
    size_t count = step_values_used(shown->values, &variables);
    for (size_t i = 0; i < count && json_array_size(tags) < MOST_TAGS; i++)
        if (!variables[i].is_function && variables[i].value.text)
            json_array_append_new(tags, variable_to_json(&variables[i]));
    return tags;
}

static json_t *pauses_to_json(Ui *ui, const ShownStep *shown, uint32_t file) {
    json_t *pauses = json_array();
    g_autoptr(GHashTable) lines = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < MIN(step_values_paused_count(shown->values), MOST_PAUSES_READ); i++) {
        Site site = step_values_paused(shown->values, i)->site;
        if (site.file != file || !g_hash_table_add(lines, GUINT_TO_POINTER(site.line)))
            continue;
        int64_t count = (int64_t)step_values_paused_at(shown->values, site);
        g_autofree char *words =
            language_format(P_("%s call paused", "%s calls paused", count), ui_number(ui, count));
        json_array_append_new(
            pauses, json_pack("{sI so}", "line", (json_int_t)site.line, "words", json_text(words)));
    }
    return pauses;
}

void step_state_put(json_t *state, Ui *ui, const ShownStep *shown, uint32_t file,
                    bool uses_tray[TRAY_COUNT]) {
    Extent extent = steps_get(shown->outline->steps, shown->index)->extent;
    put_number(state, "step", shown->index + 1);
    put_flag(state, "opens", step_opens_passage(steps_get(shown->outline->steps, shown->index)));
    json_object_set_new(state, "says", sentence_to_json(shown));
    put_origin(state, ui, shown);
    put_phase(state, ui, shown);
    if (pane_is_node(ui, 0))
        put_ring(state, ui);
    if (extent.line)
        json_object_set_new(state, "extent",
                            json_pack("[IIII]", (json_int_t)extent.line, (json_int_t)extent.column,
                                      (json_int_t)extent.end_line, (json_int_t)extent.end_column));
    json_object_set_new(state, "tags", tags_to_json(shown, extent.line != 0));
    json_object_set_new(state, "pauses", pauses_to_json(ui, shown, file));
    tray_state_put(state, ui, shown, uses_tray);
}
