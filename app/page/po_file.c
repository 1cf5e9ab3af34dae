#include "app/page/po_file.h"

#include "engine/base/error.h"
#include "engine/base/language.h"

#include <string.h>

typedef enum { FIELD_NONE, FIELD_CONTEXT, FIELD_ID, FIELD_PLURAL, FIELD_TEXT } Field;

typedef struct {
    GHashTable *entries;
    GString *id, *text;
    Field field; /* that the last line added to */
    bool is_left_out;
} Reader;

static void end_entry(Reader *reader) {
    if (reader->field != FIELD_TEXT)
        return;
    if (reader->id->len && reader->text->len && !reader->is_left_out)
        g_hash_table_insert(reader->entries, g_strdup(reader->id->str),
                            g_strdup(reader->text->str));
    g_string_truncate(reader->id, 0);
    g_string_truncate(reader->text, 0);
    reader->field = FIELD_NONE;
    reader->is_left_out = false;
}

/* False unless all of `quoted` is one string in quotes. */
static bool append_unquoted(GString *text, const char *quoted) {
    static const char escapes[] = "nt\"\\", meanings[] = "\n\t\"\\";
    if (*quoted++ != '"')
        return false;
    for (; *quoted && *quoted != '"'; quoted++) {
        const char *escape = *quoted == '\\' && quoted[1] ? strchr(escapes, quoted[1]) : NULL;
        if (*quoted == '\\' && !escape)
            return false;
        g_string_append_c(text, escape ? meanings[escape - escapes] : *quoted);
        quoted += escape != NULL;
    }
    return g_str_equal(quoted, "\"");
}

/* False if there is no such keyword, or it is out of place. */
static bool start_field(Reader *reader, const char *keyword) {
    if (g_str_equal(keyword, "msgctxt") || g_str_equal(keyword, "msgid"))
        end_entry(reader);
    Field before = reader->field;
    if (g_str_equal(keyword, "msgctxt") && before == FIELD_NONE)
        reader->field = FIELD_CONTEXT;
    else if (g_str_equal(keyword, "msgid") && before <= FIELD_CONTEXT)
        reader->field = FIELD_ID;
    else if (g_str_equal(keyword, "msgid_plural") && before == FIELD_ID)
        reader->field = FIELD_PLURAL;
    else if (g_str_equal(keyword, "msgstr")
                 ? before == FIELD_ID
                 : g_str_has_prefix(keyword, "msgstr[") && before >= FIELD_PLURAL)
        reader->field = FIELD_TEXT;
    else
        return false;
    reader->is_left_out |= reader->field == FIELD_CONTEXT || reader->field == FIELD_PLURAL;
    return true;
}

static bool read_line(Reader *reader, const char *line) {
    if (!*line)
        return true;
    if (*line == '#') {
        end_entry(reader);
        /* An obsolete entry takes the flag above it along. */
        if (line[1] == ',' || line[1] == '~')
            reader->is_left_out = line[1] == ',' && (reader->is_left_out || strstr(line, "fuzzy"));
        return true;
    }
    g_autofree char *keyword = g_strndup(line, strcspn(line, " \t\""));
    if (*keyword ? !start_field(reader, keyword) : reader->field == FIELD_NONE)
        return false;
    const char *rest = line + strlen(keyword);
    return append_unquoted(reader->field == FIELD_TEXT ? reader->text : reader->id,
                           rest + strspn(rest, " \t"));
}

GHashTable *po_file_parse(const char *name, const char *text, GError **error) {
    g_autoptr(GHashTable) entries = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GString) id = g_string_new(NULL);
    g_autoptr(GString) translation = g_string_new(NULL);
    Reader reader = {entries, id, .text = translation};
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    unsigned count = 0, last = 0;
    bool is_right = true;
    for (; is_right && lines[count]; count++) {
        is_right = read_line(&reader, g_strstrip(lines[count]));
        last = *lines[count] ? count + 1 : last;
    }
    end_entry(&reader);
    if (is_right && reader.field == FIELD_NONE)
        return g_steal_pointer(&entries);
    error_set(error, _("%s:%u: expected a line msgid \"…\" and then a line msgstr \"…\""), name,
              last);
    return NULL;
}
