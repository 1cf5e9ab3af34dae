#include "app/export/keys.h"

#include "engine/trace/trace.h"

#include "engine/base/language.h"

#include <math.h>
#include <string.h>

#define LINGERS (900 * MILLISECOND)

static void add(GArray *keys, Nanos time, const InputEvent *event) {
    static const char *const modifiers[] = {"Control", "Shift", "Alt", "Meta", NULL};
    ScriptedInput key = {time, *event};
    char *text = key.event.text;
    const char *end = NULL;
    g_utf8_validate_len(text, strnlen(text, sizeof key.event.text - 1), &end);
    text[end - text] = '\0';
    if (event->type == INPUT_WHEEL
            ? event->delta_y != 0
            : event->type == INPUT_KEY_DOWN && !g_strv_contains(modifiers, text))
        g_array_append_val(keys, key);
}

GArray *keys_in_trace(const Trace *trace, const PageOptions *page) {
    GArray *keys = g_array_new(FALSE, FALSE, sizeof(ScriptedInput));
    Nanos loaded = trace_loaded(trace);
    if (!page->target->is_trace) {
        bool has_arrived = loaded != NEVER && trace_info(trace)->run.host != HOST_NODE;
        for (size_t i = 0; has_arrived && i < page->input_count; i++)
            add(keys, loaded + page->inputs[i].time, &page->inputs[i].event);
        return keys;
    }
    for (size_t i = trace_first(trace); i < trace_count(trace); i++) {
        const TraceEntry *entry = trace_entry(trace, i);
        if (entry->record.type == RECORD_INPUT && entry->record.size >= sizeof(InputEvent))
            add(keys, entry->record.sent_at, (const InputEvent *)entry->data);
    }
    return keys;
}

static bool types_text(const InputEvent *key) {
    return key->type == INPUT_KEY_DOWN && !(key->modifiers & ~MODIFIER_SHIFT) &&
           g_utf8_strlen(key->text, -1) == 1;
}

void keys_describe_at(const GArray *keys, Nanos time, char *text, size_t size) {
    const ScriptedInput *first = (const ScriptedInput *)keys->data;
    guint count = 0;
    while (count < keys->len && first[count].time <= time)
        count++;
    *text = '\0';
    if (count == 0 || time - first[count - 1].time >= LINGERS)
        return;
    const ScriptedInput *last = &first[count - 1];
    const InputEvent *key = &last->event;
    if (key->type == INPUT_WHEEL) {
        g_snprintf(text, size, key->delta_y > 0 ? _("Scroll down %.0f") : _("Scroll up %.0f"),
                   fabs(key->delta_y));
        return;
    }
    /* The characters that were typed in one go, as many as fit. */
    const ScriptedInput *start = last;
    size_t most = size / 4 - 1;
    while (types_text(key) && start > first && (size_t)(last - start) + 1 < most &&
           types_text(&start[-1].event) && start->time - start[-1].time < LINGERS)
        start--;
    if (start < last) {
        for (; start <= last; start++)
            g_strlcat(text, start->event.text, size);
        return;
    }
    uint8_t held = types_text(key) ? 0 : key->modifiers;
    g_snprintf(text, size, "%s%s%s%s%s", held & MODIFIER_CTRL ? "Control+" : "",
               held & MODIFIER_ALT ? "Alt+" : "", held & MODIFIER_META ? "Meta+" : "",
               held & MODIFIER_SHIFT ? "Shift+" : "",
               g_str_equal(key->text, " ") ? C_("key", "Space") : key->text);
}
