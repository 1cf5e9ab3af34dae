#include "app/export/explainer.h"

/* The pace of subtitles: about 190 words a minute. */
enum { CHARACTERS_PER_SECOND = 17 };

typedef struct {
    Nanos start, page_time;
    int pane;
    size_t index;
} Slide;

struct Explainer {
    GArray *slides;
    Nanos length;
};

static Nanos reading_time(const Steps *steps, size_t index) {
    g_autofree char *sentence = steps_sentence(steps, index).text;
    return MAX(STEP_TRAVEL + g_utf8_strlen(sentence, -1) * SECOND / CHARACTERS_PER_SECOND,
               STEP_DWELL);
}

Explainer *explainer_new(Trace *const traces[], size_t count) {
    Explainer *explainer = g_new0(Explainer, 1);
    explainer->slides = g_array_new(FALSE, FALSE, sizeof(Slide));
    for (size_t pane = 0; pane < count; pane++) {
        g_autoptr(Steps) steps = steps_new(traces[pane]);
        for (size_t index = 0; index < steps_count(steps); index++) {
            Slide slide = {explainer->length, steps_get(steps, index)->time, (int)pane, index};
            g_array_append_val(explainer->slides, slide);
            explainer->length += reading_time(steps, index);
        }
    }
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

Nanos explainer_length(const Explainer *explainer) {
    return explainer->length;
}

StepCursor explainer_cursor_at(const Explainer *explainer, Nanos time, Nanos *page_time) {
    const GArray *slides = explainer->slides;
    Slide slide = {0};
    for (guint i = 0; i < slides->len && g_array_index(slides, Slide, i).start <= time; i++)
        slide = g_array_index(slides, Slide, i);
    *page_time = slide.page_time;
    StepCursor cursor = {.pane = slide.pane, .index = slide.index ? slide.index - 1 : 0};
    step_cursor_go(&cursor, slide.index, slide.index + 1);
    step_cursor_travel(&cursor, time - slide.start);
    return cursor;
}
