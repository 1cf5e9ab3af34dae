#include "app/export/handout/handout.h"

#include "app/export/handout/document.h"
#include "app/export/handout/player_words.h"
#include "app/export/handout/recital.h"
#include "app/views/panels/panels.h"
#include "engine/base/language.h"

enum { NAP_MICROSECONDS = 1000 };
static const Size LESSON_VIEWPORT = {600, LESSON_PAGE_HEIGHT};

struct Handout {
    HandoutSetup setup;
    GPtrArray *recitals;
    size_t shown; /* how many open side by side; 0 until others are added */
    size_t done;
    Surface *surface; /* if it had to open one */
};

static void free_recital(void *recital) {
    recital_free(recital);
}

Handout *handout_new(const HandoutSetup *setup) {
    Handout *handout = g_new(Handout, 1);
    *handout = (Handout){*setup, .recitals = g_ptr_array_new_with_free_func(free_recital)};
    return handout;
}

void handout_free(Handout *handout) {
    if (!handout)
        return;
    g_ptr_array_unref(handout->recitals);
    surface_close(handout->surface);
    g_free(handout);
}

static Recital *nth(const Handout *handout, size_t index) {
    return handout->recitals->pdata[index];
}

void handout_add_page(Handout *handout, const PageOptions *page) {
    PageOptions sized = *page;
    if (lesson_is_bundled(page->target->lesson) && page->width <= 0) {
        sized.width = LESSON_VIEWPORT.width;
        sized.height = LESSON_VIEWPORT.height;
    }
    g_ptr_array_add(handout->recitals,
                    recital_new(&sized, handout->setup.prints_problems, &handout->surface));
}

static bool has_variant(const Handout *handout, const LessonVariant *variant) {
    for (size_t i = 0; i < handout->recitals->len; i++)
        if (recital_target(nth(handout, i))->variant == variant)
            return true;
    return false;
}

bool handout_add_other_variants(Handout *handout, const Options *options, GError **error) {
    const Lesson *lesson = handout->setup.lesson;
    Options unattended = *options;
    unattended.interactive = false;
    unattended.bounded = true;
    unattended.clock = options->interactive ? CLOCK_KIND_VIRTUAL : options->clock;
    handout->shown = handout->recitals->len;
    for (size_t i = 0; i < lesson->variant_count; i++) {
        if (has_variant(handout, &lesson->variants[i]))
            continue;
        g_autoptr(Target) target = target_from_variant(lesson, &lesson->variants[i], error);
        if (!target)
            return false;
        options_adopt(options, target);
        PageOptions page = options_page(&unattended, target);
        handout_add_page(handout, &page);
    }
    return true;
}

Progress handout_advance(Handout *handout, Nanos budget, GError **error) {
    Nanos deadline = monotonic_time() + budget;
    while (handout->done < handout->recitals->len) {
        /* Whatever stands beside a page that plays has to play too. */
        bool must_play =
            handout->done && json_object_get(recital_json(nth(handout, 0)), "playback");
        RecitalProgress progress = recital_advance(nth(handout, handout->done), must_play, error);
        if (progress == RECITAL_FAILED)
            return PROGRESS_FAILED;
        handout->done += progress == RECITAL_DONE;
        if (progress == RECITAL_WAITING)
            g_usleep(NAP_MICROSECONDS);
        if (monotonic_time() >= deadline)
            return PROGRESS_GOING;
    }
    return PROGRESS_DONE;
}

double handout_share_done(const Handout *handout) {
    size_t count = handout->recitals->len;
    if (handout->done == count)
        return 1;
    return ((double)handout->done + recital_share_done(nth(handout, handout->done))) /
           (double)count;
}

int handout_status(const Handout *handout) {
    int status = 0;
    for (size_t i = 0; i < handout->recitals->len; i++)
        status = MAX(status, recital_status(nth(handout, i)));
    return status;
}

const Trace *handout_trace(const Handout *handout, size_t page) {
    return recital_trace(nth(handout, page));
}

char *handout_abridgements(const Handout *handout) {
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < handout->recitals->len; i++) {
        static const char *const parts[] = {"steps", "playback"};
        for (size_t k = 0; k < G_N_ELEMENTS(parts); k++) {
            json_t *part = json_object_get(recital_json(nth(handout, i)), parts[k]);
            json_t *notes = json_object_get(part, "abridged");
            for (size_t n = 0; n < json_array_size(notes); n++)
                g_string_append_printf(text, "%s%s: %s", text->len ? "\n" : "",
                                       recital_target(nth(handout, i))->name,
                                       json_string_value(json_array_get(notes, n)));
        }
    }
    /* A terminal would spell these out. */
    g_string_replace(text, ISOLATE_START, "", 0);
    g_string_replace(text, ISOLATE_END, "", 0);
    bool is_empty = text->len == 0;
    return g_string_free(text, is_empty);
}

static json_t *captions_to_json(const GArray *captions) {
    json_t *list = json_array();
    for (guint i = 0; i < captions->len; i++) {
        const Caption *caption = &g_array_index(captions, Caption, i);
        json_array_append_new(list, json_pack("{sf so}", "at", nanos_to_ms(caption->time), "text",
                                              json_text(caption->text)));
    }
    return list;
}

static void put_lesson(json_t *json, const Handout *handout) {
    const Lesson *lesson = handout->setup.lesson;
    g_autofree char *rate = lesson_rate_note(lesson, trace_info(handout_trace(handout, 0))->run.hz);
    g_autofree char *notes = g_strjoin(" ", lesson->look_for, rate, NULL);
    put_text(json, "summary", lesson->summary);
    put_text(json, "notes", g_strstrip(notes));
    if (handout->setup.has_captions)
        json_object_set_new(json, "captions", captions_to_json(lesson->captions));
}

static const char *opening_view(const Handout *handout) {
    const Lesson *lesson = handout->setup.lesson;
    const Recital *first = nth(handout, 0);
    if (lesson && lesson->quiz && json_object_get(recital_json(first), "prediction"))
        return "predict";
    bool plays = json_object_get(recital_json(first), "playback") &&
                 !handout->setup.opens_with_steps && (lesson || recital_is_worth_watching(first));
    return plays ? "play" : "step";
}

bool handout_save(const Handout *handout, const char *path, GError **error) {
    const Lesson *lesson = handout->setup.lesson;
    const char *title = lesson ? lesson->title : trace_info(handout_trace(handout, 0))->title;
    size_t shown = handout->shown ? handout->shown : handout->recitals->len;
    json_t *runs = json_array();
    for (size_t i = 0; i < handout->recitals->len; i++)
        json_array_append(runs, recital_json(nth(handout, i)));
    g_autoptr(json_t) json = json_pack(
        "{so ss si so so so}", "title", json_text(title), "view", opening_view(handout), "shown",
        (int)MIN(shown, MAX_PANES), "runs", runs, "words", player_words(), "terms", player_terms());
    put_text(json, "index", handout->setup.index);
    if (lesson)
        put_lesson(json, handout);
    return document_save_player(title, json, path, error);
}
