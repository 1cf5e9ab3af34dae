/* libc's gettext translates only in a generated locale: from glibc 2.39 on, it ignores LANGUAGE in
   C.UTF-8 too. So strings are looked up here, in the sorted table that msgfmt writes.
   https://www.gnu.org/software/gettext/manual/html_node/MO-Files.html */
#include "engine/base/language.h"

#include "engine/base/catalogues.h"

#include <glib.h>
#include <stdatomic.h>
#include <string.h>

enum { MO_COUNT = 2, MO_ORIGINALS, MO_TRANSLATIONS };
#define CONTEXT_END '\4'

typedef struct {
    uint32_t length, offset;
} MoString;

static _Atomic(const Catalogue *) chosen = catalogues;

static int compare_key(const char *context, const char *text, const char *key) {
    if (!context)
        return strcmp(text, key);
    size_t length = strlen(context);
    int order = strncmp(context, key, length);
    if (order == 0)
        order = CONTEXT_END - (unsigned char)key[length];
    return order ? order : strcmp(text, key + length + 1);
}

/* The forms of a plural follow each other, each ended by a zero. */
static const char *find(const Catalogue *catalogue, const char *context, const char *text,
                        unsigned form) {
    const uint32_t *mo = catalogue->mo;
    if (!mo || !text || !*text)
        return NULL;
    const char *bytes = (const char *)mo;
    const MoString *originals = (const MoString *)(bytes + mo[MO_ORIGINALS]);
    const MoString *translations = (const MoString *)(bytes + mo[MO_TRANSLATIONS]);
    for (uint32_t low = 0, high = mo[MO_COUNT]; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        int order = compare_key(context, text, bytes + originals[middle].offset);
        if (order < 0) {
            high = middle;
        } else if (order > 0) {
            low = middle + 1;
        } else {
            const char *found = bytes + translations[middle].offset;
            const char *end = found + translations[middle].length;
            for (; form > 0 && found + strlen(found) < end; form--)
                found += strlen(found) + 1;
            return found;
        }
    }
    return NULL;
}

const char *language_text(const char *context, const char *text) {
    const char *found = find(chosen, context, text, 0);
    return found ? found : text;
}

const char *language_plural(const char *one, const char *many, int64_t count) {
    const Catalogue *catalogue = chosen;
    uint64_t size = count < 0 ? -(uint64_t)count : (uint64_t)count;
    const char *found =
        catalogue->mo ? find(catalogue, NULL, one, catalogue->plural_form(size)) : NULL;
    return found ? found : count == 1 ? one : many;
}

int language_count(void) {
    return catalogue_count;
}

const char *language_code_at(int index) {
    return catalogues[index].code;
}

const char *language_name_at(int index) {
    /* Translators: the name of your language, in that language. */
    const char *english = NC_("language name", "English");
    const char *found = find(&catalogues[index], "language name", english, 0);
    return found ? found : index ? catalogues[index].code : english;
}

int language_index(const char *code) {
    g_auto(GStrv) variants = g_get_locale_variants(code);
    for (char **variant = variants; *variant; variant++)
        for (int i = 0; i < catalogue_count; i++)
            if (g_str_equal(*variant, catalogues[i].code))
                return i;
    return -1;
}

bool language_choose(const char *code) {
    int index = language_index(code);
    if (index >= 0)
        chosen = &catalogues[index];
    return index >= 0;
}

const char *language_code(void) {
    const Catalogue *catalogue = chosen;
    return catalogue->code;
}

bool language_is_rtl(void) {
    /* Translators: "rtl" if your language runs from right to left, and otherwise "ltr". */
    return g_str_equal(C_("text direction", "ltr"), "rtl");
}

static const char *locale_of_messages(void) {
    static const char *const variables[] = {"LC_ALL", "LC_MESSAGES", "LANG"};
    for (size_t i = 0; i < G_N_ELEMENTS(variables); i++) {
        const char *value = g_getenv(variables[i]);
        if (value && *value)
            return value;
    }
    return "";
}

const char *language_of_environment(void) {
    const char *locale = locale_of_messages(), *list = g_getenv("LANGUAGE");
    /* As with gettext, a script gets English from LC_ALL=C, whatever LANGUAGE says. */
    if (g_str_equal(locale, "C") || g_str_equal(locale, "POSIX"))
        return "en";
    g_autofree char *all = g_strjoin(":", list ? list : "", locale, NULL);
    g_auto(GStrv) wanted = g_strsplit(all, ":", -1);
    for (char **code = wanted; *code; code++) {
        int index = language_index(*code);
        if (index >= 0)
            return catalogues[index].code;
    }
    return "en";
}

char *language_isolating_format(const char *format) {
    if (!language_is_rtl())
        return g_strdup(format);
    GString *result = g_string_new(NULL);
    for (const char *next = format; *next;) {
        size_t length = *next == '%' ? 1 + strspn(next + 1, "0123456789$*.-") : 0;
        bool is_string = *next == '%' && next[length] == 's';
        length += next[length] != '\0';
        g_string_append(result, is_string ? ISOLATE_START : "");
        g_string_append_len(result, next, (gssize)length);
        g_string_append(result, is_string ? ISOLATE_END : "");
        next += length;
    }
    return g_string_free(result, FALSE);
}

char *language_format(const char *format, ...) {
    g_autofree char *isolating = language_isolating_format(format);
    va_list arguments;
    va_start(arguments, format);
    char *text = g_strdup_vprintf(isolating, arguments);
    va_end(arguments);
    return text;
}
