#include "app/page/request_words.h"

#include "engine/base/error.h"

#include <string.h>

static const char *const methods[] = {"GET",    "HEAD",    "POST",  "PUT", "PATCH",
                                      "DELETE", "OPTIONS", "TRACE", NULL};

bool request_from_words(const char *words, InputEvent *event, GError **error) {
    words += strspn(words, " ");
    bool has_method = *words != '/';
    size_t length = has_method ? strcspn(words, " ") : 0;
    g_autofree char *method = has_method ? g_ascii_strup(words, (gssize)length) : g_strdup("GET");
    const char *path = words + length + strspn(words + length, " ");
    const char *body = path + strcspn(path, " ");
    *event = (InputEvent){.type = INPUT_REQUEST};
    size_t size = (size_t)g_snprintf(event->text, sizeof event->text, "%s %s", method, path);
    g_autofree char *known = g_strjoinv(", ", (char **)methods);
    if (*path != '/')
        error_set(error, "a request is '/path' or 'POST /path body', not '%s'", words);
    else if (!g_strv_contains(methods, method))
        error_set(error, "'%s' is none of the methods %s", method, known);
    else if (!has_method && body[strspn(body, " ")])
        error_set(error, "a body needs a method, as in 'POST %s'. Write a space in a path as %%20",
                  path);
    else if (size >= sizeof event->text)
        error_set(error, "a request has %zu bytes at most, with its method and body",
                  sizeof event->text - 1);
    else
        return true;
    return false;
}

bool requests_add(GArray *inputs, const char *words, Nanos time, GError **error) {
    ScriptedInput request = {.time = time};
    if (!request_from_words(words, &request.event, error))
        return false;
    g_array_append_val(inputs, request);
    return true;
}

size_t requests_among(const ScriptedInput *inputs, size_t count) {
    size_t requests = 0;
    for (size_t i = 0; i < count; i++)
        requests += inputs[i].event.type == INPUT_REQUEST;
    return requests;
}
