#include "app/tests/json_lines.h"

#include <string.h>

json_t *json_lines(const char *text) {
    json_t *lines = json_array();
    for (const char *end; (end = strchr(text, '\n')); text = end + 1) {
        json_t *line = json_loadb(text, (size_t)(end - text), 0, NULL);
        if (!json_is_object(line))
            fail_msg("not a JSON object: %.*s", (int)(end - text), text);
        json_array_append_new(lines, line);
    }
    assert_string_equal(text, "");
    return lines;
}

json_t *json_at(const json_t *json, const char *path) {
    g_auto(GStrv) keys = g_strsplit(path, ".", -1);
    json_t *value = (json_t *)json;
    for (char **key = keys; *key; key++)
        value = json_is_array(value) ? json_array_get(value, strtoul(*key, NULL, 10))
                                     : json_object_get(value, *key);
    if (!value)
        fail_msg("no %s in %s", path, json_dumps(json, 0));
    return value;
}

double number_at(const json_t *json, const char *path) {
    if (!json_is_number(json_at(json, path)))
        fail_msg("%s is no number in %s", path, json_dumps(json, 0));
    return json_number_value(json_at(json, path));
}

const char *text_at(const json_t *json, const char *path) {
    if (!json_is_string(json_at(json, path)))
        fail_msg("%s is no string in %s", path, json_dumps(json, 0));
    return json_string_value(json_at(json, path));
}

void assert_between_at(double number, double low, double high, const char *file, int line) {
    if (number >= low && number <= high)
        return;
    print_error("%g is not between %g and %g\n", number, low, high);
    _fail(file, line);
}
