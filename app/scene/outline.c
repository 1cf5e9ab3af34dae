#include "app/scene/outline.h"

#include "app/gfx/picture.h"
#include "engine/record/input.h"

#include <string.h>

enum { LONGEST_LINE_BYTES = 400 };

Outline *outline_new(Trace *trace) {
    Outline *outline = g_new(Outline, 1);
    *outline = (Outline){.trace = trace,
                         .steps = steps_new(trace),
                         .inputs = g_array_new(FALSE, FALSE, sizeof(size_t))};
    outline_update(outline);
    return outline;
}

void outline_free(Outline *outline) {
    if (!outline)
        return;
    for (size_t i = 0; i < outline->line_count; i++)
        g_free(outline->lines[i].text);
    g_array_unref(outline->inputs);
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

static bool is_click_or_key(const TraceEntry *entry) {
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
    outline->picture_height =
        CLAMP(picture_content(picture).height, outline->picture_height, OUTLINE_PICTURE_HEIGHT);
}

/* The records that came after the step before, up to the last of this one. */
static void read_records(Outline *outline, size_t step) {
    bool has_input = false;
    size_t after = steps_get(outline->steps, step)->after;
    for (; outline->records_read < after; outline->records_read++) {
        const TraceEntry *entry = trace_entry(outline->trace, outline->records_read);
        if (!entry)
            continue;
        has_input |= is_click_or_key(entry);
        if (entry->record.type == RECORD_QUEUED && entry->record.kind < JOB_KIND_COUNT)
            outline->has_queued[entry->record.kind] = true;
        outline->has_workers |= entry->record.type == RECORD_LANE;
        if (entry->record.type == RECORD_COMMIT && entry->record.size)
            read_picture(outline, (Picture){entry->data, entry->record.size});
    }
    if (has_input)
        g_array_append_val(outline->inputs, step);
}

void outline_update(Outline *outline) {
    steps_update(outline->steps);
    for (; outline->steps_read < steps_count(outline->steps); outline->steps_read++) {
        read_records(outline, outline->steps_read);
        read_output(outline, outline->steps_read);
    }
}

size_t outline_next_input(const Outline *outline, size_t index, bool forwards) {
    size_t before = index;
    for (guint i = 0; i < outline->inputs->len; i++) {
        size_t step = g_array_index(outline->inputs, size_t, i);
        if (step < index)
            before = step;
        else if (step > index && forwards)
            return step;
    }
    return forwards ? index : before;
}
