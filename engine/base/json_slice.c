#include "engine/base/json_slice.h"

#include <string.h>

static const char *skip_space(const char *next, const char *end) {
    while (next < end && g_ascii_isspace(*next))
        next++;
    return next;
}

/* Where the value at `next` ends, or NULL if the text does first. */
static const char *skip_value(const char *next, const char *end) {
    size_t depth = 0;
    for (bool in_string = false; next < end; next++) {
        char c = *next;
        if (in_string) {
            next += c == '\\' && next + 1 < end;
            in_string = c != '"';
        } else if (depth == 0 && (c == ',' || c == ']' || c == '}')) {
            return next;
        } else {
            in_string = c == '"';
            depth += (size_t)((c == '[' || c == '{') - (c == ']' || c == '}'));
        }
        if (depth == 0 && !in_string && (c == '"' || c == ']' || c == '}'))
            return next + 1;
    }
    return NULL;
}

/* Takes one of `marks`, and then the value that follows it. */
static JsonSlice take_after(JsonSlice *rest, const char *marks) {
    const char *mark = rest->start ? skip_space(rest->start, rest->end) : NULL;
    if (!mark || mark == rest->end || !*mark || !strchr(marks, *mark))
        return (JsonSlice){0};
    const char *start = skip_space(mark + 1, rest->end);
    rest->start = skip_value(start, rest->end);
    return rest->start && rest->start > start ? (JsonSlice){start, rest->start} : (JsonSlice){0};
}

bool json_slice_is_whole(JsonSlice text) {
    const char *start = skip_space(text.start, text.end);
    const char *end =
        start < text.end && (*start == '{' || *start == '[') ? skip_value(start, text.end) : NULL;
    return end && skip_space(end, text.end) == text.end;
}

JsonSlice json_slice_member(JsonSlice object, const char *key) {
    size_t length = strlen(key);
    for (JsonSlice name; (name = take_after(&object, "{,")).start;) {
        JsonSlice value = take_after(&object, ":");
        if ((size_t)(name.end - name.start) == length + 2 && !memcmp(name.start + 1, key, length))
            return value;
    }
    return (JsonSlice){0};
}

JsonSlice json_slice_take_item(JsonSlice *array) {
    return take_after(array, "[,");
}

json_t *json_slice_parse(JsonSlice value) {
    return value.start
               ? json_loadb(value.start, (size_t)(value.end - value.start), JSON_DECODE_ANY, NULL)
               : NULL;
}
