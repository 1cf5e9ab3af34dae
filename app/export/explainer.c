#include "app/export/explainer.h"

#include "app/export/reader.h"

#include <math.h>

#define LONGEST_EXPLAINER (LONGEST_EXPLAINER_MINUTES * 60 * SECOND)
#define LONGEST_TOUR (75 * SECOND)

typedef struct {
    Nanos start, page_time;
    int pane;
    size_t index;
} Slide;

struct Explainer {
    GArray *slides;
    Nanos length;
    size_t left_out;
    bool shows_repeats;
    double haste; /* how much faster than planned a tour goes */
};

static Nanos reading_time(Reader *reader, const Steps *steps, size_t index) {
    Sentence sentence = steps_sentence(steps, index);
    Nanos time = reader_read(reader, &sentence);
    g_free(sentence.text);
    return time;
}

typedef enum {
    KEEP_ALL,
    KEEP_NEWS,       /* what the window does not skip as a repeat */
    KEEP_NEW_ROUTES, /* of those, no repeat that prints or handles input */
    KEEP_EVENTS,     /* of the news, the steps that start or queue a callback, or print */
} Selection;
enum { CHOICES = 3 };

static bool is_event(const Outline *outline, size_t index) {
    const Step *step = steps_get(outline->steps, index);
    for (size_t record = step->first; record < step->after; record++) {
        const TraceEntry *entry = trace_entry(outline->trace, record);
        if (entry && (entry->record.type == RECORD_QUEUED || entry->record.type == RECORD_READY))
            return true;
    }
    return step->output || step_opens_passage(step);
}

/* The repeats, counting even those that print or handle input. */
static Repeats *repeated_routes(const Steps *steps) {
    Repeats *repeats = repeats_new();
    for (size_t index = 0; index < steps_count(steps); index++)
        repeats_add(repeats, steps_get(steps, index), false);
    return repeats;
}

/* Without a reader it goes at the pace of Play. It stops as soon as the film is longer than
 * `give_up`. */
static void add_page(Explainer *explainer, const Outline *outline, size_t pane, Selection selection,
                     Reader *reader, Nanos give_up) {
    const Steps *steps = outline->steps;
    g_autoptr(Repeats) routes = selection == KEEP_NEW_ROUTES ? repeated_routes(steps) : NULL;
    const Repeats *repeats = routes ? routes : outline->repeats;
    for (size_t index = 0; index < steps_count(steps) && explainer->length <= give_up; index++) {
        if ((selection != KEEP_ALL && repeats_around(repeats, index).count) ||
            (selection == KEEP_EVENTS && !is_event(outline, index))) {
            explainer->left_out++;
            continue;
        }
        Slide slide = {explainer->length, steps_get(steps, index)->time, (int)pane, index};
        g_array_append_val(explainer->slides, slide);
        explainer->length += reader ? reading_time(reader, steps, index) : STEP_DWELL;
    }
}

/* Makes the first of these selections that fits in `limit`, or else the last. */
static Explainer *plan(Trace *const traces[], size_t count, const Selection choices[CHOICES],
                       bool is_read, Nanos limit) {
    Outline *outlines[MAX_PANES] = {0};
    for (size_t pane = 0; pane < count; pane++)
        outlines[pane] = outline_new(traces[pane]);
    Explainer *explainer = NULL;
    for (size_t i = 0; i < CHOICES && (!explainer || explainer->length > limit); i++) {
        explainer_free(explainer);
        explainer = g_new(Explainer, 1);
        *explainer = (Explainer){g_array_new(FALSE, FALSE, sizeof(Slide)),
                                 .shows_repeats = choices[i] == KEEP_ALL, .haste = 1};
        g_autoptr(Reader) reader = is_read ? reader_new() : NULL;
        for (size_t pane = 0; pane < count; pane++)
            add_page(explainer, outlines[pane], pane, choices[i], reader,
                     i + 1 < CHOICES ? limit : NEVER);
    }
    for (size_t pane = 0; pane < count; pane++)
        outline_free(outlines[pane]);
    return explainer;
}

Explainer *explainer_new(Trace *const traces[], size_t count) {
    static const Selection choices[CHOICES] = {KEEP_ALL, KEEP_NEWS, KEEP_NEW_ROUTES};
    return plan(traces, count, choices, true, LONGEST_EXPLAINER);
}

Explainer *explainer_new_tour(Trace *const traces[], size_t count, Nanos length) {
    static const Selection choices[CHOICES] = {KEEP_ALL, KEEP_NEWS, KEEP_EVENTS};
    Explainer *explainer = plan(traces, count, choices, false, length ? length : LONGEST_TOUR);
    length = length ? length : MIN(explainer->length, LONGEST_TOUR);
    explainer->haste = (double)explainer->length / (double)length;
    return explainer;
}

void explainer_free(Explainer *explainer) {
    if (!explainer)
        return;
    g_array_unref(explainer->slides);
    g_free(explainer);
}

size_t explainer_step_count(const Explainer *explainer) {
    return explainer->slides->len;
}

size_t explainer_steps_left_out(const Explainer *explainer) {
    return explainer->left_out;
}

Nanos explainer_length(const Explainer *explainer) {
    return llround((double)explainer->length / explainer->haste);
}

Nanos explainer_time_of_step(const Explainer *explainer, size_t index) {
    for (guint i = 0; i < explainer->slides->len; i++) {
        const Slide *slide = &g_array_index(explainer->slides, Slide, i);
        if (slide->index >= index)
            return (Nanos)ceil((double)slide->start / explainer->haste);
    }
    return explainer_length(explainer);
}

StepCursor explainer_cursor_at(const Explainer *explainer, Nanos time, Nanos *page_time) {
    const GArray *slides = explainer->slides;
    Slide slide = {0}, before = {0};
    time = (Nanos)((double)time * explainer->haste);
    for (guint i = 0; i < slides->len && g_array_index(slides, Slide, i).start <= time; i++) {
        before = slide;
        slide = g_array_index(slides, Slide, i);
    }
    *page_time = slide.page_time;
    StepCursor cursor = {.pane = slide.pane,
                         .index = before.pane == slide.pane ? before.index : 0,
                         .shows_repeats = explainer->shows_repeats};
    step_cursor_go(&cursor, slide.index, slide.index + 1);
    step_cursor_travel(&cursor, time - slide.start);
    return cursor;
}
