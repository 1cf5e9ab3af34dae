#include "app/page/lesson_translation.h"

#include "app/page/po_file.h"
#include "app/terminal/terminal.h"
#include "engine/base/error.h"
#include "engine/base/language.h"
#include "engine/base/root.h"

#include <string.h>

enum { LARGEST_CATALOGUE = 1 << 20 };

typedef struct {
    char **field;
    char *written; /* in lesson.json */
    bool is_picture_row;
} Slot;

typedef struct {
    Lesson *lesson;
    GArray *slots;
    const char *language;
    GStringChunk *texts;
    GHashTable *fields; /* by each text that they have held */
} Translation;

static GList *translations;

static void add_slot(Translation *translation, char **field, bool is_picture_row) {
    Slot slot = {field, *field, is_picture_row};
    g_array_append_val(translation->slots, slot);
}

/* NULL, with no error, if the lesson has none for this language. */
static GHashTable *read_catalogue(const Lesson *lesson, GError **error) {
    g_autofree char *name = g_strconcat(language_code(), ".po", NULL);
    g_autofree char *path = g_build_filename(lesson->folder, name, NULL);
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return NULL;
    size_t size = 0;
    g_autofree char *text = root_read(lesson->folder, path, LARGEST_CATALOGUE, &size, error);
    if (!text)
        return NULL;
    g_autofree char *shown = g_filename_display_name(path);
    if (g_utf8_validate_len(text, size, NULL))
        return po_file_parse(
            shown, text + (g_str_has_prefix(text, "\ufeff") ? strlen("\ufeff") : 0), error);
    error_set(error, _("%s is not in UTF-8"), shown);
    return NULL;
}

static void follow_language(Translation *translation) {
    if (g_strcmp0(translation->language, language_code()) == 0)
        return;
    translation->language = language_code();
    Lesson *lesson = translation->lesson;
    g_autoptr(GError) error = NULL;
    g_autoptr(GHashTable) catalogue = read_catalogue(lesson, &error);
    g_autofree char *mistake = error ? terminal_safe(error->message) : NULL;
    if (mistake)
        fprintf(stderr, "loopscope: %s\n", mistake);
    for (guint i = 0; i < translation->slots->len; i++) {
        const Slot *slot = &g_array_index(translation->slots, Slot, i);
        const char *text = catalogue ? g_hash_table_lookup(catalogue, slot->written) : NULL;
        if (!text && slot->field == &lesson->group)
            text = C_("lesson group", slot->written);
        bool is_usable = text && (!slot->is_picture_row || strchr(text, '|'));
        *slot->field =
            is_usable ? g_string_chunk_insert_const(translation->texts, text) : slot->written;
        g_hash_table_insert(translation->fields, *slot->field, slot->field);
    }
}

void lesson_translation_start(Lesson *lesson) {
    Translation *translation = g_new(Translation, 1);
    *translation = (Translation){lesson, g_array_new(FALSE, FALSE, sizeof(Slot)),
                                 .texts = g_string_chunk_new(256),
                                 .fields = g_hash_table_new(g_str_hash, g_str_equal)};
    add_slot(translation, &lesson->title, false);
    add_slot(translation, &lesson->summary, false);
    add_slot(translation, &lesson->look_for, false);
    add_slot(translation, &lesson->group, false);
    for (char **row = lesson->picture; *row; row++)
        add_slot(translation, row, true);
    for (size_t i = 0; i < lesson->variant_count; i++)
        add_slot(translation, &lesson->variants[i].label, false);
    for (guint i = 0; i < lesson->captions->len; i++)
        add_slot(translation, &g_array_index(lesson->captions, Caption, i).text, false);
    translations = g_list_prepend(translations, translation);
    follow_language(translation);
}

static Translation *translation_of(const Lesson *lesson) {
    for (const GList *link = translations; link; link = link->next)
        if (((Translation *)link->data)->lesson == lesson)
            return link->data;
    return NULL;
}

const char *lesson_current_text(const Lesson *lesson, const char *text) {
    const Translation *translation = translation_of(lesson);
    char **field = translation ? g_hash_table_lookup(translation->fields, text) : NULL;
    return field ? *field : text;
}

bool lessons_show_same_words(const Lesson *a, const Lesson *b) {
    const GArray *ours = translation_of(a)->slots, *theirs = translation_of(b)->slots;
    bool are_same = ours->len == theirs->len;
    for (guint i = 0; are_same && i < ours->len; i++)
        are_same =
            g_str_equal(*g_array_index(ours, Slot, i).field, *g_array_index(theirs, Slot, i).field);
    return are_same;
}

void lesson_translation_end(Lesson *lesson) {
    Translation *translation = translation_of(lesson);
    if (!translation)
        return;
    for (guint i = 0; i < translation->slots->len; i++) {
        const Slot *slot = &g_array_index(translation->slots, Slot, i);
        *slot->field = slot->written;
    }
    translations = g_list_remove(translations, translation);
    g_hash_table_unref(translation->fields);
    g_array_unref(translation->slots);
    g_string_chunk_free(translation->texts);
    g_free(translation);
}

void lessons_follow_language(void) {
    for (const GList *link = translations; link; link = link->next)
        follow_language(link->data);
}
