#include "app/terminal/phrase.h"

#include "app/terminal/terminal.h"

char *phrase_whole(const char *text) {
    return language_is_rtl() ? g_strconcat(ISOLATE_RTL, text, ISOLATE_END, NULL) : g_strdup(text);
}

G_GNUC_PRINTF(1, 0) static char *phrase_of(const char *format, va_list arguments) {
    g_autofree char *isolating = language_isolating_format(format);
    g_autofree char *text = g_strdup_vprintf(isolating, arguments);
    return phrase_whole(text);
}

char *phrase_new(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *phrase = phrase_of(format, arguments);
    va_end(arguments);
    return phrase;
}

char *phrase_list(const GPtrArray *phrases) {
    GString *list = g_string_new(NULL);
    for (guint i = 0; i < phrases->len; i++)
        g_string_append_printf(list, "%s%s", i ? C_("between a report's items", ", ") : "",
                               (const char *)phrases->pdata[i]);
    g_autofree char *text = g_string_free(list, FALSE);
    return phrase_whole(text);
}

void phrase_print_line(FILE *out, const char *before, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *phrase = phrase_of(format, arguments);
    va_end(arguments);
    fprintf(out, "%s%s\n", before, phrase);
}

void phrase_print_padded(FILE *out, const char *text, size_t width) {
    g_autofree char *phrase = phrase_whole(text);
    fprintf(out, "%s%*s", phrase, (int)(width - MIN(width, terminal_width(text))), "");
}
