#include "app/editor/new_lesson.h"

#include "app/editor/saving.h"
#include "app/page/own_lessons.h"
#include "engine/base/error.h"
#include "engine/base/json_fields.h"

#include <errno.h>
#include <ftw.h>
#include <string.h>
#include <unistd.h>

enum { LONGEST_NAME_BYTES = 80, OPEN_FOLDERS = 16 };

const Lesson *lesson_pages_lesson(const LessonPages *pages) {
    const Lesson *lesson = pages->targets[0]->lesson;
    return lesson == pages->targets[pages->count - 1]->lesson ? lesson : NULL;
}

/* "Tea & toast" gives "tea-toast", in any script. */
static GString *word_from(const char *title, const char *otherwise) {
    GString *word = g_string_new(NULL);
    bool is_apart = false;
    for (; *title && word->len < LONGEST_NAME_BYTES; title = g_utf8_next_char(title)) {
        gunichar letter = g_utf8_get_char(title);
        bool counts = g_unichar_isalnum(letter) || g_unichar_ismark(letter);
        if (counts && is_apart && word->len)
            g_string_append_c(word, '-');
        if (counts)
            g_string_append_unichar(word, g_unichar_tolower(letter));
        is_apart = !counts;
    }
    return word->len ? word : g_string_append(word, otherwise);
}

static GString *variant_name(const Target *target) {
    g_autofree char *stem = g_filename_display_basename(target->path);
    *strrchr(stem, '.') = '\0';
    return word_from(stem, "main");
}

static json_t *describe_variant(const LessonPages *pages, size_t index) {
    const Target *target = pages->targets[index];
    g_autoptr(GString) name = variant_name(target);
    g_autoptr(GString) first = variant_name(pages->targets[0]);
    if (index && g_string_equal(name, first))
        g_string_append(name, "-2");
    g_autofree char *file = lesson_pages_file(pages, index);
    json_t *variant = json_pack("{ss ss ss+}", "name", name->str, "label", target->label, "file",
                                file, target->query);
    bool is_node = target->host == HOST_NODE;
    if (target->host != target_default_host(target->path))
        json_object_set_new(variant, "host", json_string(is_node ? "node" : "browser"));
    if (is_node && target->node_version != DEFAULT_NODE)
        json_object_set_new(variant, "node", json_integer(target->node_version));
    if (json_array_size(pages->clicks[index]))
        json_object_set(variant, "clicks", pages->clicks[index]);
    return variant;
}

/* What the original `shows` may be a translation. If that is left alone, the text stays as it is
   written, since the copy's .po files know it so. */
static void set_words(json_t *json, const char *key, const char *words, const char *shows) {
    if (g_strcmp0(words, shows) != 0)
        json_object_set_new(json, key, json_text(words));
}

static char *describe(const NewLesson *lesson, const LessonPages *pages) {
    const Lesson *original = lesson_pages_lesson(pages);
    g_autoptr(json_t) json = original ? json_loads(original->text, 0, NULL) : json_object();
    set_words(json, "title", lesson->title, original ? original->title : NULL);
    set_words(json, "summary", lesson->summary, original ? original->summary : NULL);
    set_words(json, "look_for", lesson->look_for, original ? original->look_for : NULL);
    json_object_set_new(json, "quiz", json_boolean(lesson->quiz));
    if (lesson_is_bundled(original)) {
        json_object_del(json, "group");
        json_object_del(json, "order");
    }
    if (!original)
        json_object_set_new(json, "variants", json_array());
    for (size_t i = 0; !original && i < pages->count; i++)
        json_array_append_new(json_object_get(json, "variants"), describe_variant(pages, i));
    g_autofree char *text = json_dumps(json, JSON_INDENT(2) | JSON_REAL_PRECISION(15));
    return g_strconcat(text, "\n", NULL);
}

static bool write_piece(const char *lesson, const LessonPiece *piece, GError **error) {
    g_autofree char *path = g_build_filename(lesson, piece->name, NULL);
    g_autofree char *folder = g_path_get_dirname(path);
    g_mkdir_with_parents(folder, 0777);
    if (piece->kind == PIECE_TEXT)
        return g_file_set_contents(path, piece->content, -1, error);
    g_autofree char *bytes = NULL;
    gsize size = 0;
    if (piece->kind == PIECE_COPY)
        return g_file_get_contents(piece->content, &bytes, &size, error) &&
               g_file_set_contents(path, bytes, (gssize)size, error);
    if (symlink(piece->content, path) == 0 || errno == EEXIST)
        return true;
    error_set(error, "%s: %s", piece->name, g_strerror(errno));
    return false;
}

/* Links come last, so that nothing is written through one. */
static bool write_pieces(const char *folder, const GPtrArray *pieces, GError **error) {
    for (PieceKind kind = PIECE_TEXT; kind <= PIECE_LINK; kind++)
        for (guint i = 0; i < pieces->len; i++) {
            const LessonPiece *piece = g_ptr_array_index(pieces, i);
            if (piece->kind == kind && !write_piece(folder, piece, error))
                return false;
        }
    return true;
}

static int remove_entry(const char *path, G_GNUC_UNUSED const struct stat *file,
                        G_GNUC_UNUSED int type, G_GNUC_UNUSED struct FTW *place) {
    return remove(path);
}

char *new_lesson_save(const NewLesson *lesson, const LessonPages *pages, GError **error) {
    g_autoptr(GPtrArray) pieces = lesson_files_gather(pages, lesson->whole_folder, error);
    g_autoptr(GString) name = word_from(lesson->title, "lesson");
    if (lesson_find(name->str))
        g_string_prepend(name, "my-");
    g_autofree char *library = own_lessons_folder();
    g_autofree char *folder = pieces ? save_empty_folder(name->str, library, error) : NULL;
    if (!folder)
        return NULL;
    g_autofree char *text = describe(lesson, pages);
    if (write_pieces(folder, pieces, error) &&
        write_piece(folder, &(LessonPiece){PIECE_TEXT, LESSON_FILE, text}, error) &&
        lesson_open(folder, error))
        return g_steal_pointer(&folder);
    nftw(folder, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
    return NULL;
}
