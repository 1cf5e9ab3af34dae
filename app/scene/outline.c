#include "app/scene/outline.h"

#include "app/gfx/picture.h"
#include "engine/base/bisect.h"
#include "engine/explain/step_values.h"
#include "engine/record/input.h"

#include <string.h>

enum { LONGEST_LINE_BYTES = 400 };

Outline *outline_new(Trace *trace) {
    Outline *outline = g_new(Outline, 1);
    *outline = (Outline){.trace = trace,
                         .steps = steps_new(trace),
                         .outputs = g_array_new(FALSE, FALSE, sizeof(size_t)),
                         .inputs = g_array_new(FALSE, FALSE, sizeof(size_t)),
                         .passages = g_array_new(FALSE, FALSE, sizeof(size_t)),
                         .repeats = repeats_new(),
                         .names = g_hash_table_new_full(NULL, NULL, NULL, g_free)};
    outline_update(outline);
    return outline;
}

void outline_free(Outline *outline) {
    if (!outline)
        return;
    for (size_t i = 0; i < outline->line_count; i++)
        g_free(outline->lines[i].text);
    g_array_unref(outline->outputs);
    g_array_unref(outline->inputs);
    g_array_unref(outline->passages);
    repeats_free(outline->repeats);
    g_hash_table_unref(outline->names);
    steps_free(outline->steps);
    g_free(outline);
}

static void read_output(Outline *outline, size_t step) {
    const TraceEntry *output = steps_output(outline->steps, step);
    if (!output || output->record.type != RECORD_CONSOLE)
        return;
    outline->printed++;
    if (outline->line_count == OUTLINE_LINES)
        return;
    char *text = g_utf8_make_valid(output->data, (gssize)strnlen(output->data, LONGEST_LINE_BYTES));
    g_strchomp(g_strdelimit(text, "\r\n\t", ' '));
    outline->lines[outline->line_count++] = (PrintedLine){step, text};
}

static bool is_input(const TraceEntry *entry) {
    if (entry->record.type == RECORD_REQUEST)
        return entry->record.kind == REQUEST_STARTS && entry->record.lane == 0;
    if (entry->record.type != RECORD_INPUT || entry->record.size < sizeof(InputEvent))
        return false;
    /* These usually begin one of the window's own chords. */
    static const char *const modifiers[] = {"Control", "Shift", "Alt", "Meta", NULL};
    const InputEvent *event = (const InputEvent *)entry->data;
    if (event->type == INPUT_KEY_DOWN)
        return !g_strv_contains(modifiers, event->text);
    return event->type == INPUT_CLICK || event->type == INPUT_MOUSE_UP;
}

static void read_picture(Outline *outline, Picture picture) {
    if (outline->picture_height >= OUTLINE_PICTURE_HEIGHT || picture_is_blank(picture))
        return;
    outline->has_picture = true;
    /* A screenshot does not say where its content ends. */
    bool is_screenshot = trace_info(outline->trace)->run.host == HOST_CHROMIUM;
    float height = is_screenshot ? OUTLINE_PICTURE_HEIGHT : picture_content(picture).height;
    outline->picture_height = CLAMP(height, outline->picture_height, OUTLINE_PICTURE_HEIGHT);
}

/* The records that came after the step before, up to the last of this one. Returns whether a click,
   a key or a request is among them. */
static bool read_records(Outline *outline, size_t step) {
    bool has_input = false;
    size_t after = steps_get(outline->steps, step)->after;
    for (; outline->records_read < after; outline->records_read++) {
        const TraceEntry *entry = trace_entry(outline->trace, outline->records_read);
        if (!entry)
            continue;
        has_input |= is_input(entry);
        if (entry->record.type == RECORD_COMMIT && entry->record.size)
            read_picture(outline, (Picture){.data = entry->data, .size = entry->record.size});
    }
    return has_input;
}

static void read_step(Outline *outline, size_t index) {
    const Step *step = steps_get(outline->steps, index);
    bool has_input = read_records(outline, index);
    if (has_input)
        g_array_append_val(outline->inputs, index);
    if (step->output)
        g_array_append_val(outline->outputs, index);
    if (index == 0 || step_opens_passage(step))
        g_array_append_val(outline->passages, index);
    repeats_add(outline->repeats, step, has_input || step->output);
    read_output(outline, index);
    demand_read_step(&outline->demand, outline->steps, outline->trace, index);
}

void outline_update(Outline *outline) {
    steps_update(outline->steps);
    for (; outline->steps_read < steps_count(outline->steps); outline->steps_read++)
        read_step(outline, outline->steps_read);
}

size_t outline_count_before(const GArray *list, size_t index) {
    size_t count = 0;
    BISECT_WHILE(count, list->len, g_array_index(list, size_t, count) < index);
    return count;
}

StepRange outline_passage(const Outline *outline, size_t index) {
    const GArray *passages = outline->passages;
    size_t next = outline_count_before(passages, index + 1);
    size_t first = next ? g_array_index(passages, size_t, next - 1) : 0;
    size_t end = next < passages->len ? g_array_index(passages, size_t, next) : outline->steps_read;
    return (StepRange){first, end - first};
}

static char *name_passage(const Steps *steps, size_t first) {
    StepType type = steps_get(steps, first)->type;
    if (type != STEP_TYPE_START)
        return g_strdup(step_type_name(type));
    g_autofree Moment *moment = g_new(Moment, 1);
    steps_moment(steps, first, moment);
    g_autoptr(StepValues) values = step_values_new(steps, first, moment);
    const ThreadMoment *thread = &moment->main;
    if (thread->stack_count)
        return g_strdup(step_values_call(values, 0)->label);
    if (thread->open_count == 0)
        return g_strdup("");
    const StepJob *job = step_values_job(values, &thread->open[thread->open_count - 1]);
    return g_strdup(*job->label ? job->label : job->word);
}

const char *outline_passage_name(const Outline *outline, size_t first) {
    char *name = g_hash_table_lookup(outline->names, GSIZE_TO_POINTER(first));
    if (!name) {
        name = name_passage(outline->steps, first);
        g_hash_table_insert(outline->names, GSIZE_TO_POINTER(first), name);
    }
    return name;
}

size_t outline_next_input(const Outline *outline, size_t index, bool forwards) {
    const GArray *inputs = outline->inputs;
    size_t passed = outline_count_before(inputs, index + forwards);
    if (forwards)
        return passed < inputs->len ? g_array_index(inputs, size_t, passed) : index;
    return passed ? g_array_index(inputs, size_t, passed - 1) : index;
}
