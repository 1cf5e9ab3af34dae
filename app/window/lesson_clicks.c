#include "app/window/lesson_clicks.h"

#include "app/gfx/picture.h"
#include "engine/base/json_fields.h"
#include "engine/record/input.h"
#include "engine/trace/compositor.h"
#include "engine/trace/moment.h"

#include <string.h>

static bool read_input(const TraceEntry *entry, InputEvent *event) {
    if (entry->record.type != RECORD_INPUT || entry->record.size < sizeof *event)
        return false;
    memcpy(event, entry->data, sizeof *event);
    event->text[sizeof event->text - 1] = '\0';
    return true;
}

/* In the picture that the user saw. NULL if there is none, or a script could not name it. */
static char *control_under(Trace *trace, Nanos time, const InputEvent *event) {
    g_autofree Moment *moment = g_new(Moment, 1);
    moment_at(moment, trace, time);
    const char *selector = picture_control_at(moment_picture(moment), (Point){event->x, event->y});
    return selector && *selector && strlen(selector) < sizeof event->text ? g_strdup(selector)
                                                                          : NULL;
}

static void add_click(json_t *clicks, const char *selector, Nanos after_load) {
    json_array_append_new(clicks, json_pack("{so sI}", "selector", json_text(selector), "at_ms",
                                            (json_int_t)(MAX(after_load, 0) / MILLISECOND)));
}

json_t *lesson_clicks_from_trace(Trace *trace) {
    json_t *clicks = json_array();
    Nanos loaded = trace_loaded(trace);
    g_autofree char *pressed = NULL;
    for (size_t i = trace_first(trace); loaded != NEVER && i < trace_count(trace); i++) {
        Nanos time = trace_entry(trace, i)->record.sent_at;
        InputEvent event;
        if (!read_input(trace_entry(trace, i), &event) || event.button != 0)
            continue;
        if (event.type == INPUT_CLICK) {
            add_click(clicks, event.text, time - loaded);
        } else if (event.type == INPUT_MOUSE_DOWN) {
            g_free(pressed);
            pressed = control_under(trace, time, &event);
        } else if (event.type == INPUT_MOUSE_UP && pressed) {
            g_autofree char *released = control_under(trace, time, &event);
            if (g_strcmp0(pressed, released) == 0)
                add_click(clicks, pressed, time - loaded);
            g_clear_pointer(&pressed, g_free);
        }
    }
    return clicks;
}
