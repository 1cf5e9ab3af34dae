#include "engine/trace/chromium/splitter.h"

#include "engine/base/error.h"
#include "engine/trace/chromium/import.h"

enum { MAX_EVENT_BYTES = 16 << 20, MAX_KEY_BYTES = 16 };

static bool fail_damaged(const Splitter *splitter, size_t at, GError **error) {
    error_set(error, "the profile is damaged at byte %zu", splitter->size + at);
    return false;
}

static void follow_string(Splitter *splitter, char c) {
    splitter->in_string = splitter->is_escaped || c != '"';
    splitter->is_escaped = !splitter->is_escaped && c == '\\';
    if (splitter->in_string && !splitter->is_holding && splitter->held->len < MAX_KEY_BYTES)
        g_string_append_c(splitter->held, c);
}

/* Returns whether something to hold starts with this bracket. */
static bool open_value(Splitter *splitter, char bracket) {
    size_t depth = splitter->depth++;
    splitter->has_begun = true;
    if (splitter->is_holding)
        return false;
    const char *key = depth == 1 ? splitter->held->str : "";
    splitter->is_own_trace |= g_str_equal(key, "loopscope");
    if (splitter->events_depth || (bracket == '{' && g_str_equal(key, "metadata"))) {
        splitter->is_holding = true;
        splitter->held_depth = depth;
        g_string_truncate(splitter->held, 0);
    } else if (bracket == '[' && (depth == 0 || g_str_equal(key, "traceEvents"))) {
        splitter->events_depth = splitter->depth;
        splitter->has_events = true;
    }
    return splitter->is_holding;
}

static bool hold(Splitter *splitter, const char *bytes, size_t size, GError **error) {
    g_string_append_len(splitter->held, bytes, (gssize)size);
    if (!splitter->events_depth || splitter->held->len <= MAX_EVENT_BYTES)
        return true;
    error_set(error, "the profile has an event of more than %d MB", MAX_EVENT_BYTES >> 20);
    return false;
}

static bool hand_over(Splitter *splitter, GError **error) {
    JsonSlice text = {splitter->held->str, splitter->held->str + splitter->held->len};
    splitter->is_holding = false;
    if (splitter->events_depth)
        return splitter->take_event(splitter->context, text, error);
    splitter->take_metadata(splitter->context, text);
    g_string_free(splitter->held, true);
    splitter->held = g_string_new(NULL);
    return true;
}

static bool may_stand_here(const Splitter *splitter, char c) {
    if (splitter->is_holding || g_ascii_isspace(c))
        return true;
    if (splitter->depth == 0)
        return !splitter->has_begun && (c == '{' || c == '[');
    return !splitter->events_depth || c == '{' || c == ',' || c == ']';
}

bool splitter_feed(Splitter *splitter, const char *bytes, size_t size, GError **error) {
    if (size > CHROMIUM_MAX_BYTES - splitter->size) {
        error_set(error, "the profile is larger than %zu MB. Record for a shorter time",
                  CHROMIUM_MAX_BYTES >> 20);
        return false;
    }
    size_t held_from = 0;
    for (size_t i = 0; i < size; i++) {
        char c = bytes[i];
        if (splitter->in_string) {
            follow_string(splitter, c);
        } else if (!may_stand_here(splitter, c)) {
            return fail_damaged(splitter, i, error);
        } else if (c == '"') {
            splitter->in_string = true;
            if (!splitter->is_holding)
                g_string_truncate(splitter->held, 0);
        } else if (c == '{' || c == '[') {
            held_from = open_value(splitter, c) ? i : held_from;
        } else if (c == '}' || c == ']') {
            if (--splitter->depth < splitter->events_depth)
                splitter->events_depth = 0;
            if (splitter->is_holding && splitter->depth == splitter->held_depth &&
                !(hold(splitter, bytes + held_from, i + 1 - held_from, error) &&
                  hand_over(splitter, error)))
                return false;
        }
    }
    splitter->size += size;
    return !splitter->is_holding || hold(splitter, bytes + held_from, size - held_from, error);
}

bool splitter_finish(const Splitter *splitter, GError **error) {
    if (splitter->depth > 0)
        error_set(error, "the profile is damaged or was cut short");
    else if (splitter->is_own_trace)
        error_set(error, "this is a loopscope trace packed with gzip. Unpack it with gunzip first");
    else if (!splitter->has_events)
        error_set(error, "this is no profile from Chromium, since it has no \"traceEvents\"");
    return splitter->depth == 0 && !splitter->is_own_trace && splitter->has_events;
}
