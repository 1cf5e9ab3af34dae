#include "app/terminal/terminal.h"

#include "engine/base/language.h"

#include <glib.h>
#include <unistd.h>

static char *make_safe(const char *text, bool keep_lines, bool keep_isolates) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *safe = g_string_new(NULL);
    for (const char *next = valid; *next; next = g_utf8_next_char(next)) {
        gunichar c = g_utf8_get_char(next);
        bool is_layout = c == '\n' || c == '\t';
        if (is_layout && !keep_lines)
            g_string_append(safe, c == '\n' ? "\\n" : "\\t");
        else if (g_unichar_iscntrl(c) && !is_layout)
            g_string_append_printf(safe, "\\x%02x", c);
        else if (overrides_direction(c) && !(keep_isolates && c >= 0x2066))
            g_string_append_printf(safe, "\\u%04x", c);
        else
            g_string_append_unichar(safe, c);
    }
    return g_string_free(safe, FALSE);
}

char *terminal_safe(const char *text) {
    return make_safe(text, false, false);
}

char *terminal_safe_lines(const char *text) {
    return make_safe(text, true, false);
}

char *terminal_safe_sentence(const char *sentence) {
    return make_safe(sentence, false, language_is_rtl());
}

size_t terminal_width(const char *text) {
    size_t width = 0;
    for (; *text; text = g_utf8_next_char(text)) {
        gunichar c = g_utf8_get_char(text);
        width += g_unichar_iszerowidth(c) ? 0 : 1 + (size_t)g_unichar_iswide(c);
    }
    return width;
}

void terminal_print_json(const json_t *json) {
    g_autofree char *text = json_dumps(json, JSON_REAL_PRECISION(15));
    const char *unwritten = text;
    for (const char *next = text; *next; next = g_utf8_next_char(next)) {
        gunichar c = *next >= ' ' && *next <= '~' ? 0 : g_utf8_get_char(next);
        if (c && (g_unichar_iscntrl(c) || overrides_direction(c) || c == 0x2028 || c == 0x2029)) {
            printf("%.*s\\u%04x", (int)(next - unwritten), unwritten, c);
            unwritten = g_utf8_next_char(next);
        }
    }
    fputs(unwritten, stdout);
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
