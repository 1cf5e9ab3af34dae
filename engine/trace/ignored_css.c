#include "engine/trace/ignored_css.h"

#include <glib.h>

char *ignored_css_text(const IgnoredCss *named, size_t count) {
    g_autoptr(GString) list = g_string_new(NULL);
    for (size_t i = 0; i < MIN(count, IGNORED_CSS_NAMED); i++) {
        g_string_append(list, i ? "; " : "");
        if (named[i].line)
            g_string_append_printf(list, "%s (line %u)", named[i].text, named[i].line);
        else
            g_string_append(list, named[i].text);
    }
    if (count > IGNORED_CSS_NAMED)
        return g_strdup_printf("Unsupported CSS is ignored: %s; and %zu more.", list->str,
                               count - IGNORED_CSS_NAMED);
    return g_strdup_printf("Unsupported CSS is ignored: %s.", list->str);
}
