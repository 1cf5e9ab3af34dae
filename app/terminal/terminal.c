#include "app/terminal/terminal.h"

#include <glib.h>
#include <unistd.h>

/* These reorder the rest of the line, whoever wrote it. Marks such as U+200F do not. */
static bool overrides_direction(gunichar c) {
    return (c >= 0x202A && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
}

static char *make_safe(const char *text, bool keep_lines) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *safe = g_string_new(NULL);
    for (const char *next = valid; *next; next = g_utf8_next_char(next)) {
        gunichar c = g_utf8_get_char(next);
        bool is_layout = c == '\n' || c == '\t';
        if (is_layout && !keep_lines)
            g_string_append(safe, c == '\n' ? "\\n" : "\\t");
        else if (g_unichar_iscntrl(c) && !is_layout)
            g_string_append_printf(safe, "\\x%02x", c);
        else if (overrides_direction(c))
            g_string_append_printf(safe, "\\u%04x", c);
        else
            g_string_append_unichar(safe, c);
    }
    return g_string_free(safe, FALSE);
}

char *terminal_safe(const char *text) {
    return make_safe(text, false);
}

char *terminal_safe_lines(const char *text) {
    return make_safe(text, true);
}

void terminal_print_json(const json_t *json) {
    g_autofree char *text = json_dumps(json, JSON_REAL_PRECISION(15));
    for (const char *next = text; *next; next = g_utf8_next_char(next)) {
        gunichar c = g_utf8_get_char(next);
        if (g_unichar_iscntrl(c) || overrides_direction(c) || c == 0x2028 || c == 0x2029)
            printf("\\u%04x", c);
        else
            fwrite_unlocked(next, 1, (size_t)(g_utf8_next_char(next) - next), stdout);
    }
    putchar('\n');
}

/* https://no-color.org */
const char *terminal_style(FILE *stream, TextStyle style) {
    static const char *const escapes[] = {
        [STYLE_PLAIN] = "\033[0m", [STYLE_BOLD] = "\033[1m",   [STYLE_DIM] = "\033[2m",
        [STYLE_RED] = "\033[31m",  [STYLE_GREEN] = "\033[32m", [STYLE_YELLOW] = "\033[33m",
    };
    const char *no_color = g_getenv("NO_COLOR");
    bool plain = (no_color && *no_color) || g_strcmp0(g_getenv("TERM"), "dumb") == 0;
    return !plain && isatty(fileno(stream)) ? escapes[style] : "";
}
