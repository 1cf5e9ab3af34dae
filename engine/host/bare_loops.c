#include "engine/host/bare_loops.h"

#include <stdbool.h>
#include <string.h>

static bool begins_bare_loop(const char *code) {
    for (const char *wanted = "for(;;"; *wanted; wanted++, code++) {
        code += strspn(code, " \t");
        if (*code != *wanted)
            return false;
    }
    return true;
}

GHashTable *bare_loops_find(const char *text) {
    GHashTable *loops = g_hash_table_new(NULL, NULL);
    guint previous = 0;
    for (guint line = 1; *text; line++) {
        text += strspn(text, " \t\r");
        bool is_loop = begins_bare_loop(text);
        if (is_loop && previous)
            g_hash_table_insert(loops, GUINT_TO_POINTER(previous), GUINT_TO_POINTER(line));
        if (*text != '\n' && strncmp(text, "//", 2) != 0)
            previous = line;
        text = strchrnul(text, '\n');
        text += *text != '\0';
    }
    return loops;
}

guint bare_loops_correct(GHashTable *loops, guint line) {
    guint loop = GPOINTER_TO_UINT(g_hash_table_lookup(loops, GUINT_TO_POINTER(line)));
    return loop ? loop : line;
}
