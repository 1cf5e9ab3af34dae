#include "engine/render/css/plain_style.h"

#include "engine/dom/node.h"
#include "engine/render/css/shorthand.h"

#include <string.h>

enum { NAME_SIZE = 64, MOST_DEPTH = 16 };

/* Returns where the value starts, or NULL. */
static const char *read_name(const char *at, char name[NAME_SIZE]) {
    bool is_custom = at[0] == '-' && at[1] == '-';
    if (!is_custom && !g_ascii_islower(*at))
        return NULL;
    for (int left = NAME_SIZE - 1;
         left > 0 && (g_ascii_islower(*at) || *at == '-' || (is_custom && g_ascii_isalnum(*at)));
         left--)
        *name++ = *at++;
    *name = '\0';
    return at[0] == ':' && at[1] == ' ' && at[2] != ' ' && at[2] != ';' ? at + 2 : NULL;
}

/* Returns its semicolon, or NULL. */
static const char *pass_value(const char *at) {
    for (int depth = 0;; at++) {
        /* From the plus to the nine are , - . / and the digits. */
        if ((*at >= '+' && *at <= '9') || *at == ' ' || g_ascii_isalpha(*at) || *at == '%' ||
            *at == '#')
            continue;
        if (*at == '(' && depth < MOST_DEPTH && g_ascii_strncasecmp(at - 3, "url", 3) != 0)
            depth++;
        else if (*at == ')' && depth > 0)
            depth--;
        else
            return *at == ';' && depth == 0 && at[-1] != ' ' ? at : NULL;
    }
}

bool plain_style_find(const char *text, const char *name, PlainEntry *entry) {
    if (!css_is_custom_property(name) && property_find(name) < 0)
        return false;
    *entry = (PlainEntry){.value = "", .after = ""};
    for (const char *at = text; *at;) {
        char other[NAME_SIZE];
        const char *value = read_name(at, other), *end = value ? pass_value(value) : NULL;
        if (!end || (end[1] && end[1] != ' '))
            return false;
        at = end + (end[1] ? 2 : 1);
        if (g_str_equal(other, name)) {
            if (entry->value_size)
                return false;
            *entry = (PlainEntry){entry->before, value, end - value, at};
            continue;
        }
        const char *longhands = shorthand_longhands(other);
        if (longhands && dom_list_contains(longhands, name))
            return false;
        if (!entry->value_size)
            entry->before = end + 1 - text;
    }
    return true;
}
