#include "app/page/chromium/tab.h"

#include "app/page/chromium/console_text.h"

#include <stdio.h>
#include <string.h>

static Nanos time_of(const json_t *message) {
    return time_of_epoch(nanos_from_ms(number_in(message, "timestamp")));
}

static ChromiumPlace place_at(const json_t *where) {
    return (ChromiumPlace){*text_in(where, "url") ? text_in(where, "url") : NULL,
                           (uint32_t)number_in(where, "lineNumber"),
                           (uint32_t)number_in(where, "columnNumber")};
}

static const json_t *top_call(const json_t *message) {
    return json_array_get(json_object_get(json_object_get(message, "stackTrace"), "callFrames"), 0);
}

static char *without_origin(const char *words) {
    GString *text = g_string_new(words);
    g_string_replace(text, SITE_ORIGIN "/", "", 0);
    return g_string_free(text, FALSE);
}

static ConsoleLevel level_of(const char *type) {
    if (g_str_equal(type, "error") || g_str_equal(type, "assert"))
        return CONSOLE_ERROR;
    if (g_str_equal(type, "warning"))
        return CONSOLE_WARN;
    return g_str_equal(type, "info") ? CONSOLE_INFO : CONSOLE_LOG;
}

void messages_on_console(Tab *tab, G_GNUC_UNUSED const char *session, const json_t *params) {
    const char *type = text_in(params, "type");
    Nanos time = time_of(params);
    if (time > tab->end || g_str_equal(type, "endGroup") || g_str_equal(type, "clear"))
        return;
    g_autofree char *words = console_arguments_text(json_object_get(params, "args"));
    g_autofree char *text =
        g_strconcat(g_str_equal(type, "assert") ? "Assertion failed: " : "", words, NULL);
    ConsoleLevel level = level_of(type);
    chromium_import_console(tab->import, time, level, place_at(top_call(params)), text);
    const RecordSink *observer = &tab->options->observer;
    if (!observer->write)
        return;
    observer->write(observer->context,
                    &(Record){.type = RECORD_CONSOLE,
                              .kind = level,
                              .flags = level >= CONSOLE_WARN ? CONSOLE_TO_STDERR : 0,
                              .size = strlen(text) + 1},
                    text);
    fflush(stdout);
}

void messages_on_exception(Tab *tab, G_GNUC_UNUSED const char *session, const json_t *params) {
    const json_t *details = json_object_get(params, "exceptionDetails");
    json_t *thrown = json_object_get(details, "exception");
    if (time_of(params) > tab->end)
        return;
    g_autoptr(json_t) arguments = json_pack("[O*]", thrown);
    g_autofree char *described = console_arguments_text(arguments);
    g_autofree char *text = without_origin(described);
    char *stack = strstr(text, "\n    at ");
    if (stack)
        *stack++ = '\0';
    /* For some errors the lead holds the message too. */
    const char *lead = text_in(details, "text");
    g_autofree char *message =
        strstr(lead, text) ? g_strdup(lead) : g_strconcat(lead, " ", text, NULL);
    chromium_import_problem(tab->import, time_of(params), PROBLEM_UNCAUGHT,
                            place_at(top_call(details) ? top_call(details) : details), message,
                            stack);
    tab->saw_uncaught = true;
}

/* What Chromium itself says in the console, such as that a request has failed. */
void messages_on_log(Tab *tab, G_GNUC_UNUSED const char *session, const json_t *params) {
    const json_t *entry = json_object_get(params, "entry");
    const char *url = text_in(entry, "url"), *source = text_in(entry, "source");
    if (!g_str_equal(text_in(entry, "level"), "error") || g_str_equal(source, "worker") ||
        g_str_has_suffix(url, "/favicon.ico") || tab->end != NEVER)
        return;
    if (!g_str_equal(source, "network"))
        messages_warn(tab, "%s", text_in(entry, "text"));
    else if (requests_allow(tab, url))
        messages_warn(tab, "%s: %s", url, text_in(entry, "text"));
    else
        messages_warn(tab, "%s was not loaded, as --allow-net does not name its host.", url);
}

void messages_warn(Tab *tab, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *words = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *message = without_origin(words);
    chromium_import_problem(tab->import, MIN(monotonic_time(), tab->end), PROBLEM_WARNING,
                            (ChromiumPlace){0}, message, NULL);
}
