#include "app/tests/explained.h"

#include <string.h>

json_t *explain(const char *name, const char *script, int status) {
    g_autoptr(Program) run = loopscope("explain", scratch_write(name, script), "--json");
    assert_status(run, status);
    return json_lines(run->out);
}

const json_t *find_step(const json_t *steps, const char *key, const char *part) {
    for (size_t i = 0; i < json_array_size(steps); i++) {
        const char *text = json_string_value(json_object_get(json_array_get(steps, i), key));
        if (text && strstr(text, part))
            return json_array_get(steps, i);
    }
    return NULL;
}

const json_t *assert_told(const json_t *steps, const char *part) {
    const json_t *step = find_step(steps, "text", part);
    for (size_t i = 0; !step && i < json_array_size(steps); i++)
        print_error("%s\n", text_at(json_array_get(steps, i), "text"));
    if (!step)
        fail_msg("no step says \"%s\"", part);
    return step;
}
