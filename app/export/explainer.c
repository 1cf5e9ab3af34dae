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
    size_t left_out;
};

static Nanos reading_time(const Steps *steps, size_t index) {
    g_autofree char *sentence = steps_sentence(steps, index).text;
    return MAX(STEP_TRAVEL + g_utf8_strlen(sentence, -1) * SECOND / CHARACTERS_PER_SECOND,
               STEP_DWELL);
}

static bool is_too_long(Steps *const steps[], size_t count) {
    Nanos left = LONGEST_EXPLAINER_MINUTES * 60 * SECOND;
    for (size_t pane = 0; pane < count; pane++)
        for (size_t index = 0; index < steps_count(steps[pane]) && left >= 0; index++)
            left -= reading_time(steps[pane], index);
    return left < 0;
}

/* A passage is a callback from its start to its finish, or one step between callbacks. */
static size_t passage_end(const Steps *steps, size_t first) {
    size_t last = first;
    if (steps_get(steps, first)->type == STEP_TYPE_START)
        while (last + 1 < steps_count(steps) && steps_get(steps, last)->type != STEP_TYPE_FINISH)
            last++;
    return last + 1;
}

/* Equal for passages that take the same way through the code. */
static char *passage_route(const Steps *steps, size_t first, size_t end) {
    GString *route = g_string_new(NULL);
    for (size_t index = first; index < end; index++) {
        const Step *step = steps_get(steps, index);
        g_string_append_printf(route, "%d %d %u:%u,", step->type, step->phase, step->site.file,
                               step->site.line);
    }
    return g_string_free(route, FALSE);
}

static void add_slide(Explainer *explainer, const Steps *steps, size_t pane, size_t index) {
    Slide slide = {explainer->length, steps_get(steps, index)->time, (int)pane, index};
    g_array_append_val(explainer->slides, slide);
    explainer->length += reading_time(steps, index);
}

static void add_page(Explainer *explainer, const Steps *steps, size_t pane, bool abridges) {
    /* For each route, how many were known when it was last shown. */
    g_autoptr(GHashTable) shown = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t first = 0, end = 0; first < steps_count(steps); first = end) {
        end = passage_end(steps, first);
        char *route = passage_route(steps, first, end);
        guint known_then = GPOINTER_TO_UINT(g_hash_table_lookup(shown, route));
        guint known = g_hash_table_size(shown) + (known_then == 0);
        g_hash_table_replace(shown, route, GUINT_TO_POINTER(known));
        if (abridges && known == known_then)
            explainer->left_out += end - first;
        else
            for (size_t index = first; index < end; index++)
                add_slide(explainer, steps, pane, index);
    }
}

Explainer *explainer_new(Trace *const traces[], size_t count) {
    Explainer *explainer = g_new0(Explainer, 1);
    explainer->slides = g_array_new(FALSE, FALSE, sizeof(Slide));
    Steps *steps[MAX_PANES] = {0};
    for (size_t pane = 0; pane < count; pane++)
        steps[pane] = steps_new(traces[pane]);
    bool abridges = is_too_long(steps, count);
    for (size_t pane = 0; pane < count; pane++) {
        add_page(explainer, steps[pane], pane, abridges);
        steps_free(steps[pane]);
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

size_t explainer_steps_left_out(const Explainer *explainer) {
    return explainer->left_out;
}

Nanos explainer_length(const Explainer *explainer) {
    return explainer->length;
}

StepCursor explainer_cursor_at(const Explainer *explainer, Nanos time, Nanos *page_time) {
    const GArray *slides = explainer->slides;
    Slide slide = {0}, before = {0};
    for (guint i = 0; i < slides->len && g_array_index(slides, Slide, i).start <= time; i++) {
        before = slide;
        slide = g_array_index(slides, Slide, i);
    }
    *page_time = slide.page_time;
    StepCursor cursor = {.pane = slide.pane, .index = before.pane == slide.pane ? before.index : 0};
    step_cursor_go(&cursor, slide.index, slide.index + 1);
    step_cursor_travel(&cursor, time - slide.start);
    return cursor;
}
