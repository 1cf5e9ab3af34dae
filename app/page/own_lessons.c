#include "app/page/own_lessons.h"

#include "app/page/lesson_translation.h"
#include "engine/base/root.h"

#include <string.h>

char *own_lessons_folder(void) {
    return g_build_filename(g_get_user_data_dir(), "loopscope", "lessons", NULL);
}

bool folder_is_lesson(const char *folder) {
    g_autofree char *path = g_build_filename(folder, LESSON_FILE, NULL);
    return *folder && g_file_test(path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK);
}

/* It may have a query. */
static bool names_file(const char *word) {
    g_autofree char *path = g_strndup(word, strcspn(word, "?#"));
    return g_file_test(path, G_FILE_TEST_IS_REGULAR) ||
           (g_file_test(word, G_FILE_TEST_EXISTS) && !g_file_test(word, G_FILE_TEST_IS_DIR));
}

static char *locate_by_name(const char *word, const char **variant) {
    g_autofree char *name = g_strndup(word, strcspn(word, "/"));
    if (!*name || *name == '.')
        return NULL;
    *variant = word + strlen(name) + (word[strlen(name)] == '/');
    if (lesson_find(name))
        return strchr(word, '.') ? NULL : g_strdup(lesson_find(name)->folder);
    g_autofree char *library = own_lessons_folder();
    g_autofree char *folder = g_build_filename(library, name, NULL);
    return folder_is_lesson(folder) ? g_steal_pointer(&folder) : NULL;
}

/* What is on disk under that path comes before what has that name. */
char *lesson_locate(const char *word, const char **variant) {
    const char *unwanted = NULL, *slash = strrchr(word, '/');
    variant = variant ? variant : &unwanted;
    *variant = "";
    if (folder_is_lesson(word))
        return g_strdup(word);
    g_autofree char *parent = g_path_get_dirname(word);
    if (g_str_equal(slash ? slash + 1 : word, LESSON_FILE))
        return folder_is_lesson(parent) ? g_steal_pointer(&parent) : NULL;
    if (names_file(word))
        return NULL;
    if (!slash || !slash[1] || !folder_is_lesson(parent))
        return locate_by_name(word, variant);
    *variant = slash + 1;
    return g_steal_pointer(&parent);
}

static const Lesson *find_twin(const GPtrArray *lessons, const Lesson *lesson) {
    for (guint i = 0; i < lessons->len; i++) {
        const Lesson *other = g_ptr_array_index(lessons, i);
        if (g_str_equal(other->folder, lesson->folder) && g_str_equal(other->name, lesson->name) &&
            g_str_equal(other->text, lesson->text) && lessons_show_same_words(other, lesson))
            return other;
    }
    return NULL;
}

static const Lesson *bundled_in(const char *folder) {
    g_autofree char *real = path_resolved(folder);
    for (guint i = 0; i < lessons_all()->len; i++) {
        const Lesson *lesson = g_ptr_array_index(lessons_all(), i);
        if (g_str_equal(lesson->folder, real))
            return lesson;
    }
    return NULL;
}

const Lesson *lesson_open(const char *folder, GError **error) {
    /* Targets, and the scenes of a video that is being made, point to them. */
    static GPtrArray *opened;
    const Lesson *known = bundled_in(folder);
    if (known)
        return known;
    opened = opened ? opened : g_ptr_array_new();
    Lesson *lesson = lesson_read(folder, error);
    for (size_t i = 0; lesson && i < lesson->variant_count; i++)
        if (!target_check_variant(lesson, &lesson->variants[i], error))
            g_clear_pointer(&lesson, lesson_free);
    known = lesson ? find_twin(opened, lesson) : NULL;
    if (lesson && !known) {
        g_ptr_array_add(opened, lesson);
        return lesson;
    }
    lesson_free(lesson);
    return known;
}

size_t targets_at(const char *path, Target *targets[], size_t room, GError **error) {
    const char *name = NULL;
    g_autofree char *folder = lesson_locate(path, &name);
    const Lesson *lesson = folder ? lesson_open(folder, error) : NULL;
    if (folder && !lesson)
        return 0;
    const LessonVariant *first = lesson ? lesson->main[0] : NULL;
    if (lesson && *name)
        first = lesson_find_variant(lesson, name);
    targets[0] = first ? target_from_variant(lesson, first, error) : target_from_file(path, error);
    if (!targets[0] || !first || *name || room < 2 || !lesson->main[1])
        return targets[0] != NULL;
    targets[1] = target_from_variant(lesson, lesson->main[1], error);
    if (!targets[1])
        g_clear_pointer(&targets[0], target_free);
    return targets[1] ? 2 : 0;
}
